//! Places in a text, and the errors that point to them.

use std::borrow::Cow;
use std::fmt::Display;

use super::source::{NOT_UTF8, UNDECODED};
use crate::error::Error;

/// How many characters of the offending text an error quotes.
const QUOTED_LENGTH: usize = 24;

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
        // Unlike `all`, a fold does not stop early, which lets it run on vectors.
        if text.bytes().fold(true, |all, byte| all & byte.is_ascii() & (byte != b'\n')) {
            return Self { column: self.column + text.len() as u64, ..self };
        }
        text.chars().fold(self, |Self { line, column }, c| match c {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }

    /// The start of the line that is `lines` further down.
    pub(super) fn down(self, lines: usize) -> Self {
        Self { line: self.line + lines as u64, column: 1 }
    }

    pub(super) fn error(self, reason: impl Display) -> Error {
        Error::Unreadable { line: self.line, column: self.column, reason: reason.to_string() }
    }
}

/// What stands in `text` before its slice `part`.
pub(super) fn before<'a>(part: &str, text: &'a str) -> &'a str {
    &text[..part.as_ptr().addr() - text.as_ptr().addr()]
}

/// An error that knows its place as a slice of the text, so that parsers need not count columns.
///
/// A line is tried in several forms, so most faults are dropped. The message is therefore put
/// together only by [`locate`](Self::locate).
#[derive(Debug)]
pub(super) struct Fault<'a> {
    part: &'a str,
    message: Message,
    /// Whether the text has words, so that it may be a remark that lacks its `#`.
    has_words: bool,
}

#[derive(Debug)]
enum Message {
    /// The whole reason.
    Reason(Cow<'static, str>),
    /// What should have stood in place of the part.
    Expected(Cow<'static, str>),
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    pub(super) fn new(part: &'a str, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { part, message: Message::Reason(reason.into()), has_words: false }
    }

    /// Says what should have stood where `found` does.
    pub(super) fn expected(what: impl Into<Cow<'static, str>>, found: &'a str) -> Self {
        Self { part: found, message: Message::Expected(what.into()), has_words: false }
    }

    /// Says whether the text has words. If so, the error will tell how to make a comment of them.
    pub(super) fn among_words(self, has_words: bool) -> Self {
        Self { has_words, ..self }
    }

    /// The error, given the text that was parsed and where that text starts.
    pub(super) fn locate(self, text: &str, start: Position) -> Error {
        let place = |part| start.after(before(part, text));
        if let Some(undecoded) = self.part.matches(UNDECODED).next() {
            return place(undecoded).error(NOT_UTF8);
        }
        place(self.part).error(match self.message {
            Message::Reason(reason) => reason.into_owned(),
            Message::Expected(what) => {
                let way_out =
                    if self.has_words { ", so mend that, or put # before a remark" } else { "" };
                format!("expected {what}, found {}{way_out}", quoted(self.part))
            }
        })
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_LENGTH) {
        _ if text.is_empty() => "nothing".to_owned(),
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
