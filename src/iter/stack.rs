//! The explicit stack: a recursive generator, turned inside out.
//!
//! In Python the search is
//!
//! ```python
//! def solve(prefix):
//!     if len(prefix) == n:
//!         yield prefix
//!     else:
//!         for column in safe_columns(prefix):
//!             yield from solve(prefix + [column])
//! ```
//!
//! While that generator is suspended, Python keeps a frame for each row, which remembers the column
//! that its `for` loop has come to. [`Stack`] keeps those columns in a `Vec`. A call is a push, and
//! the end of a loop is a pop.
//!
//! ```text
//! row                prefix     enter      skip
//!  0    . Q . . .      1          1          1
//!  1    . . . Q .      3          3          4
//!  2    . . . . .                 0
//! ```
//!
//! Rows with a given queen leave nothing to choose, so a prefix has columns for the open rows only.

use itertools::Either::{self, Left, Right};

use crate::engine::RowMasks;
use crate::problem::{OpenSquares, Problem};
use crate::simd::MAX_WIDTH;

/// The generator. It goes on in the row below `prefix`, from the column `first`.
///
/// It stops when the prefix has all its `rows`, or when `steps` more queens have been placed, and
/// then returns true. It returns false when there is nothing left to try.
#[inline(always)]
fn generate(
    prefix: &mut Vec<usize>,
    rows: usize,
    mut first: usize,
    steps: &mut u32,
    mut leftmost_safe: impl FnMut(&[usize], usize) -> Option<usize>,
) -> bool {
    loop {
        if let Some(column) = leftmost_safe(prefix, first) {
            prefix.push(column);
            first = 0;
            *steps -= 1;
            if prefix.len() == rows || *steps == 0 {
                return true;
            }
        } else if let Some(column) = prefix.pop() {
            first = column + 1;
        } else {
            return false;
        }
    }
}

/// A walk through a problem's prefixes, in lexicographic order. It starts at the empty prefix.
#[derive(Clone)]
pub(super) struct Stack {
    /// The columns of the first open rows. None of these queens attacks another.
    prefix: Vec<usize>,
    /// The walk stops before this prefix, whose parent it has entered.
    end: Option<Vec<usize>>,
    problem: Problem,
    /// Finds the safe squares: with bit masks if a row fits a word. `None` until the first step.
    squares: Option<Either<RowMasks, OpenSquares>>,
}

impl Stack {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self { prefix: Vec::new(), end: None, problem, squares: None }
    }

    /// The prefix whose subtree is next, unless the walk is over.
    #[inline]
    pub(super) fn prefix(&self) -> Option<&[usize]> {
        self.end.as_ref().is_none_or(|end| self.prefix < *end).then_some(&self.prefix)
    }

    /// The textbook search: enters subtrees until the prefix is a solution, or `steps` run out.
    pub(super) fn search(&mut self, steps: &mut u32) {
        let rows = self.problem.open_rows();
        if *steps > 0 && self.prefix().is_some_and(|prefix| prefix.len() < rows) {
            self.prefix.reserve(rows - self.prefix.len());
            self.walk(0, steps);
        }
    }

    /// Goes into the subtree below the prefix, which must leave a row open.
    pub(super) fn enter(&mut self) {
        self.walk(0, &mut 1);
    }

    /// Goes on past the subtree below the prefix.
    pub(super) fn skip(&mut self) {
        match self.prefix.pop() {
            Some(column) => self.walk(column + 1, &mut 1),
            None => self.finish(),
        }
    }

    /// Runs the generator, from the column `first` below the prefix.
    fn walk(&mut self, first: usize, steps: &mut u32) {
        let prefix = &mut self.prefix;
        let rows = self.problem.open_rows();
        let squares = self.squares.get_or_insert_with(|| match self.problem.size() {
            ..=MAX_WIDTH => Left(RowMasks::new(&self.problem)),
            _ => Right(OpenSquares::new(&self.problem)),
        });
        let has_stopped = match squares {
            Left(masks) => {
                generate(prefix, rows, first, steps, |above, from| masks.leftmost(above, from))
            }
            Right(open) => {
                generate(prefix, rows, first, steps, |above, from| open.leftmost(above, from))
            }
        };
        if !has_stopped {
            self.finish();
        }
    }

    /// Ends the walk: no prefix comes before the empty one.
    pub(super) fn finish(&mut self) {
        self.end = Some(Vec::new());
    }

    /// Starts again at `target`, and returns true. If the walk never comes to `target`, it starts at
    /// the first prefix after that, and returns false.
    pub(super) fn seek(&mut self, target: &[usize]) -> bool {
        self.prefix.clear();
        self.end = None;
        target.iter().enumerate().all(|(depth, &column)| {
            self.walk(column, &mut 1);
            self.prefix.get(depth) == Some(&column)
        })
    }

    /// Gives away about half of what is left, from the end: half of the untried columns of the
    /// highest row that has any.
    #[cfg(feature = "parallel")]
    pub(super) fn split_off(&mut self) -> Option<Self> {
        // Skipping from subtree to subtree only ever climbs. So the prefixes that it meets last are
        // those of the highest row.
        let mut later = self.clone();
        let mut highest: Vec<Vec<usize>> = Vec::new();
        while let Some(prefix) = later.prefix() {
            highest.retain(|earlier| earlier.len() == prefix.len());
            highest.push(prefix.to_vec());
            later.skip();
        }
        let middle = highest.get(highest.len() / 2).filter(|&middle| *middle != self.prefix)?;
        later.seek(middle);
        later.end = self.end.replace(middle.clone());
        Some(later)
    }
}
