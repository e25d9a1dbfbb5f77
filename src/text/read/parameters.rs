//! The problem files of CSPLib and of the ASP competitions.
//!
//! ```text
//! letting n = 4                     n = 14                      num(1). num(2).
//! letting blocks = [[1,1],[2,3]]    numdiags = 2                board(4).
//! letting init = [[0,1]]            diags = [[0, 0], [4, 1]]    block(1,1).
//! ```

use super::grid::Row;
use super::line::{self, Line};
use super::source::{Fault, Position};
use super::words::{is_digit, is_one_of};
use crate::board::Diagonal;
use crate::error::Error;
use crate::problem::Problem;

const NAMES: &str = "n, blocks, init, numdiags, diags, num, board or block";

/// Whether a line of the text is a statement with one of these names.
pub(super) fn states(text: &str, names: &[&str]) -> bool {
    text.lines().filter_map(statement_name).any(|name| is_one_of(name, names))
}

/// The problem with the first `wanted` diagonals, or with all.
pub(super) fn parse(text: &str, wanted: Option<usize>) -> Result<Problem, Error> {
    let locate = |fault: Fault| fault.locate(text, Position::START);
    let (size, mut lists) = read_statements(text).map_err(locate)?;
    lists.diagonals.truncate(take(wanted, lists.diagonals.len())?);
    lists.to_problem(size).map_err(locate)
}

/// How many of the diagonals that are `listed` to take.
pub(super) fn take(wanted: Option<usize>, listed: usize) -> Result<usize, Error> {
    match wanted {
        Some(wanted) if wanted > listed => Err(Error::TooFewDiagonals { wanted, listed }),
        _ => Ok(wanted.unwrap_or(listed)),
    }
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

/// A whole number, kept as its text so that an error can point to it.
#[derive(Clone, Copy)]
struct Number<'a>(&'a str);

type Pair<'a> = [Number<'a>; 2];
type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Number<'a> {
    fn value(self) -> usize {
        self.0.parse().expect("it was read as a number")
    }

    /// The value less `first`, if it is one of the `count` that start at `first`.
    fn index(self, what: &str, first: usize, count: usize) -> Parsed<'a, usize> {
        self.value().checked_sub(first).filter(|&index| index < count).ok_or_else(|| {
            let last = (first + count).saturating_sub(1);
            Fault::expected(format_args!("{what} from {first} to {last}"), self.0)
        })
    }
}

#[derive(Default)]
struct Lists<'a> {
    queens: Vec<Pair<'a>>,
    blocks: Vec<Pair<'a>>,
    diagonals: Vec<Pair<'a>>,
}

/// The size and the constraints, which may come in any order below the titles.
fn read_statements(text: &str) -> Parsed<'_, (Number<'_>, Lists<'_>)> {
    let mut tokens = Tokens(text);
    while let Some(title) = tokens.uncommented().lines().next()
        && statement_name(title).is_none()
        && !title.starts_with('%')
        && matches!(
            line::parse(title),
            Ok(None | Some(Line::Break | Line::Row(Row { is_doubtful: true, .. })))
        )
    {
        tokens.0 = &tokens.0[title.len()..];
    }
    let (mut lists, mut sizes, mut ranges, mut stated) = (Lists::default(), vec![], vec![], None);
    loop {
        let name = tokens.next();
        match name.to_ascii_lowercase().as_str() {
            "" => break,
            "letting" | "." | ";" | "," => {}
            "n" => sizes.extend(tokens.read::<1>("=#")?),
            "init" => tokens.read_pairs(&mut lists.queens)?,
            "blocks" => tokens.read_pairs(&mut lists.blocks)?,
            "diags" => tokens.read_pairs(&mut lists.diagonals)?,
            "numdiags" => stated = Some(tokens.read::<1>("=#")?[0]),
            "board" => sizes.extend(tokens.read::<1>("(#)")?),
            "block" => lists.blocks.push(tokens.read("(#,#)")?),
            "num" => {
                let [first] = tokens.read("(#")?;
                let [last] = if tokens.skip("..") { tokens.read("#")? } else { [first] };
                tokens.read::<0>(")")?;
                ranges.push([first, last]);
            }
            // `num(1). .. num(4).` stands for the rows between as well.
            ".." | "..." if !ranges.is_empty() && tokens.skip("num") => {
                ranges.push([ranges[ranges.len() - 1][0], tokens.read::<1>("(#)")?[0]]);
            }
            "%" => return Err(Fault::new(name, "expected a *% to close this comment")),
            _ => return Err(Fault::expected(NAMES, name)),
        }
    }
    let listed = lists.diagonals.len();
    if let Some(stated) = stated.filter(|stated| stated.value() != listed) {
        return Err(Fault::expected(format!("{listed}, the number of diagonals listed"), stated.0));
    }
    sizes.extend(last_row(ranges)?);
    let missing = || Fault::expected("a size, such as `n = 8` or `board(8).`", tokens.0);
    let size = *sizes.first().ok_or_else(missing)?;
    match sizes.iter().find(|other| other.value() != size.value()) {
        Some(other) => {
            Err(Fault::expected(format!("the size {}, as stated elsewhere", size.0), other.0))
        }
        None => Ok((size, lists)),
    }
}

impl<'a> Lists<'a> {
    fn to_problem(&self, size: Number<'a>) -> Parsed<'a, Problem> {
        let n = size.value();
        let at = |number: Number<'a>| move |error| Fault::new(number.0, error);
        let mut problem = Problem::new(n).map_err(at(size))?;
        for &[r, c] in &self.queens {
            let stricter = problem.queen(r.index("a row", 0, n)?, c.index("a column", 0, n)?);
            problem = stricter.map_err(at(r))?;
        }
        for &[r, c] in &self.blocks {
            let stricter = problem.block(r.index("a row", 1, n)?, c.index("a column", 1, n)?);
            problem = stricter.map_err(at(r))?;
        }
        for &[number, direction] in &self.diagonals {
            let k = number.index("a diagonal", 0, (2 * n).saturating_sub(1))?;
            let diagonal = match direction.index("a direction", 0, 2)? {
                0 => Diagonal::Difference(k as isize - (n as isize - 1)),
                _ => Diagonal::Sum(k),
            };
            problem = problem.exclude(diagonal).map_err(at(number))?;
        }
        Ok(problem)
    }
}

/// The size that the `num` facts give, if there are any. They must count from 1 with no gap.
fn last_row(mut ranges: Vec<Pair<'_>>) -> Parsed<'_, Option<Number<'_>>> {
    ranges.sort_by_key(|[first, _]| first.value());
    ranges.into_iter().try_fold(None, |reached: Option<Number>, [first, last]| {
        let next = reached.map_or(1, |reached| reached.value().saturating_add(1));
        if !(1..=next).contains(&first.value()) {
            let what = format!("row {next}, as rows count from 1 with no gap");
            return Err(Fault::expected(what, first.0));
        }
        Ok(if last.value() >= next { Some(last) } else { reached })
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

    /// Reads the signs of `shape`, in which `#` is a whole number and `=` may be spelled `be`.
    fn read<const N: usize>(&mut self, shape: &str) -> Parsed<'a, [Number<'a>; N]> {
        let (mut numbers, mut count) = ([Number(""); N], 0);
        for sign in shape.split_inclusive(|_| true) {
            let found = self.next();
            let has_fraction = self.0.strip_prefix('.').is_some_and(|r| r.starts_with(is_digit));
            match sign {
                "#" if has_fraction => {
                    return Err(Fault::new(found, "expected a whole number, found a fraction"));
                }
                "#" if found.parse::<usize>().is_ok() => {
                    (numbers[count], count) = (Number(found), count + 1)
                }
                "#" => return Err(Fault::expected("a whole number from 0", found)),
                _ if found == sign || (sign == "=" && is_one_of(found, &["be"])) => {}
                _ => return Err(Fault::expected(format_args!("{sign:?}"), found)),
            }
        }
        Ok(numbers)
    }

    /// `= [[1,1],[2,3],]`
    fn read_pairs(&mut self, pairs: &mut Vec<Pair<'a>>) -> Parsed<'a, ()> {
        self.read::<0>("=[")?;
        while self.skip("[") {
            pairs.push(self.read("#,#]")?);
            self.skip(",");
        }
        self.read::<0>("]").map(drop)
    }
}
