//! The routes of `nth`, `count` and `rank`.
//!
//! A [`Walk`] counts its way forward. Mirroring a board reverses the order of its solutions, so the
//! solutions before a placement are counted as those after its mirror image, in the mirrored problem.
//! An empty board is its own mirror image, which gives shorter routes once its total is known. The
//! policy says when to take one.

use super::walk::Walk;
use crate::board::Symmetry;
use crate::engine::policy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// Passes over `skipped` solutions and moves on to the next. Says whether there was one. If this is
/// cancelled, the walk stays where it was.
pub(super) fn jump(walk: &mut Walk, skipped: u128, effort: Effort<'_>) -> Result<bool, Cancelled> {
    let is_far = !walk.is_finished() && policy::skips_by_total(walk.problem(), skipped);
    let Some(passed) = walk.passed().filter(|_| is_far) else {
        return walk.pass_over_or_stay(skipped, effort);
    };
    let rank = passed + skipped;
    let solution = solution_of_rank(walk.problem(), rank, effort)?;
    match &solution {
        Some(solution) => *walk = Walk::after(walk.problem().clone(), solution, Some(rank + 1)),
        None => walk.finish(),
    }
    Ok(solution.is_some())
}

/// The solution of an empty board that has `rank` others before it. The size must be 2 or more.
///
/// That solution and its mirror image, a and b below, lie in different halves of the order. This
/// walks to whichever is nearer to the start of its half. Here that is b, so it walks from `half`.
///
/// ```text
///   0                   half                  total
///   |------------a-------|-------b------------|
///                        '------>
/// ```
fn solution_of_rank(
    problem: &Problem,
    rank: u128,
    effort: Effort<'_>,
) -> Result<Option<Vec<usize>>, Cancelled> {
    let total = total(problem, effort)?;
    let Some(image_rank) = total.checked_sub(rank + 1) else { return Ok(None) };
    let from_start = rank.min(image_rank);
    let from_middle = rank.max(image_rank) - total / 2;

    let mut walk = if from_start <= from_middle {
        Walk::new(problem.clone())
    } else {
        // The first half ends left of the middle. On an odd board the middle column is its own image,
        // so there the second queen decides.
        let n = problem.size();
        let last_rows = if n.is_multiple_of(2) { vec![n / 2 - 1] } else { vec![n / 2, n / 2] };
        Walk::after(problem.clone(), &last_rows, Some(total / 2))
    };
    walk.pass_over(from_start.min(from_middle), effort)?;
    let is_image = walk.passed() != Some(rank + 1);
    let symmetry = if is_image { Symmetry::Mirror } else { Symmetry::Identity };
    Ok(walk.latest().map(|reached| symmetry.placement(reached)))
}

/// The number of solutions after the walk's latest, by the quicker route.
pub(super) fn count_ahead(walk: Walk, effort: Effort<'_>) -> Result<u128, Cancelled> {
    let Some(latest) = walk.latest() else { return walk.count_forward(effort) };
    let before = policy::share_before(latest);
    let uncounted = if walk.passed().is_some() { 0.0 } else { before };
    if !policy::subtracts(walk.problem(), 1.0 - before, uncounted) {
        return walk.count_forward(effort);
    }
    let total = total(walk.problem(), effort)?;
    Ok(total - count_passed(&walk, effort)?)
}

/// The number of solutions up to and including the walk's latest.
pub(super) fn count_passed(walk: &Walk, effort: Effort<'_>) -> Result<u128, Cancelled> {
    if let Some(passed) = walk.passed() {
        return Ok(passed);
    }
    let latest = walk.latest().expect("a walk that started in mid-order has a latest solution");
    Ok(rank(walk.problem(), latest, effort)? + 1)
}

/// The number of solutions before `solution`, by the quicker route.
pub(super) fn rank(
    problem: &Problem,
    solution: &[usize],
    effort: Effort<'_>,
) -> Result<u128, Cancelled> {
    let count_after =
        |problem, solution| Walk::after(problem, solution, None).count_forward(effort);
    if ranks_by_total(problem, solution) {
        Ok(total(problem, effort)? - count_after(problem.clone(), solution)? - 1)
    } else {
        count_after(problem.mirrored(), &Symmetry::Mirror.placement(solution))
    }
}

/// Whether [`rank`] takes the solutions after `solution` from the total.
pub(super) fn ranks_by_total(problem: &Problem, solution: &[usize]) -> bool {
    let before = policy::share_before(solution);
    policy::subtracts(problem, before, 1.0 - before)
}

fn total(problem: &Problem, effort: Effort<'_>) -> Result<u128, Cancelled> {
    Walk::new(problem.clone()).count_forward(effort)
}
