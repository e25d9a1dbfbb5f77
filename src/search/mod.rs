//! The explicit stack, and the searches that find placements.

mod catalogue;
pub(crate) mod cover;
mod cursor;
mod escort;
mod guide;
mod guided;
pub(crate) mod local;
mod lookahead;
mod narrow;
mod skip;
mod stack;
mod wide;

pub(crate) use cursor::Cursor;
pub(crate) use stack::{Rules, Stack, Stop, Visit};
