//! Reading boards and problems in whatever form people wrote them.
//!
//! The text passes through four stages, each of which holds as little as one board:
//!
//! ```text
//! bytes ─ source ─▶ characters ─ pieces ─▶ lines and ─ lines ─▶ lists, rows ─ drawings ─▶ boards
//!                                          brackets             and titles
//! ```
//!
//! `line` tells the forms apart, and leaves each to its own parser: `list`, `chess` or `row`.
//! Where there are two readings, a stage stops with an error. It never guesses.

mod chess;
mod draft;
mod drawings;
mod fault;
mod grid;
mod line;
mod lines;
mod list;
mod parameters;
mod pieces;
mod plain;
mod problem;
mod row;
mod source;
mod words;

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

pub(crate) use plain::PlainLines;

use crate::{Board, Error};
use drawings::Drawings;

/// Reads any number of boards, and works out the form of each by itself.
///
/// | Form | The board `1 3 0 2` |
/// |---|---|
/// | List from 0 | `1 3 0 2`, `1,3,0,2`, `[1, 3, 0, 2]`, `1302` |
/// | List from 1, which holds n and no 0 | `2 4 1 3` |
/// | Grid, one row a line | `.Q..`, `. Q . .` or `0 1 0 0`, with or without a frame and labels |
/// | LeetCode | `[[".Q..","...Q","Q...","..Q."]]` |
/// | Algebraic | `b4 d3 a2 c1`, `Qb4, Qd3, Qa2, Qc1` |
/// | FEN | `1Q2/3Q/Q3/2Q1` |
///
/// Titles, blank lines and comments after `#` or `//` are passed over. The text may be UTF-8,
/// UTF-16 or Windows-1252, with any line ends.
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
/// A board that is no solution is a [`Verdict`] like any other. An item is an error, and the
/// last, if the input fails, or if the text is [unreadable](Error::Unreadable) or holds no board.
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct BoardReader<R> {
    drawings: Drawings<R>,
    has_ended: bool,
}

/// What a [`BoardReader`] found one board to be.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The line on which the board starts, from 1.
    pub line: u64,
    /// The board, or why it is no solution: [`Error::Attack`] or [`Error::EmptyRow`].
    pub board: Result<Board, Error>,
}

impl<R: Read> BoardReader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R) -> Self {
        Self { drawings: Drawings::of_boards(input), has_ended: false }
    }

    fn read(&mut self) -> Result<Option<Verdict>, Error> {
        let Some((start, drawing)) = self.drawings.next()? else {
            return Ok(None);
        };
        Ok(Some(Verdict { line: start.line, board: drawing.judge()? }))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Verdict, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.read().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board, in any form that a [`BoardReader`] knows.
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
        let (_, drawing) = Drawings::of_boards(text.as_bytes()).only()?;
        drawing.judge()?
    }
}
