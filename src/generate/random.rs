//! Random solutions.

use std::fmt;
use std::iter::FusedIterator;

use crate::board::Symmetry;
use crate::engine::{Solver, Unordered};
use crate::iter::AnyOrder;
use crate::parallel::Effort;
use crate::problem::Problem;
use crate::rng::Rng;

/// Each batch of uniform draws is this many times the last, which keeps the first board cheap and
/// the passes over the solutions few.
const BATCH_GROWTH: usize = 16;

/// The most rows that the boards of a batch hold between them.
const MAX_BATCH_ROWS: usize = 1 << 20;

/// Up to this many boards of an empty problem are quicker to shuffle for than to look up.
const MAX_SHUFFLED_BATCH: usize = 16;

/// Random solutions without end, or none if the problem has none. From [`Problem::random`].
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Random {
    problem: Problem,
    rng: Rng,
    drawing: Drawing,
}

#[derive(Clone)]
enum Drawing {
    Unchosen,
    /// Draw ranks, and look them up.
    Uniform {
        total: usize,
        /// Whether ranks are in the order of `Solutions`, or of `AnyOrder`.
        is_in_order: bool,
        /// What is left of the latest batch.
        drawn: std::vec::IntoIter<Vec<usize>>,
        next_batch: usize,
    },
    /// Search in a random order.
    Search,
    Unsolvable,
}

impl Problem {
    /// Random solutions, drawn independently, so they may repeat. The iterator never ends, unless
    /// there is no solution: then it is empty.
    ///
    /// ```
    /// use queens::{Problem, SolutionsExt};
    ///
    /// let problem = Problem::new(8)?.queen(0, 0)?;
    /// for board in problem.random(42).take(3).boards() {
    ///     assert_eq!(board.columns()[0], 0);
    /// }
    /// assert_eq!(Problem::new(3)?.random(42).next(), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// A seed gives the same boards on every machine, within one version of this crate. The
    /// generator is not cryptographic.
    ///
    /// # Uniformity and cost
    /// Draws are exactly uniform up to n = 16, and on any larger problem whose constraints make it
    /// as quick to count as the empty 16×16 board, if it has at most 256 open rows. That line is
    /// drawn by a repeatable estimate of the search, and not by a clock. The first board then
    /// costs about two counts, and later ones share a count between thousands.
    ///
    /// Beyond the line, as on every empty board past n = 16, boards are random but **not uniform**.
    /// On an empty board, each is as likely as its rotations and reflections. Each costs about as
    /// much as the first of [`any_order`](Self::any_order).
    pub fn random(&self, seed: u64) -> Random {
        Random { problem: self.clone(), rng: Rng::new(seed), drawing: Drawing::Unchosen }
    }
}

impl Iterator for Random {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        let Self { problem, rng, drawing } = self;
        match drawing {
            Drawing::Unchosen => {
                *drawing = Drawing::choose(problem);
                self.next()
            }
            Drawing::Uniform { total, is_in_order, drawn, next_batch } => {
                drawn.next().or_else(|| {
                    *drawn = draw(problem, *total, *is_in_order, *next_batch, rng).into_iter();
                    let max_batch = MAX_BATCH_ROWS.div_ceil(problem.size().max(1));
                    *next_batch = max_batch.min(*next_batch * BATCH_GROWTH);
                    drawn.next()
                })
            }
            Drawing::Search => search(problem, rng).or_else(|| {
                *drawing = Drawing::Unsolvable;
                None
            }),
            Drawing::Unsolvable => None,
        }
    }
}

impl FusedIterator for Random {}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").field("problem", &self.problem).finish_non_exhaustive()
    }
}

impl Drawing {
    fn choose(problem: &Problem) -> Self {
        match Effort::unlimited(|effort| Solver::new(problem.clone()).count_if_quick(effort)) {
            Some((0, _)) => Self::Unsolvable,
            Some((total, is_in_order)) => Self::Uniform {
                total: total as usize,
                is_in_order,
                drawn: Vec::new().into_iter(),
                next_batch: 1,
            },
            None => Self::Search,
        }
    }
}

/// Draws `count` solutions uniformly, and fetches them all in one pass.
fn draw(
    problem: &Problem,
    total: usize,
    is_in_order: bool,
    count: usize,
    rng: &mut Rng,
) -> Vec<Vec<usize>> {
    if !problem.is_constrained() && count <= MAX_SHUFFLED_BATCH {
        return (0..count).map(|_| shuffle_until_solved(problem.size(), rng)).collect();
    }
    let mut ranks: Vec<_> = (0..count).map(|turn| (rng.below(total), turn)).collect();
    ranks.sort_unstable();
    let mut drawn = vec![Vec::new(); count];
    let mut solutions: Box<dyn Iterator<Item = _>> =
        if is_in_order { Box::new(problem.solutions()) } else { Box::new(problem.any_order()) };
    let mut passed = 0;
    for same in ranks.chunk_by(|a, b| a.0 == b.0) {
        let rank = same[0].0;
        let solution = solutions.nth(rank - passed).expect("it was counted");
        passed = rank + 1;
        same.iter().for_each(|&(_, turn)| drawn[turn].clone_from(&solution));
    }
    drawn
}

/// Shuffles the columns until they are a solution, so that all are equally likely. A shuffle is
/// dropped at its first conflict. At n = 16, the largest size for this, one in a million succeeds.
fn shuffle_until_solved(n: usize, rng: &mut Rng) -> Vec<usize> {
    let mut placement: Vec<_> = (0..n).collect();
    loop {
        let (mut sums, mut differences) = (0u64, 0u64);
        let is_solved = (0..n).all(|row| {
            placement.swap(row, row + rng.below(n - row));
            let (sum, difference) = (1 << (row + placement[row]), 1 << (n + row - placement[row]));
            let is_safe = sums & sum | differences & difference == 0;
            (sums, differences) = (sums | sum, differences | difference);
            is_safe
        });
        if is_solved {
            return placement;
        }
    }
}

/// A random solution, with no promise of how likely each is, or `None` if there is none.
pub(super) fn search(problem: &Problem, rng: &mut Rng) -> Option<Vec<usize>> {
    let solution = AnyOrder::from_search(Unordered::shuffled(problem, rng.fork())).next()?;
    if problem.is_constrained() {
        return Some(solution);
    }
    // The searches start at the top, which skews what they find there.
    Some(Symmetry::ALL[rng.below(Symmetry::ALL.len())].placement(&solution))
}
