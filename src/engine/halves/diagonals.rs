//! Which bit of a mask stands for which diagonal.
//!
//! The cut runs below the top ⌈n/2⌉ rows. There are n − 1 gaps between columns, and a falling and a
//! rising diagonal cross the cut in each gap, so a mask has 2(n − 1) bits: first the falling ones.
//!
//! ```text
//!  \ . . . . /
//!  . \ . . / .
//!  . . \ / . .
//!  -----x-----   the two diagonals of gap 2, for n = 6
//!  . . / \ . .
//! ```
//!
//! Every diagonal that leaves a quadrant crosses the cut. A diagonal that stays inside a quadrant
//! borrows a bit which that quadrant cannot otherwise set. Borrowed bits are masked off when
//! quadrants are joined.

use itertools::iproduct;

/// The number of the middle row or column of an odd board, which lies just inside line 0 of a
/// quadrant. The middle lines belong to the top quadrants.
pub(super) const MIDDLE: i32 = -1;

/// A square of a quadrant. Rows and columns are numbered from the middle of the board outward.
#[derive(Clone, Copy)]
pub(super) struct QuadrantSquare {
    pub(super) row: i32,
    pub(super) column: i32,
}

/// The corner of the board that a quadrant lies in.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) is_bottom: bool,
    pub(super) is_right: bool,
}

impl Corner {
    /// From 0 to 3.
    pub(super) fn number(self) -> usize {
        2 * usize::from(self.is_bottom) + usize::from(self.is_right)
    }
}

/// The bits of the diagonals for one board size.
pub(super) struct Diagonals {
    n: i32,
    /// For each corner, the bits that stand for diagonals across the cut, and are not borrowed.
    pub(super) crossing: [u64; 4],
}

impl Diagonals {
    pub(super) fn new(n: usize) -> Self {
        let n = n as i32;
        let mut diagonals = Self { n, crossing: [0; 4] };
        for (is_bottom, is_right) in iproduct!([false, true], [false, true]) {
            let corner = Corner { is_bottom, is_right };
            let lines = if n % 2 == 1 && !is_bottom { MIDDLE..n / 2 } else { 0..n / 2 };
            for (row, column) in iproduct!(lines.clone(), lines) {
                let gaps = diagonals.gaps(corner, QuadrantSquare { row, column });
                for (slope, gap) in (0..).zip(gaps) {
                    let is_centre = row == MIDDLE && column == MIDDLE;
                    if !is_centre && (0..n - 1).contains(&gap) {
                        diagonals.crossing[corner.number()] |= 1 << (slope * (n - 1) + gap);
                    }
                }
            }
        }
        diagonals
    }

    /// The number of bits in a mask.
    pub(super) fn width(&self) -> u32 {
        2 * (self.n as u32 - 1)
    }

    /// The bits for the two diagonals through a square of a quadrant. A gap that is off the board
    /// wraps around, which is how a diagonal borrows a bit.
    pub(super) fn through(&self, corner: Corner, square: QuadrantSquare) -> u64 {
        let [falling, rising] = self.gaps(corner, square).map(|gap| gap.rem_euclid(self.n - 1));
        1 << falling | 1 << (self.n - 1 + rising)
    }

    /// The gaps at which the falling and the rising diagonal of `square` meet the cut.
    fn gaps(&self, corner: Corner, square: QuadrantSquare) -> [i32; 2] {
        let (n, h) = (self.n, self.n / 2);
        let on_board = |line, is_far| if is_far { n - h + line } else { h - 1 - line };
        let rows_to_cut = (n - h) - on_board(square.row, corner.is_bottom);
        let column = on_board(square.column, corner.is_right);
        [column + rows_to_cut - 1, column - rows_to_cut]
    }
}
