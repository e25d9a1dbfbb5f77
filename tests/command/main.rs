//! The `queens` command, run as people run it.

mod answers;
mod cluster;
mod docs;
mod grading;
mod journals;
mod memory;
mod merging;
mod positions;
mod progress;
mod refusals;
mod streams;
mod surroundings;
mod threads;

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

/// What a run of the command left behind.
#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// The output of a run that had nothing to complain of.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.status, &*self.stderr), (0, ""), "{self:?}");
        self.stdout
    }

    /// Checks that a run printed no result, and ended with status 2 and this cause.
    #[track_caller]
    fn refusal(self, cause: &str) {
        assert_eq!((self.status, &*self.stdout), (2, ""), "{self:?}");
        let last = self.stderr.lines().last().unwrap_or_default();
        assert!(last.starts_with("error: ") && last.contains(cause), "{self:?}");
    }
}

/// The command with these arguments, which spaces separate, and with a pipe at each end.
fn command(arguments: &str) -> Command {
    program(env!("CARGO_BIN_EXE_queens"), arguments)
}

/// The same for any program.
fn program(name: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(name);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The command may have seen enough before the input ends.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("no signal ended it"), stdout, stderr }
}

fn queens(arguments: &str) -> Run {
    queens_reading(arguments, "")
}

fn queens_in(folder: &Path, arguments: &str) -> Run {
    finish(command(arguments).current_dir(folder), b"")
}

fn queens_reading(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input.as_ref())
}

/// The first line that each child writes to standard error. All are ended before any line is judged.
fn first_warnings<const N: usize>(children: [Child; N]) -> [String; N] {
    let warnings = children.map(|mut child| {
        let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().unwrap();
        child.wait().unwrap();
        warning
    });
    warnings.map(|warning| warning.unwrap().unwrap())
}

/// An empty folder of this name.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}
