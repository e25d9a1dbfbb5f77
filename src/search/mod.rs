//! The explicit stack, and the searches that find placements.

mod catalogue;
mod cursor;
mod escort;
mod guide;
mod guided;
mod lookahead;
mod narrow;
mod skip;
mod stack;
mod wide;

pub(crate) use cursor::Cursor;
pub(crate) use stack::{Rules, Stack, Stop, Visit};
