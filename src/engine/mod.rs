//! The [`Solver`], and the engines behind it.
//!
//! | Engine | Is quick on |
//! |---|---|
//! | `backtrack` | Low subtrees of boards up to n = 32 |
//! | `cover` | Rare solutions, and wider boards |
//! | `local` | One solution of a huge board |
//! | `halves` | The count of an empty board, up to n = 18 |
//! | `colours` | Every other large count |
//!
//! An engine knows nothing of iterators, or of when it is used. That is all in `policy`.

mod backtrack;
mod colours;
mod count;
mod cover;
mod division;
mod halves;
mod listed;
mod local;
pub(crate) mod policy;
mod solver;
mod symmetric;
mod unordered;

pub(crate) use backtrack::RowMasks;
pub(crate) use count::CountPlan;
pub use count::Method;
pub(crate) use cover::Cover;
pub(crate) use division::{CLASS_WEIGHT, Division, Selection, UnitCounter};
pub(crate) use listed::Listed;
pub(crate) use solver::Solver;
pub(crate) use symmetric::fixed_points;
pub(crate) use unordered::{Next, Unordered};
