//! Three questions about the subtree below a prefix: has it a solution, list them, count them.

use std::collections::VecDeque;

use super::backtrack::Backtrack;
use super::cover::Subtrees;
use super::division::{CountingEngine, Division, Worker};
use super::listed::{Listed, Tails};
use super::local::Outcome;
use super::policy::{self, Estimates, LargeCount, Policy, Searcher};
use super::unordered::first_try;
use crate::kernel::MAX_WIDTH;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};

/// Puts each question to the engine that [`Policy`] names, or declines it. The caller then goes
/// down a row, and asks about smaller subtrees.
///
/// A *prefix* has the columns of the first open rows, whose queens must be safe. After a
/// cancellation, asking whether it has a solution, or for its list, goes on where that stopped.
#[derive(Clone)]
pub(crate) struct Solver {
    problem: Problem,
    /// The problem's open rows.
    rows: usize,
    policy: Policy,
    /// Engines are set up when they are first needed, which a short search never does.
    backtrack: Option<Box<Backtrack>>,
    cover: Option<CoverState>,
}

#[derive(Clone)]
enum CoverState {
    Ready(Box<Subtrees>),
    Unsolvable,
    TooLarge,
}

/// How a subtree is counted.
pub(crate) enum Count {
    /// It was quick, and is done.
    Known(u128),
    /// As this problem, by an engine that has units of its own.
    By(CountingEngine, Problem),
    /// As the sum of smaller subtrees.
    Split(Box<dyn Division>),
    Declined,
}

impl Solver {
    #[inline]
    pub(crate) fn new(problem: Problem) -> Self {
        let (rows, policy) = (problem.open_rows(), Policy::new(problem.size()));
        Self { problem, rows, policy, backtrack: None, cover: None }
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether there may be a solution below `prefix`. A no is a proof, and to decline is to say yes.
    #[inline]
    pub(crate) fn has_solution(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        match self.policy.for_probing(self.rows - prefix.len()) {
            Searcher::Stack => Ok(true),
            Searcher::Backtrack => Ok(self.probe_by_backtracking(prefix)),
            Searcher::Cover => self.probe_by_cover(prefix, effort),
        }
    }

    /// Fills `listed` with all solutions below `prefix`, and says whether it did. It never
    /// declines a prefix that has all rows.
    #[inline]
    pub(crate) fn list(
        &mut self,
        prefix: &[usize],
        listed: &mut Listed,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        let (count, tails) = match self.policy.for_listing(self.rows - prefix.len()) {
            _ if prefix.len() == self.rows => (1, Tails::default()),
            Searcher::Stack => return Ok(false),
            Searcher::Backtrack => self.list_by_backtracking(prefix, listed),
            Searcher::Cover => match self.list_by_cover(prefix, effort)? {
                Some(list) => list,
                None => return Ok(false),
            },
        };
        listed.fill(&self.problem, prefix, count, tails);
        Ok(true)
    }

    /// The number of solutions below `prefix`. It declines if that is past `limit`, or looks so.
    pub(crate) fn count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let count = match self.plan_count(prefix, limit, effort)? {
            Count::Known(count) => count,
            Count::By(engine, problem) => engine.divide(&problem, false).sum(effort)?,
            Count::Split(parts) => parts.sum(effort)?,
            Count::Declined => return Ok(None),
        };
        Ok((count <= limit).then_some(count))
    }

    /// Does as much of a count as is quick, and leaves the rest in units, for threads.
    pub(crate) fn plan_count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Count, Cancelled> {
        if limit < policy::LEAST_COUNTED {
            return Ok(Count::Declined);
        }
        if prefix.len() == self.rows {
            return Ok(Count::Known(1));
        }
        if prefix.is_empty()
            && limit == u128::MAX
            && !self.problem.is_constrained()
            && let Some(engine) = policy::for_empty_board(self.problem.size())
        {
            return Ok(Count::By(engine, self.problem.clone()));
        }
        effort.check()?;
        let backtrack = self.estimate_backtracking(prefix);
        if self.policy.cover_leads() {
            if !self.probe_by_cover(prefix, effort)? {
                return Ok(Count::Known(0));
            }
        } else if backtrack <= policy::SMALL_COUNT {
            let enough = u64::try_from(limit).unwrap_or(u64::MAX).saturating_add(1);
            let count = self.backtrack().count(prefix, enough);
            self.record_backtracking(count);
            return Ok(Count::Known(count.into()));
        }
        self.plan_large_count(prefix, limit, backtrack, effort)
    }

    fn plan_large_count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        backtrack: f64,
        effort: Effort<'_>,
    ) -> Result<Count, Cancelled> {
        let cover = match self.cover() {
            CoverState::Ready(cover) => cover,
            CoverState::Unsolvable => return Ok(Count::Known(0)),
            CoverState::TooLarge => return Ok(Count::Declined),
        };
        let estimates = Estimates { backtrack, cover: cover.estimate(prefix) };
        if estimates.may_exceed(limit) {
            return Ok(Count::Declined);
        }
        let (engine, trial) = estimates.choose();
        let (budget, most) = match engine {
            LargeCount::Cover if !effort.threads => (u64::MAX, limit),
            _ => (trial, policy::trial_limit(trial)),
        };
        if let Some(count) = cover.count(prefix, budget, most, effort)? {
            let work = cover.take_work();
            self.policy.record_cover(work, count as u64);
            return Ok(Count::Known(count));
        }
        Ok(match engine {
            LargeCount::Cover if !effort.threads => Count::Declined,
            LargeCount::Cover | LargeCount::Backtrack => {
                // A part that is small enough for backtracking needs no more splitting.
                let wanted =
                    policy::PARTS.min((2.0 * backtrack / policy::SMALL_COUNT) as usize).max(2);
                let mut prefixes = VecDeque::from([prefix.to_vec()]);
                while prefixes.len() < wanted
                    && prefixes.front().is_some_and(|shortest| shortest.len() < self.rows)
                    && let (Some(parent), CoverState::Ready(cover)) =
                        (prefixes.pop_front(), self.cover())
                {
                    prefixes.extend(cover.children(&parent));
                }
                Count::Split(Box::new(Parts { solver: self.clone(), prefixes: prefixes.into() }))
            }
        })
    }

    /// The number of solutions, if a repeatable judgement says that it is quick to find out.
    pub(crate) fn count_if_quick(&mut self) -> Option<u128> {
        let is_quick = match policy::is_plainly_quick(&self.problem) {
            Some(is_quick) => is_quick,
            None if self.rows == 0 => true,
            None => {
                let backtrack = self.estimate_backtracking(&[]);
                let CoverState::Ready(cover) = self.cover() else { return Some(0) };
                let estimates = Estimates { backtrack, cover: cover.estimate(&[]) };
                if !estimates.is_quick() && !estimates.is_hopeless() {
                    let (work, most) =
                        (policy::QUICK_COVER_WORK, policy::trial_limit(policy::QUICK_COVER_WORK));
                    return Effort::unlimited(|effort| cover.count(&[], work, most, effort));
                }
                estimates.is_quick()
            }
        };
        Effort::unlimited(
            |effort| if is_quick { self.count(&[], u128::MAX, effort) } else { Ok(None) },
        )
    }

    #[inline(never)]
    fn probe_by_backtracking(&mut self, prefix: &[usize]) -> bool {
        let count = self.backtrack().count(prefix, 1);
        // The solutions are recorded when they are listed.
        self.record_backtracking(0);
        count > 0
    }

    /// [`Self::has_solution`] by exact cover, which remembers its proofs for later questions.
    #[inline(never)]
    pub(crate) fn probe_by_cover(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        match self.cover() {
            CoverState::Ready(cover) => {
                let (answer, work) = (cover.has_solution(prefix, effort)?, cover.take_work());
                self.policy.record_cover(work, 0);
                Ok(answer)
            }
            CoverState::Unsolvable => Ok(false),
            CoverState::TooLarge => Ok(true),
        }
    }

    #[inline(never)]
    fn list_by_backtracking(&mut self, prefix: &[usize], listed: &mut Listed) -> (usize, Tails) {
        let mut paths = listed.recycle();
        let sum = self.backtrack().list(prefix, &mut paths);
        self.record_backtracking(paths.len() as u64);
        (paths.len(), Tails::Packed { paths, sum })
    }

    #[inline(never)]
    fn list_by_cover(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<Option<(usize, Tails)>, Cancelled> {
        let budget = self.policy.listing_budget();
        let CoverState::Ready(cover) = self.cover() else { return Ok(None) };
        let (tails, work) = (cover.list(prefix, budget, effort)?, cover.take_work());
        match &tails {
            Some(tails) => self.policy.record_cover(work, tails.len() as u64),
            None => self.policy.record_failed_list(),
        }
        Ok(tails.map(|tails| (tails.len(), Tails::Plain(tails.concat()))))
    }

    fn estimate_backtracking(&mut self, prefix: &[usize]) -> f64 {
        if self.problem.size() <= MAX_WIDTH {
            self.backtrack().estimate(prefix)
        } else {
            f64::INFINITY
        }
    }

    fn record_backtracking(&mut self, solutions: u64) {
        let work = self.backtrack().take_work();
        self.policy.record_backtracking(work, solutions);
    }

    fn backtrack(&mut self) -> &mut Backtrack {
        let problem = &self.problem;
        self.backtrack
            .get_or_insert_with(|| Box::new(Backtrack::new(problem, policy::kernel(problem))))
    }

    fn cover(&mut self) -> &mut CoverState {
        let problem = &self.problem;
        self.cover.get_or_insert_with(|| {
            if problem.is_constrained()
                && matches!(
                    first_try(problem, &mut fastrand::Rng::with_seed(0)),
                    Outcome::Unsolvable
                )
            {
                return CoverState::Unsolvable;
            }
            Subtrees::new(OpenSquares::new(problem))
                .map_or(CoverState::TooLarge, |cover| CoverState::Ready(cover.into()))
        })
    }
}

/// Subtrees that together make up a larger one, and a solver that will count each.
struct Parts {
    solver: Solver,
    prefixes: Vec<Vec<usize>>,
}

impl Division for Parts {
    fn units(&self) -> u64 {
        self.prefixes.len() as u64
    }

    fn worker(&self) -> Worker<'_> {
        let mut solver = self.solver.clone();
        Box::new(move |unit, effort| {
            let count = solver.count(&self.prefixes[unit as usize], u128::MAX, effort);
            count
                .map_or(0, |count| count.expect("a solver that has split a count declines no part"))
        })
    }
}
