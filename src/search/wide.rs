//! The rules for a board of any size.

use super::Rules;
use crate::board::Square;
use crate::problem::{OpenSquares, Problem};

/// Tests squares one by one against a bit for each line, so it needs O(n) memory in all.
#[derive(Clone, Debug)]
pub(crate) struct Wide {
    /// Its attacks include those of `placed`.
    open: OpenSquares,
    /// The queens that the search has placed, by depth.
    placed: Vec<Square>,
}

impl Wide {
    pub(crate) fn new(problem: &Problem) -> Self {
        Self { open: OpenSquares::new(problem), placed: Vec::new() }
    }
}

impl Rules for Wide {
    /// How many of the open columns have been tried.
    type Frame = usize;

    fn height(&self) -> usize {
        self.open.rows.len()
    }

    fn row(&self, depth: usize) -> usize {
        self.open.rows[depth]
    }

    fn root(&self) -> usize {
        0
    }

    fn next_column(&mut self, tried: &mut usize, depth: usize) -> Option<usize> {
        for queen in self.placed.drain(depth..) {
            self.open.attacks.toggle(queen);
        }
        let row = self.row(depth);
        let mut untried = self.open.columns[*tried..].iter().copied().inspect(|_| *tried += 1);
        untried.find(|&column| self.open.allows(Square { row, column }))
    }

    fn place(&mut self, _: &usize, depth: usize, column: usize) -> usize {
        let queen = Square { row: self.row(depth), column };
        self.open.attacks.toggle(queen);
        self.placed.push(queen);
        0
    }
}
