//! Random boards are valid, repeatable, and uniform where that is promised.

use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use queens::{Error, Problem};

use crate::crowded::band;
use crate::{empty, solves, sparse, with_blocked, with_queens};

/// How many times each solution is expected among the draws.
const EXPECTED: usize = 50;

/// Pearson's chi-squared test, in both tails, at 4.5 standard deviations.
fn assert_uniform(problem: &Problem, draws: impl Iterator<Item = Vec<usize>>) {
    let solutions: Vec<_> = problem.any_order().collect();
    assert!(solutions.len() >= 20, "{} solutions are too few to judge by", solutions.len());
    let counts = draws.take(EXPECTED * solutions.len()).counts();
    assert_eq!(counts.len(), solutions.len());
    let squared_error = |solution| counts[solution].abs_diff(EXPECTED).pow(2) as f64;
    let chi_squared = solutions.iter().map(squared_error).sum::<f64>() / EXPECTED as f64;
    let freedom = (solutions.len() - 1) as f64;
    let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    assert!(
        deviations.abs() < 4.5,
        "chi-squared is {chi_squared} with {freedom} degrees of freedom"
    );
}

#[test]
fn draws_from_one_seed_are_uniform() {
    for problem in [empty(8), empty(10), with_blocked(9, [(0, 4), (8, 1)])] {
        assert_uniform(&problem, problem.random(1));
    }
}

#[test]
fn the_first_draws_of_many_seeds_are_uniform() {
    for problem in [empty(8), with_queens(10, [(9, 3)])] {
        assert_uniform(&problem, (0..).flat_map(|seed| problem.random(seed).next()));
    }
}

#[test]
fn draws_from_larger_problems_that_are_quick_to_count_are_uniform() {
    let solution = empty(60).random(1).next().unwrap();
    let few_rows = with_queens(60, solution.into_iter().enumerate().skip(15));
    for problem in [sparse(20, 8, 1), few_rows] {
        assert_uniform(&problem, problem.random(1));
    }
}

#[test]
fn draws_from_problems_too_large_to_count_are_valid_and_varied() {
    for problem in [empty(17), empty(32), empty(33), with_queens(24, [(3, 3)]), sparse(80, 30, 1)] {
        let boards: Vec<_> = problem.random(1).take(50).collect();
        assert!(boards.iter().all(|board| solves(&problem, board)));
        assert_eq!(boards.iter().unique().count(), 50);
        for row in [0, problem.size() - 1] {
            assert!(boards.iter().map(|board| board[row]).unique().count() >= 10);
        }
    }
}

#[test]
fn draws_from_sparse_problems_differ() {
    for problem in [band(120, 7), sparse(100, 12, 1)] {
        let boards: Vec<_> = problem.random(1).take(20).collect();
        assert!(boards.iter().all(|board| solves(&problem, board)));
        assert!(boards.iter().unique().count() >= 19);
    }
}

#[test]
fn a_raised_flag_stops_a_draw_and_changes_no_board() {
    for problem in [empty(3), empty(8), with_queens(10, [(9, 3)]), empty(100)] {
        let mut boards = problem.random(1);
        let mut expected = problem.random(1);
        for _ in 0..20 {
            assert!(matches!(boards.try_next(&AtomicBool::new(true)), Err(Error::Cancelled)));
            assert_eq!(boards.try_next(&AtomicBool::new(false)).unwrap(), expected.next());
        }
    }
}

#[test]
fn a_seed_decides_the_boards() {
    for n in [12, 20, 100] {
        let boards = |seed| empty(n).random(seed).take(40).collect::<Vec<_>>();
        assert_eq!(boards(7), boards(7));
        assert_ne!(boards(7), boards(8));
    }
}

#[test]
fn the_smallest_boards_are_endless_or_empty() {
    let draws = [0, 1, 2, 3].map(|n| empty(n).random(1).take(100).count());
    assert_eq!(draws, [100, 100, 0, 0]);
}

#[test]
fn random_boards_favour_no_side_of_an_empty_board() {
    for n in [17_usize, 20, 25, 32, 33, 100] {
        // How many queens stand within a tenth of the side from each corner.
        let near = n.div_ceil(10);
        let mut corners = [0.0_f64; 4];
        let side = |line: usize| [line, n - 1 - line].into_iter().position(|far| far < near);
        for board in empty(n).random(1).take(4000) {
            for (row, column) in board.into_iter().enumerate() {
                if let (Some(row), Some(column)) = (side(row), side(column)) {
                    corners[2 * row + column] += 1.0;
                }
            }
        }
        let mean = corners.iter().sum::<f64>() / 4.0;
        let is_even = corners.iter().all(|queens| (queens - mean).abs() < 3.5 * mean.sqrt());
        assert!(is_even, "at n = {n} the corners have {corners:?}");
    }
}
