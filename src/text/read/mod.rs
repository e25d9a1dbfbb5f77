//! Reading boards and problems in whatever form people wrote them.
//!
//! The text passes through three stages, each of which holds as little as one board:
//!
//! ```text
//! bytes ─ source ─▶ characters ─ lines ─▶ lists, pairs, rows and remarks ─ drawings ─▶ boards
//! ```
//!
//! | Stage | With the help of |
//! |---|---|
//! | `lines` cuts the text at line ends and around lists | `scan`, `comments`, `brackets`, `outer`, and one `short_cut` |
//! | `forms` reads one such line | `lists`, `row`, `chess`, `table`, `labels` and `padding` |
//! | `drawings` puts lines together | `stacking` and `grid` for rows, `pairs`, and the `ledger` for remarks |
//!
//! Numbers and marks are data, and words are padding. Outside comments, a text is passed over only
//! if `padding` counts too little data in it for a board, and `content` finds no constraint in it.
//! Whatever else has the form of no board is an error, and so is a text with two readings.

mod brackets;
mod chess;
mod comments;
mod content;
mod drawing;
mod drawings;
mod forms;
mod grid;
mod labels;
mod ledger;
mod lines;
mod lists;
mod marks;
mod outer;
mod padding;
mod pairs;
mod position;
mod problem;
mod row;
mod scan;
mod short_cut;
mod source;
mod stacking;
mod table;

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use source::Source as PlainLines;

use crate::board::Board;
use crate::error::Error;
use content::Content;
use drawings::{Drawings, Found};
use position::Position;

/// Reads any number of boards, and works out the form of each by itself.
///
/// | Form | The board `1 3 0 2` |
/// |---|---|
/// | List from 0 | `1 3 0 2`, `1,3,0,2`, `[1, 3, 0, 2]`, `1302` |
/// | List from 1, which holds n and no 0 | `2 4 1 3` |
/// | (row, column) pairs | `[(0, 1), (1, 3), (2, 0), (3, 2)]`, `queen(1,2) queen(2,4) …` |
/// | Grid, one row a line | `.Q..`, `. Q . .` or `0 1 0 0`, with or without a frame and labels |
/// | LeetCode | `[[".Q..","...Q","Q...","..Q."]]` |
/// | Algebraic | `b4 d3 a2 c1`, `Qb4, Qd3, Qa2, Qc1` |
/// | FEN | `1Q2/3Q/Q3/2Q1` |
///
/// Comments after `#` or `//` are passed over, and so are titles, labels and figures that have too
/// few numbers and marks to hold a board. The text may be UTF-8, or UTF-16 with a byte-order mark,
/// and have any line ends.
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
    has_begun: bool,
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
        let drawings = Drawings::new(input, Content::Boards);
        Self { drawings, has_begun: false, has_ended: false }
    }

    /// Reads each line by itself, and gives exactly one verdict for it.
    pub fn line_by_line(input: R) -> impl Iterator<Item = Result<Verdict, Error>> {
        let mut source = PlainLines::new(input, 2_000_000_000);
        std::iter::from_fn(move || {
            let line = source.next().transpose()?;
            Some(line.map(|(line, text)| Verdict { line, board: text.parse() }))
        })
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Verdict, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = match self.drawings.next() {
            Ok(None) if self.has_begun => None,
            found => Some(found.and_then(judge)),
        };
        self.has_begun = true;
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
        judge(Drawings::new(text.as_bytes(), Content::Boards).only()?)?.board
    }
}

/// The verdict on a drawing, or the error of a text that should have had one.
#[inline]
fn judge(found: Option<Found>) -> Result<Verdict, Error> {
    let none = "expected a board, such as a grid or `1 3 0 2`, found none";
    let Found { start, drawing } = found.ok_or_else(|| Position::START.error(none))?;
    Ok(Verdict { line: start.line, board: drawing.judge()? })
}
