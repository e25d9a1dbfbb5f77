//! The generator's `safe_columns`: which squares of a row the queens above it leave.

use crate::board::Square;
use crate::engine::{Node, RowMasks};
use crate::problem::{OpenSquares, Problem};
use crate::simd::MAX_WIDTH;

/// Finds the safe squares of a problem's open rows. The *depth* of such a row is the number of open
/// rows above it.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would slow the first small board by a tenth")]
pub(super) enum SafeColumns {
    /// Before [`Self::set_up`].
    Unused(Problem),
    /// A row fits a word, so its [`Node`] has every attack from above.
    Narrow(RowMasks),
    /// The attacks are kept here for all rows at once, and nodes mean nothing.
    Wide(OpenSquares),
}

impl SafeColumns {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self::Unused(problem)
    }

    /// Works out the open squares. Returns the node of the top open row, and the number of open rows.
    pub(super) fn set_up(&mut self) -> (Node, usize) {
        let Self::Unused(problem) = self else { unreachable!("a stack starts once") };
        let rows = problem.open_rows();
        if problem.size() > MAX_WIDTH {
            *self = Self::Wide(OpenSquares::new(problem));
            return (Node::default(), rows);
        }
        let masks = RowMasks::new(problem);
        let top_row = masks.root();
        *self = Self::Narrow(masks);
        (top_row, rows)
    }

    /// The leftmost safe column from `first` on, in the `row` at `depth`, and what a queen there leaves
    /// of the next row. Columns that plainly lead to no solution may be passed over.
    #[inline(always)]
    pub(super) fn leftmost(&self, depth: usize, row: Node, first: usize) -> Option<(usize, Node)> {
        match self {
            Self::Narrow(masks) => masks.leftmost(depth, row, first),
            Self::Wide(open) => Some((scan(open, depth, first)?, row)),
            Self::Unused(_) => None,
        }
    }

    /// Notes that a queen has been put in `column` of the row at `depth`, or taken from there.
    #[inline(always)]
    pub(super) fn toggle(&mut self, depth: usize, column: usize) {
        if let Self::Wide(open) = self {
            open.attacks.toggle(Square { row: open.rows[depth], column });
        }
    }
}

/// Tries the open columns from `first` on, in the row at `depth`, until one is safe.
fn scan(open: &OpenSquares, depth: usize, first: usize) -> Option<usize> {
    let row = *open.rows.get(depth)?;
    let columns = &open.columns[open.columns.partition_point(|&column| column < first)..];
    columns.iter().copied().find(|&column| open.allows(Square { row, column }))
}
