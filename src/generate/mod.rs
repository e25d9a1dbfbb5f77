//! Boards and puzzles that are made from a seed.

mod census;
mod puzzle;
mod random;

pub use puzzle::MAX_PUZZLE_SIZE;
pub use random::Random;
