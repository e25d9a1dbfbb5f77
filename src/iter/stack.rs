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
//! Python keeps a frame for each call, which remembers how far its `for` loop has come. [`Stack`]
//! keeps those frames in a `Vec`, one for each row. A call pushes a column on the prefix, and a return
//! pops it. Read [`Generator::run`] beside the Python.
//!
//! The stack shows the prefix of each call to its owner. The owner may *enter* the subtree below that
//! prefix, as Python always does, or *skip* the subtree, or *pause* and choose later. To pause at a
//! full prefix is to `yield` it.
//!
//! ```text
//! row                prefix     enter      skip
//!  0    . Q . . .      1          1          1
//!  1    . . . Q .      3          3          4
//!  2    . . . . .                 0
//! ```
//!
//! Rows with a given queen leave nothing to choose, so a prefix usually has columns for the open rows
//! only.

use itertools::Either::{self, Left, Right};

use super::safe::SafeColumns;
use crate::engine::RowMasks;
use crate::problem::{OpenSquares, Problem};
use crate::simd::MAX_WIDTH;

/// What the stack does with the subtree below a prefix.
#[derive(PartialEq, Eq)]
pub(super) enum Choice {
    Enter,
    Skip,
    Pause,
}

/// The calls of `solve` that have not returned. A *frame* is the `for` loop of one call.
#[derive(Clone)]
struct Generator<S: SafeColumns> {
    safe: S,
    /// At index d, the frame of the call whose prefix has d queens. The frame of the latest call is
    /// yet to start, those before it wait in `yield from`, and those after it have returned.
    frames: Vec<S::Frame>,
}

impl<S: SafeColumns> Generator<S> {
    /// Makes the first call, `solve([])`, on a board with so many `rows`.
    #[inline]
    fn new(safe: S, rows: usize) -> Self {
        Self { frames: vec![safe.first_frame(); rows + 1], safe }
    }

    /// Goes on with the latest call, from the column `first`. Returns true when `choose` pauses, and
    /// false when the first call returns. As a function of its own, it has all the registers.
    #[inline(never)]
    fn run(
        &mut self,
        prefix: &mut Vec<usize>,
        first: usize,
        mut choose: impl FnMut(&[usize]) -> Choice,
    ) -> bool {
        let safe = &mut self.safe;
        let frames = &mut self.frames[..];
        let mut frame = S::starting_at(frames[prefix.len()], first);
        loop {
            // for column in safe_columns(prefix):
            while let Some((column, called)) = safe.place_next(prefix.len(), &mut frame) {
                prefix.push(column);
                let choice = choose(prefix);
                if choice == Choice::Skip {
                    safe.take_back(prefix);
                    prefix.pop();
                    continue;
                }
                // yield from solve(prefix + [column])
                frames[prefix.len() - 1] = frame;
                frame = called;
                if choice == Choice::Pause {
                    frames[prefix.len()] = frame;
                    return true;
                }
            }
            // The loop is over, so this call returns, and its caller's loop goes on.
            if prefix.is_empty() {
                return false;
            }
            safe.take_back(prefix);
            prefix.pop();
            frame = frames[prefix.len()];
        }
    }
}

/// A walk through a problem's prefixes, in lexicographic order. It starts paused at the empty prefix.
#[derive(Clone)]
pub(super) struct Stack {
    /// The argument of the latest call: the columns of the first open rows. None of these queens
    /// attacks another.
    prefix: Vec<usize>,
    /// With bit masks if a row fits a word. `None` until the first move, so that a new stack is free.
    generator: Option<Either<Generator<RowMasks>, Generator<OpenSquares>>>,
    problem: Problem,
    /// The walk is over when it pauses at this prefix, or at a later one.
    end: Option<Vec<usize>>,
}

impl Stack {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self { prefix: Vec::new(), generator: None, problem, end: None }
    }

    /// The prefix at which the stack has paused, unless the walk is over.
    #[inline]
    pub(super) fn prefix(&self) -> Option<&[usize]> {
        self.end.as_ref().is_none_or(|end| self.prefix < *end).then_some(&self.prefix)
    }

    /// Enters the subtree below the prefix, and goes on until `choose` pauses.
    #[inline]
    pub(super) fn search(&mut self, choose: impl FnMut(&[usize]) -> Choice) {
        self.resume(0, choose);
    }

    /// Enters the subtree below the prefix, and pauses at the next prefix.
    pub(super) fn enter(&mut self) {
        self.step_from(0);
    }

    /// Skips the subtree below the prefix, and pauses at the next prefix.
    pub(super) fn skip(&mut self) {
        if self.prefix.is_empty() { self.finish() } else { self.step_from(self.problem.size()) }
    }

    /// Ends the walk: no prefix comes before the empty one.
    pub(super) fn finish(&mut self) {
        self.end = Some(Vec::new());
    }

    fn step_from(&mut self, first: usize) {
        self.resume(first, |_| Choice::Pause);
    }

    /// Runs the generator, from the column `first` of the row below the prefix.
    #[inline(always)]
    fn resume(&mut self, first: usize, choose: impl FnMut(&[usize]) -> Choice) {
        let Self { prefix, generator, problem, .. } = self;
        let generator = generator.get_or_insert_with(|| {
            let rows = problem.open_rows();
            *prefix = Vec::with_capacity(rows);
            match problem.size() {
                ..=MAX_WIDTH => Left(Generator::new(RowMasks::new(problem), rows)),
                _ => Right(Generator::new(OpenSquares::new(problem), rows)),
            }
        });
        let has_paused = match generator {
            Left(narrow) => narrow.run(prefix, first, choose),
            Right(wide) => wide.run(prefix, first, choose),
        };
        if !has_paused {
            self.finish();
        }
    }
}

/// Other ways to start.
impl Stack {
    /// A stack whose prefixes have a column for every row, be its queen given or not.
    pub(super) fn through_all_rows(problem: Problem) -> Self {
        let size = problem.size();
        let mut squares = OpenSquares::new(&problem);
        squares.rows = (0..size).collect();
        let generator = match size {
            ..=MAX_WIDTH => Left(Generator::new(RowMasks::of(&squares), size)),
            _ => Right(Generator::new(squares, size)),
        };
        Self { generator: Some(generator), ..Self::new(problem) }
    }

    /// A stack that has just skipped the subtree of `passed`, which need not be a safe prefix.
    pub(super) fn after(problem: Problem, passed: &[usize]) -> Self {
        let mut stack = Self::new(problem);
        for (depth, &column) in passed.iter().enumerate() {
            stack.step_from(column);
            if stack.prefix.get(depth) != Some(&column) {
                return stack;
            }
        }
        stack.skip();
        stack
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
        self.end = Some(middle.clone());
        Some(later)
    }
}
