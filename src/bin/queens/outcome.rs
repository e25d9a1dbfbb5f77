//! How a run ends: what goes to standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process;

use queens::Error;

pub type Outcome = Result<Answer, Failure>;

/// The answer of a run that had nothing wrong with it.
#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Yes,
    /// There is no solution, or a board is invalid.
    No,
}

/// Why a run stopped early.
#[derive(Debug)]
pub enum Failure {
    /// Whoever read the output has had enough.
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
    // Two threads may meet the same full disk. Only the first to come gets to say so.
    let _stderr = io::stderr().lock();
    process::exit(match outcome {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => 0,
        Ok(Answer::No) => 1,
        Err(Failure::Message(message)) => {
            say(format_args!("error: {message}"));
            2
        }
    })
}

/// Says that what is about to start may not be what the user wants.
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
