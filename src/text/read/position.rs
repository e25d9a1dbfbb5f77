//! Places in a text, and the errors that point to them.

use std::fmt::Display;

use crate::error::Error;

/// A place in the text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here.
    pub fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, c| match c {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }

    pub fn error(self, reason: impl Display) -> Error {
        Error::Unreadable { line: self.line, column: self.column, reason: reason.to_string() }
    }
}

/// An error in a whole line or board.
pub(super) fn error_at(line: u64, reason: impl Display) -> Error {
    Position { line, column: 1 }.error(reason)
}

/// How much an error makes unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// The rest of its line, and any board that it interrupts.
    Line,
    /// The rows below it too.
    Grid,
    /// All the rest, since the text is past a limit and may have no end.
    Text,
}

/// An error that knows its place as a slice of the text, so that parsers need not count columns.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    part: &'a str,
    reason: String,
    pub extent: Extent,
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    pub fn new(part: &'a str, reason: impl Display) -> Self {
        Self { part, reason: reason.to_string(), extent: Extent::Line }
    }

    /// Says what should have stood where `found` does, and quotes its start.
    pub fn expected(what: impl Display, found: &'a str) -> Self {
        let quoted: String = found.chars().take(24).collect();
        let quoted = if found.is_empty() { "nothing".to_owned() } else { format!("{quoted:?}") };
        Self::new(found, format_args!("expected {what}, found {quoted}"))
    }

    pub fn spoiling(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    /// The error, given the text that was parsed and where that text starts.
    pub fn locate(self, text: &str, start: Position) -> Error {
        let (part, reason) = match self.part.matches(char::REPLACEMENT_CHARACTER).next() {
            Some(byte) => (byte, "found a byte that is not UTF-8, so save the file as UTF-8"),
            None => (self.part, self.reason.as_str()),
        };
        start.after(&text[..part.as_ptr().addr() - text.as_ptr().addr()]).error(reason)
    }
}
