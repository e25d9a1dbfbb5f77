//! The solutions that a symmetry leaves as they are, for Burnside's lemma.
//!
//! The number of classes is the mean, over the 8 symmetries, of the solutions that each fixes.
//! The identity fixes every solution. Past n = 1 no reflection fixes any, because a queen and her
//! mirror image attack each other. That leaves the half turn and the two quarter turns.

use crate::bits::ones;
use crate::board::{Square, Symmetry, squares};
use crate::parallel::Effort;

/// The number of pairs of a solution and a symmetry, other than the identity, that fixes the
/// solution.
///
/// A solution is counted only if, for each row r of the top ⌊n/2⌋, `allowed[r]` has the bit of the
/// queen's column.
pub(crate) fn fixed_points(n: usize, allowed: &[u32], effort: Effort<'_>) -> u128 {
    if n <= 1 {
        return Symmetry::ALL.len() as u128 - 1;
    }
    let mut taken = Taken::default();
    if n % 2 == 1 {
        // The half turn fixes the middle row, so the queen of that row stands in the centre.
        taken = taken.with_queen_and_image(Square { row: n / 2, column: n / 2 }, n - 1);
    }
    // The search overwrites every row of the placement but the middle row.
    let mut search = HalfTurns { placement: vec![n / 2; n], allowed, effort };
    search.count_from(0, taken).into()
}

/// The lines that hold a queen. `last` is n − 1, the number of the last row and column.
#[derive(Clone, Copy, Default)]
struct Taken {
    /// Bit `column` for each queen.
    columns: u64,
    /// Bit `row + column` for each queen.
    sums: u64,
    /// Bit `column + last − row` for each queen.
    differences: u64,
}

impl Taken {
    /// These lines, with the lines of `queen` and of her image under the half turn.
    fn with_queen_and_image(self, queen: Square, last: usize) -> Self {
        let Square { row, column } = queen;
        // The half turn reverses the order of the columns, and of each family of diagonals.
        let with_image = |line: usize, last_line: usize| (1 << line) | (1 << (last_line - line));
        Self {
            columns: self.columns | with_image(column, last),
            sums: self.sums | with_image(row + column, 2 * last),
            differences: self.differences | with_image(column + last - row, 2 * last),
        }
    }

    /// A bit for each column whose square in `row` is on a taken line.
    fn attacked_in(self, row: usize, last: usize) -> u64 {
        self.columns | (self.sums >> row) | (self.differences >> (last - row))
    }
}

/// A search of the solutions that the half turn fixes. It fills the top half, and gives each queen
/// her image in the bottom half.
struct HalfTurns<'a> {
    placement: Vec<usize>,
    allowed: &'a [u32],
    effort: Effort<'a>,
}

impl HalfTurns<'_> {
    /// Fills the top half from `row` on in every way, and adds up the turns that fix each solution.
    /// The recursion is at most 16 deep.
    fn count_from(&mut self, row: usize, taken: Taken) -> u64 {
        let n = self.placement.len();
        let last = n - 1;
        if row == n / 2 {
            return self.fixing_turns();
        }
        // A queen on a long diagonal would attack her own image.
        let long_diagonals = (1 << row) | (1 << (last - row));
        let on_board = (1 << n) - 1;
        let allowed = u64::from(self.allowed[row]) & on_board & !long_diagonals;

        let mut fixed = 0;
        for column in ones(allowed & !taken.attacked_in(row, last)) {
            if self.effort.is_cancelled() {
                break;
            }
            self.placement[row] = column;
            self.placement[last - row] = last - column;
            let taken = taken.with_queen_and_image(Square { row, column }, last);
            fixed += self.count_from(row + 1, taken);
        }
        fixed
    }

    /// The number of turns that fix the finished placement: the half turn, and either both quarter
    /// turns or neither.
    fn fixing_turns(&self) -> u64 {
        let turned = |queen| Symmetry::QuarterTurn.square(queen, self.placement.len());
        let has_queen = |square: Square| self.placement[square.row] == square.column;
        if squares(&self.placement).map(turned).all(has_queen) { 3 } else { 1 }
    }
}
