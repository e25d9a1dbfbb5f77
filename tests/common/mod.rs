//! What the test files share.
#![allow(dead_code, reason = "each test file uses a part")]

use queens::{Diagonal, Error, Problem, Square, reference};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

/// Checks a property on `cases` seeded inputs.
pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(24, 1848)).tests(cases).quickcheck(property);
}

/// Whether `placement` is a solution, judged pair by pair.
pub fn is_solution(placement: &[usize]) -> bool {
    let n = placement.len();
    (0..n).all(|a| {
        placement[a] < n
            && (0..a).all(|b| {
                placement[a] != placement[b] && placement[a].abs_diff(placement[b]) != a - b
            })
    })
}

/// Whether `placement` respects the constraints of `problem`.
pub fn respects(problem: &Problem, placement: &[usize]) -> bool {
    let on = |diagonal, row: usize| match diagonal {
        Diagonal::Sum(sum) => row + placement[row] == sum,
        Diagonal::Difference(difference) => row as isize - placement[row] as isize == difference,
    };
    problem.queens().all(|queen| placement[queen.row] == queen.column)
        && problem.blocked().all(|square| placement[square.row] != square.column)
        && problem.excluded().all(|diagonal| !(0..placement.len()).any(|row| on(diagonal, row)))
}

/// The solutions of `problem`, by filtering the reference.
pub fn expected(problem: &Problem) -> Vec<Vec<usize>> {
    reference::by_backtracking(problem.size())
        .filter(|placement| respects(problem, placement))
        .collect()
}

/// A random problem of size `MAX` at most. About one in five is an empty board.
#[derive(Clone, Debug)]
pub struct AnyProblem<const MAX: usize = 9>(pub Problem);

impl<const MAX: usize> Arbitrary for AnyProblem<MAX> {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below =
            |limit: usize| usize::from(u16::arbitrary(g)).wrapping_mul(40_503) / 7 % limit;
        let n = below(MAX + 1).max(below(MAX + 1)).max(below(MAX + 1));
        let mut problem = Problem::new(n).unwrap();
        let constraints = if n == 0 || below(5) == 0 { 0 } else { 1 + below(n) };
        for _ in 0..constraints {
            let (row, column) = (below(n), below(n));
            let stricter = match below(8) {
                0 => problem.clone().queen(row, column),
                1 => problem.clone().exclude(Diagonal::Sum(row + column)),
                2 => problem.clone().exclude(Diagonal::Difference(row as isize - column as isize)),
                _ => problem.clone().block(row, column),
            };
            problem = stricter.unwrap_or(problem);
        }
        Self(problem)
    }

    /// The board without its last row and column, and then without each constraint in turn.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (n, constraints) = (self.0.size(), Constraint::all_of(&self.0));
        let smaller = n.checked_sub(1).map(|n| with_constraints(n, &constraints));
        let looser = (0..constraints.len()).map(move |index| {
            with_constraints(n, &[&constraints[..index], &constraints[index + 1..]].concat())
        });
        Box::new(smaller.into_iter().chain(looser).map(Self))
    }
}

/// One thing that a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    Queen(Square),
    Block(Square),
    Exclude(Diagonal),
}

impl Constraint {
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let (queens, blocked) = (problem.queens(), problem.blocked());
        let squares = queens.map(Self::Queen).chain(blocked.map(Self::Block));
        squares.chain(problem.excluded().map(Self::Exclude)).collect()
    }

    pub fn apply(self, problem: Problem) -> Result<Problem, Error> {
        match self {
            Self::Queen(Square { row, column }) => problem.queen(row, column),
            Self::Block(Square { row, column }) => problem.block(row, column),
            Self::Exclude(diagonal) => problem.exclude(diagonal),
        }
    }
}

/// The board of size `n`, with each of the `constraints` that it accepts.
pub fn with_constraints(n: usize, constraints: &[Constraint]) -> Problem {
    constraints.iter().fold(Problem::new(n).unwrap(), |problem, constraint| {
        constraint.apply(problem.clone()).unwrap_or(problem)
    })
}
