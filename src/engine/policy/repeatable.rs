//! How solutions in any order and random boards are found.
//!
//! These choices decide what a seed gives, so they depend on neither the kernel nor the build.

use super::count::{FINE_SAMPLE, Trial};
use crate::engine::count::Subtree;
use crate::parallel::Cancelled;
use crate::problem::Problem;

/// How many attempts local search makes before exact cover takes over. Exact cover is as quick on
/// a few rows and cannot fail, but falls behind as the board grows.
pub(crate) fn local_attempts(problem: &Problem) -> u32 {
    if problem.open_rows() <= 32 { 0 } else { (problem.open_rows().ilog2() - 4).max(2) }
}

/// The most squares that exact cover takes on for `problem`. Each costs up to 100 bytes, so past a
/// fixed allowance, memory is in proportion to the number of blocked squares. That admits a board of
/// any size on which a fifth of the squares are blocked.
pub(crate) fn max_cover_squares(problem: &Problem) -> usize {
    problem.blocked_count().saturating_mul(4).clamp(1 << 20, u32::MAX as usize)
}

/// The work of exact cover within which a least solution counts as quick to find. That is about a
/// quarter of a second.
pub(crate) const QUICK_ORDER_WORK: u64 = 1 << 25;

/// Whether the least solution is quick to find, if the size of the problem tells.
pub(crate) fn is_plainly_quick_in_order(problem: &Problem) -> Option<bool> {
    match problem.open_rows() {
        ..=16 => Some(true),
        33.. => Some(false),
        _ => (!problem.is_constrained()).then_some(true),
    }
}

/// Whether the solutions come quickest in lexicographic order.
pub(crate) fn is_quickest_in_order(problem: &Problem) -> bool {
    !problem.is_constrained() && problem.size() <= 16
}

/// Whether the solution of a puzzle of size `n` is an exact draw. Past this size, the count for an
/// exact draw takes far longer than the rest of the puzzle.
pub(crate) fn draws_puzzle_exactly(n: usize) -> bool {
    n <= 11
}

/// The most nodes of the textbook search in a count that is still quick. That search has 1.1 billion
/// nodes at n = 16, and 8 billion at n = 17.
const QUICK_NODES: f64 = 2e9;

/// The same in nodes of exact cover, and so the budget of its trial.
const QUICK_COVER_WORK: f64 = (1 << 25) as f64;

/// Exact cover's estimate is often too high. Up to an estimate of this many budgets, the trial runs
/// however many solutions it finds.
const COMMON_OVERESTIMATE: f64 = 8.0;

/// Up to this many budgets, the trial runs only while solutions are rare. Higher limits keep more
/// draws exactly uniform, and spend longer on trials that fail.
const MAX_OVERESTIMATE: f64 = 3000.0;

/// How to count a problem's solutions as quickly as those of the empty 16×16 board.
#[derive(Clone, Copy)]
pub(crate) enum QuickCount {
    /// As any other count. Skipping is then quickest in lexicographic order.
    InOrder,
    /// By exact cover, which may fail. Skipping is then quickest in any order.
    Trial(Trial),
}

/// How to count all solutions of `problem` quickly, unless that is out of reach.
pub(crate) fn quick_count(
    problem: &Problem,
    estimates: &mut Subtree<'_>,
) -> Result<Option<QuickCount>, Cancelled> {
    if problem.size() <= 16 {
        return Ok(Some(QuickCount::InOrder));
    }
    // With more rows, even an estimate is slow next to finding a board.
    if !problem.is_constrained() || problem.open_rows() > 256 {
        return Ok(None);
    }
    if estimates.textbook(FINE_SAMPLE).is_some_and(|tree| tree.nodes <= QUICK_NODES) {
        return Ok(Some(QuickCount::InOrder));
    }
    let trial = Trial::of(QUICK_COVER_WORK);
    Ok(match estimates.cover_nodes()?.map(|nodes| nodes / QUICK_COVER_WORK) {
        Some(..=COMMON_OVERESTIMATE) => Some(QuickCount::Trial(Trial { solutions: None, ..trial })),
        Some(..=MAX_OVERESTIMATE) => Some(QuickCount::Trial(trial)),
        _ => None,
    })
}
