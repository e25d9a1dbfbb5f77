//! `nth`, `count` and `rank`: the stack passes over each subtree that the solver has counted.

use super::Solutions;
use crate::board::Symmetry;
use crate::engine::policy;
use crate::parallel::{Cancelled, Effort};

impl Solutions {
    /// Passes over `wanted` solutions, or all that are left, and says how many that was. It takes
    /// no notice of the back end.
    fn pass(&mut self, wanted: u128, effort: Effort<'_>) -> Result<u128, Cancelled> {
        let mut passed = self.listed.skip(wanted);
        while passed < wanted
            && let Some(prefix) = self.stack.prefix()
        {
            let limit = if wanted == u128::MAX { wanted } else { wanted - passed };
            if let Some(count) = self.solver.count(prefix, limit, effort)? {
                self.stack.skip();
                passed += count;
            } else {
                self.step(effort)?;
                passed += self.listed.skip(limit);
            }
        }
        Ok(passed)
    }

    /// Passes over `skipped` solutions, and then advances.
    pub(super) fn jump(&mut self, skipped: usize) -> bool {
        let mut skipped = skipped as u128;
        if let Some(passed) = self.passed
            && !self.is_finished()
            && policy::may_be_nearer_the_end(&self.solver.problem, skipped)
        {
            let problem = self.solver.problem.clone();
            match problem.count().saturating_sub(passed + skipped) {
                0 => self.finish(),
                left if left < skipped => {
                    let before =
                        problem.solutions().nth_back(left as usize).expect("it was counted");
                    let (passed, back) = (Some(passed + skipped), self.back.take());
                    (*self, skipped) = (Self { passed, back, ..Self::after(problem, &before) }, 0);
                }
                _ => {}
            }
        }
        Effort::unlimited(|effort| {
            let passed = self.pass(skipped, effort)?;
            self.passed = self.passed.map(|before| before + passed);
            self.advance(effort)
        })
    }

    /// The number of solutions between the two ends.
    pub(super) fn count_left(mut self) -> u128 {
        if self.is_finished() {
            return 0;
        }
        let behind_back = self.back.take().map_or(0, |back| back.count_passed());
        let problem = &self.solver.problem;
        let ahead = match self.latest() {
            Some(latest) if policy::subtracts(problem, latest, self.passed.is_some()) => {
                problem.count() - self.count_passed()
            }
            _ => Effort::unlimited(|effort| self.pass(u128::MAX, effort)),
        };
        ahead - behind_back
    }

    /// The number of solutions up to the latest, which are those from its mirror image on.
    pub(super) fn count_passed(&self) -> u128 {
        self.passed.unwrap_or_else(|| {
            let mirrored = Symmetry::Mirror.placement(self.listed.latest());
            1 + Self::after(self.solver.problem.mirrored(), &mirrored).count_left()
        })
    }

    /// Starts again, and counts the solutions that begin with `prefix`, which need not be safe.
    /// What the solver has learnt serves the next call.
    pub(crate) fn count_below(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<u128, Cancelled> {
        self.stack.confine(prefix);
        self.pass(u128::MAX, effort)
    }
}
