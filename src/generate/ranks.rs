//! Exactly uniform draws from solutions that have been counted: draw a rank, and look it up.
//!
//! A look-up costs about a count. So ranks are drawn in batches, and one pass over the solutions
//! looks up a whole batch.

use crate::engine::QuickTotal;
use crate::engine::policy::Order;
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
    /// The number of solutions, which is not 0, and the order in which they are ranked.
    total: QuickTotal,
    /// The boards of the latest batch, with the next to be yielded last.
    boards: Vec<Vec<usize>>,
    /// The pass that fills in those boards, until it has finished.
    pass: Option<Lookups>,
}

/// One pass over the solutions, which looks up a batch.
#[derive(Clone)]
struct Lookups {
    solutions: Cursor,
    /// The draws that have yet to be looked up, with the least rank last.
    wanted: Vec<Draw>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    rank: usize,
    /// The place of its board in the batch.
    slot: usize,
}

/// The iterator that makes a pass.
#[derive(Clone)]
enum Cursor {
    Lexicographic(Box<Solutions>),
    Any(Box<AnyOrder>),
}

impl Ranks {
    /// The draws from a problem that has at least one solution.
    pub(super) fn new(total: QuickTotal) -> Self {
        Self { total, boards: Vec::new(), pass: None }
    }

    /// The next board, after `drawn` others. A call that is cancelled keeps the look-ups it has made.
    pub(super) fn next(
        &mut self,
        problem: &Problem,
        drawn: usize,
        rng: &mut Rng,
        effort: Effort<'_>,
    ) -> Result<Vec<usize>, Cancelled> {
        if self.boards.is_empty() {
            let most = MAX_BATCH_ROWS.div_ceil(problem.size().max(1));
            let count = drawn.saturating_mul(BATCH_GROWTH - 1).min(most - 1) + 1;
            self.start_batch(problem, count, rng);
        }
        if let Some(Lookups { solutions, wanted }) = &mut self.pass {
            while let Some(&Draw { rank, slot }) = wanted.last() {
                let solution = match solutions {
                    Cursor::Lexicographic(solutions) => {
                        solutions.seek_rank(rank as u128, effort)?
                    }
                    Cursor::Any(solutions) => solutions.seek_rank(rank as u128, effort)?,
                };
                self.boards[slot] = solution.expect("the rank is less than the count").to_vec();
                wanted.pop();
                effort.check()?;
            }
            self.pass = None;
        }
        Ok(self.boards.pop().expect("a batch has a board at least"))
    }

    /// Draws the ranks of `count` boards, and sets up the pass that will look them up.
    fn start_batch(&mut self, problem: &Problem, count: usize, rng: &mut Rng) {
        let total = usize::try_from(self.total.solutions).expect("a quick count is small");
        let draws = (0..count).rev().map(|slot| Draw { rank: rng.below(total), slot });
        let mut wanted = Vec::from_iter(draws);
        wanted.sort_unstable();
        wanted.reverse();
        let solutions = match self.total.order {
            Order::Lexicographic => Cursor::Lexicographic(problem.solutions().into()),
            Order::Any => Cursor::Any(problem.any_order().into()),
        };
        self.boards = vec![Vec::new(); count];
        self.pass = Some(Lookups { solutions, wanted });
    }
}
