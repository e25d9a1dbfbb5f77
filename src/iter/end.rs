//! One end of a [`Solutions`](super::Solutions) iterator.
//!
//! Mirroring the board reverses the order of its solutions. So the back end is an ordinary front
//! end, on the mirrored problem.

use crate::board::Symmetry;
use crate::parallel::Effort;
use crate::search::Cursor;
use crate::{Problem, count};

/// An empty board's total costs about as much as counting past this share of its solutions.
const TOTAL_COST: f64 = 0.1;

/// A forward search that knows how far it has come.
#[derive(Clone)]
pub(super) struct End {
    problem: Problem,
    /// `None` until it is first moved. From then on it is on the last solution that it passed.
    cursor: Option<Cursor>,
    /// The solutions passed so far. Not known to an end that started in mid-order.
    passed: Option<u128>,
}

impl End {
    #[inline]
    pub(super) fn new(problem: Problem) -> Self {
        Self { problem, cursor: None, passed: Some(0) }
    }

    /// An end that has just passed `solution`.
    pub(super) fn on(problem: Problem, solution: &[usize]) -> Self {
        Self { cursor: Some(Cursor::on(&problem, solution)), problem, passed: None }
    }

    /// The other end of the same problem.
    pub(super) fn opposite(&self) -> Self {
        Self::new(self.problem.mirrored())
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The last solution that it passed.
    #[inline]
    pub(super) fn solution(&self) -> Option<&[usize]> {
        self.cursor.as_ref().map(Cursor::solution)
    }

    /// Passes `skipped` solutions and one more. If there are too few, it must not be used again.
    #[inline]
    pub(super) fn advance(&mut self, skipped: usize) -> bool {
        if skipped > 0
            && let Some(found) = self.jump(skipped as u128)
        {
            return found;
        }
        self.walk(skipped as u128)
    }

    #[inline]
    fn walk(&mut self, skipped: u128) -> bool {
        self.passed = self.passed.map(|passed| passed + skipped + 1);
        let cursor = self.cursor.get_or_insert_with(|| Cursor::new(&self.problem));
        (skipped == 0 || cursor.skip(skipped, Effort::FULL) == skipped) && cursor.advance()
    }

    /// Comes at a far solution of an empty board from the other end, if that is nearer.
    fn jump(&mut self, skipped: u128) -> Option<bool> {
        if self.problem.is_constrained() || !is_about_half(skipped, self.problem.size()) {
            return None;
        }
        let target = self.passed? + skipped;
        let Some(from_back) = count::total(&self.problem).checked_sub(target + 1) else {
            return Some(false);
        };
        let mut back = self.opposite();
        if from_back >= skipped || !back.walk(from_back) {
            return None;
        }
        let solution = Symmetry::Mirror.placement(back.solution()?);
        *self = Self { passed: Some(target + 1), ..Self::on(self.problem.clone(), &solution) };
        Some(true)
    }

    /// The number of solutions that it has passed.
    pub(super) fn count_passed(&self) -> u128 {
        match (self.passed, self.solution()) {
            (None, Some(solution)) => {
                let mirrored = Symmetry::Mirror.placement(solution);
                Self::on(self.problem.mirrored(), &mirrored).count_ahead() + 1
            }
            (passed, _) => passed.unwrap_or(0),
        }
    }

    /// The number of solutions that it has yet to pass.
    pub(super) fn count_ahead(mut self) -> u128 {
        // Finding out how many were passed costs as much as passing them.
        let ahead = self.share_ahead();
        let subtraction = TOTAL_COST + if self.passed.is_some() { 0.0 } else { 1.0 - ahead };
        match &mut self.cursor {
            Some(cursor) if self.problem.is_constrained() || ahead < subtraction => {
                cursor.skip(u128::MAX, Effort::FULL)
            }
            _ => count::total(&self.problem) - self.count_passed(),
        }
    }

    /// Roughly the share of an empty board's solutions that lie ahead, from the first two queens.
    /// It adds up to 1 with that of the mirror image, so the two never defer to each other.
    fn share_ahead(&self) -> f64 {
        match self.solution() {
            Some(&[first, second, ..]) => {
                let n = self.problem.size() as f64;
                1.0 - (first as f64 + (second as f64 + 0.5) / n) / n
            }
            _ => 0.5,
        }
    }
}

/// Whether `count` may be half or more of the solutions of the empty board of size `n`.
///
/// This only picks the quicker route. From n = 13 to 27, n! / 2.54ⁿ is close to half the total.
fn is_about_half(count: u128, n: usize) -> bool {
    (13..=crate::kernel::MAX_WIDTH).contains(&n)
        && count as f64 > (1..=n).map(|row| row as f64 / 2.54).product::<f64>()
}
