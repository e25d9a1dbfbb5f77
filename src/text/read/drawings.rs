//! From lines to whole boards.
//!
//! Most lines mean the same wherever they stand. A few depend on their neighbours:
//!
//! | Line | Beside the rows of a grid | Elsewhere |
//! |---|---|---|
//! | `0 1 0 0` | a row of a matrix | a list |
//! | `0 1 2 3` | the labels of the columns | a list |
//! | `1 . Q . .` | a row after its number, if the next has one too | a row that holds a 1 |
//! | `#..#` or `----` | a row, if it has their width and marks | a comment or a rule |

use std::io::Read;

use super::chess::{self, Queens};
use super::draft::Draft;
use super::fault::Position;
use super::grid::Grid;
use super::line::Line;
use super::lines::Lines;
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

/// The top or bottom row of a grid, beside which column labels can stand.
#[derive(Clone, Copy, Debug)]
struct Edge {
    line: u64,
    width: usize,
    is_labelled: bool,
}

impl Edge {
    fn of(start: Position, row: &Row) -> Self {
        let row = row.clone().drop_labels(row.likely_labels());
        Self { line: start.line, width: row.width(), is_labelled: row.labels.contains(&true) }
    }

    fn takes_labels(self, start: Position, count: usize) -> bool {
        self.width == count && (self.is_labelled || self.line.abs_diff(start.line) == 1)
    }
}

/// Puts the lines of a text together.
#[derive(Debug)]
pub(super) struct Drawings<R> {
    lines: Lines<R>,
    /// Whether the text is a problem, in which `#` is a mark whatever the other rows hold.
    is_problem: bool,
    has_found_any: bool,
    /// The bottom of the last drawing, if that was a grid.
    above: Option<Edge>,
}

impl<R: Read> Drawings<R> {
    pub(super) fn of_boards(input: R) -> Self {
        Self { lines: Lines::new(input), is_problem: false, has_found_any: false, above: None }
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
        let above = self.above.take();
        let mut draft = Draft::default();
        while let Some((start, line)) = self.lines.next()? {
            let drawing = match line {
                Line::List(columns) if self.are_labels(start, &columns, above)? => continue,
                Line::List(columns) => Drawing::List(columns),
                Line::Algebraic(queens) => Drawing::Algebraic(queens),
                Line::Fen(queens) => Drawing::Fen(queens),
                Line::Row(row) if row.is_doubtful => match draft.push_doubtful(start, row) {
                    Some(grid) => return Ok(Some(self.finish(grid))),
                    None => continue,
                },
                Line::Row(row) => match row.to_bits() {
                    Some(bits) if !self.starts_matrix(&bits)? => Drawing::List(bits),
                    _ => {
                        return self
                            .read_grid(draft, start, row)
                            .map(|grid| Some(self.finish(grid)));
                    }
                },
                Line::Break => {
                    draft = Draft::default();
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
        let below = self.lines.peek_row()?.map(|(start, row)| Edge::of(start, row));
        Ok(above.into_iter().chain(below).any(|edge| edge.takes_labels(start, list.len())))
    }

    /// Whether a line of 0s and 1s has another row below it, or what was meant to be one.
    fn starts_matrix(&mut self, bits: &[usize]) -> Result<bool, Error> {
        let is_sparse = |list: &[usize]| list.iter().filter(|&&number| number != 0).count() == 1;
        Ok(match self.lines.peek()? {
            Some((_, Line::Row(_))) => true,
            Some((_, Line::List(list))) => is_sparse(bits) && is_sparse(list),
            _ => false,
        })
    }

    /// Reads the grid whose first sure row is `model`. The draft holds the doubtful ones above.
    fn read_grid(&mut self, mut draft: Draft, start: Position, model: Row) -> Result<Grid, Error> {
        let mut labels = model.likely_labels();
        if labels != model.labels {
            let below = self.lines.peek_row()?.map_or(labels, |(_, row)| row.likely_labels());
            labels = [0, 1].map(|end| model.labels[end] || (labels[end] && below[end]));
        }
        let model = model.drop_labels(labels);
        let size = model.width();
        if size > MAX_PICTURE_SIZE {
            return Err(start.error(row::too_wide()));
        }
        let is_problem = self.is_problem;
        let belongs = |row: &Row| !row.is_doubtful || row.fits(&model, is_problem);
        draft.retain(belongs);
        draft.push(start, model.clone(), size)?;
        while draft.height() < size {
            match self.lines.next()? {
                Some((start, Line::Row(row))) if belongs(&row) => {
                    draft.push(start, row.drop_labels(labels), size)?
                }
                Some((_, Line::Row(_))) => {}
                Some((_, Line::List(_))) => return Err(self.lines.stray_digit()),
                _ => break,
            }
        }
        if draft.depends_on_next_row()
            && let Some((start, row)) = self.lines.peek_row()?
        {
            draft.check_next_row(start, row)?;
        }
        draft.finish(size)
    }

    fn finish(&mut self, grid: Grid) -> (Position, Drawing) {
        let (start, row) = grid.last_row();
        self.above = Some(Edge::of(*start, row));
        (grid.start(), Drawing::Grid(grid))
    }
}
