//! From bytes to plain characters.
//!
//! This undoes what editors do to a text: its encoding, its line ends and its typography. Later
//! stages see `\n`, straight quotes and ASCII digits, and never a control character.

use std::io::{self, Chain, Empty, ErrorKind, Read};
use std::mem;

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::position::Position;
use crate::error::Error;

/// What the decoder puts in place of bytes that are not UTF-8.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;
pub(super) const NOT_UTF8: &str = "found a byte that is not UTF-8, so save the file as UTF-8";

/// How many bytes one read adds to the window at most.
const BLOCK: usize = 1 << 13;

/// A window on a stream of plain characters.
#[derive(Debug)]
pub(crate) struct Source<R> {
    /// Each read gives whole characters of UTF-8. This is `None` once the text has ended.
    decoder: Option<DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>>,
    /// Whether the last character was a `\r`, after which a `\n` is part of the same line end.
    is_after_return: bool,
    /// The window is `buffer[taken..]`, and starts at `position`.
    buffer: String,
    taken: usize,
    position: Position,
    /// The length in bytes past which the window may not be extended.
    limit: usize,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        // The decoder reads once more after the end, for which a terminal would want a second
        // Ctrl-D. A chain does not return to a reader that has ended.
        let input = input.chain(io::empty());
        let decoder =
            DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(input);
        Self {
            decoder: Some(decoder),
            is_after_return: false,
            buffer: String::new(),
            taken: 0,
            position: Position::START,
            limit,
        }
    }

    /// Takes the next line, and gives its number from 1 and its text without the line end.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &str)>, Error> {
        while !self.text().contains('\n') && self.extend()? {}
        let Some(line) = self.text().split_inclusive('\n').next() else { return Ok(None) };
        let number = self.position.line;
        let start = self.taken;
        self.take(line.len());
        Ok(Some((number, self.buffer[start..self.taken].trim_end_matches('\n'))))
    }

    /// The window: the text that has been read but not taken.
    pub(super) fn text(&self) -> &str {
        &self.buffer[self.taken..]
    }

    /// Where the window starts.
    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// Moves the start of the window on by `length` bytes.
    pub(super) fn take(&mut self, length: usize) {
        self.position = self.position.after(&self.text()[..length]);
        self.taken += length;
    }

    /// As [`take`](Self::take), for a caller that knows the position after those bytes.
    #[inline]
    pub(super) fn take_to(&mut self, length: usize, position: Position) {
        self.position = position;
        self.taken += length;
    }

    /// Adds one read to the window, so that what has come down a pipe is dealt with before more
    /// is waited for. Returns whether there may be more.
    pub(super) fn extend(&mut self) -> Result<bool, Error> {
        if self.text().len() > self.limit {
            let reason = format!("this runs on past the limit of {} bytes", self.limit);
            return Err(self.position.error(reason));
        }
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let mut block = [0; BLOCK];
        let length = match decoder.read(&mut block) {
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        if length == 0 {
            self.decoder = None;
            return Ok(false);
        }
        self.buffer.drain(..mem::take(&mut self.taken));
        self.append(str::from_utf8(&block[..length]).expect("the decoder gives whole characters"))?;
        Ok(true)
    }

    fn append(&mut self, text: &str) -> Result<(), Error> {
        // Unlike `all`, a fold does not stop early, which lets it run on vectors.
        let is_plain = |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        if !self.is_after_return && text.bytes().fold(true, is_plain) {
            self.buffer.push_str(text);
            return Ok(());
        }
        text.chars().try_for_each(|c| self.push(c))
    }

    fn push(&mut self, c: char) -> Result<(), Error> {
        let was_after_return = mem::replace(&mut self.is_after_return, c == '\r');
        let buffer = &mut self.buffer;
        match c {
            '\n' if was_after_return => {}
            '\r' | '\x0C' | '\u{85}' | '\u{2028}' => buffer.push('\n'),
            ' '..='~' | '\n' | '\t' => buffer.push(c),
            // Byte-order marks, invisible spaces, emoji styles and the end-of-file mark of DOS.
            '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' | '\x1A' => {}
            // Word processors make these out of quotes and dots.
            '“' | '”' | '„' | '‘' | '’' | '″' => buffer.push('"'),
            '…' => buffer.push_str("..."),
            // The full-width forms of East Asian keyboards are in the order of ASCII.
            '！'..='～' => buffer.push(char::from((c as u32 - 0xFEE0) as u8)),
            _ if c.is_control() => {
                return Err(self.position.after(buffer).error(format_args!(
                    "expected text, found binary data (the character {c:?}), so save the file as UTF-8 text"
                )));
            }
            _ if c.is_whitespace() => buffer.push(' '),
            _ => buffer.push(c),
        }
        Ok(())
    }
}
