//! Place n queens on an n×n board so that none attacks another.
//!
//! ```
//! use queens::{Solutions, SolutionsExt};
//!
//! for board in Solutions::new(8).take(3).boards() {
//!     println!("{board}\n");
//! }
//! assert_eq!(Solutions::new(4).next(), Some(vec![1, 3, 0, 2]));
//! assert_eq!(Solutions::new(12).count(), 14_200);
//! ```
//!
//! A *placement* is a `Vec<usize>` whose element r is the column of the queen in row r. Both
//! count from 0, and row 0 is the top row.

mod board;
mod count;
mod error;
mod generate;
mod iter;
mod job;
mod kernel;
mod parallel;
mod problem;
pub mod reference;
mod search;
mod text;

pub use board::{Board, Diagonal, Line, MAX_SIZE, Square, Symmetry};
pub use error::Error;
pub use generate::*;
pub use iter::*;
pub use job::{Counter, Merger, Progress, Shard, ShardCount};
pub use problem::Problem;
pub use text::*;
