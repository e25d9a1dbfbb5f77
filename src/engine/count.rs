//! The solver's third question: how many solutions are below a prefix.

use std::collections::VecDeque;

use super::backtrack::Size;
use super::colours::Colours;
use super::division::{CountingEngine, Division, UnitCounter};
use super::policy::{self, CountBy, Estimates};
use super::solver::{CoverState, Solver};
use crate::kernel::MAX_WIDTH;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};

/// How a subtree is counted.
pub(crate) enum CountPlan {
    /// It was quick, and is done.
    Known(u128),
    /// As this problem, by an engine that has units of its own.
    By(CountingEngine, Problem),
    /// As the sum of smaller subtrees.
    Split(Box<dyn Division>),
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
            CountPlan::By(engine, problem) => engine.divide(&problem, false).sum(effort)?,
            CountPlan::Split(parts) => parts.sum(effort)?,
            CountPlan::Declined => return Ok(None),
        };
        Ok((count <= limit).then_some(count))
    }

    /// Counts the subtree below `prefix` and its next few `siblings` as one problem, which is
    /// quicker by colours than one by one. Says how many subtrees that was, and their solutions.
    pub(crate) fn count_run(
        &mut self,
        prefix: &[usize],
        siblings: impl FnOnce() -> Vec<usize>,
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<(usize, u128)>, Cancelled> {
        let Some((_, parent)) = prefix
            .split_last()
            .filter(|_| self.policy.counts_runs(self.rows - prefix.len(), limit))
        else {
            return Ok(None);
        };
        let siblings = siblings();
        if siblings.len() < policy::SHORTEST_RUN || self.has_refuted(prefix) {
            return Ok(None);
        }
        let (mut expected, mut run) = (0.0, Vec::new());
        for column in siblings {
            let size = self.size(&[parent, &[column]].concat(), policy::FINE_SAMPLE);
            let more = expected + policy::likely_solutions(size);
            if self.policy.may_exceed(more, limit) {
                break;
            }
            expected = more;
            run.push(column);
        }
        if run.len() < policy::SHORTEST_RUN {
            return Ok(None);
        }
        let count =
            Self::new(self.problem.below(parent).narrowed(&run)).count(&[], u128::MAX, effort)?;
        let count = count.expect("a narrow board is never declined");
        self.policy.record_run(expected, count);
        Ok((count <= limit).then_some((run.len(), count)))
    }

    /// Does as much of a count as is quick, and leaves the rest in units, for threads.
    pub(crate) fn plan_count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<CountPlan, Cancelled> {
        if prefix.is_empty()
            && limit == u128::MAX
            && let Some(engine) = policy::for_empty_board(&self.problem)
        {
            return Ok(CountPlan::By(engine, self.problem.clone()));
        }
        effort.check()?;
        if limit < policy::LEAST_COUNTED {
            return Ok(CountPlan::Declined);
        }
        if prefix.len() == self.rows {
            return Ok(CountPlan::Known(1));
        }
        if self.has_refuted(prefix)
            || self.policy.cover_leads() && !self.probe_by_cover(prefix, effort)?
        {
            return Ok(CountPlan::Known(0));
        }
        let nodes = self.size(prefix, policy::ROUGH_SAMPLE).nodes;
        if let Some(choice) =
            self.policy.for_small_count(nodes, effort.threads && prefix.is_empty())
        {
            return Ok(self.count_by(choice, prefix, limit));
        }

        let (problem, policy) = (self.problem.clone(), self.policy.clone());
        let backtrack = self.size(prefix, policy::FINE_SAMPLE);
        let cover = match self.cover(effort)? {
            CoverState::Ready(cover) => cover,
            CoverState::Unsolvable => return Ok(CountPlan::Known(0)),
            _ => return Ok(CountPlan::Declined),
        };
        let estimates = Estimates { backtrack, cover: cover.estimate(prefix) };
        if policy.may_exceed(estimates.solutions(), limit) {
            return Ok(CountPlan::Declined);
        }
        let (choice, trial) =
            estimates.choose(|| Colours::new(&problem.below(prefix)).cost(), effort.threads);
        let Some(count) = cover.count(prefix, trial.work, trial.solutions.min(limit), effort)?
        else {
            return Ok(self.count_by(choice, prefix, limit));
        };
        if let (0, [parent @ .., _]) = (count, prefix) {
            // The fault may lie higher up, and then one proof serves the neighbours too.
            cover.has_solution(parent, effort)?;
        }
        let work = cover.take_work();
        self.policy.record_cover(work, count as u64);
        Ok(CountPlan::Known(count))
    }

    fn count_by(&mut self, choice: CountBy, prefix: &[usize], limit: u128) -> CountPlan {
        match choice {
            CountBy::Nobody => CountPlan::Declined,
            CountBy::Backtracking => {
                let enough = limit.saturating_add(1).try_into().unwrap_or(u64::MAX);
                let count = self.backtrack().count(prefix, enough);
                self.record_backtracking(count);
                CountPlan::Known(count.into())
            }
            CountBy::Colours => CountPlan::By(CountingEngine::Colours, self.problem.below(prefix)),
            CountBy::Parts(wanted) => {
                let prefixes = split(&self.problem, prefix, wanted);
                CountPlan::Split(Box::new(Parts { solver: self.clone(), prefixes }))
            }
        }
    }

    /// The number of all solutions, if a repeatable judgement says that it is quick to find, and
    /// whether skipping is quicker in lexicographic order than in any.
    pub(crate) fn count_if_quick(&mut self) -> Option<(u128, bool)> {
        let is_quick_in_order = match policy::is_plainly_quick(&self.problem) {
            Some(is_quick) => is_quick.then_some(true)?,
            None => policy::is_quick_by_rows(self.size(&[], policy::FINE_SAMPLE)),
        };
        let total = Effort::unlimited(|effort| {
            if is_quick_in_order {
                return self.count(&[], u128::MAX, effort);
            }
            // So few rows never have too many squares.
            let CoverState::Ready(cover) = self.cover(effort)? else { return Ok(Some(0)) };
            let Some(trial) = policy::quick_trial(cover.estimate(&[])) else { return Ok(None) };
            cover.count(&[], trial.work, trial.solutions, effort)
        });
        Some((total?, is_quick_in_order))
    }

    fn size(&mut self, prefix: &[usize], sample: usize) -> Size {
        if self.problem.size() > MAX_WIDTH {
            return Size { nodes: f64::INFINITY, solutions: f64::INFINITY };
        }
        self.backtrack().estimate(prefix, sample)
    }
}

/// Replaces the shortest prefix by its children, until there are `wanted` or all are solutions.
fn split(problem: &Problem, prefix: &[usize], wanted: usize) -> VecDeque<Vec<usize>> {
    let (mut open, mut prefixes) = (OpenSquares::new(problem), VecDeque::from([prefix.to_vec()]));
    while prefixes.len() < wanted
        && prefixes.front().is_some_and(|shortest| shortest.len() < open.rows.len())
        && let Some(parent) = prefixes.pop_front()
    {
        open.toggle_prefix(&parent);
        let squares = open.squares_in_row(open.rows[parent.len()]);
        prefixes.extend(squares.map(|square| [&parent[..], &[square.column]].concat()));
        open.toggle_prefix(&parent);
    }
    prefixes
}

/// Subtrees that together make up a larger one, and a solver that will count each.
struct Parts {
    solver: Solver,
    prefixes: VecDeque<Vec<usize>>,
}

impl Division for Parts {
    fn units(&self) -> u64 {
        self.prefixes.len() as u64
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut solver = self.solver.clone();
        Box::new(move |unit, effort| {
            let count = solver.count(&self.prefixes[unit as usize], u128::MAX, effort);
            count
                .map_or(0, |count| count.expect("a solver that has split a count declines no part"))
        })
    }
}
