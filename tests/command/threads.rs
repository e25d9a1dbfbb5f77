//! A count starts no more threads than the limit and the memory allow.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;

use crate::{command, finish, program};

fn within_four_gigabytes(arguments: &str) -> Command {
    let mut limited = program("prlimit", "--as=4000000000");
    limited.arg(env!("CARGO_BIN_EXE_queens")).args(arguments.split_whitespace());
    limited
}

#[test]
fn threads_that_have_no_room_are_refused_or_done_without() {
    let asked = finish(&mut within_four_gigabytes("count 17 --threads 1024"), b"");
    asked.refusal("cannot count on 1024 threads");
    // Each of these stacks fits alone.
    let mut together = within_four_gigabytes("count 16 --threads 8");
    finish(together.env("RUST_MIN_STACK", "1000000000"), b"").refusal("cannot count on 8 threads");
    let preset = finish(within_four_gigabytes("count 16").env("RAYON_NUM_THREADS", "1024"), b"");
    assert_eq!(preset.success(), "14772512\n");
}

#[test]
fn the_variable_does_not_get_past_the_limit_and_a_long_count_says_its_time() {
    let mut count = command("count 27").env("RAYON_NUM_THREADS", "1100").spawn().unwrap();
    // By the time of the warning, the count is under way.
    let warning = BufReader::new(count.stderr.take().unwrap()).lines().next();
    let threads = fs::read_dir(format!("/proc/{}/task", count.id())).unwrap().count();
    count.kill().unwrap();
    count.wait().unwrap();

    assert!(threads < 1100, "{threads} threads");
    let warning = warning.unwrap().unwrap();
    assert!(warning.starts_with("warning: ") && warning.contains("very long"), "{warning}");
}
