//! One end of a [`Solutions`](super::Solutions): a [`Stack`] that asks a [`Solver`] about each subtree.

use super::stack::{Choice, Stack};
use crate::engine::{Listed, Solver, policy};
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// Goes through a problem's solutions in lexicographic order. The *latest* solution is the one that
/// it has moved to last.
#[derive(Clone)]
pub(super) struct Walk {
    /// Stands at the first subtree that has been neither listed nor passed over.
    stack: Stack,
    solver: Solver,
    /// How many more steps the stack takes alone, before the solver is worth asking.
    solo_steps: u32,
    /// The latest solution, and those between it and the stack's subtree.
    listed: Listed,
    /// How many solutions there are up to and including the latest. `None` if that is unknown,
    /// because the walk started in mid-order.
    passed: Option<u128>,
}

/// From one solution to the next.
impl Walk {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self {
            solo_steps: policy::solo_steps(&problem),
            stack: Stack::new(problem.clone()),
            solver: Solver::new(problem),
            listed: Listed::default(),
            passed: Some(0),
        }
    }

    /// Moves on to the next solution, and says whether there was one.
    #[inline(always)]
    pub(super) fn advance(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        if self.listed.is_empty() && !self.list_more(effort)? {
            return Ok(false);
        }
        self.listed.advance();
        self.count_as_passed(1);
        Ok(true)
    }

    /// Searches on until some solutions are listed, and says whether there were any.
    fn list_more(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        let rows = self.problem().open_rows();
        if self.solo_steps > 0 && self.stack.prefix().is_some_and(|prefix| prefix.len() < rows) {
            let mut steps = self.solo_steps;
            self.stack.search(|prefix| {
                steps -= 1;
                if steps == 0 || prefix.len() == rows { Choice::Pause } else { Choice::Enter }
            });
            self.solo_steps = steps;
        }
        while self.listed.is_empty() {
            if !self.step(effort)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Skips, lists or enters the stack's next subtree, and says whether there was one.
    fn step(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        let Self { stack, solver, listed, .. } = self;
        let Some(prefix) = stack.prefix() else { return Ok(false) };
        effort.check()?;
        let is_dead_end = !solver.may_have_solution(prefix, effort)?;
        if is_dead_end || solver.list(prefix, listed, effort)? {
            stack.skip();
        } else {
            stack.enter();
        }
        Ok(true)
    }

    #[inline]
    fn count_as_passed(&mut self, solutions: u128) {
        if let Some(passed) = &mut self.passed {
            *passed += solutions;
        }
    }

    #[inline]
    pub(super) fn latest(&self) -> Option<&[usize]> {
        self.listed.latest()
    }

    #[inline]
    pub(super) fn problem(&self) -> &Problem {
        &self.solver.problem
    }

    /// The columns of the open rows above the subtree that is next, unless none is left.
    pub(super) fn prefix(&self) -> Option<&[usize]> {
        self.stack.prefix()
    }

    pub(super) fn finish(&mut self) {
        self.stack.finish();
        self.listed.skip_all();
    }

    #[inline]
    pub(super) fn is_finished(&self) -> bool {
        self.listed.is_empty() && self.stack.prefix().is_none()
    }
}

/// Past many solutions at once.
impl Walk {
    /// A walk whose latest solution is `placement`, which makes `passed` solutions in all.
    ///
    /// The placement must have the given queens, and need not be a solution. If it has only the first
    /// rows, the walk starts after every solution that begins with them.
    pub(super) fn after(problem: Problem, placement: &[usize], passed: Option<u128>) -> Self {
        let prefix = problem.open_columns(placement);
        Self {
            solo_steps: policy::solo_steps(&problem),
            stack: Stack::after(problem.clone(), &prefix),
            listed: Listed::after(&problem, &prefix),
            solver: Solver::trusting(problem, prefix),
            passed,
        }
    }

    /// How many solutions there are up to and including the latest, if that is known.
    pub(super) fn passed(&self) -> Option<u128> {
        self.passed
    }

    /// Passes over `to_skip` solutions, subtree by subtree, and moves on to the next, which is the
    /// *target*. Says whether there was one. If this is cancelled, `passed` tells how far it has come.
    ///
    /// The solver counts a subtree that ends before the target. It declines a subtree that holds the
    /// target, or is quicker to list, and the stack then enters or lists that subtree.
    pub(super) fn pass_over(
        &mut self,
        mut to_skip: u128,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        let mut skipped = self.listed.skip(to_skip);
        loop {
            to_skip -= skipped;
            self.count_as_passed(skipped);
            let Some(prefix) = self.stack.prefix().filter(|_| to_skip > 0) else {
                return self.advance(effort);
            };
            skipped = if let Some(count) = self.solver.count_up_to(prefix, to_skip, effort)? {
                self.stack.skip();
                count
            } else {
                self.step(effort)?;
                self.listed.skip(to_skip)
            };
        }
    }

    /// As [`Self::pass_over`], but a cancelled call passes over nothing. The solver keeps its proofs.
    pub(super) fn pass_over_or_stay(
        &mut self,
        to_skip: u128,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        // A skip within the list cannot be cancelled, and a skip of none has nothing to undo.
        if !effort.can_be_cancelled() || to_skip < self.listed.len().max(1) as u128 {
            return self.pass_over(to_skip, effort);
        }
        let start = (self.stack.clone(), self.listed.clone(), self.passed);
        self.pass_over(to_skip, effort)
            .inspect_err(|Cancelled| (self.stack, self.listed, self.passed) = start)
    }

    /// Adds up the solutions after the latest, subtree by subtree.
    pub(super) fn count_forward(mut self, effort: Effort<'_>) -> Result<u128, Cancelled> {
        let mut count = self.listed.skip_all();
        while let Some(prefix) = self.stack.prefix() {
            count += self.solver.count(prefix, effort)?;
            self.stack.skip();
        }
        Ok(count)
    }
}

/// On several threads.
#[cfg(feature = "parallel")]
impl Walk {
    /// Finishes if exact cover proves that the problem has no solution at all.
    pub(super) fn finish_if_unsolvable(&mut self) {
        if !Effort::unlimited(|effort| self.solver.probe_by_cover(&[], effort)) {
            self.finish();
        }
    }

    /// Gives away about the later half of what is left.
    pub(super) fn split_off(&mut self) -> Option<Self> {
        loop {
            if let Some(stack) = self.stack.split_off() {
                let solver = self.solver.clone();
                let listed = Listed::default();
                return Some(Self { stack, solver, listed, passed: None, ..*self });
            }
            // One subtree is left.
            if self.solver.is_solution(self.stack.prefix()?) {
                return None;
            }
            self.stack.enter();
        }
    }
}
