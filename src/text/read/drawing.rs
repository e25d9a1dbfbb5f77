//! One whole board as it was written, and the verdict on it.

use std::mem;

use super::grid::Grid;
use crate::board::{Attacks, Board, Square};
use crate::error::Error;

/// One whole board as it was written. Its queens are all on it, but may be no solution.
#[derive(Debug)]
pub(super) enum Drawing {
    /// The column of each row's queen.
    Columns(Vec<usize>),
    /// As many squares as the board has rows, in any order.
    Squares(Vec<Square>),
    Fen {
        size: usize,
        queens: Vec<Square>,
    },
    Grid(Grid),
}

impl Drawing {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.len(),
            Self::Squares(squares) => squares.len(),
            Self::Fen { size, .. } => *size,
            Self::Grid(grid) => grid.size(),
        }
    }

    /// The board, or why the drawing is no solution.
    ///
    /// # Errors
    /// The outer error is that of a grid that does not show which of its marks is the queen.
    #[inline]
    pub(super) fn judge(self) -> Result<Result<Board, Error>, Error> {
        Ok(match self {
            Self::Columns(columns) => Board::try_from(columns),
            Self::Squares(queens) => place(queens.len(), &queens),
            Self::Fen { size, queens } => place(size, &queens),
            Self::Grid(grid) => place(grid.size(), &grid.queens()?),
        })
    }
}

/// The board with queens on these squares. An attack is named before an empty row.
fn place(size: usize, queens: &[Square]) -> Result<Board, Error> {
    const NO_QUEEN: usize = usize::MAX;
    let mut columns = vec![NO_QUEEN; size];
    for queen in queens {
        columns[queen.row] = queen.column;
    }
    let empty_row = columns.iter().position(|&column| column == NO_QUEEN);
    if (empty_row.is_some() || queens.len() > size)
        && let Some(attack) = first_attack(size, queens)
    {
        return Err(attack);
    }
    match empty_row {
        Some(row) => Err(Error::EmptyRow { row }),
        None => Board::try_from(columns),
    }
}

/// The attack on the first queen that shares a line with an earlier one.
fn first_attack(size: usize, queens: &[Square]) -> Option<Error> {
    let mut has_queen = vec![false; size];
    let mut attacks = Attacks::new(size);
    for &second in queens {
        if mem::replace(&mut has_queen[second.row], true) || !attacks.is_safe(second) {
            return queens.iter().find_map(|&first| {
                first.shared_line(second).map(|line| Error::Attack { first, second, line })
            });
        }
        attacks.toggle(second);
    }
    None
}
