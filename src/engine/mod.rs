//! The searches and the counters.

#[allow(dead_code)]
pub(crate) mod colours;
pub(crate) mod cover;
pub(crate) mod halves;
pub(crate) mod local;
pub(crate) mod symmetric;
