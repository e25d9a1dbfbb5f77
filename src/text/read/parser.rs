//! Cuts lines at their brackets, hands the pieces to [`Lines`], and resumes after an error.
//!
//! ```text
//! {"id": 7, "queens": [[0,1], [1,3], [2,0], [3,2]]}
//!  ^^^^^ beside ^^^^^   ^^^ inside, and so on
//! ```
//!
//! Only the innermost brackets are kept from line to line, so a list of boards may be endless.

use super::cells::plain_numbers;
use super::lines::Lines;
use super::position::{Extent, Fault, Parsed, Position, error_at};
use super::source::{Chunk, MAX_LENGTH, TOO_LONG};
use super::title;
use crate::error::Error;

/// How many brackets may hold an innermost pair.
const MAX_DEPTH: usize = 8;
const DATA: &str = "a list, a pair or a row in these brackets, or # before a remark";
const UNCLOSED: &str = "a bracket is never closed, so close it, or put # before a remark";

#[derive(Debug, Default)]
pub(super) struct Parser {
    pub lines: Lines,
    /// The closer of each open bracket that holds others.
    outer: Vec<u8>,
    /// The text from an open bracket on, and its place, until another bracket shows what it holds.
    held: Option<(String, Position)>,
    /// Whether the rest of the current line is a comment, or follows an error.
    is_skipping: bool,
    /// Whether nothing more is to be read: the text has ended, or is past a limit.
    pub has_ended: bool,
}

impl Parser {
    pub fn read(&mut self, Chunk { text, start, ends_line }: Chunk) {
        let is_plain = self.lines.header.is_none() && self.lines.queens.form.is_none();
        let is_alone = self.held.is_none() && self.outer.is_empty() && start.column == 1;
        let inside = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        // Lists come by the million, so they skip the search for comments, brackets and titles.
        if is_plain
            && is_alone
            && let Some(numbers) = plain_numbers(inside.unwrap_or(text))
        {
            self.lines.line = start.line;
            let result = self.lines.add_numbers(numbers, inside.unwrap_or(text), inside.is_some());
            self.report(result, text, start);
        } else if !self.is_skipping {
            let uncommented = title::uncommented(text);
            self.is_skipping = uncommented.len() < text.len();
            self.read_or_hold(uncommented, start);
        }
        if !ends_line || self.has_ended {
            return;
        }
        self.is_skipping = false;
        match &mut self.held {
            Some((text, _)) => text.push('\n'),
            None if self.outer.is_empty() => self.lines.queens.end_line(&mut self.lines.found),
            None => {}
        }
    }

    fn read_or_hold(&mut self, text: &str, start: Position) {
        if self.held.as_ref().is_some_and(|(held, _)| start.column == 1 && !goes_on(held, text)) {
            self.end_brackets();
        }
        let Some((mut held, place)) = self.held.take() else { return self.read_text(text, start) };
        held.push_str(text);
        if held.len() > MAX_LENGTH {
            self.fail(place.error(TOO_LONG), Extent::Text);
        } else if next_bracket(&held, text).is_some() {
            self.read_text(&held, place);
        } else {
            self.held = Some((held, place));
        }
    }

    fn read_text(&mut self, text: &str, start: Position) {
        self.lines.line = start.line;
        let has_brackets = find_bracket(text, None).is_some() && text.trim_ascii() != "[0]";
        let is_alone = !has_brackets && self.outer.is_empty() && start.column == 1;
        let result = match self.lines.queens.form {
            Some(_) => self.lines.queens.push_all(text, start.line),
            None if is_alone => self.lines.read_line(text),
            None => self.read_pieces(text).map(|rest| {
                self.held = rest
                    .map(|rest| (rest.to_owned(), start.after(&text[..text.len() - rest.len()])));
            }),
        };
        self.report(result, text, start);
    }

    fn report(&mut self, result: Parsed<()>, text: &str, start: Position) {
        if let Err(fault) = result {
            let extent = fault.extent;
            self.fail(fault.locate(text, start), extent);
            self.is_skipping = true;
        }
    }

    /// Reads a text with brackets, and gives back its end if that starts with a lone open bracket.
    fn read_pieces<'a>(&mut self, mut rest: &'a str) -> Parsed<'a, Option<&'a str>> {
        while let Some(index) = find_bracket(rest, self.outer.last().copied()) {
            let (before, bracket) = rest.split_at(index);
            let Some(closer) = closer_of(bracket.as_bytes()[0]) else {
                self.read_beside(before)?;
                self.outer.pop();
                self.lines.end_board();
                rest = &bracket[1..];
                continue;
            };
            // A name such as that of `q(1,2)` belongs to its bracket.
            let before = before.trim_end_matches(char::is_alphabetic);
            self.read_beside(before)?;
            let after = &bracket[1..];
            let Some(end) = find_bracket(after, Some(closer)) else {
                return Ok(Some(&rest[before.len()..]));
            };
            if after.as_bytes()[end] == closer {
                let inside = &after[..end];
                if !inside.trim_ascii().is_empty() && !self.lines.read_data(inside, true)? {
                    return Err(Fault::expected(DATA, inside));
                }
                self.lines.line += line_ends(inside);
                rest = &after[end + 1..];
            } else if self.outer.len() < MAX_DEPTH {
                self.lines.end_board();
                self.outer.push(closer);
                rest = after;
            } else {
                let reason = "brackets are past the limit of 9 deep, so remove the outer ones";
                return Err(Fault::new(bracket, reason).spoiling(Extent::Text));
            }
        }
        self.read_beside(rest).map(|()| None)
    }

    fn read_beside<'a>(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let words = text.trim_start_matches(|c| " \t\n,;.\"'`])}".contains(c));
        match self.outer.last() {
            _ if words.is_empty() => {}
            // Every item of a list is data.
            Some(b']') => return Err(Fault::expected(DATA, words)),
            _ => self.lines.read_title(text)?,
        }
        self.lines.line += line_ends(text);
        Ok(())
    }

    /// Reports an error, and forgets the brackets and the board that it interrupts.
    pub fn fail(&mut self, error: Error, extent: Extent) {
        self.lines.spoil(extent);
        self.lines.found.push_back(Err(error));
        self.outer.clear();
        self.held = None;
        self.has_ended = extent == Extent::Text;
    }

    /// Reports a bracket that is still open, if there is one.
    fn end_brackets(&mut self) {
        match self.held.take() {
            Some((_, place)) => self.fail(place.error(UNCLOSED), Extent::Line),
            None if self.outer.is_empty() => {}
            None => self.fail(error_at(self.lines.line, UNCLOSED), Extent::Line),
        }
    }

    pub fn end_text(&mut self) {
        if !self.has_ended {
            self.end_brackets();
            self.lines.end_text();
        }
        self.has_ended = true;
    }
}

/// Whether the bracket that `held` starts with goes on with this line. One that is never closed
/// would otherwise take all the boards below it.
fn goes_on(held: &str, line: &str) -> bool {
    let held = || held.trim_ascii_end();
    if line.trim_ascii().is_empty() || held().ends_with(['[', '(', '{']) {
        return true;
    }
    match next_bracket(held(), line) {
        Some(index) => !line[index..].starts_with(['[', '(', '{']) || held().starts_with('{'),
        None => held().ends_with(',') || line.starts_with([' ', '\t']),
    }
}

fn next_bracket(held: &str, text: &str) -> Option<usize> {
    find_bracket(text, held.bytes().find_map(closer_of))
}

/// The next opening bracket or this `closer`. Any other is text, as in `1)`, and so is a parenthesis
/// around words, as in `(n = 4)`.
pub(super) fn find_bracket(text: &str, closer: Option<u8>) -> Option<usize> {
    let is_words = |after: &str| {
        after.starts_with(char::is_alphabetic)
            && !after.trim_start_matches(char::is_alphanumeric).starts_with(',')
    };
    text.bytes().enumerate().position(|(index, byte)| match byte {
        b'(' => !is_words(&text[index + 1..]),
        _ => closer_of(byte).is_some() || Some(byte) == closer,
    })
}

fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

fn line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}
