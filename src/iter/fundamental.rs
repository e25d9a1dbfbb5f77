//! The adapter that keeps one solution of each symmetry class.

use std::iter::{Flatten, FusedIterator};
use std::ops::Range;

use itertools::Either;

use super::any_order::AnyOrder;
use super::solutions::{Solutions, to_usize};
use crate::board::{Symmetry, is_fundamental, squares};
use crate::engine;
use crate::error::Error;
use crate::problem::Problem;

/// An iterator of one solution of each class of rotations and reflections.
///
/// It comes from [`Solutions::fundamental`] or [`AnyOrder::fundamental`], and yields the solutions
/// that have no lesser image which solves the same problem.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Fundamental<I> {
    /// The solutions to be judged: all that `I` yields, or the candidates of an empty board.
    source: Either<I, Flatten<Candidates>>,
    problem: Problem,
    /// Whether no solution of `problem` has been taken yet, from either end.
    is_whole: bool,
}

impl Fundamental<AnyOrder> {
    /// `solutions` must be an iterator of `problem`, which `is_whole` if it has not yet moved.
    pub(super) fn of_any_order(solutions: AnyOrder, problem: Problem, is_whole: bool) -> Self {
        Self { source: Either::Left(solutions), problem, is_whole }
    }
}

impl Fundamental<Solutions> {
    pub(super) fn of_solutions(solutions: Solutions) -> Self {
        let problem = solutions.problem().clone();
        if problem.is_constrained() || problem.size() == 0 || solutions.is_finished() {
            return Self { source: Either::Left(solutions), problem, is_whole: false };
        }
        let after = solutions.latest().map(<[usize]>::to_vec);
        let before = solutions.latest_from_back();
        let is_whole = after.is_none() && before.is_none();
        let candidates = Candidates::new(problem.clone(), after, before);
        Self { source: Either::Right(candidates.flatten()), problem, is_whole }
    }
}

/// Whether the solution `placement` is the least of its images that solve `problem`.
fn is_least(placement: &[usize], problem: &Problem) -> bool {
    if !problem.is_constrained() {
        return is_fundamental(placement);
    }
    // No two queens of an image attack each other, so only the constraints can rule an image out.
    let image_solves = |symmetry: Symmetry| {
        squares(placement).map(|queen| symmetry.square(queen, problem.size())).all(|queen| {
            problem.queen_in(queen.row).is_none_or(|given| given == queen)
                && problem.check_allowed(queen).is_ok()
        })
    };
    !Symmetry::ALL.into_iter().any(|symmetry| symmetry.lessens(placement) && image_solves(symmetry))
}

impl<I: Iterator<Item = Vec<usize>>> Iterator for Fundamental<I> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.is_whole = false;
        self.source.find(|placement| is_least(placement, &self.problem))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (_, most) = self.source.size_hint();
        (0, most)
    }

    /// Counts the classes of a whole empty board as fast as its solutions. Any other count visits
    /// the solutions that are left.
    ///
    /// # Panics
    /// For a whole empty board past n = 32, whose count would never end, or if the number overflows
    /// `usize`.
    fn count(self) -> usize {
        if self.is_whole && !self.problem.is_constrained() {
            return to_usize(engine::count_classes(&self.problem));
        }
        self.fold(0, |count, _| count + 1)
    }

    /// Searches from the back for the [`Solutions`] of an empty board. Any other source is visited
    /// from the front.
    fn last(self) -> Option<Vec<usize>> {
        let is_kept = |placement: &Vec<usize>| is_least(placement, &self.problem);
        match self.source {
            Either::Left(placements) => placements.filter(is_kept).last(),
            Either::Right(mut candidates) => candidates.rfind(is_kept),
        }
    }
}

impl<I: DoubleEndedIterator<Item = Vec<usize>>> DoubleEndedIterator for Fundamental<I> {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.is_whole = false;
        self.source.rfind(|placement| is_least(placement, &self.problem))
    }
}

impl<I: FusedIterator<Item = Vec<usize>>> FusedIterator for Fundamental<I> {}

/// The solutions of an empty board that can be the least of their class, in order, as one search
/// for each column of the top queen.
#[derive(Clone, Debug)]
struct Candidates {
    /// An empty board with at least one row.
    problem: Problem,
    /// The columns of the top queen whose searches are yet to be handed out.
    columns: Range<usize>,
    /// Every candidate comes after this solution.
    after: Option<Vec<usize>>,
    /// Every candidate comes before this solution.
    before: Option<Vec<usize>>,
}

impl Candidates {
    fn new(problem: Problem, after: Option<Vec<usize>>, before: Option<Vec<usize>>) -> Self {
        // A solution whose top queen is right of the middle has a lesser mirror image.
        let mut columns = 0..problem.size().div_ceil(2);
        if let Some(after) = &after {
            columns.start = after[0];
        }
        if let Some(before) = &before {
            columns.end = columns.end.min(before[0] + 1);
        }
        Self { problem, columns, after, before }
    }

    /// The candidates whose top queen is in `column`.
    fn search(&self, column: usize) -> Solutions {
        let problem = self.narrowed(column).expect("the top queen's square is not blocked");
        // An end cuts only the search that has the same top queen.
        let after = self.after.as_ref().filter(|after| after[0] == column);
        let before = self.before.as_ref().filter(|before| before[0] == column);

        let mut solutions = match after {
            Some(after) => Solutions::after(problem.clone(), after),
            None => problem.solutions(),
        };
        if let Some(before) = before {
            // The back end of a `Solutions` is a search of the mirrored problem.
            let mirrored = Symmetry::Mirror.placement(before);
            solutions.back = Some(Box::new(Solutions::after(problem.mirrored(), &mirrored)));
        }
        solutions
    }

    /// The board with its top queen in `column`, and with the squares blocked on which a queen
    /// would give a lesser image.
    ///
    /// The first column of each image is the distance from a corner to a queen on an edge. So no
    /// queen on an edge may be nearer than `column` to a corner. For column 2:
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
    fn narrowed(&self, column: usize) -> Result<Problem, Error> {
        let last = self.problem.size() - 1;
        let mut problem = self.problem.clone();
        for distance in 0..column {
            for line in [distance, last - distance] {
                problem = problem.block(last, line)?.block(line, 0)?.block(line, last)?;
            }
        }
        problem.queen(0, column)
    }
}

impl Iterator for Candidates {
    type Item = Solutions;

    fn next(&mut self) -> Option<Solutions> {
        self.columns.next().map(|column| self.search(column))
    }
}

impl DoubleEndedIterator for Candidates {
    fn next_back(&mut self) -> Option<Solutions> {
        self.columns.next_back().map(|column| self.search(column))
    }
}
