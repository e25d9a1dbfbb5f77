//! A whole grid, and what its marks mean as a board or as a problem.

use itertools::Itertools;

use super::marks::Mark;
use super::position::Position;
use super::row::{Row, SQUARE};
use super::source::{NOT_UTF8, UNDECODED};
use crate::board::Square;
use crate::error::Error;
use crate::problem::Problem;

/// A row, and where it starts.
#[derive(Clone, Debug)]
pub(super) struct PlacedRow {
    pub(super) start: Position,
    pub(super) row: Row,
}

impl PlacedRow {
    /// An error in this row. Bytes that are not UTF-8 are the likelier cause, if the row has any.
    pub(super) fn error(&self, reason: impl AsRef<str>) -> Error {
        self.start.error(if self.row.other == Some(UNDECODED) { NOT_UTF8 } else { reason.as_ref() })
    }
}

/// As many rows as each has squares. There is at least one.
#[derive(Debug)]
pub(super) struct Grid {
    rows: Vec<PlacedRow>,
    /// Whether the rows had rank numbers.
    pub(super) has_labels: bool,
}

const WRITE_A_PROBLEM: &str =
    "so write Q for a queen, x for a blocked square and a dot for an open one";

impl Grid {
    /// Refuses an unknown mark, unless every empty square has that same mark.
    pub(super) fn new(rows: Vec<PlacedRow>, has_labels: bool) -> Result<Self, Error> {
        let grid = Self { rows, has_labels };
        if let Some(placed) = grid.rows.iter().find(|placed| placed.row.count(Mark::Rank) > 0) {
            return Err(placed.error(format!("expected {SQUARE}, found a number in this row")));
        }
        if let Some(placed) = grid.rows.iter().find(|placed| placed.row.other.is_some())
            && (!grid.rows.iter().filter_map(|placed| placed.row.other).all_equal()
                || grid.squares().any(|(_, mark)| mark != Mark::Other && !mark.is_piece()))
        {
            let reason = format!("expected {SQUARE}, found an unknown mark in this row");
            return Err(placed.error(reason));
        }
        Ok(grid)
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len()
    }

    /// Where the top row starts.
    pub(super) fn top(&self) -> Position {
        self.rows[0].start
    }

    /// Where the bottom row starts.
    pub(super) fn bottom(&self) -> Position {
        self.rows[self.size() - 1].start
    }

    fn squares(&self) -> impl Iterator<Item = (Square, Mark)> {
        self.rows.iter().enumerate().flat_map(|(row, placed)| {
            let marks = placed.row.marks.iter().enumerate();
            marks.map(move |(column, &mark)| (Square { row, column }, mark))
        })
    }

    /// Where the queens are. One too many is enough for the verdict.
    pub(super) fn queens(&self) -> Result<Vec<Square>, Error> {
        let queen = self.queen_mark()?;
        let mut queens = Vec::with_capacity(self.size());
        for (row, placed) in self.rows.iter().enumerate() {
            let columns = placed.row.marks.iter().positions(|&mark| mark == queen);
            let room = self.size() + 1 - queens.len();
            queens.extend(columns.take(room).map(|column| Square { row, column }));
        }
        Ok(queens)
    }

    /// `Q` if there is one, or `1` in a matrix. Otherwise the mark that stands once in each row, or
    /// else a `*` among empty squares.
    fn queen_mark(&self) -> Result<Mark, Error> {
        let rows = || self.rows.iter().map(|placed| &placed.row);
        let has_only =
            |test: fn(Mark) -> bool| rows().all(|row| row.marks.iter().all(|&m| test(m)));
        if rows().any(|row| row.marks.contains(&Mark::Queen)) {
            return Ok(Mark::Queen);
        }
        if has_only(|mark| mark.is_bit() || matches!(mark, Mark::Dot | Mark::Space | Mark::Blank)) {
            return Ok(Mark::One);
        }
        let is_once_a_row = |&mark: &Mark| rows().all(|row| row.count(mark) == 1);
        let candidates = self.rows[0].row.marks.iter().copied().filter(is_once_a_row);
        let reason = match candidates.collect_vec()[..] {
            [queen] if queen != Mark::Other => return Ok(queen),
            [first, second, ..] => format!(
                "the queen could be {} or {}, as each row has one of each",
                first.name(),
                second.name()
            ),
            _ if has_only(|mark| {
                mark == Mark::Star || (!mark.is_piece() && mark != Mark::Other)
            }) =>
            {
                return Ok(Mark::Star);
            }
            _ => "expected Q, or another mark that stands once in each row".to_owned(),
        };
        Err(self.rows[0].error(format!("{reason}, so write the queens as Q")))
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub(super) fn to_problem(&self) -> Result<Problem, Error> {
        // Open and blocked squares may have had different bytes, which now look the same.
        if let Some(placed) = self.rows.iter().find(|placed| placed.row.other == Some(UNDECODED)) {
            return Err(placed.start.error(NOT_UTF8));
        }
        let mut problem = Problem::new(self.size())?;
        for (square, mark) in self.squares() {
            match mark {
                Mark::Queen => {
                    problem
                        .place(square)
                        .map_err(|error| self.rows[square.row].start.error(error))?;
                }
                Mark::Cross | Mark::Hash => problem = problem.block(square.row, square.column)?,
                _ if mark.is_piece() => {
                    let readings = "a queen, an open square or a blocked one";
                    return Err(self.two_readings(square, mark, readings));
                }
                _ => {}
            }
        }
        self.check_empty_marks()?;
        self.check_hashes()?;
        Ok(problem)
    }

    /// Refuses two kinds of empty square, unless they are the board's light and dark squares.
    fn check_empty_marks(&self) -> Result<(), Error> {
        let empty_squares = || self.squares().filter(|(_, mark)| !mark.is_piece());
        let is_one_kind = |shade| {
            let squares = empty_squares().filter(|&(square, _)| shade_of(square) == shade);
            squares.map(|(_, mark)| mark).all_equal()
        };
        if is_one_kind(0) && is_one_kind(1) {
            return Ok(());
        }
        let mut counts = [0; 256];
        empty_squares().for_each(|(_, mark)| counts[mark as usize] += 1_usize);
        let rarest = empty_squares().min_by_key(|&(_, mark)| counts[mark as usize]);
        let readings = "an open square or a blocked one, as the grid has two kinds of empty mark";
        rarest.map_or(Ok(()), |(square, mark)| Err(self.two_readings(square, mark, readings)))
    }

    /// Refuses a `#` on every free square of one shade and on no other.
    fn check_hashes(&self) -> Result<(), Error> {
        let Some((first, _)) = self.squares().find(|&(_, mark)| mark == Mark::Hash) else {
            return Ok(());
        };
        let mut free =
            self.squares().filter(|(_, mark)| !matches!(mark, Mark::Queen | Mark::Cross));
        let is_shading = free
            .all(|(square, mark)| (mark == Mark::Hash) == (shade_of(square) == shade_of(first)));
        if is_shading && self.size() > 1 {
            let readings = "a blocked square or the board's shading";
            return Err(self.two_readings(first, Mark::Hash, readings));
        }
        Ok(())
    }

    fn two_readings(&self, square: Square, mark: Mark, readings: &str) -> Error {
        let reason = format!("the {} on {square} could be {readings}", mark.name());
        self.rows[square.row].error(format!("{reason}, {WRITE_A_PROBLEM}"))
    }
}

/// 0 for the squares that have the colour of the top left one, and 1 for the others.
fn shade_of(square: Square) -> usize {
    (square.row + square.column) % 2
}
