//! A board size with its constraints.

mod moments;
mod open;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) use open::{OpenSquares, at_most};

use crate::Error;
use crate::board::{self, Diagonal, Line, Square, Symmetry, squares};

/// A board size, with given queens, blocked squares and excluded diagonals.
///
/// ```
/// use queens::Problem;
///
/// let problem = Problem::new(8)?.queen(2, 2)?.queen(5, 3)?;
/// let completions: Vec<_> = problem.solutions().collect();
/// assert_eq!(completions, [[6, 0, 2, 7, 5, 3, 1, 4]]);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// Constraints may come in any order, and saying one twice is fine. Memory grows with the
/// number of constraints, not with the size, and a clone shares them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    size: usize,
    /// `None` on an empty board, which then costs no allocation.
    constraints: Option<Arc<Constraints>>,
}

/// All of these are on the board, and none contradicts another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Constraints {
    queens: BTreeSet<Square>,
    /// The given queen on each line that has one.
    holders: BTreeMap<Line, Square>,
    blocked: BTreeSet<Square>,
    excluded: BTreeSet<Diagonal>,
}

impl Problem {
    /// The empty board of size `n`.
    ///
    /// # Errors
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE).
    #[inline]
    pub fn new(n: usize) -> Result<Self, Error> {
        Ok(Self { size: board::check_size(n)?, constraints: None })
    }

    /// Gives a queen that every solution must have.
    ///
    /// # Errors
    /// If the square is off the board, blocked, on an excluded diagonal, or attacked by another
    /// given queen.
    pub fn queen(mut self, row: usize, column: usize) -> Result<Self, Error> {
        let square = self.on_board(row, column)?;
        self.check_not_forbidden(square)?;
        let constraints = self.constraints_mut();
        constraints.queens.insert(square);
        for line in square.lines() {
            let first = *constraints.holders.entry(line).or_insert(square);
            if first != square {
                return Err(Error::Attack { first, second: square, line });
            }
        }
        Ok(self)
    }

    /// Forbids a square. It holds no queen, but does not stop attacks that pass over it.
    ///
    /// # Errors
    /// If the square is off the board, or holds a given queen.
    pub fn block(mut self, row: usize, column: usize) -> Result<Self, Error> {
        let square = self.on_board(row, column)?;
        let constraints = self.constraints_mut();
        if constraints.queens.contains(&square) {
            return Err(Error::Blocked { square });
        }
        constraints.blocked.insert(square);
        Ok(self)
    }

    /// Forbids every square of a diagonal.
    ///
    /// # Errors
    /// If the diagonal does not cross the board, or holds a given queen.
    pub fn exclude(mut self, diagonal: Diagonal) -> Result<Self, Error> {
        if !diagonal.crosses(self.size) {
            return Err(Error::DiagonalOffBoard { diagonal, size: self.size });
        }
        let constraints = self.constraints_mut();
        if let Some(&square) = constraints.holders.get(&Line::Diagonal { diagonal }) {
            return Err(Error::Excluded { square, diagonal });
        }
        constraints.excluded.insert(diagonal);
        Ok(self)
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether there is any given queen, blocked square or excluded diagonal.
    pub fn is_constrained(&self) -> bool {
        self.constraints.is_some()
    }

    /// The given queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.constraints.iter().flat_map(|all| &all.queens).copied()
    }

    /// The blocked squares, row by row.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + '_ {
        self.constraints.iter().flat_map(|all| &all.blocked).copied()
    }

    /// The excluded diagonals: sums, then differences, each in rising order.
    pub fn excluded(&self) -> impl Iterator<Item = Diagonal> + '_ {
        self.constraints.iter().flat_map(|all| &all.excluded).copied()
    }

    /// Checks that `placement` is a solution of this problem.
    pub(crate) fn check(&self, placement: &[usize]) -> Result<(), Error> {
        if placement.len() != self.size {
            return Err(Error::WrongLength { length: placement.len(), size: self.size });
        }
        board::check(placement)?;
        if let Some(given) = self.queens().find(|given| placement[given.row] != given.column) {
            let found = Square { row: given.row, column: placement[given.row] };
            return Err(Error::MissingQueen { given, found });
        }
        squares(placement).try_for_each(|square| self.check_not_forbidden(square))
    }

    /// This problem with left and right swapped, which reverses the order of its solutions.
    pub(crate) fn mirrored(&self) -> Self {
        let mirror = |square| Symmetry::Mirror.square(square, self.size);
        let mirror_all = |_| {
            let queens: BTreeSet<_> = self.queens().map(mirror).collect();
            let lines = |&queen: &Square| queen.lines().map(|line| (line, queen));
            Arc::new(Constraints {
                holders: queens.iter().flat_map(lines).collect(),
                queens,
                blocked: self.blocked().map(mirror).collect(),
                excluded: self.excluded().map(|diagonal| diagonal.mirrored(self.size)).collect(),
            })
        };
        Self { size: self.size, constraints: self.constraints.as_ref().map(mirror_all) }
    }

    fn on_board(&self, row: usize, column: usize) -> Result<Square, Error> {
        let square = Square { row, column };
        if row.max(column) >= self.size {
            return Err(Error::OffBoard { square, size: self.size });
        }
        Ok(square)
    }

    #[inline]
    pub(crate) fn is_blocked(&self, square: Square) -> bool {
        self.constraints.as_ref().is_some_and(|all| all.blocked.contains(&square))
    }

    fn check_not_forbidden(&self, square: Square) -> Result<(), Error> {
        if self.is_blocked(square) {
            return Err(Error::Blocked { square });
        }
        let is_excluded = |diagonal: &Diagonal| {
            self.constraints.as_ref().is_some_and(|all| all.excluded.contains(diagonal))
        };
        match square.diagonals().into_iter().find(is_excluded) {
            Some(diagonal) => Err(Error::Excluded { square, diagonal }),
            None => Ok(()),
        }
    }

    fn constraints_mut(&mut self) -> &mut Constraints {
        Arc::make_mut(self.constraints.get_or_insert_default())
    }
}
