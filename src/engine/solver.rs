//! Three questions about the subtree below a prefix: has it a solution, list them, count them.
//!
//! The first two are here, and the third is in `count`.

use super::backtrack::Backtrack;
use super::cover::{MAX_SQUARES, Subtrees};
use super::listed::{Listed, Tails};
use super::local;
use super::policy::{self, Policy, Searcher};
use crate::lazy::Lazy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// Puts each question to the engine that [`Policy`] names, or declines it. The caller then goes
/// down a row, and asks about smaller subtrees.
///
/// A *prefix* has the columns of the first open rows, whose queens must be safe. After a
/// cancellation, asking whether it has a solution, or for its list, goes on where that stopped.
#[derive(Clone)]
pub(crate) struct Solver {
    pub(crate) problem: Problem,
    /// The problem's open rows.
    pub(crate) rows: usize,
    pub(crate) policy: Policy,
    /// Engines are set up when they are first needed, which a short search never does.
    backtrack: Option<Box<Backtrack>>,
    cover: Lazy<Subtrees>,
}

impl Solver {
    #[inline]
    pub(crate) fn new(problem: Problem) -> Self {
        let (rows, policy) = (problem.open_rows(), Policy::new(&problem));
        Self { problem, rows, policy, backtrack: None, cover: Lazy::Unstarted }
    }

    /// Whether there may be a solution below `prefix`. A no is a proof, and to decline is to say yes.
    #[inline]
    pub(crate) fn may_have_solution(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        if prefix.len() == self.rows {
            return Ok(true);
        }
        match self.policy.for_probing(self.rows - prefix.len()) {
            Searcher::Stack => Ok(true),
            Searcher::Cover => self.probe_by_cover(prefix, effort),
            Searcher::Backtrack => {
                let (count, work) = self.backtrack().count(prefix, 1);
                // The solutions are recorded when they are listed.
                self.policy.record_backtracking(work, 0);
                Ok(count > 0)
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

    /// Fills `listed` with all solutions below `prefix`, and says whether it did. It never
    /// declines a prefix that has all rows.
    #[inline]
    pub(crate) fn list(
        &mut self,
        prefix: &[usize],
        listed: &mut Listed,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        let tails = match self.policy.for_listing(self.rows - prefix.len()) {
            _ if prefix.len() == self.rows => None,
            Searcher::Stack => return Ok(false),
            Searcher::Backtrack => {
                let mut paths = match listed.tails.take() {
                    Some(Tails::Packed(memory, _)) => memory,
                    _ => Vec::new(),
                };
                let (sum, work) = self.backtrack().list(prefix, &mut paths);
                self.policy.record_backtracking(work, paths.len() as u64);
                Some(Tails::Packed(paths, sum))
            }
            Searcher::Cover => {
                let budget = self.policy.listing_budget();
                let Some(cover) = self.cover(effort)? else { return Ok(false) };
                let Some(tails) = effort.run(cover.list(prefix, budget))? else { return Ok(false) };
                self.policy.record_cover(tails.len() as u64);
                Some(Tails::Plain(tails))
            }
        };
        listed.fill(&self.problem, prefix, tails);
        Ok(true)
    }

    pub(super) fn backtrack(&mut self) -> &mut Backtrack {
        let problem = &self.problem;
        self.backtrack
            .get_or_insert_with(|| Backtrack::new(problem, policy::kernel(problem)).into())
    }

    /// Exact cover, unless the problem has too many squares for it.
    pub(super) fn cover(&mut self, effort: Effort<'_>) -> Result<Option<&mut Subtrees>, Cancelled> {
        effort.run(self.cover.force(|| set_up_cover(self.problem.clone())))
    }
}

async fn set_up_cover(problem: Problem) -> Option<Subtrees> {
    // Local search has quicker proofs, and they need no list of all the squares.
    let attempts = policy::local_attempts(&problem);
    let is_refuted = local::search(&problem, attempts, &mut Rng::new(0)).await.is_err();
    let open = OpenSquares::around(&problem, &[]).await;
    let squares = if is_refuted { Vec::new() } else { open.squares(MAX_SQUARES).await? };
    Some(Subtrees::new(open, squares))
}
