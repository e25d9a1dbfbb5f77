//! The eight rotations and reflections of a square board.

use super::square::{Square, squares};

/// A rotation or reflection of the board. Each turns a solution into a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Leaves the board as it is.
    Identity,
    /// A quarter turn clockwise.
    QuarterTurn,
    /// A half turn.
    HalfTurn,
    /// Three quarters of a turn clockwise.
    ThreeQuarterTurn,
    /// Swaps left and right.
    Mirror,
    /// Swaps top and bottom.
    Flip,
    /// Reflects in the diagonal from the top left corner, which swaps rows and columns.
    Transpose,
    /// Reflects in the diagonal from the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::Mirror,
        Self::Flip,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where `square` goes on a board of size `n`.
    #[inline]
    pub(crate) fn square(self, Square { row, column }: Square, n: usize) -> Square {
        let (far_row, far_column) = (n - 1 - row, n - 1 - column);
        let (row, column) = match self {
            Self::Identity => (row, column),
            Self::QuarterTurn => (column, far_row),
            Self::HalfTurn => (far_row, far_column),
            Self::ThreeQuarterTurn => (far_column, row),
            Self::Mirror => (row, far_column),
            Self::Flip => (far_row, column),
            Self::Transpose => (column, row),
            Self::AntiTranspose => (far_column, far_row),
        };
        Square { row, column }
    }

    /// The image of a placement that has one queen in each column.
    pub(crate) fn placement(self, placement: &[usize]) -> Vec<usize> {
        let mut image = vec![0; placement.len()];
        for queen in squares(placement) {
            let Square { row, column } = self.square(queen, placement.len());
            image[row] = column;
        }
        image
    }

    /// Whether the image of the solution `placement` is lexicographically less than it.
    fn lessens(self, placement: &[usize]) -> bool {
        let image = squares(placement).map(|queen| self.square(queen, placement.len()));
        // The topmost queen that differs decides. Taking the least key finds her with no branch
        // for the CPU to guess at, and its low bit is set unless she stands further left.
        let key = |Square { row, column }| {
            let key = 2 * row + usize::from(column > placement[row]);
            if column == placement[row] { usize::MAX } else { key }
        };
        image.map(key).fold(usize::MAX, usize::min) & 1 == 0
    }
}

/// Whether no rotation or reflection of the solution `placement` is lexicographically less.
pub(crate) fn is_fundamental(placement: &[usize]) -> bool {
    let (Some(&top), Some(&bottom)) = (placement.first(), placement.last()) else {
        return true;
    };
    let last = placement.len() - 1;
    let (mut left, mut right) = (0, 0);
    for Square { row, column } in squares(placement) {
        left = if column == 0 { row } else { left };
        right = if column == last { row } else { right };
    }
    // Each image starts with the distance from a corner to a queen on the edge. That settles
    // most comparisons, so the rest of an image is looked at only for a tie.
    let starts = [
        (Symmetry::Mirror, last - top),
        (Symmetry::Flip, bottom),
        (Symmetry::HalfTurn, last - bottom),
        (Symmetry::Transpose, left),
        (Symmetry::QuarterTurn, last - left),
        (Symmetry::ThreeQuarterTurn, right),
        (Symmetry::AntiTranspose, last - right),
    ];
    starts.iter().all(|&(_, start)| start >= top)
        && !starts.iter().any(|&(symmetry, start)| start == top && symmetry.lessens(placement))
}
