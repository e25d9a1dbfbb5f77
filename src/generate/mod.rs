//! Boards and puzzles that are made from a seed.

mod puzzle;
mod random;

pub use puzzle::MAX_PUZZLE_SIZE;
pub use random::Random;
