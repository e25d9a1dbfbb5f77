//! Three questions about the subtree below a prefix: has it a solution, list them, count them.
//!
//! The first two are here, and the third is in `count`.

use super::backtrack::{Backtrack, Paths};
use super::cover::Subtrees;
use super::listed::{Listed, Tails};
use super::local;
use super::policy::{self, Experience, Searcher};
use crate::lazy::Lazy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// Puts each question to the engine that the policy names, or declines it. The caller then goes
/// down a row, and asks about smaller subtrees.
///
/// A *prefix* has the columns of the first open rows, whose queens must be safe. A probe or a list
/// that was cancelled goes on where it stopped, when it is asked for again with the same prefix.
#[derive(Clone)]
pub(crate) struct Solver {
    pub(crate) problem: Problem,
    pub(super) experience: Experience,
    /// Engines are set up when they are first needed, which a short search never does.
    backtrack: Option<Box<Backtrack>>,
    cover: Lazy<Option<Subtrees>>,
    /// A prefix that the caller expects to have solutions.
    witness: Option<Vec<usize>>,
}

impl Solver {
    #[inline]
    pub(crate) fn new(problem: Problem) -> Self {
        let experience = Experience::new(&problem);
        Self { problem, experience, backtrack: None, cover: Lazy::Unstarted, witness: None }
    }

    /// A solver that spends no search on whether `witness` or its prefixes can be completed.
    pub(crate) fn trusting(problem: Problem, witness: Vec<usize>) -> Self {
        Self { witness: Some(witness), ..Self::new(problem) }
    }

    /// The number of open rows that `prefix` leaves.
    #[inline]
    pub(super) fn rows_below(&self, prefix: &[usize]) -> usize {
        self.problem.open_rows() - prefix.len()
    }

    /// Whether `prefix` has a queen for every open row.
    #[inline]
    pub(crate) fn is_solution(&self, prefix: &[usize]) -> bool {
        self.rows_below(prefix) == 0
    }

    /// Whether there may be a solution below `prefix`. A no is a proof, and a yes promises nothing.
    #[inline]
    pub(crate) fn may_have_solution(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        if self.is_solution(prefix) {
            return Ok(true);
        }
        self.experience.record_step();
        match self.experience.prober(self.rows_below(prefix)) {
            Searcher::Textbook => Ok(true),
            Searcher::Cover => self.probe_by_cover(prefix, effort),
            Searcher::Backtrack => {
                let found = self.backtrack().count(prefix, Some(1));
                // The solutions are recorded when they are listed.
                self.experience.record_backtracking(found.work, 0);
                Ok(found.solutions > 0)
            }
        }
    }

    /// [`Self::may_have_solution`] by exact cover, which remembers its proofs for later questions.
    pub(crate) fn probe_by_cover(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        self.cover(effort)?.map_or(Ok(true), |cover| effort.run(cover.has_solution(prefix)))
    }

    /// Whether the least solution is quick to find. The answer is the same on every machine.
    pub(crate) fn is_quick_in_order(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        if let Some(is_quick) = policy::is_plainly_quick_in_order(&self.problem) {
            return Ok(is_quick);
        }
        let Some(cover) = self.cover(effort)? else { return Ok(false) };
        effort.run(cover.finds_least(policy::QUICK_ORDER_WORK))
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
        let tails = match self.experience.lister(self.rows_below(prefix)) {
            _ if self.is_solution(prefix) => None,
            Searcher::Textbook => return Ok(false),
            Searcher::Backtrack => {
                // The memory of the last list serves this one.
                let mut paths = match listed.tails.take() {
                    Some(Tails::Packed(paths)) => paths,
                    _ => Paths::default(),
                };
                let found = self.backtrack().list(prefix, &mut paths);
                self.experience.record_backtracking(found.work, found.solutions);
                Some(Tails::Packed(paths))
            }
            Searcher::Cover => {
                let Some(cover) = self.cover(effort)? else { return Ok(false) };
                let Some(tails) = effort.run(cover.list(prefix))? else { return Ok(false) };
                self.experience.record_cover(tails.len() as u64);
                Some(Tails::Plain(tails))
            }
        };
        listed.fill(&self.problem, prefix, tails);
        Ok(true)
    }

    pub(super) fn backtrack(&mut self) -> &mut Backtrack {
        let problem = &self.problem;
        self.backtrack.get_or_insert_with(|| Backtrack::new(problem).into())
    }

    /// Exact cover, unless the problem has too many squares for it.
    pub(super) fn cover(&mut self, effort: Effort<'_>) -> Result<Option<&mut Subtrees>, Cancelled> {
        let set_up = || set_up_cover(self.problem.clone(), self.witness.clone());
        effort.run(self.cover.force(set_up)).map(Option::as_mut)
    }
}

async fn set_up_cover(problem: Problem, witness: Option<Vec<usize>>) -> Option<Subtrees> {
    // Local search has quicker proofs, and they need no list of all the squares.
    let attempts = policy::local_attempts(&problem);
    let is_refuted = local::search(&problem, attempts, 0, &mut Rng::new(0)).await.is_err();
    let open = OpenSquares::around(&problem, &[]).await;
    let limit = policy::max_cover_squares(&problem);
    let squares = if is_refuted { Vec::new() } else { open.squares(limit).await? };
    Some(Subtrees::new(open, squares, witness))
}
