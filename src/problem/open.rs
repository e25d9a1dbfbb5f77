//! What a problem leaves to be decided.

use super::Problem;
use crate::board::{Attacks, Square};

/// The rows and columns that have no given queen, and the squares there that can take one.
///
/// Searches index only these: a board of size 2,550 may have ten open rows.
#[derive(Clone, Debug)]
pub(crate) struct OpenSquares {
    /// The open rows, at first from the top down.
    pub(crate) rows: Vec<usize>,
    /// The open columns, at first from the left. There are as many as open rows.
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
        let mut rows = Vec::with_capacity(problem.open_rows());
        let mut top = 0;
        for end in problem.queens().map(|queen| queen.row).chain([problem.size]) {
            rows.extend(top..end);
            top = end + 1;
        }
        let mut columns = Vec::with_capacity(rows.len());
        columns.extend((0..problem.size).filter(|&column| !attacks.has_column(column)));
        Self { rows, columns, attacks, problem: problem.clone() }
    }

    /// Whether a queen may stand on `square`, which is in an open row.
    #[inline]
    pub(crate) fn allows(&self, square: Square) -> bool {
        self.attacks.is_safe(square) && !self.problem.is_blocked(square)
    }

    /// The problem that these were first taken from.
    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The size of the whole board.
    pub(crate) fn size(&self) -> usize {
        self.problem.size
    }

    /// The squares that can take a queen, row by row.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.rows.iter().flat_map(|&row| self.squares_in_row(row))
    }

    /// The squares of an open row that can take a queen.
    pub(crate) fn squares_in_row(&self, row: usize) -> impl Iterator<Item = Square> + '_ {
        let squares = self.columns.iter().map(move |&column| Square { row, column });
        squares.filter(|&square| self.allows(square))
    }

    /// The squares of an open column that can take a queen.
    pub(crate) fn squares_in_column(&self, column: usize) -> impl Iterator<Item = Square> + '_ {
        let squares = self.rows.iter().map(move |&row| Square { row, column });
        squares.filter(|&square| self.allows(square))
    }

    /// The square where the open row and the open column with this index meet.
    #[inline]
    pub(crate) fn paired(&self, index: usize) -> Square {
        Square { row: self.rows[index], column: self.columns[index] }
    }

    /// Closes the lines of queens on allowed squares, none of which attacks another.
    pub(crate) fn place(&mut self, queens: &[Square]) {
        if queens.is_empty() {
            return;
        }
        queens.iter().for_each(|&queen| self.attacks.toggle(queen));
        let mut taken = vec![false; self.size()];
        queens.iter().for_each(|queen| taken[queen.row] = true);
        self.rows.retain(|&row| !taken[row]);
        self.columns.retain(|&column| !self.attacks.has_column(column));
    }

    /// Places safe queens on `prefix`, the columns of the first open rows, or lifts them again.
    /// The lists of rows and columns stay as they are.
    pub(crate) fn toggle_prefix(&mut self, prefix: &[usize]) {
        for (&row, &column) in self.rows.iter().zip(prefix) {
            self.attacks.toggle(Square { row, column });
        }
    }

    /// Reopens the lines of a queen. Her row and column go to the ends of their lists.
    pub(crate) fn lift(&mut self, queen: Square) {
        self.attacks.toggle(queen);
        self.rows.push(queen.row);
        self.columns.push(queen.column);
    }
}

/// All of `squares`, unless there are more than `limit`.
pub(crate) fn at_most(limit: usize, squares: impl Iterator<Item = Square>) -> Option<Vec<Square>> {
    let squares: Vec<_> = squares.take(limit + 1).collect();
    (squares.len() <= limit).then_some(squares)
}

impl Problem {
    /// The number of rows that have no given queen.
    pub(crate) fn open_rows(&self) -> usize {
        self.size - self.constraints.as_ref().map_or(0, |all| all.queens.len())
    }

    /// Whether `row` holds a given queen.
    pub(crate) fn is_given(&self, row: usize) -> bool {
        self.queen_in(row).is_some()
    }

    /// This problem with a queen given in each of its first open rows. They must be safe.
    pub(crate) fn below(&self, prefix: &[usize]) -> Self {
        let mut queens = (0..self.size).filter(|&row| !self.is_given(row)).zip(prefix);
        queens
            .try_fold(self.clone(), |problem, (row, &column)| problem.queen(row, column))
            .expect("the queens are safe")
    }

    /// This problem with only `columns` left in its first open row.
    pub(crate) fn narrowed(self, columns: &[usize]) -> Self {
        let row = (0..self.size).take_while(|&row| self.is_given(row)).count();
        let mut others = (0..self.size).filter(|column| !columns.contains(column));
        others
            .try_fold(self, |problem, column| problem.block(row, column))
            .expect("the row is open")
    }

    /// A placement that holds the given queens, with column 0 in every open row.
    #[inline]
    pub(crate) fn given_placement(&self) -> Vec<usize> {
        let mut placement = vec![0; self.size];
        self.queens().for_each(|queen| placement[queen.row] = queen.column);
        placement
    }
}
