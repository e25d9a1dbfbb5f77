//! Squares, and the lines along which a queen attacks.

use std::fmt;

/// A square of the board. Both numbers count from 0, and row 0 is the top row.
///
/// A square displays as `(row, column)`, and converts from that pair. With the feature `serde`, its JSON
/// is `{"row":2,"column":3}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Square {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

/// A diagonal, named by what its squares have in common.
///
/// ```text
/// Sum(2)     Difference(1)
/// . . x .    . . . .
/// . x . .    x . . .
/// x . . .    . x . .
/// . . . .    . . x .
/// ```
///
/// With the feature `serde`, the JSON of these two diagonals is `{"sum":2}` and `{"difference":1}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Diagonal {
    /// The squares with this value of row + column.
    Sum(usize),
    /// The squares with this value of row − column.
    Difference(isize),
}

/// A line along which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Line {
    /// A row.
    #[non_exhaustive]
    Row {
        /// The row's number, from the top.
        row: usize,
    },
    /// A column.
    #[non_exhaustive]
    Column {
        /// The column's number, from the left.
        column: usize,
    },
    /// A diagonal.
    #[non_exhaustive]
    Diagonal {
        /// The sum or the difference that names the diagonal.
        diagonal: Diagonal,
    },
}

impl Square {
    /// Whether queens on the two squares attack each other: they share a row, a column or a
    /// diagonal. A square does not attack itself.
    ///
    /// ```
    /// let queen = queens::Square::from((2, 3));
    /// assert!(queen.attacks((4, 1).into()));
    /// assert!(!queen.attacks((4, 2).into()));
    /// assert!(!queen.attacks(queen));
    /// ```
    pub fn attacks(self, other: Square) -> bool {
        let down = self.row.abs_diff(other.row);
        let across = self.column.abs_diff(other.column);
        self != other && (down == 0 || across == 0 || down == across)
    }

    /// The two diagonals through this square, which must be on a board.
    #[inline]
    pub(crate) fn diagonals(self) -> [Diagonal; 2] {
        [
            Diagonal::Sum(self.row + self.column),
            Diagonal::Difference(self.row as isize - self.column as isize),
        ]
    }

    /// The four lines through this square, which must be on a board.
    #[inline]
    pub(crate) fn lines(self) -> [Line; 4] {
        let Self { row, column } = self;
        let [sum, difference] = self.diagonals().map(|diagonal| Line::Diagonal { diagonal });
        [Line::Row { row }, Line::Column { column }, sum, difference]
    }

    /// The line along which queens on the two squares attack each other, if there is one.
    pub(crate) fn shared_line(self, other: Self) -> Option<Line> {
        let mut pairs = self.lines().into_iter().zip(other.lines());
        pairs.find_map(|(ours, theirs)| (ours == theirs).then_some(ours))
    }
}

impl Diagonal {
    /// Whether any square of a board of size `n` lies on this diagonal.
    pub(crate) fn crosses(self, n: usize) -> bool {
        match self {
            Self::Sum(sum) => sum < (2 * n).saturating_sub(1),
            Self::Difference(difference) => difference.unsigned_abs() < n,
        }
    }

    /// The image of this diagonal when a board of size `n` is mirrored left to right.
    pub(crate) fn mirrored(self, n: usize) -> Self {
        let last = n as isize - 1;
        match self {
            Self::Sum(sum) => Self::Difference(sum as isize - last),
            Self::Difference(difference) => Self::Sum((difference + last) as usize),
        }
    }
}

impl From<(usize, usize)> for Square {
    /// The row comes first.
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(sum) => write!(f, "the diagonal row + column = {sum}"),
            Self::Difference(difference) => write!(f, "the diagonal row - column = {difference}"),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row { row } => write!(f, "row {row}"),
            Self::Column { column } => write!(f, "column {column}"),
            Self::Diagonal { diagonal } => diagonal.fmt(f),
        }
    }
}

/// The squares of a placement's queens, from the top row down.
#[inline]
pub(crate) fn squares(placement: &[usize]) -> impl Iterator<Item = Square> + '_ {
    placement.iter().enumerate().map(|(row, &column)| Square { row, column })
}
