//! From bytes to plain characters.
//!
//! This undoes what editors do to a text: its encoding, its line ends and its typography. Later
//! stages see `\n`, straight quotes and ASCII digits, and never a control character.

use std::io::{ErrorKind, Read};

use super::fault::Position;
use crate::Error;

/// How many bytes are read at a time: what a pipe holds.
const BLOCK: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
enum Encoding {
    /// With any byte that is not UTF-8 taken as Windows-1252.
    Utf8,
    /// With the function that makes a code unit of two bytes.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// UTF-16 starts with a byte-order mark, or else with a character whose upper byte is 0.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }

    /// How many of `bytes` make whole characters, whatever comes after them.
    fn whole(self, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8 => {
                let last_few = &bytes[bytes.len().saturating_sub(3)..];
                bytes.len()
                    - last_few.utf8_chunks().last().map_or(0, |chunk| {
                        let is_cut_short =
                            chunk.invalid().first().is_some_and(|&lead| lead >= 0xC2);
                        if is_cut_short { chunk.invalid().len() } else { 0 }
                    })
            }
            Self::Utf16(unit) => {
                let (pairs, _) = bytes.as_chunks();
                let is_cut_short =
                    pairs.last().is_some_and(|&pair| unit(pair) >> 10 == 0xD800 >> 10);
                2 * (pairs.len() - usize::from(is_cut_short))
            }
        }
    }

    fn decode(self, bytes: &[u8], mut emit: impl FnMut(char)) {
        match self {
            Self::Utf8 => bytes.utf8_chunks().for_each(|chunk| {
                chunk.valid().chars().for_each(&mut emit);
                chunk.invalid().iter().for_each(|&byte| emit(windows_1252(byte)));
            }),
            Self::Utf16(unit) => {
                let (pairs, odd_byte) = bytes.as_chunks();
                char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
                    .map(Result::ok)
                    .chain(odd_byte.iter().map(|_| None))
                    .for_each(|c| emit(c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            }
        }
    }
}

/// Exact for the characters that a board can hold. The others only ever stand in titles.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91..=0x94 => '”',
        0x95 => '•',
        0x80..=0x9F => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    }
}

/// Appends the plain counterpart of `c`.
fn push_plain(text: &mut String, c: char) {
    match c {
        '\r' | '\x0C' | '\u{85}' | '\u{2028}' => text.push('\n'),
        // Byte-order marks, invisible spaces, emoji styles and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' | '\x1A' => {}
        _ if c.is_ascii() => text.push(c),
        _ if c.is_whitespace() => text.push(' '),
        '“' | '”' | '„' | '‘' | '’' | '″' => text.push('"'),
        '…' => text.push_str("..."),
        // The full-width forms of East Asian keyboards are in the order of ASCII.
        '！'..='～' => text.push(char::from((c as u32 - '！' as u32) as u8 + b'!')),
        _ => text.push(c),
    }
}

/// A stream of plain characters, which knows its position.
#[derive(Debug)]
pub(super) struct Source<R> {
    input: R,
    /// Known once two bytes have come.
    encoding: Option<Encoding>,
    /// Bytes that have been read but not decoded: between blocks, less than one character.
    bytes: Vec<u8>,
    /// The last character that was decoded, which tells the `\n` of a `\r\n` from a line end.
    previous: char,
    has_ended: bool,
    /// The last block that was decoded, of which `text[taken..]` is still to come.
    text: String,
    taken: usize,
    /// The position of `text[taken]`.
    position: Position,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            bytes: Vec::new(),
            previous: '\n',
            has_ended: false,
            text: String::new(),
            taken: 0,
            position: Position::START,
        }
    }

    /// Where the next character stands.
    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// The next character, which stays in the stream.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<char>, Error> {
        while self.taken == self.text.len() && !self.has_ended {
            self.decode_block()?;
        }
        Ok(self.text[self.taken..].chars().next())
    }

    /// Passes over `c`, which [`peek`](Self::peek) has just given.
    #[inline]
    pub(super) fn skip(&mut self, c: char) {
        self.taken += c.len_utf8();
        self.position = self.position.after(c);
    }

    /// Takes characters up to the next line end or ASCII stop, or as many as are at hand.
    #[inline]
    pub(super) fn take_until(&mut self, is_stop: impl Fn(u8) -> bool) -> &str {
        let rest = &self.text[self.taken..];
        let length = rest.bytes().position(|byte| byte == b'\n' || is_stop(byte));
        let run = &rest[..length.unwrap_or(rest.len())];
        self.taken += run.len();
        self.position.column += if run.is_ascii() { run.len() } else { run.chars().count() } as u64;
        run
    }

    /// Replaces `text`, all of which has been taken, with the next block.
    fn decode_block(&mut self) -> Result<(), Error> {
        self.read_block()?;
        self.text.clear();
        self.taken = 0;
        if self.encoding.is_none() && self.bytes.len() < 2 && !self.has_ended {
            return Ok(());
        }
        let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(&self.bytes));
        let whole = if self.has_ended { self.bytes.len() } else { encoding.whole(&self.bytes) };
        let block = &self.bytes[..whole];
        if let (Encoding::Utf8, Some(plain)) = (encoding, as_plain(block))
            && self.previous != '\r'
        {
            self.text.push_str(plain);
        } else {
            encoding.decode(block, |c| {
                if (std::mem::replace(&mut self.previous, c), c) != ('\r', '\n') {
                    push_plain(&mut self.text, c);
                }
            });
            self.refuse_binary()?;
        }
        self.bytes.drain(..whole);
        Ok(())
    }

    /// Reads once, so that what has come down a pipe is dealt with before more is waited for.
    fn read_block(&mut self) -> Result<(), Error> {
        let kept = self.bytes.len();
        // Reads start small, so that parsing a short string stays cheap.
        self.bytes.resize(kept + (2 * self.bytes.capacity()).clamp(256, BLOCK), 0);
        let count = loop {
            match self.input.read(&mut self.bytes[kept..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.bytes.truncate(kept + count);
        self.has_ended = count == 0;
        Ok(())
    }

    fn refuse_binary(&self) -> Result<(), Error> {
        let is_binary = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        match self.text.matches(is_binary).next() {
            Some(control) => Err(self.position.of(control, &self.text).error(format_args!(
                "expected text, found binary data (the control character {control:?})"
            ))),
            None => Ok(()),
        }
    }
}

/// The block as it is, if it needs no change. Not stopping early lets the test run on vectors.
fn as_plain(block: &[u8]) -> Option<&str> {
    let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    block
        .iter()
        .fold(true, |all, &byte| all & is_plain(byte))
        .then(|| str::from_utf8(block).ok())?
}
