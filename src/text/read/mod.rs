//! Reading boards and problems.
//!
//! What is self-evident is detected, what is ambiguous is declared as a [`Form`], and every other
//! line is an error. Each stage holds as little as one board:
//!
//! ```text
//! source -> parser -> lines -> data -> rows or queens -> drawing -> verdict
//! ```
//!
//! `lines` has the rules for what a line is, with the help of `title` and `header`. A declared
//! form goes from `parser` straight to `queens`.

mod cells;
mod data;
mod drawing;
mod header;
mod lines;
mod parser;
mod position;
mod problem;
mod queens;
mod row;
mod rows;
mod source;
mod title;

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::Form;
use crate::board::Board;
use crate::error::Error;
use drawing::Found;
use parser::Parser;
use position::{Extent, error_at};
pub(super) use problem::read_problems;
use source::Source;

const NO_BOARD: &str = "expected a board, such as a grid or `1 3 0 2`, found none (digits such as 2413 need --as digits)";

/// Reads any number of boards, and works out the form of each by itself.
///
/// It detects lists from 0 or from 1, grids, matrices, (row, column) pairs in brackets, LeetCode's
/// JSON, chess squares and FEN. Other forms are ambiguous, and need [`with_form`](Self::with_form).
/// Comments after `#` or `//` are passed over, and so are titles with at most two whole numbers. The
/// text may be UTF-8, or UTF-16 with a byte-order mark. The crate's `docs/formats.md` has the rules.
///
/// ```
/// use queens::BoardReader;
///
/// let text = "Two attempts\n2 4 1 3\na1 b2 c3 d4\n";
/// let verdicts = BoardReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(verdicts[0].board.as_ref().unwrap().columns(), [1, 3, 0, 2]);
/// assert!(verdicts[1].board.is_err());
/// assert_eq!(verdicts[1].line, 3);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// The reader has its own buffer. It takes time in step with the text, and memory in step with
/// one board.
///
/// # Errors
/// A board that is no solution is a [`Verdict`] like any other. An item is an error if a line is
/// [unreadable](Error::Unreadable), and reading then goes on with the next line that can start a
/// board. An error is the last item if the input fails, is binary, is past a limit or holds no
/// board.
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct BoardReader<R> {
    source: Source<R>,
    parser: Parser,
    has_yielded: bool,
}

/// What a [`BoardReader`] found one board to be.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The line on which the board starts, from 1.
    pub line: u64,
    /// The board, or why it is no solution: [`Error::Attack`] or [`Error::EmptyRow`].
    /// [`BoardReader::grade`] has further reasons.
    pub board: Result<Board, Error>,
}

impl<R: Read> BoardReader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), parser: Parser::default(), has_yielded: false }
    }

    /// A reader of boards that are all in one declared [`Form`].
    pub fn with_form(input: R, form: Form) -> Self {
        let mut reader = Self::new(input);
        reader.parser.lines.queens.form = Some(form);
        reader
    }

    /// The next line, however long it is.
    pub(super) fn next_line(&mut self) -> Result<Option<&str>, Error> {
        self.source.long_line = usize::MAX;
        Ok(self.source.next()?.map(|line| line.text))
    }

    pub(super) fn form(&self) -> Option<Form> {
        self.parser.lines.queens.form
    }

    fn next_found(&mut self) -> Option<Found> {
        let parser = &mut self.parser;
        while parser.lines.found.is_empty() && !parser.has_ended {
            match self.source.next() {
                Ok(Some(chunk)) => parser.read(chunk),
                Ok(None) => parser.end_text(),
                Err(error) => parser.fail(error, Extent::Text),
            }
        }
        parser.lines.found.pop_front()
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Verdict, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        match self.next_found() {
            Some(found) => {
                Some(found.and_then(|(line, it)| Ok(Verdict { line, board: it.judge()? })))
            }
            None => is_first.then(|| Err(error_at(1, NO_BOARD))),
        }
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board, in any form that a [`BoardReader`] detects.
    ///
    /// # Errors
    /// If the text is unreadable, if it holds no board or several, or if the board is no solution.
    fn from_str(text: &str) -> Result<Self, Error> {
        only_board(BoardReader::new(text.as_bytes()))
    }
}

pub(super) fn only_board(mut reader: BoardReader<&[u8]>) -> Result<Board, Error> {
    let first = reader.next().expect("a text with no board is an error")?;
    let Some(second) = reader.next().transpose()? else { return first.board };
    Err(error_at(second.line, "expected one board, found a second"))
}
