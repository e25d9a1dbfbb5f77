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
        /// The queen's square.
        square: Square,
    },
    /// A square is tried, and found to be under attack.
    #[non_exhaustive]
    Conflict {
        /// The square that was tried.
        square: Square,
        /// The topmost queen that attacks the square.
        attacker: Square,
        /// The line that the square and the attacker share.
        line: Line,
    },
    /// A queen is taken back, because everything below her has been tried.
    #[non_exhaustive]
    TakeBack {
        /// The square that the queen leaves.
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
/// each safe square. So the solutions come in lexicographic order, and the last step leaves the
/// board empty.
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
    /// The columns of the queens on the board, from the top row down.
    queens: Vec<usize>,
    next: Action,
}

/// What a [`Trace`] does next.
#[derive(Clone, Copy, Debug)]
enum Action {
    /// Tries this column in the row below the queens.
    Try { column: usize },
    /// Reports the full board.
    Report,
    /// Takes back the lowest queen. With no queen left, the search is over.
    TakeBack,
}

impl Trace {
    /// The search of the empty board of size `n`.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn new(n: usize) -> Self {
        let mut trace =
            Self { size: Problem::empty(n).size(), queens: Vec::new(), next: Action::Report };
        trace.start_row();
        trace
    }

    /// Goes on with the row below the queens, or with the solution if every row has a queen.
    fn start_row(&mut self) {
        let is_full = self.queens.len() == self.size;
        self.next = if is_full { Action::Report } else { Action::Try { column: 0 } };
    }

    /// Goes on to the right of `column`, or back up a row if `column` is the last.
    fn move_past(&mut self, column: usize) {
        let column = column + 1;
        self.next = if column < self.size { Action::Try { column } } else { Action::TakeBack };
    }

    fn try_square(&mut self, square: Square) -> Step {
        if let Some((attacker, line)) = board::attacker(&self.queens, square) {
            self.move_past(square.column);
            return Step::Conflict { square, attacker, line };
        }
        self.queens.push(square.column);
        self.start_row();
        Step::Place { square }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = match self.next {
            Action::Try { column } => self.try_square(Square { row: self.queens.len(), column }),
            Action::Report => {
                self.next = Action::TakeBack;
                Step::Solution { placement: self.queens.clone() }
            }
            Action::TakeBack => {
                let column = self.queens.pop()?;
                self.move_past(column);
                Step::TakeBack { square: Square { row: self.queens.len(), column } }
            }
        };
        Some(step)
    }
}

impl FusedIterator for Trace {}
