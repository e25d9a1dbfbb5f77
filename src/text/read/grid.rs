//! A whole grid, and what its marks mean.

use itertools::Itertools;

use super::fault::Position;
use super::placement::Queens;
use super::row::{OTHER, Row, SQUARE};
use super::words::UNDECODED;
use crate::board::Square;
use crate::error::Error;
use crate::problem::Problem;

/// The marks that are empty squares, unless one stands once in each row.
const EMPTY: &[u8] = b". _-0";

/// As many rows as each has squares, and where each starts. There is at least one.
#[derive(Debug)]
pub(super) struct Grid(pub(super) Vec<(Position, Row)>);

impl Grid {
    pub(super) fn to_queens(&self) -> Result<Queens, Error> {
        self.check_filled_by(&[OTHER])?;
        let (queen, mut squares) = (self.queen_mark()?, Vec::with_capacity(self.0.len()));
        for (row, (_, Row { marks, .. })) in self.0.iter().enumerate() {
            let columns = marks.iter().positions(|&mark| mark == queen);
            // Two in a row are enough for the verdict.
            squares.extend(columns.take(2).map(|column| Square { row, column }));
        }
        Ok(Queens::Drawn(self.0.len(), squares))
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub(super) fn to_problem(&self) -> Result<Problem, Error> {
        self.check_filled_by(&[OTHER, UNDECODED])?;
        let mut problem = Problem::new(self.0.len())?;
        for (row, (start, Row { marks, .. })) in self.0.iter().enumerate() {
            for (column, &mark) in marks.iter().enumerate() {
                let two_readings = |readings| {
                    let (mark, square) = (char::from(mark), Square { row, column });
                    start.error(format_args!(
                        "the {mark:?} on {square} could be {readings}, so write Q for a queen, x for a blocked square and a dot for an open one"
                    ))
                };
                problem = match mark {
                    b'Q' => problem.queen(row, column).map_err(|error| start.error(error))?,
                    b'x' | b'#' => problem.block(row, column)?,
                    b'1' => return Err(two_readings("a queen or a blocked square")),
                    b'*' | b'o' => {
                        return Err(two_readings("a queen, an open square or a blocked one"));
                    }
                    _ => problem,
                };
            }
        }
        Ok(problem)
    }

    /// An `unknown` mark is an empty square only if it has half the grid, and no other mark is one.
    #[inline]
    fn check_filled_by(&self, unknown: &[u8]) -> Result<(), Error> {
        match self.0.iter().find(|(_, row)| unknown.iter().any(|mark| row.marks.contains(mark))) {
            Some((start, _))
                if self.count(EMPTY) > 0 || 2 * self.count(unknown) < self.0.len().pow(2) =>
            {
                Err(start.error(format_args!(
                    "expected {SQUARE}, found a mark in this row that is unknown or not UTF-8"
                )))
            }
            _ => Ok(()),
        }
    }

    /// `Q` if there is one. Otherwise the mark that stands once in each row, or else a `1` or `*`
    /// among empty squares.
    fn queen_mark(&self) -> Result<u8, Error> {
        let (start, first_row) = &self.0[0];
        if self.0.iter().any(|(_, row)| row.marks.contains(&b'Q')) {
            return Ok(b'Q');
        }
        if self
            .0
            .iter()
            .all(|(_, row)| row.marks.iter().all(|mark| matches!(mark, b'0' | b'1' | b'.' | b' ')))
        {
            return Ok(b'1');
        }
        let mut candidates = first_row.marks.clone();
        candidates.retain(|&mark| self.0.iter().all(|(_, row)| row.count(&[mark]) == 1));
        match candidates[..] {
            [queen] => Ok(queen),
            [] if self.count(EMPTY) + self.count(b"*") == self.0.len().pow(2) => Ok(b'*'),
            [] => Err(start.error(
                "expected Q, or another mark that stands once in each row, so write the queens as Q",
            )),
            [one, other, ..] => Err(start.error(format_args!(
                "the queens could be {:?} or {:?}, as both stand once in each row, so write them as Q",
                char::from(one),
                char::from(other),
            ))),
        }
    }

    #[inline]
    fn count(&self, marks: &[u8]) -> usize {
        self.0.iter().map(|(_, row)| row.count(marks)).sum()
    }
}
