//! Where solutions are too many to count, each square still gets its share of the random boards.

use queens::{Problem, Solutions};

use crate::empty;
use crate::shares::{self, ChiSquared, centre_share, tally};

/// Squares of one line are not independent, so the statistic spreads a little wider than this says.
const MAX_DEVIATIONS: f64 = 4.5;

fn assert_uniform(case: &shares::Case, draws: usize) {
    let drawn = tally(case.problem.size(), case.problem.random(1).take(draws));
    let result = ChiSquared::new(&drawn, &case.all);
    println!("{}: {result:?}", case.name);
    assert!(result.deviations().abs() < MAX_DEVIATIONS, "{}: {result:?}", case.name);
}

#[test]
fn each_square_of_the_empty_17_has_its_share_of_the_draws() {
    let case = shares::empty_17();
    assert!(case.all.iter().all(|row| row.iter().sum::<u64>() == 95_815_104));
    assert_uniform(&case, 4000);
}

#[test]
fn each_square_has_its_share_of_the_draws_under_constraints() {
    assert_uniform(&shares::constrained_18(), 2000);
}

#[test]
fn each_square_of_a_half_blocked_board_has_its_share_of_the_draws() {
    assert_uniform(&shares::half_blocked_24(), 500);
}

#[test]
fn each_square_of_a_tight_board_has_its_share_of_the_draws() {
    assert_uniform(&shares::band_20(), 300);
}

#[test]
fn each_square_has_its_share_of_the_answers_of_puzzles() {
    for n in [9, 12] {
        let answer = |seed| Problem::puzzle(n, seed).unwrap().solutions().next().unwrap();
        let result =
            ChiSquared::new(&tally(n, (0..3000).map(answer)), &tally(n, Solutions::new(n)));
        assert!(result.deviations().abs() < MAX_DEVIATIONS, "n = {n}: {result:?}");
    }
}

#[test]
fn the_centre_of_a_large_board_has_its_share_of_the_queens() {
    // The figure is from a Metropolis chain that shares no code with the crate.
    let share = centre_share(empty(20_000).random(1).take(20));
    assert!((share - 0.219).abs() < 0.002, "the centre has {share}");
}

#[test]
#[ignore = "takes two minutes"]
fn the_stored_tallies_are_those_of_all_solutions() {
    for case in shares::cases().into_iter().chain(shares::tight_cases()) {
        assert_eq!(tally(case.problem.size(), case.problem.solutions()), case.all, "{}", case.name);
    }
}

#[test]
#[ignore = "takes three minutes"]
fn each_square_has_its_share_of_100_000_draws() {
    for case in shares::cases() {
        assert_uniform(&case, 100_000);
    }
}

#[test]
#[ignore = "takes ten minutes"]
fn each_square_of_a_tight_board_has_its_share_of_10_000_draws() {
    for case in shares::tight_cases() {
        assert_uniform(&case, 10_000);
    }
}
