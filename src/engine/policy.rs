//! Every choice between engines, with its threshold.
//!
//! A choice changes only how long an answer takes. The exceptions are marked *repeatable*: they
//! decide what a seed gives, so they depend on neither the kernel nor the build.

use super::backtrack::Size;
use super::division::CountingEngine;
use crate::kernel::{Kernel, MAX_LISTED_ROWS, MAX_WIDTH};
use crate::problem::Problem;

/// Who searches a subtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Searcher {
    /// No engine: the stack goes in, and asks again further down.
    Stack,
    Backtrack,
    Cover,
}

/// What a step of the stack costs. Work is counted in nodes of backtracking, unless stated.
const STEP_WORK: u64 = 32;

/// The stack takes so many steps alone, which is about what it costs to set up the kernel. So the
/// first few boards of a small problem wait for nothing. Unoptimised, the stack is the slow one.
const SOLO_STEPS: u32 = if cfg!(optimised) { 250 } else { 0 };

/// The work that backtracking may spend on each solution of an empty board. At more, exact cover
/// is likely quicker. Constraints give that short lines to branch on, and divide this by 8.
const ALLOWANCE: u64 = 1 << 15;

/// So many allowances in debt, backtracking hands over. Unoptimised, exact cover is far slower.
const MAX_DEBT: u64 = if cfg!(optimised) { 64 } else { 4096 };

/// At this much debt, the kernel is asked whether a subtree has a solution before it is entered.
/// Where solutions are common, that would search everything twice.
const PROBING_DEBT: u64 = 1 << 14;

/// The work, in its own nodes, that exact cover may always spend on a list.
const LEAST_LISTING_WORK: u64 = 1000;

/// What a search has seen so far, and so which engine should go on with it.
///
/// Backtracking is the quicker wherever solutions are common, so it leads until it runs into debt.
/// Exact cover then leads until it has quadrupled its lead in solutions found, and hands back.
#[derive(Clone, Debug)]
pub(super) struct Policy {
    size: usize,
    pub(super) solo_steps: u32,
    /// All work of the stack and of backtracking.
    work: u64,
    allowance: u64,
    /// The work that solutions have not paid for.
    debt: u64,
    /// How many more solutions exact cover has found than backtracking.
    lead: u64,
    /// How many it is to find before it hands back.
    turn: u64,
    /// The work that exact cover has done since its first solution, less what lists have wasted.
    credit: Option<u64>,
    /// The most by which an estimate of solutions is thought to fall short.
    margin: f64,
}

impl Policy {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let allowance = if problem.is_constrained() { ALLOWANCE / 8 } else { ALLOWANCE };
        let solo_steps = if size <= MAX_WIDTH { SOLO_STEPS } else { 0 };
        Self {
            size,
            solo_steps,
            work: 0,
            allowance,
            debt: 0,
            lead: 0,
            turn: 0,
            credit: None,
            margin: FIRST_MARGIN,
        }
    }

    /// Who says whether a subtree of this many rows has a solution. This counts as a step.
    #[inline]
    pub(super) fn for_probing(&mut self, rows: usize) -> Searcher {
        if rows == 0 {
            return Searcher::Stack;
        }
        self.record_backtracking(STEP_WORK, 0);
        if self.cover_leads() {
            Searcher::Cover
        } else if self.debt > PROBING_DEBT && self.reach() < rows && rows <= self.max_probed_rows()
        {
            Searcher::Backtrack
        } else {
            Searcher::Stack
        }
    }

    /// Who lists a subtree of this many rows.
    #[inline]
    pub(super) fn for_listing(&self, rows: usize) -> Searcher {
        if self.cover_leads() {
            Searcher::Cover
        } else if rows <= self.reach() {
            Searcher::Backtrack
        } else {
            Searcher::Stack
        }
    }

    #[inline]
    pub(super) fn cover_leads(&self) -> bool {
        self.size > MAX_WIDTH || self.turn > 0
    }

    /// The tallest subtree to list. Each further row makes one about four times as large, so what
    /// is searched ahead stays in proportion to what was asked for.
    fn reach(&self) -> usize {
        MAX_LISTED_ROWS.min(3 + (self.work + (1 << 14)).ilog2() as usize / 2)
    }

    /// So many rows take the kernel about a millisecond at most. On a larger board, the queens
    /// above them leave fewer squares.
    fn max_probed_rows(&self) -> usize {
        9 + self.size / 4
    }

    /// What exact cover may spend on a list. Whether that is enough shows only at the end.
    pub(super) fn listing_budget(&self) -> u64 {
        LEAST_LISTING_WORK + self.credit.unwrap_or(0) / 4
    }

    pub(super) fn record_backtracking(&mut self, work: u64, solutions: u64) {
        self.work += work;
        self.debt = (self.debt + work).saturating_sub(solutions.saturating_mul(self.allowance));
        self.lead = self.lead.saturating_sub(solutions);
        if self.debt > MAX_DEBT * self.allowance {
            (self.debt, self.turn) = (0, 3 * self.lead + 1);
        }
    }

    pub(super) fn record_cover(&mut self, work: u64, solutions: u64) {
        self.lead += solutions;
        self.turn = self.turn.saturating_sub(solutions);
        self.credit = self.credit.map(|credit| credit + work).or((solutions > 0).then_some(0));
    }

    pub(super) fn record_failed_list(&mut self) {
        self.credit = self.credit.map(|credit| credit / 2);
    }
}

/// The kernel that backtracks on `problem`. A tiny one is over before vectors are set up.
pub(super) fn kernel(problem: &Problem) -> Kernel {
    if problem.open_rows() < 8 { Kernel::Scalar } else { Kernel::best() }
}

// Counting.

/// Fewer solutions than this are quicker to list than to count past.
pub(super) const LEAST_COUNTED: u128 = 64;

/// Up to so many textbook nodes, weighing up other engines costs more than it saves backtracking.
const SMALL_COUNT: f64 = 2e7;

/// A thread's part of a count has about so many at least. A smaller count starts no thread.
const LEAST_PART: f64 = 1e6;

/// A shorter run of subtrees is no quicker to count as one problem.
pub(super) const SHORTEST_RUN: usize = 4;

/// A subtree is split into about so many at most. More keep threads busy, and prune less.
const MAX_PARTS: usize = 256;

/// Nanoseconds for a node of the textbook search by backtracking, for a node of exact cover, and
/// for each nanosecond that colours takes in vectors.
const BACKTRACK_COST: f64 = if cfg!(optimised) { 0.7 } else { 15.0 };
const COVER_COST: f64 = if cfg!(optimised) { 30.0 } else { 2000.0 };
const COLOURS_COST: f64 = if cfg!(optimised) { 1.3 } else { 40.0 };

/// How many nodes of each row estimate a subtree: to tell whether it is small, and then if not.
pub(super) const ROUGH_SAMPLE: usize = 24;
pub(super) const FINE_SAMPLE: usize = 600;

/// By how much a subtree may have more solutions than its estimate. Then it is counted in vain.
const FIRST_MARGIN: f64 = 1.15;

/// The most work, in its own nodes, for exact cover's trial of a count: about two seconds.
const MAX_TRIAL_WORK: f64 = 2e9 / COVER_COST;

/// The share of another engine's time that the trial may take.
const TRIAL_SHARE: f64 = 1.0 / 16.0;

/// A trial is given up if solutions come more often than once in so many of its nodes.
const RARE: u64 = 512;

/// The engine that counts `problem`, or its symmetry classes, if it is an empty board that has one.
pub(crate) fn for_empty_board(problem: &Problem) -> Option<CountingEngine> {
    match problem.size() {
        _ if problem.is_constrained() => None,
        ..14 => Some(CountingEngine::Mirror),
        14..19 if cfg!(optimised) => Some(CountingEngine::Halves),
        14..=MAX_WIDTH => Some(CountingEngine::Colours),
        _ => None,
    }
}

impl Policy {
    /// Who counts a subtree of about so many textbook nodes, if it is small.
    pub(super) fn for_small_count(&self, nodes: f64, wants_parts: bool) -> Option<CountBy> {
        let is_split = wants_parts && nodes > 2.0 * LEAST_PART;
        let choice = if is_split {
            CountBy::Parts((nodes / LEAST_PART) as usize)
        } else {
            CountBy::Backtracking
        };
        (!self.cover_leads() && nodes <= SMALL_COUNT).then_some(choice)
    }

    /// Whether to count neighbouring subtrees of this many rows together. Weighing that up is
    /// worth it only for large ones, and for a long way to go.
    pub(super) fn counts_runs(&self, rows: usize, limit: u128) -> bool {
        self.size <= MAX_WIDTH && rows > MAX_LISTED_ROWS && limit > 1 << 20
    }

    /// Whether what looks like so many solutions may well be more than `limit`.
    pub(super) fn may_exceed(&self, solutions: f64, limit: u128) -> bool {
        limit < u128::MAX && solutions * self.margin > limit as f64
    }

    /// Learns from a run, so that one which was too long is not tried again.
    pub(super) fn record_run(&mut self, expected: f64, solutions: u128) {
        self.margin = self.margin.max(1.01 * solutions as f64 / expected.max(1.0));
    }
}

/// A sample can miss rare solutions altogether. With this floor, a subtree that is counted in vain
/// costs little more than walking to the limit would.
pub(super) fn likely_solutions(size: Size) -> f64 {
    size.solutions.max(size.nodes / 200.0)
}

/// The estimated sizes of the searches of one subtree, each in its own nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimates {
    /// Infinite on a wide board.
    pub(super) backtrack: Size,
    pub(super) cover: f64,
}

/// How far exact cover goes with a count. Its estimate knows nothing of its proofs, so it is often
/// far quicker than that says, and always gets a trial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) work: u64,
    pub(super) solutions: u128,
}

impl Trial {
    fn of(work: f64) -> Self {
        Self { work: work as u64, solutions: (work as u64 / RARE).into() }
    }
}

/// Who counts a subtree, if exact cover's trial has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CountBy {
    /// The trial goes on to the end, or past the limit.
    Nobody,
    Backtracking,
    Colours,
    /// Whoever suits each of about so many smaller subtrees.
    Parts(usize),
}

impl Estimates {
    fn search_cost(self) -> f64 {
        (self.backtrack.nodes * BACKTRACK_COST).min(self.cover * COVER_COST)
    }

    /// Exact cover has about four nodes for each solution, where those are commonest.
    pub(super) fn solutions(self) -> f64 {
        likely_solutions(self.backtrack).min(self.cover / 4.0)
    }

    /// `colours` estimates that engine's nanoseconds.
    pub(super) fn choose(
        self,
        colours: impl FnOnce() -> f64,
        has_threads: bool,
    ) -> (CountBy, Trial) {
        let search = self.search_cost();
        let has_choice = self.backtrack.nodes.is_finite() && search > SMALL_COUNT * BACKTRACK_COST;
        let colours = if has_choice { colours() * COLOURS_COST } else { f64::INFINITY };
        let trial = Trial::of(MAX_TRIAL_WORK.min(search.min(colours) * TRIAL_SHARE / COVER_COST));
        if colours < search {
            (CountBy::Colours, trial)
        } else if search < self.cover * COVER_COST {
            let parts = MAX_PARTS.min((4.0 * self.backtrack.nodes / SMALL_COUNT) as usize);
            (
                if self.backtrack.nodes > SMALL_COUNT {
                    CountBy::Parts(parts)
                } else {
                    CountBy::Backtracking
                },
                trial,
            )
        } else if has_threads {
            (CountBy::Parts(MAX_PARTS), Trial::of(MAX_TRIAL_WORK))
        } else {
            (CountBy::Nobody, Trial { work: u64::MAX, solutions: u128::MAX })
        }
    }
}

/// Whether to come at the solution of an empty board that is `skipped` ahead from the other end.
///
/// From n = 13 to 27, n! / 2.54ⁿ is close to half of the total.
pub(crate) fn may_be_nearer_the_end(problem: &Problem, skipped: u128) -> bool {
    let n = problem.size();
    !problem.is_constrained()
        && (13..=MAX_WIDTH).contains(&n)
        && skipped as f64 > (1..=n).map(|row| row as f64 / 2.54).product::<f64>()
}

/// Whether the solutions after `latest` are quickest counted as the total less those passed. An
/// empty board's total costs a tenth of counting past all. Of a solution and its mirror image, one
/// at most says yes where the number passed is not known.
pub(crate) fn subtracts(problem: &Problem, latest: &[usize], knows_passed: bool) -> bool {
    let (n, &[first, second, ..]) = (problem.size() as f64, latest) else { return false };
    let behind = (first as f64 + (second as f64 + 0.5) / n) / n;
    !problem.is_constrained() && 0.1 + if knows_passed { 0.0 } else { behind } < 1.0 - behind
}

// Any order, and random boards. All of these are repeatable.

/// How many attempts local search makes before exact cover takes over. That is as quick on a few
/// rows and cannot fail, but is the worse the larger the board.
pub(super) fn local_attempts(problem: &Problem) -> u32 {
    match problem.open_rows() {
        ..=32 => 0,
        rows => (rows.ilog2() - 4).max(2),
    }
}

/// Whether the solutions come quickest in lexicographic order.
pub(super) fn is_quickest_in_order(problem: &Problem) -> bool {
    !problem.is_constrained() && problem.size() <= 16
}

/// Whether a count is as quick as that of the empty 16×16 board, if that is plain from its size.
pub(super) fn is_plainly_quick(problem: &Problem) -> Option<bool> {
    if problem.size() <= 16 || problem.open_rows() == 0 {
        return Some(true);
    }
    // With so many rows, even the estimates are slow next to finding a board.
    (!problem.is_constrained() || problem.open_rows() > 256).then_some(false)
}

/// The work of a quick count by exact cover.
const QUICK_COVER_WORK: f64 = (1 << 25) as f64;

/// How many times too high exact cover's estimate can be where solutions are common, and anywhere.
/// More keeps more draws uniform, and spends longer on trials that fail.
const COMMON_OVERESTIMATE: f64 = 8.0;
const MAX_OVERESTIMATE: f64 = 3000.0;

/// The textbook search has 1.1 billion nodes at n = 16, and 8 billion at n = 17.
pub(super) fn is_quick_by_rows(size: Size) -> bool {
    size.nodes <= 2e9
}

/// How far exact cover goes with a count of this estimate, unless it cannot be quick.
pub(super) fn quick_trial(estimate: f64) -> Option<Trial> {
    let trial = Trial::of(QUICK_COVER_WORK);
    match estimate / QUICK_COVER_WORK {
        ..=COMMON_OVERESTIMATE => Some(Trial { solutions: u128::MAX, ..trial }),
        ..=MAX_OVERESTIMATE => Some(trial),
        _ => None,
    }
}
