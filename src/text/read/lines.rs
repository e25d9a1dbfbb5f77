//! From pieces to a stream of [`Line`]s, in which one can look ahead.

use std::collections::VecDeque;
use std::io::Read;

use itertools::Itertools;

use super::fault::{Fault, Position, offset};
use super::line::Line;
use super::list;
use super::pieces::{Piece, Pieces};
use super::row::{self, Row};
use super::words::is_separator;
use crate::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// The lines of a text that mean something, and where each starts.
#[derive(Debug)]
pub(super) struct Lines<R> {
    pieces: Pieces<R>,
    /// Lines that have been parsed but not taken.
    ahead: VecDeque<(Position, Line)>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { pieces: Pieces::new(input), ahead: VecDeque::new() }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Position, Line)>, Error> {
        while self.ahead.is_empty() && self.read_ahead()? {}
        Ok(self.ahead.pop_front())
    }

    /// The next line that is surely no comment, unless it is further off than a grid is high.
    pub(super) fn peek(&mut self) -> Result<Option<&(Position, Line)>, Error> {
        let mut index = 0;
        while index < MAX_PICTURE_SIZE {
            while self.ahead.len() <= index && self.read_ahead()? {}
            match self.ahead.get(index) {
                Some((_, Line::Row(row))) if row.is_doubtful => index += 1,
                _ => break,
            }
        }
        Ok(self.ahead.get(index))
    }

    /// What [`peek`](Self::peek) gives, if that is a row.
    pub(super) fn peek_row(&mut self) -> Result<Option<(Position, &Row)>, Error> {
        Ok(match self.peek()? {
            Some((start, Line::Row(row))) => Some((*start, row)),
            _ => None,
        })
    }

    /// Points to the digit that made a list of the last piece, where a row of a matrix was due.
    pub(super) fn stray_digit(&self) -> Error {
        let text = self.pieces.text();
        let digit = text.matches(|c| matches!(c, '2'..='9')).next().unwrap_or(text);
        Fault::expected("a square, such as 0 or 1", digit).locate(text, self.pieces.start())
    }

    /// Parses one more piece, if there is one.
    #[inline]
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let Some(piece) = self.pieces.next()? else {
            return Ok(false);
        };
        let (text, start) = (self.pieces.text(), self.pieces.start());
        if let Piece::Close = piece {
            self.ahead.push_back((start, Line::Break));
        } else if let Some(numbers) = list::plain_numbers(text) {
            let line =
                Line::of_numbers(numbers, text).map_err(|fault| fault.locate(text, start))?;
            self.ahead.push_back((start, line));
        } else if let Some(row) = Row::plain(text) {
            self.ahead.push_back((start, Line::Row(row)));
        } else {
            let unescaped = unescaped(text);
            let text = unescaped.as_deref().unwrap_or(text);
            parse_into(&mut self.ahead, text, start).map_err(|fault| fault.locate(text, start))?;
        }
        Ok(true)
    }
}

/// Adds the line that `text` is, or the rows that it lists.
fn parse_into<'a>(
    lines: &mut VecDeque<(Position, Line)>,
    text: &'a str,
    start: Position,
) -> Result<(), Fault<'a>> {
    let code = text.split("//").next().unwrap_or(text).trim_end();
    let Some(items) = listed_rows(code) else {
        lines.extend(Line::parse(code)?.map(|line| (start, line)));
        return Ok(());
    };
    let (mut position, mut rest) = (start, text);
    for (index, item) in items.enumerate() {
        if index == MAX_PICTURE_SIZE {
            return Err(Fault::new(item, row::too_wide()));
        }
        (position, rest) = (position.of(item, rest), &rest[offset(item, rest)..]);
        lines.push_back((position, Line::Row(Row { is_doubtful: false, ..Row::parse(item)? })));
    }
    lines.push_back((position, Line::Break));
    Ok(())
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`.
fn listed_rows(text: &str) -> Option<impl Iterator<Item = &str>> {
    let items = text.split([',', '\n']).map(|item| item.trim_matches(is_separator));
    let items = items.filter(|item| !item.is_empty());
    let (first, _) = items.clone().next_tuple()?;
    let is_row =
        first.parse::<f64>().is_err() && Row::parse(first).is_ok_and(|row| row.width() > 1);
    (is_row && !text.starts_with('#')).then_some(items)
}

/// Undoes the escapes in a list of JSON strings, since many programs write `♛` as `\u265b`.
fn unescaped(text: &str) -> Option<String> {
    let list = text.contains("\\u").then(|| format!("[{text}]"))?;
    let strings: Vec<String> = serde_json::from_str(&list).ok()?;
    Some(strings.iter().map(|string| format!("\"{string}\"")).join(","))
}
