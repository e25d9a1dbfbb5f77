//! Which bit of a mask stands for which diagonal.
//!
//! The cut runs below the top ⌈n/2⌉ rows. There are n − 1 gaps between columns, and a falling and a
//! rising diagonal cross the cut in each gap, so a mask has 2(n − 1) bits.
//!
//! ```text
//!  \ . . . . /
//!  . \ . . / .
//!  . . \ / . .
//!  -----x-----   the two diagonals of gap 2, for n = 6
//!  . . / \ . .
//! ```
//!
//! The diagonals of the first and the last gap get the outermost bits, where a [`Fold`] needs them.
//! From the lowest bit up:
//!
//! ```text
//! |    falling    |   falling    |    rising    |    rising     |
//! | first | last  |  inner gaps  |  inner gaps  | first | last  |
//! ```
//!
//! Every diagonal that leaves a quadrant crosses the cut. A diagonal that stays inside a quadrant
//! borrows a bit which that quadrant cannot otherwise set. Borrowed bits are masked off when
//! quadrants are joined.

use itertools::iproduct;

use super::join::Fold;
use super::words::SideWord;
use crate::simd::MAX_WIDTH;

/// The number of the middle row or column of an odd board, which lies just inside line 0 of a
/// quadrant. The middle lines belong to the top quadrants.
pub(super) const MIDDLE: i32 = -1;

/// The most rows or columns of a quadrant, the middle line included.
const LINES: usize = MAX_WIDTH / 2 + 1;

/// A square of a quadrant. Rows and columns are numbered from the middle of the board outward.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuadrantSquare {
    pub(super) row: i32,
    pub(super) column: i32,
}

/// The corner of the board that a quadrant lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub(super) const ALL: [Self; 4] =
        [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    fn is_bottom(self) -> bool {
        matches!(self, Self::BottomLeft | Self::BottomRight)
    }

    fn is_right(self) -> bool {
        matches!(self, Self::TopRight | Self::BottomRight)
    }
}

/// The way that a diagonal goes, from left to right.
#[derive(Clone, Copy)]
enum Slope {
    Falling,
    Rising,
}

/// The bits of the diagonals for one board size.
pub(super) struct Diagonals {
    n: usize,
    /// The two bits of each square, by corner, row and column. Index 0 is the line [`MIDDLE`].
    through: [[[u64; LINES]; LINES]; 4],
    /// For each corner, the bits of the diagonals that cross the cut.
    crossing: [u64; 4],
}

impl Diagonals {
    pub(super) fn new(n: usize) -> Self {
        let mut diagonals = Self { n, through: [[[0; LINES]; LINES]; 4], crossing: [0; 4] };
        let h = n as i32 / 2;
        for corner in Corner::ALL {
            let has_middle = n % 2 == 1 && !corner.is_bottom();
            let lines = if has_middle { MIDDLE..h } else { 0..h };
            for (row, column) in iproduct!(lines.clone(), lines) {
                let is_centre = row == MIDDLE && column == MIDDLE;
                if !is_centre {
                    diagonals.add_square(corner, QuadrantSquare { row, column });
                }
            }
        }
        diagonals
    }

    /// Records the bits of the two diagonals through `square`.
    fn add_square(&mut self, corner: Corner, square: QuadrantSquare) {
        let n = self.n as i32;
        let h = n / 2;
        let on_board = |line, is_far| if is_far { n - h + line } else { h - 1 - line };
        let rows_to_cut = (n - h) - on_board(square.row, corner.is_bottom());
        let column = on_board(square.column, corner.is_right());

        for slope in [Slope::Falling, Slope::Rising] {
            let gap = match slope {
                Slope::Falling => column + rows_to_cut - 1,
                Slope::Rising => column - rows_to_cut,
            };
            let bit = self.bit(slope, gap);
            let row = &mut self.through[corner as usize][index(square.row)];
            row[index(square.column)] |= bit;
            if (0..n - 1).contains(&gap) {
                self.crossing[corner as usize] |= bit;
            }
        }
    }

    /// The bit of the diagonal that meets the cut at `gap`. A gap that is off the board wraps
    /// around, which is how a diagonal borrows a bit.
    fn bit(&self, slope: Slope, gap: i32) -> u64 {
        let gaps = self.n as i32 - 1;
        let gap = gap.rem_euclid(gaps);
        let is_last = gap == gaps - 1;
        let place = match slope {
            Slope::Falling if gap == 0 => 0,
            Slope::Falling if is_last => 1,
            Slope::Falling => 1 + gap,
            Slope::Rising if gap == 0 => 2 * gaps - 2,
            Slope::Rising if is_last => 2 * gaps - 1,
            Slope::Rising => gaps - 1 + gap,
        };
        1 << place
    }

    /// The bits for the two diagonals through a square of a quadrant.
    #[inline]
    pub(super) fn through(&self, corner: Corner, square: QuadrantSquare) -> u64 {
        self.through[corner as usize][index(square.row)][index(square.column)]
    }

    /// The bits of a quadrant's masks that stand for diagonals across the cut, and are not borrowed.
    #[inline]
    pub(super) fn crossing(&self, corner: Corner) -> u64 {
        self.crossing[corner as usize]
    }

    /// How to drop two bits that cannot matter when the top half has these left and right columns.
    ///
    /// In the first gap, the falling diagonal has a single square above the cut, and the rising
    /// diagonal has a single square below the cut. Both squares are in the leftmost column, whose
    /// queen is in only one half. So the halves can clash on just one of the two diagonals, and a
    /// mask needs only that diagonal's bit. The same holds for the last gap and the rightmost
    /// column, with the slopes swapped.
    pub(super) fn fold(&self, left: SideWord, right: SideWord) -> Fold {
        let outermost: SideWord = 1 << (self.n / 2 - 1);
        let first_gap_needs_rising = left & outermost == 0;
        let last_gap_needs_rising = right & outermost != 0;
        Fold {
            width: 2 * (self.n as u32 - 1),
            replaced: u32::from(first_gap_needs_rising) | (u32::from(last_gap_needs_rising) << 1),
        }
    }
}

/// The index of a quadrant's row or column in the tables, which start at [`MIDDLE`].
#[inline]
fn index(line: i32) -> usize {
    (line - MIDDLE) as usize
}
