//! The adapter that skips the subtrees which a caller's rule cuts off.

use std::fmt;
use std::iter::FusedIterator;

use super::stack::Stack;
use crate::problem::{Problem, WithGiven};

/// The solutions that have no prefix which a closure cuts, from
/// [`Solutions::prune`](super::Solutions::prune).
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Prune<F> {
    /// `is_cut` has let every shorter prefix of the stack's prefix stand.
    stack: Stack,
    /// Holds those shorter prefixes, with the given queens among their rows.
    board: WithGiven,
    /// The columns of the open rows in the last solution that was taken before pruning began.
    after: Option<Vec<usize>>,
    is_cut: F,
}

impl<F> Prune<F> {
    /// Prunes the subtrees of a `stack` that is yet to move, and that come `after` a solution.
    pub(super) fn new(problem: &Problem, stack: Stack, after: Option<&[usize]>, is_cut: F) -> Self {
        let after = after.map(|solution| problem.open_columns(solution));
        Self { stack, board: WithGiven::new(problem), after, is_cut }
    }
}

impl<F: FnMut(&[usize]) -> bool> Iterator for Prune<F> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        let Self { stack, board, after, is_cut } = self;
        loop {
            let prefix = stack.prefix()?;
            let is_passed = |after: &Vec<_>| *prefix < after[..prefix.len()] || prefix == after;
            // The last queen of the prefix is new, and so are the given queens just below her.
            let mut new_rows = board.extend_to(prefix);
            let rows = &board.placement()[..new_rows.end];
            if after.as_ref().is_some_and(is_passed) || new_rows.any(|row| is_cut(&rows[..=row])) {
                stack.skip();
            } else if rows.len() < board.placement().len() {
                stack.enter();
            } else {
                stack.skip();
                return Some(rows.to_vec());
            }
        }
    }
}

impl<F: FnMut(&[usize]) -> bool> FusedIterator for Prune<F> {}

impl<F> fmt::Debug for Prune<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prune").finish_non_exhaustive()
    }
}
