//! Who probes and lists the subtrees that an iterator comes to.
//!
//! To *probe* a subtree is to ask whether it has a solution, and to *list* it is to find them all.
//! Backtracking is the quicker engine where solutions are common, and exact cover where they are
//! rare. That cannot be told beforehand, so the two take turns:
//!
//! 1. Backtracking leads. Its work runs up a *debt*, and each solution pays some of that off.
//! 2. When the debt is too high, exact cover leads until it has found a quota of solutions.
//! 3. Backtracking gets another try. Each time that fails, the quota is about four times as large.
//!
//! Work and debt are counted in nodes of backtracking.

use crate::engine::backtrack::MAX_LISTED_ROWS;
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// Who searches a subtree.
pub(crate) enum Searcher {
    /// No engine: the textbook search enters the subtree, one row at a time.
    Textbook,
    Backtrack,
    Cover,
}

/// The work of one step of the textbook search, with its question to the solver.
const STEP_WORK: u64 = 32;

/// The steps that an iterator takes before it first asks the solver. They cost about as much as
/// setting up the backtracking kernel, so the first boards of a small problem wait for nothing. In
/// an unoptimised build the iterator's steps are slower than the kernel from the start.
const SOLO_STEPS: u32 = if cfg!(optimised) { 400 } else { 0 };

/// The debt that one solution of an empty board pays off. If solutions cost backtracking more than
/// this, exact cover is likely to be quicker.
const EMPTY_ALLOWANCE: u64 = 1 << 15;

/// The same with constraints, which give exact cover short rows and columns to branch on.
const CONSTRAINED_ALLOWANCE: u64 = EMPTY_ALLOWANCE / 8;

/// The debt, in allowances, at which exact cover takes the lead. It is higher in an unoptimised
/// build, where exact cover slows down more than backtracking does.
const MAX_DEBT: u64 = if cfg!(optimised) { 64 } else { 512 };

/// From this debt on, backtracking probes a subtree before the iterator enters it. With less debt
/// solutions are common, and a probe would only search the subtree twice.
const PROBING_DEBT: u64 = 1 << 14;

/// The work that a new search is credited with, so that its first lists are already 10 rows tall.
const FREE_LISTING_WORK: u64 = 1 << 14;

/// How many steps an iterator of `problem` takes before it first asks the solver.
#[inline]
pub(crate) fn solo_steps(problem: &Problem) -> u32 {
    if problem.size() <= MAX_WIDTH { SOLO_STEPS } else { 0 }
}

/// What a search has cost and found so far, which decides the engine that goes on with it.
#[derive(Clone)]
pub(crate) struct Experience {
    /// The size of the board.
    size: usize,
    /// All work of the textbook search and of backtracking.
    work: u64,
    /// The debt that one solution pays off.
    allowance: u64,
    /// The work that solutions have not paid for.
    debt: u64,
    /// How many more solutions exact cover has found than backtracking.
    cover_surplus: u64,
    /// How many solutions exact cover has yet to find before backtracking leads again.
    cover_quota: u64,
}

impl Experience {
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        let allowance =
            if problem.is_constrained() { CONSTRAINED_ALLOWANCE } else { EMPTY_ALLOWANCE };
        Self { size: problem.size(), work: 0, allowance, debt: 0, cover_surplus: 0, cover_quota: 0 }
    }

    /// Exact cover always leads on a board that is too wide for backtracking.
    #[inline]
    pub(crate) fn cover_leads(&self) -> bool {
        self.size > MAX_WIDTH || self.cover_quota > 0
    }

    /// Who probes a subtree of this many rows. `Textbook` means that nobody does.
    #[inline]
    pub(crate) fn prober(&self, rows: usize) -> Searcher {
        // A probe cannot be cancelled, and this many rows take about a millisecond at most. A
        // larger board allows more, because the queens above those rows leave fewer squares.
        let is_brief = rows <= 9 + self.size / 4;
        match self.lister(rows) {
            Searcher::Cover => Searcher::Cover,
            Searcher::Textbook if is_brief && self.debt > PROBING_DEBT => Searcher::Backtrack,
            // A subtree that backtracking is about to list needs no probe.
            Searcher::Textbook | Searcher::Backtrack => Searcher::Textbook,
        }
    }

    /// Who lists a subtree of this many rows.
    #[inline]
    pub(crate) fn lister(&self, rows: usize) -> Searcher {
        // Each further row makes a subtree about four times as large. So a list is one row taller
        // for each fourfold of work done, and searching ahead stays in proportion to the demand.
        let earned_rows = 3 + (self.work + FREE_LISTING_WORK).ilog2() as usize / 2;
        if self.cover_leads() {
            Searcher::Cover
        } else if rows <= earned_rows.min(MAX_LISTED_ROWS) {
            Searcher::Backtrack
        } else {
            Searcher::Textbook
        }
    }

    /// Notes that the textbook search has come to a subtree.
    #[inline]
    pub(crate) fn record_step(&mut self) {
        self.record_backtracking(STEP_WORK, 0);
    }

    #[inline]
    pub(crate) fn record_backtracking(&mut self, work: u64, solutions: u64) {
        self.work += work;
        self.debt = (self.debt + work).saturating_sub(solutions.saturating_mul(self.allowance));
        self.cover_surplus = self.cover_surplus.saturating_sub(solutions);
        if self.debt > MAX_DEBT * self.allowance {
            self.debt = 0;
            // The quota joins the surplus, so each failed try makes the surplus four times as large.
            self.cover_quota = 3 * self.cover_surplus + 1;
        }
    }

    /// Notes that exact cover has found so many solutions in a subtree. If it has found none, it
    /// keeps the lead: a shorter prefix may be the dead end, and refuting that skips many subtrees.
    pub(crate) fn record_cover(&mut self, solutions: u64) {
        self.cover_surplus += solutions;
        self.cover_quota = self.cover_quota.max(1).saturating_sub(solutions);
    }
}
