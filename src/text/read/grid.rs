//! A whole grid, and what its marks mean.

use itertools::Itertools;

use super::chess;
use super::fault::Position;
use super::row::Row;
use crate::{Board, Error, Problem, Square};

/// As many rows as each has squares, and where each starts. There is at least one.
#[derive(Debug)]
pub(super) struct Grid(pub(super) Vec<(Position, Row)>);

impl Grid {
    pub(super) fn start(&self) -> Position {
        self.0[0].0
    }

    pub(super) fn last_row(&self) -> &(Position, Row) {
        &self.0[self.0.len() - 1]
    }

    /// The outer error is a grid that cannot be read, and the inner one a board that is invalid.
    pub(super) fn judge(&self) -> Result<Result<Board, Error>, Error> {
        let queen = self.queen_mark()?;
        let queens = self.squares().filter(|&(_, mark)| mark == queen).map(|(square, _)| square);
        Ok(chess::judge(self.0.len(), queens))
    }

    /// `Q` if there is one. Otherwise the mark that stands once in each row.
    fn queen_mark(&self) -> Result<u8, Error> {
        let (start, first_row) = &self.0[0];
        let only = |marks: &[u8]| self.squares().all(|(_, mark)| marks.contains(&mark));
        if self.0.iter().any(|(_, row)| row.marks.contains(&b'Q')) || only(b".") {
            return Ok(b'Q');
        }
        if only(b"01") {
            return Ok(b'1');
        }
        let is_once_in =
            |row: &Row, mark| row.marks.iter().filter(|&&other| other == mark).count() == 1;
        let candidates = first_row.marks.iter().copied().unique();
        let candidates =
            candidates.filter(|&mark| self.0.iter().all(|(_, row)| is_once_in(row, mark)));
        match candidates.map(char::from).collect_vec()[..] {
            [queen] => Ok(queen as u8),
            [] => Err(start.error(
                "expected Q, or another mark that stands once in each row, so write the queens as Q",
            )),
            [one, other, ..] => Err(start.error(format_args!(
                "the queens could be {one:?} or {other:?}, as both stand once in each row, so write them as Q"
            ))),
        }
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub(super) fn to_problem(&self) -> Result<Problem, Error> {
        self.squares().try_fold(Problem::new(self.0.len())?, |problem, (square, mark)| {
            let (start, _) = self.0[square.row];
            let two_readings = |readings| {
                let mark = char::from(mark);
                start.error(format_args!(
                    "the {mark:?} on {square} could be {readings}, so write Q for a queen, x for a blocked square and a dot for an open one"
                ))
            };
            match mark {
                b'Q' => problem.queen(square.row, square.column).map_err(|error| start.error(error)),
                b'x' | b'#' => problem.block(square.row, square.column),
                b'1' => Err(two_readings("a queen or a blocked square")),
                b'*' | b'o' => Err(two_readings("a queen, an open square or a blocked one")),
                _ => Ok(problem),
            }
        })
    }

    fn squares(&self) -> impl Iterator<Item = (Square, u8)> {
        self.0.iter().enumerate().flat_map(|(row, (_, Row { marks, .. }))| {
            marks.iter().enumerate().map(move |(column, &mark)| (Square { row, column }, mark))
        })
    }
}
