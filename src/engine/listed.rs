//! The solutions of a subtree, on their way from the solver to an iterator.

use std::ops::Range;

use super::backtrack::{MAX_LISTED_ROWS, Paths};
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// The solutions below one prefix, in order, and the latest that was taken.
#[derive(Clone)]
pub(crate) struct Listed {
    /// `None` if no column follows the prefix.
    pub(super) tails: Option<Tails>,
    /// The indices of the solutions that are yet to be taken.
    left: Range<usize>,
    /// The depths of the open rows that follow the prefix. `None` until there is a solution.
    tail_rows: Option<Range<usize>>,
    /// By depth, the columns of the latest solution, unless the board is too wide for them. They
    /// are not on the heap, which would slow the first board of a small problem. Unpacking a path may
    /// write past the last row.
    columns: [usize; MAX_WIDTH + MAX_LISTED_ROWS],
    /// The latest solution, if `columns` is not all of it: the board is wide, or has given queens.
    whole: Option<Box<WholePlacement>>,
}

#[derive(Clone)]
struct WholePlacement {
    /// The number of the open row at each depth.
    open_rows: Vec<usize>,
    placement: Vec<usize>,
}

impl WholePlacement {
    fn new(problem: &Problem) -> Self {
        let open_rows = (0..problem.size()).filter(|&row| !problem.is_given(row)).collect();
        Self { open_rows, placement: problem.given_placement() }
    }

    /// Puts queens in these `columns` of the open rows from `depth` on.
    fn fill(&mut self, depth: usize, columns: &[usize]) {
        for (&row, &column) in self.open_rows[depth..].iter().zip(columns) {
            self.placement[row] = column;
        }
    }
}

/// The columns that follow the prefix in each solution.
#[derive(Clone)]
pub(super) enum Tails {
    /// From backtracking.
    Packed(Paths),
    /// From exact cover.
    Plain(Vec<Vec<usize>>),
}

impl Default for Listed {
    #[inline]
    fn default() -> Self {
        Self { tails: None, left: 0..0, tail_rows: None, columns: [0; _], whole: None }
    }
}

impl Listed {
    /// A list with nothing left, whose latest solution has these `columns` in its open rows.
    pub(crate) fn after(problem: &Problem, columns: &[usize]) -> Self {
        let mut listed = Self::default();
        listed.fill(problem, columns, None);
        listed.skip_all();
        listed
    }

    /// Starts on the solutions below `prefix`.
    #[inline]
    pub(super) fn fill(&mut self, problem: &Problem, prefix: &[usize], tails: Option<Tails>) {
        self.left = match &tails {
            Some(Tails::Packed(paths)) => 0..paths.len(),
            Some(Tails::Plain(tails)) => 0..tails.len(),
            None => 0..1,
        };
        self.tails = tails;
        if self.is_empty() {
            return;
        }
        let rows = problem.open_rows();
        self.tail_rows = Some(prefix.len()..rows);
        if rows < problem.size() || rows > MAX_WIDTH {
            self.whole.get_or_insert_with(|| WholePlacement::new(problem).into()).fill(0, prefix);
        } else {
            self.columns[..prefix.len()].copy_from_slice(prefix);
        }
    }

    /// The number of solutions that are left.
    pub(crate) fn len(&self) -> usize {
        self.left.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.left.start == self.left.end
    }

    /// Drops the solutions that are left, and says how many that was.
    pub(crate) fn skip_all(&mut self) -> u128 {
        self.skip(u128::MAX)
    }

    /// Drops `wanted` solutions, or all if there are fewer, and says how many that was.
    pub(crate) fn skip(&mut self, wanted: u128) -> u128 {
        let dropped = wanted.min(self.len() as u128);
        self.left.start += dropped as usize;
        dropped
    }

    /// Makes the next solution the latest. There must be one.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        let index = self.left.start;
        self.left.start += 1;
        let (Some(tails), Some(rows)) = (&self.tails, self.tail_rows.clone()) else { return };
        match (tails, &mut self.whole) {
            (Tails::Packed(paths), whole) => {
                paths.unpack(index, &mut self.columns[rows.start..]);
                if let Some(whole) = whole {
                    whole.fill(rows.start, &self.columns[rows]);
                }
            }
            (Tails::Plain(tails), Some(whole)) => whole.fill(rows.start, &tails[index]),
            (Tails::Plain(tails), None) => self.columns[rows].copy_from_slice(&tails[index]),
        }
    }

    /// The solution that was taken last. It lasts until another subtree has solutions.
    #[inline]
    pub(crate) fn latest(&self) -> Option<&[usize]> {
        match &self.whole {
            Some(whole) => Some(&whole.placement),
            None => Some(&self.columns[..self.tail_rows.as_ref()?.end]),
        }
    }
}
