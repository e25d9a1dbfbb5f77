//! Reading and writing boards and problems.

mod format;
mod notation;
mod read;
mod write;

pub use format::Format;
pub use read::{BoardReader, Verdict};
pub use write::BoardWriter;
