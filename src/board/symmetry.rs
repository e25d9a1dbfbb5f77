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
        let far_row = n - 1 - row;
        let far_column = n - 1 - column;
        match self {
            Self::Identity => Square { row, column },
            Self::QuarterTurn => Square { row: column, column: far_row },
            Self::HalfTurn => Square { row: far_row, column: far_column },
            Self::ThreeQuarterTurn => Square { row: far_column, column: row },
            Self::Mirror => Square { row, column: far_column },
            Self::Flip => Square { row: far_row, column },
            Self::Transpose => Square { row: column, column: row },
            Self::AntiTranspose => Square { row: far_column, column: far_row },
        }
    }

    /// Where the queens of `placement` go.
    #[inline]
    pub(crate) fn queens(self, placement: &[usize]) -> impl Iterator<Item = Square> {
        squares(placement).map(move |queen| self.square(queen, placement.len()))
    }

    /// The image of a placement that has one queen in each column.
    pub(crate) fn placement(self, placement: &[usize]) -> Vec<usize> {
        let mut image = vec![0; placement.len()];
        for Square { row, column } in self.queens(placement) {
            image[row] = column;
        }
        image
    }

    /// Whether the image of the solution `placement` is lexicographically less than `placement`.
    pub(crate) fn lessens(self, placement: &[usize]) -> bool {
        // The topmost queen of the image who differs from `placement` decides. Each queen gets a
        // key: twice her row, plus one if she stands further right. The least key finds the deciding
        // queen with no branch for the CPU to guess at, and is even if she stands further left.
        const NO_DIFFERENCE: usize = usize::MAX;
        let key = |Square { row, column }| {
            let key = 2 * row + usize::from(column > placement[row]);
            if column == placement[row] { NO_DIFFERENCE } else { key }
        };
        let least_key = self.queens(placement).map(key).fold(NO_DIFFERENCE, usize::min);
        least_key != NO_DIFFERENCE && least_key.is_multiple_of(2)
    }
}

/// Whether no rotation or reflection of the solution `placement` is lexicographically less.
pub(crate) fn is_fundamental(placement: &[usize]) -> bool {
    let Some(last) = placement.len().checked_sub(1) else { return true };
    // The columns of the queens on the top and bottom edges, and the rows of the queens on the left
    // and right edges.
    let top = placement[0];
    let bottom = placement[last];
    let mut left = 0;
    let mut right = 0;
    for Square { row, column } in squares(placement) {
        left = if column == 0 { row } else { left };
        right = if column == last { row } else { right };
    }
    // The first column of each image is the distance from a corner to a queen on an edge. That
    // column settles most comparisons, so the rest of an image is looked at only for a tie.
    let starts = [
        (Symmetry::Mirror, last - top),
        (Symmetry::Flip, bottom),
        (Symmetry::HalfTurn, last - bottom),
        (Symmetry::Transpose, left),
        (Symmetry::QuarterTurn, last - left),
        (Symmetry::ThreeQuarterTurn, right),
        (Symmetry::AntiTranspose, last - right),
    ];
    if starts.iter().any(|&(_, start)| start < top) {
        return false;
    }
    !starts.iter().any(|&(symmetry, start)| start == top && symmetry.lessens(placement))
}
