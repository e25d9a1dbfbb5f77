//! Sosič and Gu's local search: deal the columns out at random, then swap away what is left.
//!
//! Row `rows[i]` is always paired with column `columns[i]`. A pair is *seated* if a queen stands
//! on its square, and otherwise *stranded*. Seated queens never attack each other, so one bit for
//! each line is all the state there is.

use fastrand::Rng;

use crate::board::Square;
use crate::problem::OpenSquares;

/// How many spare columns a band of rows tries in the deal. More strands fewer rows, but wastes
/// time on rows that have next to no squares.
const REACH: usize = 128;

/// Pairs every open row with a column, and puts a queen on each pair. It gives up when `patience`
/// swaps in a row have seated no further pair.
///
/// The error holds the pairs that are still stranded, with the one that it gave up on last.
pub(super) fn seat_all(
    open: &mut OpenSquares,
    patience: usize,
    rng: &mut Rng,
) -> Result<(), Vec<Square>> {
    shuffle(&mut open.columns, rng);
    let mut stranded = deal(open);
    while let Some(index) = stranded.pop() {
        if let Err(index) = seat(open, index, patience, rng) {
            stranded.push(index);
            return Err(stranded.into_iter().map(|index| open.paired(index)).collect());
        }
    }
    Ok(())
}

/// Deals the columns to the rows, from the top down. Returns the stranded pairs, of which an empty
/// board of any size has a few dozen.
fn deal(open: &mut OpenSquares) -> Vec<usize> {
    let (mut stranded, mut start) = (Vec::new(), 0);
    while let Some(&top) = open.rows.get(start) {
        let band = open.rows[start..].iter().take_while(|&&row| row < top + 64);
        let mut waiting = band.fold(0u64, |rows, row| rows | 1 << (row - top));
        let candidates =
            start..open.columns.len().min(start + waiting.count_ones() as usize + REACH);

        // Each column tries a whole band of rows at once, so it is seldom turned away.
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
    }
    stranded
}

/// The places of the set bits, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place as usize)
    })
}

/// Swaps the column of a stranded pair with others until one more pair is seated.
///
/// A swap that seats only one of its two pairs is kept too: it loses nothing, and moves the
/// trouble to a row or column that may have more room. The error is where the trouble ended up.
fn seat(
    open: &mut OpenSquares,
    mut index: usize,
    patience: usize,
    rng: &mut Rng,
) -> Result<(), usize> {
    for _ in 0..patience {
        if try_seat(open, index) {
            return Ok(());
        }
        let other = below(open.rows.len(), rng);
        let queen = open.paired(other);
        open.columns.swap(index, other);
        if !open.attacks.has_column(queen.column) {
            continue;
        }
        open.attacks.toggle(queen);
        if try_seat(open, index) {
            index = other;
        } else if !try_seat(open, other) {
            open.columns.swap(index, other);
            open.attacks.toggle(queen);
        }
    }
    Err(index)
}

fn try_seat(open: &mut OpenSquares, index: usize) -> bool {
    let square = open.paired(index);
    let allowed = open.allows(square);
    if allowed {
        open.attacks.toggle(square);
    }
    allowed
}

/// Shuffles in the same way on every machine, which `Rng::shuffle` does not: it draws a `usize`.
pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, below(last + 1, rng));
    }
}

/// A random number that is less than `limit`.
pub(crate) fn below(limit: usize, rng: &mut Rng) -> usize {
    rng.u64(..limit as u64) as usize
}
