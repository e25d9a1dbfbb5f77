//! Which squares are safe, so that the stack does not have to know.

use crate::board::Square;
use crate::engine::RowMasks;
use crate::kernel::{MAX_WIDTH, Node};
use crate::problem::{OpenSquares, Problem};

/// The squares that a problem and some queens leave. A *depth* counts the open rows from the top.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a small board must not wait for an allocation")]
pub(super) enum SafeSquares {
    /// A row fits a word, so its safe squares are found all at once.
    Narrow {
        rows: RowMasks,
        /// By depth, what the queens above leave of the row, and which of that is yet to be tried.
        nodes: [Node; MAX_WIDTH],
    },
    Wide(Wide),
}

/// Squares that are tested one by one.
#[derive(Clone, Debug)]
pub(super) struct Wide {
    problem: Problem,
    /// Takes O(n) memory, and so waits until it is needed. Its attacks include those of `queens`.
    open: Option<Box<OpenSquares>>,
    queens: Vec<Square>,
}

impl SafeSquares {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        if problem.size() > MAX_WIDTH {
            return Self::Wide(Wide { problem: problem.clone(), open: None, queens: Vec::new() });
        }
        let rows = RowMasks::new(problem);
        Self::Narrow { nodes: [rows.root(); MAX_WIDTH], rows }
    }

    /// Moves the queen at `depth` on to her next safe column, or places her on the first, and lifts
    /// those below. It may pass over a column that leaves the next row no square.
    #[inline(always)]
    pub(super) fn next_column(&mut self, depth: usize) -> Option<usize> {
        let (rows, nodes) = match self {
            Self::Narrow { rows, nodes } => (rows, nodes),
            Self::Wide(wide) => return wide.next_column(depth),
        };
        let mut node = nodes[depth];
        while node.untried != 0 {
            let column = node.untried.trailing_zeros() as usize;
            node.untried &= node.untried - 1;
            if depth + 1 < rows.len() {
                let child = rows.child(node, depth, column);
                if child.untried == 0 {
                    continue;
                }
                nodes[depth + 1] = child;
            }
            nodes[depth].untried = node.untried;
            return Some(column);
        }
        None
    }

    /// Lifts all queens.
    pub(super) fn clear(&mut self) {
        match self {
            Self::Narrow { rows, nodes } => nodes[0] = rows.root(),
            Self::Wide(wide) => wide.lift_from(0),
        }
    }
}

impl Wide {
    #[inline(never)]
    fn next_column(&mut self, depth: usize) -> Option<usize> {
        let first = self.queens.get(depth).map_or(0, |queen| queen.column + 1);
        self.lift_from(depth);
        let open = self.open.get_or_insert_with(|| Box::new(OpenSquares::new(&self.problem)));
        let columns = &open.columns[open.columns.partition_point(|&column| column < first)..];
        let mut squares = columns.iter().map(|&column| Square { row: open.rows[depth], column });
        let queen = squares.find(|&square| open.allows(square))?;
        open.attacks.toggle(queen);
        self.queens.push(queen);
        Some(queen.column)
    }

    fn lift_from(&mut self, depth: usize) {
        if let Some(open) = &mut self.open {
            self.queens.drain(depth..).for_each(|queen| open.attacks.toggle(queen));
        }
    }
}
