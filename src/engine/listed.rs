//! The solutions of a subtree, on their way from the solver to an iterator.

use std::ops::Range;

use super::backtrack::Path;
use crate::problem::{OpenSquares, Problem};

/// The solutions below one prefix, in order, and the latest that was taken.
#[derive(Clone, Default)]
pub(crate) struct Listed {
    /// The columns of the open rows in the latest solution. The first `depth` are the prefix.
    columns: Vec<usize>,
    depth: usize,
    /// `None` if no column follows the prefix.
    pub(super) tails: Option<Tails>,
    /// The indices of the solutions that are yet to be taken.
    left: Range<usize>,
    /// `None` if the problem has no given queens, so that `columns` is the whole placement.
    given: Option<Box<WithGiven>>,
}

/// What it takes to put the columns of the open rows in among given queens.
#[derive(Clone)]
struct WithGiven {
    open_rows: Vec<usize>,
    /// The whole of the latest solution.
    placement: Vec<usize>,
}

/// The columns that follow the prefix in each solution.
#[derive(Clone)]
pub(super) enum Tails {
    /// From backtracking. A path leaves out the last column, which is what the others lack of
    /// `column_sum`.
    Packed { paths: Vec<Path>, column_sum: usize },
    /// From exact cover.
    Plain(Vec<Vec<usize>>),
}

impl Listed {
    /// A list with nothing left, whose latest solution is `placement`.
    pub(crate) fn after(placement: &[usize]) -> Self {
        Self { columns: placement.to_vec(), ..Self::default() }
    }

    /// Starts on the solutions below `prefix`.
    #[inline]
    pub(super) fn fill(&mut self, problem: &Problem, prefix: &[usize], tails: Option<Tails>) {
        self.left = match &tails {
            Some(Tails::Packed { paths, .. }) => 0..paths.len(),
            Some(Tails::Plain(tails)) => 0..tails.len(),
            None => 0..1,
        };
        self.tails = tails;
        if !self.is_empty() {
            let rows = problem.open_rows();
            if rows < problem.size() && self.given.is_none() {
                let open_rows = OpenSquares::new(problem).rows;
                self.given =
                    Some(Box::new(WithGiven { open_rows, placement: problem.given_placement() }));
            }
            self.columns.resize(rows, 0);
            self.columns[..prefix.len()].copy_from_slice(prefix);
            self.depth = prefix.len();
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.left.start == self.left.end
    }

    /// Drops the solutions that are left, and says how many that was.
    pub(crate) fn skip_all(&mut self) -> u128 {
        self.skip(self.left.len() as u128)
    }

    /// Drops `wanted` solutions, or all if there are fewer, and says how many that was.
    pub(crate) fn skip(&mut self, wanted: u128) -> u128 {
        let dropped = wanted.min(self.left.len() as u128);
        self.left.start += dropped as usize;
        dropped
    }

    /// Makes the next solution the latest. There must be one.
    #[inline]
    pub(crate) fn advance(&mut self) {
        let index = self.left.start;
        let tail = &mut self.columns[self.depth..];
        self.left.start += 1;
        match &self.tails {
            Some(Tails::Packed { paths, column_sum }) => paths[index].unpack(*column_sum, tail),
            Some(Tails::Plain(tails)) => tail.copy_from_slice(&tails[index]),
            None => {}
        }
        if let Some(given) = &mut self.given {
            for (&row, &column) in given.open_rows.iter().zip(&self.columns) {
                given.placement[row] = column;
            }
        }
    }

    /// The solution that was taken last. It lasts until another subtree has solutions.
    #[inline]
    pub(crate) fn latest(&self) -> &[usize] {
        self.given.as_ref().map_or(&self.columns, |given| &given.placement)
    }
}
