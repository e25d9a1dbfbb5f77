//! Bad input gets one clear line and status 2, and a long job gets a warning first.

use std::fs;

use crate::{Run, command, finish, first_warnings, queens, queens_reading, scratch};

#[track_caller]
fn assert_refused(run: &Run, cause: &str) {
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (2, "", 1), "{run:?}");
    assert!(run.stderr.starts_with("error: ") && run.stderr.contains(cause), "{run:?}");
}

#[test]
fn sizes_that_are_no_whole_numbers_are_refused() {
    for subcommand in ["solve", "count", "random", "puzzle", "trace"] {
        for size in ["8.5", "-1", "eight"] {
            assert_refused(&queens(&format!("{subcommand} {size}")), "expected a whole number");
        }
    }
}

#[test]
fn bad_flags_are_refused() {
    for (arguments, cause) in [
        ("solve 8 -k -1", "whole number"),
        ("solve 8 --skip 99999999999999999999999", "too large"),
        ("solve 8 --format png", "grid, unicode, list"),
        ("count 8 --threads 0", "from 1"),
        ("solve 8 --queen 8,0", "--queen 8,0: square (8, 0) is off the 8×8 board"),
        ("solve 8 --queen -1,0", "such as 3,4"),
        ("solve 8 --block z1", "--block z1: "),
        ("solve 8 --queen a1 --queen h8", "attack each other"),
        ("count 8 --queen a1 --block a1", "blocked"),
        ("count 40 --queen 7,7 --fundamental", "symmetry"),
        ("puzzle 3", "no solution"),
    ] {
        assert_refused(&queens(arguments), cause);
    }
    for arguments in ["", "solve", "solve 8 -k 2 --all", "solve 8 --diagonals 1", "sovle 8"] {
        let run = queens(arguments);
        assert_eq!((run.status, &*run.stdout), (2, ""));
        assert!(run.stderr.contains("Usage:"));
    }
}

#[test]
fn limits_say_what_to_do_instead() {
    for size in ["100000001", "99999999999999999999999"] {
        assert_refused(&queens(&format!("solve {size} --format list")), "a smaller size");
    }
    assert_refused(&queens("count 33"), "so choose a smaller size\n");
    for format in ["grid", "unicode", "json", "svg"] {
        assert_refused(
            &queens(&format!("solve 100000000 --format {format}")),
            "use the list format",
        );
        assert_refused(&queens(&format!("random 10001 --format {format}")), "use the list format");
    }
    assert_refused(
        &queens_reading("show", queens("solve 10001 --format list").success()),
        "use the list format",
    );
    assert_refused(&queens_reading("check", "[".repeat(100_000)), "remove the outer ones");
    assert_refused(&queens_reading("check", "7".repeat(3 << 20)), "its own line");
}

#[test]
fn bad_files_are_named_with_the_line_and_column() {
    let folder = scratch("bad files");
    fs::write(folder.join("empty"), "").unwrap();
    fs::write(folder.join("binary"), b"\x7FELF\x02\x01\x01\0\0").unwrap();
    fs::write(folder.join("typo"), ".Q..\n..?Q\nQ...\n..Q.\n").unwrap();
    fs::create_dir(folder.join("folder")).unwrap();
    for subcommand in ["check", "show", "solve --from", "count --from", "random --from"] {
        for (file, cause) in [
            ("empty", "empty: line 1, column 1: expected a "),
            ("binary", "binary: line 1, column 8: expected text"),
            ("typo", "typo: line 2, column 3: expected a square"),
            ("missing", "missing: "),
            ("folder", "folder: "),
        ] {
            assert_refused(&finish(command(subcommand).arg(file).current_dir(&folder), b""), cause);
        }
    }
}

#[test]
fn the_arguments_must_agree_with_the_file() {
    assert_refused(&queens_reading("solve 8 --from -", "board(4)."), "size 4, but N is 8");
    assert_refused(
        &queens_reading("count --from - --diagonals 1", "board(4)."),
        "lists 0 diagonals",
    );
}

#[test]
fn verdicts_before_a_mistake_are_kept() {
    let run = queens_reading("check", "1 3 0 2\n1 3 ? 2\n");
    assert_eq!((run.status, &*run.stdout), (2, "valid\n"));
    assert!(run.stderr.starts_with("error: standard input: line 2, column 5: "));
}

#[test]
fn reading_goes_on_after_an_error_and_only_the_first_ten_are_printed() {
    let text = format!("{}1 3 0 2\n0 1 2 3\n", "1 3 ? 2\n".repeat(12));
    for (arguments, verdicts) in [("check", 2), ("show --format list", 1)] {
        let run = queens_reading(arguments, &text);
        assert_eq!((run.status, run.stdout.lines().count()), (2, verdicts), "{run:?}");
        assert_eq!(run.stderr.matches("column 5: ").count(), 10, "{run:?}");
        assert!(run.stderr.ends_with("error: standard input: 12 errors in all\n"), "{run:?}");
    }
}

#[test]
fn an_ambiguous_form_is_read_once_it_is_declared() {
    for (form, text) in
        [("columns", "2\n4\n1\n3"), ("pairs", "0,1 1,3 2,0 3,2"), ("digits", "2413")]
    {
        assert_refused(&queens_reading("check", text), "--as");
        assert_eq!(queens_reading(&format!("check --as {form}"), text).success(), "valid\n");
        let show = format!("show --format list --as {form}");
        assert_eq!(queens_reading(&show, text).success(), "1 3 0 2\n");
    }
}

#[test]
fn what_will_take_very_long_says_so() {
    let children = [
        "count 27",
        "count 32 --fundamental",
        "count 40 --queen 0,0",
        "solve 200 --order lex",
        "solve 200 --order lex --fundamental",
        "solve 24 --skip 1000000000000",
        "solve 100 --skip 1000000000000",
    ]
    .map(|arguments| command(arguments).spawn().unwrap());
    for warning in first_warnings(children) {
        assert!(warning.starts_with("warning: ") && warning.contains("very long"), "{warning}");
    }
}
