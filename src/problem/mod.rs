//! A board size with its constraints.

mod constraints;
mod moments;
mod open;
#[cfg(feature = "serde")]
mod parts;
mod table;

use std::sync::Arc;

pub(crate) use open::OpenSquares;

use crate::board::{self, Diagonal, Line, Square, Symmetry, squares};
use crate::error::Error;
use constraints::Constraints;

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
/// Constraints may come in any order, and repeating a constraint is fine. Memory grows with the
/// number of constraints, not with the size, and clones share the constraints until one is changed.
/// Problems are equal if they have the same size and the same constraints.
///
/// With the feature `serde`, a problem has the fields below. A list may be left out if it is empty.
/// Deserialising refuses any other field, and whatever the methods here refuse.
///
/// ```json
/// {"size":8,"queens":[{"row":2,"column":2}],"blocked":[],"excluded":[{"sum":7}]}
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "parts::Parts", try_from = "parts::Parts"))]
pub struct Problem {
    size: usize,
    /// `None` exactly if there is no constraint, so that an empty board costs no allocation.
    constraints: Option<Arc<Constraints>>,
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

    /// As [`new`](Self::new), for the constructors that panic.
    #[inline]
    #[track_caller]
    pub(crate) fn empty(n: usize) -> Self {
        match Self::new(n) {
            Ok(problem) => problem,
            Err(error) => panic!("{error}"),
        }
    }

    /// Gives a queen that every solution must have.
    ///
    /// # Errors
    /// As for [`place`](Self::place). Use `place` to keep the problem after an error.
    pub fn queen(mut self, row: usize, column: usize) -> Result<Self, Error> {
        self.place(Square { row, column })?;
        Ok(self)
    }

    /// Forbids a square. A blocked square holds no queen, but does not stop attacks that pass over it.
    ///
    /// # Errors
    /// If the square is off the board, or holds a given queen.
    pub fn block(mut self, row: usize, column: usize) -> Result<Self, Error> {
        let square = Square { row, column };
        self.check_on_board(square)?;
        if self.queen_in(row) == Some(square) {
            return Err(Error::Blocked { square });
        }
        self.constraints_mut().block(square);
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
        if let Some(square) = self.queen_on(Line::Diagonal { diagonal }) {
            return Err(Error::Excluded { square, diagonal });
        }
        self.constraints_mut().exclude(diagonal);
        Ok(self)
    }

    /// Gives a queen that every solution must have. Giving the same queen again changes nothing.
    ///
    /// ```
    /// let mut problem = queens::Problem::new(8)?;
    /// problem.place((0, 0).into())?;
    /// assert!(problem.place((7, 7).into()).is_err());
    /// assert_eq!(problem.count(), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Among k constraints this takes O(log k) time, or O(k) to name an attacker in the error.
    /// To try many squares of a huge board, ask [`is_open`](Self::is_open) first.
    ///
    /// # Errors
    /// If the square is off the board, blocked, on an excluded diagonal, or attacked by another
    /// given queen. The problem is then unchanged.
    pub fn place(&mut self, square: Square) -> Result<(), Error> {
        self.check_allowed(square)?;
        if self.queen_in(square.row) == Some(square) {
            return Ok(());
        }
        for line in square.lines() {
            if let Some(first) = self.queen_on(line) {
                return Err(Error::Attack { first, second: square, line });
            }
        }
        self.constraints_mut().toggle_queen(square);
        Ok(())
    }

    /// Lifts the given queen from `square`, and says whether there was one.
    ///
    /// ```
    /// use queens::Problem;
    ///
    /// let mut problem = Problem::new(8)?.queen(2, 3)?;
    /// assert!(!problem.remove((2, 4).into()));
    /// assert!(problem.remove((2, 3).into()));
    /// assert_eq!(problem, Problem::new(8)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Among k constraints this takes O(log k) time.
    pub fn remove(&mut self, square: Square) -> bool {
        if square.row >= self.size || self.queen_in(square.row) != Some(square) {
            return false;
        }
        let constraints = self.constraints_mut();
        constraints.toggle_queen(square);
        if constraints.is_empty() {
            self.constraints = None;
        }
        true
    }

    /// Whether another queen can be [placed](Self::place) on `square`: it is on the board, empty,
    /// not blocked, on no excluded diagonal, and not attacked by a given queen. That does not
    /// promise a solution with a queen there.
    ///
    /// ```
    /// let problem = queens::Problem::new(4)?.queen(0, 0)?.block(1, 3)?;
    /// let open = (0..4).filter(|&column| problem.is_open((1, column).into()));
    /// assert!(open.eq([2]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Among k constraints this takes O(log k) time.
    pub fn is_open(&self, square: Square) -> bool {
        let is_held = |line| self.constraints.as_ref().is_some_and(|all| all.is_held(line));
        self.check_allowed(square).is_ok() && !square.lines().into_iter().any(is_held)
    }

    /// The number of rows, and of columns.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether there is any given queen, blocked square or excluded diagonal.
    pub fn is_constrained(&self) -> bool {
        self.constraints.is_some()
    }

    /// The given queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.constraints.iter().flat_map(|all| all.queens())
    }

    /// The blocked squares, row by row.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + '_ {
        self.constraints.iter().flat_map(|all| all.blocked(0..self.size))
    }

    /// The excluded diagonals: sums, then differences, each in rising order.
    pub fn excluded(&self) -> impl Iterator<Item = Diagonal> + '_ {
        self.constraints.iter().flat_map(|all| all.excluded())
    }

    /// Checks that `placement` is a solution of this problem.
    ///
    /// ```
    /// let problem = queens::Problem::new(4)?.block(0, 2)?;
    /// assert!(problem.check(&[1, 3, 0, 2]).is_ok());
    /// let error = problem.check(&[2, 0, 3, 1]).unwrap_err();
    /// assert_eq!(error.to_string(), "square (0, 2) holds a queen, but is blocked");
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Among k constraints this takes O(n log k) time, and five bits of memory a row.
    ///
    /// # Errors
    /// The first of these that applies: the length is not the size, a queen is off the board or
    /// attacks another, a given queen is missing, or a queen stands on a blocked square or an
    /// excluded diagonal.
    pub fn check(&self, placement: &[usize]) -> Result<(), Error> {
        if placement.len() != self.size {
            return Err(Error::WrongLength { length: placement.len(), size: self.size });
        }
        board::check(placement)?;
        if let Some(given) = self.queens().find(|given| placement[given.row] != given.column) {
            let found = Square { row: given.row, column: placement[given.row] };
            return Err(Error::MissingQueen { given, found });
        }
        squares(placement).try_for_each(|square| self.check_allowed(square))
    }

    /// This problem with left and right swapped, which reverses the order of its solutions.
    pub(crate) fn mirrored(&self) -> Self {
        let mirror = |square| Symmetry::Mirror.square(square, self.size);
        let mut image = Self { size: self.size, constraints: None };
        for queen in self.queens() {
            image.constraints_mut().toggle_queen(mirror(queen));
        }
        for square in self.blocked() {
            image.constraints_mut().block(mirror(square));
        }
        for diagonal in self.excluded() {
            image.constraints_mut().exclude(diagonal.mirrored(self.size));
        }
        image
    }

    /// The given queen in a row of the board.
    pub(crate) fn queen_in(&self, row: usize) -> Option<Square> {
        self.constraints.as_ref()?.queen_in(row)
    }

    /// The given queen on a line of the board. Finding her may take a look at every queen, but an
    /// empty line is quick.
    fn queen_on(&self, line: Line) -> Option<Square> {
        let all = self.constraints.as_ref().filter(|all| all.is_held(line))?;
        match line {
            Line::Row { row } => all.queen_in(row),
            _ => all.queens().find(|queen| queen.lines().contains(&line)),
        }
    }

    #[inline]
    pub(crate) fn is_blocked(&self, square: Square) -> bool {
        self.constraints.as_ref().is_some_and(|all| all.is_blocked(square))
    }

    fn check_on_board(&self, square: Square) -> Result<(), Error> {
        if square.row.max(square.column) >= self.size {
            return Err(Error::OffBoard { square, size: self.size });
        }
        Ok(())
    }

    /// Checks that `square` could hold a queen, if no queens were given.
    pub(crate) fn check_allowed(&self, square: Square) -> Result<(), Error> {
        self.check_on_board(square)?;
        if self.is_blocked(square) {
            return Err(Error::Blocked { square });
        }
        let is_excluded = |diagonal: &Diagonal| {
            self.constraints.as_ref().is_some_and(|all| all.is_excluded(*diagonal))
        };
        match square.diagonals().into_iter().find(is_excluded) {
            Some(diagonal) => Err(Error::Excluded { square, diagonal }),
            None => Ok(()),
        }
    }

    /// The constraints, which are first created if there are none, or copied if a clone shares them.
    fn constraints_mut(&mut self) -> &mut Constraints {
        Arc::make_mut(self.constraints.get_or_insert_with(|| Constraints::new(self.size).into()))
    }
}
