//! A board that has no room is refused, with the memory that it needs.
#![cfg(target_os = "linux")]

use std::process::Stdio;

use crate::{Run, finish, program};

/// What the program takes before it has a board.
const PROGRAM_MEGABYTES: usize = 30;

fn within(megabytes: usize, arguments: &str) -> Run {
    let mut limited = program("prlimit", &format!("--as={megabytes}000000"));
    limited.arg(env!("CARGO_BIN_EXE_queens")).args(arguments.split_whitespace());
    finish(limited.stdout(Stdio::null()), b"")
}

#[test]
fn every_search_of_the_largest_board_is_refused_within_a_gigabyte() {
    for arguments in [
        "solve 100000000 --format list",
        "solve 100000000 --format list --order lex",
        "solve 100000000 --format list --fundamental --queen 5,5",
        "random 100000000 --format list",
        "count 100000000 --queen 0,0",
    ] {
        within(1000, arguments).refusal(" MB of memory");
    }
    within(1000, "count 100000000").refusal("too large to count");
}

#[test]
fn the_memory_that_a_refusal_names_is_enough() {
    for arguments in [
        "solve 8000000 --format list -k 2",
        "solve 8000000 --format list -k 2 --fundamental",
        "random 1000000 --format list -k 2",
        "random 530000 --format list --queen 5,5",
    ] {
        let refusal = within(PROGRAM_MEGABYTES, arguments).stderr;
        let (before, _) = refusal.split_once(" MB").expect(&refusal);
        let needed: usize = before.rsplit(' ').next().unwrap().parse().unwrap();
        within(PROGRAM_MEGABYTES + needed, arguments).success();
    }
}
