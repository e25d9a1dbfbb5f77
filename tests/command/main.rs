//! The `queens` command, run as people run it.

mod answers;
mod docs;
mod refusals;
mod streams;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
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
}

/// The command with these arguments, which spaces separate, and with a pipe at each end.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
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

fn queens_reading(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input.as_ref())
}

/// An empty folder of this name.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}
