//! Problem files, which either draw a board, or list parameters as CSPLib and ASP do:
//!
//! ```text
//! letting n = 4                     n = 14                      num(1). num(2).
//! letting blocks = [[1,1],[2,3]]    numdiags = 2                board(4).
//! letting init = [[0,1]]            diags = [[0, 0], [4, 1]]    block(1,1).
//! ```

use std::io::Read;
use std::str::FromStr;

use itertools::Itertools;

use super::drawings::Drawings;
use super::forms::{self, Drawing, Placed};
use super::source::{Fault, Parsed, Position, Source};
use super::words::{is_digit, is_one_of};
use crate::board::{Diagonal, Square};
use crate::error::Error;
use crate::problem::Problem;

/// The longest problem file in bytes, which holds the largest grid with spaces between its marks.
const MAX_LENGTH: usize = 1 << 28;
const WANTED: &str = "expected a problem, such as a grid, FEN or `letting n = 8`";
const NAMES: &str = "n, blocks, init, numdiags, diags, num, board or block";

/// A whole number, and its text for an error to point to.
type Number<'a> = (usize, &'a str);

impl Problem {
    /// Reads a problem file, and works out its form by itself.
    ///
    /// | Form | Example | Counts from |
    /// |---|---|---|
    /// | A grid | `Q` is given, `.` is open, and `x` or `#` is blocked | |
    /// | FEN | `1Q2/4/4/4` | |
    /// | CSPLib 080 | `letting n = 4` `letting blocks = [[1,1],[2,3]]` | 1 |
    /// | CSPLib 079 | `letting n = 8` `letting init = [[2,2],[5,3]]` | 0 |
    /// | CSPLib 079 | `n = 14` `numdiags = 2` `diags = [[0, 0], [4, 1]]` | 0 |
    /// | ASP | `num(1..4).` or `board(4).`, with `block(1,1).` | 1 |
    ///
    /// Among `diags`, `[k, 1]` excludes row + column = k, and `[k, 0]` excludes
    /// row − column = k − (n − 1). Encodings, titles and comments are as for a
    /// [`BoardReader`](crate::BoardReader).
    ///
    /// ```
    /// use queens::Problem;
    ///
    /// let file = "letting n = 8\nletting init = [[2,2],[5,3]]\n";
    /// assert_eq!(Problem::read(file.as_bytes())?, Problem::new(8)?.queen(2, 2)?.queen(5, 3)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// The whole text is held in memory.
    ///
    /// # Errors
    /// If the input fails. If the text is no problem, contradicts itself or is longer than
    /// 256 MiB, the error is [`Error::Unreadable`], with the line and column.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        read(input, None)
    }

    /// Reads a problem file, but takes only the first `count` of the diagonals that it lists.
    /// That is how one CSPLib file holds a series of problems.
    ///
    /// ```
    /// use queens::{Diagonal, Problem};
    ///
    /// let file = "n = 4\nnumdiags = 2\ndiags = [[2, 1], [3, 0]]\n";
    /// let problem = Problem::read_with_diagonals(file.as_bytes(), 1)?;
    /// assert!(problem.excluded().eq([Diagonal::Sum(2)]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read), and if the file lists fewer than `count` diagonals.
    pub fn read_with_diagonals(input: impl Read, count: usize) -> Result<Self, Error> {
        read(input, Some(count))
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Reads a problem as [`Problem::read`] does.
    ///
    /// ```
    /// let problem: queens::Problem = ".Q..\n....\n....\n...x".parse()?;
    /// assert_eq!(problem.count(), 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// Takes the first `wanted` diagonals, or all. The grammar is chosen once, for the whole text.
fn read(input: impl Read, wanted: Option<usize>) -> Result<Problem, Error> {
    let mut source = Source::new(input, MAX_LENGTH);
    while source.extend()? {}
    let (text, locate) = (source.text(), |f: Fault| f.locate(source.text(), Position::START));
    let is_listed = states(text, &["letting", "init", "blocks", "diags", "num", "board", "block"]);
    let drawing = if is_listed { None } else { Drawings::new(text.as_bytes(), true).only()? };
    let (problem, listed) = match drawing {
        Some((_, Drawing::Grid(grid))) => (grid.to_problem()?, 0),
        Some((start, Drawing::Fen(size, queens))) => {
            let place = |problem: Problem, queen: &Square| problem.queen(queen.row, queen.column);
            (queens.iter().try_fold(Problem::new(size)?, place).map_err(|e| start.error(e))?, 0)
        }
        Some((start, _)) => return Err(start.error(format!("{WANTED}, found a list"))),
        // `n = 8` is the title of a drawing, if there is one.
        None if is_listed || states(text, &["n"]) => parameters(text, wanted).map_err(locate)?,
        None => return Err(Position::START.error(format!("{WANTED}, found none"))),
    };
    match wanted {
        Some(wanted) if wanted > listed => Err(Error::TooFewDiagonals { wanted, listed }),
        _ => Ok(problem),
    }
}

/// Whether a line of the text is a statement with one of these names.
fn states(text: &str, names: &[&str]) -> bool {
    text.lines().filter_map(statement_name).any(|name| is_one_of(name, names))
}

/// The first word of a line that looks like a statement, and not like a title.
fn statement_name(line: &str) -> Option<&str> {
    let mut tokens = Tokens(line);
    let name = tokens.next();
    let is_statement = match tokens.next() {
        "=" => !is_one_of(name, &["sep"]),
        "(" => {
            let is_number = tokens.next().trim_start_matches('-').parse::<u128>().is_ok();
            is_number && matches!(tokens.next(), "," | ")" | "." | "..")
        }
        _ => is_one_of(name, &["letting"]) || line.contains("[["),
    };
    (is_statement && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
}

/// The problem with the first `wanted` diagonals or with all, and how many are listed. The
/// statements may come in any order below the titles.
fn parameters(text: &str, wanted: Option<usize>) -> Parsed<'_, (Problem, usize)> {
    let mut tokens = Tokens(text);
    let hold_no_board = |lines: Vec<Placed>| lines.iter().all(|(_, line)| line.size() == 0);
    while let Some(title) = tokens.uncommented().lines().next()
        && (statement_name(title).is_none() && !title.starts_with('%'))
        && forms::parse(title, Position::START, (0, None)).is_ok_and(hold_no_board)
    {
        tokens.0 = &tokens.0[title.len()..];
    }
    let [mut sizes, mut rows, mut counts, mut queens, mut blocks, mut diagonals] =
        Default::default();
    loop {
        let name = tokens.next();
        match name.to_ascii_lowercase().as_str() {
            "" => break,
            "letting" | "." | ";" | "," => {}
            "n" => tokens.read("=#", &mut sizes)?,
            "init" => tokens.read_pairs(&mut queens)?,
            "blocks" => tokens.read_pairs(&mut blocks)?,
            "diags" => tokens.read_pairs(&mut diagonals)?,
            "numdiags" => tokens.read("=#", &mut counts)?,
            "board" => tokens.read("(#)", &mut sizes)?,
            "block" => tokens.read("(#,#)", &mut blocks)?,
            "num" => {
                tokens.read("(#", &mut rows)?;
                let is_range = tokens.skip("..");
                rows.extend(rows.last().copied().filter(|_| !is_range));
                tokens.read(if is_range { "#)" } else { ")" }, &mut rows)?;
            }
            // `num(1). .. num(4).` stands for the rows between as well.
            ".." | "..." if !rows.is_empty() && tokens.skip("num") => {
                rows.push(rows[rows.len() - 2]);
                tokens.read("(#)", &mut rows)?;
            }
            "%" => return Err(Fault::new(name, "expected a *% to close this comment")),
            _ => return Err(Fault::expected(NAMES, name)),
        }
    }
    let listed = diagonals.len() / 2;
    check_all(&counts, listed, format!("{listed}, the number of diagonals listed"))?;
    sizes.extend(last_row(rows)?);
    let missing = || Fault::expected("a size, such as `n = 8` or `board(8).`", tokens.0);
    let &(n, size) = sizes.first().ok_or_else(missing)?;
    check_all(&sizes, n, format!("the size {n}, as stated elsewhere"))?;

    let mut problem = Problem::new(n).map_err(|error| Fault::new(size, error))?;
    for (r, c) in queens.into_iter().tuples() {
        let stricter = problem.queen(index(r, "a row", 0, n)?, index(c, "a column", 0, n)?);
        problem = stricter.map_err(|error| Fault::new(r.1, error))?;
    }
    for (r, c) in blocks.into_iter().tuples() {
        let stricter = problem.block(index(r, "a row", 1, n)?, index(c, "a column", 1, n)?);
        problem = stricter.map_err(|error| Fault::new(r.1, error))?;
    }
    for (number, direction) in diagonals.into_iter().tuples().take(wanted.unwrap_or(listed)) {
        let k = index(number, "a diagonal", 0, (2 * n).saturating_sub(1))?;
        let diagonal = match index(direction, "a direction", 0, 2)? {
            0 => Diagonal::Difference(k as isize - (n as isize - 1)),
            _ => Diagonal::Sum(k),
        };
        problem = problem.exclude(diagonal).map_err(|error| Fault::new(number.1, error))?;
    }
    Ok((problem, listed))
}

/// Refuses the first of the `numbers` that is not `value`.
fn check_all<'a>(numbers: &[Number<'a>], value: usize, what: String) -> Parsed<'a, ()> {
    let other = numbers.iter().find(|number| number.0 != value);
    other.map_or(Ok(()), |&(_, text)| Err(Fault::expected(what, text)))
}

/// The value less `first`, if it is one of the `count` that start at `first`.
fn index<'a>(number: Number<'a>, what: &str, first: usize, count: usize) -> Parsed<'a, usize> {
    let last = (first + count).saturating_sub(1);
    let index = number.0.checked_sub(first).filter(|&index| index < count);
    index.ok_or_else(|| Fault::expected(format!("{what} from {first} to {last}"), number.1))
}

/// The size that the first and last rows of the `num` facts give. They count from 1 with no gap.
fn last_row(ends: Vec<Number<'_>>) -> Parsed<'_, Option<Number<'_>>> {
    ends.into_iter().tuples().sorted().try_fold(None, |reached: Option<Number>, (first, last)| {
        let next = reached.map_or(1, |(row, _)| row.saturating_add(1));
        if !(1..=next).contains(&first.0) {
            let what = format!("row {next}, as rows count from 1 with no gap");
            return Err(Fault::expected(what, first.1));
        }
        Ok(if last.0 >= next { Some(last) } else { reached })
    })
}

/// The rest of a text, as words, runs of dots and single signs. At the end, each token is empty.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    /// Passes over comments: Essence's `$`, ASP's `%` and `%* … *%`, and code fences too.
    fn uncommented(&mut self) -> &'a str {
        loop {
            self.0 = self.0.trim_start();
            let is_comment = self.0.starts_with(['#', '$', '%', '`']) || self.0.starts_with("//");
            self.0 = match self.0.strip_prefix("%*").map(|block| block.split_once("*%")) {
                Some(Some((_, after))) => after,
                None if is_comment => self.0.trim_start_matches(|c| c != '\n'),
                _ => return self.0,
            };
        }
    }

    fn next(&mut self) -> &'a str {
        let rest = self.uncommented();
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        self.0 = match rest.chars().next() {
            Some('.') => rest.trim_start_matches('.'),
            Some(c) if is_word(c) => rest.trim_start_matches(is_word),
            other => &rest[other.map_or(0, char::len_utf8)..],
        };
        &rest[..rest.len() - self.0.len()]
    }

    /// Takes `token` if it comes next.
    fn skip(&mut self, token: &str) -> bool {
        is_one_of(Self(self.0).next(), &[token]) && !self.next().is_empty()
    }

    /// Reads the signs of `shape`, in which `#` adds to the `numbers` and `=` may be spelled `be`.
    fn read(&mut self, shape: &str, numbers: &mut Vec<Number<'a>>) -> Parsed<'a, ()> {
        for sign in shape.split_inclusive(|_| true) {
            let found = self.next();
            let has_fraction = self.0.strip_prefix('.').is_some_and(|r| r.starts_with(is_digit));
            match (sign, found.parse()) {
                ("#", Ok(value)) if !has_fraction => numbers.push((value, found)),
                ("#", Ok(_)) => return Err(Fault::new(found, "expected a whole number here")),
                ("#", _) => return Err(Fault::expected("a whole number from 0", found)),
                _ if found == sign || (sign == "=" && is_one_of(found, &["be"])) => {}
                _ => return Err(Fault::expected(format_args!("{sign:?}"), found)),
            }
        }
        Ok(())
    }

    /// `= [[1,1],[2,3],]`
    fn read_pairs(&mut self, numbers: &mut Vec<Number<'a>>) -> Parsed<'a, ()> {
        self.read("=[", numbers)?;
        while self.skip("[") {
            self.read("#,#]", numbers)?;
            self.skip(",");
        }
        self.read("]", numbers)
    }
}
