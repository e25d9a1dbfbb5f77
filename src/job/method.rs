//! Which division a count uses, and the names under which stored counts know them.

use super::prefixes::Prefixes;
use crate::engine::{CountingEngine, Division};
use crate::error::Error;
use crate::kernel::MAX_WIDTH;
use crate::problem::Problem;

/// A way to count, for [`Counter::method`](crate::Counter::method). The two share no search, so
/// each can confirm the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Matches top halves with bottom halves. For empty boards up to n = 32.
    Halves,
    /// Places the queens of the white and the black squares apart. For any problem up to n = 32.
    Colours,
}

/// The divisions whose units `docs/stored-counts.md` defines for all later releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    Engine(CountingEngine),
    Prefixes,
}

const NAMES: [(&str, Stored); 4] = [
    ("whole", Stored::Engine(CountingEngine::Mirror)),
    ("halves", Stored::Engine(CountingEngine::Halves)),
    ("colours", Stored::Engine(CountingEngine::Colours)),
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
            Self::Engine(CountingEngine::Mirror) | Self::Prefixes => "no --method".to_owned(),
            Self::Engine(_) => format!("--method {}", self.name()),
        }
    }

    /// The division of a shard that names no method. Its line must merge with those of any
    /// release, so this never changes.
    pub(super) fn of_shard(problem: &Problem) -> Self {
        match problem.size() {
            _ if problem.is_constrained() => Self::Prefixes,
            ..FIRST_HALVED => Self::Engine(CountingEngine::Mirror),
            _ => Self::Engine(CountingEngine::Halves),
        }
    }

    pub(super) fn of_method(method: Method, problem: &Problem) -> Self {
        Self::Engine(match method {
            // These boards are too small to have four quadrants.
            Method::Halves if problem.size() < 4 && !problem.is_constrained() => {
                CountingEngine::Mirror
            }
            Method::Halves => CountingEngine::Halves,
            Method::Colours => CountingEngine::Colours,
        })
    }

    /// Checks that it can count `problem`.
    pub(super) fn check(self, problem: &Problem) -> Result<(), Error> {
        let (n, is_empty) = (problem.size(), !problem.is_constrained());
        let (fits, needs) = match self {
            Self::Engine(CountingEngine::Mirror) => {
                (is_empty && n < FIRST_HALVED, "a small empty board")
            }
            Self::Engine(CountingEngine::Halves) => {
                (is_empty && (4..=MAX_WIDTH).contains(&n), "an empty board of size 32 at most")
            }
            Self::Engine(CountingEngine::Colours) => (n <= MAX_WIDTH, "a board of size 32 at most"),
            Self::Prefixes => (!is_empty, "a problem with constraints"),
        };
        fits.then_some(()).ok_or(Error::WrongMethod { method: self.name(), needs })
    }

    pub(super) fn divide(self, problem: &Problem, fundamental: bool) -> Box<dyn Division> {
        match self {
            Self::Engine(engine) => engine.divide(problem, fundamental),
            Self::Prefixes => Box::new(Prefixes::new(problem)),
        }
    }
}
