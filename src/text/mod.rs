//! Reading and writing boards and problems.

mod batch;
mod format;
mod notation;
mod read;
mod write;

pub use format::Format;
pub use read::{BoardReader, Form, Verdict};
pub use write::BoardWriter;
