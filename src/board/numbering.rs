//! A number for each line of a board, so that lines can index an array.

use std::ops::Range;

use super::square::{Diagonal, Line, Square};

/// The numbers of the lines on a board of size n.
///
/// ```text
/// 0       n          2n        4n              6n
/// | rows  | columns  |  sums   |  differences  |
/// ```
///
/// Going one row down from a square adds one to the numbers of both its diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    size: usize,
}

impl Numbering {
    #[inline]
    pub(crate) fn new(size: usize) -> Self {
        Self { size }
    }

    /// The length of an array that has a place for every line.
    pub(crate) fn len(self) -> usize {
        6 * self.size
    }

    /// The numbers of all rows, all columns, all sums and all differences.
    #[inline]
    pub(crate) fn directions(self) -> [Range<usize>; 4] {
        let n = self.size;
        [0..n, n..2 * n, 2 * n..4 * n, 4 * n..6 * n]
    }

    /// The number of a line that crosses the board.
    #[inline]
    pub(crate) fn of(self, line: Line) -> usize {
        match line {
            Line::Row { row } => row,
            Line::Column { column } => self.size + column,
            Line::Diagonal { diagonal: Diagonal::Sum(sum) } => 2 * self.size + sum,
            Line::Diagonal { diagonal: Diagonal::Difference(difference) } => {
                (5 * self.size).wrapping_add_signed(difference)
            }
        }
    }

    /// The diagonal that has this `number`.
    pub(crate) fn diagonal(self, number: usize) -> Diagonal {
        if number < 4 * self.size {
            Diagonal::Sum(number - 2 * self.size)
        } else {
            Diagonal::Difference(number.wrapping_sub(5 * self.size).cast_signed())
        }
    }

    /// The numbers of the row, the column, the sum and the difference of a square.
    #[inline]
    pub(crate) fn through(self, square: Square) -> [usize; 4] {
        let [row, column, sum, difference] = square.lines();
        [self.of(row), self.of(column), self.of(sum), self.of(difference)]
    }
}
