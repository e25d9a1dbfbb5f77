//! All the solutions of a problem that has few, in order.
//!
//! The exact-cover search lists rare solutions far quicker in its own order than when it is asked
//! about one prefix after another. Whether they are few shows only at the end, so a catalogue is
//! compiled on the side, with a share of the work, until it is complete or too large.

use std::sync::Arc;

use crate::engine::cover::{Cover, OverBudget};
use crate::parallel::Effort;

/// The most queens in the solutions of a catalogue, at 8 bytes each.
const MAX_QUEENS: usize = 1 << 20;

/// Each solution is held as the columns of its open rows.
#[derive(Clone, Debug)]
pub(super) enum Catalogue {
    Unstarted,
    Compiling { cover: Box<Cover>, found: Vec<Vec<usize>> },
    Complete(Arc<[Vec<usize>]>),
    TooLarge,
}

impl Catalogue {
    /// The catalogue of what `cover` finds, if the problem is small enough to have one.
    pub(super) fn of(cover: Option<Cover>) -> Self {
        cover.map_or(Self::TooLarge, |cover| Self::Compiling {
            cover: cover.into(),
            found: Vec::new(),
        })
    }

    /// Goes on compiling until the work spent on it in all has passed `budget`.
    pub(super) fn compile(&mut self, budget: u64, effort: Effort<'_>) {
        while let Self::Compiling { cover, found } = self {
            match cover.advance_within(budget, effort) {
                Ok(true) => {
                    found.push(cover.columns().collect());
                    if found.len() * found[0].len() > MAX_QUEENS {
                        *self = Self::TooLarge;
                    }
                }
                Ok(false) => {
                    found.sort_unstable();
                    *self = Self::Complete(std::mem::take(found).into());
                }
                Err(OverBudget) => return,
            }
        }
    }

    /// How many solutions start with `prefix`, if the catalogue is complete.
    pub(super) fn count(&self, prefix: &[usize]) -> Option<u128> {
        let Self::Complete(all) = self else { return None };
        let rest = &all[all.partition_point(|solution| solution[..] < *prefix)..];
        Some(rest.partition_point(|solution| solution.starts_with(prefix)) as u128)
    }
}
