//! `queens puzzle`

use std::io::Write;

use clap::Args;
use queens::{Format, Problem};

use crate::arguments::{SeedArgs, one_of, size, whole_number};
use crate::outcome::{Answer, Failure, Outcome};
use crate::output::Output;

/// The formats that can show a board with empty rows.
const FORMATS: &[Format] =
    &[Format::Grid, Format::Unicode, Format::Fen, Format::Svg, Format::Jsonl];

/// What is added to the seed from one puzzle to the next: 2⁶⁴ divided by the golden ratio. With a
/// step of 1, the runs with seeds 1 and 2 would share all their puzzles but one.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// Print a few queens that have exactly one completion
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens puzzle 8
  queens puzzle 12 --seed 7 > puzzle.txt
  queens solve --from puzzle.txt
  queens puzzle 8 --format svg > puzzle.svg
  queens puzzle 8 -k 100 --seed 1 --format jsonl > puzzles.jsonl"
)]
pub struct Puzzle {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size)]
    size: usize,

    /// Print K puzzles, which may repeat
    #[arg(short, default_value_t = 1, value_parser = whole_number::<usize>)]
    k: usize,

    #[command(flatten)]
    seed: SeedArgs,

    /// How to write each puzzle
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(FORMATS))]
    format: Format,
}

impl Puzzle {
    pub fn run(self) -> Outcome {
        if self.format == Format::Svg && self.k > 1 {
            return Err(Failure::new("an SVG file holds one puzzle, so leave out -k"));
        }
        let is_picture = matches!(self.format, Format::Grid | Format::Unicode);
        let mut output = Output::new();
        let mut seed = self.seed.seed();
        for index in 0..self.k {
            let puzzle = Problem::puzzle(self.size, seed)?;
            let text = match self.format {
                // Unlike `render`, this has a text for size 0: an empty line.
                Format::Grid => puzzle.to_string(),
                format => puzzle.render(format)?,
            };
            let gap = if is_picture && index > 0 { "\n" } else { "" };
            writeln!(output, "{gap}{text}")?;
            seed = seed.wrapping_add(SEED_STEP);
        }
        output.flush()?;
        Ok(Answer::Yes)
    }
}
