//! `queens puzzle`

use std::io::{self, Write};

use clap::Args;
use queens::{Format, Problem};

use crate::arguments::{SeedArgs, one_of, size};
use crate::outcome::{Answer, Outcome};

/// The formats that can show a board with empty rows.
const FORMATS: &[Format] = &[Format::Grid, Format::Unicode, Format::Fen, Format::Svg];

/// Print a few queens that have exactly one completion
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens puzzle 8
  queens puzzle 12 --seed 7 > puzzle.txt
  queens solve --from puzzle.txt
  queens puzzle 8 --format svg > puzzle.svg"
)]
pub struct Puzzle {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size)]
    size: usize,

    #[command(flatten)]
    seed: SeedArgs,

    /// How to write the puzzle
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(FORMATS))]
    format: Format,
}

impl Puzzle {
    pub fn run(self) -> Outcome {
        let puzzle = Problem::puzzle(self.size, self.seed.seed())?;
        let text = match self.format {
            // Unlike `render`, this has a text for size 0: an empty line.
            Format::Grid => puzzle.to_string(),
            format => puzzle.render(format)?,
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(Answer::Yes)
    }
}
