//! A proof, in O(n), that too few diagonals are left.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, three totals come out the same: those of r + c, of r − c, and of
//! (r + c)² + (r − c)², which is 2r² + 2c². Each queen needs a sum and a difference of her own, so
//! each total must lie between the least and the greatest that free diagonals can give.

use std::iter::zip;
use std::ops::Range;

use super::OpenSquares;
use crate::board::{Diagonal, Square};
use crate::parallel::{Cancelled, Effort};
use crate::slices::in_slices;

/// The totals so far.
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    /// The indices of the open rows and columns that are yet to be added to `needed`.
    pairs: Range<usize>,
    /// The totals of r + c, of r − c, and of their squares.
    needed: [i128; 3],
    /// Each turn offers the next diagonal to each of the `extremes`.
    turns: Range<usize>,
    /// For the sums and for the differences: the lowest, highest, innermost and outermost.
    extremes: [[Extreme; 4]; 2],
}

/// The first free diagonals in some order, one for each open row.
#[derive(Clone, Copy, Debug)]
struct Extreme {
    missing: usize,
    total: i128,
}

impl Moments {
    /// For a board that has squares.
    pub(crate) fn new(open: &OpenSquares) -> Self {
        let queens = open.problem().open_rows();
        let extremes = [[Extreme { missing: queens, total: 0 }; 4]; 2];
        Self { pairs: 0..queens, needed: [0; 3], turns: 0..2 * open.size() - 1, extremes }
    }

    /// Whether the diagonals that are free cannot serve the open rows and columns.
    pub(crate) fn refute(
        &mut self,
        open: &mut OpenSquares,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        open.read(effort)?;
        let last = open.size() as i64 - 1;
        in_slices(&mut self.pairs, effort, |indices| {
            for Square { row, column } in indices.map(|index| open.paired(index)) {
                let (sum, difference) = ((row + column) as i64 - last, row as i64 - column as i64);
                let terms = [sum, difference, sum * sum + difference * difference];
                zip(&mut self.needed, terms).for_each(|(total, term)| *total += i128::from(term));
            }
        })?;
        in_slices(&mut self.turns, effort, |turns| {
            let turns = turns.map(|turn| turn as i64);
            let [sums, differences] = &mut self.extremes;
            let (sum, difference) = (|by| (last + by) as usize, |by| by as isize);
            offer(sums, turns.clone(), last, |by| open.attacks.is_free(Diagonal::Sum(sum(by))));
            offer(differences, turns, last, |by| {
                open.attacks.is_free(Diagonal::Difference(difference(by)))
            });
        })?;
        let [a, b] = self.extremes.map(|extremes| extremes.map(|extreme| extreme.total));
        let reach = [a[0]..=a[1], b[0]..=b[1], a[2] + b[2]..=a[3] + b[3]];
        Ok(self.extremes.iter().any(|extremes| extremes[0].missing > 0)
            || zip(reach, &self.needed).any(|(reach, total)| !reach.contains(total)))
    }
}

/// Offers the diagonals of one direction, each known by how far it is from the longest.
fn offer(
    [lowest, highest, innermost, outermost]: &mut [Extreme; 4],
    turns: impl Iterator<Item = i64> + Clone,
    last: i64,
    is_free: impl Fn(i64) -> bool,
) {
    let outward = |turn: i64| if turn & 1 == 0 { turn >> 1 } else { !(turn >> 1) };
    lowest.take(turns.clone().map(|turn| turn - last), &is_free, 1);
    highest.take(turns.clone().map(|turn| last - turn), &is_free, 1);
    innermost.take(turns.clone().map(outward), &is_free, 2);
    outermost.take(turns.map(|turn| outward(2 * last - turn)), &is_free, 2);
}

impl Extreme {
    #[inline(always)]
    fn take(
        &mut self,
        offsets: impl Iterator<Item = i64>,
        is_free: impl Fn(i64) -> bool,
        power: u32,
    ) {
        for offset in offsets.filter(|&offset| is_free(offset)).take(self.missing) {
            self.missing -= 1;
            self.total += i128::from(offset.pow(power));
        }
    }
}
