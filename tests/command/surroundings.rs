//! The command heeds its environment, and copes with a host that gives it no threads.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::{command, finish, queens_reading};

#[test]
fn no_color_wins_over_clicolor_force() {
    for arguments in ["solve 4 --format unicode", "--help", "trace --help", "--unknown"] {
        let has_colors = |no_color| {
            let mut forced = command(arguments);
            let run = finish(forced.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color), b"");
            (run.stdout + &run.stderr).contains('\x1b')
        };
        assert!(has_colors("") && !has_colors("1"), "{arguments}");
    }
}

#[test]
fn an_empty_or_zero_clicolor_force_forces_nothing() {
    for arguments in ["solve 4 --format unicode", "--help", "--unknown"] {
        for value in ["", "0"] {
            let mut command = command(arguments);
            let run = finish(command.env("CLICOLOR_FORCE", value).env_remove("NO_COLOR"), b"");
            assert!(!(run.stdout + &run.stderr).contains('\x1b'), "{arguments}, {value:?}");
        }
    }
}

/// No system has room for a stack of 2⁶² bytes.
fn without_threads(arguments: &str) -> Command {
    let mut command = command(arguments);
    command.env("RUST_MIN_STACK", (usize::MAX / 4 + 1).to_string());
    command
}

#[test]
fn boards_puzzles_and_traces_are_printed_where_no_thread_can_start() {
    for arguments in ["solve 8 --all", "puzzle 20 --seed 1", "trace 5", "show --format svg"] {
        let alone = finish(&mut without_threads(arguments), b"1 3 0 2").success();
        assert_eq!(alone, queens_reading(arguments, "1 3 0 2").success(), "{arguments}");
    }
}

#[test]
fn a_verdict_is_prompt_where_no_thread_can_start() {
    let mut child = without_threads("check").spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"1 3 0 2\n").unwrap();
    let verdict = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(verdict.unwrap().unwrap(), "valid");
    assert!(child.wait().unwrap().success());
}

#[test]
fn counts_and_skips_run_where_no_thread_can_start() {
    let folder = crate::scratch("no threads");
    for arguments in [
        "count 16",
        "count 15 --journal j",
        "count 15 --block 1,1",
        "random 16 --seed 1 -k 20",
        "solve 15 --skip 1000000",
    ] {
        let alone = finish(without_threads(arguments).current_dir(&folder), b"").success();
        assert_eq!(alone, crate::queens_in(&folder, arguments).success(), "{arguments}");
    }
    finish(&mut without_threads("count 16 --threads 2"), b"").refusal("cannot count on 2 threads");
}
