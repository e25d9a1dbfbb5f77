//! Which division a count uses, and the names under which stored counts know them.

use super::prefixes::Prefixes;
use crate::engine::policy::{self, CountBy};
use crate::engine::{Division, Method};
use crate::error::Error;
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// The divisions whose units `docs/stored-counts.md` defines for all later releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    Whole,
    By(Method),
    Prefixes,
}

const NAMES: [(&str, Stored); 4] = [
    ("whole", Stored::Whole),
    ("halves", Stored::By(Method::Halves)),
    ("colours", Stored::By(Method::Colours)),
    ("prefixes", Stored::Prefixes),
];

/// A shard of a smaller empty board is `whole`, unless a method is named.
const FIRST_HALVED: usize = 14;

impl Stored {
    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES.into_iter().find_map(|(known, stored)| (known == name).then_some(stored))
    }

    pub(super) fn name(self) -> &'static str {
        let name = NAMES.into_iter().find_map(|(name, stored)| (stored == self).then_some(name));
        name.expect("each has a name")
    }

    /// How the command asks for it.
    pub(super) fn flag(self) -> String {
        match self {
            Self::Whole | Self::Prefixes => "no --method".to_owned(),
            Self::By(_) => format!("--method {}", self.name()),
        }
    }

    /// The division of a shard that names no method. Its line must merge with those of any
    /// release, so this never changes.
    pub(super) fn of_shard(problem: &Problem) -> Self {
        match problem.size() {
            _ if problem.is_constrained() => Self::Prefixes,
            ..FIRST_HALVED => Self::Whole,
            _ => Self::By(Method::Halves),
        }
    }

    /// The quickest division of `problem`, if it is an empty board.
    pub(super) fn of_empty_board(problem: &Problem) -> Option<Self> {
        policy::for_empty_board(problem).map(|choice| match choice {
            CountBy::Method(method) => Self::By(method),
            _ => Self::Whole,
        })
    }

    pub(super) fn of_method(method: Method, problem: &Problem) -> Self {
        // These boards are too small to have four quadrants.
        let is_tiny = problem.size() < 4 && !problem.is_constrained();
        if method == Method::Halves && is_tiny { Self::Whole } else { Self::By(method) }
    }

    /// Checks that it can count `problem`.
    pub(super) fn check(self, problem: &Problem) -> Result<(), Error> {
        let (n, is_empty) = (problem.size(), !problem.is_constrained());
        let (fits, needs) = match self {
            Self::Whole => (is_empty && n < FIRST_HALVED, "a small empty board"),
            Self::By(Method::Halves) => {
                (is_empty && (4..=MAX_WIDTH).contains(&n), "an empty board of size 32 at most")
            }
            Self::By(Method::Colours) => (n <= MAX_WIDTH, "a board of size 32 at most"),
            Self::Prefixes => (!is_empty, "a problem with constraints"),
        };
        fits.then_some(()).ok_or(Error::WrongMethod { method: self.name(), needs })
    }

    pub(super) fn divide(self, problem: &Problem) -> Box<dyn Division> {
        match self {
            Self::Whole => Box::new(Prefixes::whole(problem)),
            Self::By(method) => method.divide(problem),
            Self::Prefixes => Box::new(Prefixes::new(problem)),
        }
    }
}
