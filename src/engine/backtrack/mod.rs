//! OpenRow-by-row backtracking on a board whose rows fit a vector lane.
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

use std::borrow::Cow;

pub(super) use path::{MAX_LISTED_ROWS, Paths};
pub(crate) use search::Node;
use search::{Findings, OpenRow, SubtreeTask};
use stacks::WordArray;

use crate::bits::ones;
use crate::problem::{OpenSquares, Problem};
use crate::simd::{Kernel, MAX_WIDTH};

/// With fewer rows than this, a subtree has too few nodes to fill vectors.
const LEAST_VECTOR_ROWS: usize = 8;

/// The rows of an empty board, which all sizes share so that the first board needs no set-up.
static PLAIN_ROWS: [OpenRow; MAX_WIDTH] = {
    let mut rows = [OpenRow { number: 0, allowed: u32::MAX }; MAX_WIDTH];
    let mut number = 0;
    while number < MAX_WIDTH {
        rows[number].number = number as u32;
        number += 1;
    }
    rows
};

/// The open rows of a problem of size [`MAX_WIDTH`] at most, with all its constraints folded in.
#[derive(Clone)]
pub(crate) struct RowMasks {
    rows: Cow<'static, [OpenRow]>,
    /// The columns that have no given queen.
    vacant: u32,
}

impl RowMasks {
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        if problem.is_constrained() {
            return Self::of(&OpenSquares::new(problem));
        }
        let size = problem.size();
        Self { rows: Cow::Borrowed(&PLAIN_ROWS[..size]), vacant: ((1_u64 << size) - 1) as u32 }
    }

    /// The masks of the rows that `open` lists. Such a row may have a given queen, who then is its only
    /// square.
    pub(crate) fn of(open: &OpenSquares) -> Self {
        let given = |row| open.problem().queen_in(row).map(|queen| queen.column);
        let bit = |column: usize| 1 << column;
        let allowed = |row| {
            open.squares_in_row(row).map(|square| square.column).chain(given(row)).map(bit).sum()
        };
        let rows =
            open.rows.iter().map(|&row| OpenRow { number: row as u32, allowed: allowed(row) });
        let columns =
            open.columns.iter().copied().chain(open.rows.iter().filter_map(|&row| given(row)));
        Self { rows: rows.collect(), vacant: columns.map(bit).sum() }
    }

    /// The top open row, with no queen placed.
    #[inline]
    pub(crate) fn root(&self) -> Node {
        let untried = self.rows.first().map_or(0, |row| row.allowed & self.vacant);
        Node { vacant: self.vacant, leftward: 0, rightward: 0, untried }
    }

    /// Takes the leftmost untried square from the `node` of the row at `depth`. Returns its column, and
    /// what a queen there leaves of the next row. It passes over squares that leave that row none.
    #[inline(always)]
    pub(crate) fn next_child(&self, depth: usize, node: &mut Node) -> Option<(usize, Node)> {
        while node.untried != 0 {
            let queen = node.untried & node.untried.wrapping_neg();
            node.untried &= node.untried - 1;
            let column = queen.trailing_zeros() as usize;
            let Some(&below) = self.rows.get(depth + 1) else {
                return Some((column, Node::default()));
            };
            let child = node.child(self.rows[depth], queen, below);
            if child.untried != 0 {
                return Some((column, child));
            }
        }
        None
    }

    /// The rows below `prefix`, and what the prefix leaves of the first of those rows.
    fn below(&self, prefix: &[usize]) -> (&[OpenRow], Node) {
        let mut node = self.root();
        for (rows, &column) in self.rows.windows(2).zip(prefix) {
            node = node.child(rows[0], 1 << column, rows[1]);
        }
        (&self.rows[prefix.len()..], node)
    }
}

fn kernel_for(rows: &[OpenRow]) -> Kernel {
    if rows.len() < LEAST_VECTOR_ROWS { Kernel::Scalar } else { Kernel::best() }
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
    memory: Vec<WordArray>,
}

impl Backtrack {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            masks: RowMasks::new(problem),
            is_empty_board: !problem.is_constrained(),
            memory: Vec::new(),
        }
    }

    /// Counts the solutions. It may stop at any number from `enough` on.
    pub(super) fn count(&mut self, prefix: &[usize], enough: Option<u64>) -> Findings {
        let (rows, node) = self.masks.below(prefix);
        let enough = enough.unwrap_or(u64::MAX);
        let mut count_from = |untried| {
            let node = Node { untried, ..node };
            SubtreeTask { rows, node, enough, paths: None, memory: &mut self.memory }
                .run_on(kernel_for(rows))
        };
        if !prefix.is_empty() || !self.is_empty_board {
            return count_from(node.untried);
        }
        // Mirroring swaps the left and the right columns. A middle column is its own image.
        let n = rows.len() as u32;
        let left = count_from((1 << (n / 2)) - 1);
        let middle = count_from((n % 2) << (n / 2));
        Findings { solutions: 2 * left.solutions + middle.solutions, work: left.work + middle.work }
    }

    /// Replaces `paths` with the solutions, in order.
    pub(super) fn list(&mut self, prefix: &[usize], paths: &mut Paths) -> Findings {
        let (rows, node) = self.masks.below(prefix);
        SubtreeTask { rows, node, enough: u64::MAX, paths: Some(paths), memory: &mut self.memory }
            .run_on(kernel_for(rows))
    }

    /// Follows an even sample of `width` nodes of each row, and supposes that the other nodes of
    /// the row have as many children as those.
    pub(super) fn estimate(&self, prefix: &[usize], width: usize) -> Tree {
        let (rows, root) = self.masks.below(prefix);
        let mut sample = vec![root];
        let mut children = Vec::new();
        // How many nodes of its row each node of the sample stands for.
        let mut weight = 1.0;
        let mut nodes = 0.0;
        for rows in rows.windows(2) {
            for node in sample.drain(..) {
                nodes += weight * f64::from(node.untried.count_ones());
                let child = |column: usize| node.child(rows[0], 1 << column, rows[1]);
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
