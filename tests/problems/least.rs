//! The least boards past n = 32, and structured boards on which one order or the other stalls.

use itertools::Itertools;
use queens::Solutions;

use crate::crowded::structured;
use crate::{empty, solves, with_blocked};

/// Least boards that two other programs have found.
const LEAST_BOARDS: [&str; 10] = [
    "0 2 4 1 3 8 10 12 14 5 7 21 26 31 29 32 23 28 34 27 33 30 13 35 16 11 15 6 9 19 24 18 25 \
     17 22 20",
    "0 2 4 1 3 8 10 12 14 5 7 18 20 28 30 32 35 29 27 37 33 31 36 34 19 17 11 13 22 6 9 24 16 \
     21 15 25 23 26",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 24 29 36 32 27 31 37 34 38 30 35 33 20 16 19 13 11 9 22 15 \
     17 21 28 25 23 26",
    "0 2 4 1 3 8 10 12 14 5 7 18 20 22 29 31 33 35 37 39 30 32 34 36 38 19 21 13 17 9 11 23 16 \
     6 27 25 15 28 26 24",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 24 29 31 36 38 32 37 39 33 35 40 34 17 22 9 11 15 19 16 \
     13 20 27 25 30 28 26 23",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 23 25 36 38 33 37 34 32 41 35 40 42 39 19 13 16 9 11 27 \
     17 15 26 24 20 31 29 22 30 28",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 23 31 34 37 40 32 41 36 33 42 38 35 43 39 20 24 17 13 11 \
     19 15 28 9 22 26 29 16 30 25 27",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 28 30 35 39 41 31 37 42 38 43 34 36 44 40 20 17 23 13 \
     11 22 15 19 16 27 24 33 25 32 29 26",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 28 35 38 41 43 32 37 42 45 39 36 40 44 46 20 16 23 \
     25 11 13 15 17 19 22 33 27 29 31 26 34 30",
    "0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26 35 37 39 44 42 47 45 38 36 49 40 43 41 46 48 19 \
     17 23 25 29 11 15 20 16 13 30 34 22 28 32 27 33 31",
];

#[test]
fn the_least_boards_up_to_50_are_those_that_other_searches_find() {
    for board in LEAST_BOARDS {
        let expected = board.split(' ').map(|column| column.parse().unwrap()).collect_vec();
        assert_eq!(Solutions::new(expected.len()).next(), Some(expected));
    }
}

#[test]
fn blocking_squares_leaves_the_boards_that_avoid_them() {
    let boards = Solutions::new(43).take(4).collect_vec();
    let blocked = [(20, 3), (30, 40), (42, boards[0][42])];
    let avoids = |board: &&Vec<usize>| blocked.iter().all(|&(row, column)| board[row] != column);
    let left = boards.iter().filter(avoids).cloned().collect_vec();
    assert!(!left.is_empty());
    assert_eq!(with_blocked(43, blocked).solutions().take(left.len()).collect_vec(), left);
}

#[test]
fn long_lists_give_the_boards_that_single_steps_give() {
    let boards = Solutions::new(34).take(300).collect_vec();
    for (before, board) in boards.iter().tuple_windows().step_by(25) {
        assert_eq!(empty(34).solutions_after(before).unwrap().next().as_ref(), Some(board));
    }
}

#[test]
fn structured_boards_are_solved_at_any_size() {
    for n in [20, 31, 32, 44, 60, 75, 120, 200] {
        for (name, problem) in structured(n) {
            assert!(solves(&problem, &problem.solve().unwrap()), "{name}, n = {n}");
        }
    }
}

#[test]
fn only_a_least_board_that_is_hard_to_find_is_not_quick_in_order() {
    for (name, problem) in structured(32) {
        assert_eq!(problem.is_quick_in_order(), name != "thirds", "{name}");
    }
    assert!(with_blocked(30, (0..30).map(|column| (20, column))).is_quick_in_order());
    assert!(empty(32).is_quick_in_order() && !empty(33).is_quick_in_order());
}
