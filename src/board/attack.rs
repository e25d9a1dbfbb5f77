//! Which lines are attacked, and whether a placement is free of attacks.

use super::numbering::Numbering;
use super::square::{Diagonal, Line, Square, squares};
use crate::error::Error;

/// The columns and diagonals of a board that are closed to further queens: five bits a row.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    size: usize,
    /// A bit for each line, which is set if the line is closed. The bits are in the order of the
    /// board's [`Numbering`], without the rows. A spare word follows, for [`Self::word_from`] to read.
    bits: Vec<u64>,
}

impl Attacks {
    /// A board of this size with every line open.
    pub(crate) fn new(size: usize) -> Self {
        Self { size, bits: vec![0; (5 * size).div_ceil(64) + 1] }
    }

    /// Whether the column and both diagonals through `square` are open.
    #[inline]
    pub(crate) fn is_safe(&self, square: Square) -> bool {
        !self.has_column(square.column) && self.has_free_diagonals(square)
    }

    /// Whether both diagonals through `square` are open.
    #[inline]
    pub(crate) fn has_free_diagonals(&self, square: Square) -> bool {
        let [_, sum, difference] = self.lines(square);
        // One branch on both bits is guessed right far more often than a branch on each.
        !(self.is_closed(sum) | self.is_closed(difference))
    }

    /// Bit k says whether the square k rows below `top` is on a closed diagonal. Bits for squares
    /// that are off the board mean nothing.
    #[inline]
    pub(crate) fn diagonals_below(&self, top: Square) -> u64 {
        let [_, sum, difference] = self.lines(top);
        self.word_from(sum) | self.word_from(difference)
    }

    /// Whether a queen stands in `column`.
    #[inline]
    pub(crate) fn has_column(&self, column: usize) -> bool {
        self.is_closed(column)
    }

    /// Whether a diagonal that crosses the board is open.
    #[inline]
    pub(crate) fn is_free(&self, diagonal: Diagonal) -> bool {
        !self.is_closed(self.index(Line::Diagonal { diagonal }))
    }

    /// Closes the lines of a queen on a safe square, or reopens the lines of a queen taken back.
    #[inline]
    pub(crate) fn toggle(&mut self, square: Square) {
        for line in self.lines(square) {
            self.bits[line / 64] ^= 1 << (line % 64);
        }
    }

    /// Closes a diagonal that crosses the board.
    pub(crate) fn exclude(&mut self, diagonal: Diagonal) {
        let line = self.index(Line::Diagonal { diagonal });
        self.bits[line / 64] |= 1 << (line % 64);
    }

    /// The bits of the 64 lines from `line` on.
    #[inline]
    fn word_from(&self, line: usize) -> u64 {
        let low = u128::from(self.bits[line / 64]);
        let high = u128::from(self.bits[line / 64 + 1]);
        let both = (high << 64) | low;
        (both >> (line % 64)) as u64
    }

    #[inline]
    fn is_closed(&self, line: usize) -> bool {
        (self.bits[line / 64] >> (line % 64)) & 1 == 1
    }

    /// The indices in `bits` of the column, the sum and the difference of `square`.
    #[inline]
    fn lines(&self, square: Square) -> [usize; 3] {
        let [_, column, sum, difference] = square.lines();
        [self.index(column), self.index(sum), self.index(difference)]
    }

    /// The index in `bits` of a column, or of a diagonal that crosses the board.
    #[inline]
    fn index(&self, line: Line) -> usize {
        Numbering::new(self.size).of(line) - self.size
    }
}

/// Checks in O(n) that `placement` is a solution for a board of its own length.
#[inline]
pub(crate) fn check(placement: &[usize]) -> Result<(), Error> {
    if is_small_solution(placement) { Ok(()) } else { find_fault(placement) }
}

/// Whether `placement` is a solution of size 32 at most, whose diagonals fit a word.
/// No branch depends on a queen.
#[inline(always)]
fn is_small_solution(placement: &[usize]) -> bool {
    let size = placement.len();
    if size > 32 {
        return false;
    }
    // Each queen adds one bit to the sum of each direction's lines. Two on a line would carry,
    // and leave fewer bits.
    let [mut columns, mut leftward, mut rightward] = [0_u64; 3];
    let mut all_bits = 0;
    for &column in placement {
        let queen = 1 << (column % 64);
        all_bits |= column;
        columns |= queen;
        leftward = (leftward << 1).wrapping_add(queen);
        rightward = rightward.rotate_right(1).wrapping_add(queen);
    }
    all_bits < 64
        && columns == (1 << size) - 1
        && leftward.count_ones() + rightward.count_ones() == 2 * size as u32
}

/// The error for the topmost queen that is off the board or attacked, if there is one.
fn find_fault(placement: &[usize]) -> Result<(), Error> {
    let size = super::check_size(placement.len())?;
    let mut attacks = Attacks::new(size);
    for square in squares(placement) {
        if square.column >= size {
            return Err(Error::OffBoard { square, size });
        }
        if !attacks.is_safe(square)
            && let Some((first, line)) = attacker(&placement[..square.row], square)
        {
            return Err(Error::Attack { first, second: square, line });
        }
        attacks.toggle(square);
    }
    Ok(())
}

/// The topmost queen of `placement` that attacks `square`, and the line that they share.
pub(crate) fn attacker(placement: &[usize], square: Square) -> Option<(Square, Line)> {
    squares(placement).find_map(|queen| Some((queen, queen.shared_line(square)?)))
}
