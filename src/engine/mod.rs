//! The searches and the counters.

pub(crate) mod cover;
pub(crate) mod halves;
pub(crate) mod local;
pub(crate) mod symmetric;
