//! Place n queens on an n×n board so that none attacks another.
//!
//! ```
//! use queens::{Solutions, SolutionsExt};
//!
//! for board in Solutions::new(8).take(3).boards() {
//!     println!("{board}\n");
//! }
//! assert_eq!(Solutions::new(4).next(), Some(vec![1, 3, 0, 2]));
//! assert_eq!(Solutions::new(16).count(), 14_772_512);
//! ```
//!
//! [`Solutions`] is a lazy iterator of *placements*, in lexicographic order. A placement is a
//! `Vec<usize>` whose element r is the column of the queen in row r. Both count from 0, and row 0
//! is the top row.
//!
//! **For a large board, use [`solve`] or [`AnyOrder`].** The *least* solution is hard to find.
//! [`Solutions`] reaches n = 61, mostly within a second, though n = 42, 58 and 59 take seconds and
//! n = 48 a quarter of an hour. Past 61 it panics, while `queens::solve(1000)` answers at once.
//!
//! | To | Use |
//! |---|---|
//! | Iterate, take the first few, or count | [`Solutions`] |
//! | Print boards, or keep one of each symmetry class | [`SolutionsExt`], [`Board`] |
//! | Get boards of any size, up to [`MAX_SIZE`] | [`solve`], [`AnyOrder`] |
//! | Give queens, block squares or exclude diagonals | [`Problem`], [`Problem::solve`] |
//! | Search under a rule of your own | [`Solutions::prune`] |
//! | Draw random boards, or make a puzzle | [`Problem::random`], [`Problem::puzzle`] |
//! | Watch, cancel, resume or distribute a long count | [`Counter`], [`Merger`] |
//! | Stop a hard search, and go on later | [`Solutions::try_next`] |
//! | Read and write boards as text or SVG | [`BoardReader`], [`BoardWriter`], [`Format`] |
//! | Learn or teach the search | [`Trace`], [`mod@reference`] |
//!
//! # Features
//!
//! | Feature or variable | Effect |
//! |---|---|
//! | `parallel` (default) | Large counts and skips share as many threads as rayon's current pool has, and [`Solutions`] has `into_par_iter`. Outside any pool, the first large count starts rayon's global pool, so configure that one earlier. Small counts start no thread |
//! | `read` (default) | [`BoardReader`], [`Problem::read`], and `str::parse` for boards and problems |
//! | `counter` (default) | [`Counter`], with its methods, journals, shards and errors |
//! | `serde` | A [`Board`] is its list of columns, and [`Square`], [`Diagonal`] and [`Problem`] round-trip |
//! | `cli` | Builds the `queens` command |
//! | `RAYON_NUM_THREADS=T` | The size of rayon's global pool, up to 1,024. It otherwise has a thread for each core |
//! | `QUEENS_SIMD=scalar\|portable\|neon\|avx2\|avx512` | Caps the vector kernel, which is otherwise the best that the CPU has. Any other value is ignored |
//!
//! Cargo's default release profile gets full speed, with no `target-cpu` or other compiler flag.
//! A profile that optimises for size, with `opt-level = "s"`, is up to four times as slow. A debug
//! build has no vector code, and searches about as fast as a plain backtracker. In either case,
//! `opt-level = 3` for this package alone restores the speed:
//!
//! ```toml
//! [profile.release.package.queens]    # or [profile.dev.package.queens]
//! opt-level = 3
//! ```

mod bits;
mod board;
mod engine;
mod error;
mod generate;
mod iter;
#[cfg(feature = "counter")]
mod job;
mod lazy;
mod parallel;
mod problem;
pub mod reference;
mod rng;
mod simd;
mod text;

pub use board::{Board, Diagonal, Line, MAX_SIZE, Square, Symmetry};
#[cfg(feature = "counter")]
pub use engine::Method;
pub use error::Error;
pub use generate::{MAX_PUZZLE_SIZE, Random};
#[cfg(feature = "parallel")]
pub use iter::ParallelSolutions;
pub use iter::{
    AnyOrder, Boards, Fundamental, Prune, Solutions, SolutionsExt, Step, Trace, solve,
    solve_n_queens, total_n_queens,
};
#[cfg(feature = "counter")]
pub use job::{Counter, Merger, Progress, Shard, ShardCount};
pub use problem::Problem;
#[cfg(feature = "read")]
pub use text::{BoardReader, Form, Verdict};
pub use text::{BoardWriter, Format};

/// The Rust blocks of the README and the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[cfg_attr(feature = "parallel", doc = include_str!("../docs/iterators.md"))]
struct Manual;
