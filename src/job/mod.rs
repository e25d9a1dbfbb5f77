//! Long counts: progress, cancellation, journals, and shards for a cluster.

mod counter;
mod file;
mod journal;
mod json;
mod merge;
mod record;
mod shard;
mod steps;
mod subject;

pub use counter::{Counter, Progress};
pub use merge::Merger;
pub use shard::{Shard, ShardCount};
