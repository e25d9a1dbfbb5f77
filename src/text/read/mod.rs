//! Reading boards and problems in whatever form people wrote them.
//!
//! The text passes through three stages, each of which holds as little as one board:
//!
//! ```text
//! bytes ─ source ─▶ characters ─ lines ─▶ lists, pairs and rows ─ drawings ─▶ boards
//! ```
//!
//! Each line is read by `forms`, or is an error, unless it is a comment or `words` finds it to be
//! prose. Where there are two readings, a stage stops with an error.

mod drawings;
mod forms;
mod grid;
mod lines;
mod problem;
mod source;
mod words;

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

pub(crate) use source::Source as PlainLines;

use crate::board::{Attacks, Board, Square};
use crate::error::Error;
use drawings::{Drawings, Found};
use forms::Drawing;
use source::Position;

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
/// Comments after `#` or `//` are passed over, and so is prose that holds no board. The text may
/// be UTF-8 or UTF-16, with any line ends.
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
        Self { drawings: Drawings::new(input, false), has_begun: false, has_ended: false }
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
            drawing => Some(drawing.and_then(judge)),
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
        judge(Drawings::new(text.as_bytes(), false).only()?)?.board
    }
}

/// The verdict on a drawing that was due.
#[inline]
fn judge(drawing: Found) -> Result<Verdict, Error> {
    let none = "expected a board, such as a grid or `1 3 0 2`, found none";
    let (start, drawing) = drawing.ok_or_else(|| Position::START.error(none))?;
    let board = match drawing {
        Drawing::Columns(columns) => Board::try_from(columns),
        Drawing::Squares(squares) => place(squares.len(), &squares),
        Drawing::Fen(size, squares) => place(size, &squares),
        Drawing::Grid(grid) => place(grid.rows.len(), &grid.queens()?),
    };
    Ok(Verdict { line: start.line, board })
}

/// The board with queens on these squares. An attack is named before an empty row.
fn place(size: usize, queens: &[Square]) -> Result<Board, Error> {
    let mut columns = vec![usize::MAX; size];
    queens.iter().for_each(|queen| columns[queen.row] = queen.column);
    if let Some(Ok(board)) = (queens.len() == size).then(|| Board::try_from(columns)) {
        return Ok(board);
    }
    let (mut is_taken, mut attacks) = (vec![false; size], Attacks::new(size));
    for &second in queens {
        let attack = |&first: &Square| Some((first, first.shared_line(second)?));
        if (std::mem::replace(&mut is_taken[second.row], true) || !attacks.is_safe(second))
            && let Some((first, line)) = queens.iter().find_map(attack)
        {
            return Err(Error::Attack { first, second, line });
        }
        attacks.toggle(second);
    }
    Err(Error::EmptyRow { row: is_taken.iter().take_while(|&&is_taken| is_taken).count() })
}
