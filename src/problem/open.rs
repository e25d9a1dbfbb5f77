//! What a problem leaves to be decided.

use super::Problem;
use crate::board::{Attacks, Square};

/// The rows and columns that have no given queen, and the squares there that can take one.
///
/// Searches index only these: a board of size 2,550 may have ten open rows.
#[derive(Clone, Debug)]
pub(crate) struct OpenSquares {
    /// The open rows, from the top down.
    pub(crate) rows: Vec<usize>,
    /// The open columns, from the left. There are as many as open rows.
    pub(crate) columns: Vec<usize>,
    /// The lines of the given queens and the excluded diagonals. A search may add its own.
    pub(crate) attacks: Attacks,
    problem: Problem,
}

impl OpenSquares {
    /// Takes O(n) time and memory.
    pub(crate) fn new(problem: &Problem) -> Self {
        let mut attacks = Attacks::new(problem.size);
        problem.queens().for_each(|queen| attacks.toggle(queen));
        problem.excluded().for_each(|diagonal| attacks.exclude(diagonal));
        let mut given_rows = problem.queens().map(|queen| queen.row).peekable();
        Self {
            rows: (0..problem.size).filter(|row| given_rows.next_if_eq(row).is_none()).collect(),
            columns: (0..problem.size).filter(|&column| !attacks.has_column(column)).collect(),
            attacks,
            problem: problem.clone(),
        }
    }

    /// Whether a queen may stand on `square`, which is in an open row.
    #[inline]
    pub(crate) fn allows(&self, square: Square) -> bool {
        self.attacks.is_safe(square) && !self.problem.is_blocked(square)
    }
}

impl Problem {
    /// A placement that holds the given queens, with column 0 in every open row.
    #[inline]
    pub(crate) fn given_placement(&self) -> Vec<usize> {
        let mut placement = vec![0; self.size];
        self.queens().for_each(|queen| placement[queen.row] = queen.column);
        placement
    }
}
