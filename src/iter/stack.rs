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
//! While that generator is suspended, Python keeps a frame for each call, which remembers how far
//! its `for` loop has come. [`Stack`] keeps those frames in a `Vec`. A call is a push, and a return
//! is a pop.
//!
//! The stack pauses at the start of every call, and shows its prefix. Its owner then chooses to
//! *enter* the subtree below that prefix, as Python always does, or to *skip* the subtree.
//!
//! ```text
//! row                prefix     enter      skip
//!  0    . Q . . .      1          1          1
//!  1    . . . Q .      3          3          4
//!  2    . . . . .                 0
//! ```
//!
//! Rows with a given queen leave nothing to choose, so a prefix has columns for the open rows only.

use super::safe::SafeColumns;
use crate::engine::Node;
use crate::problem::Problem;

/// One call of `solve`, which fills one row.
#[derive(Clone, Copy)]
struct Frame {
    /// The `for` loop goes on from this column.
    next_column: usize,
    /// What the queens above leave of the row.
    row: Node,
}

/// A walk through a problem's prefixes, in lexicographic order. It starts at the empty prefix.
#[derive(Clone)]
pub(super) struct Stack {
    /// The argument of the latest call: the columns of the first open rows. None of these queens
    /// attacks another.
    prefix: Vec<usize>,
    /// The calls that have not returned: one for each queen of the prefix, and then the latest. The
    /// first frame is pushed by the first move, so that a new stack allocates nothing.
    frames: Vec<Frame>,
    /// Knows the queens of the prefix.
    safe: SafeColumns,
    /// The walk is over when it comes to this prefix, or to a later one.
    end: Option<Vec<usize>>,
}

/// The generator.
impl Stack {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self { prefix: Vec::new(), frames: Vec::new(), safe: SafeColumns::new(problem), end: None }
    }

    /// The prefix whose subtree is next, unless the walk is over.
    #[inline]
    pub(super) fn prefix(&self) -> Option<&[usize]> {
        self.end.as_ref().is_none_or(|end| self.prefix < *end).then_some(&self.prefix)
    }

    /// Lets the latest call run its loop, and pauses at the next call that is made.
    #[inline(always)]
    pub(super) fn enter(&mut self) {
        self.start();
        self.resume();
    }

    /// Returns from the latest call at once, and pauses at the next call that is made.
    #[inline(always)]
    pub(super) fn skip(&mut self) {
        self.pop();
        self.resume();
    }

    /// Runs the loop of the top frame, and then those under it, until one makes a call.
    #[inline(always)]
    fn resume(&mut self) {
        while let Some(frame) = self.frames.last_mut() {
            // for column in safe_columns(prefix):
            match self.safe.leftmost(self.prefix.len(), frame.row, frame.next_column) {
                // yield from solve(prefix + [column])
                Some((column, row_below)) => {
                    frame.next_column = column + 1;
                    return self.push(column, row_below);
                }
                None => self.pop(),
            }
        }
    }

    /// Makes the first call, `solve([])`, unless that has been done.
    #[inline(always)]
    fn start(&mut self) {
        if self.frames.is_empty() {
            let (top_row, rows) = self.safe.set_up();
            self.prefix = Vec::with_capacity(rows);
            self.frames = Vec::with_capacity(rows + 1);
            self.frames.push(Frame { next_column: 0, row: top_row });
        }
    }

    /// Places a queen in `column`, and calls `solve` for the `row` below her.
    #[inline(always)]
    fn push(&mut self, column: usize, row: Node) {
        self.safe.toggle(self.prefix.len(), column);
        self.prefix.push(column);
        self.frames.push(Frame { next_column: 0, row });
    }

    /// Returns from the latest call, and takes back the queen that it was made for.
    #[inline(always)]
    fn pop(&mut self) {
        self.frames.pop();
        match self.prefix.pop() {
            Some(column) => self.safe.toggle(self.prefix.len(), column),
            None => self.finish(),
        }
    }
}

/// What Python's generator cannot do: start in the middle, end early, and split.
impl Stack {
    /// A stack that has just skipped the subtree of `passed`, which need not be a safe prefix.
    pub(super) fn after(problem: Problem, passed: &[usize]) -> Self {
        let mut stack = Self::new(problem);
        stack.start();
        for (depth, &column) in passed.iter().enumerate() {
            stack.frames[depth].next_column = column;
            stack.resume();
            if stack.prefix.get(depth) != Some(&column) {
                return stack;
            }
        }
        stack.skip();
        stack
    }

    /// Makes the walk end before `end`.
    pub(super) fn end_at(&mut self, end: Vec<usize>) {
        self.end = Some(end);
    }

    /// Ends the walk now: no prefix comes before the empty one.
    pub(super) fn finish(&mut self) {
        self.end_at(Vec::new());
    }

    /// Gives away about half of what is left, from the end: half of the untried columns of the
    /// highest row that has any.
    #[cfg(feature = "parallel")]
    pub(super) fn split_off(&mut self) -> Option<Self> {
        // Skipping from subtree to subtree only ever climbs. So the prefixes that it meets last are
        // those of the highest row.
        let mut scout = self.clone();
        let mut highest: Vec<Vec<usize>> = Vec::new();
        while let Some(prefix) = scout.prefix() {
            highest.retain(|earlier| earlier.len() == prefix.len());
            highest.push(prefix.to_vec());
            scout.skip();
        }
        let middle = highest.get(highest.len() / 2).filter(|&middle| *middle != self.prefix)?;
        let mut later = self.clone();
        while later.prefix != *middle {
            later.skip();
        }
        self.end_at(middle.clone());
        Some(later)
    }
}
