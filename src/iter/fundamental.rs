//! The adapter that keeps one solution of each symmetry class.
//!
//! A *class* is a solution with those of its rotations and reflections that solve the same problem.
//! One member of each class is its *witness*. When the search comes to a witness, the adapter yields
//! the least member of that class. So each class comes once, and no set of boards is needed.

use std::iter::{Flatten, FusedIterator};
use std::ops::Range;

use itertools::Either;

use super::any_order::AnyOrder;
use super::solutions::{Solutions, refuse_unknown_least, to_usize};
use crate::board::{Symmetry, is_fundamental};
use crate::engine::{self, policy};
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
    witness: Witness,
    /// Whether no solution of `problem` has been taken yet, from either end.
    is_whole: bool,
}

/// Which member of a class is its witness. A search should come to witnesses early.
#[derive(Clone, Debug)]
enum Witness {
    /// The least member, which a lexicographic search comes to first.
    Least,
    /// The member that is [nearest](is_nearest) to the first solution, which is kept here once it has
    /// been found. A search in any order stays near that solution for longer than anyone will wait,
    /// and all the solutions there may have lesser images.
    NearestTo(Option<Vec<usize>>),
}

impl Fundamental<AnyOrder> {
    /// `solutions` must be an iterator of `problem`, which `is_whole` if it has not yet moved.
    pub(super) fn of_any_order(solutions: AnyOrder, problem: Problem, is_whole: bool) -> Self {
        // A started iterator must yield the least members that it has left, and no others.
        let keeps_least = !is_whole || policy::is_quickest_in_order(&problem);
        let witness = if keeps_least { Witness::Least } else { Witness::NearestTo(None) };
        Self { source: Either::Left(solutions), problem, witness, is_whole }
    }
}

impl Fundamental<Solutions> {
    pub(super) fn of_solutions(solutions: Solutions) -> Self {
        let problem = solutions.problem().clone();
        let witness = Witness::Least;
        if problem.is_constrained() || problem.size() == 0 || solutions.is_finished() {
            return Self { source: Either::Left(solutions), problem, witness, is_whole: false };
        }
        let after = solutions.latest().map(<[usize]>::to_vec);
        let before = solutions.latest_from_back();
        let is_whole = after.is_none() && before.is_none();
        let candidates = Candidates::new(problem.clone(), after, before);
        Self { source: Either::Right(candidates.flatten()), problem, witness, is_whole }
    }
}

impl Witness {
    /// The least member of the class of `solution`, if `solution` is the witness of that class.
    fn least_of_class(&mut self, solution: Vec<usize>, problem: &Problem) -> Option<Vec<usize>> {
        match self {
            Self::Least => is_least(&solution, problem).then_some(solution),
            Self::NearestTo(first) => {
                let first = first.get_or_insert_with(|| solution.clone());
                is_nearest(&solution, first, problem).then(|| least_image(solution, problem))
            }
        }
    }
}

/// Whether `solution` is the least member of its class.
fn is_least(solution: &[usize], problem: &Problem) -> bool {
    if problem.is_constrained() {
        lessening(solution, problem).next().is_none()
    } else {
        is_fundamental(solution)
    }
}

/// The least member of the class of `solution`.
fn least_image(solution: Vec<usize>, problem: &Problem) -> Vec<usize> {
    let lesser = lessening(&solution, problem).map(|symmetry| symmetry.placement(&solution));
    lesser.min().unwrap_or(solution)
}

/// The symmetries that turn `solution` into a lesser solution of `problem`.
fn lessening(solution: &[usize], problem: &Problem) -> impl Iterator<Item = Symmetry> {
    let symmetries = Symmetry::ALL.into_iter();
    symmetries.filter(|&symmetry| symmetry.lessens(solution) && solves(symmetry, solution, problem))
}

/// Whether `solution` is the member of its class that is nearest to `first`. A tie goes to the least.
///
/// The distance is a sum over the rows that differ. Higher rows weigh more, because the search
/// changes them later.
fn is_nearest(solution: &[usize], first: &[usize], problem: &Problem) -> bool {
    let weights = |symmetry: Symmetry| {
        let moved = symmetry.queens(solution).filter(|queen| first[queen.row] != queen.column);
        moved.map(|queen| (first.len() - queen.row) as u64)
    };
    let own = weights(Symmetry::Identity).sum();
    Symmetry::ALL[1..].iter().all(|&symmetry| {
        let is_nearer = match weights(symmetry).try_fold(own, u64::checked_sub) {
            None => false,
            Some(0) => symmetry.lessens(solution),
            Some(_) => true,
        };
        !(is_nearer && solves(symmetry, solution, problem))
    })
}

/// Whether the image of `solution` under `symmetry` solves `problem` too.
fn solves(symmetry: Symmetry, solution: &[usize], problem: &Problem) -> bool {
    // No two queens of an image attack each other, so only the constraints can rule an image out.
    symmetry.queens(solution).all(|queen| {
        problem.queen_in(queen.row).is_none_or(|given| given == queen)
            && problem.check_allowed(queen).is_ok()
    })
}

impl<I: Iterator<Item = Vec<usize>>> Iterator for Fundamental<I> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.is_whole = false;
        self.source.find_map(|solution| self.witness.least_of_class(solution, &self.problem))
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
        match self.source {
            Either::Left(_) => self.fold(None, |_, solution| Some(solution)),
            Either::Right(mut candidates) => candidates.rfind(|solution| is_fundamental(solution)),
        }
    }
}

impl<I: DoubleEndedIterator<Item = Vec<usize>>> DoubleEndedIterator for Fundamental<I> {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.is_whole = false;
        self.source.rfind(|solution| is_least(solution, &self.problem))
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
        if self.after.is_none() {
            refuse_unknown_least(&self.problem);
        }
        let problem = self.narrowed(column).expect("the top queen's square is not blocked");
        // An end cuts only the search that has the same top queen.
        let after = self.after.as_deref().filter(|after| after[0] == column);
        let before = self.before.as_deref().filter(|before| before[0] == column);
        Solutions::between(problem, after, before)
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
