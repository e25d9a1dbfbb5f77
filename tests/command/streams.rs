//! Results come as they are found, and the command copes with whatever is at the other end.

use std::io::{self, BufRead, BufReader, Read, Write};

use queens::Format;

use crate::{command, finish, queens};

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let solves = Format::ALL.iter().map(|format| format!("solve 1000 --all --format {format}"));
    let others = ["solve 20 --all", "random 50 -k 1000000000000", "trace 30"].map(String::from);
    for arguments in solves.chain(others) {
        let mut child = command(&arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

const ONE_OF_EACH: [&str; 10] = [
    "solve 8",
    "solve 12 --all --format svg",
    "count 8",
    "random 8",
    "puzzle 8",
    "trace 4",
    "check",
    "show",
    "completions bash",
    "--help",
];

#[test]
fn a_pipe_that_was_never_open_is_no_error() {
    for arguments in ONE_OF_EACH {
        let (_, writer) = io::pipe().unwrap();
        finish(command(arguments).stdout(writer), b"1 3 0 2").success();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ONE_OF_EACH {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = finish(command(arguments).stdout(full), b"1 3 0 2");
        assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{arguments}: {run:?}");
        assert!(run.stderr.starts_with("error: cannot write the output: "), "{arguments}: {run:?}");
    }
}

#[test]
fn a_verdict_does_not_wait_for_the_next_board() {
    let mut child = command("check").spawn().unwrap();
    let mut verdicts = BufReader::new(child.stdout.take().unwrap()).lines();
    for board in ["1 3 0 2\n", ".Q..\n...Q\nQ...\n..Q.\n"] {
        child.stdin.as_ref().unwrap().write_all(board.as_bytes()).unwrap();
        assert_eq!(verdicts.next().unwrap().unwrap(), "valid");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pipe_gets_no_colours_and_no_progress_bar() {
    assert_eq!(queens("solve 1 --format unicode").success(), "♛\n");
    assert_eq!(queens("count 15").success(), "2279184\n");
}

/// What a terminal is sent by a shell line, through the `script` of util-linux.
#[cfg(target_os = "linux")]
pub fn on_terminal(line: &str) -> Option<String> {
    let mut script = std::process::Command::new("script");
    script.args(["--quiet", "--command", line, "/dev/null"]);
    script.env("QUEENS", env!("CARGO_BIN_EXE_queens")).env("TERM", "xterm-256color");
    script
        .env("SHELL", "/bin/sh")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR")
        .env_remove("CLICOLOR_FORCE");
    let output = script.output().inspect_err(|error| eprintln!("skipped: script: {error}")).ok()?;
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colours_unless_it_declines() {
    let Some(colored) = on_terminal(r#""$QUEENS" solve 1 --format unicode"#) else { return };
    assert_eq!(colored, "\x1b[38;5;16;48;5;223m♛ \x1b[0m\r\n");
    assert_eq!(on_terminal(r#"NO_COLOR=1 "$QUEENS" solve 1 --format unicode"#).unwrap(), "♛\r\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_an_animation_and_a_progress_bar() {
    let Some(frames) = on_terminal(r#""$QUEENS" trace 4 --animate --delay 0"#) else { return };
    assert_eq!(frames.matches("\x1b[5A").count() + 1, queens::Trace::new(4).count());
    assert!(frames.contains("2 found: solution 2 0 3 1"));
    let bar =
        on_terminal(r#""$QUEENS" count 20 --threads 1 --block 0,0 & sleep 2; kill $!"#).unwrap();
    assert!(bar.contains("00:00:01") && bar.contains('%'), "{bar}");
}
