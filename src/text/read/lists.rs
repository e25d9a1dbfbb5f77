//! Boards that are written as numbers: `1 3 0 2`, `2413` and `0,1 1,3 2,0 3,2`.

use itertools::{Either, Itertools};

use super::drawing::Drawing;
use super::marks::{SMALLEST_BOARD, is_digit, is_digits, is_separator, items, split_run};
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
            let gap = Gap::at_start_of(rest);
            rest = &rest[gap.text.len()..];
            if rest.is_empty() {
                break;
            }
            let value;
            (value, rest) = split_number(rest)?;
            if values.is_empty() {
                gap.check_margin()?;
                values.reserve(32);
            } else if let Some(kind) = gap.kind()?
                && *first_kind.get_or_insert(kind) != kind
            {
                first_mixed.get_or_insert(gap.text);
            }
            values.push(value);
        }
        if values.len() == 1
            && let Some(digits) = lone_digits(text)
        {
            values = digits.bytes().map(|digit| usize::from(digit - b'0')).collect();
        }
        let are_pairs = values.len() > 4 && first_kind == Some(b',') && are_pairs(text);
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
        if n >= 2 * SMALLEST_BOARD && fills_half() && self.text.trim_ascii().contains('\n') {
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

const EMPTY_CELL: &str = "expected a number, found an empty cell";
const TWO_SEPARATORS: &str = "with two kinds of separator, this is either one list or several, so use one kind, and give each board its own line";
const SEVERAL_LINES: &str =
    "these lines are either one list or several, so give each board its own brackets";

/// The digits of a text such as `2413`.
pub(super) fn lone_digits(text: &str) -> Option<&str> {
    let digits = text.trim_matches(is_separator);
    (digits.len() >= SMALLEST_BOARD && is_digits(digits)).then_some(digits)
}

/// The separators before a number.
struct Gap<'a> {
    text: &'a str,
    /// The last comma or semicolon, and how many there are.
    divider: u8,
    dividers: usize,
    tabs: usize,
    has_line_end: bool,
}

impl<'a> Gap<'a> {
    #[inline]
    fn at_start_of(text: &'a str) -> Self {
        let mut gap = Self { text, divider: b' ', dividers: 0, tabs: 0, has_line_end: false };
        let mut length = 0;
        for byte in text.bytes() {
            match byte {
                b',' | b';' => {
                    gap.divider = byte;
                    gap.dividers += 1;
                }
                b'\t' => gap.tabs += 1,
                b'\n' => gap.has_line_end = true,
                _ if is_separator(char::from(byte)) => {}
                _ => break,
            }
            length += 1;
        }
        Self { text: &text[..length], ..gap }
    }

    /// Refuses an empty cell before the first number.
    fn check_margin(&self) -> Parsed<'a, ()> {
        if self.dividers > 0 { Err(Fault::new(self.text, EMPTY_CELL)) } else { Ok(()) }
    }

    /// The comma, semicolon, tab or space that parts two numbers. A bare line end goes with any.
    #[inline]
    fn kind(&self) -> Parsed<'a, Option<u8>> {
        // A lost cell would shift every queen after it.
        if self.dividers > 1 {
            return Err(Fault::new(&self.text[1..], EMPTY_CELL));
        }
        if self.tabs > 1 && !self.has_line_end {
            return Err(Fault::new(self.text, EMPTY_CELL));
        }
        Ok(match self {
            Self { dividers: 1, .. } => Some(self.divider),
            Self { has_line_end: true, .. } => None,
            Self { tabs: 1, .. } => Some(b'\t'),
            _ => Some(b' '),
        })
    }
}

/// Reads the number at the start of a text, and gives the rest.
#[inline]
fn split_number(text: &str) -> Parsed<'_, (usize, &str)> {
    let mut value = 0_usize;
    let mut digits = 0;
    for byte in text.bytes().take_while(u8::is_ascii_digit) {
        value = value.saturating_mul(10).saturating_add(usize::from(byte - b'0'));
        digits += 1;
    }
    let rest = &text[digits..];
    if rest.bytes().next().is_none_or(|byte| is_separator(char::from(byte))) {
        return Ok((value, rest));
    }
    let (item, rest) = split_run(text, |c| !is_separator(c));
    Ok((whole_real(item)?, rest))
}

/// Whether spaces part the text into pairs, as in `0,1 1,3` and `0,1, 1,3`.
fn are_pairs(text: &str) -> bool {
    text.split_ascii_whitespace().all(|word| word.contains(',') && items(word).count() == 2)
}

/// Reads the `3.0`, `3e+00` and `-0.0` that spreadsheets and NumPy make of whole numbers.
fn whole_real(item: &str) -> Parsed<'_, usize> {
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
