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
    /// Where queens are given: the open rows, and the whole of the latest solution.
    given: Option<Box<(Vec<usize>, Vec<usize>)>>,
}

/// The columns that follow the prefix in each solution.
#[derive(Clone)]
pub(super) enum Tails {
    /// From the kernel, which leaves out the last column. All add up to the number.
    Packed(Vec<Path>, usize),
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
            Some(Tails::Packed(paths, _)) => 0..paths.len(),
            Some(Tails::Plain(tails)) => 0..tails.len(),
            None => 0..1,
        };
        self.tails = tails;
        if !self.is_empty() {
            let rows = problem.open_rows();
            if rows < problem.size() && self.given.is_none() {
                self.given =
                    Some((OpenSquares::new(problem).rows, problem.given_placement()).into());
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

    /// Drops `wanted` solutions, or all, and says how many that was.
    pub(crate) fn skip(&mut self, wanted: u128) -> u128 {
        let dropped = wanted.min(self.left.len() as u128);
        self.left.start += dropped as usize;
        dropped
    }

    /// Makes the next solution the latest. There must be one.
    #[inline]
    pub(crate) fn advance(&mut self) {
        let (index, tail) = (self.left.start, &mut self.columns[self.depth..]);
        self.left.start += 1;
        match &self.tails {
            Some(Tails::Packed(paths, sum)) => paths[index].unpack(*sum, tail),
            Some(Tails::Plain(tails)) => tail.copy_from_slice(&tails[index]),
            None => {}
        }
        if let Some((rows, placement)) = self.given.as_deref_mut() {
            rows.iter().zip(&self.columns).for_each(|(&row, &column)| placement[row] = column);
        }
    }

    /// The solution that was taken last. It lasts until another subtree has solutions.
    #[inline]
    pub(crate) fn latest(&self) -> &[usize] {
        self.given.as_ref().map_or(&self.columns, |given| &given.1)
    }
}
