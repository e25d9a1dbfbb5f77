//! What a stored count is of, and how two differ.

use crate::board::Diagonal;
use crate::engine::{CLASS_WEIGHT, Method};
use crate::error::Error;
use crate::problem::Problem;

pub(super) const SOLUTIONS: &str = "solutions";
pub(super) const CLASSES: &str = "eighths of classes";

/// The most characters of a field that an error shows.
const EXCERPT_LENGTH: usize = 80;

/// What is counted, and how the work is divided. Sums can be added only if this is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    /// The size and each constraint, in a fixed order.
    pub(super) problem: String,
    /// [`SOLUTIONS`] or [`CLASSES`].
    pub(super) counts: &'static str,
    /// The name of the division, a slash, and the number of units.
    pub(super) division: String,
}

impl Subject {
    pub(super) fn new(problem: &Problem, fundamental: bool, method: Method, units: u64) -> Self {
        let queens = problem.queens().map(|at| format!(" queen={},{}", at.row, at.column));
        let blocked = problem.blocked().map(|at| format!(" block={},{}", at.row, at.column));
        let excluded = problem.excluded().map(|diagonal| match diagonal {
            Diagonal::Sum(sum) => format!(" sum={sum}"),
            Diagonal::Difference(difference) => format!(" difference={difference}"),
        });
        let mut description = format!("n={}", problem.size());
        description.extend(queens.chain(blocked).chain(excluded));
        Self {
            problem: description,
            counts: if fundamental { CLASSES } else { SOLUTIONS },
            division: format!("{}/{units}", method.stored_name(problem)),
        }
    }

    /// The method of the division, if this release knows it.
    pub(super) fn method(&self) -> Option<Method> {
        let (name, _units) = self.division.split_once('/')?;
        Method::from_stored_name(name)
    }

    /// The number of solutions or of classes, from the sum of the values of all units.
    pub(super) fn total(&self, sum: u128) -> Result<u128, Error> {
        let weight = if self.counts == CLASSES { CLASS_WEIGHT } else { 1 };
        if !sum.is_multiple_of(weight) {
            let reason = format!("the parts add up to {sum} {CLASSES}, which is no whole number");
            return Err(Error::ShardsDisagree { reason, methods: None });
        }
        Ok(sum / weight)
    }

    /// The methods of this and of `other`, if the two are the same count but for their methods.
    pub(super) fn differing_methods(&self, other: &Self) -> Option<[Method; 2]> {
        let methods = [self.method()?, other.method()?];
        let is_same_count = self.problem == other.problem && self.counts == other.counts;
        (is_same_count && methods[0] != methods[1]).then_some(methods)
    }

    /// The first thing in which this differs from `expected`, in words.
    pub(super) fn difference(&self, expected: &Self) -> Option<String> {
        if self.problem != expected.problem {
            Some(format!("its problem is {}", contrast(&self.problem, &expected.problem)))
        } else if self.counts != expected.counts {
            Some(format!("it counts {}", contrast(self.counts, expected.counts)))
        } else if self.division != expected.division {
            let divisions = contrast(&self.division, &expected.division);
            Some(match self.differing_methods(expected) {
                Some([method, _]) => {
                    format!("its division is {divisions}, as its method is {method}")
                }
                None => format!("its division is {divisions}"),
            })
        } else {
            None
        }
    }
}

/// `"found", not "expected"`. Long texts are shown from a little before where they part.
fn contrast(found: &str, expected: &str) -> String {
    let shared = found.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
    let first = shared.saturating_sub(EXCERPT_LENGTH / 2);
    format!("{:?}, not {:?}", excerpt(found, first), excerpt(expected, first))
}

/// Some characters of `text`, from the one with index `first`.
pub(super) fn excerpt(text: &str, first: usize) -> String {
    let mut rest = text.chars().skip(first);
    let shown: String = rest.by_ref().take(EXCERPT_LENGTH).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown}{}", dots(first > 0), dots(rest.next().is_some()))
}
