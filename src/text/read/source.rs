//! From bytes to plain characters, and the places where they stand.
//!
//! This undoes what editors do to a text: its encoding, its line ends and its typography. Later
//! stages see `\n`, straight quotes and ASCII digits, and never a control character.

use std::fmt::Display;
use std::io::{self, Chain, Cursor, Empty, ErrorKind, Read};
use std::mem;
use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::Error;

/// The private-use marks of the bytes that are not UTF-8. Each ends in the digits of its byte.
pub(super) const UNDECODED: Range<char> = '\u{F700}'..'\u{F800}';

/// A place in the text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here.
    pub(super) fn after(self, text: &str) -> Self {
        let (above, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        let line = self.line + above.matches('\n').count() as u64;
        let margin = if above.is_empty() { self.column } else { 1 };
        Self { line, column: margin + last.chars().count() as u64 }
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
#[derive(Debug)]
pub(super) struct Fault<'a>(&'a str, String);

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    pub(super) fn new(part: &'a str, reason: impl Display) -> Self {
        Self(part, reason.to_string())
    }

    /// Says what should have stood where `found` does.
    pub(super) fn expected(what: impl Display, found: &'a str) -> Self {
        let quoted = match found.char_indices().nth(24) {
            _ if found.is_empty() => "nothing".to_owned(),
            _ if found.starts_with(|c| UNDECODED.contains(&c)) => "a byte that is not UTF-8".into(),
            Some((end, _)) => format!("{:?}...", &found[..end]),
            None => format!("{found:?}"),
        };
        Self(found, format!("expected {what}, found {quoted}"))
    }

    /// The error, given the text that was parsed and where it starts.
    pub(super) fn locate(self, text: &str, start: Position) -> Error {
        start.after(before(self.0, text)).error(self.1)
    }
}

type Decoder<R> = DecodeReaderBytes<Chain<Chain<Cursor<Vec<u8>>, R>, Empty>, Vec<u8>>;

/// Turns UTF-16 into UTF-8, and leaves all other bytes as they are.
fn decoder<R: Read>(mut input: R) -> io::Result<Decoder<R>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = match start[..] {
        [1..=0x7F, 0] => Some(UTF_16LE),
        [0, 1..=0x7F] => Some(UTF_16BE),
        _ => None,
    };
    // The decoder reads on after the end, for which a terminal would want a second Ctrl-D.
    let input = Cursor::new(start).chain(input).chain(io::empty());
    Ok(DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).build(input))
}

/// A window on a stream of plain characters.
#[derive(Debug)]
pub(crate) struct Source<R> {
    /// The first read moves the input into the decoder, which is dropped at the end of the text.
    input: Option<R>,
    decoder: Option<Decoder<R>>,
    /// The end of the last read, if it may be the start of a character.
    unfinished: Vec<u8>,
    /// The last character that was decoded, which tells the `\n` of a `\r\n` from a line end.
    previous: char,
    /// The window is `buffer[taken..]`, and starts at `position`.
    buffer: String,
    taken: usize,
    pub(super) position: Position,
    /// The length in bytes past which the window may not be extended.
    limit: usize,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        let (input, position) = (Some(input), Position::START);
        let (decoder, unfinished, previous, buffer, taken) = Default::default();
        Self { input, decoder, unfinished, previous, buffer, taken, position, limit }
    }

    /// Takes the next line, and gives its number from 1 and its text without the line end.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &str)>, Error> {
        while !self.text().contains('\n') && self.extend()? {}
        let Some(line) = self.text().split_inclusive('\n').next() else { return Ok(None) };
        let (start, length) = (self.position, line.len());
        Ok(Some((
            start.line,
            self.take(length, start.after(line))[..length].trim_end_matches('\n'),
        )))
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
        } else if self.text().len() > self.limit {
            let reason = format!("this runs on past the limit of {} bytes", self.limit);
            return Err(self.position.error(reason));
        }
        let (mut bytes, mut block) = (mem::take(&mut self.unfinished), [0; 1 << 13]);
        match self.decoder.as_mut().map_or(Ok(0), |decoder| decoder.read(&mut block)) {
            Ok(0) => self.decoder = None,
            Ok(count) => bytes.extend(&block[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        self.buffer.drain(..mem::take(&mut self.taken));
        // Not stopping early lets this test run on vectors.
        let is_plain = |all, byte: &u8| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        if bytes.iter().fold(self.previous != '\r', is_plain) {
            self.buffer.push_str(str::from_utf8(&bytes).expect("ASCII is UTF-8"));
            return Ok(self.decoder.is_some());
        }
        let last = bytes.utf8_chunks().last().filter(|_| self.decoder.is_some());
        self.unfinished = bytes.split_off(bytes.len() - last.map_or(0, |end| end.invalid().len()));
        let undecoded = |&byte| char::from_u32(u32::from(UNDECODED.start) + u32::from(byte));
        for chunk in bytes.utf8_chunks() {
            let marks = chunk.invalid().iter().filter_map(undecoded);
            chunk.valid().chars().chain(marks).try_for_each(|c| self.push(c))?;
        }
        Ok(self.decoder.is_some())
    }

    fn push(&mut self, c: char) -> Result<(), Error> {
        match (mem::replace(&mut self.previous, c), c) {
            ('\r', '\n') => {}
            (_, '\r' | '\x0C' | '\u{85}' | '\u{2028}') => self.buffer.push('\n'),
            (_, ' '..='~' | '\n' | '\t') => self.buffer.push(c),
            // Byte-order marks, invisible spaces, emoji styles and the end-of-file mark of DOS.
            (_, '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' | '\x1A') => {}
            // Word processors make these out of quotes and dots, and Windows saves them as bytes.
            (_, '“' | '”' | '„' | '‘' | '’' | '″' | '\u{F791}'..='\u{F794}') => {
                self.buffer.push('"')
            }
            (_, '…' | '\u{F785}') => self.buffer.push_str("..."),
            // The full-width forms of East Asian keyboards are in the order of ASCII.
            (_, '！'..='～') => self.buffer.push(char::from((c as u32 - 0xFEE0) as u8)),
            _ if c.is_control() => {
                let reason = format!("expected text, found binary data (the character {c:?})");
                return Err(self.position.after(&self.buffer).error(reason));
            }
            _ => self.buffer.push(if c.is_whitespace() || c == '\u{F7A0}' { ' ' } else { c }),
        }
        Ok(())
    }
}
