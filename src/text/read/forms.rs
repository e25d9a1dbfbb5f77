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
use super::content::{Content, SQUARE_IN_TITLE};
use super::drawing::Drawing;
use super::labels::Labelled;
use super::lists::Numbers;
use super::marks::{
    Mark, SMALLEST_BOARD, is_bar, is_digit, is_digits, is_divider, is_separator, items, split_run,
};
use super::padding::{self, Remark};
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
    /// A solution after a label that could as well be a figure: `Answer: 2413`.
    Digits(Drawing),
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

    /// Reads two values with a comma between, of which only one is a whole number: `4, None`. The
    /// other is off every board.
    pub(super) fn with_one_number(text: &str) -> Option<Self> {
        let (row, column) = text.split_once(',')?;
        let is_word =
            |value: &str| !value.is_empty() && !value.contains(|c| is_digit(c) || is_separator(c));
        let numbers = match [row.trim_ascii(), column.trim_ascii()] {
            [row, column] if is_word(column) => [row.parse().ok()?, usize::MAX],
            [row, column] if is_word(row) => [usize::MAX, column.parse().ok()?],
            _ => return None,
        };
        Some(Self::bare(numbers))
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

impl Placed {
    /// A line that was read from `text`, which starts at `origin`.
    pub(super) fn within(line: Line, text: &str, origin: Position) -> Self {
        // Only its column tells a 1×1 board from a row whose other squares are spaces.
        let code = match line.size() {
            Some(1) => text.trim_start_matches(|c| is_separator(c) || is_bar(c)),
            _ => text.trim_ascii_start(),
        };
        Self { start: origin.after(before(code, text)), line }
    }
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
pub(super) fn parse(text: &str, content: Content) -> Parsed<'_, Option<Line>> {
    let trimmed = text.trim_ascii();
    // A row of booleans has several. Alone, `False` or Prolog's `false.` is a program's answer.
    if Mark::of_boolean(trimmed.trim_end_matches(['.', ';', ' '])).is_some() {
        return Ok(Some(Line::Remark(Box::default())));
    }
    // As data, `1. 1 3 0 2` would be five numbers.
    if let Some(labelled) = Labelled::by_ordinal(trimmed) {
        return parse_labelled(trimmed, labelled, content).map(Some);
    }
    let fault = match data(text) {
        Ok(line) => return Ok(line),
        Err(fault) => fault,
    };
    if let Some(header) = Header::parse(trimmed) {
        return Ok(Some(Line::Header(header)));
    }
    if let Some(labelled) = Labelled::by_sign(trimmed) {
        return parse_labelled(trimmed, labelled, content).map(Some);
    }
    let remark = Remark::of(trimmed);
    if remark.is_small() && (remark.words > 0 || padding::is_size(trimmed)) {
        return small_remark(trimmed, remark).map(Some);
    }
    Err(explain(trimmed, trimmed, fault).among_words(remark.words > 0))
}

/// Reads the board or the row after a label, or else the whole line as a remark.
fn parse_labelled<'a>(text: &'a str, labelled: Labelled<'a>, content: Content) -> Parsed<'a, Line> {
    let Labelled { label, value } = labelled;
    let lead = Remark::of(label);
    // With no word beside it, `r1` only names a row.
    if content.needs(&lead) && lead.words > 0 {
        return Err(Fault::new(label, SQUARE_IN_TITLE));
    }
    let may_be_data = lead.is_small() && !labelled.is_figure();
    let parsed = match if may_be_data { data(value) } else { Ok(None) } {
        Ok(Some(Line::Board(board))) if labelled.may_be_figure() => return Ok(Line::Digits(board)),
        Ok(Some(line)) if line.size() >= Some(SMALLEST_BOARD) => return Ok(line),
        Err(fault) if labelled.is_mistyped_board() => return Err(fault),
        parsed => parsed,
    };
    let remark = Remark::of(text);
    let has_words = remark.words > 0;
    if (has_words || labelled.is_set_off()) && remark.is_small() && Remark::of(value).is_small() {
        return small_remark(text, remark);
    }
    match parsed {
        // A board of size 3 or less is read only where it is too much for a remark.
        Ok(Some(board @ Line::Board(_))) => Ok(board),
        Err(fault) => Err(explain(text, value, fault).among_words(has_words)),
        Ok(_) => Err(Fault::new(text, WORDS_AND_BOARD)),
    }
}

/// The `fault` that a `part` of a line has as data, unless that part starts as a sentence does.
fn explain<'a>(line: &'a str, part: &str, fault: Fault<'a>) -> Fault<'a> {
    let (word, rest) = split_run(part.trim_start_matches(is_separator), char::is_alphabetic);
    let is_word = word.chars().count() > 1 && Remark::of(word).words > 0;
    // `Q1` is a name, and the `NaN` of `NaN,3,0,2` is a cell.
    let is_item = rest.trim_start_matches(is_divider).starts_with(is_digit);
    if is_word && !is_item { Fault::new(line, WORDS_AND_BOARD) } else { fault }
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
        let is_header = text.contains(is_divider) && Header::parse(text).is_some();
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
    if !text.contains(',') && !text.contains('\n') {
        return None;
    }
    let cells = text.split([',', '\n']).map(|cell| cell.trim_matches(is_separator));
    let cells = cells.filter(|cell| !cell.is_empty());
    let (first, _) = cells.clone().next_tuple()?;
    // `10` and `1.0` are made of marks, but are numbers.
    if is_digits(first) || (first.starts_with(is_digit) && first.parse::<f64>().is_ok()) {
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
