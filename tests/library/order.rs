//! `Solutions` yields every solution once, in lexicographic order.

use std::collections::HashSet;

use queens::{Board, Solutions, SolutionsExt, Symmetry, reference};

use crate::common::{AnyProblem, check, expected, is_solution, respects};

#[test]
fn the_solution_after_a_huge_one_needs_no_search_of_the_whole_board() {
    let board = queens::solve(1000).unwrap();
    let next = queens::Problem::new(1000).unwrap().solutions_after(&board).unwrap().next();
    let mut nearby = Solutions::with_prefix(1000, &board[..980]).unwrap();
    assert_eq!(next, Some(nearby.find(|placement| placement[..] > board[..]).unwrap()));
}

#[test]
fn long_lists_of_a_narrow_board_and_of_a_wide_one_are_in_order() {
    for (n, prefix) in [(13, &[][..]), (16, &[3, 8, 0]), (18, &[6, 9, 12, 5, 8])] {
        let solutions = Solutions::with_prefix(n, prefix).unwrap();
        assert!(solutions.clone().eq(solutions.prune(|_| false)), "n = {n}");
    }
}

#[test]
fn solutions_equal_both_references() {
    for n in 0..=8 {
        assert!(Solutions::new(n).eq(reference::by_permutations(n)), "n = {n}");
    }
    for n in 0..=11 {
        assert!(Solutions::new(n).eq(reference::by_backtracking(n)), "n = {n}");
    }
}

#[test]
fn solutions_of_a_problem_equal_the_filtered_reference() {
    fn property(AnyProblem(problem): AnyProblem) -> bool {
        let expected = expected(&problem);
        problem.solutions().eq(expected.clone())
            && problem.solutions().rev().eq(expected.into_iter().rev())
    }
    check(300, property as fn(_) -> _);
}

#[test]
fn every_item_is_valid_and_greater_than_the_last() {
    fn property(AnyProblem(problem): AnyProblem<24>) -> bool {
        let items: Vec<_> = problem.solutions().take(3000).collect();
        items.iter().all(|item| is_solution(item) && respects(&problem, item))
            && items.is_sorted_by(|a, b| a < b)
    }
    check(60, property as fn(_) -> _);
}

#[test]
fn the_solutions_are_closed_under_the_eight_symmetries() {
    fn property(n: u8, symmetry: u8) -> bool {
        let all: HashSet<Board> = Solutions::new(usize::from(n % 11)).boards().collect();
        let symmetry = Symmetry::ALL[usize::from(symmetry % 8)];
        let images: HashSet<Board> = all.iter().map(|board| board.transformed(symmetry)).collect();
        images == all
    }
    check(100, property as fn(_, _) -> _);
}
