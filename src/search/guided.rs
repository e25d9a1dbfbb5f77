//! The explicit stack on a board that is too wide for the kernel, with a guide to steer it.

use super::guide::Guide;
use super::wide::Wide;
use super::{Rules, Stack, Stop, Visit};
use crate::parallel::Effort;
use crate::problem::Problem;

/// A subtree of this many rows is quicker to search than to ask about.
const UNGUIDED_ROWS: usize = 6;

/// A lexicographic search of a board of any size.
#[derive(Clone)]
pub(super) struct Guided {
    pub(super) stack: Stack<Wide>,
    guide: Guide,
}

impl Guided {
    pub(super) fn new(problem: &Problem) -> Self {
        let guide = Guide::new(problem);
        Self { stack: Stack::new(Wide::new(problem), problem.given_placement()), guide }
    }

    /// Moves the stack's placement on to the next solution, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        let Self { stack, guide } = self;
        if guide.has_refuted(&[]) {
            return false;
        }
        let stop = stack.resume(|rules, _, depth, placement| {
            let is_low = rules.height() - depth <= UNGUIDED_ROWS;
            if is_low || guide.allows(&guide.prefix(placement, depth), Effort::FULL) {
                Visit::Enter
            } else {
                Visit::Skip
            }
        });
        stop == Stop::Solution
    }

    /// Passes over `wanted` solutions, or all that are left, and says how many that was. It enters
    /// only the subtrees that hold more than it has yet to pass.
    pub(super) fn skip(&mut self, wanted: u128, effort: Effort<'_>) -> u128 {
        let Self { stack, guide } = self;
        let mut left = wanted;
        while left > 0 && !effort.is_cancelled() && !guide.has_refuted(&[]) {
            let mut passed = 0;
            let stop = stack.resume(|_, _, depth, placement| {
                match guide.count(&guide.prefix(placement, depth), left, effort) {
                    Some(count) => passed = count,
                    None if !effort.is_cancelled() => return Visit::Enter,
                    None => {}
                }
                Visit::HandOver
            });
            match stop {
                Stop::Solution => left -= 1,
                Stop::HandedOver => left -= passed,
                Stop::Exhausted => break,
            }
        }
        wanted - left
    }

    /// Counts the solutions below `prefix`.
    pub(super) fn count_below(&mut self, prefix: &[usize], effort: Effort<'_>) -> u128 {
        self.guide.count(prefix, u128::MAX, effort).unwrap_or_else(|| {
            self.stack.confine(prefix);
            self.skip(u128::MAX, effort)
        })
    }
}
