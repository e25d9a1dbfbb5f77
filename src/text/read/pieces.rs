//! From characters to pieces, each of which is a board, a row of one, or nothing.
//!
//! Outside brackets a piece is a line. Inside them it is the innermost list, however many lines
//! that takes, and however many such lists share a line. So a stream of boards may be of any
//! length, whichever way it is laid out.

use std::io::Read;

use super::fault::Position;
use super::source::Source;
use super::words::{is_label, is_separator};
use crate::{Error, MAX_SIZE};

/// The deepest form is a list of matrices.
const MAX_DEPTH: usize = 3;
/// The longest piece in bytes, which holds a board of [`MAX_SIZE`] in any one-line format.
const MAX_LENGTH: usize = 20 * MAX_SIZE;
/// A growing piece is looked over each time it gains this many bytes. No row of a picture is as
/// long, so such a stretch must hold several words.
const STRETCH: usize = 1 << 20;
/// Text past this many bytes is no label.
const MAX_LABEL: usize = 200;

/// What the scanner has come to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    /// A line or a list, which [`Pieces::text`] then holds.
    Text,
    /// The end of a list of lists.
    Close,
}

/// Cuts a text into pieces.
#[derive(Debug)]
pub(super) struct Pieces<R> {
    source: Source<R>,
    /// The brackets that are open, from the outermost: what will close each, and where it is.
    open: Vec<(char, Position)>,
    /// Whether the innermost open bracket has held nothing so far.
    is_fresh: bool,
    text: String,
    start: Position,
    /// The number of words in `text[..audited]`.
    words: usize,
    audited: usize,
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            open: Vec::new(),
            is_fresh: false,
            text: String::new(),
            start: Position::START,
            words: 0,
            audited: 0,
        }
    }

    /// The last piece, without the brackets around it.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Where the last piece starts.
    pub(super) fn start(&self) -> Position {
        self.start
    }

    pub(super) fn next(&mut self) -> Result<Option<Piece>, Error> {
        while let Some(c) = self.source.peek()? {
            self.text.clear();
            (self.start, self.words, self.audited) = (self.source.position(), 0, 0);
            match c {
                ' ' | '\t' | '\n' => self.source.skip(c),
                '[' | '(' | '{' => self.open_bracket(c)?,
                _ if self.open.is_empty() => return self.read_line().map(Some),
                '#' | '/' => self.skip_comment()?,
                ']' | ')' | '}' if self.is_fresh => {
                    return Err(self.start.error("expected a board, found an empty list"));
                }
                ']' | ')' | '}' => return self.close_bracket(c).map(|()| Some(Piece::Close)),
                _ if self.is_fresh => return self.read_list().map(Some),
                ',' | ';' => self.source.skip(c),
                _ => return Err(self.start.error(format_args!("expected a list, found {c:?}"))),
            }
        }
        if self.open.is_empty() { Ok(None) } else { Err(self.unclosed()) }
    }

    /// Reads to the end of the line, or to a bracket that follows a label.
    fn read_line(&mut self) -> Result<Piece, Error> {
        loop {
            match self.read_until(|byte| matches!(byte, b'[' | b'('))? {
                None | Some('\n') => return Ok(Piece::Text),
                Some(_) if self.text.len() <= MAX_LABEL && is_label(&self.text) => {
                    return Ok(Piece::Text);
                }
                Some(bracket) => self.keep(bracket),
            }
        }
    }

    /// Reads the values in a bracket, without their comments, and closes it.
    fn read_list(&mut self) -> Result<Piece, Error> {
        let mut is_quoted = false;
        loop {
            match self.read_until(|byte| b"[](){}\"'#/".contains(&byte))? {
                None => return Err(self.unclosed()),
                Some(c @ (']' | ')' | '}')) => return self.close_bracket(c).map(|()| Piece::Text),
                Some('[' | '(' | '{') => {
                    let reason = "expected a list of values or a list of lists, found a mixture";
                    return Err(self.source.position().error(reason));
                }
                Some('#' | '/') if !is_quoted => self.skip_comment()?,
                Some(c) => {
                    is_quoted ^= matches!(c, '"' | '\'');
                    self.keep(c);
                }
            }
        }
    }

    /// Adds to the piece up to a line end or a stop, which it returns and leaves in the stream.
    #[inline]
    fn read_until(&mut self, is_stop: impl Fn(u8) -> bool) -> Result<Option<char>, Error> {
        loop {
            self.text.push_str(self.source.take_until(&is_stop));
            if self.text.len() - self.audited >= STRETCH {
                self.audit()?;
            }
            match self.source.peek()? {
                Some(c) if c != '\n' && !(c.is_ascii() && is_stop(c as u8)) => {}
                stop => return Ok(stop),
            }
        }
    }

    fn keep(&mut self, c: char) {
        self.text.push(c);
        self.source.skip(c);
    }

    /// Refuses a piece as soon as it is plain that no board is that long.
    fn audit(&mut self) -> Result<(), Error> {
        let ends_word =
            |pair: &&[u8]| pair[0].is_ascii_alphanumeric() & !pair[1].is_ascii_alphanumeric();
        let words = self.text.as_bytes()[self.audited..].windows(2).filter(ends_word).count();
        self.words += words;
        self.audited = self.text.len();
        if words == 0 || self.words > MAX_SIZE + 10 || self.text.len() > MAX_LENGTH {
            return Err(self.start.error(format_args!(
                "this runs on past the size limit of {MAX_SIZE} queens, or 10⁸ squares in a picture, so give each board or row its own line"
            )));
        }
        Ok(())
    }

    /// Passes over a comment, and stops before its line end.
    fn skip_comment(&mut self) -> Result<(), Error> {
        if self.source.peek()? == Some('/') {
            let slash = self.source.position();
            self.source.skip('/');
            if self.source.peek()? != Some('/') {
                return Err(slash.error("expected a comment after //, found a single '/'"));
            }
        }
        let length = self.text.len();
        self.read_until(|_| false)?;
        self.text.truncate(length);
        self.audited = self.audited.min(length);
        Ok(())
    }

    fn open_bracket(&mut self, bracket: char) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(self.start.error(format_args!(
                "brackets nest {MAX_DEPTH} deep at most, in a list of matrices, so remove the outer ones"
            )));
        }
        let partner = match bracket {
            '[' => ']',
            '(' => ')',
            _ => '}',
        };
        self.open.push((partner, self.start));
        self.is_fresh = true;
        self.source.skip(bracket);
        Ok(())
    }

    fn close_bracket(&mut self, bracket: char) -> Result<(), Error> {
        if let Some((partner, _)) = self.open.pop().filter(|&(partner, _)| partner != bracket) {
            let reason = format_args!("expected {partner:?}, found {bracket:?}");
            return Err(self.source.position().error(reason));
        }
        self.is_fresh = false;
        self.source.skip(bracket);
        if self.open.is_empty() { self.end_list() } else { Ok(()) }
    }

    /// Only another list or a comment may follow a list. In `(1) 2 4 1 3`, the 1 is no board.
    fn end_list(&mut self) -> Result<(), Error> {
        loop {
            match self.source.peek()? {
                None | Some('\n' | '[' | '(' | '{' | '#' | '/') => return Ok(()),
                Some(c) if is_separator(c) || c == '.' => self.source.skip(c),
                Some(c) => {
                    let reason =
                        format_args!("expected the line to end after the list, found {c:?}");
                    return Err(self.source.position().error(reason));
                }
            }
        }
    }

    fn unclosed(&self) -> Error {
        let &(partner, position) = self.open.last().expect("a bracket is open");
        position
            .error(format_args!("expected a {partner:?} to close this, found the end of the text"))
    }
}
