//! A place in the lexicographic order of a problem's solutions.

use super::guided::Guided;
use super::lookahead::Lookahead;
use crate::kernel::MAX_WIDTH;
use crate::parallel::Effort;
use crate::problem::Problem;

/// The quickest lexicographic search for a board of its size.
#[derive(Clone)]
pub(crate) struct Cursor(Search);

#[derive(Clone)]
enum Search {
    Narrow(Lookahead),
    Wide(Guided),
}

impl Cursor {
    /// A cursor before the first solution.
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        Self(if problem.size() <= MAX_WIDTH {
            Search::Narrow(Lookahead::new(problem))
        } else {
            Search::Wide(Guided::new(problem))
        })
    }

    /// A cursor on `solution`, which must solve `problem`.
    pub(crate) fn on(problem: &Problem, solution: &[usize]) -> Self {
        let mut cursor = Self::new(problem);
        match &mut cursor.0 {
            Search::Narrow(search) => search.stack.seek_past(solution),
            Search::Wide(search) => search.stack.seek_past(solution),
        }
        cursor
    }

    /// The solution that the cursor is on, after [`Self::on`] or a successful [`Self::advance`].
    #[inline]
    pub(crate) fn solution(&self) -> &[usize] {
        match &self.0 {
            Search::Narrow(search) => &search.stack.placement,
            Search::Wide(search) => &search.stack.placement,
        }
    }

    /// Moves on to the next solution, if there is one.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        match &mut self.0 {
            Search::Narrow(search) => search.advance(Effort::FULL),
            Search::Wide(search) => search.advance(),
        }
    }

    /// Passes over `wanted` solutions, or all that are left, and says how many that was.
    pub(crate) fn skip(&mut self, wanted: u128, effort: Effort<'_>) -> u128 {
        match &mut self.0 {
            Search::Narrow(search) => search.skip(wanted, effort),
            Search::Wide(search) => search.skip(wanted, effort),
        }
    }

    /// Counts the solutions whose first open rows have their queens in the columns of `prefix`.
    /// The prefix must be empty or leave a row open, and only the first call may pass an empty one.
    pub(crate) fn count_below(&mut self, prefix: &[usize], effort: Effort<'_>) -> u128 {
        match &mut self.0 {
            Search::Narrow(search) => search.count_below(prefix, effort),
            Search::Wide(search) => search.count_below(prefix, effort),
        }
    }
}
