//! A place in the lexicographic order of a problem's solutions.

use super::lookahead::Lookahead;
use super::wide::Wide;
use super::{Stack, Stop, Visit};
use crate::kernel::MAX_WIDTH;
use crate::parallel::Effort;
use crate::problem::Problem;

/// The quickest lexicographic search for a board of its size.
#[derive(Clone)]
pub(crate) struct Cursor(Search);

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would slow down the first small board")]
enum Search {
    Narrow(Lookahead),
    Wide(Stack<Wide>),
}

impl Cursor {
    /// A cursor before the first solution.
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        Self(if problem.size() <= MAX_WIDTH {
            Search::Narrow(Lookahead::new(problem))
        } else {
            Search::Wide(Stack::new(Wide::new(problem), problem.given_placement()))
        })
    }

    /// A cursor on `solution`, which must solve `problem`.
    pub(crate) fn on(problem: &Problem, solution: &[usize]) -> Self {
        let mut cursor = Self::new(problem);
        match &mut cursor.0 {
            Search::Narrow(search) => search.stack.seek_past(solution),
            Search::Wide(stack) => stack.seek_past(solution),
        }
        cursor
    }

    /// The solution that the cursor is on, after [`Self::on`] or a successful [`Self::advance`].
    #[inline]
    pub(crate) fn solution(&self) -> &[usize] {
        match &self.0 {
            Search::Narrow(search) => &search.stack.placement,
            Search::Wide(stack) => &stack.placement,
        }
    }

    /// Moves on to the next solution, if there is one.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        match &mut self.0 {
            Search::Narrow(search) => search.advance(),
            Search::Wide(stack) => stack.resume(|_, _, _, _| Visit::Enter) == Stop::Solution,
        }
    }

    /// Passes over `wanted` solutions, or all that are left, and says how many that was.
    pub(crate) fn skip(&mut self, wanted: u128, effort: Effort<'_>) -> u128 {
        match &mut self.0 {
            Search::Narrow(search) => search.skip(wanted, effort),
            Search::Wide(stack) => {
                let visit = || if effort.is_cancelled() { Visit::HandOver } else { Visit::Enter };
                let mut passed = 0;
                while passed < wanted && stack.resume(|_, _, _, _| visit()) == Stop::Solution {
                    passed += 1;
                }
                passed
            }
        }
    }

    /// Counts the solutions whose first open rows have their queens in the columns of `prefix`.
    /// The prefix must be empty or leave a row open, and only the first call may pass an empty one.
    pub(crate) fn count_below(&mut self, prefix: &[usize], effort: Effort<'_>) -> u128 {
        match &mut self.0 {
            _ if prefix.is_empty() => {}
            Search::Narrow(search) => search.stack.confine(prefix),
            Search::Wide(stack) => stack.confine(prefix),
        }
        self.skip(u128::MAX, effort)
    }
}
