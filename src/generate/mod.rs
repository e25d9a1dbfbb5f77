//! Random boards and puzzles.
