//! Problems that are lists of parameters, in any order, as CSPLib and ASP write them:
//!
//! ```text
//! letting n = 4                     n = 14                      #const n=4.
//! letting blocks = [[1,1],[2,3]]    numdiags = 2                num(1..n).
//! letting init = [[0,1]]            diags = [[0, 0], [4, 1]]    block(1,1..2).
//! ```

use std::collections::HashMap;

use itertools::iproduct;

use super::Instance;
use super::tokens::{Tokens, is_one_of};
use crate::board::{Diagonal, Square};
use crate::problem::Problem;
use crate::text::read::position::{Fault, Parsed};

const NAMES: &str = "n, blocks, init, numdiags, diags, num, board or block";
/// The most blocked squares: more than a file can list one by one, but few enough to be quick.
const MAX_BLOCKED: usize = 50_000_000;

/// A whole number, and its text for an error to point to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Number<'a> {
    value: usize,
    text: &'a str,
}

type Pair<'a> = [Number<'a>; 2];

/// What the statements so far have said. Nothing here has been checked.
#[derive(Default)]
struct Statements<'a> {
    tokens: Tokens<'a>,
    /// The text of each constant's value.
    constants: HashMap<&'a str, &'a str>,
    sizes: Vec<Number<'a>>,
    /// The first and last row of each `num` fact.
    rows: Vec<Pair<'a>>,
    diagonal_counts: Vec<Number<'a>>,
    /// Rows and columns from 0.
    queens: Vec<Pair<'a>>,
    /// The first and the last corner of each block of squares, from 1.
    blocks: Vec<[Pair<'a>; 2]>,
    /// The number of a diagonal, and its direction.
    diagonals: Vec<Pair<'a>>,
}

pub(super) fn read(tokens: Tokens<'_>) -> Parsed<'_, Instance<'_>> {
    let mut statements = Statements { tokens, constants: constants(tokens)?, ..Default::default() };
    while !statements.tokens.rest().is_empty() {
        statements.read_one()?;
    }
    statements.into_instance()
}

/// Finds every `#const` first, since a constant may be used above its definition.
fn constants(mut tokens: Tokens<'_>) -> Parsed<'_, HashMap<&str, &str>> {
    let mut constants = HashMap::new();
    while !tokens.rest().is_empty() {
        if is_one_of(tokens.next(), &["#const"]) {
            let (name, _sign, value) = (tokens.next(), tokens.next(), tokens.next());
            let value = *constants.get(value).unwrap_or(&value);
            if constants.insert(name, value).is_some_and(|earlier| earlier != value) {
                return Err(Fault::new(name, "this constant has two values"));
            }
        }
    }
    Ok(constants)
}

impl<'a> Statements<'a> {
    fn read_one(&mut self) -> Parsed<'a, ()> {
        self.tokens.skip("letting");
        let name = self.tokens.next();
        match name.to_ascii_lowercase().as_str() {
            "#const" => {
                self.tokens.next();
                self.number_after("=")?;
            }
            "n" => self.number_after("=").map(|size| self.sizes.push(size))?,
            "numdiags" => self.number_after("=").map(|count| self.diagonal_counts.push(count))?,
            "init" => self.assigned_pairs().map(|pairs| self.queens.extend(pairs))?,
            "diags" => self.assigned_pairs().map(|pairs| self.diagonals.extend(pairs))?,
            "blocks" => {
                let squares = self.assigned_pairs()?;
                self.blocks.extend(squares.into_iter().map(|square| [square, square]));
            }
            "board" => self.argument().map(|range| self.sizes.extend(range))?,
            "num" => self.argument().map(|rows| self.rows.push(rows))?,
            "block" => {
                let ([top, bottom], [left, right]) =
                    (self.range_after("(")?, self.range_after(",")?);
                self.tokens.expect(")")?;
                self.blocks.push([[top, left], [bottom, right]]);
            }
            // `num(1). .. num(4).` stands for the rows between as well.
            ".." | "..." if !self.rows.is_empty() && self.tokens.skip("num") => {
                let [first, _] = self.rows[self.rows.len() - 1];
                self.argument().map(|[_, last]| self.rows.push([first, last]))?;
            }
            "%" => return Err(Fault::new(name, "expected a *% to close this comment")),
            _ => return Err(Fault::expected(NAMES, name)),
        }
        let _ = self.tokens.skip(".") || self.tokens.skip(";") || self.tokens.skip(",");
        Ok(())
    }

    /// Reads a whole number, or the name of a constant.
    fn number(&mut self) -> Parsed<'a, Number<'a>> {
        let text = self.tokens.next();
        let value = self.constants.get(text).unwrap_or(&text).parse();
        let value = value.map_err(|_| Fault::expected("a whole number from 0", text))?;
        Ok(Number { value, text })
    }

    fn number_after(&mut self, sign: &str) -> Parsed<'a, Number<'a>> {
        self.tokens.expect(sign).and_then(|()| self.number())
    }

    /// The first and the last of `2..4`, or of `2`.
    fn range_after(&mut self, sign: &str) -> Parsed<'a, Pair<'a>> {
        let first = self.number_after(sign)?;
        Ok([first, if self.tokens.skip("..") { self.number()? } else { first }])
    }

    /// `(8)` or `(1..8)`
    fn argument(&mut self) -> Parsed<'a, Pair<'a>> {
        let range = self.range_after("(")?;
        self.tokens.expect(")").map(|()| range)
    }

    /// `= [[1,1],[2,3],]`
    fn assigned_pairs(&mut self) -> Parsed<'a, Vec<Pair<'a>>> {
        self.tokens.expect("=")?;
        self.tokens.expect("[")?;
        let mut pairs = Vec::new();
        while !self.tokens.skip("]") {
            pairs.push([self.number_after("[")?, self.number_after(",")?]);
            self.tokens.expect("]")?;
            self.tokens.skip(",");
        }
        Ok(pairs)
    }

    fn into_instance(mut self) -> Parsed<'a, Instance<'a>> {
        self.sizes.extend(last_row(&mut self.rows)?);
        // The constant `n` is the size if no statement gives one.
        let constant = self.constants.get("n").or(self.constants.get("N"));
        let constant = constant.and_then(|&text| Some(Number { value: text.parse().ok()?, text }));
        let missing = Fault::expected("a size, such as `n = 8` or `board(8).`", self.tokens.rest());
        let Number { value: n, text } = self.sizes.first().copied().or(constant).ok_or(missing)?;
        check_all(&self.sizes, n, "the size that is stated elsewhere")?;
        check_all(&self.diagonal_counts, self.diagonals.len(), "the number of diagonals listed")?;

        let at = |text| move |error| Fault::new(text, error);
        let mut problem = Problem::new(n).map_err(at(text))?;
        for queen in self.queens {
            problem.place(square(queen, 0, n)?).map_err(at(queen[0].text))?;
        }
        let mut blocked = 0_usize;
        for [first, last] in self.blocks {
            let (top, bottom) = (square(first, 1, n)?, square(last, 1, n)?);
            let (rows, columns) = (top.row..bottom.row + 1, top.column..bottom.column + 1);
            blocked = blocked.saturating_add(rows.len().saturating_mul(columns.len()));
            if blocked > MAX_BLOCKED {
                let reason = format!("this is past the limit of {MAX_BLOCKED} blocked squares");
                return Err(Fault::new(first[0].text, reason));
            }
            for (row, column) in iproduct!(rows, columns) {
                problem = problem.block(row, column).map_err(at(first[0].text))?;
            }
        }
        let diagonals = self.diagonals.into_iter().map(|[number, direction]| {
            let k = index(number, "a diagonal", 0, (2 * n).saturating_sub(1))?;
            Ok(match index(direction, "a direction", 0, 2)? {
                0 => (number.text, Diagonal::Difference(k as isize - (n as isize - 1))),
                _ => (number.text, Diagonal::Sum(k)),
            })
        });
        Ok(Instance { problem, diagonals: diagonals.collect::<Parsed<_>>()? })
    }
}

/// Refuses the first of the `numbers` that is not `value`.
fn check_all<'a>(numbers: &[Number<'a>], value: usize, what: &str) -> Parsed<'a, ()> {
    match numbers.iter().find(|number| number.value != value) {
        Some(other) => Err(Fault::expected(format!("{value}, {what}"), other.text)),
        None => Ok(()),
    }
}

/// The square of a board of size `n` whose row and column count from `first`.
fn square([row, column]: Pair<'_>, first: usize, n: usize) -> Parsed<'_, Square> {
    Ok(Square { row: index(row, "a row", first, n)?, column: index(column, "a column", first, n)? })
}

/// The value less `first`, if it is one of the `count` that start at `first`.
fn index<'a>(number: Number<'a>, what: &str, first: usize, count: usize) -> Parsed<'a, usize> {
    let last = (first + count).saturating_sub(1);
    let index = number.value.checked_sub(first).filter(|&index| index < count);
    index.ok_or_else(|| Fault::expected(format!("{what} from {first} to {last}"), number.text))
}

/// The last row of the `num` facts, which is the size. The rows count from 1 with no gap.
fn last_row<'a>(ranges: &mut [Pair<'a>]) -> Parsed<'a, Option<Number<'a>>> {
    ranges.sort_unstable();
    let mut reached: Option<Number> = None;
    for &[first, last] in ranges.iter() {
        let next = reached.map_or(1, |row| row.value.saturating_add(1));
        if !(1..=next).contains(&first.value) {
            let what = format!("row {next}, as rows count from 1 with no gap");
            return Err(Fault::expected(what, first.text));
        }
        if last.value >= next {
            reached = Some(last);
        }
    }
    Ok(reached)
}
