//! What one piece of text is, as far as that can be told without its neighbours.

use std::collections::VecDeque;

use itertools::Itertools;

use super::chess::{self, Queens};
use super::fault::{Fault, Position, offset};
use super::list;
use super::row::{self, Row};
use super::words::{is_label, is_separator, is_title, words};
use crate::text::format::MAX_PICTURE_SIZE;
use crate::{Error, MAX_SIZE};

/// The smallest board, past n = 1, that has a solution.
const SMALLEST_BOARD: usize = 4;

/// Lines, and where each starts.
pub(super) type Lines = VecDeque<(Position, Line)>;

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

/// Adds to `lines` what the piece `text` holds. Blank lines, comments and rules add nothing.
#[inline]
pub(super) fn parse_into(lines: &mut Lines, text: &str, start: Position) -> Result<(), Error> {
    let Some(numbers) = list::plain_numbers(text) else {
        return parse_any_into(lines, unescaped(text).as_deref().unwrap_or(text), start);
    };
    let line = Line::of_numbers(numbers, text).map_err(|fault| fault.locate(text, start))?;
    lines.push_back((start, line));
    Ok(())
}

fn parse_any_into(lines: &mut Lines, text: &str, start: Position) -> Result<(), Error> {
    let locate = |fault: Fault| fault.locate(text, start);
    let code = text.split("//").next().unwrap_or(text).trim_end();
    let Some(items) = rows_of_list(code) else {
        lines.extend(Line::parse(code).map_err(locate)?.map(|line| (start, line)));
        return Ok(());
    };
    let (mut position, mut rest) = (start, text);
    for (index, item) in items.enumerate() {
        (position, rest) = (position.of(item, rest), &rest[offset(item, rest)..]);
        if index == MAX_PICTURE_SIZE {
            return Err(position.error(row::too_wide()));
        }
        let row = Row { is_doubtful: false, ..Row::parse(item).map_err(locate)? };
        lines.extend((row.width() > 0).then_some((position, Line::Row(row))));
    }
    lines.push_back((position, Line::Break));
    Ok(())
}

impl Line {
    /// A `#` is a mark for as long as the line can be a row, and otherwise starts a comment.
    fn parse(text: &str) -> Result<Option<Self>, Fault<'_>> {
        if let Some(line) = Self::after_label(text) {
            return line;
        }
        let starts_word =
            |&index: &usize| index == 0 || !text[..index].ends_with(|c| row::mark(c).is_some());
        let hashes = text.match_indices('#').map(|(index, _)| index).filter(starts_word);
        let Some(first) = hashes.clone().next() else {
            return Self::parse_or_title(text);
        };
        if let Ok(row) = Row::parse(text) {
            return Ok(Some(Self::Row(row)));
        }
        let stray = text[first..].find(|c| !row::belongs(c)).map_or(first, |index| first + index);
        let comment = hashes.take_while(|&index| index < stray).last().unwrap_or(first);
        match Self::parse_or_title(text[..comment].trim_end()) {
            row @ Ok(Some(Self::Row(_))) => row,
            _ => Self::parse_or_title(text[..first].trim_end()),
        }
    }

    /// The board in `Solution 1: 1 3 0 2` or `1. 1 3 0 2`, but not the number in `Total: 14200`.
    fn after_label(text: &str) -> Option<Result<Option<Self>, Fault<'_>>> {
        let (label, rest) = text.split_at(text.find([':', '=', '.', ')'])? + 1);
        let name = &label[..label.len() - 1];
        let is_ordinal =
            name.parse::<u64>().is_ok() && rest.starts_with(' ') && !rest.contains('.');
        if !is_ordinal && !is_label(label) {
            return None;
        }
        let rest =
            rest.split(" # ").next().filter(|_| Row::parse(rest).is_err()).unwrap_or(rest).trim();
        let is_total = rest.parse::<f64>().is_ok() && !name.ends_with(|c: char| c.is_ascii_digit());
        match Self::parse_bare(rest) {
            _ if is_total || rest.is_empty() => Some(Ok(Some(Self::Break))),
            Ok(Some(line)) if line.size() >= SMALLEST_BOARD => Some(Ok(Some(line))),
            Err(fault) if words(rest).count() >= SMALLEST_BOARD && !is_title(rest) => {
                Some(Err(fault))
            }
            _ => None,
        }
    }

    fn parse_or_title(text: &str) -> Result<Option<Self>, Fault<'_>> {
        Self::parse_bare(text)
            .or_else(|fault| if is_title(text) { Ok(Some(Self::Break)) } else { Err(fault) })
    }

    /// Picks the form by the look of the text, so that a mistake is explained in that form's terms.
    fn parse_bare(text: &str) -> Result<Option<Self>, Fault<'_>> {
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
                Err(_) => Ok(Some(Row::parse(text)?).filter(|row| row.width() > 0).map(Self::Row)),
            }
        }
    }

    #[inline]
    fn of_numbers(numbers: Vec<usize>, text: &str) -> Result<Self, Fault<'_>> {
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

/// Whether the text was meant as a list, and not as a row with digits for marks or labels.
fn is_meant_as_list(text: &str) -> bool {
    let numbers = words(text).filter(|word| word.parse::<f64>().is_ok()).count();
    let others = words(text).count() - numbers;
    others == 0 || (numbers > others && Row::parse(text).is_err())
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`.
fn rows_of_list(text: &str) -> Option<impl Iterator<Item = &str>> {
    let items = text.split([',', '\n']).map(|item| item.trim_matches(is_separator));
    let items = items.filter(|item| !item.is_empty());
    let (first, _) = items.clone().next_tuple()?;
    let is_row = |item: &str| {
        item.parse::<f64>().is_err() && Row::parse(item).is_ok_and(|row| row.width() > 1)
    };
    (!text.starts_with('#') && is_row(first)).then_some(items)
}

/// Undoes the escapes of JSON strings, since many programs write `♛` as `\u265b`.
fn unescaped(text: &str) -> Option<String> {
    let strings = text.contains("\\u").then(|| format!("[{text}]"))?;
    Some(format!("\"{}\"", serde_json::from_str::<Vec<String>>(&strings).ok()?.join("\",\"")))
}
