//! `queens puzzle`

use std::io::{self, Write};

use clap::Args;
use queens::Problem;

use crate::arguments::{SeedArgs, size};
use crate::outcome::{Answer, Outcome};

/// Print a few queens that have exactly one completion
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens puzzle 8
  queens puzzle 12 --seed 7 > puzzle.txt
  queens solve --from puzzle.txt"
)]
pub struct Puzzle {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size)]
    size: usize,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Puzzle {
    pub fn run(self) -> Outcome {
        let puzzle = Problem::puzzle(self.size, self.seed.seed())?;
        writeln!(io::stdout(), "{puzzle}")?;
        Ok(Answer::Yes)
    }
}
