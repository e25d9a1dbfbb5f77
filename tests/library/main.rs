//! The three calls, and the adapters on top of them. One binary, so that it links once.

mod adapters;
mod answers;
mod cancelling;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "counter")]
mod counter;
mod docs;
mod errors;
#[cfg(feature = "counter")]
mod journals;
mod laziness;
#[cfg(feature = "counter")]
mod methods;
mod order;
mod parallel;
mod prune;
mod published;
#[cfg(feature = "counter")]
mod shards;
mod specializations;
