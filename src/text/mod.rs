//! Reading and writing boards and problems.

#[cfg(feature = "read")]
mod batch;
mod format;
mod notation;
#[cfg(feature = "read")]
mod read;
mod write;

pub use format::Format;
#[cfg(feature = "read")]
pub use read::{BoardReader, Form, Verdict};
pub use write::BoardWriter;
