//! Puzzles are made by the batch, and `check` grades answers to them.

use std::fs;

use itertools::Itertools;
use queens::Problem;

use crate::{command, finish, queens, queens_reading, scratch};

#[test]
fn each_line_of_a_batch_is_a_puzzle_with_one_solution() {
    let batch = queens("puzzle 10 -k 5 --seed 3 --format jsonl").success();
    assert_eq!(batch.lines().unique().count(), 5);
    for line in batch.lines() {
        assert_eq!(queens_reading("count 10 --from -", line).success(), "1\n");
    }
    queens_reading("count --from -", batch).refusal("one line of the file");
}

#[test]
fn a_batch_starts_with_the_puzzle_of_its_seed_and_shares_none_with_the_next_seed() {
    let batch = |seed: u64| queens(&format!("puzzle 20 -k 4 --seed {seed}")).success();
    let puzzles = |seed| batch(seed).split("\n\n").map(|it| it.parse().unwrap()).collect_vec();
    let first: Vec<Problem> = puzzles(1);
    assert_eq!(first.len(), 4);
    assert_eq!(first[0], Problem::puzzle(20, 1).unwrap());
    assert!(puzzles(2).iter().all(|puzzle| !first.contains(puzzle)));
    assert_eq!(queens("puzzle 20 -k 0").success(), "");
    queens("puzzle 20 -k 2 --format svg").refusal("one puzzle");
}

#[test]
fn a_board_that_does_not_solve_the_problem_is_invalid() {
    for (flags, reason) in [
        ("--size 8", "a placement of length 4 does not fit the 8×8 board"),
        ("--size 4 --queen 0,2", "has a queen on (0, 1), but the given one is on (0, 2)"),
        ("--size 4 --block b4", "square (0, 1) holds a queen, but is blocked"),
    ] {
        let run = queens_reading(&format!("check {flags}"), "1 3 0 2");
        assert_eq!((run.status, &*run.stderr), (1, ""), "{flags}");
        assert!(
            run.stdout.starts_with("invalid (line 1): ") && run.stdout.contains(reason),
            "{run:?}"
        );
    }
    assert_eq!(queens_reading("check --size 4 --queen 0,1", "1 3 0 2").success(), "valid\n");
}

#[test]
fn answers_are_graded_against_a_problem_file() {
    let folder = scratch("grading");
    fs::write(folder.join("answers"), "1 3 0 2\n2 0 3 1\n").unwrap();
    let series = b"n = 4\ndiags = [[1, 1], [2, 1]]";
    let grade = |flags: &str| {
        let run = finish(command(&format!("check answers {flags}")).current_dir(&folder), series);
        run.stdout.lines().map(|line| line.split(' ').next().unwrap()).join(" ")
    };
    assert_eq!(grade("--from - --diagonals 0"), "valid valid");
    assert_eq!(grade("--from - --diagonals 0 --block 0,2"), "valid invalid");
    assert_eq!(grade("--from - --size 4"), "invalid invalid");
}

#[test]
fn a_problem_that_check_cannot_use_is_refused() {
    queens_reading("check --queen 0,1", "1 3 0 2").refusal("need --size or --from");
    queens_reading("check --from -", "n = 4").refusal("both be standard input");
    queens_reading("check answers --from - --size 5", "n = 4").refusal("size 4, but N is 5");
    queens("check --size -1").refusal("whole number");
}
