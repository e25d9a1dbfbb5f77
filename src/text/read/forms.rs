//! The form of each line, as far as that can be told without its neighbours.

use itertools::Itertools;

use super::grid::{self, Row};
use super::placement::{self, Drawing};
use super::source::{Fault, Parsed, Position, before};
use super::words::{self, SMALLEST_BOARD, is_bar, is_digit, is_separator, words};
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;
use crate::text::notation::file_and_rank;

const WORDS_AND_BOARD: &str = "expected a board or a title, found words that run into a board, so put brackets around the board, or # before a comment";

/// The meaning of a line, or of the innermost list in a nest of brackets.
#[derive(Debug)]
pub(super) enum Line {
    Board(Drawing),
    /// A board that could as well name the columns of another: `0 1 2 3` or `c1,c2,c3,c4`.
    Heading(Drawing),
    /// A list that could as well be a row of a matrix with this mistake in it: `0 0 2 0`.
    Sparse(Drawing, Box<Error>),
    /// Two numbers.
    Pair([usize; 2], Setting),
    Row(Row),
    /// What can stand between two boards, but not within one: prose, or the end of a list of lists.
    Break,
}

/// Where a list stands: the number of brackets around it, and, for a `(` that follows words, the
/// word that it touches. That is `queen` in `queen(1,2)`, and empty in `at (1,2)`.
pub(super) type Setting = (usize, Option<String>);

impl Line {
    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// The size of the board that this is, or is surely a row of.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Board(board) | Self::Heading(board) | Self::Sparse(board, _) => board.size(),
            Self::Pair(..) => 2,
            Self::Row(row) if !row.is_doubtful => row.width(),
            _ => 0,
        }
    }
}

type Placed = Vec<(Position, Line)>;

/// What `text` holds, and where. A blank line, a comment and a rule hold nothing.
pub(super) fn parse(text: &str, origin: Position, setting: Setting) -> Result<Placed, Error> {
    let locate = |fault: Fault| fault.locate(text, origin);
    let line = if let Some((columns, "")) = placement::plain_list(text) {
        Line::Board(Drawing::Columns(columns))
    } else if let Some(rows) = listed_rows(text, origin).map_err(locate)? {
        return Ok(rows);
    } else {
        let Some(line) = parse_commented(text).map_err(locate)? else { return Ok(vec![]) };
        line
    };
    // Only its column tells a 1×1 board from a row whose other squares are spaces.
    let is_margin =
        |c: char| c.is_whitespace() || line.size() == 1 && (is_separator(c) || is_bar(c));
    let start = origin.after(before(text.trim_start_matches(is_margin), text));
    let line = match line {
        Line::Pair(pair, _) => Line::Pair(pair, setting),
        Line::Board(board) if setting.0 == 0 && is_heading(&board, text) => Line::Heading(board),
        Line::Board(Drawing::Columns(list)) if placement::past_1(&list) == 1 => {
            let digit = text.matches(|c| matches!(c, '2'..='9')).next().unwrap_or(text);
            let mistake = locate(Fault::expected("a square, such as 0 or 1", digit));
            Line::Sparse(Drawing::Columns(list), Box::new(mistake))
        }
        line => line,
    };
    Ok(vec![(start, line)])
}

fn is_heading(board: &Drawing, text: &str) -> bool {
    let code = || text.split(['#', '/']).next().unwrap_or(text);
    match board {
        Drawing::Columns(list) => {
            list.iter().copied().eq(0..list.len()) && !code().contains([':', '='])
        }
        _ => text.contains([',', ';', '\t']) && words::is_header(code()),
    }
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`.
fn listed_rows(text: &str, mut start: Position) -> Parsed<'_, Option<Placed>> {
    let items = uncommented(text).split([',', '\n']).map(|item| item.trim_matches(is_separator));
    let items = items.filter(|item| !item.is_empty());
    let Some((first, _)) = items.clone().next_tuple() else { return Ok(None) };
    let is_value = first.parse::<f64>().is_ok() || file_and_rank(first).is_some();
    let is_row = |row: Row| row.width() > 1 && !row.marks.contains(grid::RANK);
    if is_value || text.trim_start().starts_with('#') || !Row::parse(first).is_ok_and(is_row) {
        return Ok(None);
    } else if let Some(item) = items.clone().nth(MAX_PICTURE_SIZE) {
        return Err(Fault::new(item, grid::TOO_WIDE));
    }
    let (mut rows, mut rest) = (Vec::new(), text);
    for item in items {
        let passed = before(item, rest);
        (start, rest) = (start.after(passed), &rest[passed.len()..]);
        rows.push((start, Line::Row(Row { is_doubtful: false, ..Row::parse(item)? })));
    }
    rows.push((start, Line::Break));
    Ok(Some(rows))
}

fn uncommented(text: &str) -> &str {
    text.split("//").next().unwrap_or(text)
}

/// A `#` is a mark for as long as the line can be a row, and otherwise starts a comment.
pub(super) fn parse_commented(text: &str) -> Parsed<'_, Option<Line>> {
    let text = uncommented(text);
    let hashes = text.match_indices('#').map(|(index, _)| index);
    let hashes = hashes.filter(|&index| words::starts_comment(&text[..index], &text[index + 1..]));
    let Some(first) = hashes.clone().next() else { return parse_labelled(text) };
    // In `. Q # . # note`, the comment starts at the last `#` before what no row could hold.
    let belongs = |c| words::mark(c).is_some() || is_bar(c) || is_separator(c) || is_digit(c);
    let stray = text[first..].find(|c| !belongs(c)).map(|index| first + index);
    let comment = stray.and_then(|stray| hashes.take_while(|&index| index < stray).last());
    match Row::parse(&text[..comment.unwrap_or(text.len())]) {
        Ok(row) if comment != Some(first) => Ok(Some(Line::Row(row))),
        _ => parse_labelled(&text[..first]),
    }
}

fn parse_labelled(text: &str) -> Parsed<'_, Option<Line>> {
    let trimmed = text.trim();
    if let Some((label, rest)) = words::split_label(trimmed) {
        let parsed = parse_bare(rest);
        let is_large = matches!(&parsed, Ok(Some(line)) if line.size() >= SMALLEST_BOARD);
        let is_promised = || words::names_board(label) && !words::is_prose(rest);
        if is_large || is_promised() || words::holds_board(rest) {
            return parsed;
        }
    }
    parse_bare(text).or_else(|fault| match words(text).next() {
        _ if words::names_column_first(trimmed) => {
            Err(Fault::new(trimmed, "pairs are read as (row, column), so swap the two columns"))
        }
        _ if words::is_prose(trimmed) || words::is_header(trimmed) => Ok(Some(Line::Break)),
        Some(word) if words::starts_sentence(word) => Err(Fault::new(trimmed, WORDS_AND_BOARD)),
        _ => Err(fault),
    })
}

/// Picks the form by the look of the text, so that a mistake is explained in that form's terms.
fn parse_bare(text: &str) -> Parsed<'_, Option<Line>> {
    let (trimmed, row) = (text.trim(), || Row::parse(text).map(|row| Some(Line::Row(row))));
    if text.chars().all(is_separator) || words::is_decoration(trimmed) {
        let could_be_row = text.chars().filter(|&c| !is_separator(c)).all_equal();
        return Ok(could_be_row.then(row).and_then(Result::ok).flatten());
    } else if let Some(board) = placement::fen(trimmed).or_else(|| placement::algebraic(trimmed)) {
        return Ok(Some(Line::Board(board?)));
    } else if trimmed.starts_with(is_bar) {
        return row();
    }
    // Among 0s and 1s a blank cell is a square, but in a list it is a lost number.
    if words(text).all(|word| matches!(word, "0" | "1"))
        && let Ok(row) = Row::parse(text)
        && row.width() > 2
        && row.to_bits().is_none_or(|bits| bits.len() > 2)
    {
        return Ok(Some(Line::Row(row)));
    }
    match placement::numbers(trimmed) {
        Ok(numbers) => Ok(Some(match numbers[..] {
            [row, column] => Line::Pair([row, column], (0, None)),
            [_, _, ..] if placement::past_1(&numbers) == 0 => Line::Row(Row::of_bits(&numbers)),
            _ => Line::Board(placement::list(numbers, trimmed)?),
        })),
        Err(fault) => {
            let numbers = words(text).filter(|word| word.parse::<f64>().is_ok()).count();
            match words(text).count() - numbers {
                0 => Err(fault),
                others => row().map_err(|other| if numbers > others { fault } else { other }),
            }
        }
    }
}
