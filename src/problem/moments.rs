//! A proof, in O(n), that too few diagonals are left.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, three totals come out the same: those of r + c, of r − c, and of
//! (r + c)² + (r − c)², which is 2r² + 2c². Each queen needs a sum and a difference of her own, so
//! each total must lie between the least and the greatest that free diagonals can give.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{OpenSquares, Problem};
use crate::board::{Diagonal, Square};

impl Problem {
    /// Whether the diagonals that are free cannot serve the open rows and columns.
    pub(crate) fn lacks_diagonals(&self) -> bool {
        self.is_constrained() && self.open_rows() > 0 && !self.totals_are_in_reach()
    }

    fn totals_are_in_reach(&self) -> bool {
        let (open, queens, last) = (OpenSquares::new(self), self.open_rows(), self.size - 1);
        let [sums, differences] = self.free_diagonals();
        if sums.offsets().count().min(differences.offsets().count()) < queens {
            return false;
        }
        // The centre may lie between two rows, so these are measured in half squares.
        let moments = |lines: &[usize]| {
            let offsets = lines.iter().map(|&line| 2 * line as i128 - last as i128);
            offsets.fold((0, 0), |(first, second), x| (first + x, second + x * x))
        };
        let ((rows, rows_squared), (columns, columns_squared)) =
            (moments(&open.rows), moments(&open.columns));
        let [a, b] = [&sums, &differences].map(|free| reach(free.squares(), queens));

        reach(sums.offsets(), queens).contains(&((rows + columns) / 2))
            && reach(differences.offsets(), queens).contains(&((rows - columns) / 2))
            && (a.start() + b.start()..=a.end() + b.end())
                .contains(&((rows_squared + columns_squared) / 2))
    }

    /// The sums and the differences that are free.
    fn free_diagonals(&self) -> [Free; 2] {
        let last = self.size - 1;
        let [mut sums, mut differences] = [(); 2].map(|()| vec![true; 2 * last + 1]);
        let taken = self.queens().flat_map(Square::diagonals);
        for diagonal in taken.chain(self.excluded()) {
            match diagonal {
                Diagonal::Sum(sum) => sums[sum] = false,
                Diagonal::Difference(by) => differences[last.wrapping_add_signed(by)] = false,
            }
        }
        [Free(sums), Free(differences)]
    }
}

/// Whether each diagonal of one direction is free. The longest is in the middle.
struct Free(Vec<bool>);

impl Free {
    /// How far each free diagonal is from the longest, in rising order.
    fn offsets(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        let middle = self.0.len() as i64 / 2;
        self.0.iter().positions(|&is_free| is_free).map(move |index| index as i64 - middle)
    }

    /// The squares of those, in rising order.
    fn squares(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        let middle = self.0.len() / 2;
        (0..self.0.len()).filter_map(move |turn| {
            let distance = turn.div_ceil(2);
            let index = if turn % 2 == 0 { middle + distance } else { middle - distance };
            self.0[index].then_some((distance as i64).pow(2))
        })
    }
}

/// What `count` of the `rising` numbers can add up to.
fn reach(
    rising: impl DoubleEndedIterator<Item = i64> + Clone,
    count: usize,
) -> RangeInclusive<i128> {
    let rising = rising.map(i128::from);
    rising.clone().take(count).sum()..=rising.rev().take(count).sum()
}
