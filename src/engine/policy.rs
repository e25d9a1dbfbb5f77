//! Every choice between engines, with its threshold.
//!
//! A choice changes only how long an answer takes. The exceptions are marked *repeatable*: they
//! decide what a seed gives, so they depend on neither the kernel nor the build.

use super::backtrack::MAX_LISTED_ROWS;
use super::colours::Colours;
use super::count::Method;
use super::solver::Solver;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::simd::{Kernel, MAX_WIDTH};

// Searches go by experience. Their work is counted in nodes of backtracking.

/// Who searches a subtree.
pub(super) enum Searcher {
    /// No engine: the stack goes in, and asks again further down.
    Stack,
    Backtrack,
    Cover,
}

/// What a step of the stack costs.
const STEP_WORK: u64 = 32;

/// The stack takes so many steps alone, which is about what it costs to set up the kernel. So the
/// first few boards of a small problem wait for nothing. Unoptimised, the stack is the slow one.
const SOLO_STEPS: u32 = if cfg!(optimised) { 400 } else { 0 };

/// The work that backtracking may spend on each solution of an empty board. At more, exact cover
/// is likely quicker. Constraints give that short lines to branch on, and divide this by 8.
const ALLOWANCE: u64 = 1 << 15;

/// So many allowances in debt, backtracking hands over. Unoptimised, exact cover is far slower.
const MAX_DEBT: u64 = if cfg!(optimised) { 64 } else { 4096 };

/// At this much debt, the kernel is asked whether a subtree has a solution before it is entered.
/// Where solutions are common, that would search everything twice.
const PROBING_DEBT: u64 = 1 << 14;

/// What a search has seen so far, and so which engine should go on with it.
///
/// Backtracking is the quicker wherever solutions are common, so it leads until it runs into debt.
/// Exact cover then leads until it has quadrupled its lead in solutions found, and hands back.
#[derive(Clone)]
pub(crate) struct Policy {
    size: usize,
    /// How many more subtrees the stack should enter without asking.
    pub(crate) solo_steps: u32,
    /// All work of the stack and of backtracking.
    work: u64,
    allowance: u64,
    /// The work that solutions have not paid for.
    debt: u64,
    /// How many more solutions exact cover has found than backtracking.
    lead: u64,
    /// How many it is to find before it hands back.
    turn: u64,
}

impl Policy {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let allowance = if problem.is_constrained() { ALLOWANCE / 8 } else { ALLOWANCE };
        let solo_steps = if size <= MAX_WIDTH { SOLO_STEPS } else { 0 };
        Self { size, solo_steps, work: 0, allowance, debt: 0, lead: 0, turn: 0 }
    }

    /// Who says whether a subtree of this many rows has a solution. This counts as a step.
    #[inline]
    pub(super) fn for_probing(&mut self, rows: usize) -> Searcher {
        self.record_backtracking(STEP_WORK, 0);
        match self.for_listing(rows) {
            Searcher::Cover => Searcher::Cover,
            // So many rows take the kernel about a millisecond at most. On a larger board, the
            // queens above them leave fewer squares.
            Searcher::Stack if self.debt > PROBING_DEBT && rows <= 9 + self.size / 4 => {
                Searcher::Backtrack
            }
            _ => Searcher::Stack,
        }
    }

    /// Who lists a subtree of this many rows. Each further row makes one about four times as large,
    /// so what is searched ahead stays in proportion to what was asked for.
    #[inline]
    pub(super) fn for_listing(&self, rows: usize) -> Searcher {
        if self.cover_leads() {
            Searcher::Cover
        } else if rows <= MAX_LISTED_ROWS.min(3 + (self.work + (1 << 14)).ilog2() as usize / 2) {
            Searcher::Backtrack
        } else {
            Searcher::Stack
        }
    }

    #[inline]
    pub(super) fn cover_leads(&self) -> bool {
        self.size > MAX_WIDTH || self.turn > 0
    }

    /// What exact cover may spend on a list, in its own nodes. Whether that is enough shows only at
    /// the end, so it starts low, for the sake of the first board.
    pub(super) fn listing_budget(&self) -> u64 {
        1000 * (1 + self.lead).min(64)
    }

    #[inline]
    pub(super) fn record_backtracking(&mut self, work: u64, solutions: u64) {
        self.work += work;
        self.debt = (self.debt + work).saturating_sub(solutions.saturating_mul(self.allowance));
        self.lead = self.lead.saturating_sub(solutions);
        if self.debt > MAX_DEBT * self.allowance {
            (self.debt, self.turn) = (0, 3 * self.lead + 1);
        }
    }

    /// If it found none, it leads: the fault may lie higher up, where one proof serves many.
    pub(super) fn record_cover(&mut self, solutions: u64) {
        self.lead += solutions;
        self.turn = self.turn.max(1).saturating_sub(solutions);
    }
}

/// The kernel that backtracks on `problem`. A tiny one is over before vectors are set up.
pub(super) fn kernel(problem: &Problem) -> Kernel {
    if problem.open_rows() < 8 { Kernel::Scalar } else { Kernel::best() }
}

// Counts go by estimates.

/// Who counts a subtree.
pub(crate) enum CountBy {
    Nobody,
    /// Backtracking over half of the first row of an empty board.
    Mirror,
    Backtracking,
    Method(Method),
    /// Whoever suits each of about so many smaller subtrees.
    Parts(usize),
}

impl CountBy {
    fn backtracking_in(parts: f64) -> Self {
        if parts < 2.0 { Self::Backtracking } else { Self::Parts(MAX_PARTS.min(parts as usize)) }
    }
}

/// How far exact cover goes with a count. Its estimate knows nothing of its proofs, so it is often
/// far quicker than that says, and gets a trial before every large count.
pub(super) struct Trial {
    pub(super) work: u64,
    pub(super) solutions: u128,
}

impl Trial {
    /// It is given up if solutions come more often than once in 512 nodes.
    fn of(work: f64) -> Self {
        Self { work: work as u64, solutions: (work as u64 / 512).into() }
    }
}

/// Fewer solutions than this are quicker to list than to count past.
const LEAST_COUNTED: u128 = 64;

/// Up to so many textbook nodes, weighing up other engines costs more than it saves backtracking.
const SMALL_COUNT: f64 = 2e7;

/// A thread's part of a count has about so many at least. A smaller count starts no thread.
const LEAST_PART: f64 = 1e6;

/// A subtree is split into about so many at most. More keep threads busy, and prune less.
const MAX_PARTS: usize = 256;

/// Nanoseconds for a node of the textbook search by backtracking, for a node of exact cover, and
/// for each nanosecond that colours takes in vectors.
const BACKTRACK_COST: f64 = if cfg!(optimised) { 0.6 } else { 15.0 };
const COVER_COST: f64 = if cfg!(optimised) { 30.0 } else { 2000.0 };
const COLOURS_COST: f64 = if cfg!(optimised) { 1.3 } else { 40.0 };

/// How many nodes of each row estimate a subtree: to tell whether it is small, and then if not.
const ROUGH_SAMPLE: usize = 24;
const FINE_SAMPLE: usize = 600;

/// By how much a subtree may have more solutions than its estimate. Then it is counted in vain.
const MARGIN: f64 = 1.15;

/// The share of another engine's time that exact cover's trial may take, and the most nanoseconds.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
const MAX_TRIAL: f64 = 2e9;

/// Who counts `problem`, if it is an empty board that fits a vector lane.
pub(crate) fn for_empty_board(problem: &Problem) -> Option<CountBy> {
    match problem.size() {
        _ if problem.is_constrained() => None,
        ..14 => Some(CountBy::Mirror),
        14..19 if cfg!(optimised) => Some(CountBy::Method(Method::Halves)),
        14..=MAX_WIDTH => Some(CountBy::Method(Method::Colours)),
        _ => None,
    }
}

impl Solver {
    /// Who counts the solutions below `prefix`, unless exact cover does in a trial.
    pub(super) fn choose_count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<(CountBy, Option<Trial>), Cancelled> {
        let is_whole = prefix.is_empty() && limit == u128::MAX;
        if is_whole && let Some(choice) = for_empty_board(&self.problem) {
            return Ok((choice, None));
        }
        if limit < LEAST_COUNTED {
            return Ok((CountBy::Nobody, None));
        }
        let (nodes, _) = self.estimate(prefix, ROUGH_SAMPLE);
        if nodes <= SMALL_COUNT && !self.policy.cover_leads() {
            let parts = if is_whole && effort.threads { nodes / LEAST_PART } else { 1.0 };
            return Ok((CountBy::backtracking_in(parts), None));
        }

        let exceeds = |solutions: f64| limit < u128::MAX && solutions * MARGIN > limit as f64;
        let (nodes, solutions) = self.estimate(prefix, FINE_SAMPLE);
        let cover = if exceeds(solutions) { None } else { self.cover(effort)? };
        // A sample can miss rare solutions altogether. So a search counts as one for each 200 nodes,
        // or each 4 of exact cover: then one that is in vain costs no more than walking to the limit.
        let cover = cover.map(|cover| cover.estimate(prefix));
        let Some(cover) = cover.filter(|cover| !exceeds((nodes / 200.0).min(cover / 4.0))) else {
            return Ok((CountBy::Nobody, None));
        };
        let (backtracking, cover) = (nodes * BACKTRACK_COST, cover * COVER_COST);
        let search = backtracking.min(cover);
        let colours = match nodes.is_finite() && search > SMALL_COUNT * BACKTRACK_COST {
            true => Colours::new(&self.problem.below(prefix)).cost() * COLOURS_COST,
            false => f64::INFINITY,
        };
        let trial = Trial::of(MAX_TRIAL.min(search.min(colours) * TRIAL_SHARE) / COVER_COST);
        Ok(if colours < search {
            (CountBy::Method(Method::Colours), Some(trial))
        } else if backtracking < cover {
            (CountBy::backtracking_in(2.0 * nodes / SMALL_COUNT), Some(trial))
        } else if effort.threads {
            (CountBy::Parts(MAX_PARTS), Some(Trial::of(MAX_TRIAL / COVER_COST)))
        } else {
            // Nobody is needed after a trial with no end.
            (CountBy::Nobody, Some(Trial { work: u64::MAX, solutions: u128::MAX }))
        })
    }

    /// About how many nodes the textbook search has below `prefix`, and how many solutions it is
    /// likely to have at least. A wide board is too much for it.
    fn estimate(&mut self, prefix: &[usize], sample: usize) -> (f64, f64) {
        let is_wide = self.problem.size() > MAX_WIDTH;
        if is_wide { (f64::INFINITY, 0.0) } else { self.backtrack().estimate(prefix, sample) }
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
    if problem.open_rows() <= 32 { 0 } else { (problem.open_rows().ilog2() - 4).max(2) }
}

/// Whether the solutions come quickest in lexicographic order.
pub(crate) fn is_quickest_in_order(problem: &Problem) -> bool {
    !problem.is_constrained() && problem.size() <= 16
}

/// The size of a quick count. The textbook search has 1.1 billion nodes at n = 16, and 8 billion at
/// n = 17. Exact cover has its own nodes.
const QUICK_NODES: f64 = 2e9;
const QUICK_COVER_WORK: f64 = (1 << 25) as f64;

/// How many times too high exact cover's estimate can be where solutions are common, and anywhere.
/// More keeps more draws uniform, and spends longer on trials that fail.
const COMMON_OVERESTIMATE: f64 = 8.0;
const MAX_OVERESTIMATE: f64 = 3000.0;

impl Solver {
    /// The number of all solutions, if that is as quick to find as on the empty 16×16 board, and
    /// whether skipping is quicker in lexicographic order than in any.
    pub(crate) fn count_if_quick(
        &mut self,
        effort: Effort<'_>,
    ) -> Result<Option<(u128, bool)>, Cancelled> {
        // With more rows, even an estimate is slow next to finding a board.
        let may_be_quick = self.problem.is_constrained() && self.rows <= 256;
        if self.problem.size() <= 16
            || may_be_quick && self.estimate(&[], FINE_SAMPLE).0 <= QUICK_NODES
        {
            return Ok(self.count(&[], u128::MAX, effort)?.map(|total| (total, true)));
        }
        let cover = if may_be_quick { self.cover(effort)? } else { None };
        let trial = Trial::of(QUICK_COVER_WORK);
        let trial = match cover.map(|cover| cover.estimate(&[]) / QUICK_COVER_WORK) {
            Some(..=COMMON_OVERESTIMATE) => Trial { solutions: u128::MAX, ..trial },
            Some(..=MAX_OVERESTIMATE) => trial,
            _ => return Ok(None),
        };
        Ok(self.try_cover(&[], trial, u128::MAX, effort)?.map(|total| (total, false)))
    }
}
