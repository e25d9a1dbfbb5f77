//! From one solution to all of them.
//!
//! Lift the queens of the last few open rows, and search that *window* for every way to put them
//! back. Then double it, and so on until it is the whole board. Each window finds the solutions
//! of the one before again, and knows them by the queens that were lifted last being home.
//!
//! ```text
//! first solution   a b c d e f g h
//! window 1         a b c d e f ? ?    all but g h
//! window 2         a b c d ? ? ? ?    all but e f ? ?
//! window 3         ? ? ? ? ? ? ? ?    all but a b c d ? ? ? ?
//! ```
//!
//! On a roomy board, a window of a few dozen rows has more solutions than anyone will ask for.

use crate::board::Square;
use crate::problem::{OpenSquares, Problem};

/// The rows of the first window. Fewer are quicker to set up, but may hold no other solution.
const FIRST_ROWS: usize = 16;

/// A solution whose last open rows are being searched again.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// The rows and columns of the window, with every queen outside it in place.
    pub(crate) open: OpenSquares,
    /// The first solution outside the window, and the latest inside it.
    pub(crate) placement: Vec<usize>,
    /// The queens of the first solution that the latest widening lifted.
    lifted: Vec<Square>,
    /// The rows from this one down are in the window, or given.
    top: usize,
}

impl Window {
    /// A window of no rows on a solution, all of whose queens are among the attacks of `open`.
    pub(crate) fn shut(open: OpenSquares, placement: Vec<usize>) -> Self {
        Self { open, top: placement.len(), placement, lifted: Vec::new() }
    }

    /// A window of all the open rows, for when no solution is known. They are yet to be read.
    pub(crate) fn whole(problem: &Problem) -> Self {
        let (open, placement) =
            (OpenSquares::unread(problem, Vec::new()), problem.given_placement());
        Self { open, placement, lifted: Vec::new(), top: 0 }
    }

    /// Doubles the window, and says whether it grew.
    pub(crate) fn widen(&mut self) -> bool {
        self.lifted.clear();
        self.lift(self.open.rows.len().max(FIRST_ROWS));
        !self.lifted.is_empty()
    }

    /// Lets the latest widening go all the way.
    pub(crate) fn widen_fully(&mut self) {
        self.lift(usize::MAX);
    }

    /// Whether a solution in this window lies outside every earlier one.
    pub(crate) fn is_new(&self, solution: &[usize]) -> bool {
        let is_home = |queen: &Square| solution[queen.row] == queen.column;
        self.lifted.is_empty() || !self.lifted.iter().all(is_home)
    }

    fn lift(&mut self, rows: usize) {
        let problem = self.open.problem().clone();
        for row in (0..self.top).rev().filter(|&row| !problem.is_given(row)).take(rows) {
            let queen = Square { row, column: self.placement[row] };
            self.open.lift(queen);
            self.lifted.push(queen);
            self.top = row;
        }
    }
}
