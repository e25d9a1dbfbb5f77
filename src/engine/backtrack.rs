//! Row-by-row backtracking on a board whose rows fit a vector lane.

use crate::kernel::{Backtracker, Kernel, MAX_WIDTH, Node, Path, Row};
use crate::problem::{OpenSquares, Problem};

/// The open rows of a problem of size [`MAX_WIDTH`] at most, with all its constraints folded in.
#[derive(Clone, Debug)]
pub(crate) struct RowMasks {
    /// The first `len` are the open rows.
    rows: [Row; MAX_WIDTH],
    len: usize,
    /// The columns that have no given queen.
    vacant: u32,
}

impl RowMasks {
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        let vacant = ((1_u64 << problem.size()) - 1) as u32;
        let rows = std::array::from_fn(|number| Row { number: number as u32, allowed: vacant });
        let mut masks = Self { rows, len: problem.size(), vacant };
        if problem.is_constrained() {
            masks.constrain(&OpenSquares::new(problem));
        }
        masks
    }

    fn constrain(&mut self, open: &OpenSquares) {
        (self.len, self.vacant) =
            (open.rows.len(), open.columns.iter().map(|column| 1 << column).sum());
        for (slot, &row) in self.rows.iter_mut().zip(&open.rows) {
            let allowed = open.squares_in_row(row).map(|square| 1 << square.column).sum();
            *slot = Row { number: row as u32, allowed };
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The first open row.
    #[inline]
    pub(crate) fn root(&self) -> Node {
        Node { vacant: self.vacant, leftward: 0, rightward: 0, untried: self.rows[0].allowed }
    }

    /// What is left of the next row, after a queen in `column` of the one at `depth`.
    #[inline(always)]
    pub(crate) fn child(&self, node: Node, depth: usize, column: usize) -> Node {
        let (queen, below) = (1 << column, self.rows[depth + 1]);
        let gap = below.number - self.rows[depth].number;
        let vacant = node.vacant ^ queen;
        let leftward = (node.leftward | queen) >> gap;
        let rightward = (node.rightward | queen) << gap;
        let untried = vacant & below.allowed & !(leftward | rightward);
        Node { vacant, leftward, rightward, untried }
    }

    /// The rows below `prefix`, and what it leaves of the first.
    fn below(&self, prefix: &[usize]) -> (&[Row], Node) {
        let place = |node, (depth, &column)| self.child(node, depth, column);
        (&self.rows[prefix.len()..self.len], prefix.iter().enumerate().fold(self.root(), place))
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
        let sum = (0..MAX_WIDTH).filter(|column| node.vacant >> column & 1 == 1).sum();
        (sum, self.kernel.take_work())
    }

    /// About how many nodes the textbook search has, and how many solutions. It follows an even
    /// sample of `width` nodes of each row, and supposes that the others have as many children.
    pub(super) fn estimate(&self, prefix: &[usize], width: usize) -> (f64, f64) {
        let (mut sample, mut children) = (vec![self.masks.below(prefix).1], Vec::new());
        // How many nodes each one of the sample stands for.
        let (mut weight, mut nodes) = (1.0, 0.0);
        for depth in prefix.len()..self.masks.len.saturating_sub(1) {
            for mut node in sample.drain(..) {
                while node.untried != 0 {
                    let child =
                        self.masks.child(node, depth, node.untried.trailing_zeros() as usize);
                    node.untried &= node.untried - 1;
                    nodes += weight;
                    children.extend((child.untried != 0).then_some(child));
                }
            }
            let kept = children.len().min(width);
            sample.extend(
                (0..kept).map(|index| children[(2 * index + 1) * children.len() / (2 * kept)]),
            );
            weight *= children.len() as f64 / kept.max(1) as f64;
            children.clear();
        }
        (nodes, weight * sample.len() as f64)
    }
}
