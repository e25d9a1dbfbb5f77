//! `AnyOrder` gives each solution once, at any size.

use itertools::{Itertools, iproduct};
use queens::{AnyOrder, Board, MAX_SIZE, Problem, Solutions, SolutionsExt};

use crate::common::is_solution;
use crate::{empty, solves, with_blocked, with_queens};

#[test]
fn any_order_yields_the_set_of_solutions_up_to_11() {
    for n in 0..=11 {
        assert!(AnyOrder::new(n).sorted().eq(Solutions::new(n)), "n = {n}");
    }
}

#[test]
fn any_order_yields_the_set_of_solutions_with_one_square_blocked() {
    for n in 1..=13 {
        let problem = with_blocked(n, [(n / 2, n / 3)]);
        assert!(problem.any_order().sorted().eq(problem.solutions()), "n = {n}");
    }
}

#[test]
fn every_size_up_to_300_has_valid_boards() {
    for n in 4..=300 {
        let boards: Vec<_> = AnyOrder::new(n).take(2).collect();
        assert!(boards.iter().all(|board| board.len() == n && is_solution(board)), "n = {n}");
        assert_ne!(boards[0], boards[1]);
    }
}

#[test]
fn many_boards_of_a_large_size_are_all_different() {
    for problem in [empty(17), empty(33), with_queens(100, [(99, 7), (90, 50)])] {
        let boards: Vec<_> = problem.any_order().take(20_000).unique().collect();
        assert_eq!(boards.len(), 20_000);
        assert!(boards.iter().all(|board| solves(&problem, board)));
    }
}

#[test]
fn the_order_is_repeatable_and_a_clone_goes_on_alike() {
    for n in [8, 20, 1000] {
        let mut solutions = AnyOrder::new(n);
        solutions.nth(9);
        let tail: Vec<_> = solutions.clone().take(30).collect();
        assert!(AnyOrder::new(n).skip(10).take(30).eq(tail.clone()));
        assert!(tail.iter().all(|expected| solutions.next_ref() == Some(expected)));
    }
}

#[test]
fn count_gives_what_is_left() {
    for problem in [empty(8), with_queens(10, [(9, 3)])] {
        let mut solutions = problem.any_order();
        for left in (0..=problem.solutions().count()).rev() {
            assert_eq!(solutions.clone().count(), left);
            assert_eq!(solutions.next().is_some(), left > 0);
        }
        assert_eq!((solutions.next(), solutions.count()), (None, 0));
    }
}

#[test]
fn the_first_boards_of_a_large_size_are_each_the_least_of_their_class() {
    for (n, boards) in
        (33..=300).map(|n| (n, 10)).chain([(40, 20_000), (100, 20_000), (50_000, 10)])
    {
        let mut first = AnyOrder::new(n).take(boards).boards();
        assert!(first.all(|board| board.is_fundamental()), "n = {n}");
    }
}

/// Problems whose constraints have every symmetry, some, or none, but which leave images that solve.
fn with_images(n: usize) -> [Problem; 9] {
    let last = n - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    let squares = iproduct!(0..n, 0..n);
    [
        empty(n),
        with_blocked(n, [(0, 0)]),
        with_blocked(n, corners),
        with_queens(n, [(last, last)]),
        with_queens(n, [(n / 2, n / 2)]),
        with_queens(n, [(0, n / 3), (last, last - n / 3)]),
        with_blocked(n, iproduct!(0..4, 4..n)),
        with_blocked(n, iproduct!(n - 5..n, 0..n - 5)),
        with_blocked(n, squares.filter(|&(r, c)| r.min(last - r) < 2 && c.min(last - c) > 3)),
    ]
}

/// The least of the images of `solution` that solve `problem`.
fn least_image(problem: &Problem, solution: Vec<usize>) -> Vec<usize> {
    let images = Board::try_from(solution).unwrap().symmetries();
    images.into_iter().find(|image| problem.check(image).is_ok()).unwrap().into()
}

#[test]
fn the_classes_of_a_large_problem_come_at_once() {
    let huge = with_blocked(20_000, iproduct!(0..4, 4..20_000));
    for problem in [28, 34, 35, 50, 100, 301].into_iter().flat_map(with_images).chain([huge]) {
        // With this many classes in common, the adapter has passed over no solution.
        let classes = problem.any_order().take(30).map(|solution| least_image(&problem, solution));
        assert!(problem.any_order().fundamental().take(30).eq(classes), "n = {}", problem.size());
    }
}

#[test]
fn any_order_has_the_classes_of_the_lexicographic_order() {
    for problem in [9, 12, 13].into_iter().flat_map(with_images) {
        assert!(problem.any_order().fundamental().sorted().eq(problem.solutions().fundamental()));
    }
}

#[test]
fn any_order_can_cross_threads() {
    let mut solutions = AnyOrder::new(50);
    solutions.next();
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| solutions.clone().next()).join());
    assert_eq!(elsewhere.unwrap(), solutions.next());
}

#[test]
#[should_panic(expected = "past the limit")]
fn a_size_past_the_limit_is_refused() {
    let _ = AnyOrder::new(MAX_SIZE + 1);
}
