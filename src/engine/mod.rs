//! The [`Solver`], and the engines behind it.
//!
//! | Engine | Is quick on |
//! |---|---|
//! | `backtrack` | Low subtrees of boards up to n = 32 |
//! | `cover` | Rare solutions, and wider boards |
//! | `local` | One solution of a huge board |
//! | `halves` | The count of an empty board, up to n = 17 |
//! | `colours` | Every other large count |
//!
//! An engine knows nothing of iterators, or of when it is used. That is in `policy`.
//!
//! A long count is divided into units by a [`Method`]: by `halves`, by `colours`, or by `prefixes`,
//! whose units go back to the solver.

mod backtrack;
mod colours;
mod count;
mod cover;
mod division;
mod halves;
mod listed;
mod local;
mod method;
pub(crate) mod policy;
mod prefixes;
mod solver;
mod symmetric;
mod unordered;

pub(crate) use backtrack::{Node, RowMasks};
pub(crate) use count::{Plan, QuickTotal, check_countable, count_classes, stored_split};
pub(crate) use cover::{Cover, Outcome};
pub(crate) use division::{Batch, CLASS_WEIGHT, Division, Selection};
pub(crate) use listed::Listed;
pub use method::Method;
pub(crate) use method::Split;
pub(crate) use solver::Solver;
pub(crate) use unordered::{Next, Unordered};
