//! Problems that are lists of parameters, in any order, as CSPLib and ASP write them:
//!
//! ```text
//! letting n = 4                     n = 14                      #const n=4.
//! letting blocks = [[1,1],[2,3]]    numdiags = 2                num(1..n).
//! letting init = [[0,1]]            diags = [[0, 0], [4, 1]]    block(1,1).
//! ```

use std::collections::HashMap;

use super::Instance;
use super::tokens::{Tokens, is_one_of};
use crate::board::{Diagonal, Square};
use crate::error::Error;
use crate::problem::Problem;
use crate::text::read::marks::is_digit;
use crate::text::read::position::{Fault, Parsed};

const NAMES: &str = "n, blocks, init, numdiags, diags, num, board or block";

/// A whole number, and its text for an error to point to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Number<'a> {
    value: usize,
    text: &'a str,
}

type Pair<'a> = [Number<'a>; 2];

/// What the statements so far have said. Nothing here has been checked.
struct Statements<'a> {
    tokens: Tokens<'a>,
    constants: HashMap<&'a str, Number<'a>>,
    sizes: Vec<Number<'a>>,
    /// The first and last row of each `num` fact.
    rows: Vec<Pair<'a>>,
    diagonal_counts: Vec<Number<'a>>,
    /// Rows and columns from 0.
    queens: Vec<Pair<'a>>,
    /// Rows and columns from 1.
    blocks: Vec<Pair<'a>>,
    /// The number of a diagonal, and its direction.
    diagonals: Vec<Pair<'a>>,
}

/// Reads all the statements, and takes the first `wanted` diagonals, or all.
pub(super) fn read(tokens: Tokens<'_>, wanted: Option<usize>) -> Parsed<'_, Instance> {
    let mut statements = Statements {
        tokens,
        constants: HashMap::new(),
        sizes: Vec::new(),
        rows: Vec::new(),
        diagonal_counts: Vec::new(),
        queens: Vec::new(),
        blocks: Vec::new(),
        diagonals: Vec::new(),
    };
    while !statements.tokens.rest().is_empty() {
        statements.read_one()?;
    }
    let listed_diagonals = statements.diagonals.len();
    let what = format!("{listed_diagonals}, the number of diagonals listed");
    check_all(&statements.diagonal_counts, listed_diagonals, what)?;
    let problem = statements.into_problem(wanted.unwrap_or(listed_diagonals))?;
    Ok(Instance { problem, listed_diagonals })
}

impl<'a> Statements<'a> {
    fn read_one(&mut self) -> Parsed<'a, ()> {
        let name = self.tokens.next();
        match name.to_ascii_lowercase().as_str() {
            "letting" | "." | ";" | "," => {}
            "language" => {
                let version = self.tokens.after_last().lines().next().unwrap_or_default();
                self.tokens = Tokens::new(&self.tokens.after_last()[version.len()..]);
            }
            "#const" => {
                let constant = self.tokens.next();
                let value = self.assigned()?;
                self.constants.insert(constant, value);
            }
            "n" => self.assigned().map(|size| self.sizes.push(size))?,
            "numdiags" => self.assigned().map(|count| self.diagonal_counts.push(count))?,
            "init" => self.assigned_pairs().map(|pairs| self.queens.extend(pairs))?,
            "blocks" => self.assigned_pairs().map(|pairs| self.blocks.extend(pairs))?,
            "diags" => self.assigned_pairs().map(|pairs| self.diagonals.extend(pairs))?,
            "board" => self.argument().map(|size| self.sizes.push(size))?,
            "block" => {
                self.expect("(")?;
                self.pair(")").map(|square| self.blocks.push(square))?;
            }
            "num" => {
                self.expect("(")?;
                let first = self.number()?;
                let last = if self.tokens.skip("..") { self.number()? } else { first };
                self.expect(")")?;
                self.rows.push([first, last]);
            }
            // `num(1). .. num(4).` stands for the rows between as well.
            ".." | "..." if !self.rows.is_empty() && self.tokens.skip("num") => {
                let [first, _] = self.rows[self.rows.len() - 1];
                self.argument().map(|last| self.rows.push([first, last]))?;
            }
            "%" => return Err(Fault::new(name, "expected a *% to close this comment")),
            _ => return Err(Fault::expected(NAMES, name)),
        }
        Ok(())
    }

    /// Reads a sign. Essence may spell `=` as `be`.
    fn expect(&mut self, sign: &str) -> Parsed<'a, ()> {
        let found = self.tokens.next();
        if found == sign || (sign == "=" && is_one_of(found, &["be"])) {
            return Ok(());
        }
        Err(Fault::expected(format!("{sign:?}"), found))
    }

    /// Reads a whole number, or the name of a constant.
    fn number(&mut self) -> Parsed<'a, Number<'a>> {
        let text = self.tokens.next();
        let fraction = self.tokens.after_last().strip_prefix('.');
        if fraction.is_some_and(|digits| digits.starts_with(is_digit)) {
            return Err(Fault::new(text, "expected a whole number here"));
        }
        let value = text.parse().ok().or_else(|| Some(self.constants.get(text)?.value));
        let value = value.ok_or_else(|| Fault::expected("a whole number from 0", text))?;
        Ok(Number { value, text })
    }

    /// `= 8`
    fn assigned(&mut self) -> Parsed<'a, Number<'a>> {
        self.expect("=")?;
        self.number()
    }

    /// `(8)`
    fn argument(&mut self) -> Parsed<'a, Number<'a>> {
        self.expect("(")?;
        let number = self.number()?;
        self.expect(")")?;
        Ok(number)
    }

    /// `2,3`, and then the bracket `closer`.
    fn pair(&mut self, closer: &str) -> Parsed<'a, Pair<'a>> {
        let first = self.number()?;
        self.expect(",")?;
        let second = self.number()?;
        self.expect(closer)?;
        Ok([first, second])
    }

    /// `= [[1,1],[2,3],]`
    fn assigned_pairs(&mut self) -> Parsed<'a, Vec<Pair<'a>>> {
        self.expect("=")?;
        self.expect("[")?;
        let mut pairs = Vec::new();
        while self.tokens.skip("[") {
            pairs.push(self.pair("]")?);
            self.tokens.skip(",");
        }
        self.expect("]")?;
        Ok(pairs)
    }

    /// The size on which all the statements agree. The constant `n` counts if none states one.
    fn size(&mut self) -> Parsed<'a, Number<'a>> {
        self.sizes.extend(last_row(&mut self.rows)?);
        let constant = self.constants.get("n").or(self.constants.get("N"));
        let missing = Fault::expected("a size, such as `n = 8` or `board(8).`", self.tokens.rest());
        let size = *self.sizes.first().or(constant).ok_or(missing)?;
        let what = format!("the size {}, as stated elsewhere", size.value);
        check_all(&self.sizes, size.value, what)?;
        Ok(size)
    }

    /// The problem with the first `diagonals` of the listed diagonals.
    fn into_problem(mut self, diagonals: usize) -> Parsed<'a, Problem> {
        let size = self.size()?;
        let n = size.value;
        let at =
            |number: Number<'a>| move |error: Error| Fault::new(number.text, error.to_string());
        let mut problem = Problem::new(n).map_err(at(size))?;
        for queen in self.queens {
            problem.place(square(queen, 0, n)?).map_err(at(queen[0]))?;
        }
        for block in self.blocks {
            let Square { row, column } = square(block, 1, n)?;
            problem = problem.block(row, column).map_err(at(block[0]))?;
        }
        for [number, direction] in self.diagonals.into_iter().take(diagonals) {
            let k = index(number, "a diagonal", 0, (2 * n).saturating_sub(1))?;
            let diagonal = match index(direction, "a direction", 0, 2)? {
                0 => Diagonal::Difference(k as isize - (n as isize - 1)),
                _ => Diagonal::Sum(k),
            };
            problem = problem.exclude(diagonal).map_err(at(number))?;
        }
        Ok(problem)
    }
}

/// Refuses the first of the `numbers` that is not `value`.
fn check_all<'a>(numbers: &[Number<'a>], value: usize, what: String) -> Parsed<'a, ()> {
    match numbers.iter().find(|number| number.value != value) {
        Some(other) => Err(Fault::expected(what, other.text)),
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
