//! The generator's `safe_columns`, in two forms: with bit masks where a row fits a word, and square
//! by square on a wider board.

use std::mem;

use crate::board::Square;
use crate::engine::{Node, RowMasks};
use crate::problem::OpenSquares;

/// Finds the safe squares of a list of rows, where the index of a row is its *depth*. A row that has a
/// given queen is safe only on her square.
pub(super) trait SafeColumns {
    /// How far the loop over one row's safe columns has come.
    type Frame: Copy;

    /// The loop over the top row.
    fn first_frame(&self) -> Self::Frame;

    /// A loop that is yet to start, without the columns before `first`.
    fn starting_at(frame: Self::Frame, first: usize) -> Self::Frame;

    /// Puts a queen on the next safe square of the loop `frame`, which is over the row at `depth`.
    /// Returns her column, and the loop over the next row. Plain dead ends may be passed over.
    fn place_next(&mut self, depth: usize, frame: &mut Self::Frame)
    -> Option<(usize, Self::Frame)>;

    /// Takes back the last queen of `prefix`.
    fn take_back(&mut self, prefix: &[usize]);
}

/// Each frame has its own attacks, so there is nothing to take back.
impl SafeColumns for RowMasks {
    type Frame = Node;

    #[inline]
    fn first_frame(&self) -> Node {
        self.root()
    }

    #[inline]
    fn starting_at(node: Node, first: usize) -> Node {
        Node { untried: node.untried & (u64::MAX << first) as u32, ..node }
    }

    #[inline(always)]
    fn place_next(&mut self, depth: usize, node: &mut Node) -> Option<(usize, Node)> {
        self.next_child(depth, node)
    }

    #[inline]
    fn take_back(&mut self, _: &[usize]) {}
}

/// The attacks are kept once for all frames, so that memory is O(n).
impl SafeColumns for OpenSquares {
    /// The leftmost column that is yet to be tried.
    type Frame = usize;

    fn first_frame(&self) -> usize {
        0
    }

    fn starting_at(_: usize, first: usize) -> usize {
        first
    }

    fn place_next(&mut self, depth: usize, first: &mut usize) -> Option<(usize, usize)> {
        let row = *self.rows.get(depth)?;
        if let Some(given) = self.problem().queen_in(row) {
            let is_untried = mem::replace(first, usize::MAX) <= given.column;
            return is_untried.then_some((given.column, 0));
        }
        let tried = self.columns.partition_point(|column| column < first);
        let mut squares = self.columns[tried..].iter().map(|&column| Square { row, column });
        let queen = squares.find(|&square| self.allows(square))?;
        self.attacks.toggle(queen);
        *first = queen.column + 1;
        Some((queen.column, 0))
    }

    fn take_back(&mut self, prefix: &[usize]) {
        let depth = prefix.len() - 1;
        let row = self.rows[depth];
        if !self.problem().is_given(row) {
            self.attacks.toggle(Square { row, column: prefix[depth] });
        }
    }
}
