//! The explicit stack: a recursive generator, turned inside out.
//!
//! In Python the search is
//!
//! ```python
//! def solve(row):
//!     if row == n:
//!         yield placement
//!     else:
//!         for column in safe_columns(row):
//!             placement[row] = column
//!             yield from solve(row + 1)
//! ```
//!
//! While that generator is suspended, Python keeps one frame for each row, and each frame
//! remembers how far its `for` loop has come. [`Stack`] keeps those frames in a `Vec`. A call is
//! a push, the end of a loop is a pop, and `yield` is a plain `return`.
//!
//! ```text
//! row   placement   frames: the safe columns that are yet to be tried
//!  0    . Q . . .   2 3 4
//!  1    . . . Q .   4
//!  2    ? ? ? ? ?   0          <- the top of the stack
//! ```
//!
//! Rows with a given queen need no frame, so a frame's *depth* counts open rows only.

/// Knows which squares are safe, so that the stack does not have to.
pub(crate) trait Rules {
    /// The loop over the safe columns of one row.
    type Frame;

    /// The number of open rows.
    fn height(&self) -> usize;

    /// The open row at `depth`.
    fn row(&self, depth: usize) -> usize;

    /// The loop for the first open row.
    fn root(&self) -> Self::Frame;

    /// Takes the leftmost column that the loop at `depth` has yet to try.
    fn next_column(&mut self, frame: &mut Self::Frame, depth: usize) -> Option<usize>;

    /// Puts a queen on the `column` just taken from `frame`, and starts the next row's loop.
    fn place(&mut self, frame: &Self::Frame, depth: usize, column: usize) -> Self::Frame;
}

/// What to do with the subtree below a queen that was just placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    /// Search it.
    Enter,
    /// Go on without it.
    Skip,
    /// Return to the caller, and later go on without it.
    HandOver,
}

/// Why the search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The placement is a solution.
    Solution,
    /// A subtree was handed over. The placement holds the queens above it.
    HandedOver,
    /// Everything has been tried.
    Exhausted,
}

/// A suspended search for solutions in lexicographic order.
#[derive(Clone, Debug)]
pub(crate) struct Stack<R: Rules> {
    pub(crate) rules: R,
    /// One loop for each open row, down to the one that is being tried.
    pub(crate) frames: Vec<R::Frame>,
    /// The given queens, and those of the frames. Lower open rows hold stale columns.
    pub(crate) placement: Vec<usize>,
    /// No row is open, so the given queens are the one solution, and it is yet to be reported.
    solved_already: bool,
}

impl<R: Rules> Stack<R> {
    /// A search that has yet to start. `placement` holds the given queens.
    #[inline]
    pub(crate) fn new(rules: R, placement: Vec<usize>) -> Self {
        let mut frames = Vec::with_capacity(rules.height());
        let solved_already = rules.height() == 0;
        if !solved_already {
            frames.push(rules.root());
        }
        Self { rules, frames, placement, solved_already }
    }

    /// Runs to the next solution.
    ///
    /// Every speed-up comes in through `visit`. It sees the rules, a new frame, that frame's
    /// depth and the placement. Plain backtracking always answers [`Visit::Enter`].
    #[inline]
    pub(crate) fn resume(
        &mut self,
        mut visit: impl FnMut(&R, &R::Frame, usize, &[usize]) -> Visit,
    ) -> Stop {
        if std::mem::take(&mut self.solved_already) {
            return Stop::Solution;
        }
        let Self { rules, frames, placement, .. } = self;
        let height = rules.height();
        // The running loop is held outside the stack, and so in registers.
        while let Some(mut frame) = frames.pop() {
            let mut depth = frames.len();
            while let Some(column) = rules.next_column(&mut frame, depth) {
                placement[rules.row(depth)] = column;
                if depth + 1 == height {
                    frames.push(frame);
                    return Stop::Solution;
                }
                let below = rules.place(&frame, depth, column);
                match visit(rules, &below, depth + 1, placement) {
                    Visit::Enter => {
                        frames.push(frame);
                        (frame, depth) = (below, depth + 1);
                    }
                    Visit::Skip => {}
                    Visit::HandOver => {
                        frames.push(frame);
                        return Stop::HandedOver;
                    }
                }
            }
        }
        Stop::Exhausted
    }

    /// Rebuilds the frames of a new search as they are when it has just found `solution`.
    pub(crate) fn seek_past(&mut self, solution: &[usize]) {
        self.solved_already = false;
        self.placement.copy_from_slice(solution);
        for depth in 0..self.rules.height() {
            let column = solution[self.rules.row(depth)];
            let frame = &mut self.frames[depth];
            while self.rules.next_column(frame, depth).is_some_and(|tried| tried < column) {}
            if depth + 1 < self.rules.height() {
                let below = self.rules.place(frame, depth, column);
                self.frames.push(below);
            }
        }
    }

    /// Starts again, on only the subtree below `prefix`: the columns for some of the open rows.
    pub(crate) fn confine(&mut self, prefix: &[usize]) {
        self.frames.clear();
        self.frames.push(self.rules.root());
        for (depth, &column) in prefix.iter().enumerate() {
            // Running this row's loop to its end leaves it nothing to try after the subtree.
            let frame = &mut self.frames[depth];
            let mut is_safe = false;
            while let Some(safe) = self.rules.next_column(frame, depth) {
                is_safe |= safe == column;
            }
            if !is_safe {
                return;
            }
            self.placement[self.rules.row(depth)] = column;
            let below = self.rules.place(frame, depth, column);
            self.frames.push(below);
        }
    }
}
