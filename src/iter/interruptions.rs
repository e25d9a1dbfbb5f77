//! Wherever a search is cancelled, it goes on to the same items.

use std::sync::atomic::{AtomicU32, Ordering};

use itertools::iproduct;
use quickcheck::{Gen, QuickCheck};

use crate::board::Diagonal;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::rng::Rng;

/// How many items of each iterator are compared.
const ITEMS: usize = 30;

type Item = Option<Vec<usize>>;

/// The first items, and the number of interruptions. Each call gets past its first poll, and past
/// as many more as the next of the `gaps` says.
fn interrupted(
    gaps: &[u8],
    mut next: impl FnMut(Effort<'_>) -> Result<Item, Cancelled>,
) -> (Vec<Vec<usize>>, usize) {
    let (mut items, mut interruptions) = (Vec::new(), 0);
    for &gap in gaps.iter().chain(&[0]).cycle() {
        let polls = AtomicU32::new(0);
        match Effort::until(|| polls.fetch_add(1, Ordering::Relaxed) > gap.into(), &mut next) {
            Ok(Some(item)) if items.len() < ITEMS => items.push(item),
            Ok(_) => break,
            Err(Cancelled) => interruptions += 1,
        }
    }
    (items, interruptions)
}

fn in_any_order(problem: &Problem, gaps: &[u8]) -> (Vec<Vec<usize>>, usize) {
    let mut all = problem.any_order();
    interrupted(gaps, |effort| Ok(all.advance(effort)?.then(|| all.latest().to_vec())))
}

fn in_order(problem: &Problem, gaps: &[u8]) -> (Vec<Vec<usize>>, usize) {
    let mut all = problem.solutions();
    interrupted(gaps, |effort| Ok(all.advance(effort)?.then(|| all.listed.latest().to_vec())))
}

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

fn blocking(n: usize, squares: impl Iterator<Item = (usize, usize)>) -> Problem {
    squares.fold(empty(n), |problem, (row, column)| problem.block(row, column).unwrap())
}

/// Each row keeps about `kept` squares.
fn sparse(n: usize, kept: usize, seed: u64) -> Problem {
    let mut rng = Rng::new(seed);
    blocking(n, iproduct!(0..n, 0..n).filter(|_| rng.below(n) >= kept))
}

/// The first `rows` may use only the first `columns`.
fn confined(n: usize, rows: usize, columns: usize) -> Problem {
    blocking(n, iproduct!(0..rows, columns..n))
}

/// A solution with all but the first `rows` given.
fn nearly_solved(n: usize, rows: usize, seed: u64) -> Problem {
    let queens = empty(n).random(seed).next().unwrap().into_iter().enumerate().skip(rows);
    queens.fold(empty(n), |problem, (row, column)| problem.queen(row, column).unwrap())
}

/// Between them, these reach every stage of every engine. The first six are quick in order too.
fn problem(kind: u8, seed: u64) -> Problem {
    let few = seed as usize % 8;
    match kind {
        0 => empty(4 + 2 * few),
        1 => sparse(24 + few, 7, seed),
        2 => sparse(34 + few, 8, seed),
        3 => nearly_solved(3000, 20 + few, seed),
        4 => confined(2000, 3 + few, 2 + few),
        5 => {
            (0..2999).step_by(2).map(Diagonal::Sum).try_fold(empty(1500), Problem::exclude).unwrap()
        }
        6 => confined(1500, 3, 3),
        7 => empty(20_000 + few),
        8 => confined(200, 40 + few, 40 + few),
        _ => sparse(70 + few, 12, seed),
    }
}

#[test]
fn any_pattern_of_interruptions_gives_the_same_items() {
    fn holds(kind: u8, seed: u8, gaps: Vec<u8>) -> bool {
        let problem = problem(kind % 10, seed.into());
        problem.any_order().take(ITEMS).eq(in_any_order(&problem, &gaps).0)
            && (kind % 10 >= 6 || problem.solutions().take(ITEMS).eq(in_order(&problem, &gaps).0))
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).tests(100);
    check.quickcheck(holds as fn(u8, u8, Vec<u8>) -> bool);
}

#[test]
fn a_search_that_is_cancelled_at_every_second_poll_still_ends() {
    for kind in 0..10 {
        let problem = problem(kind, 5);
        let (items, interruptions) = in_any_order(&problem, &[]);
        assert!(problem.any_order().take(ITEMS).eq(items), "kind {kind}");
        assert!(kind == 0 || interruptions >= 3, "kind {kind} stopped only {interruptions} times");
        if kind < 6 {
            assert!(problem.solutions().take(ITEMS).eq(in_order(&problem, &[]).0), "kind {kind}");
        }
    }
}

#[test]
fn the_first_board_of_a_huge_problem_polls_in_step_with_its_size() {
    let n = 200_000;
    assert!(in_any_order(&empty(n), &[]).1 > n / 200);
}
