//! `into_par_iter`: the stack splits, and each part is an iterator of its own.

use std::sync::atomic::{AtomicU32, Ordering};

use rayon::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::Solutions;
use crate::parallel::{self, Cancelled, Effort};

/// How many times each thread's share of the search is halved. More halvings leave threads idle
/// for less time at the end, and set up more parts.
const HALVINGS: u32 = 6;

/// A part that finds nothing asks whether it is still wanted after this many steps of its search.
const STEPS: u32 = 64;

/// The solutions on rayon's current pool. `collect` keeps their order, and `find_any` and
/// `take_any` stop the search.
///
/// ```
/// use rayon::prelude::*;
///
/// let solutions = queens::Solutions::new(12).into_par_iter();
/// assert_eq!(solutions.filter(|placement| placement[0] == 0).count(), 500);
/// ```
impl IntoParallelIterator for Solutions {
    type Item = Vec<usize>;
    type Iter = ParallelSolutions;

    fn into_par_iter(self) -> ParallelSolutions {
        ParallelSolutions(self)
    }
}

/// What is left of a [`Solutions`], as a parallel iterator. It needs the feature `parallel`.
///
/// ```
/// use queens::{ParallelSolutions, Solutions};
/// use rayon::prelude::*;
///
/// let solutions: ParallelSolutions = Solutions::new(8).into_par_iter();
/// assert_eq!(solutions.count(), 92);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct ParallelSolutions(Solutions);

impl ParallelIterator for ParallelSolutions {
    type Item = Vec<usize>;

    fn drive_unindexed<C: UnindexedConsumer<Vec<usize>>>(self, consumer: C) -> C::Result {
        let Self(mut solutions) = self;
        // Each part would otherwise have to prove anew that there is no solution.
        if !consumer.full() {
            solutions.refuse_unknown_start();
            solutions.finish_if_unsolvable();
        }
        let threads = parallel::pool_size();
        let halvings = if threads > 1 { HALVINGS + threads.ilog2() } else { 0 };
        drive(solutions, halvings, consumer)
    }

    fn count(self) -> usize {
        self.0.count()
    }
}

/// Halves `solutions` up to `halvings` times over, and feeds each part to its share of `consumer`.
fn drive<C: UnindexedConsumer<Vec<usize>>>(
    mut solutions: Solutions,
    halvings: u32,
    consumer: C,
) -> C::Result {
    if halvings > 0
        && !consumer.full()
        && let Some(later) = solutions.split_off()
    {
        let reducer = consumer.to_reducer();
        let earlier = consumer.split_off_left();
        let (left, right) = rayon::join(
            || drive(solutions, halvings - 1, earlier),
            || drive(later, halvings - 1, consumer),
        );
        return reducer.reduce(left, right);
    }
    let mut folder = consumer.into_folder();
    while !folder.full() {
        let steps = AtomicU32::new(0);
        let is_due = || steps.fetch_add(1, Ordering::Relaxed) > STEPS;
        match Effort::until(is_due, |effort| solutions.advance(effort)) {
            Ok(Some(placement)) => folder = folder.consume(placement.to_vec()),
            Ok(None) => break,
            Err(Cancelled) => {}
        }
    }
    folder.complete()
}
