//! A proof, in O(n), that too few diagonals are left.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, (r + c)² + (r − c)² = 2r² + 2c² adds up to the same total. Each queen needs a sum
//! and a difference of her own, so the innermost free diagonals must give at most that total,
//! and the outermost at least.

use std::iter::repeat_n;

use super::OpenSquares;
use crate::board::{Diagonal, Square};

impl OpenSquares {
    /// Whether the diagonals that the problem leaves free cannot serve its open rows and columns.
    pub(crate) fn lacks_diagonals(&self) -> bool {
        let (size, queens) = (self.size(), self.rows.len());
        if queens == 0 || !self.problem().is_constrained() {
            return false;
        }
        let (mut least, mut greatest) = (0, 0);
        for free in self.free_diagonals() {
            let distances =
                (0..size).flat_map(|distance| repeat_n(distance, free[distance].into()));
            if distances.clone().count() < queens {
                return true;
            }
            least += distances.clone().take(queens).map(squared).sum::<u128>();
            greatest += distances.rev().take(queens).map(squared).sum::<u128>();
        }
        // The centre may lie between two rows, so these distances are doubled.
        let doubled =
            self.rows.iter().chain(&self.columns).map(|line| (2 * line).abs_diff(size - 1));
        let total = doubled.map(squared).sum::<u128>() / 2;
        !(least..=greatest).contains(&total)
    }

    /// How many sums, and how many differences, are free at each distance from the centre.
    fn free_diagonals(&self) -> [Vec<u8>; 2] {
        let mut sums = vec![2; self.size()];
        sums[0] = 1;
        let mut differences = sums.clone();
        let taken = self.problem().queens().flat_map(Square::diagonals);
        for diagonal in taken.chain(self.problem().excluded()) {
            match diagonal {
                Diagonal::Sum(sum) => sums[sum.abs_diff(self.size() - 1)] -= 1,
                Diagonal::Difference(difference) => differences[difference.unsigned_abs()] -= 1,
            }
        }
        [sums, differences]
    }
}

fn squared(distance: usize) -> u128 {
    (distance as u128).pow(2)
}
