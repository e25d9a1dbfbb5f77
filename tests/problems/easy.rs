//! Problems that a person settles at a glance, and a blind search never does.

use itertools::iproduct;
use queens::Problem;

use crate::crowded::{self, Spread, confined, forced, transposed};
use crate::{solves, with_blocked};

const SPREADS: [Spread; 2] = [Spread::First, Spread::Scattered];

fn assert_solvable_in_rows_and_columns(problem: Problem) {
    for problem in [transposed(&problem), problem] {
        assert!(solves(&problem, &problem.any_order().next().unwrap()));
        assert!(solves(&problem, &problem.random(1).next().unwrap()));
    }
}

fn assert_unsolvable_in_rows_and_columns(problem: Problem) {
    for problem in [transposed(&problem), problem] {
        assert_eq!(problem.any_order().next(), None);
        assert_eq!(problem.random(1).next(), None);
        assert_eq!(problem.solutions().next(), None);
        assert_eq!(problem.count(), 0);
    }
}

#[test]
fn rows_with_one_column_too_few_are_refuted_on_every_narrow_board() {
    for (n, spread) in iproduct!(17..=32, SPREADS) {
        for rows in [n / 3, n / 2, n / 2 + 1, n - 3] {
            assert_unsolvable_in_rows_and_columns(confined(n, rows, rows - 1, spread));
        }
    }
}

#[test]
fn rows_with_one_column_too_few_are_refuted_however_many_they_are() {
    let sizes = [(33, 17), (200, 52), (200, 100), (200, 101), (200, 180), (1100, 300)];
    for ((n, rows), spread) in iproduct!(sizes, SPREADS) {
        assert_unsolvable_in_rows_and_columns(confined(n, rows, rows - 1, spread));
    }
}

#[test]
fn rows_with_just_enough_columns_are_solved() {
    let sizes = [(100, 20), (750, 150), (750, 600), (1500, 300), (5000, 20)];
    for ((n, rows), spread) in iproduct!(sizes, SPREADS) {
        assert_solvable_in_rows_and_columns(confined(n, rows, rows, spread));
    }
}

#[test]
fn a_few_forced_rows_that_clash_are_found_among_many_tight_ones() {
    let clashes =
        [crowded::ON_ONE_DIAGONAL, crowded::THREE_QUEENS, crowded::SIX_QUEENS_WITH_A_CORNER];
    for ((n, rows, kept), last) in
        iproduct!([(1500, 230, 250), (300, 200, 10), (100, 30, 4)], clashes)
    {
        assert_unsolvable_in_rows_and_columns(forced(n, rows, kept, last));
    }
}

#[test]
fn a_few_forced_rows_that_agree_are_solved_among_many_tight_ones() {
    for (n, rows, kept) in [(1500, 230, 250), (300, 200, 10), (100, 30, 4)] {
        assert_solvable_in_rows_and_columns(forced(n, rows, kept, &[&[0, 3], &[0], &[2]]));
    }
}

/// The first `rows` may use only so many neighbouring `diagonals`.
fn banded(n: usize, rows: usize, diagonals: usize) -> Problem {
    let is_off_band = |&(r, c): &(usize, usize)| !(r + 2..r + 2 + diagonals).contains(&c);
    with_blocked(n, iproduct!(0..rows, 0..n).filter(is_off_band))
}

#[test]
fn rows_with_one_diagonal_too_few_are_refuted() {
    for (n, rows) in [(40, 14), (60, 20)] {
        assert_unsolvable_in_rows_and_columns(banded(n, rows, rows - 1));
    }
}

#[test]
fn the_first_board_leaves_the_last_rows_the_columns_that_they_need() {
    for n in [32, 40] {
        let problem = with_blocked(n, iproduct!(n / 2..n, (1..n).step_by(2)));
        assert!(solves(&problem, &problem.solutions().next().unwrap()));
    }
}
