//! A count as numbered units of work, whose values add up in any order.

use super::prefixes::Prefixes;
use super::symmetric::fixed_points;
use crate::Error;
use crate::board::Symmetry;
use crate::kernel::MAX_WIDTH;
use crate::parallel::Effort;
use crate::problem::Problem;
use crate::search::Cursor;

/// What is counted, and how it is divided.
#[derive(Debug)]
pub(super) struct Division {
    problem: Problem,
    /// Whether a solution counts once for each symmetry that fixes it. Then the values add up to
    /// 8 times the number of classes.
    fundamental: bool,
    method: Prefixes,
}

impl Division {
    pub(super) fn of_solutions(problem: &Problem) -> Self {
        Self { problem: problem.clone(), fundamental: false, method: Prefixes::new(problem) }
    }

    pub(super) fn new(problem: &Problem, fundamental: bool) -> Result<Self, Error> {
        if fundamental && problem.is_constrained() {
            return Err(Error::Asymmetric);
        }
        if problem.size() > MAX_WIDTH && !problem.is_constrained() {
            return Err(Error::CountTooLarge { size: problem.size(), limit: MAX_WIDTH });
        }
        Ok(Self { fundamental, ..Self::of_solutions(problem) })
    }

    pub(super) fn units(&self) -> u64 {
        self.method.units()
    }

    pub(super) fn grain(&self) -> u64 {
        1
    }

    pub(super) fn is_small(&self) -> bool {
        self.units() < 100
    }

    /// The count, from the sum of all units' values.
    pub(super) fn total(&self, sum: u128) -> u128 {
        if self.fundamental { sum / Symmetry::ALL.len() as u128 } else { sum }
    }

    pub(super) fn worker(&self) -> impl FnMut(u64, Effort<'_>) -> u128 {
        let mut cursor = Cursor::new(&self.problem);
        move |unit, effort| {
            let fixed = if self.fundamental && unit == 0 {
                fixed_points(self.problem.size(), u32::MAX)
            } else {
                0
            };
            fixed + cursor.count_below(&self.method.prefix(unit), effort)
        }
    }
}
