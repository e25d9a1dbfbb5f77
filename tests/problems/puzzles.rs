//! A puzzle has one completion, and needs every one of its queens.

use itertools::iproduct;
use queens::{Error, MAX_PUZZLE_SIZE, Problem};

use crate::common::expected;
use crate::{by_recursion, with_queens};

/// Judges a puzzle by a count of completions that may stop at 2.
fn assert_minimal(puzzle: &Problem, completions: impl Fn(&Problem) -> usize) {
    assert_eq!(completions(puzzle), 1);
    for spared in puzzle.queens() {
        let others = puzzle.queens().filter(|&queen| queen != spared);
        let without = with_queens(puzzle.size(), others.map(|queen| (queen.row, queen.column)));
        assert!(completions(&without) > 1, "{spared} can be spared");
    }
}

#[test]
fn small_puzzles_by_the_reference() {
    for (n, seed) in iproduct!([0, 1, 4, 5, 6, 7, 8, 9], 0..5) {
        assert_minimal(&Problem::puzzle(n, seed).unwrap(), |problem| expected(problem).len());
    }
}

#[test]
fn larger_puzzles_by_plain_recursion() {
    for (n, seed) in iproduct!([16, 30, 33, 40], 0..2) {
        assert_minimal(&Problem::puzzle(n, seed).unwrap(), |problem| by_recursion(problem).len());
    }
}

#[test]
fn the_largest_puzzle_has_one_completion() {
    assert_eq!(Problem::puzzle(MAX_PUZZLE_SIZE, 1).unwrap().count(), 1);
}

#[test]
fn a_seed_decides_the_puzzle() {
    let puzzle = |seed| Problem::puzzle(20, seed).unwrap();
    assert_eq!(puzzle(1), puzzle(1));
    assert_ne!(puzzle(1), puzzle(2));
}

#[test]
fn the_answer_of_a_puzzle_is_the_random_board_of_its_seed() {
    for (n, seed) in iproduct!([8, 20, 50], 0..3) {
        let answer = Problem::puzzle(n, seed).unwrap().any_order().next();
        assert_eq!(answer, Problem::new(n).unwrap().random(seed).next());
    }
}

#[test]
fn sizes_without_a_puzzle_are_refused() {
    for n in [2, 3] {
        assert!(matches!(Problem::puzzle(n, 0), Err(Error::NoPuzzle { size, .. }) if size == n));
    }
    for n in [MAX_PUZZLE_SIZE + 1, usize::MAX] {
        assert!(matches!(Problem::puzzle(n, 0), Err(Error::PuzzleTooLarge { .. })));
    }
}
