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
mod prune;
mod safe;
mod solutions;
mod stack;
mod trace;
mod walk;

pub use any_order::{AnyOrder, solve};
pub use boards::Boards;
pub use fundamental::Fundamental;
pub use leetcode::{solve_n_queens, total_n_queens};
#[cfg(feature = "parallel")]
pub use parallel::ParallelSolutions;
pub use prune::Prune;
pub use solutions::Solutions;
pub use trace::{Step, Trace};

/// Adapters for every iterator of placements.
///
/// `fundamental` is not among them, because it must know the problem. Call it before any adapter:
///
/// ```compile_fail,E0599
/// use queens::{Solutions, SolutionsExt};
///
/// Solutions::new(8).take(100).fundamental();
/// ```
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
}

impl<I: Iterator<Item = Vec<usize>>> SolutionsExt for I {}
