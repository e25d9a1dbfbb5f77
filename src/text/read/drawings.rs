//! From lines to whole boards.
//!
//! Most lines mean the same wherever they stand. Three kinds depend on their neighbours:
//!
//! | Line | Beside the rows of a grid | Elsewhere |
//! |---|---|---|
//! | `0 1 0 0` | a row of a matrix | a list |
//! | `0 1 2 3` | the labels of the columns | a list |
//! | `#..#` or `----` | a row, if it has their width and marks | a comment or a rule |

use std::io::Read;

use super::chess::{self, Queens};
use super::fault::Position;
use super::grid::Grid;
use super::line::{self, Line, Lines};
use super::pieces::{Piece, Pieces};
use super::row::{self, Row};
use crate::text::format::MAX_PICTURE_SIZE;
use crate::{Board, Error};

/// One whole board, as it was written.
#[derive(Debug)]
pub(super) enum Drawing {
    List(Vec<usize>),
    Algebraic(Queens),
    Fen(Queens),
    Grid(Grid),
}

impl Drawing {
    /// The outer error is a drawing that cannot be read, and the inner one a board that is invalid.
    #[inline]
    pub(super) fn judge(self) -> Result<Result<Board, Error>, Error> {
        match self {
            Self::List(columns) => Ok(Board::try_from(columns)),
            Self::Algebraic(queens) | Self::Fen(queens) => {
                Ok(chess::judge(queens.size, queens.squares))
            }
            Self::Grid(grid) => grid.judge(),
        }
    }
}

type Rows = Vec<(Position, Row)>;

/// Puts the lines of a text together.
#[derive(Debug)]
pub(super) struct Drawings<R> {
    pieces: Pieces<R>,
    /// Lines that have been parsed but not used.
    ahead: Lines,
    /// Whether the text is a problem, in which `#` is a mark whatever the other rows hold.
    is_problem: bool,
    has_found_any: bool,
    /// What column labels below the last drawing would have to match, if that was a grid.
    last_row: Option<Edge>,
}

/// The top or bottom row of a grid, beside which column labels can stand.
#[derive(Clone, Copy, Debug)]
struct Edge {
    line: u64,
    width: usize,
    is_labelled: bool,
}

impl Edge {
    fn of(start: Position, row: &Row) -> Self {
        Self { line: start.line, width: row.width(), is_labelled: row.is_labelled }
    }

    fn takes_labels(self, start: Position, count: usize) -> bool {
        self.width == count && (self.is_labelled || self.line.abs_diff(start.line) == 1)
    }
}

impl<R: Read> Drawings<R> {
    pub(super) fn of_boards(input: R) -> Self {
        let (pieces, ahead) = (Pieces::new(input), Lines::new());
        Self { pieces, ahead, is_problem: false, has_found_any: false, last_row: None }
    }

    pub(super) fn of_problem(input: R) -> Self {
        Self { is_problem: true, ..Self::of_boards(input) }
    }

    /// The one drawing that the text holds.
    pub(super) fn only(mut self) -> Result<(Position, Drawing), Error> {
        let first = self.next()?.expect("a text with no drawing is an error");
        match self.next()? {
            Some((second, _)) => Err(second.error("expected one board, found a second")),
            None => Ok(first),
        }
    }

    /// The next drawing and where it starts. A text that has none at all is an error.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Position, Drawing)>, Error> {
        let drawing = self.read_drawing()?;
        self.has_found_any |= drawing.is_some();
        if !self.has_found_any {
            return Err(Position::START.error(if self.is_problem {
                "expected a problem, such as a grid or `letting n = 8`, found none"
            } else {
                "expected a board, such as a grid or `1 3 0 2`, found none"
            }));
        }
        Ok(drawing)
    }

    #[inline]
    fn read_drawing(&mut self) -> Result<Option<(Position, Drawing)>, Error> {
        let last_row = self.last_row.take();
        let mut doubtful = Rows::new();
        while let Some((start, line)) = self.next_line()? {
            let drawing = match line {
                Line::List(columns) if self.are_labels(start, &columns, last_row)? => continue,
                Line::List(columns) => Drawing::List(columns),
                Line::Algebraic(queens) => Drawing::Algebraic(queens),
                Line::Fen(queens) => Drawing::Fen(queens),
                Line::Row(row) if row.is_doubtful => {
                    doubtful.push((start, row));
                    match square_of_doubtful(&mut doubtful) {
                        Some(rows) => return Ok(Some(self.finish_grid(rows))),
                        None => continue,
                    }
                }
                Line::Row(row) => match row.to_bits() {
                    Some(bits) if !self.starts_matrix(&bits)? => Drawing::List(bits),
                    _ => return self.read_grid(doubtful, start, row).map(Some),
                },
                Line::Break => {
                    doubtful.clear();
                    continue;
                }
            };
            return Ok(Some((start, drawing)));
        }
        Ok(None)
    }

    /// Whether a list only numbers the columns of the grid above or below it.
    #[inline]
    fn are_labels(
        &mut self,
        start: Position,
        list: &[usize],
        above: Option<Edge>,
    ) -> Result<bool, Error> {
        if !list.iter().copied().eq(0..list.len()) {
            return Ok(false);
        }
        let below = match self.peek_past_doubtful()? {
            Some((start, Line::Row(row))) => Some(Edge::of(*start, row)),
            _ => None,
        };
        Ok(above.into_iter().chain(below).any(|edge| edge.takes_labels(start, list.len())))
    }

    /// Whether a line of 0s and 1s has another row below it, or what was meant to be one.
    fn starts_matrix(&mut self, bits: &[usize]) -> Result<bool, Error> {
        let is_sparse = |list: &[usize]| list.iter().filter(|&&number| number != 0).count() == 1;
        Ok(match self.peek_past_doubtful()? {
            Some((_, Line::Row(_))) => true,
            Some((_, Line::List(list))) => is_sparse(bits) && is_sparse(list),
            _ => false,
        })
    }

    /// Reads the grid whose first sure row is `model`, and which may start among the rows above.
    fn read_grid(
        &mut self,
        mut rows: Rows,
        start: Position,
        model: Row,
    ) -> Result<(Position, Drawing), Error> {
        let size = model.width();
        if size > MAX_PICTURE_SIZE {
            return Err(start.error(row::too_wide()));
        }
        let is_problem = self.is_problem;
        let known = model.marks.clone();
        let fits = |row: &Row| {
            let usual: &[u8] = match (row.is_uniform(), is_problem) {
                (false, _) => b"Qx#.",
                (true, true) => b"#",
                (true, false) => b"",
            };
            row.width() == size
                && row.marks.iter().all(|mark| usual.contains(mark) || known.contains(mark))
        };
        rows.retain(|(_, row)| fits(row));
        rows.push((start, model));
        while rows.len() < size {
            match self.next_line()? {
                Some((_, Line::Row(row))) if row.is_doubtful && !fits(&row) => {}
                Some((start, Line::Row(row))) if row.width() == size => rows.push((start, row)),
                Some((start, Line::Row(row))) => {
                    let found = row.width();
                    let reason = format_args!(
                        "expected a row of {size} squares like those above, found {found}"
                    );
                    return Err(start.error(reason));
                }
                Some((start, Line::List(_))) => {
                    // A matrix with a stray digit: reading the line as a row finds it.
                    let text = &self.pieces.text;
                    Row::parse(text).map_err(|fault| fault.locate(text, start))?;
                    break;
                }
                _ => break,
            }
        }
        if rows.len() != size {
            let found = rows.len();
            let reason =
                format_args!("expected {size} rows in this grid of width {size}, found {found}");
            return Err(rows[0].0.error(reason));
        }
        if size == 1 {
            self.refuse_lone_queens(start)?;
        }
        Ok(self.finish_grid(rows))
    }

    /// Queens that only spaces put in their columns would each pass for a board of size 1.
    fn refuse_lone_queens(&mut self, start: Position) -> Result<(), Error> {
        match self.peek_past_doubtful()? {
            Some((next, Line::Row(_))) if next.line == start.line + 1 => Err(start.error(
                "this is either a 1×1 board or a row with blank squares, so put a blank line after it or a dot on each empty square",
            )),
            _ => Ok(()),
        }
    }

    fn finish_grid(&mut self, rows: Rows) -> (Position, Drawing) {
        self.last_row = rows.last().map(|(start, row)| Edge::of(*start, row));
        (rows[0].0, Drawing::Grid(Grid(rows)))
    }

    #[inline]
    fn next_line(&mut self) -> Result<Option<(Position, Line)>, Error> {
        while self.ahead.is_empty() && self.read_ahead()? {}
        Ok(self.ahead.pop_front())
    }

    /// The next line that is surely no comment, unless it is further off than a grid is high.
    fn peek_past_doubtful(&mut self) -> Result<Option<&(Position, Line)>, Error> {
        let mut index = 0;
        while index < MAX_PICTURE_SIZE {
            while self.ahead.len() <= index && self.read_ahead()? {}
            match self.ahead.get(index) {
                Some((_, Line::Row(row))) if row.is_doubtful => index += 1,
                _ => break,
            }
        }
        Ok(self.ahead.get(index))
    }

    /// Parses one more piece, if there is one.
    #[inline]
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let Some(piece) = self.pieces.next()? else {
            return Ok(false);
        };
        let (text, start) = (self.pieces.text.as_str(), self.pieces.start);
        match piece {
            Piece::Close => self.ahead.push_back((start, Line::Break)),
            Piece::Text => line::parse_into(&mut self.ahead, text, start)?,
        }
        Ok(true)
    }
}

/// Takes the last of `rows`, if they make a grid even though each could be a comment. That is a
/// grid whose first column is all `#`.
fn square_of_doubtful(rows: &mut Rows) -> Option<Rows> {
    if rows.len() > 2 * MAX_PICTURE_SIZE {
        rows.drain(..MAX_PICTURE_SIZE);
    }
    let size = rows.last()?.1.width();
    let first = rows.len().checked_sub(size)?;
    let lines = rows[first].0.line..;
    let is_block = rows[first..]
        .iter()
        .zip(lines)
        .all(|((start, row), line)| start.line == line && row.width() == size);
    (is_block && !rows[first..].iter().all(|(_, row)| row.is_uniform()))
        .then(|| rows.split_off(first))
}
