//! A proof, in O(n), that too few diagonals are left.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, three totals come out the same: those of r + c, of r − c, and of
//! (r + c)² + (r − c)², which is 2r² + 2c². Each queen needs a sum and a difference of her own, so
//! each total must lie between the least and the greatest that free diagonals can give.

use std::iter::zip;

use super::OpenSquares;
use crate::board::{Diagonal, Square};
use crate::lazy::in_slices;

/// The first free diagonals in some order, one for each open row.
#[derive(Clone, Copy, Debug)]
struct Extreme {
    missing: usize,
    total: i128,
}

impl OpenSquares {
    /// Whether the free diagonals cannot serve the open rows and columns. The board has squares.
    pub(crate) async fn lack_diagonals(&self) -> bool {
        let (last, queens) = (self.size() as i64 - 1, self.rows.len());
        // The totals of r + c, of r − c, and of their squares.
        let mut needed = [0; 3];
        in_slices(queens, |indices| {
            for Square { row, column } in indices.map(|index| self.paired(index)) {
                let (sum, difference) = ((row + column) as i64 - last, row as i64 - column as i64);
                let terms = [sum, difference, sum * sum + difference * difference];
                zip(&mut needed, terms).for_each(|(total, term)| *total += i128::from(term));
            }
        })
        .await;

        let [mut sums, mut differences] = [[Extreme { missing: queens, total: 0 }; 4]; 2];
        in_slices(2 * self.size() - 1, |turns| {
            let turns = turns.map(|turn| turn as i64);
            let is_free = |diagonal| self.attacks.is_free(diagonal);
            offer(&mut sums, turns.clone(), last, |by| {
                is_free(Diagonal::Sum((last + by) as usize))
            });
            offer(&mut differences, turns, last, |by| is_free(Diagonal::Difference(by as isize)));
        })
        .await;

        let [a, b] = [sums, differences].map(|extremes| extremes.map(|extreme| extreme.total));
        let reach = [a[0]..=a[1], b[0]..=b[1], a[2] + b[2]..=a[3] + b[3]];
        sums[0].missing + differences[0].missing > 0
            || zip(reach, &needed).any(|(reach, total)| !reach.contains(total))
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
