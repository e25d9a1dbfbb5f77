//! Sosič and Gu's local search: deal the columns out at random, then swap away what is left.
//!
//! Row `rows[i]` is always paired with column `columns[i]`. A pair is *seated* if a queen stands
//! on its square, and otherwise *stranded*. Seated queens never attack each other, so one bit for
//! each line is all the state there is.

use std::iter::zip;

use crate::bits::ones;
use crate::board::Square;
use crate::lazy::{in_slices, pause};
use crate::problem::OpenSquares;
use crate::rng::Rng;

/// How many spare columns a band of rows tries in the deal. More strands fewer rows, but wastes
/// time on rows that have next to no squares.
const REACH: usize = 128;

/// The swaps between two pauses. On a huge board each swap waits for memory.
const SWAPS_PER_PAUSE: u64 = 64;

/// A solution that local search has found.
pub(crate) struct Solved {
    pub(crate) placement: Vec<usize>,
    /// The board that the solution leaves: no open row, and all its queens among the attacks.
    pub(crate) open: OpenSquares,
}

/// Fills the `open` lines, which `queens` have left. It gives up if one stranded pair is not seated
/// within `patience` swaps, plus a swap for each pair.
pub(super) async fn solve(
    mut open: OpenSquares,
    queens: &[Square],
    patience: u64,
    rng: &mut Rng,
) -> Option<Solved> {
    let pairs = open.rows.len();
    in_slices(pairs, |slice| rng.shuffle_in(&mut open.columns, slice)).await;

    // On an empty board of any size, the deal strands a few dozen pairs.
    let mut stranded = Vec::new();
    let mut dealt = 0;
    while dealt < pairs {
        dealt = deal(&mut open, dealt, &mut stranded);
        pause().await;
    }

    for mut index in stranded.into_iter().rev() {
        let mut swaps = 0;
        while !open.allows(open.paired(index)) {
            if swaps == patience + pairs as u64 {
                return None;
            }
            index = swap(&mut open, index, rng);
            swaps += 1;
            if swaps.is_multiple_of(SWAPS_PER_PAUSE) {
                pause().await;
            }
        }
        open.attacks.toggle(open.paired(index));
        pause().await;
    }

    let mut placement = open.problem().given_placement();
    for queen in queens {
        placement[queen.row] = queen.column;
    }
    in_slices(pairs, |slice| {
        for (&row, &column) in zip(&open.rows[slice.clone()], &open.columns[slice]) {
            placement[row] = column;
        }
    })
    .await;
    open.rows = Vec::new();
    open.columns = Vec::new();
    Some(Solved { placement, open })
}

/// Deals columns to the band of up to 64 rows from index `start` on, and returns the next index.
/// The indices of the rows that get no safe column are added to `stranded`.
fn deal(open: &mut OpenSquares, mut start: usize, stranded: &mut Vec<usize>) -> usize {
    let top = open.rows[start];
    let band = open.rows[start..].iter().take_while(|&&row| row < top + 64);
    // Bit k stands for the row `top + k`, while that row has no column.
    let mut waiting = band.fold(0u64, |rows, row| rows | 1 << (row - top));
    let candidates = start..open.columns.len().min(start + waiting.count_ones() as usize + REACH);

    // Each column tries the whole band at once, so few columns are turned away.
    for candidate in candidates {
        let column = open.columns[candidate];
        let safe = waiting & !open.attacks.diagonals_below(Square { row: top, column });
        let mut squares = ones(safe).map(|offset| Square { row: top + offset, column });
        let Some(queen) = squares.find(|&square| !open.problem().is_blocked(square)) else {
            continue;
        };
        open.attacks.toggle(queen);
        open.columns.swap(start, candidate);
        open.rows[start] = queen.row;
        start += 1;
        waiting ^= 1 << (queen.row - top);
        if waiting == 0 {
            break;
        }
    }
    for offset in ones(waiting) {
        open.rows[start] = top + offset;
        stranded.push(start);
        start += 1;
    }
    start
}

/// Tries to swap the column of the stranded pair at `index` with the column of a random pair.
/// Returns the index of the pair that is to be seated next.
///
/// A swap that seats only one of its two pairs is kept: it loses nothing, and moves the trouble to
/// a row or column that may have more room.
#[inline]
fn swap(open: &mut OpenSquares, index: usize, rng: &mut Rng) -> usize {
    let other = rng.below(open.rows.len());
    let stranded = open.paired(index);
    let queen = open.paired(other);
    if !open.attacks.has_column(queen.column) {
        // The other pair is stranded too, so there is no queen to move.
        open.columns.swap(index, other);
        return index;
    }
    // The queen shares a row or column with both new squares, and so no diagonal.
    let in_her_row = Square { row: queen.row, column: stranded.column };
    let in_her_column = Square { row: stranded.row, column: queen.column };
    let has_room =
        |square| open.attacks.has_free_diagonals(square) && !open.problem().is_blocked(square);
    let moved = if has_room(in_her_column) {
        in_her_column
    } else if has_room(in_her_row) {
        in_her_row
    } else {
        return index;
    };
    open.attacks.toggle(queen);
    open.attacks.toggle(moved);
    open.columns.swap(index, other);
    if moved == in_her_row { index } else { other }
}
