//! Three questions about the subtree below a prefix: has it a solution, list them, count them.
//!
//! The first two are here, and the third is in `count`.

use super::backtrack::Backtrack;
use super::cover::{MAX_SQUARES, Subtrees};
use super::listed::{Listed, Tails};
use super::local::{LocalSearch, Outcome};
use super::policy::{self, Policy, Searcher};
use crate::parallel::{Cancelled, Effort};
use crate::problem::{Listing, OpenSquares, Problem};
use crate::rng::Rng;

/// Puts each question to the engine that [`Policy`] names, or declines it. The caller then goes
/// down a row, and asks about smaller subtrees.
///
/// A *prefix* has the columns of the first open rows, whose queens must be safe. After a
/// cancellation, asking whether it has a solution, or for its list, goes on where that stopped.
#[derive(Clone)]
pub(crate) struct Solver {
    pub(super) problem: Problem,
    /// The problem's open rows.
    pub(super) rows: usize,
    pub(super) policy: Policy,
    /// Engines are set up when they are first needed, which a short search never does.
    backtrack: Option<Box<Backtrack>>,
    cover: Option<CoverState>,
}

/// [`Solver::cover`] goes through the first two, and returns one of the others.
#[derive(Clone)]
pub(super) enum CoverState {
    /// Local search has quicker proofs, and they need no list of all the squares.
    Refuting(Box<LocalSearch>),
    Listing(Box<(OpenSquares, Listing)>),
    Ready(Box<Subtrees>),
    Unsolvable,
    TooLarge,
}

impl Solver {
    #[inline]
    pub(crate) fn new(problem: Problem) -> Self {
        let (rows, policy) = (problem.open_rows(), Policy::new(&problem));
        Self { problem, rows, policy, backtrack: None, cover: None }
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How many more subtrees the stack should enter without asking.
    pub(crate) fn solo_steps(&mut self) -> &mut u32 {
        &mut self.policy.solo_steps
    }

    /// Whether there may be a solution below `prefix`. A no is a proof, and to decline is to say yes.
    #[inline]
    pub(crate) fn has_solution(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        match self.policy.for_probing(self.rows - prefix.len()) {
            Searcher::Stack => Ok(true),
            Searcher::Backtrack => Ok(self.probe_by_backtracking(prefix)),
            Searcher::Cover => self.probe_by_cover(prefix, effort),
        }
    }

    /// Fills `listed` with all solutions below `prefix`, and says whether it did. It never
    /// declines a prefix that has all rows.
    #[inline]
    pub(crate) fn list(
        &mut self,
        prefix: &[usize],
        listed: &mut Listed,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        let (count, tails) = match self.policy.for_listing(self.rows - prefix.len()) {
            _ if prefix.len() == self.rows => (1, Tails::default()),
            Searcher::Stack => return Ok(false),
            Searcher::Backtrack => self.list_by_backtracking(prefix, listed),
            Searcher::Cover => match self.list_by_cover(prefix, effort)? {
                Some(list) => list,
                None => return Ok(false),
            },
        };
        listed.fill(&self.problem, prefix, count, tails);
        Ok(true)
    }

    #[inline(never)]
    fn probe_by_backtracking(&mut self, prefix: &[usize]) -> bool {
        let count = self.backtrack().count(prefix, 1);
        // The solutions are recorded when they are listed.
        self.record_backtracking(0);
        count > 0
    }

    /// Whether an earlier proof covers `prefix`.
    pub(super) fn has_refuted(&self, prefix: &[usize]) -> bool {
        match &self.cover {
            Some(CoverState::Ready(cover)) => cover.has_refuted(prefix),
            state => matches!(state, Some(CoverState::Unsolvable)),
        }
    }

    /// [`Self::has_solution`] by exact cover, which remembers its proofs for later questions.
    #[inline(never)]
    pub(crate) fn probe_by_cover(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        match self.cover(effort)? {
            CoverState::Ready(cover) => {
                let (answer, work) = (cover.has_solution(prefix, effort)?, cover.take_work());
                self.policy.record_cover(work, 0);
                Ok(answer)
            }
            CoverState::Unsolvable => Ok(false),
            _ => Ok(true),
        }
    }

    #[inline(never)]
    fn list_by_backtracking(&mut self, prefix: &[usize], listed: &mut Listed) -> (usize, Tails) {
        let mut paths = listed.recycle();
        let sum = self.backtrack().list(prefix, &mut paths);
        self.record_backtracking(paths.len() as u64);
        (paths.len(), Tails::Packed { paths, sum })
    }

    #[inline(never)]
    fn list_by_cover(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<Option<(usize, Tails)>, Cancelled> {
        let budget = self.policy.listing_budget();
        let CoverState::Ready(cover) = self.cover(effort)? else { return Ok(None) };
        let (tails, work) = (cover.list(prefix, budget, effort)?, cover.take_work());
        match &tails {
            Some(tails) => self.policy.record_cover(work, tails.len() as u64),
            None => self.policy.record_failed_list(),
        }
        Ok(tails.map(|tails| (tails.len(), Tails::Plain(tails.concat()))))
    }

    pub(super) fn record_backtracking(&mut self, solutions: u64) {
        let work = self.backtrack().take_work();
        self.policy.record_backtracking(work, solutions);
    }

    pub(super) fn backtrack(&mut self) -> &mut Backtrack {
        let problem = &self.problem;
        self.backtrack
            .get_or_insert_with(|| Box::new(Backtrack::new(problem, policy::kernel(problem))))
    }

    pub(super) fn cover(&mut self, effort: Effort<'_>) -> Result<&mut CoverState, Cancelled> {
        let problem = &self.problem;
        let listing = || {
            let open = OpenSquares::unread(problem, Vec::new());
            CoverState::Listing((open, Listing::default()).into())
        };
        let state = self.cover.get_or_insert_with(|| {
            if !problem.is_constrained() {
                return listing();
            }
            let attempts = policy::local_attempts(problem);
            CoverState::Refuting(LocalSearch::new(problem, attempts, Rng::new(0)).into())
        });
        if let CoverState::Refuting(search) = state {
            *state = match search.advance(effort)? {
                Outcome::Unsolvable => CoverState::Unsolvable,
                Outcome::Solved(_) | Outcome::Undecided => listing(),
            };
        }
        if let CoverState::Listing(listing) = state {
            let (open, listing) = &mut **listing;
            *state = match listing.all(open, MAX_SQUARES, effort)? {
                Some(squares) => CoverState::Ready(Subtrees::new(open.take(), squares).into()),
                None => CoverState::TooLarge,
            };
        }
        Ok(state)
    }
}
