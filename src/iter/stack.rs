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

use super::safe::SafeSquares;
use crate::problem::Problem;

/// A walk through a problem's prefixes, in lexicographic order. It starts at the empty one.
#[derive(Clone, Debug)]
pub(super) struct Stack {
    /// The columns of the first open rows. None of these queens attacks another.
    prefix: Vec<usize>,
    /// The number of open rows.
    rows: usize,
    /// What the queens of the prefix leave of the board.
    safe: SafeSquares,
    /// The walk stops before this prefix, whose parent it has entered. Empty to walk to the end.
    end: Vec<usize>,
    is_finished: bool,
}

impl Stack {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        let (rows, safe) = (problem.open_rows(), SafeSquares::new(problem));
        Self { prefix: Vec::new(), rows, safe, end: Vec::new(), is_finished: false }
    }

    /// The prefix whose subtree is next, unless the walk is over.
    #[inline]
    pub(super) fn prefix(&self) -> Option<&[usize]> {
        if self.is_finished { None } else { Some(&self.prefix) }
    }

    /// The textbook search: enters subtrees until the prefix is a solution, or `steps` run out.
    pub(super) fn search(&mut self, steps: &mut u32) {
        if *steps > 0 {
            self.prefix.reserve(self.rows - self.prefix.len());
        }
        while *steps > 0 && !self.is_finished && self.prefix.len() < self.rows {
            *steps -= 1;
            self.place_next();
        }
    }

    /// Goes into the subtree below the prefix, which must leave a row open.
    pub(super) fn enter(&mut self) {
        self.search(&mut 1);
    }

    /// Goes on past the subtree below the prefix.
    pub(super) fn skip(&mut self) {
        match self.prefix.pop() {
            Some(_) => self.place_next(),
            None => self.finish(),
        }
    }

    /// Gives the next row its next safe column, and backtracks while there is none.
    #[inline(always)]
    fn place_next(&mut self) {
        loop {
            if let Some(column) = self.safe.next_column(self.prefix.len()) {
                self.prefix.push(column);
                if self.prefix.len() <= self.end.len() && self.prefix >= self.end {
                    self.finish();
                }
                return;
            }
            if self.prefix.pop().is_none() {
                return self.finish();
            }
        }
    }

    /// Ends the walk.
    pub(super) fn finish(&mut self) {
        self.is_finished = true;
    }

    /// Starts again at `target`, or else at the first prefix after it, and says which it was.
    pub(super) fn seek(&mut self, target: &[usize]) -> bool {
        self.safe.clear();
        self.prefix.clear();
        (self.end, self.is_finished) = (Vec::new(), false);
        target.iter().enumerate().all(|(depth, &wanted)| {
            self.enter();
            while self.prefix.get(depth).is_some_and(|&column| column < wanted) {
                self.skip();
            }
            self.prefix.get(depth) == Some(&wanted)
        })
    }

    /// Starts again, on only the subtree below `root`.
    pub(super) fn confine(&mut self, root: &[usize]) {
        self.is_finished = !self.seek(root);
        if let Some((last, parent)) = root.split_last() {
            self.end = [parent, &[last + 1]].concat();
        }
    }

    /// Gives away about half of what is left, from the end: half of the untried columns of the
    /// highest row that has any.
    #[cfg(feature = "parallel")]
    pub(super) fn split_off(&mut self) -> Option<Self> {
        let (mut later, mut middle) = (self.clone(), Vec::new());
        while let Some([parent @ .., _]) = later.prefix() {
            middle = parent.to_vec();
            let mut columns = Vec::new();
            while let Some(&column) = later.prefix().and_then(|prefix| prefix.get(middle.len())) {
                columns.push(column);
                later.skip();
            }
            middle.push(columns[columns.len() / 2]);
        }
        if middle.is_empty() || middle == self.prefix {
            return None;
        }
        later.seek(&middle);
        later.end = std::mem::replace(&mut self.end, middle);
        Some(later)
    }
}
