//! From bytes to plain characters, and the places where they stand.
//!
//! This undoes what editors do to a text: its encoding, its line ends and its typography. Later
//! stages see `\n`, straight quotes and ASCII digits, and never a control character.

use std::fmt::Display;
use std::io::{self, Chain, Cursor, Empty, ErrorKind, Read};
use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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
        if offset(part, text) == 0 { self } else { self.after(&text[..offset(part, text)]) }
    }

    pub(super) fn error(self, reason: impl Display) -> Error {
        Error::Unreadable { line: self.line, column: self.column, reason: reason.to_string() }
    }
}

/// Where in `text` its slice `part` starts.
#[inline]
pub(super) fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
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

type Decoder<R> = DecodeReaderBytes<Chain<Chain<Cursor<Vec<u8>>, R>, Empty>, Vec<u8>>;

/// Gives whole characters of UTF-8, with U+FFFD for each byte that is none.
fn decoder<R: Read>(mut input: R) -> io::Result<Decoder<R>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = match start[..] {
        [1..=0x7F, 0] => UTF_16LE,
        [0, 1..=0x7F] => UTF_16BE,
        _ => UTF_8,
    };
    // The decoder reads on after the end, for which a terminal would want a second Ctrl-D.
    let input = Cursor::new(start).chain(input).chain(io::empty());
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input))
}

/// A window on a stream of plain characters.
#[derive(Debug)]
pub(super) struct Source<R> {
    /// The first read moves the input into the decoder, which is dropped at the end of the text.
    input: Option<R>,
    decoder: Option<Decoder<R>>,
    /// The last character that was decoded, which tells the `\n` of a `\r\n` from a line end.
    previous: char,
    /// The window is `buffer[taken..]`, and starts at `position`.
    buffer: String,
    taken: usize,
    pub(super) position: Position,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let (input, buffer, position) = (Some(input), String::new(), Position::START);
        Self { input, decoder: None, previous: '\n', buffer, taken: 0, position }
    }

    pub(super) fn text(&self) -> &str {
        &self.buffer[self.taken..]
    }

    /// Moves the window on by this many bytes, to `position`, and lends it as it was.
    pub(super) fn take(&mut self, length: usize, position: Position) -> &str {
        (self.taken, self.position) = (self.taken + length, position);
        &self.buffer[self.taken - length..]
    }

    /// Writes spaces over a part of the window, so that the rest keeps its place.
    pub(super) fn erase(&mut self, Range { start, end }: Range<usize>) {
        self.buffer.replace_range(self.taken + start..self.taken + end, &" ".repeat(end - start));
    }

    /// Adds one read to the window, so that what has come down a pipe is dealt with before more
    /// is waited for. Returns whether there may be more.
    pub(super) fn extend(&mut self) -> Result<bool, Error> {
        if let Some(input) = self.input.take() {
            self.decoder = Some(decoder(input)?);
        }
        let mut bytes = [0; 1 << 13];
        match self.decoder.as_mut().map_or(Ok(0), |decoder| decoder.read(&mut bytes)) {
            Ok(0) => self.decoder = None,
            Ok(count) => self.append(str::from_utf8(&bytes[..count]).map_err(io::Error::other)?)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(self.decoder.is_some())
    }

    fn append(&mut self, block: &str) -> Result<(), Error> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        // Not stopping early lets this test run on vectors.
        let is_plain = |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        if block.bytes().fold(self.previous != '\r', is_plain) {
            self.buffer.push_str(block);
            return Ok(());
        }
        for c in block.chars() {
            match (std::mem::replace(&mut self.previous, c), c) {
                ('\r', '\n') => {}
                (_, '\r' | '\x0C' | '\u{85}' | '\u{2028}') => self.buffer.push('\n'),
                (_, ' '..='~' | '\n' | '\t') => self.buffer.push(c),
                // Byte-order marks, invisible spaces, emoji styles and the end-of-file mark of DOS.
                (_, '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' | '\x1A') => {}
                (_, '“' | '”' | '„' | '‘' | '’' | '″') => self.buffer.push('"'),
                (_, '…') => self.buffer.push_str("..."),
                // The full-width forms of East Asian keyboards are in the order of ASCII.
                (_, '！'..='～') => self.buffer.push(char::from((c as u32 - 0xFEE0) as u8)),
                _ if c.is_control() => {
                    let reason =
                        format!("expected text, found binary data (the control character {c:?})");
                    return Err(self.position.after(&self.buffer).error(reason));
                }
                _ => self.buffer.push(if c.is_whitespace() { ' ' } else { c }),
            }
        }
        Ok(())
    }
}

/// The lines of a text that is not a board, decoded in the same way.
#[derive(Debug)]
pub(crate) struct PlainLines<R> {
    source: Source<R>,
    /// The most bytes in a line.
    limit: usize,
}

impl<R: Read> PlainLines<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { source: Source::new(input), limit }
    }

    /// The next line, without its end, and its number from 1.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &str)>, Error> {
        let Self { source, limit } = self;
        while !source.text().contains('\n') && source.text().len() <= *limit && source.extend()? {}
        let (Some(line), start) = (source.text().lines().next(), source.position) else {
            return Ok(None);
        };
        if line.len() > *limit {
            return Err(start
                .after(line)
                .error(format!("the line runs past the limit of {limit} bytes")));
        }
        let (end, length) = (line.len(), source.text().len().min(line.len() + 1));
        Ok(Some((start.line, &source.take(length, start.past('\n'))[..end])))
    }
}
