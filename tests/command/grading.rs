//! Puzzles are made by the batch, and `check` grades answers to them.

use std::fs;

use itertools::Itertools;
use queens::Problem;

use crate::{Run, command, finish, queens, queens_in, queens_reading, scratch};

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

/// Problems that have the answers `1 3 0 2`, none, and `0 2 4 1 3`.
const BATCH: &str = r#"{"size":4}
{"size":4,"queens":[{"row":0,"column":0}]}

{"size":5}
"#;

/// Runs `check` on the answers to [`BATCH`].
fn grade(name: &str, answers: &str) -> Run {
    let folder = scratch(name);
    fs::write(folder.join("batch"), BATCH).unwrap();
    finish(command("check --from batch").current_dir(&folder), answers.as_bytes())
}

#[test]
fn solve_gives_each_problem_of_a_batch_one_answer() {
    let solve = |flags: &str| queens_reading(&format!("solve --from - {flags}"), BATCH);
    let run = solve("--format list");
    assert_eq!(run.stdout, "1 3 0 2\n# no solution\n0 2 4 1 3\n");
    assert_eq!((run.status, &*run.stderr), (1, "no solution for 1 of 3 problems\n"));
    assert!(solve("").stdout.contains("..Q.\n\n# no solution\n\nQ...."));
    let json: Vec<Vec<String>> = serde_json::from_str(&solve("--format json").stdout).unwrap();
    assert_eq!(json.iter().map(Vec::len).collect_vec(), [4, 0, 5]);
    solve("--all").refusal("one answer");
    solve("4").refusal("size 5, but N is 4");
    queens_reading("solve --from -", format!("{BATCH}{{}}")).refusal("line 5, column 1");
}

#[test]
fn the_answers_of_solve_to_a_batch_of_puzzles_are_valid() {
    let folder = scratch("puzzles");
    fs::write(folder.join("batch"), queens("puzzle 9 -k 3 --format jsonl").success()).unwrap();
    for format in ["list", "jsonl", "csv", "fen", "algebraic"] {
        let answers = queens_in(&folder, &format!("solve --from batch --format {format}"));
        let mut check = command("check --from batch");
        let run = finish(check.current_dir(&folder), answers.success().as_bytes());
        assert_eq!(run.success(), "valid\n".repeat(3), "{format}");
    }
}

#[test]
fn check_gives_each_line_of_a_batch_one_verdict() {
    for second in ["", "# no solution", "No idea", "[0, 2,", "1 3 0 2", "[1,3,0,2] [2,0,3,1]"] {
        let run = grade("verdicts", &format!("2 0 3 1\n{second}\nIt is [0, 2, 4, 1, 3]."));
        let verdicts = run.stdout.lines().map(|line| line.split(':').next().unwrap());
        assert_eq!(verdicts.collect_vec(), ["valid", "invalid (line 2)", "valid"], "{second}");
        assert_eq!((run.status, &*run.stderr), (1, ""), "{second}");
    }
}

#[test]
fn answers_that_are_more_or_fewer_than_the_problems_are_refused() {
    grade("lengths", &"1 3 0 2\n".repeat(2))
        .refusal("3 lines, with one answer on each as in --format list, found 2");
    grade("lengths", &"1 3 0 2\n".repeat(4)).refusal("found more");
}
