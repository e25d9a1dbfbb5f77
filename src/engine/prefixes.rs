//! Divides the solutions of any problem by their first queens.
//!
//! Call a square *open* if it is not blocked, not on an excluded diagonal, and not attacked by a
//! given queen. Take the first d open rows, where d is the greatest number for which
//!
//! - d is at most 20, and leaves at least 12 open rows (or is 0), and
//! - there are at most 2²⁰ ways to choose an open square in each of them.
//!
//! Unit u is the u-th of those ways in lexicographic order. Its value is the number of solutions
//! that have queens on the chosen squares. Stored counts depend on this definition.
//!
//! The units that share their first queens are neighbours, and make up one subtree. So a batch of
//! neighbours is counted as a few subtrees, and not unit by unit.

use std::iter::zip;
use std::ops::Range;

use itertools::Itertools;

use super::division::{Division, UnitCounter};
use super::solver::Solver;
use super::symmetric;
use crate::board::Square;
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem};
use crate::simd::MAX_WIDTH;

const MAX_DEPTH: usize = 20;
pub(super) const ROWS_LEFT: usize = 12;
const MAX_UNITS: u64 = 1 << 20;

/// An empty board up to this size is [one unit](Prefixes::whole).
pub(super) const MAX_WHOLE_SIZE: usize = 13;

pub(super) struct Prefixes {
    problem: Problem,
    /// The open squares of each of the d rows.
    choices: Vec<Vec<Square>>,
    /// The number of units in a batch.
    grain: u64,
}

impl Prefixes {
    /// One unit, which chooses nothing.
    pub(super) fn whole(problem: &Problem) -> Self {
        Self { problem: problem.clone(), choices: Vec::new(), grain: 1 }
    }

    /// Divides `problem`. A batch is the largest subtree of which there are at least `batches`.
    pub(super) fn new(problem: &Problem, batches: u64) -> Self {
        let open = OpenSquares::new(problem);
        let deepest = open.rows.len().saturating_sub(ROWS_LEFT).min(MAX_DEPTH);
        let mut division = Self::whole(problem);
        for &row in &open.rows[..deepest] {
            let squares = open.squares_in_row(row).collect_vec();
            if division.units() * squares.len() as u64 > MAX_UNITS {
                break;
            }
            division.choices.push(squares);
        }
        let largest = (division.units() / batches).max(1);
        let grain = division.subtree_sizes().find(|size| (1..=largest).contains(size));
        Self { grain: grain.unwrap_or(1), ..division }
    }

    /// For each number of queens from 0 to d, how many units share so many first queens.
    fn subtree_sizes(&self) -> impl Iterator<Item = u64> {
        let size = |rows: &[Vec<Square>]| rows.iter().map(|row| row.len() as u64).product();
        (0..=self.choices.len()).map(move |depth| size(&self.choices[depth..]))
    }

    /// The d squares that `unit` chooses, from the top down.
    fn queens(&self, mut unit: u64) -> Vec<Square> {
        let mut queens = Vec::with_capacity(self.choices.len());
        for squares in self.choices.iter().rev() {
            queens.push(squares[(unit % squares.len() as u64) as usize]);
            unit /= squares.len() as u64;
        }
        queens.reverse();
        queens
    }
}

impl Division for Prefixes {
    fn units(&self) -> u64 {
        self.choices.iter().map(|squares| squares.len() as u64).product()
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        let subtree_sizes = self.subtree_sizes().collect();
        Box::new(Worker {
            division: self,
            subtree_sizes,
            solver: Solver::new(self.problem.clone()),
        })
    }

    fn grain(&self) -> u64 {
        self.grain
    }
}

struct Worker<'a> {
    division: &'a Prefixes,
    /// As [`Prefixes::subtree_sizes`] gives them. The last is 1.
    subtree_sizes: Vec<u64>,
    /// It lasts from unit to unit, so that one proof of a dead end serves many.
    solver: Solver,
}

impl Worker<'_> {
    /// The number of solutions that have `queens`, which are in the first open rows.
    fn count_below(&mut self, queens: &[Square], effort: Effort<'_>) -> u128 {
        if queens.iter().array_combinations().any(|[upper, lower]| upper.attacks(*lower)) {
            return 0;
        }
        let prefix = queens.iter().map(|queen| queen.column).collect_vec();
        self.solver.count(&prefix, effort).unwrap_or(0)
    }
}

impl UnitCounter for Worker<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        self.count_below(&self.division.queens(unit), effort)
    }

    fn sum(&mut self, mut units: Range<u64>, effort: Effort<'_>) -> u128 {
        let mut sum = 0;
        while !units.is_empty() {
            // The largest subtree that starts at the first unit, and ends within the range.
            let fits =
                |&size: &u64| units.start.is_multiple_of(size) && units.start + size <= units.end;
            let depth = self.subtree_sizes.iter().position(fits).expect("a single unit fits");
            sum += self.count_below(&self.division.queens(units.start)[..depth], effort);
            units.start += self.subtree_sizes[depth];
        }
        sum
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        // On an empty board the chosen rows are all in the top half, as d is 5 at most.
        let mut allowed = [u32::MAX; MAX_WIDTH / 2];
        for (columns, queen) in zip(&mut allowed, self.division.queens(unit)) {
            *columns = 1 << queen.column;
        }
        symmetric::fixed_points(self.division.problem.size(), &allowed, effort)
    }
}
