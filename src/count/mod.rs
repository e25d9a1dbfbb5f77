//! Counting without building placements.

mod counter;
mod division;
mod prefixes;
mod schedule;
mod symmetric;

pub(crate) use counter::total;
pub use counter::{Counter, Progress};
