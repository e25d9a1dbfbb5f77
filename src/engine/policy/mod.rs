//! The choices between engines, with their thresholds. An engine tunes its own insides.
//!
//! | File | Chooses | By |
//! |---|---|---|
//! | `search` | Who probes and lists the subtrees that an iterator comes to | What the search has cost so far |
//! | `count` | Who counts a subtree, and so how a stored count is divided | Estimates of each engine's time |
//! | `routes` | Where a far `nth` or `count` of an empty board starts from | The mirror symmetry |
//! | `repeatable` | How solutions in any order and random boards are found | The problem, and repeatable estimates |
//!
//! No choice changes a count or the lexicographic order. Those of `count` and `repeatable` do
//! change what a shard holds and what a seed gives, so they depend on neither the kernel, the
//! machine nor the build.

mod count;
mod repeatable;
mod routes;
mod search;

pub(crate) use count::*;
pub(crate) use repeatable::*;
pub(crate) use routes::*;
pub(crate) use search::*;
