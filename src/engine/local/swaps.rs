//! Sosič and Gu's local search: deal the columns out at random, then swap away what is left.
//!
//! Row `rows[i]` is always paired with column `columns[i]`. A pair is *seated* if a queen stands
//! on its square, and otherwise *stranded*. Seated queens never attack each other, so one bit for
//! each line is all the state there is.

use std::iter::zip;
use std::mem::take;
use std::ops::Range;

use super::Window;
use crate::board::Square;
use crate::parallel::{Cancelled, Effort};
use crate::problem::OpenSquares;
use crate::rng::Rng;
use crate::slices::in_slices;

/// How many spare columns a band of rows tries in the deal. More strands fewer rows, but wastes
/// time on rows that have next to no squares.
const REACH: usize = 128;

/// A suspended search for a queen on each open row and column.
#[derive(Clone, Debug)]
pub(super) struct Swaps {
    open: OpenSquares,
    /// The indices of the columns that are yet to be shuffled.
    unshuffled: Range<usize>,
    /// How many rows have been dealt a column.
    dealt: usize,
    /// The indices of the stranded pairs. An empty board of any size is dealt a few dozen.
    stranded: Vec<usize>,
    /// How many swaps have passed since a pair was seated.
    idle: u64,
    /// The solution, and the pairs and the rows of given queens that are yet to be written into it.
    placement: Vec<usize>,
    unwritten: [Range<usize>; 2],
}

impl Swaps {
    /// The `queens` stay where they are. They must be among the attacks of `open`.
    pub(super) fn new(open: OpenSquares, queens: &[Square]) -> Self {
        let (size, rows) = (open.size(), open.problem().open_rows());
        let unshuffled = 0..rows - queens.len();
        let unwritten = [unshuffled.clone(), 0..if rows < size { size } else { 0 }];
        let mut placement = vec![0; size];
        queens.iter().for_each(|queen| placement[queen.row] = queen.column);
        Self { open, unshuffled, dealt: 0, stranded: Vec::new(), idle: 0, placement, unwritten }
    }

    /// The solution, unless `patience` swaps in a row, and one more for each pair, seat no pair.
    pub(super) fn advance(
        &mut self,
        patience: u64,
        rng: &mut Rng,
        effort: Effort<'_>,
    ) -> Result<Option<Window>, Cancelled> {
        let open = &mut self.open;
        open.read(effort)?;
        in_slices(&mut self.unshuffled, effort, |slice| rng.shuffle_in(&mut open.columns, slice))?;
        while self.dealt < open.rows.len() {
            self.dealt = deal(open, self.dealt, &mut self.stranded);
            effort.check()?;
        }
        while let Some(index) = self.stranded.last_mut() {
            if try_seat(open, *index) {
                self.stranded.pop();
                self.idle = 0;
            } else if self.idle < patience + open.rows.len() as u64 {
                self.idle += 1;
                *index = swap(open, *index, rng);
            } else {
                return Ok(None);
            }
            effort.check()?;
        }
        let (placement, [pairs, given]) = (&mut self.placement[..], &mut self.unwritten);
        in_slices(pairs, effort, |slice| {
            let pairs = zip(&open.rows[slice.clone()], &open.columns[slice]);
            pairs.for_each(|(&row, &column)| placement[row] = column);
        })?;
        in_slices(given, effort, |rows| {
            let given = rows.filter_map(|row| open.problem().queen_in(row));
            given.for_each(|queen| placement[queen.row] = queen.column);
        })?;
        (open.rows, open.columns) = (Vec::new(), Vec::new());
        Ok(Some(Window::shut(open.take(), take(&mut self.placement))))
    }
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

/// The places of the set bits, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place as usize)
    })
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

#[inline]
fn try_seat(open: &mut OpenSquares, index: usize) -> bool {
    let square = open.paired(index);
    let allowed = open.allows(square);
    if allowed {
        open.attacks.toggle(square);
    }
    allowed
}
