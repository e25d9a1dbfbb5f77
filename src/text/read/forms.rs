//! The form of one line, as far as that can be told without its neighbours.
//!
//! A line is the first of these that fits, and otherwise an error:
//!
//! | Form | Examples |
//! |---|---|
//! | Data | `1 3 0 2`, `0 1`, `. Q . .`, `b4 d3 a2 c1`, `1Q2/3Q/Q3/2Q1` |
//! | A header | `q1,q2,q3,q4`, `a b c d` |
//! | A label, and then a board or a row | `Solution 1: 2413`, `1. 1 3 0 2`, `Row 0: . Q . .` |
//! | A remark that is too small to hold a board | `Total: 14200`, `Row 1: Column 2` |

use itertools::Itertools;

use super::chess;
use super::drawing::Drawing;
use super::lists::{self, Numbers, lone_digits};
use super::marks::{
    Mark, SMALLEST_BOARD, is_bar, is_digit, is_digits, is_separator, is_sign, items, split_run,
};
use super::padding::{self, MAX_DIGITS, Remark};
use super::position::{Fault, Parsed, Position, before};
use super::row::Row;
use super::table::Header;
use crate::text::format::MAX_PICTURE_SIZE;

pub(super) const WORDS_AND_BOARD: &str = "these words hold enough numbers or marks for a board, so put brackets around the board, or # before a remark";
pub(super) const COLUMN_FIRST: &str = "pairs are read as (row, column), so swap the two columns";

/// The meaning of a line, or of an innermost list in brackets.
#[derive(Debug)]
pub(super) enum Line {
    Board(Drawing),
    /// A board that could as well name the columns of another: `0 1 2 3` or `c1,c2,c3,c4`.
    Heading(Drawing),
    /// A list that could as well be a row of a matrix with one wrong square: `0 0 2 0`.
    Sparse(Vec<usize>, WrongSquare),
    Pair(Pair),
    Row(Row),
    /// One number of up to three digits.
    Number(usize),
    Header(Header),
    Remark(Box<Remark>),
    /// The end of a list of lists, which no board runs past.
    Break,
}

/// The square that keeps a [`Line::Sparse`] from being a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrongSquare {
    pub(super) number: usize,
    /// How many characters of the line stand before the number.
    pub(super) offset: u64,
}

/// Two numbers, and what stands around them.
#[derive(Debug)]
pub(super) struct Pair {
    pub(super) numbers: [usize; 2],
    /// How many brackets are around the pair, its own included.
    pub(super) depth: usize,
    /// The words that the numbers stand among, or that lead up to their bracket.
    pub(super) words: Option<Box<Remark>>,
    /// Whether the words touch the pair's bracket, as in `queen(1,2)`.
    pub(super) is_atom: bool,
}

impl Pair {
    fn bare(numbers: [usize; 2]) -> Self {
        Self { numbers, depth: 0, words: None, is_atom: false }
    }

    pub(super) fn wording(&self) -> &str {
        self.words.as_ref().map_or("", |words| &words.wording)
    }

    /// The row of a 2×2 matrix that the numbers could be.
    pub(super) fn to_row(&self) -> Option<Row> {
        let are_bits = self.numbers.iter().all(|&number| number <= 1);
        (are_bits && self.words.is_none()).then(|| Row::of_bits(&self.numbers))
    }
}

/// A line, and where it starts.
#[derive(Debug)]
pub(super) struct Placed {
    pub(super) start: Position,
    pub(super) line: Line,
}

impl Line {
    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// The size of the board that this line is, or is surely a row of.
    pub(super) fn size(&self) -> Option<usize> {
        match self {
            Self::Board(board) | Self::Heading(board) => Some(board.size()),
            Self::Sparse(columns, _) => Some(columns.len()),
            Self::Row(row) if !row.is_doubtful => Some(row.width()),
            _ => None,
        }
    }
}

/// What a line without comments holds. A blank line and a rule hold nothing.
pub(super) fn parse(text: &str) -> Parsed<'_, Option<Line>> {
    // As data, `1. 1 3 0 2` would be five numbers.
    let ordinal = split_ordinal(text.trim_ascii());
    let as_data = match ordinal {
        Some(_) => Err(Fault::new(text, WORDS_AND_BOARD)),
        None => data(text),
    };
    let Err(data_fault) = as_data else { return as_data };
    let text = text.trim_ascii();
    if let Some(header) = Header::parse(text) {
        return Ok(Some(Line::Header(header)));
    }

    let label = ordinal.or_else(|| split_label(text));
    let mut labelled = None;
    if let Some(Labelled { label, value }) = label
        && Remark::of(label).is_small()
        && !is_figure(label, value)
    {
        match data(value) {
            Ok(Some(line)) if line.size() >= Some(SMALLEST_BOARD) => return Ok(Some(line)),
            Err(fault) if is_digit_board(value) && is_numbered(label) => return Err(fault),
            other => labelled = Some((value, other)),
        }
    }

    let remark = Remark::of(text);
    let has_words = remark.words > 0 || padding::is_size(text) || label.is_some_and(is_set_off);
    let is_value_small = labelled.as_ref().is_none_or(|(value, _)| Remark::of(value).is_small());
    if has_words && remark.is_small() && is_value_small {
        return small_remark(text, remark).map(Some);
    }
    let fault = match labelled {
        Some((_, Ok(Some(board @ Line::Board(_))))) => return Ok(Some(board)),
        Some((value, Err(fault))) if !starts_with_word(value) => fault,
        None if !starts_with_word(text) => data_fault,
        _ => Fault::new(text, WORDS_AND_BOARD),
    };
    Err(fault.among_words(remark.words > 0))
}

fn small_remark(text: &str, remark: Remark) -> Parsed<'_, Line> {
    if matches!(remark.wording.as_str(), "colrow" | "columnrow") && remark.numbers == 0 {
        return Err(Fault::new(text, COLUMN_FIRST));
    }
    Ok(match remark.pair() {
        Some(numbers) => Line::Pair(Pair { words: Some(Box::new(remark)), ..Pair::bare(numbers) }),
        None => Line::Remark(Box::new(remark)),
    })
}

fn starts_with_word(text: &str) -> bool {
    let (word, rest) = split_run(text.trim_start_matches(is_separator), char::is_alphabetic);
    word.chars().count() > 1 && Remark::of(word).words > 0 && !rest.starts_with(is_digit)
}

/// A line that starts with a label.
#[derive(Clone, Copy)]
struct Labelled<'a> {
    /// The label, with its sign.
    label: &'a str,
    value: &'a str,
}

/// Splits off a number that counts the lines: `1.`, `1)`, `(1)` or `[1]`.
fn split_ordinal(text: &str) -> Option<Labelled<'_>> {
    let (digits, rest) = split_run(text.strip_prefix(['[', '(']).unwrap_or(text), is_digit);
    let value = rest.strip_prefix(['.', ')', ']']).filter(|_| !digits.is_empty())?;
    let next = value.trim_ascii_start();
    // NumPy writes `1. 0. 0. 0.` for a row of a matrix.
    let is_real = rest.starts_with('.') && split_run(next, is_digit).1.starts_with('.');
    let is_row = is_real && next.starts_with(is_digit);
    let is_set_off = value.starts_with([' ', '\t']) || value.is_empty() && !rest.starts_with('.');
    (is_set_off && !is_row).then(|| Labelled { label: before(value, text), value })
}

/// Splits a line after its last `:` or `=` that is no part of a time such as `06:07`, and after the
/// stars that close a bold label.
fn split_label(text: &str) -> Option<Labelled<'_>> {
    let is_in_time = |index: usize| {
        text[..index].ends_with(is_digit)
            && text[index..]
                .strip_prefix(':')
                .is_some_and(|rest| split_run(rest, is_digit).0.len() == 2)
    };
    let (sign, _) = text.rmatch_indices(is_sign).find(|&(index, _)| !is_in_time(index))?;
    let mut value = &text[sign + 1..];
    if text.contains("**") {
        value = value.strip_prefix("**").unwrap_or(value);
    }
    Some(Labelled { label: before(value, text), value })
}

/// Whether a space follows the label, or nothing does. In `24:3` the sign is only a slip.
fn is_set_off(Labelled { value, .. }: Labelled) -> bool {
    value.is_empty() || value.starts_with([' ', '\t'])
}

/// Whether a label ends in a number that counts the boards, as `Solution 2:` and `2.` do, and
/// `n = 12:` and `Q(12) =` do not.
fn is_numbered(label: &str) -> bool {
    let name = label.trim_end_matches([':', '.', ')', ']', '*', ' ']);
    name.ends_with(is_digit) && !label.contains('=')
}

/// Whether a value is the digits of a board, of which one may be mistyped: `2413` or `24?3`.
fn is_digit_board(value: &str) -> bool {
    let value = value.trim_matches(is_separator);
    (SMALLEST_BOARD..=MAX_DIGITS).contains(&value.len())
        && value.chars().filter(|&c| !is_digit(c)).count() <= 1
        && value.ends_with(is_digit)
        && !value.contains(['.', ',', ' '])
}

/// Whether digits after a label are one number, as in `Total: 14200`. They are a board if the
/// label is numbered, if they are a solution, or if they start with 0.
fn is_figure(label: &str, value: &str) -> bool {
    let Some(digits) = lone_digits(value) else { return false };
    let is_solution = || Numbers::parse(digits).is_ok_and(|it| lists::is_solution(&it.values));
    !(is_numbered(label) || digits.starts_with('0') || is_solution())
}

/// Reads a text that holds nothing but data. A mistake is explained in the terms of the form that
/// the text is nearest to.
fn data(text: &str) -> Parsed<'_, Option<Line>> {
    if text.chars().all(is_separator) || is_rule(text) {
        // `====` and `,,,` may also be the empty rows of a grid.
        let is_one_mark = text.chars().filter(|&c| !is_separator(c)).all_equal();
        return Ok(is_one_mark.then(|| Row::parse(text).ok()).flatten().map(Line::Row));
    }
    let numbers_fault = match Numbers::parse(text) {
        Ok(numbers) => return of_numbers(text, numbers).map(Some),
        Err(fault) => fault,
    };
    if let Some(numbers) = pair_between_bars(text) {
        return Ok(Some(Line::Pair(Pair::bare(numbers))));
    }
    let is_number =
        |item: &str| item.starts_with(|c| is_digit(c) || c == '-') && item.parse::<f64>().is_ok();
    let row_fault = match Row::parse(text) {
        // Among 0s and 1s a blank cell is a square. Other numbers are a list with a mistake in it.
        Ok(row) if items(text).all(is_number) && !row.is_bits_and_blanks() => {
            return Err(numbers_fault);
        }
        Ok(row) => return Ok(Some(Line::Row(row))),
        Err(fault) => fault,
    };
    if let Some(board) = chess::algebraic(text) {
        let board = board?;
        let is_header = text.contains([',', ';', '\t']) && Header::parse(text).is_some();
        return Ok(Some(if is_header { Line::Heading(board) } else { Line::Board(board) }));
    }
    let are_mostly_numbers =
        || 2 * items(text).filter(|item| is_number(item)).count() > items(text).count();
    match chess::fen(text) {
        Some(Ok(board)) => Ok(Some(Line::Board(board))),
        _ if are_mostly_numbers() && !text.contains(is_bar) => Err(numbers_fault),
        Some(Err(fen_fault)) => Err(fen_fault),
        None => Err(row_fault),
    }
}

fn of_numbers<'a>(text: &'a str, numbers: Numbers<'a>) -> Parsed<'a, Line> {
    // A blank cell at the end of a list is nothing, but at the end of a row it is a square.
    if numbers.are_bits()
        && text.trim_end_matches(' ').ends_with(is_separator)
        && let Ok(row) = Row::parse(text)
        && row.width() > 2
        && numbers.values.len() != 2
    {
        return Ok(Line::Row(row));
    }
    match numbers.values[..] {
        [number] => return Ok(Line::Number(number)),
        [row, column] => return Ok(Line::Pair(Pair::bare([row, column]))),
        _ if numbers.are_bits() => return Ok(Line::Row(Row::of_bits(&numbers.values))),
        _ => {}
    }
    let wrong_square = numbers.only_non_bit().map(|entry| WrongSquare {
        number: numbers.values.iter().copied().max().unwrap_or_default(),
        offset: before(entry, text.trim_ascii_start()).chars().count() as u64,
    });
    Ok(match (numbers.into_drawing()?, wrong_square) {
        (Drawing::Columns(columns), _) if columns.iter().copied().eq(0..columns.len()) => {
            Line::Heading(Drawing::Columns(columns))
        }
        (Drawing::Columns(columns), Some(wrong_square)) => Line::Sparse(columns, wrong_square),
        (board, _) => Line::Board(board),
    })
}

/// Reads a line of a table of pairs, such as `| 1 | 4 |`.
fn pair_between_bars(text: &str) -> Option<[usize; 2]> {
    let cells = text.trim_ascii().strip_prefix('|')?.strip_suffix('|')?.split('|');
    let number = |cell: &str| cell.parse().ok().filter(|_| is_digits(cell));
    let (row, column) = cells.map(str::trim_ascii).collect_tuple()?;
    Some([number(row)?, number(column)?])
}

/// Whether the text only draws a line, as `+-+-+` and `═════` do. `----` could be a row, so it is
/// left to the grid beside it.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '~' | ':' | '$' | '%' | '─'..='╿') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_') || is_bar(c) || is_separator(c);
    text.chars().all(|c| is_stroke(c) || is_filler(c)) && text.contains(is_stroke)
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`, and then a
/// break. The text starts at `start`.
pub(super) fn listed_rows(text: &str, mut start: Position) -> Option<Vec<Placed>> {
    let cells = text.split([',', '\n']).map(|cell| cell.trim_matches(is_separator));
    let cells = cells.filter(|cell| !cell.is_empty());
    let (first, _) = cells.clone().next_tuple()?;
    if first.starts_with(is_digit) && first.parse::<f64>().is_ok() {
        return None;
    }
    let mut rows = Vec::new();
    let mut rest = text;
    for cell in cells {
        let row = Row::parse(cell).ok()?;
        // Cells of one square each are the squares of a single row.
        let is_square = rows.is_empty() && (row.width() == 1 || row.marks.contains(&Mark::Rank));
        if is_square || rows.len() == MAX_PICTURE_SIZE {
            return None;
        }
        let passed = before(cell, rest);
        start = start.after(passed);
        rest = &rest[passed.len()..];
        rows.push(Placed { start, line: Line::Row(Row { is_doubtful: false, ..row }) });
    }
    rows.push(Placed { start, line: Line::Break });
    Some(rows)
}
