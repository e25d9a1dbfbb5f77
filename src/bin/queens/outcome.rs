//! How a run ends: what goes to standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process;
use std::sync::atomic::{AtomicI32, Ordering};

use queens::Error;

pub type Outcome = Result<Answer, Failure>;

/// The answer of a run that was not stopped early.
#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Yes,
    /// There is no solution, or a board is invalid.
    No,
    /// Some lines could not be read, and their errors have been printed.
    Unreadable,
    /// The output was closed before `check` had judged every board.
    Unknown,
}

impl Answer {
    fn status(self) -> i32 {
        match self {
            Self::Yes => 0,
            Self::No => 1,
            Self::Unreadable => 2,
            // What a shell reports for a program that a closed pipe has killed.
            Self::Unknown => 141,
        }
    }
}

/// The exit status of a run whose output is closed now. The thread that flushes the output may be
/// the first to notice that, and has no other way to learn how far the run has come.
static STATUS_IF_CUT_SHORT: AtomicI32 = AtomicI32::new(0);

/// Sets the answer of this run if a closed pipe ends it from now on. At first that is `Yes`.
pub fn if_cut_short(answer: Answer) {
    STATUS_IF_CUT_SHORT.store(answer.status(), Ordering::Relaxed);
}

/// Why a run stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The program that read the output has closed it, as `head` does.
    ClosedPipe,
    /// One line for the user.
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// A failure in a named file or argument.
    pub fn within(place: impl Display, error: impl Display) -> Self {
        Self::new(format_args!("{place}: {error}"))
    }
}

/// An I/O error that does not name its file is one of standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::within("cannot write the output", error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io { error, .. } => error.into(),
            error => Self::new(error),
        }
    }
}

/// Prints a failure, and ends the program with the right status.
pub fn exit(outcome: Outcome) -> ! {
    // Two threads may both fail to write. This lock is never released, so only one reports it.
    let _stderr = io::stderr().lock();
    process::exit(match outcome {
        Ok(answer) => answer.status(),
        Err(Failure::ClosedPipe) => STATUS_IF_CUT_SHORT.load(Ordering::Relaxed),
        Err(Failure::Message(message)) => {
            say(format_args!("error: {message}"));
            2
        }
    })
}

/// Prints a warning on standard error.
pub fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// Says that a search has found nothing.
pub fn no_solution() -> Answer {
    say("no solution");
    Answer::No
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
