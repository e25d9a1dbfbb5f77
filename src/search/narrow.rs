//! The rules for a board whose rows fit a machine word.

use super::Rules;
use crate::board::Square;
use crate::kernel::{MAX_WIDTH, Node, Row};
use crate::problem::{OpenSquares, Problem};

/// Finds all the safe squares of a row at once, from three masks.
#[derive(Clone, Debug)]
pub(crate) struct Narrow {
    /// The first `height` are the open rows. All constraints are folded into their masks.
    rows: [Row; MAX_WIDTH],
    height: usize,
    /// The columns that have no given queen.
    vacant: u32,
}

impl Narrow {
    /// The rules for a problem of size [`MAX_WIDTH`] at most.
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        if problem.is_constrained() {
            return Self::constrained(problem);
        }
        let vacant = ((1_u64 << problem.size()) - 1) as u32;
        let rows = std::array::from_fn(|number| Row { number: number as u32, allowed: vacant });
        Self { rows, height: problem.size(), vacant }
    }

    fn constrained(problem: &Problem) -> Self {
        let open = OpenSquares::new(problem);
        let mut rules =
            Self { rows: [Row::default(); MAX_WIDTH], height: open.rows.len(), vacant: 0 };
        for &column in &open.columns {
            rules.vacant |= 1 << column;
            for (slot, &row) in rules.rows.iter_mut().zip(&open.rows) {
                slot.number = row as u32;
                slot.allowed |= u32::from(open.allows(Square { row, column })) << column;
            }
        }
        rules
    }

    /// The open rows from `depth` down.
    #[inline]
    pub(crate) fn rows_from(&self, depth: usize) -> &[Row] {
        &self.rows[depth..self.height]
    }
}

impl Rules for Narrow {
    type Frame = Node;

    #[inline]
    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn row(&self, depth: usize) -> usize {
        self.rows[depth].number as usize
    }

    #[inline]
    fn root(&self) -> Node {
        Node { vacant: self.vacant, leftward: 0, rightward: 0, untried: self.rows[0].allowed }
    }

    #[inline]
    fn next_column(&mut self, node: &mut Node, _: usize) -> Option<usize> {
        let column = (node.untried != 0).then(|| node.untried.trailing_zeros())?;
        node.untried &= node.untried - 1;
        Some(column as usize)
    }

    #[inline]
    fn place(&mut self, node: &Node, depth: usize, column: usize) -> Node {
        let (queen, below) = (1 << column, self.rows[depth + 1]);
        let gap = below.number - self.rows[depth].number;
        let vacant = node.vacant ^ queen;
        let leftward = (node.leftward | queen) >> gap;
        let rightward = (node.rightward | queen) << gap;
        let untried = vacant & below.allowed & !(leftward | rightward);
        Node { vacant, leftward, rightward, untried }
    }
}
