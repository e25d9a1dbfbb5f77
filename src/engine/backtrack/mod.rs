//! Row-by-row backtracking on a board whose rows fit a vector lane.

mod search;
#[cfg(test)]
mod tests;

use search::{Backtracker, Node, Row};
pub(super) use search::{MAX_LISTED_ROWS, Path};

use crate::bits::ones;
use crate::problem::{OpenSquares, Problem};
use crate::simd::{Kernel, MAX_WIDTH};

/// The open rows of a problem of size [`MAX_WIDTH`] at most, with all its constraints folded in.
#[derive(Clone)]
pub(crate) struct RowMasks {
    /// The first `len` are the open rows.
    rows: [Row; MAX_WIDTH],
    len: usize,
    /// What is left of each, below the columns that [`Self::leftmost`] gave last for those above.
    nodes: [Node; MAX_WIDTH],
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
        let root = Node { vacant, leftward: 0, rightward: 0, untried: rows[0].allowed };
        Self { rows, len: problem.open_rows(), nodes: [root; MAX_WIDTH] }
    }

    /// The leftmost safe column below `prefix`, from `first` on. It passes over those that leave the
    /// next row no square. Each column of the prefix must be the latest answer for its row.
    #[inline(always)]
    pub(crate) fn leftmost(&mut self, prefix: &[usize], first: usize) -> Option<usize> {
        let (depth, node) = (prefix.len(), self.nodes[prefix.len()]);
        let mut safe = node.untried & (u64::MAX << first) as u32;
        while safe != 0 && depth + 1 < self.len {
            let child = self.child(node, depth, safe & safe.wrapping_neg());
            if child.untried != 0 {
                self.nodes[depth + 1] = child;
                break;
            }
            safe &= safe - 1;
        }
        (safe != 0).then_some(safe.trailing_zeros() as usize)
    }

    /// What is left of the next row, after a `queen` in the one at `depth`.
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

    /// The rows below `prefix`, and what it leaves of the first.
    fn below(&self, prefix: &[usize]) -> (&[Row], Node) {
        let place = |node, (depth, &column): (_, &usize)| self.child(node, depth, 1 << column);
        (&self.rows[prefix.len()..self.len], prefix.iter().enumerate().fold(self.nodes[0], place))
    }
}

/// Searches the subtrees below prefixes that leave a row open, and whose queens are safe.
#[derive(Clone)]
pub(super) struct Backtrack {
    masks: RowMasks,
    kernel: Backtracker,
}

impl Backtrack {
    pub(super) fn new(problem: &Problem, kernel: Kernel) -> Self {
        Self { masks: RowMasks::new(problem), kernel: Backtracker::new(kernel) }
    }

    /// The number of solutions, and the work done. It may stop at any number from `enough` on.
    pub(super) fn count(&mut self, prefix: &[usize], enough: u64) -> (u64, u64) {
        let (rows, node) = self.masks.below(prefix);
        (self.kernel.count(rows, node, enough), self.kernel.take_work())
    }

    /// The number of solutions of an empty board, by half of its first row.
    pub(super) fn count_by_mirror(&mut self) -> u64 {
        let ((rows, root), n) = (self.masks.below(&[]), self.masks.len as u32);
        // Mirroring swaps the left and the right columns. A middle column is its own image.
        let [left, middle] = [(1 << (n / 2)) - 1, (n % 2) << (n / 2)]
            .map(|untried| self.kernel.count(rows, Node { untried, ..root }, u64::MAX));
        2 * left + middle
    }

    /// Replaces `paths` with the solutions, in order. Returns what the columns of each add up to,
    /// and the work done.
    pub(super) fn list(&mut self, prefix: &[usize], paths: &mut Vec<Path>) -> (usize, u64) {
        let (rows, node) = self.masks.below(prefix);
        self.kernel.list(rows, node, paths);
        (ones(node.vacant).sum(), self.kernel.take_work())
    }

    /// About how many nodes the textbook search has, and how many solutions. It follows an even
    /// sample of `width` nodes of each row, and supposes that the others have as many children.
    pub(super) fn estimate(&self, prefix: &[usize], width: usize) -> (f64, f64) {
        let (mut sample, mut children) = (vec![self.masks.below(prefix).1], Vec::new());
        // How many nodes each one of the sample stands for.
        let (mut weight, mut nodes) = (1.0, 0.0);
        for depth in prefix.len()..self.masks.len.saturating_sub(1) {
            for node in sample.drain(..) {
                nodes += weight * f64::from(node.untried.count_ones());
                let child = |column: usize| self.masks.child(node, depth, 1 << column);
                children.extend(ones(node.untried).map(child).filter(|child| child.untried != 0));
            }
            let kept = children.len().min(width);
            let middles = (0..kept).map(|index| (2 * index + 1) * children.len() / (2 * kept));
            sample.extend(middles.map(|index| children[index]));
            weight *= children.len() as f64 / kept.max(1) as f64;
            children.clear();
        }
        (nodes, weight * sample.len() as f64)
    }
}
