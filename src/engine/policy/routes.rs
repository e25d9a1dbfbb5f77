//! Where a far `nth` or `count` of an empty board starts from.
//!
//! The total of an empty board uses all eight symmetries, and counting past its solutions in order
//! uses none. So it can pay to count the total first, and then come at the answer from elsewhere.

use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// The time of an empty board's total, over that of counting past all its solutions in order.
const TOTAL_COST: f64 = 0.1;

/// A shorter skip is quick on any board that has a total.
const LEAST_FAR_SKIP: u128 = 20_000;

/// Whether to count the total before skipping so many solutions. The total places the middle and
/// the end of the order, so that no walk passes more than a quarter of all solutions.
pub(crate) fn skips_by_total(problem: &Problem, skipped: u128) -> bool {
    let n = problem.size();
    if skipped < LEAST_FAR_SKIP || problem.is_constrained() || n > MAX_WIDTH {
        return false;
    }
    // From n = 13 to 27, the total is close to 2 × n! / 2.54ⁿ.
    let rough_total = 2.0 * (1..=n).map(|row| row as f64 / 2.54).product::<f64>();
    // Walking past a share s of the solutions costs s. Counting the total and walking from the middle
    // to the target's mirror image costs `TOTAL_COST` + (1/2 − s). This is where the two are equal.
    skipped as f64 > rough_total * (0.25 + TOTAL_COST / 2.0)
}

/// Roughly the share of an empty board's solutions that come before `placement`, from its first
/// two queens.
pub(crate) fn share_before(placement: &[usize]) -> f64 {
    let n = placement.len() as f64;
    match *placement {
        [first, second, ..] => (first as f64 + (second as f64 + 0.5) / n) / n,
        _ => 0.0,
    }
}

/// Whether some solutions are quickest counted as the total less the others. `wanted` is their
/// share of all solutions. `others` is the share that would have to be counted and subtracted,
/// which is 0 if the number of the others is known.
pub(crate) fn subtracts(problem: &Problem, wanted: f64, others: f64) -> bool {
    !problem.is_constrained() && TOTAL_COST + others < wanted
}
