//! A problem as serde sees it.

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::board::{Diagonal, Square};
use crate::error::Error;

/// The size and the constraints of a problem, which are checked only when they become a `Problem`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Problem", expecting = "a problem", deny_unknown_fields)]
pub(super) struct Parts {
    size: usize,
    #[serde(default)]
    queens: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
    #[serde(default)]
    excluded: Vec<Diagonal>,
}

impl From<Problem> for Parts {
    fn from(problem: Problem) -> Self {
        Self {
            size: problem.size(),
            queens: problem.queens().collect(),
            blocked: problem.blocked().collect(),
            excluded: problem.excluded().collect(),
        }
    }
}

impl TryFrom<Parts> for Problem {
    type Error = Error;

    fn try_from(parts: Parts) -> Result<Self, Error> {
        let mut problem = Self::new(parts.size)?;
        for queen in parts.queens {
            problem.place(queen)?;
        }
        for Square { row, column } in parts.blocked {
            problem = problem.block(row, column)?;
        }
        parts.excluded.into_iter().try_fold(problem, Self::exclude)
    }
}
