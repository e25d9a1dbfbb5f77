//! Random solutions.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::atomic::AtomicBool;

use super::chain;
use super::ranks::Ranks;
use crate::engine::{Solver, Unordered};
use crate::error::Error;
use crate::iter::AnyOrder;
use crate::lazy::Lazy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::rng::Rng;

/// Random solutions without end, or none if the problem has none. From [`Problem::random`].
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Random {
    problem: Problem,
    rng: Rng,
    stage: Stage,
}

/// How the next board is drawn.
#[derive(Clone)]
enum Stage {
    /// The next stage depends on whether this solver can count the solutions quickly.
    Counting(Box<Solver>),
    /// The solutions have been counted, so boards are looked up by random ranks.
    Ranking(Box<Ranks>),
    /// The solutions have not been counted, so each board takes a walk.
    Walking(Box<ChainDraw>),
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
    /// # Uniformity
    /// | Problem | Draws |
    /// |---|---|
    /// | n ≤ 16, or as quick to count as the empty 16×16 board with at most 256 open rows | Exactly uniform |
    /// | Any other on which a trial walk moves five queens in six, such as every empty board | Uniform as far as tests can tell, but for any queens that the walk cannot move |
    /// | The rest, where many queens can hardly move | Varied, but some solutions may be likelier than others |
    ///
    /// "As quick" is judged by a repeatable estimate of the search, and never by a clock.
    ///
    /// # Cost
    /// Where draws are exact, the first board costs about two counts, and later boards share a count
    /// between thousands. Elsewhere each board is a random search, followed by a random walk among
    /// the solutions, which takes O(n) time and memory. On a huge board the walk takes about 25
    /// times as long as [`solve`](Self::solve), so use that if any solution will do.
    pub fn random(&self, seed: u64) -> Random {
        let stage = Stage::Counting(Solver::new(self.clone()).into());
        Random { problem: self.clone(), rng: Rng::new(seed), stage }
    }
}

impl Random {
    /// Draws that take a walk even where they could be exact, which spares the count.
    pub(super) fn walking(problem: &Problem, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let stage = Stage::Walking(ChainDraw::new(problem, &mut rng).into());
        Self { problem: problem.clone(), rng, stage }
    }

    /// The next board, unless `cancel` is raised first, as in
    /// [`Solutions::try_next`](crate::Solutions::try_next).
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let problem = queens::Problem::new(1000)?;
    /// let mut boards = problem.random(42);
    /// assert!(boards.try_next(&AtomicBool::new(true)).is_err());
    /// assert_eq!(boards.try_next(&AtomicBool::new(false))?, problem.random(42).next());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Cancelled`], soon after the flag is raised. Later calls give the same boards as if
    /// there had been no interruption, so stopping a slow draw biases nothing.
    ///
    /// A search or a walk goes on where it stopped. A count, which exact draws need, may start again.
    /// It takes up to about a second, so calls that are all cancelled sooner may never get a board.
    pub fn try_next(&mut self, cancel: &AtomicBool) -> Result<Option<Vec<usize>>, Error> {
        Ok(Effort::until_raised(cancel, |effort| {
            effort.check()?;
            self.draw(effort)
        })?)
    }

    /// The next board, or `None` if the problem has no solution.
    pub(crate) fn draw(&mut self, effort: Effort<'_>) -> Result<Option<Vec<usize>>, Cancelled> {
        let Self { problem, rng, stage } = self;
        loop {
            *stage = match stage {
                Stage::Counting(solver) => match solver.count_if_quick(effort)? {
                    Some((0, _)) => Stage::Unsolvable,
                    Some((total, by)) => Stage::Ranking(Ranks::new(problem, total, by).into()),
                    None => Stage::Walking(ChainDraw::new(problem, rng).into()),
                },
                Stage::Ranking(ranks) => return ranks.next(problem, rng, effort).map(Some),
                Stage::Walking(walk) => match walk.finish(problem, effort)? {
                    Some(board) => {
                        **walk = ChainDraw::new(problem, rng);
                        return Ok(Some(board));
                    }
                    None => Stage::Unsolvable,
                },
                Stage::Unsolvable => return Ok(None),
            };
        }
    }
}

impl Iterator for Random {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        Effort::unlimited(|effort| self.draw(effort))
    }
}

impl FusedIterator for Random {}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").field("problem", &self.problem).finish_non_exhaustive()
    }
}

/// One draw from solutions that are too many to count. A random search finds some solution, and a
/// Markov chain walks on from there. Each draw has a search of its own, so draws are independent
/// even where the chain can hardly move.
#[derive(Clone)]
struct ChainDraw {
    search: AnyOrder,
    /// The source of the chain's choices.
    rng: Rng,
    /// The solution at which the chain ends.
    end: Lazy<Vec<usize>>,
}

impl ChainDraw {
    fn new(problem: &Problem, rng: &mut Rng) -> Self {
        let search = AnyOrder::from_search(Unordered::shuffled(problem, rng.fork()));
        Self { search, rng: rng.fork(), end: Lazy::Unstarted }
    }

    /// The board that is drawn, or `None` if there is no solution. A call that is cancelled can be
    /// repeated, and goes on where it stopped.
    fn finish(
        &mut self,
        problem: &Problem,
        effort: Effort<'_>,
    ) -> Result<Option<Vec<usize>>, Cancelled> {
        let Some(start) = self.search.seek_rank(0, effort)? else { return Ok(None) };
        let mix = || chain::mix(problem.clone(), start.to_vec(), self.rng.clone());
        let end = effort.run(self.end.force(mix))?;
        Ok(Some(std::mem::take(end)))
    }
}
