//! The public iterators, and the adapters that go on top of them.

mod any_order;
mod boards;
mod counting;
mod fundamental;
#[cfg(test)]
mod interruptions;
mod leetcode;
#[cfg(feature = "parallel")]
mod parallel;
mod solutions;
mod stack;
mod trace;

pub use any_order::{AnyOrder, solve};
pub use boards::Boards;
pub use fundamental::Fundamental;
pub use leetcode::{solve_n_queens, total_n_queens};
#[cfg(feature = "parallel")]
pub use parallel::ParallelSolutions;
pub use solutions::Solutions;
pub use trace::{Step, Trace};

/// Adapters for every iterator of placements.
pub trait SolutionsExt: Iterator<Item = Vec<usize>> + Sized {
    /// Turns each placement into a [`Board`](crate::Board), which can be printed.
    ///
    /// ```
    /// use queens::{Solutions, SolutionsExt};
    ///
    /// let board = Solutions::new(4).boards().next().unwrap();
    /// assert_eq!(board.to_string(), ".Q..\n...Q\nQ...\n..Q.");
    /// ```
    ///
    /// # Panics
    /// The adapter panics when it is to yield a placement that is no solution. It does not check
    /// those that it only counts or skips.
    fn boards(self) -> Boards<Self> {
        Boards::new(self)
    }

    /// Keeps the solutions that are the lexicographically least of their rotations and
    /// reflections. From all solutions of an empty board, that is one of each symmetry class.
    ///
    /// ```
    /// use queens::{SolutionsExt, reference};
    ///
    /// assert_eq!(reference::by_backtracking(8).fundamental().count(), 12);
    /// ```
    ///
    /// This filter judges each solution alone, and knows no constraints. With a queen given on (7, 7)
    /// at n = 8 it keeps none of the 4 solutions, because the least member of each class has no
    /// queen there. [`Solutions::fundamental`] and [`AnyOrder::fundamental`] know their problem, and
    /// lose no class: call `fundamental` before any other adapter to get them.
    fn fundamental(self) -> Fundamental<Self> {
        Fundamental::filtering(self)
    }
}

impl<I: Iterator<Item = Vec<usize>>> SolutionsExt for I {}
