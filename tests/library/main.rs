//! The three calls, and the adapters on top of them. One binary, so that it links once.

mod adapters;
mod answers;
mod cancelling;
#[path = "../common/mod.rs"]
mod common;
mod counter;
mod docs;
mod errors;
mod journals;
mod laziness;
mod methods;
mod order;
mod parallel;
mod prune;
mod published;
mod shards;
mod specializations;
