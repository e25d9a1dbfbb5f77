//! Places in a text, and what is wrong there.

use std::fmt::Display;

use crate::error::Error;

/// A place in the text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here.
    #[inline]
    pub(super) fn after(self, text: &str) -> Self {
        if text.is_ascii() && !text.as_bytes().contains(&b'\n') {
            return Self { column: self.column + text.len() as u64, ..self };
        }
        text.chars().fold(self, Self::past)
    }

    #[inline]
    pub(super) fn past(self, c: char) -> Self {
        match c {
            '\n' => Self { line: self.line + 1, column: 1 },
            _ => Self { column: self.column + 1, ..self },
        }
    }

    /// The place where `part` starts, given that it is a slice of `text`, which starts here.
    #[inline]
    pub(super) fn of(self, part: &str, text: &str) -> Self {
        let offset = part.as_ptr().addr() - text.as_ptr().addr();
        if offset == 0 { self } else { self.after(&text[..offset]) }
    }

    pub(super) fn error(self, reason: impl Display) -> Error {
        Error::Unreadable { line: self.line, column: self.column, reason: reason.to_string() }
    }
}

/// An error that knows its place as a slice of the text, so that parsers need not count columns.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    part: &'a str,
    reason: String,
}

impl<'a> Fault<'a> {
    pub(super) fn new(part: &'a str, reason: impl Display) -> Self {
        Self { part, reason: reason.to_string() }
    }

    /// Says what should have stood where `found` does.
    pub(super) fn expected(what: impl Display, found: &'a str) -> Self {
        let quoted = match found.char_indices().nth(24) {
            _ if found.is_empty() => "nothing".to_owned(),
            Some((end, _)) => format!("{:?}...", &found[..end]),
            None => format!("{found:?}"),
        };
        Self::new(found, format_args!("expected {what}, found {quoted}"))
    }

    /// The error, given the text that was parsed and where it starts.
    pub(super) fn locate(self, text: &str, start: Position) -> Error {
        start.of(self.part, text).error(self.reason)
    }
}
