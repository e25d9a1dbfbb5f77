//! The boards that `check` and `show` read, and the errors among them.

use std::io::Read;

use clap::{Args, ValueEnum};
use queens::{BoardReader, Error, Form};

use crate::input::Input;
use crate::outcome::{Answer, Failure, if_cut_short, say};

/// How many errors in one file are printed. The others are only counted.
const PRINTED_ERRORS: u64 = 10;

#[derive(Debug, Args)]
pub struct BoardArgs {
    /// The boards. - is standard input
    #[arg(default_value = "-")]
    pub file: Input,

    /// Declare a form that cannot be detected. Every number is then data, and words mean nothing
    #[arg(long = "as", value_name = "FORM", value_enum, ignore_case = true)]
    form: Option<FormName>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FormName {
    /// One number a queen, on one line or several
    Columns,
    /// A row and a column for each queen: 0,1 1,3 2,0 3,2
    Pairs,
    /// One digit a queen: 2413
    Digits,
}

impl BoardArgs {
    pub fn reader(&self) -> Result<BoardReader<Box<dyn Read>>, Failure> {
        let input = self.file.open()?;
        Ok(match self.form {
            None => BoardReader::new(input),
            Some(FormName::Columns) => BoardReader::with_form(input, Form::Columns),
            Some(FormName::Pairs) => BoardReader::with_form(input, Form::Pairs),
            Some(FormName::Digits) => BoardReader::with_form(input, Form::Digits),
        })
    }
}

/// What has been wrong with a file so far.
#[derive(Debug)]
pub struct Faults<'a> {
    file: &'a Input,
    errors: u64,
    has_invalid_board: bool,
}

impl<'a> Faults<'a> {
    pub fn of(file: &'a Input) -> Self {
        Self { file, errors: 0, has_invalid_board: false }
    }

    pub fn add_invalid_board(&mut self) {
        self.has_invalid_board = true;
        if_cut_short(self.answer());
    }

    pub fn add_error(&mut self, error: &Error) {
        self.errors += 1;
        if_cut_short(self.answer());
        if self.errors <= PRINTED_ERRORS {
            say(format_args!("error: {}: {error}", self.file));
        }
    }

    /// Gives the number of errors, if some were not printed.
    pub fn finish(self) -> Answer {
        if self.errors > PRINTED_ERRORS {
            say(format_args!("error: {}: {} errors in all", self.file, self.errors));
        }
        self.answer()
    }

    pub fn answer(&self) -> Answer {
        match (self.errors, self.has_invalid_board) {
            (1.., _) => Answer::Unreadable,
            (0, true) => Answer::No,
            (0, false) => Answer::Yes,
        }
    }
}
