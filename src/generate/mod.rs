//! Boards and puzzles that are made from a seed.

mod chain;
mod puzzle;
mod random;
mod ranks;

pub use puzzle::MAX_PUZZLE_SIZE;
pub use random::Random;
