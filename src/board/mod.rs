//! Boards, squares, attacks and symmetry.

mod attack;
mod numbering;
mod square;
mod symmetry;

use std::fmt;
use std::ops::{Deref, Index};
use std::slice::SliceIndex;

pub(crate) use attack::{Attacks, attacker, check};
pub(crate) use numbering::Numbering;
pub(crate) use square::squares;
pub use square::{Diagonal, Line, Square};
pub use symmetry::Symmetry;
pub(crate) use symmetry::is_fundamental;

use crate::error::Error;

/// The largest board size that the crate accepts. One placement of this size takes 800 MB.
pub const MAX_SIZE: usize = 100_000_000;

/// A board is displayed in whole rows, about this many bytes at a time. More take fewer calls of the
/// formatter, and more memory.
const DRAWN_BYTES: usize = 1 << 12;

/// Returns `size`, or an error if `size` is past [`MAX_SIZE`].
#[inline]
pub(crate) fn check_size(size: usize) -> Result<usize, Error> {
    if size > MAX_SIZE {
        return Err(Error::TooLarge { size });
    }
    Ok(size)
}

/// A solution that has been checked, and can be drawn.
///
/// ```
/// use queens::Board;
///
/// let board = Board::try_from([1, 3, 0, 2])?;
/// assert_eq!(board.to_string(), ".Q..\n...Q\nQ...\n..Q.");
/// assert_eq!(board.size(), 4);
/// assert!(Board::try_from(vec![0, 1, 2, 3]).is_err());
/// # Ok::<(), queens::Error>(())
/// ```
///
/// A board dereferences to its placement, so it serves wherever a `&[usize]` does.
///
/// ```
/// let board = queens::Board::try_from([1, 3, 0, 2])?;
/// assert_eq!(board[1], 3);
/// assert_eq!(board.iter().position(|&column| column == 0), Some(2));
/// queens::Problem::new(4)?.queen(0, 1)?.check(&board)?;
/// # Ok::<(), queens::Error>(())
/// ```
///
/// Checking takes O(n) time, and drawing O(n) memory. Boards compare as their
/// placements do. With the feature `serde`, a board is its list of columns, and is checked when it
/// is deserialised.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Vec<usize>", try_from = "Vec<usize>"))]
pub struct Board {
    /// The column of each row's queen. No queen attacks another.
    columns: Vec<usize>,
}

impl Board {
    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// The placement: element r is the column of the queen in row r.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The squares of the queens, from the top row down.
    ///
    /// ```
    /// use queens::{Board, Square};
    ///
    /// let board = Board::try_from([1, 3, 0, 2])?;
    /// assert_eq!(board.queens().nth(1), Some(Square { row: 1, column: 3 }));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        squares(&self.columns)
    }

    /// The rows from the top down, each drawn with `Q` and `.` when it is asked for.
    ///
    /// ```
    /// let board = queens::Board::try_from(vec![1, 3, 0, 2])?;
    /// assert_eq!(board.rows().collect::<Vec<_>>(), [".Q..", "...Q", "Q...", "..Q."]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = String> + '_ {
        // Every row is a window of one strip, which for size 4 is `...Q...`.
        let size = self.size();
        let mut strip = ".".repeat(2 * size);
        strip.insert(size, 'Q');
        self.columns.iter().map(move |&column| strip[size - column..][..size].to_owned())
    }

    /// This board, turned or reflected.
    ///
    /// ```
    /// use queens::{Board, Symmetry};
    ///
    /// let board = Board::try_from(vec![1, 3, 0, 2])?;
    /// assert_eq!(board.transformed(Symmetry::Mirror).columns(), [2, 0, 3, 1]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self { columns: symmetry.placement(&self.columns) }
    }

    /// The distinct rotations and reflections of this board, itself included, in lexicographic
    /// order. There are 8 at most, and the first is the fundamental solution of the class.
    ///
    /// ```
    /// let board = queens::Board::try_from(vec![2, 0, 3, 1])?;
    /// let class = board.symmetries();
    /// assert_eq!(class.len(), 2);
    /// assert_eq!(class[0].columns(), [1, 3, 0, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn symmetries(&self) -> Vec<Self> {
        let mut class = Symmetry::ALL.map(|symmetry| self.transformed(symmetry)).to_vec();
        class.sort_unstable();
        class.dedup();
        class
    }

    /// Whether this board is the lexicographically least of its rotations and reflections. This
    /// takes O(n) time, and does not allocate.
    ///
    /// ```
    /// use queens::{Board, SolutionsExt, reference};
    ///
    /// assert_eq!(reference::by_backtracking(8).boards().filter(Board::is_fundamental).count(), 12);
    /// ```
    ///
    /// A board knows no constraints, which may rule out the least member of a class. For one
    /// solution of each class of a problem, see [`Solutions::fundamental`](crate::Solutions::fundamental).
    pub fn is_fundamental(&self) -> bool {
        is_fundamental(&self.columns)
    }
}

impl TryFrom<Vec<usize>> for Board {
    type Error = Error;

    /// Checks a placement. The error names a queen that is off the board, or two queens and the
    /// line that they share.
    #[inline(always)]
    fn try_from(columns: Vec<usize>) -> Result<Self, Error> {
        check(&columns)?;
        Ok(Self { columns })
    }
}

impl TryFrom<&[usize]> for Board {
    type Error = Error;

    /// Checks a placement, with the same errors as for a `Vec`, and copies the placement.
    fn try_from(columns: &[usize]) -> Result<Self, Error> {
        check(columns)?;
        Ok(Self { columns: columns.to_vec() })
    }
}

impl<const N: usize> TryFrom<[usize; N]> for Board {
    type Error = Error;

    /// Checks a placement, with the same errors as for a `Vec`.
    fn try_from(columns: [usize; N]) -> Result<Self, Error> {
        Self::try_from(Vec::from(columns))
    }
}

impl Deref for Board {
    type Target = [usize];

    /// The same as [`Board::columns`].
    fn deref(&self) -> &[usize] {
        &self.columns
    }
}

impl AsRef<[usize]> for Board {
    fn as_ref(&self) -> &[usize] {
        &self.columns
    }
}

impl<Rows: SliceIndex<[usize]>> Index<Rows> for Board {
    type Output = Rows::Output;

    /// The column of the queen in a row, or the columns for a range of rows.
    ///
    /// # Panics
    /// If the board has no such row.
    fn index(&self, rows: Rows) -> &Rows::Output {
        &self.columns[rows]
    }
}

impl<'a> IntoIterator for &'a Board {
    type Item = &'a usize;
    type IntoIter = std::slice::Iter<'a, usize>;

    /// The column of each row's queen, from the top row down.
    ///
    /// ```
    /// let board = queens::Board::try_from([1, 3, 0, 2])?;
    /// for (row, &column) in (0..).zip(&board) {
    ///     assert_eq!(board[row], column);
    /// }
    /// # Ok::<(), queens::Error>(())
    /// ```
    fn into_iter(self) -> Self::IntoIter {
        self.columns.iter()
    }
}

impl From<Board> for Vec<usize> {
    fn from(board: Board) -> Self {
        board.columns
    }
}

impl fmt::Display for Board {
    /// Draws `Q` and `.`, one row a line, with no final newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each row has a newline before it, which is left out for the first.
        let width = 1 + self.size();
        for (index, columns) in self.columns.chunks(DRAWN_BYTES.div_ceil(width)).enumerate() {
            let mut text = vec![b'.'; columns.len() * width];
            for (row, column) in columns.iter().enumerate() {
                text[row * width] = b'\n';
                text[row * width + 1 + column] = b'Q';
            }
            f.write_str(str::from_utf8(&text[usize::from(index == 0)..]).expect("it is ASCII"))?;
        }
        Ok(())
    }
}
