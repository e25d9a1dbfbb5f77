//! The explicit stack, and the searches that find placements.

pub(crate) mod cover;
pub(crate) mod local;
mod stack;
mod wide;

pub(crate) use stack::{Rules, Stack, Stop, Visit};
pub(crate) use wide::Wide;
