//! Boards that are written as numbers: `1 3 0 2`, `2413` and `0,1 1,3 2,0 3,2`.

use itertools::{Either, Itertools};

use super::drawing::Drawing;
use super::marks::{SMALLEST_BOARD, is_digit, is_digits, is_separator, items};
use super::position::{Fault, Parsed};
use crate::board::{self, Square};

/// The whole numbers of a line or of a list.
#[derive(Debug)]
pub(super) struct Numbers<'a> {
    text: &'a str,
    pub(super) values: Vec<usize>,
    /// Whether the values are a row and a column in turn.
    are_pairs: bool,
}

impl<'a> Numbers<'a> {
    /// Reads numbers that have one kind of separator. Four or more digits that stand alone are a
    /// number each.
    pub(super) fn parse(text: &'a str) -> Parsed<'a, Self> {
        let mut values = Vec::new();
        let mut first_kind = None;
        let mut first_mixed = None;
        let mut rest = text;
        loop {
            let (gap, item, after) = split_item(rest);
            if item.is_empty() {
                break;
            }
            let value = whole_number(item)?;
            let kind = separator_kind(gap, values.is_empty())?;
            if kind.is_some() && *first_kind.get_or_insert(kind) != kind {
                first_mixed.get_or_insert(gap);
            }
            if values.is_empty() {
                values.reserve(32);
            }
            values.push(value);
            rest = after;
        }
        if let Some(digits) = lone_digits(text).filter(|_| values.len() == 1) {
            values = digits.bytes().map(|digit| usize::from(digit - b'0')).collect();
        }
        let are_pairs = values.len() > 4 && first_kind == Some(Some(b',')) && are_pairs(text);
        match first_mixed {
            Some(gap) if !are_pairs => Err(Fault::new(gap, TWO_SEPARATORS)),
            _ => Ok(Self { text, values, are_pairs }),
        }
    }

    /// Whether all the numbers could be squares of a matrix.
    pub(super) fn are_bits(&self) -> bool {
        self.values.iter().all(|&value| value <= 1)
    }

    /// The text of the only number that could not be a square of a matrix.
    pub(super) fn only_non_bit(&self) -> Option<&'a str> {
        let index = self.values.iter().positions(|&value| value > 1).exactly_one().ok()?;
        self.entries().nth(index)
    }

    /// The board that the numbers stand for.
    pub(super) fn into_drawing(mut self) -> Parsed<'a, Drawing> {
        let n = if self.are_pairs { self.values.len() / 2 } else { self.values.len() };
        if let Err(off_board) = count_from_0(&mut self.values, n) {
            let entry = self.entries().nth(off_board.index).unwrap_or(self.text);
            return Err(Fault::expected(off_board.expected, entry));
        }
        if self.are_pairs {
            return Ok(Drawing::Squares(squares(&self.values)));
        }
        // Line ends may wrap one long list, but may also part the rows of a table.
        let fills_half = || self.values.iter().all(|&column| column < n / 2);
        if n >= 2 * SMALLEST_BOARD && self.text.trim_ascii().contains('\n') && fills_half() {
            return Err(Fault::new(self.text.trim_ascii(), SEVERAL_LINES));
        }
        Ok(Drawing::Columns(self.values))
    }

    /// The text of each number.
    fn entries(&self) -> impl Iterator<Item = &'a str> {
        match lone_digits(self.text) {
            Some(digits) => Either::Left(digits.split_inclusive(is_digit)),
            None => Either::Right(items(self.text)),
        }
    }
}

const TWO_SEPARATORS: &str = "with two kinds of separator, this is either one list or several, so use one kind, and give each board its own line";
const SEVERAL_LINES: &str =
    "these lines are either one list or several, so give each board its own brackets";

/// The digits of a text such as `2413`.
pub(super) fn lone_digits(text: &str) -> Option<&str> {
    let digits = text.trim_matches(is_separator);
    (digits.len() >= SMALLEST_BOARD && is_digits(digits)).then_some(digits)
}

/// Splits a text into the separators at its start, the item after them, and the rest.
fn split_item(text: &str) -> (&str, &str, &str) {
    // Separators are ASCII, so bytes can be tested in place of characters.
    let is_gap = |byte| is_separator(char::from(byte));
    let (gap, rest) = text.split_at(text.bytes().take_while(|&byte| is_gap(byte)).count());
    let (item, rest) = rest.split_at(rest.bytes().take_while(|&byte| !is_gap(byte)).count());
    (gap, item, rest)
}

/// The comma, semicolon or space that a gap between two numbers stands for. A line end goes with
/// any of them, and so does the margin before the first number.
fn separator_kind(gap: &str, is_margin: bool) -> Parsed<'_, Option<u8>> {
    let mut dividers = gap.bytes().filter(|byte| matches!(byte, b',' | b';'));
    let divider = dividers.next();
    let has_two_tabs = gap.len() > 1 && gap.contains("\t\t") && !gap.contains('\n');
    // A lost cell would shift every queen after it.
    if dividers.next().is_some() || if is_margin { divider.is_some() } else { has_two_tabs } {
        let empty_cell = if is_margin || has_two_tabs { gap } else { &gap[1..] };
        return Err(Fault::new(empty_cell, "expected a number, found an empty cell"));
    }
    let is_neutral = is_margin || gap.bytes().any(|byte| byte == b'\n');
    Ok(divider.or((!is_neutral).then_some(b' ')))
}

/// Whether spaces part the text into pairs, as in `0,1 1,3` and `0,1, 1,3`.
fn are_pairs(text: &str) -> bool {
    text.split_ascii_whitespace().all(|word| word.contains(',') && items(word).count() == 2)
}

/// Reads `3`, and also the `3.0`, `3e+00` and `-0.0` of spreadsheets and NumPy.
fn whole_number(item: &str) -> Parsed<'_, usize> {
    if let Ok(number) = item.parse() {
        return Ok(number);
    }
    let is_whole = |real: &f64| real.fract() == 0.0 && *real >= 0.0;
    let is_numeric = item.starts_with(is_digit) || item.starts_with("-0.");
    let real = is_numeric.then(|| item.parse().ok().filter(is_whole)).flatten();
    let expected = || Fault::expected("a column, as a whole number from 0", item);
    real.map(|real| real as usize).ok_or_else(expected)
}

/// The squares of a list that holds a row and a column in turn.
pub(super) fn squares(numbers: &[usize]) -> Vec<Square> {
    numbers.iter().tuples().map(|(&row, &column)| Square { row, column }).collect()
}

/// Whether the numbers are the columns of a solution, from 0 or from 1.
pub(super) fn is_solution(numbers: &[usize]) -> bool {
    let mut columns = numbers.to_vec();
    count_from_0(&mut columns, numbers.len()).is_ok() && board::check(&columns).is_ok()
}

/// A number that is off the board.
pub(super) struct OffBoard {
    pub(super) index: usize,
    /// What the number should have been.
    pub(super) expected: String,
}

/// Makes the rows or columns of a board of size `n` count from 0, if they hold n and no 0.
pub(super) fn count_from_0(numbers: &mut [usize], n: usize) -> Result<(), OffBoard> {
    if numbers.iter().all(|&number| number < n) {
        return Ok(());
    }
    let first = usize::from(!numbers.contains(&0));
    if let Some(index) = numbers.iter().position(|number| number - first >= n) {
        let what = if numbers.len() > n { "a row or column" } else { "a column" };
        let range = format!("0 to {}, or 1 to {n} in a list with no 0", n - 1);
        return Err(OffBoard {
            index, expected: format!("{what} of the {n}×{n} board ({range})")
        });
    }
    numbers.iter_mut().for_each(|number| *number -= 1);
    Ok(())
}
