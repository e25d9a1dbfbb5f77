//! The ways to divide a count into units, and their names.

use std::fmt;
use std::str::FromStr;

use super::colours::Colours;
use super::count::CountPlan;
use super::division::Division;
use super::halves::Halves;
use super::prefixes::{MAX_WHOLE_SIZE, Prefixes};
use crate::error::Error;
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// The smallest board that has four quadrants, and so units by halves.
const LEAST_HALVED_SIZE: usize = 4;

/// What stored counts call the prefixes of a small empty board, which are one unit.
const WHOLE: &str = "whole";

/// The least number of branches in a stored count, and of batches. A journal records whole batches,
/// so more would lose less work in a crash. But they would fix more rows, and so prune less.
const STORED_BATCHES: u64 = 1024;

/// A way to divide a count into units of work, for [`Counter::method`](crate::Counter::method).
/// Halves and colours share no search, so each can confirm the other.
///
/// It displays as its name in lower case, and parses from that in either case, or from `colors`.
///
/// ```
/// use queens::Method;
///
/// assert_eq!("halves".parse::<Method>()?, Method::Halves);
/// assert_eq!(Method::Colours.to_string(), "colours");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Matches top halves with bottom halves. For empty boards up to n = 32.
    Halves,
    /// Places the queens of the white and the black squares apart. For any problem up to n = 32.
    Colours,
    /// As `Branches`, but it numbers every choice of the first squares, safe or not. So it divides
    /// a count badly if the first rows leave little choice.
    Prefixes,
    /// Places the first few queens in every safe way, and counts below each by whatever is quickest.
    /// For any problem, and the quickest method where solutions are few.
    Branches,
}

impl Method {
    /// The method that divides a count as `plan` does. The units of branches are searches, so they
    /// also suit a count that one search has done.
    pub(crate) fn of(plan: CountPlan) -> Self {
        match plan {
            CountPlan::Colours => Self::Colours,
            CountPlan::Counted(_) | CountPlan::Branches { .. } => Self::Branches,
        }
    }

    /// The units of a stored count of `problem`, which this method [can count](Self::check).
    pub(crate) fn divide(self, problem: &Problem) -> Box<dyn Division> {
        match self {
            _ if self.stored_name(problem) == WHOLE => Box::new(Prefixes::whole(problem)),
            Self::Halves => Box::new(Halves::new(problem.size())),
            Self::Colours => Box::new(Colours::new(problem)),
            Self::Branches => Box::new(Prefixes::branches(problem, STORED_BATCHES)),
            Self::Prefixes => Box::new(Prefixes::new(problem, 1, STORED_BATCHES)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Halves => "halves",
            Self::Colours => "colours",
            Self::Branches => "branches",
            Self::Prefixes => "prefixes",
        }
    }

    /// The name of its division of `problem` in shards and journals.
    pub(crate) fn stored_name(self, problem: &Problem) -> &'static str {
        let is_whole = !problem.is_constrained()
            && match self {
                Self::Halves => problem.size() < LEAST_HALVED_SIZE,
                Self::Colours => false,
                Self::Branches | Self::Prefixes => problem.size() <= MAX_WHOLE_SIZE,
            };
        if is_whole { WHOLE } else { self.name() }
    }

    /// The method that gives the division with this [stored name](Self::stored_name).
    pub(crate) fn from_stored_name(name: &str) -> Option<Self> {
        if name == WHOLE { Some(Self::Prefixes) } else { name.parse().ok() }
    }

    /// Checks that this method can divide `problem`.
    pub(crate) fn check(self, problem: &Problem) -> Result<(), Error> {
        let is_wide = problem.size() > MAX_WIDTH;
        let needs = match self {
            Self::Halves if is_wide || problem.is_constrained() => {
                "an empty board of size 32 at most"
            }
            Self::Colours if is_wide => "a board of size 32 at most",
            _ => return Ok(()),
        };
        Err(Error::WrongMethod { method: self.name(), needs })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "halves" => Ok(Self::Halves),
            "colours" | "colors" => Ok(Self::Colours),
            "branches" => Ok(Self::Branches),
            "prefixes" => Ok(Self::Prefixes),
            _ => {
                let expected = "the method branches, halves, colours or prefixes";
                Err(Error::UnknownName { name: name.to_owned(), expected })
            }
        }
    }
}
