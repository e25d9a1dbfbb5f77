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
    let attacks = |upper: usize, lower: usize| {
        let across = placement[upper].abs_diff(placement[lower]);
        across == 0 || across == lower - upper
    };
    (0..n).all(|row| placement[row] < n && !(0..row).any(|upper| attacks(upper, row)))
}

/// Whether `placement` respects the constraints of `problem`.
pub fn respects(problem: &Problem, placement: &[usize]) -> bool {
    let is_on = |diagonal, row: usize| match diagonal {
        Diagonal::Sum(sum) => row + placement[row] == sum,
        Diagonal::Difference(difference) => row as isize - placement[row] as isize == difference,
    };
    let has_queen = |square: Square| placement[square.row] == square.column;
    let is_taken = |diagonal| (0..placement.len()).any(|row| is_on(diagonal, row));
    problem.queens().all(has_queen)
        && !problem.blocked().any(has_queen)
        && !problem.excluded().any(is_taken)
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
        // A number below `limit`. Quickcheck favours 0 and the largest value, so they are scrambled.
        let mut below =
            |limit: usize| usize::from(u16::arbitrary(g)).wrapping_mul(40_503) / 7 % limit;
        // The greatest of three draws favours large boards, which have more solutions.
        let n = below(MAX + 1).max(below(MAX + 1)).max(below(MAX + 1));
        let mut problem = Problem::new(n).unwrap();
        let constraints = if n == 0 || below(5) == 0 { 0 } else { 1 + below(n) };
        for _ in 0..constraints {
            let row = below(n);
            let column = below(n);
            let stricter = match below(8) {
                0 => problem.clone().queen(row, column),
                1 => problem.clone().exclude(Diagonal::Sum(row + column)),
                2 => problem.clone().exclude(Diagonal::Difference(row as isize - column as isize)),
                _ => problem.clone().block(row, column),
            };
            // A constraint that contradicts an earlier constraint is left out.
            problem = stricter.unwrap_or(problem);
        }
        Self(problem)
    }

    /// The board without its last row and column, and then without each constraint in turn.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let n = self.0.size();
        let constraints = Constraint::all_of(&self.0);
        let smaller = n.checked_sub(1).map(|n| with_constraints(n, &constraints));
        let looser = (0..constraints.len()).map(move |index| {
            let mut fewer = constraints.clone();
            fewer.remove(index);
            with_constraints(n, &fewer)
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
        let queens = problem.queens().map(Self::Queen);
        let blocked = problem.blocked().map(Self::Block);
        let excluded = problem.excluded().map(Self::Exclude);
        queens.chain(blocked).chain(excluded).collect()
    }

    pub fn apply(self, problem: Problem) -> Result<Problem, Error> {
        match self {
            Self::Queen(Square { row, column }) => problem.queen(row, column),
            Self::Block(Square { row, column }) => problem.block(row, column),
            Self::Exclude(diagonal) => problem.exclude(diagonal),
        }
    }
}

/// The board of size `n`, with each of the `constraints` that is on the board and does not
/// contradict an earlier constraint.
pub fn with_constraints(n: usize, constraints: &[Constraint]) -> Problem {
    constraints.iter().fold(Problem::new(n).unwrap(), |problem, constraint| {
        constraint.apply(problem.clone()).unwrap_or(problem)
    })
}
