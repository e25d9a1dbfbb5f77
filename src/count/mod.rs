//! Counting without building placements.

mod division;
mod mirror;
mod prefixes;
mod schedule;

pub(crate) use division::Division;
pub(crate) use schedule::Selection;

use crate::board::Symmetry;
use crate::{Error, Problem};

/// What each symmetry class adds to the values of a fundamental division.
pub(crate) const CLASS_WEIGHT: u128 = Symmetry::ALL.len() as u128;

/// The number of solutions.
pub(crate) fn total(problem: &Problem) -> u128 {
    let division = Division::of_solutions(problem);
    division.shortcut().unwrap_or_else(|| division.sum())
}

/// The number of symmetry classes, if `problem` is an empty board that can be counted.
pub(crate) fn classes(problem: &Problem) -> Result<u128, Error> {
    Ok(Division::new(problem, true)?.sum() / CLASS_WEIGHT)
}
