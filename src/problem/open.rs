//! What a problem leaves to be decided.

use std::cmp::Reverse;
use std::ops::Range;

use super::Problem;
use crate::board::{Attacks, Square};
use crate::parallel::{Cancelled, Effort};
use crate::slices::in_slices;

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
    /// The rows and the columns that are yet to be [read](Self::read).
    unread: [Range<usize>; 2],
    /// Further queens in the unread rows, from the bottom up.
    placed: Vec<Square>,
}

impl OpenSquares {
    /// Takes O(n) time and memory.
    pub(crate) fn new(problem: &Problem) -> Self {
        let mut open = Self::unread(problem, Vec::new());
        Effort::unlimited(|effort| open.read(effort));
        open
    }

    /// What `problem` and some further queens leave. It is of no use until it has been read.
    pub(crate) fn unread(problem: &Problem, mut placed: Vec<Square>) -> Self {
        let mut attacks = Attacks::new(problem.size);
        problem.excluded().for_each(|diagonal| attacks.exclude(diagonal));
        placed.sort_unstable_by_key(|queen| Reverse(queen.row));
        let [rows, columns] = [(); 2].map(|()| Vec::with_capacity(problem.open_rows()));
        let unread = [0..problem.size, 0..problem.size];
        Self { rows, columns, attacks, problem: problem.clone(), unread, placed }
    }

    /// Does the part of [`new`](Self::new) that takes O(n), or what is left of it.
    pub(crate) fn read(&mut self, effort: Effort<'_>) -> Result<(), Cancelled> {
        let Self { rows, columns, attacks, problem, unread, placed } = self;
        in_slices(&mut unread[0], effort, |slice| {
            if problem.open_rows() == problem.size && placed.is_empty() {
                return rows.extend(slice);
            }
            for row in slice {
                match problem.queen_in(row).or_else(|| placed.pop_if(|queen| queen.row == row)) {
                    Some(queen) => attacks.toggle(queen),
                    None => rows.push(row),
                }
            }
        })?;
        in_slices(&mut unread[1], effort, |slice| {
            if rows.len() == problem.size {
                return columns.extend(slice);
            }
            columns.extend(slice.filter(|&column| !attacks.has_column(column)));
        })
    }

    /// Moves these out, and leaves those of a board with no squares.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(&Problem { size: 0, constraints: None }))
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

    /// A square of an open line, by their indices. The rows come first, and then the columns.
    #[inline]
    pub(crate) fn square_on(&self, line: usize, place: usize) -> Square {
        let (row, column) = line.checked_sub(self.rows.len()).map_or((line, place), |c| (place, c));
        Square { row: self.rows[row], column: self.columns[column] }
    }

    /// The square where the open row and the open column with this index meet.
    #[inline]
    pub(crate) fn paired(&self, index: usize) -> Square {
        Square { row: self.rows[index], column: self.columns[index] }
    }

    /// Closes the lines of queens on allowed squares, none of which attacks another.
    pub(crate) fn place(&mut self, queens: &[Square]) {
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

/// A list of squares that can take a queen, made so that it can stop, and go on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) squares: Vec<Square>,
    /// How many lines have been added, and what is left of the next, if it has been begun.
    lines: usize,
    places: Option<Range<usize>>,
}

impl Listing {
    /// All the squares, row by row, unless there are more than `limit`.
    pub(crate) fn all(
        &mut self,
        open: &mut OpenSquares,
        limit: usize,
        effort: Effort<'_>,
    ) -> Result<Option<Vec<Square>>, Cancelled> {
        open.read(effort)?;
        while self.lines < open.rows.len() && self.squares.len() <= limit {
            self.add_line(open, self.lines, limit, effort)?;
        }
        Ok(Some(std::mem::take(&mut self.squares)).filter(|squares| squares.len() <= limit))
    }

    /// Adds the squares of the line with this [index](OpenSquares::square_on), until the list is
    /// longer than `limit`.
    pub(crate) fn add_line(
        &mut self,
        open: &OpenSquares,
        line: usize,
        limit: usize,
        effort: Effort<'_>,
    ) -> Result<(), Cancelled> {
        in_slices(self.places.get_or_insert(0..open.rows.len()), effort, |places| {
            if self.squares.len() <= limit {
                let squares = places.map(|place| open.square_on(line, place));
                self.squares.extend(squares.filter(|&square| open.allows(square)));
            }
        })?;
        (self.lines, self.places) = (self.lines + 1, None);
        Ok(())
    }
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

    /// The blocked squares of a row. One that is off the board has none.
    pub(crate) fn blocked_in_row(&self, row: usize) -> impl Iterator<Item = Square> + '_ {
        let squares = Square { row, column: 0 }..Square { row, column: self.size };
        self.constraints.iter().flat_map(move |all| all.blocked.range(squares.clone())).copied()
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
