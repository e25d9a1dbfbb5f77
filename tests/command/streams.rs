//! Results come as they are found, and the command copes with whatever is at the other end.

use std::io::{self, BufRead, BufReader, Read, Write};

use queens::Format;

use crate::{command, finish, queens};

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let solves = Format::ALL.iter().map(|format| format!("solve 1000 --all --format {format}"));
    let others =
        ["solve 20 --all", "random 50 -k 1000000000000", "puzzle 8 -k 1000000000000", "trace 30"]
            .map(String::from);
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
fn a_closed_pipe_does_not_turn_a_failure_into_a_pass() {
    let many = "1 3 0 2\n".repeat(100_000);
    for (arguments, input, status) in [
        ("check", "0 1 2 3\n".to_owned(), 1),
        ("check", format!("0 1 2 3\n{many}"), 1),
        ("check", format!("{many}0 1 2 3\n"), 141),
        ("show", "0 1 2 3\n1 3 0 2\n".to_owned(), 1),
        ("show", format!("0 1 2 3\n{many}"), 1),
        ("show", many.clone(), 0),
    ] {
        let (_, writer) = io::pipe().unwrap();
        let run = finish(command(arguments).stdout(writer), input.as_bytes());
        assert_eq!(run.status, status, "{arguments}: {run:?}");
        assert!(!run.stderr.contains("error"), "{arguments}: {run:?}");
    }
}

/// Here it is the thread that flushes the output that finds the pipe closed.
#[test]
fn a_check_that_is_cut_short_while_it_waits_for_boards_does_not_pass() {
    for (board, status) in [("1 3 0 2\n", 141), ("1 3 2 0\n", 1)] {
        let (_, writer) = io::pipe().unwrap();
        let mut child = command("check").stdout(writer).spawn().unwrap();
        let mut open_input = child.stdin.take().unwrap();
        open_input.write_all(board.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), vec![]));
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
pub fn on_terminal(line: &str) -> String {
    let mut script = std::process::Command::new("script");
    script.args(["--quiet", "--command", line, "/dev/null"]);
    script.env("QUEENS", env!("CARGO_BIN_EXE_queens")).env("TERM", "xterm-256color");
    script
        .env("SHELL", "/bin/sh")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR")
        .env_remove("CLICOLOR_FORCE");
    let output = script.output().expect("these tests need `script`, from Debian's bsdutils");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colours_unless_it_declines() {
    let colored = on_terminal(r#""$QUEENS" solve 1 --format unicode"#);
    assert_eq!(colored, "\x1b[38;5;16;48;5;223m♛ \x1b[0m\r\n");
    assert_eq!(on_terminal(r#"NO_COLOR=1 "$QUEENS" solve 1 --format unicode"#), "♛\r\n");
}

#[test]
#[cfg(target_os = "linux")]
fn help_boards_and_the_animation_agree_on_colours() {
    for (variables, expected) in [
        ("", true),
        ("NO_COLOR=", true),
        ("CLICOLOR_FORCE=0", true),
        ("NO_COLOR=1 CLICOLOR_FORCE=1", false),
        ("CLICOLOR=0", false),
        ("CLICOLOR=0 CLICOLOR_FORCE=", false),
        ("TERM=dumb", false),
    ] {
        for (arguments, color) in [
            ("--help", "\x1b[1m"),
            ("--unknown", "\x1b[1m"),
            ("solve 1 --format unicode", "\x1b[38;5;"),
            ("trace 1 --animate --delay 0", "\x1b[38;5;"),
        ] {
            let text = on_terminal(&format!(r#"{variables} "$QUEENS" {arguments}"#));
            assert_eq!(text.contains(color), expected, "{variables} {arguments}: {text:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_dumb_terminal_gets_the_steps_in_place_of_an_animation() {
    let text = on_terminal(r#"TERM=dumb "$QUEENS" trace 4 --animate --delay 0"#);
    assert!(text.contains("place (0, 0)") && !text.contains('\x1b'), "{text:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_an_animation_and_a_progress_bar() {
    let frames = on_terminal(r#""$QUEENS" trace 4 --animate --delay 0"#);
    assert_eq!(frames.matches("\x1b[5A").count() + 1, queens::Trace::new(4).count());
    assert!(frames.contains("2 found: solution 2 0 3 1"));
    let bar = on_terminal(r#""$QUEENS" count 20 --threads 1 --block 0,0 & sleep 2; kill $!"#);
    assert!(bar.contains("00:00:01") && bar.contains('%'), "{bar}");
}
