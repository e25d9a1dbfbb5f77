//! Constraints, large boards, random boards, puzzles and the trace.

mod any_order;
#[path = "../common/mod.rs"]
mod common;
mod constraints;
mod crowded;
#[cfg(feature = "read")]
mod drawing;
mod easy;
mod editing;
mod hard;
mod huge;
#[cfg(feature = "read")]
mod instances;
mod least;
mod pinned;
mod puzzles;
mod random;
#[cfg(feature = "serde")]
mod serialising;
mod shares;
mod squares;
mod trace;
mod uniformity;

use crowded::sparse;
use queens::Problem;

/// Whether `placement` is a solution of `problem`.
fn solves(problem: &Problem, placement: &[usize]) -> bool {
    placement.len() == problem.size()
        && common::is_solution(placement)
        && common::respects(problem, placement)
}

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

fn with_queens(n: usize, queens: impl IntoIterator<Item = (usize, usize)>) -> Problem {
    queens.into_iter().try_fold(empty(n), |problem, (r, c)| problem.queen(r, c)).unwrap()
}

fn with_blocked(n: usize, squares: impl IntoIterator<Item = (usize, usize)>) -> Problem {
    squares.into_iter().try_fold(empty(n), |problem, (r, c)| problem.block(r, c)).unwrap()
}

/// The solutions by plain recursion, which shares no code with the crate, and reaches any size
/// where few squares are open.
fn by_recursion(problem: &Problem) -> Vec<Vec<usize>> {
    fn extend(
        options: &[Vec<usize>],
        queens: &mut Vec<(usize, usize)>,
        rows: &[usize],
        found: &mut Vec<Vec<usize>>,
    ) {
        let Some((&row, below)) = rows.split_first() else {
            let mut placement = vec![0; queens.len()];
            queens.iter().for_each(|&(row, column)| placement[row] = column);
            return found.push(placement);
        };
        for &column in &options[row] {
            if queens.iter().all(|&(r, c)| c != column && r.abs_diff(row) != c.abs_diff(column)) {
                queens.push((row, column));
                extend(options, queens, below, found);
                queens.pop();
            }
        }
    }
    let n = problem.size();
    let mut queens: Vec<_> = problem.queens().map(|queen| (queen.row, queen.column)).collect();
    let open: Vec<_> = (0..n).filter(|&row| queens.iter().all(|queen| queen.0 != row)).collect();
    let mut options = vec![Vec::new(); n];
    for &row in &open {
        options[row] =
            (0..n).filter(|&column| problem.clone().queen(row, column).is_ok()).collect();
    }
    let mut found = Vec::new();
    extend(&options, &mut queens, &open, &mut found);
    found
}

/// Checks that every route to the solutions of `problem` gives `expected`, which is in order.
fn assert_every_route(problem: &Problem, expected: &[Vec<usize>]) {
    assert_eq!(problem.solutions().collect::<Vec<_>>(), expected);
    assert!(problem.solutions().rev().eq(expected.iter().rev().cloned()));
    assert_eq!(itertools::sorted(problem.any_order()).as_slice(), expected);
    assert_eq!(problem.count(), expected.len() as u128);

    let draws: Vec<_> = problem.random(1).take(5).collect();
    assert_eq!(draws.len(), if expected.is_empty() { 0 } else { 5 });
    assert!(draws.iter().all(|draw| expected.contains(draw)));

    for (rank, solution) in expected.iter().enumerate().step_by(1 + expected.len() / 3) {
        assert_eq!(problem.solutions().nth(rank).as_ref(), Some(solution));
        assert_eq!(problem.rank(solution).unwrap(), rank as u128);
        let rest = problem.solutions_after(solution).unwrap();
        assert_eq!(rest.clone().count(), expected.len() - rank - 1);
        assert!(rest.take(20).eq(expected[rank + 1..].iter().take(20).cloned()));
    }
    assert_eq!(problem.solutions().nth(expected.len()), None);
}
