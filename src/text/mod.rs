//! Reading and writing boards and problems.

#[cfg(feature = "read")]
mod batch;
mod format;
mod notation;
#[cfg(feature = "read")]
mod read;
mod write;

pub use format::Format;
pub use write::BoardWriter;
#[cfg(feature = "read")]
pub use {format::Form, read::BoardReader, read::Verdict};
