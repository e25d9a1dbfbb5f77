//! The names that chess gives to squares.
//!
//! A column is a *file*, lettered from the left as in a spreadsheet: `a` to `z`, then `aa`. A row
//! is a *rank*, numbered from 1 at the bottom.

use std::fmt::{self, Write};

use crate::{Error, Square};

/// A column, which displays as its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct File(pub(super) usize);

impl File {
    /// Reads letters of either case.
    pub(super) fn parse(letters: &str) -> Option<Self> {
        let from_one = letters.bytes().try_fold(0_usize, |number, letter| {
            let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a')?;
            number.checked_mul(26)?.checked_add(usize::from(digit) + 1)
        })?;
        from_one.checked_sub(1).map(Self)
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            Self(self.0 / 26 - 1).fmt(f)?;
        }
        f.write_char(char::from(b'a' + (self.0 % 26) as u8))
    }
}

/// Splits a name such as `d5` into its file and rank.
pub(super) fn file_and_rank(name: &str) -> Option<(File, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    if !digits.starts_with(|c| matches!(c, '1'..='9')) {
        return None;
    }
    Some((File::parse(letters)?, digits.parse().ok()?))
}

/// The square that a name such as `d5` stands for, if it is on a board of size `n`.
pub(super) fn named_square(name: &str, n: usize) -> Option<Square> {
    let (File(column), rank) = file_and_rank(name)?;
    let row = n.checked_sub(rank)?;
    (column < n).then_some(Square { row, column })
}

impl Square {
    /// Reads a square of a board of size `n`: `row,column` from 0, or its name in chess.
    ///
    /// ```
    /// use queens::Square;
    ///
    /// assert_eq!(Square::parse("0,3", 8)?, Square { row: 0, column: 3 });
    /// assert_eq!(Square::parse("d8", 8)?, Square { row: 0, column: 3 });
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is neither, or the square is off the board.
    pub fn parse(text: &str, n: usize) -> Result<Self, Error> {
        let unknown = |expected| Error::UnknownName { name: text.to_owned(), expected };
        let name = text.trim_matches([' ', '(', ')']);
        if file_and_rank(name).is_some() {
            return named_square(name, n).ok_or_else(|| unknown("a square that is on the board"));
        }
        let numbers = name.split_once(',').map(|(r, c)| (r.trim().parse(), c.trim().parse()));
        let Some((Ok(row), Ok(column))) = numbers else {
            return Err(unknown("a square such as 3,4 (row and column, from 0) or d5"));
        };
        let square = Self { row, column };
        if row.max(column) >= n {
            return Err(Error::OffBoard { square, size: n });
        }
        Ok(square)
    }
}
