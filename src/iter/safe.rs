//! Which squares are safe, so that the stack does not have to know.

use crate::engine::RowMasks;
use crate::kernel::{MAX_WIDTH, Node};
use crate::problem::{OpenSquares, Problem};

/// The squares that a problem and a prefix leave.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a small board must not wait for an allocation")]
pub(super) enum SafeSquares {
    /// A row fits a word, so its safe squares are found all at once. The nodes hold what the queens
    /// above leave of each open row, down to the one below the prefix.
    Narrow(RowMasks, [Node; MAX_WIDTH]),
    /// Squares are tested one by one. That takes O(n) memory, which waits until it is needed.
    Wide(Problem, Option<Box<OpenSquares>>),
}

impl SafeSquares {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        if problem.size() > MAX_WIDTH {
            return Self::Wide(problem.clone(), None);
        }
        let rows = RowMasks::new(problem);
        let nodes = [rows.root(); MAX_WIDTH];
        Self::Narrow(rows, nodes)
    }

    /// The leftmost safe column below `prefix`, from `first` on. It may pass over one that leaves
    /// the next row no square. Each column of the prefix must be the latest answer for its row.
    #[inline(always)]
    pub(super) fn leftmost(&mut self, prefix: &[usize], first: usize) -> Option<usize> {
        let (rows, nodes, depth) = match self {
            Self::Narrow(rows, nodes) => (rows, nodes, prefix.len()),
            Self::Wide(problem, open) => {
                let open = open.get_or_insert_with(|| OpenSquares::new(problem).into());
                return open.leftmost(prefix, first);
            }
        };
        let node = nodes[depth];
        let mut untried = u64::from(node.untried) & u64::MAX << first;
        while untried != 0 {
            let column = untried.trailing_zeros() as usize;
            if depth + 1 == rows.len() {
                return Some(column);
            }
            nodes[depth + 1] = rows.child(node, depth, column);
            if nodes[depth + 1].untried != 0 {
                return Some(column);
            }
            untried &= untried - 1;
        }
        None
    }
}
