//! The textbook search, one step at a time.

use std::iter::FusedIterator;

use crate::board::{self, Line, Square};
use crate::problem::Problem;

/// One thing that the textbook search does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A queen is put on a safe square.
    #[non_exhaustive]
    Place {
        /// Her square.
        square: Square,
    },
    /// A square is tried, and found to be under attack.
    #[non_exhaustive]
    Conflict {
        /// The square that was tried.
        square: Square,
        /// The topmost queen that attacks it.
        attacker: Square,
        /// The line that the two share.
        line: Line,
    },
    /// A queen is taken back, because everything below her has been tried.
    #[non_exhaustive]
    TakeBack {
        /// The square that she leaves.
        square: Square,
    },
    /// Every row has a queen.
    #[non_exhaustive]
    Solution {
        /// Element r is the column of the queen in row r.
        placement: Vec<usize>,
    },
}

/// The steps of the textbook backtracking search, for teaching and for visualisers.
///
/// The search tries every square of a row from left to right, and goes on to the next row from
/// each safe one. So its solutions come in lexicographic order, and it ends on an empty board.
///
/// ```
/// use queens::{Step, Trace};
///
/// let until_solved = Trace::new(8).take_while(|step| !matches!(step, Step::Solution { .. }));
/// let tries = until_solved.filter(|step| !matches!(step, Step::TakeBack { .. }));
/// assert_eq!(tries.count(), 876);
/// ```
///
/// A step takes O(n) time at most, and the memory is that of the queens on the board.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Trace {
    size: usize,
    /// The queens on the board, from the top row down.
    queens: Vec<usize>,
    /// The column to try next in the row below them. Below a full board, 0 stands for the
    /// solution that is yet to be reported.
    column: usize,
}

impl Trace {
    /// The search of the empty board of size `n`.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn new(n: usize) -> Self {
        Self { size: Problem::empty(n).size(), queens: Vec::new(), column: 0 }
    }

    fn try_square(&mut self, square: Square) -> Step {
        if let Some((attacker, line)) = board::attacker(&self.queens, square) {
            self.column += 1;
            return Step::Conflict { square, attacker, line };
        }
        self.queens.push(square.column);
        self.column = 0;
        Step::Place { square }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (row, column) = (self.queens.len(), self.column);
        if row == self.size && column == 0 {
            self.column = 1;
            return Some(Step::Solution { placement: self.queens.clone() });
        }
        if row < self.size && column < self.size {
            return Some(self.try_square(Square { row, column }));
        }
        let column = self.queens.pop()?;
        self.column = column + 1;
        Some(Step::TakeBack { square: Square { row: row - 1, column } })
    }
}

impl FusedIterator for Trace {}
