//! `nth`, `count` and `rank`: the stack passes over each subtree that the solver has counted.
//!
//! Mirroring a board reverses the order of its solutions. So the solutions before a placement are
//! counted as those after its mirror image, in the mirrored problem. An empty board is its own
//! mirror image, which gives shorter routes once its total is known. The policy says when to take one.
//!
//! The *latest* solution is the one that the front of the iterator has yielded last.

use super::Solutions;
use crate::board::Symmetry;
use crate::engine::policy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// Skipping.
impl Solutions {
    /// Passes over `skipped` solutions and moves on to the next. Says whether there was one.
    pub(super) fn jump(&mut self, skipped: usize) -> bool {
        let skipped = skipped as u128;
        if let Some(passed) = self.passed
            && !self.is_finished()
            && policy::skips_by_total(self.problem(), skipped)
        {
            return self.jump_to_rank(passed + skipped);
        }
        self.walk_past(skipped)
    }

    /// Moves on to the solution that has `rank` others before it, unless that is the latest already.
    /// The iterator must have come from the start, and not have passed a later solution. A call that
    /// is cancelled can be repeated.
    pub(crate) fn seek_rank(
        &mut self,
        rank: u128,
        effort: Effort<'_>,
    ) -> Result<Option<&[usize]>, Cancelled> {
        let passed = self.passed.expect("the iterator has come from the start");
        let is_found = passed > rank || self.try_walk_past(rank - passed, effort)?;
        Ok(is_found.then(|| self.listed.latest()))
    }

    /// [`Self::try_walk_past`], for a caller that cannot be cancelled.
    fn walk_past(&mut self, skipped: u128) -> bool {
        Effort::unlimited(|effort| self.try_walk_past(skipped, effort))
    }

    /// Passes over `to_skip` solutions, subtree by subtree, and moves on to the next, which is the
    /// *target*. Says whether there was one. If this is cancelled, `passed` tells how far it has come.
    ///
    /// The solver counts a subtree that ends before the target. It declines a subtree that holds the
    /// target, or is quicker to list, and the stack then enters or lists that subtree.
    fn try_walk_past(&mut self, mut to_skip: u128, effort: Effort<'_>) -> Result<bool, Cancelled> {
        let mut skipped = self.listed.skip(to_skip);
        loop {
            to_skip -= skipped;
            self.passed = self.passed.map(|passed| passed + skipped);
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

    /// Moves to the solution of an empty board that has `rank` others before it. Says whether there
    /// is such a solution, and `next_back` has not yielded it.
    fn jump_to_rank(&mut self, rank: u128) -> bool {
        let Some(solution) = solution_of_rank(self.problem(), rank) else {
            self.finish();
            return false;
        };
        let rest = Self::after(self.problem().clone(), &solution);
        *self = Self { passed: Some(rank + 1), back: self.back.take(), ..rest };
        self.keep_ends_apart()
    }
}

/// The solution of an empty board that has `rank` others before it. The size must be 2 or more.
///
/// That solution and its mirror image, a and b below, lie in different halves of the order. This
/// walks to whichever is nearer to the start of its half. Here that is b, so it walks from `half`.
///
/// ```text
///   0                   half                  total
///   |------------a-------|-------b------------|
///                        '------>
/// ```
fn solution_of_rank(problem: &Problem, rank: u128) -> Option<Vec<usize>> {
    let total = problem.count();
    let image_rank = total.checked_sub(rank + 1)?;
    let from_start = rank.min(image_rank);
    let from_middle = rank.max(image_rank) - total / 2;

    let mut solutions = problem.solutions();
    let reached_rank = if from_start <= from_middle {
        solutions.walk_past(from_start);
        from_start
    } else {
        // The second half starts right of the middle. On an odd board the middle column is its own
        // image, so there the second queen decides.
        let n = problem.size();
        let middle = if n.is_multiple_of(2) { vec![n / 2] } else { vec![n / 2, n / 2] };
        solutions.stack.seek(&middle);
        solutions.walk_past(from_middle);
        total / 2 + from_middle
    };
    let reached = solutions.listed.latest();
    Some(if reached_rank == rank { reached.to_vec() } else { Symmetry::Mirror.placement(reached) })
}

/// Counting.
impl Solutions {
    /// The number of solutions between the two ends.
    pub(super) fn count_left(mut self) -> u128 {
        if self.is_finished() {
            return 0;
        }
        let taken_from_back = self.back.take().map_or(0, |back| back.count_passed());
        self.count_ahead() - taken_from_back
    }

    /// The number of solutions after the latest, by the quicker route. It ignores the back end.
    fn count_ahead(self) -> u128 {
        if let Some(before) = self.latest().map(policy::share_before) {
            let uncounted = if self.passed.is_some() { 0.0 } else { before };
            if policy::subtracts(self.problem(), 1.0 - before, uncounted) {
                let total = self.problem().count();
                return total - self.passed.unwrap_or_else(|| self.count_backward());
            }
        }
        self.count_forward()
    }

    /// The number of solutions up to and including the latest, by the quicker route.
    pub(super) fn count_passed(self) -> u128 {
        if let Some(passed) = self.passed {
            return passed;
        }
        let before = policy::share_before(self.listed.latest());
        if policy::subtracts(self.problem(), before, 1.0 - before) {
            self.problem().count() - self.count_forward()
        } else {
            self.count_backward()
        }
    }

    /// Adds up the solutions after the latest, subtree by subtree.
    fn count_forward(mut self) -> u128 {
        Effort::unlimited(|effort| {
            let mut count = self.listed.skip_all();
            while let Some(prefix) = self.stack.prefix() {
                count += self.solver.count(prefix, effort)?;
                self.stack.skip();
            }
            Ok(count)
        })
    }

    /// Adds up the latest solution and those before it, which come after it in the mirror.
    fn count_backward(&self) -> u128 {
        let image = Symmetry::Mirror.placement(self.listed.latest());
        1 + Self::after(self.problem().mirrored(), &image).count_forward()
    }
}
