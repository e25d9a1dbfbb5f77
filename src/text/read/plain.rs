//! The lines of a text that is not a board, in whatever encoding it was saved.

use std::io::Read;

use super::source::Source;
use crate::Error;

/// Decodes as the readers of boards do, and parses nothing.
#[derive(Debug)]
pub(crate) struct PlainLines<R> {
    source: Source<R>,
    /// The most bytes in a line.
    limit: usize,
    line: String,
}

impl<R: Read> PlainLines<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { source: Source::new(input), limit, line: String::new() }
    }

    /// The next line, without its end, and its number from 1.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &str)>, Error> {
        let number = self.source.position().line;
        self.line.clear();
        while let Some(next) = self.source.peek()? {
            if next == '\n' {
                self.source.skip(next);
                return Ok(Some((number, &self.line)));
            }
            self.line.push_str(self.source.take_until(|_| false));
            if self.line.len() > self.limit {
                let reason = format!("the line runs past the limit of {} bytes", self.limit);
                return Err(Error::Unreadable {
                    line: number,
                    column: self.source.position().column,
                    reason,
                });
            }
        }
        Ok((!self.line.is_empty()).then_some((number, &self.line)))
    }
}
