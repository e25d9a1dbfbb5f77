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
        /// By depth, what the queens above leave of the row.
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

    /// Puts a queen on the leftmost safe column at `depth`, from `first` on, and says which that
    /// is. It may pass over one that leaves the next row no square. The queens that stood at
    /// that depth and below are lifted.
    #[inline(always)]
    pub(super) fn place(&mut self, depth: usize, first: usize) -> Option<usize> {
        match self {
            Self::Narrow { rows, nodes } => {
                let node = nodes[depth];
                let mut safe = u64::from(node.untried) & u64::MAX << first;
                while safe != 0 {
                    let column = safe.trailing_zeros() as usize;
                    if node.vacant == 1 << column {
                        return Some(column);
                    }
                    nodes[depth + 1] = rows.child(node, depth, column);
                    if nodes[depth + 1].untried != 0 {
                        return Some(column);
                    }
                    safe &= safe - 1;
                }
                None
            }
            Self::Wide(wide) => wide.place(depth, first),
        }
    }
}

impl Wide {
    #[inline(never)]
    fn place(&mut self, depth: usize, first: usize) -> Option<usize> {
        let open = self.open.get_or_insert_with(|| Box::new(OpenSquares::new(&self.problem)));
        self.queens.drain(depth..).for_each(|queen| open.attacks.toggle(queen));
        let columns = &open.columns[open.columns.partition_point(|&column| column < first)..];
        let mut squares = columns.iter().map(|&column| Square { row: open.rows[depth], column });
        let queen = squares.find(|&square| open.allows(square))?;
        open.attacks.toggle(queen);
        self.queens.push(queen);
        Some(queen.column)
    }
}
