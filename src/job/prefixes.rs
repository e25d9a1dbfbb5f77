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

use crate::engine::{Division, UnitCounter, fixed_points};
use crate::iter::Solutions;
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem};

const MAX_DEPTH: usize = 20;
const ROWS_LEFT: usize = 12;
const MAX_UNITS: u64 = 1 << 20;

pub(super) struct Prefixes {
    problem: Problem,
    /// The columns of the open squares in each of the d rows.
    choices: Vec<Vec<usize>>,
    units: u64,
}

impl Prefixes {
    /// One unit, which chooses nothing.
    pub(super) fn whole(problem: &Problem) -> Self {
        Self { problem: problem.clone(), choices: Vec::new(), units: 1 }
    }

    pub(super) fn new(problem: &Problem) -> Self {
        let open = OpenSquares::new(problem);
        let deepest = open.rows.len().saturating_sub(ROWS_LEFT).min(MAX_DEPTH);
        let mut division = Self::whole(problem);
        for &row in &open.rows[..deepest] {
            let columns: Vec<_> = open.squares_in_row(row).map(|square| square.column).collect();
            let units = division.units * columns.len() as u64;
            if units > MAX_UNITS {
                break;
            }
            division.choices.push(columns);
            division.units = units;
        }
        division
    }

    /// The columns that `unit` chooses.
    fn prefix(&self, mut unit: u64) -> Vec<usize> {
        let mut prefix = vec![0; self.choices.len()];
        for (column, choices) in prefix.iter_mut().zip(&self.choices).rev() {
            *column = choices[(unit % choices.len() as u64) as usize];
            unit /= choices.len() as u64;
        }
        prefix
    }
}

impl Division for Prefixes {
    fn units(&self) -> u64 {
        self.units
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        Box::new(Worker { division: self, solutions: self.problem.solutions() })
    }
}

struct Worker<'a> {
    division: &'a Prefixes,
    solutions: Solutions,
}

impl UnitCounter for Worker<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        self.solutions.count_below(&self.division.prefix(unit), effort).unwrap_or(0)
    }

    /// An empty board is only ever counted [whole](Prefixes::whole).
    fn fixed_points(&self, _: u64, effort: Effort<'_>) -> u128 {
        fixed_points(self.division.problem.size(), &[u32::MAX; 16], effort)
    }
}
