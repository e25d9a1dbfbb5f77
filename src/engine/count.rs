//! The solver's third question: how many solutions are below a prefix.

use super::backtrack::Tree;
use super::colours::Colours;
use super::cover::Counted;
use super::division::{CLASS_WEIGHT, Division};
use super::policy::{self, QuickCount, Trial};
use super::prefixes::Prefixes;
use super::solver::Solver;
use super::symmetric;
use crate::error::Error;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// Checks that `problem` is not an empty board whose count could never end.
pub(crate) fn check_countable(problem: &Problem) -> Result<(), Error> {
    let size = problem.size();
    if size > MAX_WIDTH && !problem.is_constrained() {
        return Err(Error::CountTooLarge { size, limit: MAX_WIDTH });
    }
    Ok(())
}

/// The number of symmetry classes of an empty board.
///
/// # Panics
/// If the board is [too large](check_countable).
pub(crate) fn count_classes(problem: &Problem) -> u128 {
    Effort::unlimited(|effort| {
        let total = Solver::new(problem.clone()).count(&[], effort)?;
        let all_columns = [u32::MAX; MAX_WIDTH / 2];
        Ok((total + symmetric::fixed_points(problem.size(), &all_columns, effort)) / CLASS_WEIGHT)
    })
}

/// A count, after its quick part.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CountPlan {
    /// One search has done it all. A search that passes its limit may stop at any number past that.
    Counted(u128),
    /// The count is long, and is divided by colours.
    Colours,
    /// The count is long, and is divided by its first queens into at least so many `batches`.
    Branches { batches: u64 },
}

impl CountPlan {
    /// The units of a count of `problem`. A count that one search can do is one unit.
    pub(crate) fn divide(self, problem: &Problem) -> Box<dyn Division> {
        match self {
            Self::Counted(_) => Box::new(Prefixes::whole(problem)),
            Self::Colours => Box::new(Colours::new(problem).regrouped()),
            Self::Branches { batches } => Box::new(Prefixes::branches(problem, batches)),
        }
    }
}

impl Solver {
    /// The number of solutions below `prefix`.
    ///
    /// # Panics
    /// If that is all of an empty board that is [too large](check_countable).
    pub(crate) fn count(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<u128, Cancelled> {
        let plan = self.plan(prefix, effort)?;
        self.finish_count(prefix, plan, effort)
    }

    /// The number of solutions below `prefix`. It declines if that is past `limit`, or looks so.
    pub(crate) fn count_up_to(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let Some(plan) = self.plan_up_to(prefix, Some(limit), effort)? else { return Ok(None) };
        let count = self.finish_count(prefix, plan, effort)?;
        Ok((count <= limit).then_some(count))
    }

    /// The number of all solutions and how it was found, if that is as quick as on the empty 16×16
    /// board.
    pub(crate) fn count_if_quick(
        &mut self,
        effort: Effort<'_>,
    ) -> Result<Option<(u128, QuickCount)>, Cancelled> {
        let problem = self.problem.clone();
        let mut whole = Subtree { solver: self, prefix: &[], limit: None, effort };
        let Some(method) = policy::quick_count(&problem, &mut whole)? else { return Ok(None) };
        let total = match method {
            QuickCount::InOrder => Some(self.count(&[], effort)?),
            QuickCount::Trial(trial) => whole.try_cover(trial)?,
        };
        Ok(total.map(|total| (total, method)))
    }

    /// Does as much of a count as is quick.
    pub(crate) fn plan(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<CountPlan, Cancelled> {
        if prefix.is_empty()
            && let Err(error) = check_countable(&self.problem)
        {
            panic!("{error}");
        }
        let plan = self.plan_up_to(prefix, None, effort)?;
        Ok(plan.expect("only a count with a limit is declined"))
    }

    /// As [`Self::plan`], but declines if the count looks to be past `limit`.
    fn plan_up_to(
        &mut self,
        prefix: &[usize],
        limit: Option<u128>,
        effort: Effort<'_>,
    ) -> Result<Option<CountPlan>, Cancelled> {
        effort.check()?;
        if self.is_solution(prefix) {
            return Ok(Some(CountPlan::Counted(1)));
        }
        if self.experience.cover_leads() && !self.probe_by_cover(prefix, effort)? {
            return Ok(Some(CountPlan::Counted(0)));
        }
        policy::plan_count(&mut Subtree { solver: self, prefix, limit, effort })
    }

    fn finish_count(
        &self,
        prefix: &[usize],
        plan: CountPlan,
        effort: Effort<'_>,
    ) -> Result<u128, Cancelled> {
        match plan {
            CountPlan::Counted(count) => Ok(count),
            _ => plan.divide(&self.problem.below(prefix)).total(effort),
        }
    }
}

/// A subtree that is to be counted, as the policy sees it. Each estimate takes time, so the policy
/// asks only for those that it needs.
pub(crate) struct Subtree<'a> {
    solver: &'a mut Solver,
    prefix: &'a [usize],
    /// If the subtree has more solutions than this, the caller has no use for their number, and a
    /// search may stop. `nth` sets it to the number that it has yet to skip.
    limit: Option<u128>,
    effort: Effort<'a>,
}

impl Subtree<'_> {
    pub(super) fn limit(&self) -> Option<u128> {
        self.limit
    }

    /// The open rows below the prefix.
    pub(super) fn rows(&self) -> usize {
        self.solver.rows_below(self.prefix)
    }

    /// Whether this is all of a caller's count.
    pub(super) fn is_whole(&self) -> bool {
        self.prefix.is_empty() && self.limit.is_none()
    }

    pub(super) fn is_constrained(&self) -> bool {
        self.solver.problem.is_constrained()
    }

    /// False only if the count is held to one thread, as a part of a larger count is. A stored count
    /// is planned with this true, however many threads then run it.
    pub(super) fn has_threads(&self) -> bool {
        self.effort.has_threads()
    }

    /// Whether backtracking has been finding too few solutions for its work.
    pub(super) fn cover_leads(&self) -> bool {
        self.solver.experience.cover_leads()
    }

    /// Estimates the textbook search, from `sample` nodes of each row. `None` if the board is too
    /// wide for backtracking, and so for colours.
    pub(super) fn textbook(&mut self, sample: usize) -> Option<Tree> {
        let fits_a_lane = self.solver.problem.size() <= MAX_WIDTH;
        fits_a_lane.then(|| self.solver.backtrack().estimate(self.prefix, sample))
    }

    /// Estimates the nodes of exact cover. `None` if the problem has too many squares for it.
    pub(super) fn cover_nodes(&mut self) -> Result<Option<f64>, Cancelled> {
        let cover = self.solver.cover(self.effort)?;
        cover.map(|cover| self.effort.run(cover.estimate(self.prefix))).transpose()
    }

    /// Estimates the nanoseconds of a count by colour.
    pub(super) fn colours_time(&self) -> f64 {
        Colours::new(&self.solver.problem.below(self.prefix)).cost()
    }

    /// Counts by backtracking, which cannot be cancelled.
    pub(super) fn backtrack(&mut self) -> u128 {
        let enough = self.limit.and_then(|limit| u64::try_from(limit + 1).ok());
        let found = self.solver.backtrack().count(self.prefix, enough);
        self.solver.experience.record_backtracking(found.work, found.solutions);
        found.solutions.into()
    }

    /// Counts by exact cover, if that ends or passes the limit within its `trial`.
    pub(super) fn try_cover(&mut self, trial: Trial) -> Result<Option<u128>, Cancelled> {
        let Some(cover) = self.solver.cover(self.effort)? else { return Ok(None) };
        let most = trial.solutions.into_iter().chain(self.limit).min();
        match self.effort.run(cover.count(self.prefix, trial.work, most))? {
            Counted::All(count) => {
                self.solver.experience.record_cover(count as u64);
                Ok(Some(count))
            }
            Counted::AtLeast(so_far) => {
                Ok(self.limit.is_some_and(|limit| so_far > limit).then_some(so_far))
            }
        }
    }

    /// The last resort, for a problem that has too many squares for every engine: the iterator.
    pub(super) fn walk(&self) -> Result<u128, Cancelled> {
        let mut solutions = self.solver.problem.below(self.prefix).solutions();
        let mut count = 0;
        while solutions.advance(self.effort)?.is_some() {
            count += 1;
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn the_last_resort_counts_what_the_reference_finds() {
        let solver = &mut Solver::new(Problem::empty(8).block(7, 3).unwrap());
        for prefix in [&[][..], &[2], &[2, 5], &[2, 0, 6, 4, 7, 1, 3, 5]] {
            let solutions = reference::by_backtracking(8);
            let expected = solutions.filter(|all| all.starts_with(prefix) && all[7] != 3).count();
            let subtree = Subtree { solver, prefix, limit: None, effort: Effort::FULL };
            assert_eq!(subtree.walk(), Ok(expected as u128));
        }
    }
}
