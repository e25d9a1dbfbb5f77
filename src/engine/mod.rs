//! The [`Solver`], and the engines behind it.
//!
//! | Engine | Is quick on |
//! |---|---|
//! | `backtrack` | Low subtrees of boards up to n = 32 |
//! | `cover` | Rare solutions, and wider boards |
//! | `local` | One solution of a huge board |
//! | `colours` | Large counts up to n = 32 |
//! | `halves` | None: it is a second opinion on the count of an empty board |
//!
//! An engine knows nothing of iterators, or of when it is used. That is in `policy`.
//!
//! A long count is divided into units by `colours`, by `halves`, or by `prefixes`, whose
//! units go back to the solver.

mod backtrack;
mod colours;
mod count;
mod cover;
mod division;
#[cfg(feature = "counter")]
mod halves;
mod listed;
mod local;
#[cfg(feature = "counter")]
mod method;
pub(crate) mod policy;
mod prefixes;
mod solver;
mod symmetric;
mod unordered;

pub(crate) use backtrack::{Node, RowMasks};
pub(crate) use count::{check_countable, count_classes};
pub(crate) use cover::{Cover, Outcome};
pub(crate) use listed::Listed;
#[cfg(feature = "counter")]
pub use method::Method;
pub(crate) use solver::Solver;
pub(crate) use unordered::{Next, Unordered};
#[cfg(feature = "counter")]
pub(crate) use {
    count::CountPlan,
    division::{Batch, CLASS_WEIGHT, Division, Selection},
};
