//! The solutions of a subtree, on their way from the solver to an iterator.

use crate::kernel::Path;
use crate::problem::{OpenSquares, Problem};

/// The solutions below one prefix, in order, and the latest that was taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listed {
    /// The columns of the open rows in the latest solution. The first `depth` are the prefix.
    columns: Vec<usize>,
    depth: usize,
    tails: Tails,
    /// The indices of the solutions that are yet to be taken.
    left: std::ops::Range<usize>,
    /// Where queens are given: the open rows, and the whole of the latest solution.
    given: Option<Box<(Vec<usize>, Vec<usize>)>>,
}

/// The columns that follow the prefix in each solution.
#[derive(Clone, Debug)]
pub(super) enum Tails {
    /// From the kernel, which leaves out the last column. All add up to `sum`.
    Packed { paths: Vec<Path>, sum: usize },
    /// One solution's after the other.
    Plain(Vec<usize>),
}

impl Default for Tails {
    #[inline]
    fn default() -> Self {
        Self::Plain(Vec::new())
    }
}

impl Listed {
    /// Starts on the `count` solutions below `prefix`.
    #[inline]
    pub(super) fn fill(&mut self, problem: &Problem, prefix: &[usize], count: usize, tails: Tails) {
        (self.tails, self.left) = (tails, 0..count);
        if count > 0 {
            let rows = problem.open_rows();
            if rows < problem.size() && self.given.is_none() {
                let open = OpenSquares::new(problem).rows;
                self.given = Some(Box::new((open, problem.given_placement())));
            }
            self.columns.resize(rows, 0);
            self.columns[..prefix.len()].copy_from_slice(prefix);
            self.depth = prefix.len();
        }
    }

    /// An empty list with the memory of the last one.
    pub(super) fn recycle(&mut self) -> Vec<Path> {
        match std::mem::take(&mut self.tails) {
            Tails::Packed { paths, .. } => paths,
            Tails::Plain(_) => Vec::new(),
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
    pub(crate) fn take(&mut self) {
        let (index, tail) = (self.left.start, &mut self.columns[self.depth..]);
        self.left.start += 1;
        match &self.tails {
            Tails::Packed { paths, sum } => paths[index].unpack(*sum, tail),
            Tails::Plain(columns) => {
                tail.copy_from_slice(&columns[index * tail.len()..][..tail.len()])
            }
        }
        if let Some(given) = &mut self.given {
            let (rows, placement) = &mut **given;
            rows.iter().zip(&self.columns).for_each(|(&row, &column)| placement[row] = column);
        }
    }

    /// The solution that was taken last. It lasts until another subtree has solutions.
    #[inline]
    pub(crate) fn latest(&self) -> &[usize] {
        match &self.given {
            Some(given) => &given.1,
            None => &self.columns,
        }
    }

    /// A list with nothing left, whose latest solution is `placement`.
    pub(crate) fn after(placement: &[usize]) -> Self {
        Self { columns: placement.to_vec(), ..Self::default() }
    }
}
