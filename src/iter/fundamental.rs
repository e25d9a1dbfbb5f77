//! The adapter that keeps one solution of each symmetry class.

use std::iter::{self, FlatMap, FusedIterator, RepeatN, Zip};
use std::ops::Range;

use itertools::Either;

use super::solutions::{Solutions, to_usize};
use crate::board::{Symmetry, is_fundamental};
use crate::engine;
use crate::problem::Problem;

/// An iterator of the solutions that are the least of their rotations and reflections, from
/// [`SolutionsExt::fundamental`](crate::SolutionsExt::fundamental).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Fundamental<I> {
    source: Either<I, Candidates>,
    /// The problem, while the iterator has yet to move from the ends of an empty board.
    whole: Option<Problem>,
}

/// For each column of the first queen, the [`candidates`] of an empty board, in order.
type Candidates =
    FlatMap<Zip<Range<usize>, RepeatN<Solutions>>, Solutions, fn((usize, Solutions)) -> Solutions>;

/// Those of `all` whose first queen is in column `first`, and that can be the least of their class.
///
/// Each image of a solution starts with the distance from a corner to a queen on the edge, so none
/// of those may be less than `first`.
///
/// ```text
/// x . Q . . . x
/// x . . . . . x
/// . . . . . . .
/// . . . . . . .
/// . . . . . . .
/// x . . . . . x
/// x x . . . x x
/// ```
fn candidates((first, all): (usize, Solutions)) -> Solutions {
    let problem = all.solver.problem.clone();
    let last = problem.size() - 1;
    let near_corners = (0..first).chain(last + 1 - first..=last);
    let mut edges = near_corners.flat_map(|line| [(last, line), (line, 0), (line, last)]);
    let problem = edges.try_fold(problem, |problem, (row, column)| problem.block(row, column));
    let problem = problem.and_then(|problem| problem.queen(0, first)).expect("her square is open");

    let back = all.latest_from_back().filter(|before| before[0] == first).map(|before| {
        Solutions::after(problem.mirrored(), &Symmetry::Mirror.placement(&before)).into()
    });
    match all.latest().filter(|after| after[0] == first) {
        Some(after) => Solutions { back, ..Solutions::after(problem, after) },
        None => Solutions { back, ..problem.solutions() },
    }
}

impl<I> Fundamental<I> {
    pub(super) fn filtering(placements: I) -> Self {
        Self { source: Either::Left(placements), whole: None }
    }
}

impl Fundamental<Solutions> {
    pub(super) fn of_solutions(solutions: Solutions) -> Self {
        let problem = solutions.solver.problem.clone();
        if problem.is_constrained() || problem.size() == 0 || solutions.is_finished() {
            return Self::filtering(solutions);
        }
        let start = solutions.latest().map(|after| after[0]);
        let end = solutions.latest_from_back().map(|before| before[0] + 1);
        let firsts = start.unwrap_or(0)..end.unwrap_or(usize::MAX).min(problem.size().div_ceil(2));
        let source = firsts.clone().zip(iter::repeat_n(solutions, firsts.len()));
        let whole = start.or(end).is_none().then_some(problem);
        Self { source: Either::Right(source.flat_map(candidates as _)), whole }
    }
}

impl<I: Iterator<Item = Vec<usize>>> Iterator for Fundamental<I> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.whole = None;
        self.source.find(|placement| is_fundamental(placement))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.source.size_hint().1)
    }

    fn count(self) -> usize {
        match &self.whole {
            Some(problem) => to_usize(engine::count_classes(problem)),
            None => self.fold(0, |count, _| count + 1),
        }
    }

    fn last(self) -> Option<Vec<usize>> {
        let is_kept = |placement: &Vec<usize>| is_fundamental(placement);
        self.source.either(|all| all.filter(is_kept).last(), |mut some| some.rfind(is_kept))
    }
}

impl<I: DoubleEndedIterator<Item = Vec<usize>>> DoubleEndedIterator for Fundamental<I> {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.whole = None;
        self.source.rfind(|placement| is_fundamental(placement))
    }
}

impl<I: FusedIterator<Item = Vec<usize>>> FusedIterator for Fundamental<I> {}
