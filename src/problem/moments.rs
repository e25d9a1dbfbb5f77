//! A proof, in O(n), that too few diagonals are left.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, three totals come out the same: those of r + c, of r − c, and of
//! (r + c)² + (r − c)², which is 2r² + 2c². Each queen needs a sum and a difference of her own, so
//! each total must lie between the least and the greatest that free diagonals can give.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::OpenSquares;
use crate::board::{Diagonal, Square};

impl OpenSquares {
    /// Whether the diagonals that the problem leaves free cannot serve its open rows and columns.
    pub(crate) fn lacks_diagonals(&self) -> bool {
        self.problem().is_constrained() && !self.rows.is_empty() && !self.totals_are_in_reach()
    }

    fn totals_are_in_reach(&self) -> bool {
        let (queens, last) = (self.rows.len(), self.size() - 1);
        let [sums, differences] = self.free_diagonals();
        if sums.len().min(differences.len()) < queens {
            return false;
        }
        // The centre may lie between two rows, so these are measured in half squares.
        let moments = |lines: &[usize]| {
            let offsets = lines.iter().map(|&line| 2 * line as i128 - last as i128);
            offsets.fold((0, 0), |(first, second), x| (first + x, second + x * x))
        };
        let ((rows, rows_squared), (columns, columns_squared)) =
            (moments(&self.rows), moments(&self.columns));
        let [a, b] = [&sums, &differences].map(|free| reach_of_squares(free, queens));

        reach(&sums, queens).contains(&((rows + columns) / 2))
            && reach(&differences, queens).contains(&((rows - columns) / 2))
            && (a.start() + b.start()..=a.end() + b.end())
                .contains(&((rows_squared + columns_squared) / 2))
    }

    /// The free sums and the free differences, as rising offsets from the longest of each.
    fn free_diagonals(&self) -> [Vec<i32>; 2] {
        let last = self.size() - 1;
        let mut is_free = [vec![true; 2 * last + 1], vec![true; 2 * last + 1]];
        let taken = self.problem().queens().flat_map(Square::diagonals);
        for diagonal in taken.chain(self.problem().excluded()) {
            match diagonal {
                Diagonal::Sum(sum) => is_free[0][sum] = false,
                Diagonal::Difference(by) => is_free[1][last.wrapping_add_signed(by)] = false,
            }
        }
        let offsets = || -(last as i32)..;
        is_free.map(|all| offsets().zip(all).filter_map(|(x, free)| free.then_some(x)).collect())
    }
}

/// What `count` of the rising `offsets` can add up to.
fn reach(offsets: &[i32], count: usize) -> RangeInclusive<i128> {
    let total = |some: &[i32]| some.iter().copied().map(i128::from).sum();
    total(&offsets[..count])..=total(&offsets[offsets.len() - count..])
}

/// What the squares of `count` of the rising `offsets` can add up to.
fn reach_of_squares(offsets: &[i32], count: usize) -> RangeInclusive<i128> {
    let square = |&offset: &i32| i128::from(i64::from(offset).pow(2));
    let (negative, positive) = offsets.split_at(offsets.partition_point(|&offset| offset < 0));
    let rising = negative.iter().rev().map(square).merge(positive.iter().map(square));
    rising.clone().take(count).sum()..=rising.skip(offsets.len() - count).sum()
}
