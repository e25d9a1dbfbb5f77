//! Sosič and Gu's local search: deal the columns out at random, then swap away what is left.
//!
//! Row `rows[i]` is always paired with column `columns[i]`. A pair is *seated* if a queen stands
//! on its square, and otherwise *stranded*. Seated queens never attack each other, so one bit for
//! each line is all the state there is.

use std::iter::zip;

use crate::bits::ones;
use crate::board::Square;
use crate::lazy::{SLICE, in_slices, pause};
use crate::problem::OpenSquares;
use crate::rng::Rng;

/// How many spare columns a band of rows tries in the deal. More strands fewer rows, but wastes
/// time on rows that have next to no squares.
const REACH: usize = 128;

/// A solution, and the board that it leaves: no open row, and all its queens among the attacks.
pub(crate) type Solved = (Vec<usize>, OpenSquares);

/// Fills the `open` lines around `queens`, unless `patience` swaps in a row, and one more for each
/// pair, seat no pair.
pub(super) async fn solve(
    mut open: OpenSquares,
    queens: &[Square],
    patience: u64,
    rng: &mut Rng,
) -> Option<Solved> {
    let pairs = open.rows.len();
    in_slices(pairs, |slice| rng.shuffle_in(&mut open.columns, slice)).await;
    // An empty board of any size is dealt a few dozen stranded pairs.
    let (mut dealt, mut stranded) = (0, Vec::new());
    while dealt < pairs {
        dealt = deal(&mut open, dealt, &mut stranded);
        pause().await;
    }
    for mut index in stranded.into_iter().rev() {
        let mut idle = 0;
        while !open.allows(open.paired(index)) {
            if idle == patience + pairs as u64 {
                return None;
            }
            (index, idle) = (swap(&mut open, index, rng), idle + 1);
            if idle % SLICE as u64 == 0 {
                pause().await;
            }
        }
        open.attacks.toggle(open.paired(index));
        pause().await;
    }
    let mut placement = open.problem().given_placement();
    queens.iter().for_each(|queen| placement[queen.row] = queen.column);
    in_slices(pairs, |slice| {
        let pairs = zip(&open.rows[slice.clone()], &open.columns[slice]);
        pairs.for_each(|(&row, &column)| placement[row] = column);
    })
    .await;
    (open.rows, open.columns) = (Vec::new(), Vec::new());
    Some((placement, open))
}

/// Deals columns to the band of up to 64 rows from index `start` on, and returns the next index.
fn deal(open: &mut OpenSquares, mut start: usize, stranded: &mut Vec<usize>) -> usize {
    let top = open.rows[start];
    let band = open.rows[start..].iter().take_while(|&&row| row < top + 64);
    let mut waiting = band.fold(0u64, |rows, row| rows | 1 << (row - top));
    let candidates = start..open.columns.len().min(start + waiting.count_ones() as usize + REACH);

    // Each column tries the whole band at once, so it is seldom turned away.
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
        (start, waiting) = (start + 1, waiting ^ 1 << (queen.row - top));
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

/// Tries to swap the column of a stranded pair with another, and says which pair is then stranded.
///
/// A swap that seats only one of its two pairs is kept: it loses nothing, and moves the trouble to
/// a row or column that may have more room.
fn swap(open: &mut OpenSquares, index: usize, rng: &mut Rng) -> usize {
    let other = rng.below(open.rows.len());
    let (stranded, queen) = (open.paired(index), open.paired(other));
    if !open.attacks.has_column(queen.column) {
        open.columns.swap(index, other);
        return index;
    }
    // The queen shares a row or column with both new squares, and so no diagonal.
    let along = Square { row: queen.row, column: stranded.column };
    let across = Square { row: stranded.row, column: queen.column };
    let has_room = |square: Square| {
        let [sum, difference] = square.diagonals();
        open.attacks.is_free(sum) & open.attacks.is_free(difference)
            && !open.problem().is_blocked(square)
    };
    let (moved, left) = if has_room(across) {
        (across, other)
    } else if has_room(along) {
        (along, index)
    } else {
        return index;
    };
    open.attacks.toggle(queen);
    open.attacks.toggle(moved);
    open.columns.swap(index, other);
    left
}
