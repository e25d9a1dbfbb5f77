//! Finding the next line end or bracket in a stream, past any comment.

use std::io::Read;

use super::comments::{GLANCE, starts_comment};
use super::source::Source;
use crate::board::MAX_SIZE;
use crate::error::Error;

/// A growing line is looked over each time it gains this many bytes. No row of a picture is as
/// long, so such a stretch must hold several numbers.
const STRETCH: usize = 1 << 20;

/// The bytes that can end a line, or start a list, a quotation or a comment.
const IS_STOP: [bool; 256] = {
    let mut table = [false; 256];
    let mut stops = b"\n\"'#/[](){}".as_slice();
    while let [stop, rest @ ..] = stops {
        table[*stop as usize] = true;
        stops = rest;
    }
    table
};

/// A line end or a bracket in the window of a [`Source`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) index: usize,
    /// This is `None` at the end of the text.
    pub(super) byte: Option<u8>,
    /// Where the comment starts, if one runs up to the stop.
    pub(super) comment: Option<usize>,
}

/// The first stop at or after the index `from`. The window is extended until it holds the stop,
/// and [`GLANCE`] bytes or a line end after it.
///
/// Quotes hide the signs of comments only inside brackets, since prose has apostrophes.
pub(super) fn next_stop<R: Read>(
    source: &mut Source<R>,
    from: usize,
    is_in_brackets: bool,
) -> Result<Stop, Error> {
    let mut index = from;
    let mut is_quoted = false;
    let mut comment = None;
    let mut audit = Audit { end: from, numbers: 0 };
    loop {
        let bytes = &source.text().as_bytes()[index..];
        let run = bytes.iter().take_while(|&&byte| !IS_STOP[usize::from(byte)]).count();
        let ahead = &bytes[run..];
        index += run;
        if index - audit.end >= STRETCH {
            audit.check(source, index)?;
        }
        let is_settled = ahead.len() > GLANCE || ahead.contains(&b'\n');
        if !is_settled && source.extend()? {
            continue;
        }
        let (past, rest) = source.text().split_at(index);
        match rest.bytes().next() {
            byte @ (None | Some(b'\n')) => return Ok(Stop { index, byte, comment }),
            _ if comment.is_some() => {}
            Some(b'"' | b'\'') => is_quoted ^= is_in_brackets,
            Some(b'#' | b'/') if !is_quoted && starts_comment(past, rest) => comment = Some(index),
            Some(b'#' | b'/') => {}
            byte => return Ok(Stop { index, byte, comment }),
        }
        index += 1;
    }
}

/// How much of a long line has been looked over, and how many numbers or names were in that part.
struct Audit {
    end: usize,
    numbers: usize,
}

impl Audit {
    /// Looks over the window up to `end`, and refuses a line that is longer than any board.
    fn check<R: Read>(&mut self, source: &Source<R>, end: usize) -> Result<(), Error> {
        let bytes = &source.text().as_bytes()[self.end..end];
        let ends_number = |(byte, next): (&u8, &u8)| {
            u32::from(byte.is_ascii_alphanumeric() & !next.is_ascii_alphanumeric())
        };
        let added = bytes.iter().zip(&bytes[1..]).map(ends_number).sum::<u32>() as usize;
        self.end = end;
        self.numbers += added;
        // A label and the last fields of a FEN add a few.
        if added == 0 || self.numbers > MAX_SIZE + 10 {
            return Err(source.position().error(format_args!(
                "this runs on past the size limit of {MAX_SIZE} queens, or 10⁸ squares in a picture, so give each board or row its own line"
            )));
        }
        Ok(())
    }
}
