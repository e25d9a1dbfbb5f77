//! Each subcommand prints the right answer, with the right exit status.

use itertools::Itertools;
use queens::{Format, reference};

use crate::{queens, queens_reading};

fn lines(placements: impl Iterator<Item = Vec<usize>>) -> String {
    placements.map(|placement| placement.iter().join(" ") + "\n").collect()
}

#[test]
fn solve_draws_one_board() {
    assert_eq!(queens("solve 4").success(), ".Q..\n...Q\nQ...\n..Q.\n");
    assert_eq!(queens("solve 4 --all").success().split("\n\n").count(), 2);
}

#[test]
fn solve_takes_and_skips_in_lexicographic_order() {
    let all = || reference::by_backtracking(8);
    assert_eq!(queens("solve 8 --all --format list").success(), lines(all()));
    assert_eq!(
        queens("solve 8 --skip 5 -k 3 --format list").success(),
        lines(all().skip(5).take(3))
    );
    assert_eq!(queens("solve 8 --skip 91 -k 9 --format list").success(), "7 3 0 2 5 1 6 4\n");
    assert_eq!(queens("solve 8 -k 0").success(), "");
    assert_eq!(queens("solve 100 -k 0 --order lex --fundamental").success(), "");
}

#[test]
fn the_default_order_is_lexicographic_only_where_that_is_quick() {
    for (n, order) in [(20, "lex"), (32, "any")] {
        let is_blocked =
            |row: usize, column: usize| matches!((row % 3, column % 3), (1, 1) | (2, 2));
        let mark = |row, column| if is_blocked(row, column) { 'x' } else { '.' };
        let grid = (0..n).map(|row| (0..n).map(|column| mark(row, column)).join("")).join("\n");
        let solve = |flags: &str| {
            queens_reading(&format!("solve --from - --format list {flags}"), &grid).success()
        };
        let three = solve("-k 3");
        assert_eq!(three, solve(&format!("-k 3 --order {order}")));
        assert_eq!(three.lines().last(), solve("--skip 2").lines().next());
    }
}

#[test]
fn a_watched_search_skips_and_keeps_classes_as_the_library_does() {
    let all = || queens::Solutions::new(20);
    assert_eq!(
        queens("solve 20 --skip 5 -k 3 --format list").success(),
        lines(all().skip(5).take(3))
    );
    let classes = queens("solve 20 --fundamental -k 3 --format list").success();
    assert_eq!(classes, lines(all().fundamental().take(3)));
}

#[test]
fn any_order_gives_the_same_boards() {
    let sorted = |arguments: &str| queens(arguments).success().lines().sorted().join("\n");
    for flags in ["", "--fundamental", "--block 2,2"] {
        let solve = format!("solve 8 --all --format list {flags}");
        assert_eq!(sorted(&format!("{solve} --order any")), sorted(&solve));
    }
    let three = queens("solve 50 -k 3 --format list").success();
    assert_eq!(
        queens("solve 50 --skip 2 --format list").success().trim_end(),
        three.lines().nth(2).unwrap()
    );
}

#[test]
fn fundamental_keeps_one_of_each_class() {
    assert_eq!(queens("solve 8 --all --fundamental --format list").success().lines().count(), 12);
    assert_eq!(
        queens("solve 8 --all --fundamental --skip 10 --format list").success().lines().count(),
        2
    );
    assert_eq!(queens("count 8 --fundamental").success(), "12\n");
    for flags in ["", "--block 0,0"] {
        let classes = queens(&format!("solve 100 -k 5 --fundamental --format list {flags}"));
        assert_eq!(classes.success().lines().count(), 5);
    }
}

#[test]
fn fundamental_keeps_the_least_solution_of_each_class_under_constraints() {
    for order in ["lex", "any"] {
        let solve =
            format!("solve 8 --queen 7,7 --all --fundamental --format list --order {order}");
        let boards = queens(&solve).success().lines().sorted().join("\n");
        assert_eq!(boards, "3 6 4 1 5 0 2 7\n4 6 1 5 2 0 3 7");
    }
}

#[test]
fn the_smallest_boards_by_every_route() {
    for (n, total) in [(0, 1), (1, 1), (2, 0), (3, 0)] {
        for flags in ["", "--fundamental", "--threads 2"] {
            assert_eq!(queens(&format!("count {n} {flags}")).success(), format!("{total}\n"));
        }
        for route in ["solve --all", "solve --order any", "solve --fundamental", "random"] {
            let run = queens(&format!("{route} {n} --format jsonl"));
            assert_eq!((run.stdout.lines().count(), run.status), (total, 1 - total as i32));
        }
    }
}

#[test]
fn no_solution_is_status_1() {
    for arguments in ["solve 3", "solve 4 --queen 0,0", "random 4 --queen a1", "solve 8 --skip 92"]
    {
        let run = queens(arguments);
        assert_eq!((run.status, &*run.stdout), (1, ""));
        assert!(run.stderr.starts_with("no solution"));
    }
    assert_eq!(queens("solve 3 --format json").stdout, "[]\n");
}

#[test]
fn constraints_come_from_flags_and_files() {
    assert_eq!(queens("count 8 --queen 0,0").success(), "4\n");
    assert_eq!(queens("count 8 --block 2,2 --block 5,5 --block 5,6 --block 6,3").success(), "65\n");
    assert_eq!(
        queens("solve 8 --queen 2,2 --queen d3 --all --format list").success(),
        "6 0 2 7 5 3 1 4\n"
    );
    let file = "letting n = 8\nletting init = [[1,1],[3,0]]";
    assert_eq!(
        queens_reading("solve 8 --from - --queen 7,5 --all --format list", file).success(),
        "4 1 7 0 3 6 2 5\n6 1 3 0 7 4 2 5\n7 1 3 0 6 4 2 5\n",
    );
    let series = "n = 4\nnumdiags = 2\ndiags = [[2, 0], [4, 0]]";
    assert_eq!(queens_reading("count --from - --diagonals 0", series).success(), "2\n");
    assert_eq!(queens_reading("count --from -", series).success(), "0\n");
}

#[test]
fn a_count_is_the_same_on_any_number_of_threads() {
    for threads in [1, 2, 5] {
        assert_eq!(queens(&format!("count 13 --threads {threads}")).success(), "73712\n");
    }
}

#[test]
fn a_large_board_comes_at_once_and_is_valid() {
    let board = queens("solve 100000 --format list").success();
    assert_eq!(board.split(' ').count(), 100_000);
    assert_eq!(queens_reading("check", board).success(), "valid\n");
}

#[test]
fn random_boards_follow_the_seed() {
    let draw = |flags: &str| queens(&format!("random 40 -k 3 --format list {flags}")).success();
    assert_eq!(draw("--seed 1"), draw("--seed 1"));
    assert_ne!(draw("--seed 1"), draw("--seed 2"));
    assert_ne!(draw(""), draw(""));
    assert_eq!(queens_reading("check", draw("")).success(), "valid\n".repeat(3));
}

#[test]
fn a_puzzle_is_a_problem_file_with_one_solution() {
    for n in [1, 4, 8, 20] {
        let puzzle = queens(&format!("puzzle {n} --seed 7")).success();
        assert!(puzzle.matches('Q').count() < n);
        assert_eq!(queens_reading(&format!("count {n} --from -"), puzzle).success(), "1\n");
    }
}

#[test]
fn trace_prints_a_line_for_each_step() {
    let steps = queens("trace 4").success();
    assert_eq!(steps, queens::Trace::new(4).map(|step| format!("{step}\n")).join(""));
    assert!(
        steps
            .lines()
            .filter(|step| step.starts_with("solution"))
            .eq(["solution 1 3 0 2", "solution 2 0 3 1"])
    );
    assert_eq!(queens("trace 4 --animate").stdout, steps);
}

#[test]
fn check_judges_each_board() {
    let run = queens_reading("check -", "0 1 2 3\n2 4 1 3\n1 3 1 2\n");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert!(run.stdout.lines().eq([
        "invalid (line 1): the queens on (0, 0) and (1, 1) attack each other along the diagonal row - column = 0",
        "valid",
        "invalid (line 3): the queens on (0, 1) and (2, 1) attack each other along column 1",
    ]));
}

#[test]
fn show_converts_from_every_text_format() {
    let list = queens("solve 7 --all --format list").success();
    for format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
        let text = queens(&format!("solve 7 --all --format {format}")).success();
        assert_eq!(queens_reading("show --format list", &text).success(), list);
        assert_eq!(queens_reading(&format!("show --format {format}"), &list).success(), text);
    }
}

#[test]
fn show_leaves_out_an_invalid_board() {
    let run = queens_reading("show --format fen", "0 1 2 3\n1 3 0 2\n");
    assert_eq!((run.status, &*run.stdout), (1, "1Q2/3Q/Q3/2Q1\n"));
    assert!(run.stderr.contains("invalid (line 1): the queens on (0, 0) and (1, 1)"));
}

#[test]
fn show_writes_no_sheet_without_a_valid_board() {
    queens("show --format svg").refusal("found none");
    let run = queens_reading("show --format svg", "0 1 2 3\n");
    assert_eq!((run.status, &*run.stdout), (1, ""));
}

#[test]
fn check_names_a_clash_in_a_partial_grid_before_an_empty_row() {
    let run = queens_reading("check", "....\n.Q..\n....\n...Q\n");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert!(run.stdout.contains("the queens on (1, 1) and (3, 3) attack"), "{run:?}");
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for subcommand in
        ["", "solve", "count", "random", "puzzle", "trace", "check", "show", "completions"]
    {
        assert!(queens(&format!("{subcommand} --help")).success().contains("Examples:\n"));
    }
    assert_eq!(queens("--version").success(), format!("queens {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(queens(&format!("completions {shell}")).success().contains("fundamental"));
    }
}
