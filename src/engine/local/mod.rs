//! One solution of a large problem, in O(n).
//!
//! Random swaps ([`swaps`]) settle a roomy board at once. What stops them is a *tight* row or
//! column, with so few squares that they never hit one. Such lines are handed to the complete
//! search, alone: either it seats them before the next attempt, or it proves that nothing can.

mod matching;
mod swaps;
mod window;

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use matching::has_matching;
pub(crate) use swaps::{below, shuffle};
pub(crate) use window::Window;

use super::cover::{Cover, OverBudget};
use crate::board::Square;
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem, at_most};

/// How many swaps may pass without progress in the first attempt, on top of one for each open row.
/// More solves sparser problems, and delays the proofs. Each attempt has four times as many.
const FIRST_PATIENCE: u64 = 1 << 12;
const MAX_PATIENCE: u64 = 1 << 22;

/// A line is tight if it has at most this many squares, and they are at most a quarter of it.
const TIGHT: usize = 256;

/// How many of an attempt's stranded pairs are checked for tight lines, at O(n) each.
const SUSPECTS: usize = 1024;

/// The work that the complete search may spend on the tight lines.
const TIGHT_BUDGET: u64 = 1 << 16;

/// What came of a local search.
#[derive(Debug)]
pub(crate) enum Outcome {
    /// A solution, seen through a window that is still shut.
    Solved(Window),
    /// A proof that there is none.
    Unsolvable,
    /// Neither: only a complete search can tell.
    Undecided,
}

/// Looks for a solution, in a bounded number of attempts.
pub(crate) fn solve(problem: &Problem, rng: &mut Rng) -> Outcome {
    let height = problem.open_rows();
    let mut tight = TightLines::default();
    // The larger the board, the worse the complete search that comes next.
    for attempt in 0..height.ilog2().saturating_sub(4).max(2) {
        let mut open = OpenSquares::new(problem);
        let Some(seated) = tight.seat(problem.size(), rng) else { return Outcome::Unsolvable };
        open.place(&seated);
        let patience = (FIRST_PATIENCE << (2 * attempt)).min(MAX_PATIENCE) as usize + height;
        let Err(stranded) = swaps::seat_all(&mut open, patience, rng) else {
            return Outcome::Solved(Window::shut(problem, open, &seated));
        };
        drop(open);
        tight.extend(&OpenSquares::new(problem), &stranded);
    }
    Outcome::Undecided
}

/// Rows and columns with few squares, and those squares.
#[derive(Debug, Default)]
struct TightLines {
    rows: BTreeSet<usize>,
    columns: BTreeSet<usize>,
    squares: BTreeSet<Square>,
}

impl TightLines {
    /// Adds the tight ones among the rows and columns of `stranded`, and among those that are
    /// mostly blocked. Of lines that compete for a few squares, only one may be stranded.
    fn extend(&mut self, open: &OpenSquares, stranded: &[Square]) {
        let limit = TIGHT.min(open.rows.len() / 4);
        let suspects = |line_of: fn(Square) -> usize, open_lines: &[usize]| {
            let mut lines: BTreeSet<_> =
                stranded.iter().rev().take(SUSPECTS).map(|&square| line_of(square)).collect();
            let blocked = open.problem().blocked().map(line_of).counts();
            let is_mostly_blocked = |line: &&usize| {
                blocked.get(line).is_some_and(|&squares| squares > open_lines.len() / 2)
            };
            lines.extend(open_lines.iter().filter(is_mostly_blocked));
            lines
        };
        for row in suspects(|square| square.row, &open.rows) {
            if let Some(squares) = at_most(limit, open.squares_in_row(row)) {
                self.rows.insert(row);
                self.squares.extend(squares);
            }
        }
        for column in suspects(|square| square.column, &open.columns) {
            if let Some(squares) = at_most(limit, open.squares_in_column(column)) {
                self.columns.insert(column);
                self.squares.extend(squares);
            }
        }
    }

    /// Queens for these lines, chosen at random, or `None` if there can be none.
    ///
    /// If that is costly, the board is sparse all over. Then it forgets the lines and seats none,
    /// as the swaps need only more patience.
    fn seat(&mut self, size: usize, rng: &mut Rng) -> Option<Vec<Square>> {
        if self.rows.is_empty() && self.columns.is_empty() {
            return Some(Vec::new());
        }
        let by_row = self.squares.iter().map(|square| (square.row, square.column));
        let by_column = by_row.clone().map(|(row, column)| (column, row));
        if !has_matching(&self.rows, by_row) || !has_matching(&self.columns, by_column) {
            return None;
        }
        let mut squares = Vec::from_iter(self.squares.iter().copied());
        shuffle(&mut squares, rng);
        let [rows, columns] = [&self.rows, &self.columns].map(|set| Vec::from_iter(set.clone()));
        let mut cover = Cover::new(size, &rows, &columns, squares);
        match cover.advance_within(TIGHT_BUDGET, Effort::FULL) {
            Ok(is_solved) => is_solved.then(|| cover.queens().collect()),
            Err(OverBudget) => {
                *self = Self::default();
                Some(Vec::new())
            }
        }
    }
}
