//! Long counts: progress, cancellation, journals, and shards for a cluster.

mod counter;
mod journal;
mod merge;
mod method;
mod prefixes;
mod record;
mod shard;
mod steps;

pub use counter::{Counter, Progress};
pub use merge::Merger;
pub use shard::{Shard, ShardCount};
