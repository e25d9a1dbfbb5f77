//! The commands that the README, the docs and `--help` show do what they say.
//!
//! In a block fenced as `console`, each line that starts with `$ ` is run by `sh`. The lines below
//! it must be its standard output and then its standard error. A last line of `...` stands for any
//! further output. The commands of one page share a folder, which starts empty.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{Run, finish, queens, scratch};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs a line of shell, in which `queens` is the command under test.
fn shell(line: &str, folder: &Path) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_queens")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut sh = Command::new("sh");
    sh.args(["-c", line]).current_dir(folder).env("PATH", path).env_remove("CLICOLOR_FORCE");
    finish(sh.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([Path::new(ROOT).join("README.md")])
}

/// Each command of a page, and the output that it shows.
fn transcripts(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    commands.map(|command| command.split_once('\n').unwrap_or((command, "")))
}

#[test]
fn the_docs_show_what_their_commands_print() {
    let mut commands = 0;
    for page in pages() {
        let folder = scratch(page.file_name().unwrap().to_str().unwrap());
        for (line, shown) in transcripts(&fs::read_to_string(&page).unwrap()) {
            let run = shell(line, &folder);
            let printed = run.stdout + &run.stderr;
            let shown = shown.trim_end();
            match shown
                .strip_suffix("...")
                .filter(|start| start.is_empty() || start.ends_with('\n'))
            {
                Some(start) => assert!(
                    printed.starts_with(start) && run.status == 0,
                    "{page:?}: {line}\n{printed}"
                ),
                None => assert_eq!(printed.trim_end(), shown, "{page:?}: {line}"),
            }
            commands += 1;
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn the_examples_in_the_help_run() {
    let folder = scratch("help");
    for (file, text) in [
        ("boards.txt", "1 3 0 2"),
        ("leetcode.json", r#"[["Q"]]"#),
        ("puzzle.txt", "1Q2/4/4/4"),
        ("instance.param", "letting n = 8"),
    ] {
        fs::write(folder.join(file), text).unwrap();
    }
    for subcommand in ["", "solve", "count", "random", "puzzle", "trace", "check", "show"] {
        let help = queens(&format!("{subcommand} --help")).success();
        let examples = help.split_once("Examples:\n").unwrap().1.lines();
        for example in examples.take_while(|line| !line.is_empty()) {
            let line = example.trim_start().split("  ").next().unwrap();
            assert_eq!(shell(line, &folder).status, 0, "{line}");
        }
    }
}

#[test]
fn the_picture_in_the_docs_is_what_the_command_draws() {
    let picture = fs::read_to_string(Path::new(ROOT).join("docs/eight-queens.svg")).unwrap();
    assert_eq!(queens("solve 8 --all --fundamental --format svg").success(), picture);
}
