//! Wherever a search is cancelled, it goes on to the same items.

use std::sync::atomic::{AtomicU32, Ordering};

use itertools::iproduct;
use quickcheck::{Gen, QuickCheck};

use crate::board::Diagonal;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;
use crate::rng::Rng;

/// How many items of each iterator are compared. A random board takes far longer than the others.
const ITEMS: usize = 30;
const RANDOM_ITEMS: usize = 2;

/// What an iterator has done while it was being cancelled.
struct Interrupted {
    items: Vec<Vec<usize>>,
    interruptions: usize,
}

/// Calls `next` until it has given `wanted` items, or has no more. Each call gets past its first poll,
/// and past as many more polls as the next of the `gaps` says, and is then cancelled.
fn interrupted(
    wanted: usize,
    gaps: impl Iterator<Item = u32>,
    mut next: impl FnMut(Effort<'_>) -> Result<Option<Vec<usize>>, Cancelled>,
) -> Interrupted {
    let mut run = Interrupted { items: Vec::new(), interruptions: 0 };
    for gap in gaps {
        let polls = AtomicU32::new(0);
        match Effort::until(|| polls.fetch_add(1, Ordering::Relaxed) > gap, &mut next) {
            Ok(Some(item)) if run.items.len() < wanted => run.items.push(item),
            Ok(_) => break,
            Err(Cancelled) => run.interruptions += 1,
        }
    }
    run
}

/// The `gaps` and then a gap of none, over and over.
fn cycle(gaps: &[u8]) -> impl Iterator<Item = u32> {
    gaps.iter().chain(&[0]).map(|&gap| u32::from(gap)).cycle()
}

fn in_any_order(problem: &Problem, gaps: &[u8]) -> Interrupted {
    let mut all = problem.any_order();
    interrupted(ITEMS, cycle(gaps), |effort| {
        Ok(all.advance(effort)?.then(|| all.latest().to_vec()))
    })
}

fn in_order(problem: &Problem, gaps: &[u8]) -> Interrupted {
    let mut all = problem.solutions();
    interrupted(ITEMS, cycle(gaps), |effort| Ok(all.advance(effort)?.map(<[usize]>::to_vec)))
}

/// A count may start again after each interruption, so here the gaps double every few calls.
fn at_random(problem: &Problem, wanted: usize) -> Interrupted {
    let mut boards = problem.random(1);
    let gaps = (0..).map(|call: u32| (1 << (call / 2).min(31)) - 1);
    interrupted(wanted, gaps, |effort| boards.draw(effort))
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

/// A band of squares on which the first search is trapped, so that a restart finds the solution.
fn band() -> Problem {
    blocking(200, iproduct!(0..200, 0..200).filter(|&(r, c)| (c + 2 * (200 - r)) % 200 >= 6))
}

/// The number of kinds of [`problem`], and how many of the first kinds are quick in order too.
const KINDS: u8 = 10;
const KINDS_IN_ORDER: u8 = 6;

/// Between them, the kinds reach every stage of every engine.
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
        let kind = kind % KINDS;
        let problem = problem(kind, seed.into());
        let agrees_in_order =
            || problem.solutions().take(ITEMS).eq(in_order(&problem, &gaps).items);
        problem.any_order().take(ITEMS).eq(in_any_order(&problem, &gaps).items)
            && (kind >= KINDS_IN_ORDER || agrees_in_order())
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).tests(100);
    check.quickcheck(holds as fn(u8, u8, Vec<u8>) -> bool);
}

#[test]
fn a_search_that_is_cancelled_at_every_second_poll_still_ends() {
    for kind in 0..KINDS {
        let problem = problem(kind, 5);
        let Interrupted { items, interruptions } = in_any_order(&problem, &[]);
        assert!(problem.any_order().take(ITEMS).eq(items), "kind {kind}");
        assert!(kind == 0 || interruptions >= 3, "kind {kind} stopped only {interruptions} times");
        if kind < KINDS_IN_ORDER {
            let items = in_order(&problem, &[]).items;
            assert!(problem.solutions().take(ITEMS).eq(items), "kind {kind}");
        }
    }
}

#[test]
fn a_skip_that_is_cancelled_at_any_poll_leaves_the_iterator_where_it_was() {
    let skips = [(empty(12), 9000), (empty(13), 40_000), (problem(1, 5), 5), (problem(3, 5), 1)];
    for (problem, skipped) in skips {
        let mut start = problem.solutions();
        start.next();
        let expected = start.clone().nth(skipped);
        let mut cancellations = 0;
        for gap in (0..).map(|call| call * call) {
            let mut all = start.clone();
            let polls = AtomicU32::new(0);
            let is_due = || polls.fetch_add(1, Ordering::Relaxed) >= gap;
            if Effort::until(is_due, |effort| all.jump(skipped, effort).is_ok()) {
                break;
            }
            cancellations += 1;
            assert_eq!(all.latest(), start.latest());
            assert_eq!(all.clone().next(), start.clone().next());
            assert_eq!(all.nth(skipped), expected);
        }
        assert!(cancellations > 0 || problem.is_constrained());
    }
}

#[test]
fn interruptions_do_not_change_which_restart_wins() {
    assert!(band().any_order().take(ITEMS).eq(in_any_order(&band(), &[]).items));
}

#[test]
fn interruptions_do_not_change_random_boards() {
    for kind in 0..KINDS {
        let problem = problem(kind, 5);
        let Interrupted { items, interruptions } = at_random(&problem, RANDOM_ITEMS);
        assert!(problem.random(1).take(RANDOM_ITEMS).eq(items), "kind {kind}");
        assert!(interruptions >= 3, "kind {kind} stopped only {interruptions} times");
    }
}

#[test]
fn interruptions_do_not_change_the_later_batches_of_exact_draws() {
    for problem in [empty(11), blocking(11, [(3, 4)].into_iter()), sparse(36, 8, 1)] {
        let Interrupted { items, interruptions } = at_random(&problem, 300);
        assert!(problem.random(1).take(300).eq(items));
        assert!(interruptions >= 3, "it stopped only {interruptions} times");
    }
}

#[test]
fn the_first_board_of_a_huge_problem_polls_in_step_with_its_size() {
    let n = 200_000;
    let interruptions = in_any_order(&empty(n), &[]).interruptions;
    assert!(interruptions > n / 100, "it stopped only {interruptions} times");
}
