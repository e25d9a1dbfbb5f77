//! The solutions that a symmetry leaves as they are, for Burnside's lemma.
//!
//! The number of classes is the mean, over the 8 symmetries, of the solutions that each fixes.
//! The identity fixes all of them. Past n = 1 no reflection fixes any, because a queen and its
//! mirror image attack each other. That leaves the half turn and the two quarter turns.

use crate::bits::ones;
use crate::board::{Square, Symmetry, squares};
use crate::parallel::Effort;

/// The number of pairs of a solution and a symmetry, other than the identity, that fixes it.
///
/// Only solutions whose top ⌊n/2⌋ rows have their queens in the `allowed` columns are counted.
pub(crate) fn fixed_points(n: usize, allowed: &[u32], effort: Effort<'_>) -> u128 {
    if n <= 1 {
        return Symmetry::ALL.len() as u128 - 1;
    }
    // On an odd board the half turn fixes the middle row, so its queen stands in the centre.
    let mut search = HalfTurns { placement: vec![n / 2; n], allowed, effort };
    let (centre, long_diagonal) = if n % 2 == 1 { (1 << (n / 2), 1 << (n - 1)) } else { (0, 0) };
    let columns = ((1 << n) - 1) & !centre;
    search.below(0, columns, long_diagonal, long_diagonal).into()
}

/// Fills the top half, and gives each queen its image in the bottom half.
struct HalfTurns<'a> {
    placement: Vec<usize>,
    allowed: &'a [u32],
    effort: Effort<'a>,
}

impl HalfTurns<'_> {
    /// Bit row + column of `sums` is set for a taken diagonal, and bit column − row + n − 1 of
    /// `differences`. The recursion is at most 16 deep.
    fn below(&mut self, row: usize, columns: u64, sums: u64, differences: u64) -> u64 {
        let last = self.placement.len() - 1;
        if row == self.placement.len() / 2 {
            let turned = |queen| Symmetry::QuarterTurn.square(queen, last + 1);
            let is_queen = |square: Square| self.placement[square.row] == square.column;
            return if squares(&self.placement).map(turned).all(is_queen) { 3 } else { 1 };
        }
        // A queen on a long diagonal would attack its own image.
        let long_diagonals = 1 << row | 1 << (last - row);
        let attacked = sums >> row | differences >> (last - row) | long_diagonals;
        let safe = columns & u64::from(self.allowed[row]) & !attacked;
        let (effort, mut fixed) = (self.effort, 0);
        for column in ones(safe).take_while(|_| !effort.is_cancelled()) {
            (self.placement[row], self.placement[last - row]) = (column, last - column);
            let with_image = |line: usize| 1 << line | 1 << (2 * last - line);
            fixed += self.below(
                row + 1,
                columns & !(1 << column | 1 << (last - column)),
                sums | with_image(row + column),
                differences | with_image(column + last - row),
            );
        }
        fixed
    }
}
