//! The solver's third question: how many solutions are below a prefix.

use std::collections::VecDeque;

use super::colours::Colours;
use super::division::{Division, UnitCounter};
use super::halves::Halves;
use super::policy::{CountBy, Trial};
use super::solver::Solver;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};

/// A way to count, for [`Counter::method`](crate::Counter::method). The two share no search, so
/// each can confirm the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Matches top halves with bottom halves. For empty boards up to n = 32.
    Halves,
    /// Places the queens of the white and the black squares apart. For any problem up to n = 32.
    Colours,
}

impl Method {
    pub(crate) fn divide(self, problem: &Problem) -> Box<dyn Division> {
        match self {
            Self::Halves => Box::new(Halves::new(problem.size())),
            Self::Colours => Box::new(Colours::new(problem)),
        }
    }
}

/// How a subtree is counted.
pub(crate) enum CountPlan {
    /// It was quick, and is done. A count that passes its limit may stop at any number past it.
    Known(u128),
    /// In the units of a method, or else in smaller subtrees.
    Divided(Box<dyn Division>, Option<Method>),
    Declined,
}

impl Solver {
    /// The number of solutions below `prefix`. It declines if that is past `limit`, or looks so.
    pub(crate) fn count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let count = match self.plan_count(prefix, limit, effort)? {
            CountPlan::Known(count) => count,
            CountPlan::Divided(division, _) => division.sum(false, effort)?,
            CountPlan::Declined => return Ok(None),
        };
        Ok((count <= limit).then_some(count))
    }

    /// Does as much of a count as is quick, and leaves the rest in units, for threads.
    pub(crate) fn plan_count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<CountPlan, Cancelled> {
        effort.check()?;
        if prefix.len() == self.rows {
            return Ok(CountPlan::Known(1));
        }
        if self.policy.cover_leads() && !self.probe_by_cover(prefix, effort)? {
            return Ok(CountPlan::Known(0));
        }
        let (choice, trial) = self.choose_count(prefix, limit, effort)?;
        if let Some(trial) = trial
            && let Some(count) = self.try_cover(prefix, trial, limit, effort)?
        {
            return Ok(CountPlan::Known(count));
        }
        Ok(match choice {
            CountBy::Nobody => CountPlan::Declined,
            CountBy::Mirror => CountPlan::Known(self.backtrack().count_by_mirror().into()),
            CountBy::Backtracking => {
                let enough = limit.saturating_add(1).try_into().unwrap_or(u64::MAX);
                let (count, work) = self.backtrack().count(prefix, enough);
                self.policy.record_backtracking(work, count);
                CountPlan::Known(count.into())
            }
            CountBy::Method(method) => {
                CountPlan::Divided(method.divide(&self.problem.below(prefix)), Some(method))
            }
            CountBy::Parts(wanted) => {
                let prefixes = split(&self.problem, prefix, wanted);
                CountPlan::Divided(Box::new(Parts { solver: self.clone(), prefixes }), None)
            }
        })
    }

    /// The count by exact cover, if that ends or passes `limit` within its trial.
    pub(super) fn try_cover(
        &mut self,
        prefix: &[usize],
        Trial { work, solutions }: Trial,
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let Some(cover) = self.cover(effort)? else { return Ok(None) };
        match effort.run(cover.count(prefix, work, solutions.min(limit), 0))? {
            Ok(count) => {
                self.policy.record_cover(count as u64);
                Ok(Some(count))
            }
            Err(so_far) => Ok((so_far > limit).then_some(so_far)),
        }
    }
}

/// Replaces the shortest prefix by its children, until there are `wanted` or all are solutions.
fn split(problem: &Problem, prefix: &[usize], wanted: usize) -> VecDeque<Vec<usize>> {
    let (mut open, mut prefixes) = (OpenSquares::new(problem), VecDeque::from([prefix.to_vec()]));
    while prefixes.len() < wanted
        && prefixes.front().is_some_and(|shortest| shortest.len() < open.rows.len())
        && let Some(parent) = prefixes.pop_front()
    {
        let mut first = 0;
        while let Some(column) = open.leftmost(&parent, first) {
            prefixes.push_back([&parent[..], &[column]].concat());
            first = column + 1;
        }
    }
    prefixes
}

/// Subtrees that together make up a larger one, and a solver that will count each.
#[derive(Clone)]
struct Parts {
    solver: Solver,
    prefixes: VecDeque<Vec<usize>>,
}

impl Division for Parts {
    fn units(&self) -> u64 {
        self.prefixes.len() as u64
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        Box::new(self.clone())
    }
}

impl UnitCounter for Parts {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        let count = self.solver.count(&self.prefixes[unit as usize], u128::MAX, effort);
        count.map_or(0, |count| count.expect("a solver that has split a count declines no part"))
    }
}
