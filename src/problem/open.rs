//! What a problem leaves to be decided.

use super::Problem;
use crate::board::{Attacks, Square};
use crate::lazy::{self, SLICE, in_slices, pause};

/// The rows and columns that have no given queen, and the squares there that can take one.
///
/// Searches look only at the open lines: a board of size 2,550 may have ten open rows.
#[derive(Clone, Debug)]
pub(crate) struct OpenSquares {
    /// The open rows, at first from the top down.
    pub(crate) rows: Vec<usize>,
    /// The open columns, at first from the left. There are as many as open rows.
    pub(crate) columns: Vec<usize>,
    /// The lines of the given queens and the excluded diagonals. A search may add its queens.
    pub(crate) attacks: Attacks,
    problem: Problem,
}

impl OpenSquares {
    /// Takes O(n) time and memory.
    pub(crate) fn new(problem: &Problem) -> Self {
        lazy::finish(Self::around(problem, &[]))
    }

    /// What `problem` and some further `queens` leave. The queens come from the top row down.
    pub(crate) async fn around(problem: &Problem, queens: &[Square]) -> Self {
        let size = problem.size;
        let mut attacks = Attacks::new(size);
        problem.excluded().for_each(|diagonal| attacks.exclude(diagonal));

        let has_no_queen = problem.open_rows() == size && queens.is_empty();

        let mut rows = Vec::with_capacity(problem.open_rows());
        let mut further = queens.iter().copied().peekable();
        in_slices(size, |slice| {
            if has_no_queen {
                return rows.extend(slice);
            }
            for row in slice {
                match problem.queen_in(row).or_else(|| further.next_if(|queen| queen.row == row)) {
                    Some(queen) => attacks.toggle(queen),
                    None => rows.push(row),
                }
            }
        })
        .await;

        let mut columns = Vec::with_capacity(rows.len());
        in_slices(size, |slice| {
            if has_no_queen {
                return columns.extend(slice);
            }
            columns.extend(slice.filter(|&column| !attacks.has_column(column)));
        })
        .await;
        Self { rows, columns, attacks, problem: problem.clone() }
    }

    /// Whether a queen may stand on `square`, which is in an open row.
    #[inline(always)]
    pub(crate) fn allows(&self, square: Square) -> bool {
        self.attacks.is_safe(square) && !self.problem.is_blocked(square)
    }

    /// The problem that the open lines were first taken from.
    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The size of the whole board.
    pub(crate) fn size(&self) -> usize {
        self.problem.size
    }

    /// The squares that can take a queen, row by row, unless they are more than `limit`.
    pub(crate) async fn squares(&self, limit: usize) -> Option<Vec<Square>> {
        let mut allowed = Vec::new();
        for &row in &self.rows {
            for columns in self.columns.chunks(SLICE) {
                for square in columns.iter().map(|&column| Square { row, column }) {
                    if self.allows(square) {
                        allowed.push(square);
                    }
                }
                if allowed.len() > limit {
                    return None;
                }
                pause().await;
            }
        }
        Some(allowed)
    }

    /// The squares of an open row that can take a queen.
    pub(crate) fn squares_in_row(&self, row: usize) -> impl Iterator<Item = Square> + '_ {
        let squares = self.columns.iter().map(move |&column| Square { row, column });
        squares.filter(|&square| self.allows(square))
    }

    /// The square where the open row and the open column with this index meet.
    #[inline]
    pub(crate) fn paired(&self, index: usize) -> Square {
        Square { row: self.rows[index], column: self.columns[index] }
    }

    /// Closes the lines of queens on allowed squares, none of which attacks another.
    pub(crate) fn place(&mut self, queens: &[Square]) {
        let mut is_taken = vec![false; self.size()];
        for &queen in queens {
            self.attacks.toggle(queen);
            is_taken[queen.row] = true;
        }
        self.rows.retain(|&row| !is_taken[row]);
        self.columns.retain(|&column| !self.attacks.has_column(column));
    }

    /// Puts a queen on the leftmost square of each of the first `count` open rows, and returns those
    /// queens. It stops at a row that has no square. The lists of lines must be in their first order, and
    /// the columns lose that order.
    pub(crate) fn place_leftmost(&mut self, count: usize) -> Vec<Square> {
        let mut queens = Vec::new();
        for &row in self.rows.iter().take(count) {
            let Some(queen) = self.squares_in_row(row).next() else { break };
            self.attacks.toggle(queen);
            queens.push(queen);
        }
        for queen in &queens {
            let index = self.columns.iter().position(|&column| column == queen.column);
            self.columns.swap_remove(index.expect("her column was open"));
        }
        self.rows.drain(..queens.len());
        queens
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

impl Problem {
    /// The number of rows that have no given queen.
    pub(crate) fn open_rows(&self) -> usize {
        self.size - self.constraints.as_ref().map_or(0, |all| all.queen_count())
    }

    /// Whether `row` holds a given queen.
    pub(crate) fn is_given(&self, row: usize) -> bool {
        self.queen_in(row).is_some()
    }

    /// The number of blocked squares.
    pub(crate) fn blocked_count(&self) -> usize {
        self.constraints.as_ref().map_or(0, |all| all.blocked_count())
    }

    /// The blocked squares in a row of the board.
    pub(crate) fn blocked_in_row(&self, row: usize) -> impl Iterator<Item = Square> + '_ {
        self.constraints.iter().flat_map(move |all| all.blocked(row..row + 1))
    }

    /// This problem with queens given on `prefix`, the columns of its first open rows. The queens
    /// must be safe.
    pub(crate) fn below(&self, prefix: &[usize]) -> Self {
        let mut queens = (0..self.size).filter(|&row| !self.is_given(row)).zip(prefix);
        queens
            .try_fold(self.clone(), |problem, (row, &column)| problem.queen(row, column))
            .expect("the queens are safe")
    }

    /// The columns that `placement` has in the open rows.
    pub(crate) fn open_columns(&self, placement: &[usize]) -> Vec<usize> {
        (0..placement.len()).filter(|&row| !self.is_given(row)).map(|row| placement[row]).collect()
    }

    /// The columns of the first rows, as far as the given queens and the `open_columns` reach.
    pub(crate) fn first_rows(&self, open_columns: &[usize]) -> Vec<usize> {
        let mut open_columns = open_columns.iter().copied();
        let given_column = |row| Some(self.queen_in(row)?.column);
        (0..self.size).map_while(|row| given_column(row).or_else(|| open_columns.next())).collect()
    }

    /// A placement that holds the given queens, with column 0 in every open row.
    #[inline]
    pub(crate) fn given_placement(&self) -> Vec<usize> {
        let mut placement = vec![0; self.size];
        self.queens().for_each(|queen| placement[queen.row] = queen.column);
        placement
    }
}
