//! What one piece of text is, as far as that can be told without its neighbours.

use super::chess::{self, Queens};
use super::fault::Fault;
use super::list;
use super::row::{self, Row};
use super::words::{is_label, is_separator, is_title, words};
use crate::MAX_SIZE;

/// The smallest board, past n = 1, that has a solution.
const SMALLEST_BOARD: usize = 4;
/// What a spreadsheet writes for a formula that has failed. As a comment, it would hide a board.
const BAD_CELLS: [&str; 7] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

/// The meaning of a line, or of the innermost list in a nest of brackets.
#[derive(Debug)]
pub(super) enum Line {
    /// The column of each row's queen. All are on the board.
    List(Vec<usize>),
    /// The squares that algebraic notation names.
    Algebraic(Queens),
    /// The squares that FEN fills.
    Fen(Queens),
    /// A row of a grid or a matrix.
    Row(Row),
    /// What can stand between two boards, but not within one: a title, or the end of a list.
    Break,
}

type Parsed<'a> = Result<Option<Line>, Fault<'a>>;

impl Line {
    /// Gives `None` for what can stand anywhere: a blank line, a comment or a rule.
    ///
    /// A `#` is a mark for as long as the line can be a row, and otherwise starts a comment.
    pub(super) fn parse(text: &str) -> Parsed<'_> {
        let hashes = text.match_indices('#').map(|(index, _)| index);
        let hashes = hashes.filter(|&index| can_start_comment(text, index));
        let Some(first) = hashes.clone().next() else {
            return Self::parse_uncommented(text);
        };
        // In `. Q # . # note`, the comment starts at the last `#` before what no row could hold.
        let stray = text[first..].find(|c| !row::belongs(c)).map(|index| first + index);
        let comment = stray.and_then(|stray| hashes.take_while(|&index| index < stray).last());
        match Row::parse(&text[..comment.unwrap_or(text.len())]) {
            Ok(row) if comment != Some(first) => Ok(Some(Self::Row(row))),
            _ => Self::parse_uncommented(text[..first].trim_end()),
        }
    }

    fn parse_uncommented(text: &str) -> Parsed<'_> {
        // A label such as `Note:` is followed by a board only if that looks the part.
        if let Some(rest) = after_label(text) {
            match Self::parse_bare(rest) {
                Ok(Some(line)) if line.size() >= SMALLEST_BOARD => return Ok(Some(line)),
                Err(fault) if words(rest).count() >= SMALLEST_BOARD && !is_title(rest) => {
                    return Err(fault);
                }
                _ => {}
            }
        }
        match Self::parse_bare(text) {
            Err(_) if is_title(text) || is_label(text) => Ok(Some(Self::Break)),
            parsed => parsed,
        }
    }

    /// Picks the form by the look of the text, so that a mistake is explained in that form's terms.
    fn parse_bare(text: &str) -> Parsed<'_> {
        if text.chars().all(is_separator) || row::is_decoration(text) {
            Ok(None)
        } else if chess::is_fen(text) {
            Ok(Some(Self::Fen(chess::fen(text)?)))
        } else if chess::is_algebraic(text) {
            Ok(Some(Self::Algebraic(chess::algebraic(text)?)))
        } else {
            match list::numbers(text) {
                Ok(numbers) => Self::of_numbers(numbers, text).map(Some),
                Err(fault) if is_meant_as_list(text) => Err(fault),
                Err(_) => Ok(Some(Self::Row(Row::parse(text)?))),
            }
        }
    }

    #[inline]
    pub(super) fn of_numbers(numbers: Vec<usize>, text: &str) -> Result<Self, Fault<'_>> {
        if numbers.len() > MAX_SIZE {
            return Err(Fault::new(
                text,
                format_args!("this is past the limit of {MAX_SIZE} queens"),
            ));
        }
        match Row::of_bits(&numbers) {
            Some(row) => Ok(Self::Row(row)),
            None => list::columns(numbers, text).map(Self::List),
        }
    }

    /// The size of the board that this is, or is a row of.
    fn size(&self) -> usize {
        match self {
            Self::List(columns) => columns.len(),
            Self::Algebraic(queens) | Self::Fen(queens) => queens.size,
            Self::Row(row) => row.width(),
            Self::Break => 0,
        }
    }
}

/// Whether the `#` at `index` is none of those in `.#..`, `Board #1` and a spreadsheet's `#N/A`.
fn can_start_comment(text: &str, index: usize) -> bool {
    let (before, after) = (&text[..index], &text[index + 1..]);
    let is_mark = |c| row::mark(c).is_some();
    let is_number_sign = after.starts_with(|c: char| c.is_ascii_digit())
        && before.trim_end().ends_with(|c: char| c.is_alphabetic() && !is_mark(c));
    let is_bad_cell = BAD_CELLS.iter().any(|cell| text[index..].starts_with(cell));
    !before.ends_with(is_mark) && !is_number_sign && !is_bad_cell
}

/// The board in `Solution 1: 2413` or `1. 2 4 1 3`, but not the number in `Total: 14200`.
fn after_label(text: &str) -> Option<&str> {
    if let Some((ordinal, rest)) = text.split_once(". ").or_else(|| text.split_once(") "))
        && ordinal.parse::<u64>().is_ok()
        && !rest.contains('.')
    {
        return Some(rest.trim_start());
    }
    let end = text.rfind([':', '='])?;
    let rest = text[end + 1..].trim_start();
    let name = text[..end].to_lowercase();
    let names_board =
        ["solution", "board", ""].contains(&name.trim_end_matches(|c: char| !c.is_alphabetic()));
    (is_label(&text[..=end]) && (names_board || rest.parse::<f64>().is_err())).then_some(rest)
}

/// Whether the text was meant as a list, and not as a row with digits for marks or labels.
fn is_meant_as_list(text: &str) -> bool {
    let numbers = words(text).filter(|word| word.parse::<f64>().is_ok()).count();
    let others = words(text).count() - numbers;
    others == 0 || (numbers > others && Row::parse(text).is_err())
}
