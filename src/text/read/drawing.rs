//! One whole board as it was written, and the verdict on it.

use std::collections::VecDeque;

use itertools::Itertools;

use super::position::{Extent, Fault, Parsed, error_at};
use super::row::{Mark, is_empty};
use crate::board::{Board, MAX_SIZE, Square};
use crate::error::Error;
use crate::problem::Problem;

/// The smallest board, past n = 1, that has a solution. Fewer numbers are no list.
pub(super) const SMALLEST_BOARD: usize = 4;
pub(super) const SEVERAL_BOARDS: &str =
    "these squares are too many for their rows and columns, so give each board its own line";

/// A drawing and its first line, or an error.
pub(super) type Found = Result<(u64, Drawing), Error>;
/// What has been read and not yet handed out, in the order of the text.
pub(super) type Queue = VecDeque<Found>;

/// One whole board. Its queens are all on it, but may be no solution.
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
    pub fn one_queen() -> Self {
        Self::Fen { size: 1, queens: vec![Square { row: 0, column: 0 }] }
    }

    /// The board of rows and columns in turn.
    pub fn of_pairs(numbers: Vec<usize>) -> Result<Self, String> {
        let size = numbers.len() / 2;
        if numbers.len() % 2 == 1 {
            return Err(format!("expected pairs, found {} numbers", numbers.len()));
        }
        let numbers = from_0(numbers, size).map_err(|index| {
            format!("pair {} from here on is off the {size}×{size} board", index / 2 + 1)
        })?;
        if !numbers.contains(&0) || !numbers.contains(&(size - 1)) {
            return Err(SEVERAL_BOARDS.to_owned());
        }
        Ok(Self::Squares(numbers.chunks(2).map(|pair| Square::from((pair[0], pair[1]))).collect()))
    }

    /// The board, or why the drawing is no solution. The outer error is that of a grid that does
    /// not show which of its marks is the queen.
    pub fn judge(self) -> Result<Result<Board, Error>, Error> {
        Ok(match self {
            Self::Columns(columns) => Board::try_from(columns),
            Self::Squares(queens) => place(queens.len(), &queens),
            Self::Fen { size, queens } => place(size, &queens),
            Self::Grid(grid) => place(grid.0.len(), &grid.queens()?),
        })
    }
}

/// Takes 1 from each number if they count from 1, which shows in their having `size` and no 0.
/// The error is the index of a number that is off the board.
pub(super) fn from_0(mut numbers: Vec<usize>, size: usize) -> Result<Vec<usize>, usize> {
    if numbers.iter().any(|&number| number >= size) {
        let end = size + usize::from(!numbers.contains(&0));
        if let Some(index) = numbers.iter().position(|&number| number >= end) {
            return Err(index);
        }
        numbers.iter_mut().for_each(|number| *number -= 1);
    }
    Ok(numbers)
}

/// Refuses a board of too many `queens`, whose text is `text`.
pub(super) fn check_size(queens: usize, text: &str) -> Parsed<'_, ()> {
    if queens > MAX_SIZE {
        return Err(Fault::new(text, Error::TooLarge { size: queens }).spoiling(Extent::Text));
    }
    Ok(())
}

/// Whether a list that is no solution would be one as pairs, or as the squares of a matrix.
pub(super) fn has_other_reading(numbers: &[usize]) -> bool {
    let count = numbers.len();
    // Both readings repeat their numbers, so that the largest is small.
    if count < 2 * SMALLEST_BOARD || numbers.iter().any(|&number| number > count / 2) {
        return false;
    }
    let size = count.isqrt();
    let is_matrix = |queen: &usize| {
        let places = (0..count).filter(|&index| numbers[index] == *queen).take(size + 1);
        let queens: Vec<_> =
            places.map(|index| Square::from((index / size, index % size))).collect();
        place(size, &queens).is_ok()
    };
    Drawing::of_pairs(numbers.to_vec()).is_ok_and(|pairs| matches!(pairs.judge(), Ok(Ok(_))))
        || (size * size == count && numbers.iter().max().is_some_and(is_matrix))
}

/// The board with queens on these squares. An attack is named before an empty row.
fn place(size: usize, queens: &[Square]) -> Result<Board, Error> {
    const NO_QUEEN: usize = usize::MAX;
    let mut columns = vec![NO_QUEEN; size];
    for queen in queens {
        columns[queen.row] = queen.column;
    }
    let empty_row = columns.iter().position(|&column| column == NO_QUEEN);
    if empty_row.is_some() || queens.len() > size {
        problem_of(size, queens)?;
    }
    empty_row.map_or_else(|| Board::try_from(columns), |row| Err(Error::EmptyRow { row }))
}

/// The problem that gives these queens. The error names two that attack each other.
pub(super) fn problem_of(size: usize, queens: &[Square]) -> Result<Problem, Error> {
    queens.iter().try_fold(Problem::new(size)?, |problem, it| problem.queen(it.row, it.column))
}

/// As many rows as each has squares, with their lines. There is at least one.
#[derive(Debug)]
pub(super) struct Grid(pub Vec<(u64, Vec<Mark>)>);

impl Grid {
    fn squares(&self) -> impl Iterator<Item = (Square, Mark)> {
        self.0.iter().enumerate().flat_map(|(row, (_, marks))| {
            marks.iter().enumerate().map(move |(column, &mark)| (Square { row, column }, mark))
        })
    }

    /// Where the queens are. One too many is enough for the verdict.
    pub fn queens(&self) -> Result<Vec<Square>, Error> {
        let unclear = |cause| error_at(self.0[0].0, format_args!("{cause}, so write queens as Q"));
        let queen = self.queen_mark().map_err(unclear)?;
        let queens = self.squares().filter(|&(_, mark)| mark == queen);
        Ok(queens.map(|(square, _)| square).take(self.0.len() + 1).collect())
    }

    /// `Q` if there is one. Otherwise the mark that stands once in each row, or else the only mark
    /// that is not an empty square.
    fn queen_mark(&self) -> Result<Mark, String> {
        let rows = || self.0.iter().map(|(_, marks)| marks);
        if rows().any(|marks| marks.contains(&b'Q')) {
            return Ok(b'Q');
        }
        let is_once_a_row =
            |mark: &&Mark| rows().all(|row| row.iter().filter(|it| it == mark).count() == 1);
        let mut marks = self.0[0].1.iter().unique().filter(is_once_a_row).collect_vec();
        if marks.is_empty() {
            marks.extend(rows().flatten().filter(|&&mark| !is_empty(mark)).dedup().take(2));
        }
        match marks[..] {
            [&a, &b, ..] => Err(format!("the queen could be '{}' or '{}'", a as char, b as char)),
            _ => Ok(marks.first().map_or(b'Q', |&&mark| mark)),
        }
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub fn to_problem(&self) -> Result<Problem, Error> {
        let unclear = |square: Square, readings| {
            let reason =
                format!("the mark on {square} could be {readings}, so write Q, x or a dot");
            error_at(self.0[square.row].0, reason)
        };
        let mut problem = Problem::new(self.0.len())?;
        // For the squares of each colour, since a board may be shaded: the open mark, and a `#`.
        let mut open = [None; 2];
        let mut hashes = [None; 2];
        for (square, mark) in self.squares() {
            let colour = (square.row + square.column) % 2;
            match mark {
                b'Q' => problem.place(square).map_err(|it| error_at(self.0[square.row].0, it))?,
                b'x' | b'#' => problem = problem.block(square.row, square.column)?,
                _ if is_empty(mark) && *open[colour].get_or_insert(mark) == mark => {}
                _ => return Err(unclear(square, "a queen, an open square or a blocked one")),
            }
            hashes[colour] = hashes[colour].or((mark == b'#').then_some(square));
        }
        match (hashes, open) {
            ([Some(square), None], [None, Some(_)]) | ([None, Some(square)], [Some(_), None]) => {
                Err(unclear(square, "a blocked square or the board's shading"))
            }
            _ => Ok(problem),
        }
    }
}
