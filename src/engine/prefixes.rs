//! Divides the solutions of any problem by their first queens.
//!
//! A *branch* has a safe queen in each of the first few open rows. The branches are listed, so rows
//! that leave no choice cost nothing. Below them a unit chooses a square in each of some more rows.
//! Those squares are only numbered, like the digits of a number, and may attack each other.
//!
//! ```text
//!   branches    0 2       0 3       ...
//!               / | \     / | \
//!   choices    0  1  2   0  1  2
//!   unit       0  1  2   3  4  5
//! ```
//!
//! The units that share their first queens are neighbours, and make up one subtree. So a batch of
//! neighbours is counted as a few subtrees, and not unit by unit.
//!
//! The method `branches` lists a thousand branches or more, and `prefixes` has just the empty branch.
//! `docs/stored-counts.md` defines their units, on which stored counts depend.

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

/// No unit fixes the last so many open rows, which are quick to search.
pub(super) const ROWS_LEFT: usize = 12;

const MAX_BRANCHES: usize = 1 << 16;
const MAX_CHOSEN_ROWS: usize = 20;
const MAX_UNITS: u64 = 1 << 20;

/// An empty board up to this size is [one unit](Prefixes::whole).
pub(super) const MAX_WHOLE_SIZE: usize = 13;

pub(super) struct Prefixes {
    problem: Problem,
    /// The queens of each branch, in lexicographic order. All branches have the same rows.
    branches: Vec<Vec<Square>>,
    /// For each chosen row, the squares to choose from.
    choices: Vec<Vec<Square>>,
    /// The number of units in a batch.
    grain: u64,
}

impl Prefixes {
    /// One unit, which chooses nothing.
    pub(super) fn whole(problem: &Problem) -> Self {
        Self { problem: problem.clone(), branches: vec![Vec::new()], choices: Vec::new(), grain: 1 }
    }

    /// Divides `problem` with a branch for each of so many `batches`, as far as it has them.
    pub(super) fn branches(problem: &Problem, batches: u64) -> Self {
        Self::new(problem, batches as usize, batches)
    }

    /// Divides `problem` into at least `least_branches`, if it can. A batch is the largest subtree
    /// of which there are at least `batches`.
    pub(super) fn new(problem: &Problem, least_branches: usize, batches: u64) -> Self {
        let open = OpenSquares::new(problem);
        let mut rows = &open.rows[..open.rows.len().saturating_sub(ROWS_LEFT)];
        let mut division = Self::whole(problem);
        while (1..least_branches).contains(&division.branches.len())
            && let [row, later @ ..] = rows
            && let Some(longer) = lengthen(&division.branches, &open, *row)
        {
            division.branches = longer;
            rows = later;
        }
        for &row in rows.iter().take(MAX_CHOSEN_ROWS) {
            let fits_a_branch =
                |&square: &Square| division.branches.iter().any(|queens| is_safe(square, queens));
            let squares = open.squares_in_row(row).filter(fits_a_branch);
            let squares = squares.take(MAX_UNITS as usize + 1).collect_vec();
            if division.units() * squares.len() as u64 > MAX_UNITS {
                break;
            }
            division.choices.push(squares);
        }
        let largest = (division.units() / batches).max(1);
        let grain = division.subtree_sizes().find(|size| (1..=largest).contains(size));
        Self { grain: grain.unwrap_or(1), ..division }
    }

    /// The number of units that share a branch, then that share their first choice too, and so on.
    /// The last number is 1.
    fn subtree_sizes(&self) -> impl Iterator<Item = u64> {
        (0..=self.choices.len()).map(|chosen| ways_to_choose(&self.choices[chosen..]))
    }

    /// The queens of `unit` from the top down: those of its branch, and its first so many choices.
    fn queens(&self, unit: u64, chosen: usize) -> Vec<Square> {
        let mut digits = self.subtree_sizes().map(|size| (unit / size) as usize);
        let branch = &self.branches[digits.next().expect("there is a size for a branch")];
        let choose = |(squares, digit): (&Vec<Square>, usize)| squares[digit % squares.len()];
        branch.iter().copied().chain(zip(&self.choices[..chosen], digits).map(choose)).collect()
    }
}

/// All ways to give one of the `branches` a safe queen in `row`, unless they are too many.
fn lengthen(branches: &[Vec<Square>], open: &OpenSquares, row: usize) -> Option<Vec<Vec<Square>>> {
    let longer = branches.iter().flat_map(|queens| {
        let safe = open.squares_in_row(row).filter(|&square| is_safe(square, queens));
        safe.map(|square| [queens.as_slice(), &[square]].concat())
    });
    let longer = longer.take(MAX_BRANCHES + 1).collect_vec();
    (longer.len() <= MAX_BRANCHES).then_some(longer)
}

fn is_safe(square: Square, queens: &[Square]) -> bool {
    !queens.iter().any(|queen| queen.attacks(square))
}

fn ways_to_choose(rows: &[Vec<Square>]) -> u64 {
    rows.iter().map(|squares| squares.len() as u64).product()
}

impl Division for Prefixes {
    fn units(&self) -> u64 {
        self.branches.len() as u64 * ways_to_choose(&self.choices)
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        Box::new(SubtreeCounter { division: self, solver: Solver::new(self.problem.clone()) })
    }

    fn grain(&self) -> u64 {
        self.grain
    }
}

struct SubtreeCounter<'a> {
    division: &'a Prefixes,
    /// It lasts from unit to unit, so that one proof of a dead end serves many.
    solver: Solver,
}

impl UnitCounter for SubtreeCounter<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        self.sum(unit..unit + 1, effort)
    }

    fn sum(&mut self, mut units: Range<u64>, effort: Effort<'_>) -> u128 {
        let mut sum = 0;
        while !units.is_empty() {
            // The largest subtree that starts at the first unit, and ends within the range.
            let fits =
                |&size: &u64| units.start.is_multiple_of(size) && units.start + size <= units.end;
            let (chosen, size) =
                self.division.subtree_sizes().find_position(fits).expect("a single unit fits");
            let queens = self.division.queens(units.start, chosen);
            let mut choices = queens.len() - chosen..queens.len();
            if choices.all(|index| is_safe(queens[index], &queens[..index])) {
                let prefix = queens.iter().map(|queen| queen.column).collect_vec();
                sum += self.solver.count(&prefix, effort).unwrap_or(0);
            }
            units.start += size;
        }
        sum
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        // On an empty board a unit has five queens at most, and all are in the top half.
        let mut allowed = [u32::MAX; MAX_WIDTH / 2];
        let queens = self.division.queens(unit, self.division.choices.len());
        for (columns, queen) in zip(&mut allowed, queens) {
            *columns = 1 << queen.column;
        }
        symmetric::fixed_points(self.division.problem.size(), &allowed, effort)
    }
}
