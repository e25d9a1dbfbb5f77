//! From bytes to lines of plain characters, whatever their encoding, line ends and typography.

use std::io::{self, BufRead, BufReader, Chain, Empty, ErrorKind, Read};
use std::mem;

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use itertools::Itertools;

use super::position::Position;
use crate::error::Error;

/// The most bytes in a line or in innermost brackets, which is enough for the largest board.
pub(super) const MAX_LENGTH: usize = 2_000_000_000;
pub(super) const TOO_LONG: &str = "this is past the limit of 2 GB, or of 1 MiB for a word or a gap, so give each board its own line";
const MAX_RUN: usize = 1 << 20;
const BINARY: &str = "expected text, found binary data, so save the file as UTF-8 text";

/// A line without its line end, or a part of a long line that ends with a bracket.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub text: &'a str,
    pub start: Position,
    pub ends_line: bool,
}

#[derive(Debug)]
pub(super) struct Source<R> {
    /// The decoder reads once more after the end, for which a terminal would want a second Ctrl-D.
    /// A chain does not return to a reader that has ended.
    input: BufReader<DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>>,
    /// The length past which a line is cut after a bracket, as one line of JSON may be endless.
    pub long_line: usize,
    text: String,
    next_start: Position,
    /// The byte that ended the last chunk.
    last_end: Option<u8>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(UTF_8)).bom_override(true);
        let input = BufReader::new(decoder.build(input.chain(io::empty())));
        let (text, next_start) = (String::new(), Position::START);
        Self { input, long_line: 1 << 14, text, next_start, last_end: None }
    }

    /// The next chunk. The last one ends a line, whether or not the text does.
    pub fn next(&mut self) -> Result<Option<Chunk<'_>>, Error> {
        let start = self.next_start;
        let mut bytes = mem::take(&mut self.text).into_bytes();
        bytes.clear();
        let is_after_return = self.last_end == Some(b'\r');
        self.last_end = self.read_to_end_of_chunk(&mut bytes)?;
        if is_after_return && bytes == b"\n" {
            return self.next();
        }
        if bytes.is_empty() && start.column == 1 {
            return Ok(None);
        }
        bytes.pop_if(|last| matches!(last, b'\n' | b'\r'));
        self.text = String::from_utf8(bytes).expect("the decoder gives UTF-8");
        if !self.text.is_ascii() {
            self.text = self.text.replace('…', "...").chars().filter_map(plain).collect();
        }
        let ends_line = match self.last_end {
            Some(0) => return Err(start.after(self.text.trim_end_matches('\0')).error(BINARY)),
            end => !end.is_some_and(is_bracket),
        };
        self.next_start = start.after(if ends_line { "\n" } else { &self.text });
        Ok(Some(Chunk { text: &self.text, start, ends_line }))
    }

    /// Reads up to and including the byte that ends a chunk, and gives that byte. It waits for no
    /// more input than that, so a board that has come down a pipe is judged at once.
    fn read_to_end_of_chunk(&mut self, bytes: &mut Vec<u8>) -> Result<Option<u8>, Error> {
        loop {
            let block = match self.input.fill_buf() {
                Ok([]) => return Ok(None),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                block => block?,
            };
            let room = self.long_line.saturating_sub(bytes.len());
            let end = block.iter().enumerate().position(|(index, &byte)| {
                matches!(byte, b'\n' | b'\r' | 0) || (index >= room && is_bracket(byte))
            });
            let length = end.map_or(block.len(), |end| end + 1);
            bytes.extend_from_slice(&block[..length]);
            self.input.consume(length);
            if end.is_some() {
                return Ok(bytes.last().copied());
            }
            if bytes.len() > MAX_LENGTH || ends_with_long_run(bytes, length) {
                return Err(self.next_start.error(TOO_LONG));
            }
        }
    }
}

/// Whether the bytes end in a word or a gap of [`MAX_RUN`]. That takes long to find out, so it is
/// tried only when the `added` bytes have passed a multiple of half that length.
fn ends_with_long_run(bytes: &[u8], added: usize) -> bool {
    let is_gap = |byte: &u8| b" \t,;/|".contains(byte);
    let is_due = bytes.len() >= MAX_RUN && bytes.len() % (MAX_RUN / 2) < added;
    is_due && bytes.iter().rev().take(MAX_RUN).map(is_gap).all_equal()
}

/// Undoes what word processors and East Asian keyboards make of ASCII, and drops invisible marks.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' => None,
        '“' | '”' | '„' | '‘' | '’' | '″' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    }
}

#[inline]
fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}
