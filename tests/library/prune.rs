//! `prune` is a filter on prefixes that is asked in the order of the search.

use std::hash::{DefaultHasher, Hash, Hasher};

use queens::{Problem, Solutions};

use crate::common::{AnyProblem, check};
use crate::specializations::Call;

/// An arbitrary rule, which cuts about one prefix in eight.
fn is_cut(seed: u8, prefix: &[usize]) -> bool {
    let mut hasher = DefaultHasher::new();
    (seed, prefix).hash(&mut hasher);
    hasher.finish().is_multiple_of(8)
}

/// Checks what `prune` yields of `solutions`, and what it shows its closure.
fn assert_prunes(solutions: Solutions, seed: u8) {
    let stands = |all: &Vec<usize>| !(1..=all.len()).any(|rows| is_cut(seed, &all[..rows]));
    let expected: Vec<_> = solutions.clone().filter(stands).collect();

    let mut previous = Vec::new();
    let mut standing = Vec::new();
    let pruned = solutions.prune(|prefix| {
        assert!(*prefix > *previous, "{prefix:?} came after {previous:?}");
        assert!(standing.starts_with(&prefix[..prefix.len() - 1]), "{prefix:?} after {standing:?}");
        previous = prefix.to_vec();
        if !is_cut(seed, prefix) {
            standing = prefix.to_vec();
        }
        is_cut(seed, prefix)
    });
    assert_eq!(pruned.collect::<Vec<_>>(), expected);
}

#[test]
fn the_solutions_that_are_left_and_have_no_cut_prefix_are_yielded() {
    fn property(AnyProblem(problem): AnyProblem, seed: u8, calls: Vec<Call>) {
        let mut solutions = problem.solutions();
        assert_prunes(solutions.clone(), seed);
        for call in calls.iter().take(3) {
            call.make(&mut solutions);
            assert_prunes(solutions.clone(), seed);
        }
    }
    check(300, property as fn(_, _, _));
}

#[test]
fn a_wide_board_shows_its_given_queens_too() {
    let board = queens::solve(40).unwrap();
    let mut given = board.queens().filter(|queen| queen.row % 3 != 1);
    let empty = Problem::new(40).unwrap();
    let problem = given.try_fold(empty, |all, queen| all.queen(queen.row, queen.column)).unwrap();
    assert_prunes(problem.solutions(), 1);
    assert!(problem.solutions().prune(|_| false).eq(problem.solutions()));
}

#[test]
fn the_toroidal_boards_are_as_many_as_published() {
    // OEIS A051906.
    for (n, count) in [(5, 10), (7, 28), (9, 0), (11, 88), (13, 4524)] {
        let wraps = |prefix: &[usize]| {
            let (last, above) = prefix.split_last().unwrap();
            above.iter().rev().zip(1..).any(|(column, rows)| column.abs_diff(*last) + rows == n)
        };
        assert_eq!(Solutions::new(n).prune(wraps).count(), count);
    }
}

#[test]
fn a_rule_can_lead_through_a_board_whose_least_solution_is_unknown() {
    let board = queens::solve(200).unwrap();
    let mut pruned = Solutions::new(200).prune(|prefix| !board.starts_with(prefix));
    assert_eq!(pruned.next().as_deref(), Some(board.columns()));
    assert_eq!([pruned.next(), pruned.next()], [None, None]);
}
