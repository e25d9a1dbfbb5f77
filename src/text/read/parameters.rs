//! The problem files of CSPLib and of the ASP competitions.
//!
//! ```text
//! letting n = 4                     n = 14                      num(1). num(2).
//! letting blocks = [[1,1],[2,3]]    numdiags = 2                board(4).
//! letting init = [[0,1]]            diags = [[0, 0], [4, 1]]    block(1,1).
//! ```

use super::fault::Fault;
use crate::{Diagonal, Problem};

const NAMES: &str = "n, blocks, init, numdiags, diags, num, board or block";

/// Whether the text lists parameters. An `n = 8` is not enough: it could be the title of a grid.
pub(super) fn are_in(text: &str) -> bool {
    let telling = ["letting", "init", "blocks", "diags", "num", "board", "block"];
    let mut names = text.lines().filter_map(statement_name);
    names.any(|name| telling.iter().any(|telling| telling.eq_ignore_ascii_case(name)))
}

/// The first word of a line that looks like a statement, and not like a title.
fn statement_name(line: &str) -> Option<&str> {
    let mut tokens = Tokens(line);
    let name = tokens.next();
    let is_statement = match tokens.next() {
        "=" => !name.eq_ignore_ascii_case("sep"),
        "(" => {
            let is_number = tokens.next().trim_start_matches('-').parse::<u128>().is_ok();
            is_number && matches!(tokens.next(), "," | ")" | "." | "..")
        }
        _ => name.eq_ignore_ascii_case("letting") || line.contains("[["),
    };
    (is_statement && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
}

/// Essence starts a comment with `$`, and ASP with `%`. A code fence is as good as one.
fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '$', '%', '`']) || text.starts_with("//")
}

/// A number, and its place in the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number<'a> {
    value: usize,
    text: &'a str,
}

impl<'a> Number<'a> {
    /// The value less `first`, if it is one of the `count` that start at `first`.
    fn index(self, what: &str, first: usize, count: usize) -> Result<usize, Fault<'a>> {
        self.value.checked_sub(first).filter(|&index| index < count).ok_or_else(|| {
            let last = (first + count).saturating_sub(1);
            Fault::expected(format_args!("{what} from {first} to {last}"), self.text)
        })
    }
}

type Pair<'a> = [Number<'a>; 2];

/// What the statements of a file say. They may come in any order.
#[derive(Debug)]
pub(super) struct Parameters<'a> {
    size: Number<'a>,
    queens: Vec<Pair<'a>>,
    blocks: Vec<Pair<'a>>,
    pub(super) diagonals: Vec<Pair<'a>>,
}

impl<'a> Parameters<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault<'a>> {
        let titles = text.split_inclusive('\n').take_while(|line| statement_name(line).is_none());
        let mut tokens = Tokens(&text[titles.map(str::len).sum()..]);
        let (mut queens, mut blocks, mut diagonals) = (Vec::new(), Vec::new(), Vec::new());
        let (mut sizes, mut ranges, mut diagonal_count) = (Vec::new(), Vec::new(), None);
        loop {
            let name = tokens.next();
            match name.to_ascii_lowercase().as_str() {
                "" => break,
                "letting" | "." | ";" => {}
                "n" => sizes.push(tokens.assigned(Tokens::number)?),
                "init" => queens.extend(tokens.assigned(Tokens::pairs)?),
                "blocks" => blocks.extend(tokens.assigned(Tokens::pairs)?),
                "diags" => diagonals.extend(tokens.assigned(Tokens::pairs)?),
                "numdiags" => diagonal_count = Some(tokens.assigned(Tokens::number)?),
                "board" => sizes.push(tokens.enclosed(Tokens::number)?),
                "block" => blocks.push(tokens.enclosed(Tokens::pair)?),
                "num" => ranges.push(tokens.enclosed(Tokens::range)?),
                // `num(1). .. num(4).` stands for the rows between as well.
                ".." | "..." if !ranges.is_empty() && tokens.skip("num") => {
                    let [_, last] = tokens.enclosed(Tokens::range)?;
                    ranges.push([ranges[ranges.len() - 1][0], last]);
                }
                _ => return Err(Fault::expected(NAMES, name)),
            }
        }
        if let Some(stated) = diagonal_count.filter(|stated| stated.value != diagonals.len()) {
            let what = format_args!("{}, the number of diagonals listed", diagonals.len());
            return Err(Fault::expected(what, stated.text));
        }
        sizes.extend(last_row(ranges)?);
        let Some(&size) = sizes.first() else {
            return Err(Fault::expected("a size, such as `n = 8` or `board(8).`", tokens.0));
        };
        match sizes.iter().find(|other| other.value != size.value) {
            Some(other) => Err(Fault::expected(
                format_args!("the size {}, as stated elsewhere", size.value),
                other.text,
            )),
            None => Ok(Self { size, queens, blocks, diagonals }),
        }
    }

    pub(super) fn to_problem(&self) -> Result<Problem, Fault<'a>> {
        let n = self.size.value;
        let at = |number: Number<'a>| move |error| Fault::new(number.text, error);
        let mut problem = Problem::new(n).map_err(at(self.size))?;
        for &[row, column] in &self.queens {
            let stricter =
                problem.queen(row.index("a row", 0, n)?, column.index("a column", 0, n)?);
            problem = stricter.map_err(at(row))?;
        }
        for &[row, column] in &self.blocks {
            let stricter =
                problem.block(row.index("a row", 1, n)?, column.index("a column", 1, n)?);
            problem = stricter.map_err(at(row))?;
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
fn last_row(mut ranges: Vec<Pair<'_>>) -> Result<Option<Number<'_>>, Fault<'_>> {
    ranges.sort_by_key(|[first, _]| first.value);
    ranges.into_iter().try_fold(None, |reached: Option<Number>, [first, last]| {
        let next = reached.map_or(1, |reached| reached.value.saturating_add(1));
        if first.value == 0 || first.value > next {
            return Err(Fault::expected(
                format_args!("row {next}, as rows count from 1 with no gap"),
                first.text,
            ));
        }
        Ok(if last.value >= next { Some(last) } else { reached })
    })
}

/// The rest of a text, as words, runs of dots and single signs. At the end, each token is empty.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    fn next(&mut self) -> &'a str {
        let mut rest = self.0.trim_start();
        while is_comment(rest) {
            rest = rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let after = match rest.chars().next() {
            Some('.') => rest.trim_start_matches('.'),
            Some(c) if is_word(c) => rest.trim_start_matches(is_word),
            other => &rest[other.map_or(0, char::len_utf8)..],
        };
        self.0 = after;
        &rest[..rest.len() - after.len()]
    }

    fn peek(mut self) -> &'a str {
        self.next()
    }

    /// Takes `token` if it comes next.
    fn skip(&mut self, token: &str) -> bool {
        self.peek().eq_ignore_ascii_case(token) && !self.next().is_empty()
    }

    fn expect(&mut self, token: &str) -> Result<(), Fault<'a>> {
        if self.skip(token) {
            Ok(())
        } else {
            Err(Fault::expected(format_args!("{token:?}"), self.next()))
        }
    }

    /// `8`
    fn number(&mut self) -> Result<Number<'a>, Fault<'a>> {
        let text = self.next();
        let has_fraction = self
            .0
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        match text.parse() {
            Ok(_) if has_fraction => {
                Err(Fault::new(text, "expected a whole number, found a fraction"))
            }
            Ok(value) => Ok(Number { value, text }),
            Err(_) => Err(Fault::expected("a whole number from 0", text)),
        }
    }

    /// `2,3`
    fn pair(&mut self) -> Result<Pair<'a>, Fault<'a>> {
        let first = self.number()?;
        self.expect(",")?;
        Ok([first, self.number()?])
    }

    /// `1..4`, or `4` for `4..4`
    fn range(&mut self) -> Result<Pair<'a>, Fault<'a>> {
        let first = self.number()?;
        Ok([first, if self.skip("..") { self.number()? } else { first }])
    }

    /// `[[1,1],[2,3],]`
    fn pairs(&mut self) -> Result<Vec<Pair<'a>>, Fault<'a>> {
        let mut pairs = Vec::new();
        self.expect("[")?;
        while self.skip("[") {
            pairs.push(self.pair()?);
            self.expect("]")?;
            self.skip(",");
        }
        self.expect("]").map(|()| pairs)
    }

    /// `= value`, or `be value`
    fn assigned<T>(
        &mut self,
        value: fn(&mut Self) -> Result<T, Fault<'a>>,
    ) -> Result<T, Fault<'a>> {
        if !self.skip("be") {
            self.expect("=")?;
        }
        value(self)
    }

    /// `(value)`
    fn enclosed<T>(
        &mut self,
        value: fn(&mut Self) -> Result<T, Fault<'a>>,
    ) -> Result<T, Fault<'a>> {
        self.expect("(")?;
        let value = value(self)?;
        self.expect(")").map(|()| value)
    }
}
