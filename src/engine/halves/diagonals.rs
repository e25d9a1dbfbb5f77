//! Which bit of a mask stands for which diagonal.
//!
//! The cut runs below the top ⌈n/2⌉ rows. It has n − 1 gaps between columns, and a falling and a
//! rising diagonal cross it in each, so a mask has 2(n − 1) bits.
//!
//! ```text
//!  \ . . . . /
//!  . \ . . / .
//!  . . \ / . .
//!  -----x-----   the two diagonals of gap 2, for n = 6
//!  . . / \ . .
//! ```
//!
//! Every diagonal that leaves a quadrant is among these. Those that stay inside it borrow bits
//! which that quadrant cannot otherwise set, and are masked off when quadrants are joined.

use itertools::iproduct;

use super::join::Fold;
use super::words::Word;
use crate::simd::MAX_WIDTH;

/// In a quadrant, rows and columns are numbered outward from 0. This is the middle row or column
/// of an odd board, which belongs to the top quadrants.
pub(super) const MIDDLE: i32 = -1;

/// The most rows or columns of a quadrant, the middle one included.
const LINES: usize = MAX_WIDTH / 2 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

pub(super) struct Diagonals {
    n: usize,
    /// By corner, row and column, the latter two counted from [`MIDDLE`].
    through: [[[u64; LINES]; LINES]; 4],
    /// By corner.
    crossing: [u64; 4],
}

impl Diagonals {
    pub(super) fn new(size: usize) -> Self {
        use Corner::*;
        let mut diagonals = Self { n: size, through: [[[0; LINES]; LINES]; 4], crossing: [0; 4] };
        let (n, h, gaps) = (size as i32, size as i32 / 2, size as i32 - 1);
        let on_board = |line, is_far| if is_far { n - h + line } else { h - 1 - line };
        for corner in [TopLeft, TopRight, BottomLeft, BottomRight] {
            let (is_low, is_right) = (
                matches!(corner, BottomLeft | BottomRight),
                matches!(corner, TopRight | BottomRight),
            );
            let lines = if n % 2 == 1 && !is_low { MIDDLE..h } else { 0..h };
            for (row, column) in
                iproduct!(lines.clone(), lines).filter(|&square| square != (MIDDLE, MIDDLE))
            {
                let (to_cut, from_left) =
                    (n - h - on_board(row, is_low), on_board(column, is_right));
                // For each family: its gap here, where its first and last gap go, and the others.
                // The ends get the two lowest and the two highest bits, for the fold.
                for (gap, ends, others) in
                    [(from_left + to_cut - 1, 0, 1), (from_left - to_cut, 2 * gaps - 2, gaps - 1)]
                {
                    let bit = match gap.rem_euclid(gaps) {
                        0 => 1 << ends,
                        last if last == gaps - 1 => 2 << ends,
                        inner => 1 << (others + inner),
                    };
                    diagonals.through[corner as usize][(row - MIDDLE) as usize]
                        [(column - MIDDLE) as usize] |= bit;
                    if (0..gaps).contains(&gap) {
                        diagonals.crossing[corner as usize] |= bit;
                    }
                }
            }
        }
        diagonals
    }

    /// The bits for the two diagonals through a square of a quadrant.
    #[inline]
    pub(super) fn through(&self, corner: Corner, row: i32, column: i32) -> u64 {
        self.through[corner as usize][(row - MIDDLE) as usize][(column - MIDDLE) as usize]
    }

    /// The bits that a quadrant has not borrowed.
    #[inline]
    pub(super) fn crossing(&self, corner: Corner) -> u64 {
        self.crossing[corner as usize]
    }

    /// How to drop two bits that cannot matter when the top half has these left and right columns.
    ///
    /// Of the two diagonals in the leftmost gap, one has a single square above the cut and the
    /// other a single square below it, both in column 0. That column's queen is in one half, so
    /// only one of the two can be taken from both sides. The rightmost gap is alike.
    pub(super) fn fold(&self, columns: [Word; 2]) -> Fold {
        let [left, right] = columns.map(|word| word >> (self.n / 2 - 1));
        Fold { width: 2 * (self.n as u32 - 1), replaced: (left ^ 1) | right << 1 }
    }
}
