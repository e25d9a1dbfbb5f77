//! The adapter that skips the subtrees which a caller's rule cuts off.

use std::fmt;
use std::iter::FusedIterator;

use super::Solutions;
use super::stack::{Choice, Stack};

/// The solutions that have no prefix which a closure cuts, from
/// [`Solutions::prune`](super::Solutions::prune).
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Prune<F> {
    /// Stands at the empty prefix, and later at the solution that was yielded last.
    stack: Stack,
    size: usize,
    /// `None` if neither end had moved when pruning began.
    taken: Option<TakenEnds>,
    is_cut: F,
}

/// The solutions that each end of an iterator has yielded last.
#[derive(Clone)]
struct TakenEnds {
    front: Option<Vec<usize>>,
    back: Option<Vec<usize>>,
}

impl TakenEnds {
    /// Whether the subtree below `prefix` has nothing between the two ends.
    #[inline(never)]
    fn covers(&self, prefix: &[usize]) -> bool {
        let is_behind = |front: &Vec<_>| *prefix < front[..prefix.len()] || prefix == front;
        self.front.as_ref().is_some_and(is_behind)
            || self.back.as_deref().is_some_and(|back| prefix >= back)
    }
}

impl<F> Prune<F> {
    pub(super) fn new(solutions: &Solutions, is_cut: F) -> Self {
        let mut stack = Stack::through_all_rows(solutions.problem().clone());
        let front = solutions.latest().map(<[usize]>::to_vec);
        let back = solutions.latest_from_back();
        if solutions.is_finished() {
            stack.finish();
        }
        let taken = (front.is_some() || back.is_some()).then_some(TakenEnds { front, back });
        Self { stack, size: solutions.problem().size(), taken, is_cut }
    }
}

impl<F: FnMut(&[usize]) -> bool> Iterator for Prune<F> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        let Self { stack, size, taken, is_cut } = self;
        stack.prefix()?;
        if *size == 0 {
            // The one solution is the prefix that the stack starts from, which it does not show.
            stack.finish();
            return taken.is_none().then(Vec::new);
        }
        stack.search(|prefix| {
            if taken.as_ref().is_some_and(|taken| taken.covers(prefix)) || is_cut(prefix) {
                Choice::Skip
            } else if prefix.len() < *size {
                Choice::Enter
            } else {
                Choice::Pause
            }
        });
        stack.prefix().map(<[usize]>::to_vec)
    }
}

impl<F: FnMut(&[usize]) -> bool> FusedIterator for Prune<F> {}

impl<F> fmt::Debug for Prune<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prune").finish_non_exhaustive()
    }
}
