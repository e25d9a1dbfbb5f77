//! `boards` and `fundamental`.

use itertools::Itertools;
use queens::{AnyOrder, Board, Problem, Solutions, SolutionsExt, Symmetry};

use crate::common::{AnyProblem, check, expected};
use crate::specializations::Call;

#[test]
fn boards_checks_only_what_it_yields() {
    let mut boards = [vec![0, 0], vec![1, 3, 0, 2], vec![9]].into_iter().boards();
    assert_eq!(boards.clone().count(), 3);
    assert_eq!(boards.nth(1).unwrap().to_string(), ".Q..\n...Q\nQ...\n..Q.");
}

#[test]
fn a_borrowed_board_iterates_over_its_columns() {
    let board = Board::try_from([1, 3, 0, 2]).unwrap();
    assert_eq!(Vec::from_iter(&board), [&1, &3, &0, &2]);
}

#[test]
#[should_panic(expected = "attack each other along column 0")]
fn boards_panics_on_what_is_no_solution() {
    std::iter::once(vec![0, 0]).boards().next();
}

#[test]
fn fundamental_keeps_the_least_of_each_class() {
    for n in 0..=10 {
        let least = Solutions::new(n).boards().filter(|board| *board == board.symmetries()[0]);
        assert!(Solutions::new(n).fundamental().boards().eq(least), "n = {n}");
    }
}

/// The solutions of `problem` that are the least of their images that solve `problem`, in order.
fn least_of_each_class(problem: &Problem) -> Vec<Vec<usize>> {
    let solutions = expected(problem);
    let is_least = |placement: &&Vec<usize>| {
        let images = Board::try_from(placement.as_slice()).unwrap().symmetries();
        let least = images.into_iter().map(Vec::from).find(|image| solutions.contains(image));
        least.as_ref() == Some(placement)
    };
    solutions.iter().filter(is_least).cloned().collect()
}

#[test]
fn a_queen_in_the_last_corner_leaves_two_classes() {
    let cornered = Problem::new(8).unwrap().queen(7, 7).unwrap();
    assert_eq!(cornered.count(), 4);
    assert_eq!(cornered.solutions().fundamental().count(), 2);
    assert_eq!(cornered.any_order().fundamental().count(), 2);
}

#[test]
fn a_board_is_judged_without_the_constraints_of_its_problem() {
    let cornered = Problem::new(8).unwrap().queen(7, 7).unwrap();
    assert!(!cornered.solutions().boards().any(|board| board.is_fundamental()));
}

#[test]
fn solutions_keep_the_least_image_that_solves_the_problem_after_any_calls() {
    fn property(AnyProblem(problem): AnyProblem, calls: Vec<Call>) {
        let least = least_of_each_class(&problem);
        let assert_keeps_least = |solutions: Solutions| {
            let kept: Vec<_> = solutions.clone().filter(|left| least.contains(left)).collect();
            let fundamental = solutions.fundamental();
            assert_eq!(fundamental.clone().collect_vec(), kept);
            assert!(fundamental.clone().rev().eq(kept.iter().rev().cloned()));
            assert_eq!(fundamental.clone().last().as_ref(), kept.last());
            assert_eq!(fundamental.count(), kept.len());
        };
        let mut solutions = problem.solutions();
        assert_keeps_least(solutions.clone());
        for call in calls.iter().take(3) {
            call.make(&mut solutions);
            assert_keeps_least(solutions.clone());
        }
    }
    check(200, property as fn(_, _));
}

#[test]
fn any_order_keeps_the_least_image_that_solves_the_problem_after_any_start() {
    fn property(AnyProblem(problem): AnyProblem) {
        let least = least_of_each_class(&problem);
        assert_eq!(problem.any_order().fundamental().sorted().collect_vec(), least);

        let mut solutions = problem.any_order();
        for _ in 0..3 {
            let mut fundamental = solutions.clone().fundamental();
            let kept = fundamental.clone().collect_vec();
            let left = solutions.clone().filter(|left| least.contains(left));
            assert!(left.sorted().eq(kept.iter().cloned().sorted()));
            assert_eq!(fundamental.clone().last().as_ref(), kept.last());
            assert_eq!(fundamental.clone().count(), kept.len());
            assert_eq!(fundamental.next().as_ref(), kept.first());
            assert_eq!(fundamental.count(), kept.len().saturating_sub(1));
            solutions.next();
        }
    }
    check(200, property as fn(_));
}

#[test]
#[should_panic(expected = "32")]
fn counting_the_classes_of_a_huge_empty_board_in_order_panics_at_once() {
    Solutions::new(45).fundamental().count();
}

#[test]
#[should_panic(expected = "32")]
fn counting_the_classes_of_a_huge_empty_board_in_any_order_panics_at_once() {
    AnyOrder::new(45).fundamental().count();
}

#[test]
fn a_started_iterator_counts_only_the_classes_that_are_left() {
    let mut started = Solutions::new(8);
    started.next();
    assert_eq!(started.fundamental().count(), 11);
    let mut overshot = Solutions::new(13);
    assert_eq!(overshot.nth(1_000_000), None);
    assert_eq!(overshot.fundamental().count(), 0);
}

#[test]
fn symmetries_do_what_their_names_say() {
    let board = Board::try_from(vec![0, 2, 4, 1, 3]).unwrap();
    let images = Symmetry::ALL.map(|symmetry| Vec::from(board.transformed(symmetry)));
    let expected = [
        [0, 2, 4, 1, 3],
        [4, 1, 3, 0, 2],
        [1, 3, 0, 2, 4],
        [2, 4, 1, 3, 0],
        [4, 2, 0, 3, 1],
        [3, 1, 4, 2, 0],
        [0, 3, 1, 4, 2],
        [2, 0, 3, 1, 4],
    ];
    assert_eq!(images, expected);
}
