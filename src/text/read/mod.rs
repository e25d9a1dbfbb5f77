//! Reading boards and problems.
//!
//! What is self-evident is detected, what is ambiguous is declared as a [`Form`], and every other
//! line is an error. Each stage holds as little as one board:
//!
//! ```text
//! bytes ─ source ─ parser ─ lines ─ data ─┬─ rows ───┬─ drawing ─ verdict
//!                    ╰─ a declared form ──┴─ queens ─╯
//! ```
//!
//! `lines` has the rules for what a line is, with the help of `title` and `header`.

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

/// A way to write boards that cannot be told from the others, and so is declared.
///
/// In each of these, every number outside a comment is data, and words mean nothing. A line with
/// four queens or more is a board. Shorter lines add up, until a line that has no number. A board
/// counts from 1 if it has n and no 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Each number is the column of the next row's queen: `1 3 0 2`, or one number a line.
    Columns,
    /// Each two numbers are a row and a column: `0,1 1,3 2,0 3,2`, or one pair a line.
    Pairs,
    /// Each digit is the column of the next row's queen: `1302` or `2413`.
    Digits,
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

    /// A reader of boards that are all in one declared form.
    ///
    /// ```
    /// use queens::{BoardReader, Form};
    ///
    /// let verdict = BoardReader::with_form(&b"2413"[..], Form::Digits).next().unwrap()?;
    /// assert_eq!(verdict.board?.columns(), [1, 3, 0, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn with_form(input: R, form: Form) -> Self {
        let mut reader = Self::new(input);
        reader.parser.lines.queens.form = Some(form);
        reader
    }

    /// The next line, and a reader of that line alone.
    pub(super) fn next_line(&mut self) -> Result<Option<(&str, BoardReader<&[u8]>)>, Error> {
        self.source.long_line = usize::MAX;
        Ok(self.source.next()?.map(|line| {
            let mut reader = BoardReader::new(line.text.as_bytes());
            reader.parser.lines.queens.form = self.parser.lines.queens.form;
            reader.source.next_start = line.start;
            (line.text, reader)
        }))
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
        let start = self.source.next_start;
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        match self.next_found() {
            Some(found) => {
                Some(found.and_then(|(line, it)| Ok(Verdict { line, board: it.judge()? })))
            }
            None => is_first.then(|| Err(start.error(NO_BOARD))),
        }
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board, in any form that a [`BoardReader`] detects.
    ///
    /// ```
    /// use queens::Board;
    ///
    /// let board: Board = "Qb4, Qd3, Qa2, Qc1".parse()?;
    /// assert_eq!(board.columns(), [1, 3, 0, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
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
