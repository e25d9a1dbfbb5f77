//! Exactly uniform draws from solutions that have been counted: draw a rank, and look it up.
//!
//! A look-up costs about a count. So ranks are drawn in batches, and one pass over the solutions
//! looks up a whole batch.

use itertools::Either;

use crate::engine::policy::QuickCount;
use crate::iter::{AnyOrder, Solutions};
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::rng::Rng;

/// Each batch takes the number of draws to about this many times what it was. That keeps the first
/// board cheap, and the passes over the solutions few.
const BATCH_GROWTH: usize = 16;

/// The most rows that the boards of a batch hold between them.
const MAX_BATCH_ROWS: usize = 1 << 20;

/// The draws from one problem.
#[derive(Clone)]
pub(super) struct Ranks {
    /// The number of solutions, which is not 0.
    total: usize,
    /// How many boards the batches have held so far.
    drawn: usize,
    /// The boards of the latest batch, with the next to be yielded last.
    boards: Vec<Vec<usize>>,
    /// The boards that have yet to be looked up, with the least rank last.
    wanted: Vec<Draw>,
    /// The pass that looks them up, in the order that is quickest to skip through.
    solutions: Either<Solutions, AnyOrder>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    rank: usize,
    /// The place of its board in the batch.
    slot: usize,
}

impl Ranks {
    /// The draws from a problem of which `method` has counted at least one solution.
    pub(super) fn new(problem: &Problem, total: u128, method: QuickCount) -> Self {
        let total = usize::try_from(total).expect("a quick count is small");
        let solutions = match method {
            QuickCount::InOrder => Either::Left(problem.solutions()),
            QuickCount::Trial(_) => Either::Right(problem.any_order()),
        };
        Self { total, drawn: 0, boards: Vec::new(), wanted: Vec::new(), solutions }
    }

    /// The next board. A call that is cancelled keeps the look-ups it has made.
    pub(super) fn next(
        &mut self,
        problem: &Problem,
        rng: &mut Rng,
        effort: Effort<'_>,
    ) -> Result<Vec<usize>, Cancelled> {
        if self.boards.is_empty() {
            self.start_batch(problem, rng);
        }
        while let Some(&Draw { rank, slot }) = self.wanted.last() {
            let solution = match &mut self.solutions {
                Either::Left(solutions) => solutions.seek_rank(rank as u128, effort)?,
                Either::Right(solutions) => solutions.seek_rank(rank as u128, effort)?,
            };
            self.boards[slot] = solution.expect("the rank is less than the count").to_vec();
            self.wanted.pop();
            effort.check()?;
        }
        Ok(self.boards.pop().expect("a batch has a board at least"))
    }

    /// Draws the ranks of a batch, and takes the pass back to the first solution.
    fn start_batch(&mut self, problem: &Problem, rng: &mut Rng) {
        let most = MAX_BATCH_ROWS.div_ceil(problem.size().max(1));
        let count = self.drawn.saturating_mul(BATCH_GROWTH - 1).min(most - 1) + 1;
        self.drawn = self.drawn.saturating_add(count);
        self.boards = vec![Vec::new(); count];
        self.wanted.extend((0..count).rev().map(|slot| Draw { rank: rng.below(self.total), slot }));
        self.wanted.sort_unstable();
        self.wanted.reverse();
        match &mut self.solutions {
            Either::Left(solutions) => *solutions = problem.solutions(),
            Either::Right(solutions) => *solutions = problem.any_order(),
        }
    }
}
