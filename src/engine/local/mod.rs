//! Local search: one solution of a large problem, or a quick proof that it has none.
//!
//! Random [`swaps`] settle a roomy board in O(n). What stops them is a [`tight`] row or column,
//! whose few squares they seldom hit, or find attacked. So once the swaps have failed, the tight
//! lines get their queens first, by [`evictions`], and the swaps work around those queens. If the swaps
//! fail even then, they lack free diagonals, and the evictions take on the whole board.

mod evictions;
mod swaps;
mod tight;

use evictions::Seating;
pub(super) use swaps::Solved;
use tight::TightLines;

use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// How many steps may pass without progress in the first attempt, and in any attempt. More solves
/// sparser problems, and delays the proofs. Each attempt has four times the patience of the last.
const FIRST_PATIENCE: u64 = 1 << 12;
const MAX_PATIENCE: u64 = 1 << 22;

/// How many times over the evictions may look at the listed squares. More seats sparser lines,
/// and delays the proofs.
const LOOKS: u64 = 4;

/// A line with so few safe squares is tight even if none is blocked. More takes longer to check.
const FEW_SQUARES: usize = 32;

/// The most open rows on which the evictions take on the whole board. They list each square twice.
const MAX_EVICTED_ROWS: usize = 1000;

/// A try on a whole board may look at each square so many times for each row. Some tries are trapped
/// for good, so there are several, as far as a few seconds' worth of looks go.
const LOOKS_PER_ROW: u64 = 4;
const MAX_TRIES: u64 = 16;
const MAX_LOOKS: u64 = 1 << 32;

/// A proof that there is no solution.
pub(super) struct Unsolvable;

/// A solution, or `None` if only a complete search can tell whether there is one. With no
/// `attempts`, this only tries the quickest proofs.
///
/// In the first attempt, which settles a roomy board, the first `leftmost_rows` open rows get their
/// leftmost squares.
pub(super) async fn search(
    problem: &Problem,
    attempts: u32,
    leftmost_rows: usize,
    rng: &mut Rng,
) -> Result<Option<Solved>, Unsolvable> {
    if attempts == 0 && !problem.is_constrained() {
        return Ok(None);
    }
    let mut open = OpenSquares::around(problem, &[]).await;
    if problem.is_constrained() {
        open.exclude_blocked_diagonals().await;
        if open.lack_diagonals().await {
            return Err(Unsolvable);
        }
    }
    if attempts > 0 {
        let queens = open.place_leftmost(leftmost_rows);
        if let Some(solved) = swaps::solve(open, &queens, FIRST_PATIENCE, rng).await {
            return Ok(Some(solved));
        }
    }

    let tight = TightLines::of(&OpenSquares::around(problem, &[]).await, FEW_SQUARES).await;
    tight.match_up().await?;
    let mut is_crowded = false;
    for attempt in 1..attempts {
        let patience = (FIRST_PATIENCE << (2 * attempt)).min(MAX_PATIENCE);
        let budget = patience + tight.square_count() as u64;
        let queens = match evictions::seat(&tight, LOOKS * budget, 1, rng).await {
            Seating::Seated(queens) => Some(queens),
            Seating::Failed { most_evicted } => tight.search(&most_evicted, budget, rng).await?,
        };
        let Some(queens) = queens else { continue };
        let open = OpenSquares::around(problem, &queens).await;
        if let Some(solved) = swaps::solve(open, &queens, patience, rng).await {
            return Ok(Some(solved));
        }
        is_crowded = true;
    }

    let rows = problem.open_rows();
    if is_crowded && rows <= MAX_EVICTED_ROWS {
        let all = TightLines::of(&OpenSquares::around(problem, &[]).await, rows).await;
        let budget = LOOKS_PER_ROW * rows as u64 * all.square_count() as u64;
        for _ in 0..(MAX_LOOKS / budget).clamp(1, MAX_TRIES) {
            if let Seating::Seated(queens) = evictions::seat(&all, budget, rows as u32, rng).await {
                let open = OpenSquares::around(problem, &queens).await;
                return Ok(swaps::solve(open, &queens, 0, rng).await);
            }
        }
    }
    Ok(None)
}
