//! Row-by-row backtracking on a board whose rows fit a vector lane.
//!
//! This file turns a problem into bit masks. `search` runs one subtree, in the plain recursion of
//! `scalar` or on the vector `stacks`.

mod look_ahead;
mod nodes;
mod path;
mod scalar;
mod search;
mod stacks;
#[cfg(test)]
mod tests;

pub(super) use path::{MAX_LISTED_ROWS, Path};
pub(crate) use search::Node;
use search::{Backtracker, Row};

use crate::bits::ones;
use crate::problem::{OpenSquares, Problem};
use crate::simd::{Kernel, MAX_WIDTH};

/// The open rows of a problem of size [`MAX_WIDTH`] at most, with all its constraints folded in.
#[derive(Clone)]
pub(crate) struct RowMasks {
    /// The first `len` are the open rows.
    rows: [Row; MAX_WIDTH],
    len: usize,
    /// The columns that have no given queen.
    vacant: u32,
}

impl RowMasks {
    #[inline(always)]
    pub(crate) fn new(problem: &Problem) -> Self {
        let mut vacant = ((1_u64 << problem.size()) - 1) as u32;
        let mut rows = std::array::from_fn(|number| Row { number: number as u32, allowed: vacant });
        if problem.is_constrained() {
            let open = OpenSquares::new(problem);
            vacant = open.columns.iter().map(|column| 1 << column).sum();
            for (slot, &row) in rows.iter_mut().zip(&open.rows) {
                let allowed = open.squares_in_row(row).map(|square| 1 << square.column).sum();
                *slot = Row { number: row as u32, allowed };
            }
        }
        Self { rows, len: problem.open_rows(), vacant }
    }

    /// The top open row, with no queen placed.
    #[inline]
    pub(crate) fn root(&self) -> Node {
        let untried = self.rows[0].allowed & self.vacant;
        Node { vacant: self.vacant, leftward: 0, rightward: 0, untried }
    }

    /// The leftmost safe column from `first` on, in the `node` of the row at `depth`, and the node of
    /// the next row. It passes over columns that leave the next row no square.
    #[inline(always)]
    pub(crate) fn leftmost(&self, depth: usize, node: Node, first: usize) -> Option<(usize, Node)> {
        let mut safe = node.untried & (u64::MAX << first) as u32;
        while safe != 0 {
            let column = safe.trailing_zeros() as usize;
            if depth + 1 == self.len {
                return Some((column, Node::default()));
            }
            let child = self.child(node, depth, safe & safe.wrapping_neg());
            if child.untried != 0 {
                return Some((column, child));
            }
            safe &= safe - 1;
        }
        None
    }

    /// What is left of the next row, after a `queen` in the row at `depth`.
    #[inline(always)]
    fn child(&self, node: Node, depth: usize, queen: u32) -> Node {
        let below = self.rows[depth + 1];
        let gap = below.number - self.rows[depth].number;
        let vacant = node.vacant ^ queen;
        let leftward = (node.leftward | queen) >> gap;
        let rightward = (node.rightward | queen) << gap;
        let untried = vacant & below.allowed & !(leftward | rightward);
        Node { vacant, leftward, rightward, untried }
    }

    /// The rows below `prefix`, and what the prefix leaves of the first of those rows.
    fn below(&self, prefix: &[usize]) -> (&[Row], Node) {
        let mut node = self.root();
        for (depth, &column) in prefix.iter().enumerate() {
            node = self.child(node, depth, 1 << column);
        }
        (&self.rows[prefix.len()..self.len], node)
    }
}

/// What one search has found, and what that cost.
pub(super) struct Found {
    pub(super) solutions: u64,
    /// In nodes.
    pub(super) work: u64,
}

/// The estimated size of the textbook search of a subtree.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    pub(super) nodes: f64,
    /// It errs low, as a sample can miss rare solutions.
    pub(super) solutions: f64,
}

/// Searches the subtrees below prefixes that leave a row open, and whose queens are safe.
#[derive(Clone)]
pub(super) struct Backtrack {
    masks: RowMasks,
    is_empty_board: bool,
    kernel: Backtracker,
}

impl Backtrack {
    pub(super) fn new(problem: &Problem, kernel: Kernel) -> Self {
        Self {
            masks: RowMasks::new(problem),
            is_empty_board: !problem.is_constrained(),
            kernel: Backtracker::new(kernel),
        }
    }

    /// Counts the solutions. It may stop at any number from `enough` on.
    pub(super) fn count(&mut self, prefix: &[usize], enough: Option<u64>) -> Found {
        let (rows, node) = self.masks.below(prefix);
        let enough = enough.unwrap_or(u64::MAX);
        let mut count_from = |untried| self.kernel.count(rows, Node { untried, ..node }, enough);
        let solutions = if prefix.is_empty() && self.is_empty_board {
            // Mirroring swaps the left and the right columns. A middle column is its own image.
            let n = rows.len() as u32;
            let left_columns = (1 << (n / 2)) - 1;
            let middle_column = (n % 2) << (n / 2);
            2 * count_from(left_columns) + count_from(middle_column)
        } else {
            count_from(node.untried)
        };
        Found { solutions, work: self.kernel.take_work() }
    }

    /// Replaces `paths` with the solutions, in order.
    pub(super) fn list(&mut self, prefix: &[usize], paths: &mut Vec<Path>) -> Found {
        let (rows, node) = self.masks.below(prefix);
        self.kernel.list(rows, node, paths);
        Found { solutions: paths.len() as u64, work: self.kernel.take_work() }
    }

    /// The sum of the columns that follow `prefix`, which is the same in all its solutions.
    pub(super) fn vacant_column_sum(&self, prefix: &[usize]) -> usize {
        ones(self.masks.vacant).sum::<usize>() - prefix.iter().sum::<usize>()
    }

    /// Follows an even sample of `width` nodes of each row, and supposes that the other nodes of
    /// the row have as many children as those.
    pub(super) fn estimate(&self, prefix: &[usize], width: usize) -> Tree {
        let (_, root) = self.masks.below(prefix);
        let mut sample = vec![root];
        let mut children = Vec::new();
        // How many nodes of its row each node of the sample stands for.
        let mut weight = 1.0;
        let mut nodes = 0.0;
        for depth in prefix.len()..self.masks.len.saturating_sub(1) {
            for node in sample.drain(..) {
                nodes += weight * f64::from(node.untried.count_ones());
                let child = |column: usize| self.masks.child(node, depth, 1 << column);
                children.extend(ones(node.untried).map(child).filter(|child| child.untried != 0));
            }
            // Cut the children into equal stretches, and keep the middle child of each.
            let kept = children.len().min(width);
            let middles = (0..kept).map(|index| (2 * index + 1) * children.len() / (2 * kept));
            sample.extend(middles.map(|index| children[index]));
            weight *= children.len() as f64 / kept.max(1) as f64;
            children.clear();
        }
        Tree { nodes, solutions: weight * sample.len() as f64 }
    }
}
