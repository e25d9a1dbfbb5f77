//! The solver's third question: how many solutions are below a prefix.

use super::backtrack::Tree;
use super::colours::Colours;
use super::cover::Counted;
use super::division::CLASS_WEIGHT;
use super::method::{Method, Split};
use super::policy::{
    self, Choice, CountBy, Estimates, Order, Question, QuickCount, Searcher, Trial,
};
use super::solver::Solver;
use super::symmetric;
use crate::error::Error;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};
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
pub(crate) enum Plan {
    /// One search has done it all. A search that passes its limit may stop at any number past that.
    Counted(u128),
    /// It is long, and is left for threads.
    Split(Split),
}

impl Plan {
    /// Does as much of the count of a [countable](check_countable) problem as is quick.
    pub(crate) fn of(problem: &Problem, effort: Effort<'_>) -> Result<Self, Cancelled> {
        Solver::new(problem.clone()).plan(&[], effort)
    }

    /// How the count is divided where it has to be, as for a journal. A count that one search has
    /// done is a count for prefixes, whose units are searches too.
    pub(crate) fn split(&self) -> Split {
        match *self {
            Self::Counted(_) => Method::Prefixes.into(),
            Self::Split(split) => split,
        }
    }
}

/// How the shards and journals of a problem are divided, unless they name a method. It is the same
/// on every kernel, machine and build.
pub(crate) fn stored_split(problem: &Problem, effort: Effort<'_>) -> Result<Split, Cancelled> {
    // Every plan for a wide board ends in prefixes, but may search for a long time first.
    if problem.size() > MAX_WIDTH {
        return Ok(Method::Prefixes.into());
    }
    Ok(Plan::of(problem, effort)?.split())
}

/// The result of a count that was quick.
#[derive(Clone, Copy)]
pub(crate) struct QuickTotal {
    pub(crate) solutions: u128,
    /// The order in which the solutions are quickest to skip.
    pub(crate) order: Order,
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

    /// The number of all solutions, if that is as quick to find as on the empty 16×16 board.
    pub(crate) fn count_if_quick(
        &mut self,
        effort: Effort<'_>,
    ) -> Result<Option<QuickTotal>, Cancelled> {
        let problem = self.problem.clone();
        let mut estimates = Subtree { solver: self, prefix: &[], effort };
        Ok(match policy::quick_count(&problem, &mut estimates)? {
            Some(QuickCount::InOrder) => {
                let solutions = self.count(&[], effort)?;
                Some(QuickTotal { solutions, order: Order::Lexicographic })
            }
            Some(QuickCount::Trial(trial)) => {
                let solutions = self.try_cover(&[], trial, None, effort)?;
                solutions.map(|solutions| QuickTotal { solutions, order: Order::Any })
            }
            None => None,
        })
    }

    fn plan(&mut self, prefix: &[usize], effort: Effort<'_>) -> Result<Plan, Cancelled> {
        if prefix.is_empty()
            && let Err(error) = check_countable(&self.problem)
        {
            panic!("{error}");
        }
        let plan = self.plan_up_to(prefix, None, effort)?;
        Ok(plan.expect("only a count with a limit is declined"))
    }

    /// Does as much of a count as is quick. It declines if the count looks to be past `limit`.
    fn plan_up_to(
        &mut self,
        prefix: &[usize],
        limit: Option<u128>,
        effort: Effort<'_>,
    ) -> Result<Option<Plan>, Cancelled> {
        effort.check()?;
        if self.is_solution(prefix) {
            return Ok(Some(Plan::Counted(1)));
        }
        if self.experience.cover_leads() && !self.probe_by_cover(prefix, effort)? {
            return Ok(Some(Plan::Counted(0)));
        }
        let Some(Choice { trial, by }) = self.choose(prefix, limit, effort)? else {
            return Ok(None);
        };
        if let Some(trial) = trial
            && let Some(count) = self.try_cover(prefix, trial, limit, effort)?
        {
            return Ok(Some(Plan::Counted(count)));
        }
        Ok(Some(match by {
            CountBy::Search(searcher) => {
                Plan::Counted(self.search(searcher, prefix, limit, effort)?)
            }
            CountBy::Split(split) => Plan::Split(split),
        }))
    }

    /// Puts a count to the policy.
    fn choose(
        &mut self,
        prefix: &[usize],
        limit: Option<u128>,
        effort: Effort<'_>,
    ) -> Result<Option<Choice>, Cancelled> {
        let is_whole = prefix.is_empty() && limit.is_none();
        if is_whole && !self.problem.is_constrained() {
            return Ok(Some(policy::count_empty_board(self.problem.size())));
        }
        let question = Question {
            rows: self.rows_below(prefix),
            is_whole,
            limit,
            has_threads: effort.has_threads(),
            cover_leads: self.experience.cover_leads(),
        };
        policy::count_subtree(&question, &mut Subtree { solver: self, prefix, effort })
    }

    fn finish_count(
        &self,
        prefix: &[usize],
        plan: Plan,
        effort: Effort<'_>,
    ) -> Result<u128, Cancelled> {
        match plan {
            Plan::Counted(count) => Ok(count),
            Plan::Split(split) => {
                policy::unstored(split).divide(&self.problem.below(prefix)).total(effort)
            }
        }
    }

    /// Counts in one search, which may stop at any number past `limit`.
    fn search(
        &mut self,
        searcher: Searcher,
        prefix: &[usize],
        limit: Option<u128>,
        effort: Effort<'_>,
    ) -> Result<u128, Cancelled> {
        match searcher {
            Searcher::Backtrack => {
                let enough = limit.and_then(|limit| u64::try_from(limit + 1).ok());
                let found = self.backtrack().count(prefix, enough);
                self.experience.record_backtracking(found.work, found.solutions);
                Ok(found.solutions.into())
            }
            Searcher::Cover => {
                let endless = Trial { work: None, solutions: None };
                let count = self.try_cover(prefix, endless, limit, effort)?;
                Ok(count.expect("exact cover has the problem, and no budget"))
            }
            Searcher::Textbook => count_by_textbook(&self.problem, prefix, effort),
        }
    }

    /// The count by exact cover, if that ends or passes `limit` within its trial.
    fn try_cover(
        &mut self,
        prefix: &[usize],
        trial: Trial,
        limit: Option<u128>,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let Some(cover) = self.cover(effort)? else { return Ok(None) };
        let most = trial.solutions.into_iter().chain(limit).min();
        match effort.run(cover.count(prefix, trial.work, most))? {
            Counted::All(count) => {
                self.experience.record_cover(count as u64);
                Ok(Some(count))
            }
            Counted::AtLeast(so_far) => {
                Ok(limit.is_some_and(|limit| so_far > limit).then_some(so_far))
            }
        }
    }
}

/// The last resort, for a problem that has too many squares for every engine.
fn count_by_textbook(
    problem: &Problem,
    root: &[usize],
    effort: Effort<'_>,
) -> Result<u128, Cancelled> {
    let mut open = OpenSquares::new(problem);
    let mut prefix = root.to_vec();
    let mut first_untried = 0;
    let mut count = 0;
    loop {
        effort.check()?;
        if prefix.len() == open.rows.len() {
            count += 1;
        } else if let Some(column) = open.leftmost(&prefix, first_untried) {
            prefix.push(column);
            first_untried = 0;
            continue;
        }
        match prefix.pop() {
            Some(column) if prefix.len() >= root.len() => first_untried = column + 1,
            _ => return Ok(count),
        }
    }
}

/// The subtree below a prefix, as the policy sees it.
struct Subtree<'a> {
    solver: &'a mut Solver,
    prefix: &'a [usize],
    effort: Effort<'a>,
}

impl Estimates for Subtree<'_> {
    fn textbook(&mut self, sample: usize) -> Option<Tree> {
        let fits_a_lane = self.solver.problem.size() <= MAX_WIDTH;
        fits_a_lane.then(|| self.solver.backtrack().estimate(self.prefix, sample))
    }

    fn cover_nodes(&mut self) -> Result<Option<f64>, Cancelled> {
        Ok(self.solver.cover(self.effort)?.map(|cover| cover.estimate(self.prefix)))
    }

    fn colours_time(&self) -> f64 {
        Colours::new(&self.solver.problem.below(self.prefix)).cost()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn the_last_resort_counts_what_the_reference_finds() {
        let problem = Problem::empty(8).block(7, 3).unwrap();
        for root in [&[][..], &[2], &[2, 5], &[2, 0, 6, 4, 7, 1, 3, 5]] {
            let solutions = reference::by_backtracking(8);
            let expected = solutions.filter(|all| all.starts_with(root) && all[7] != 3).count();
            assert_eq!(count_by_textbook(&problem, root, Effort::FULL), Ok(expected as u128));
        }
    }
}
