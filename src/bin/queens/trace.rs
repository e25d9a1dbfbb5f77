//! `queens trace`

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use console::Term;
use queens::Step;

use crate::animation;
use crate::arguments::{size, whole_number};
use crate::outcome::{Answer, Outcome, warn};
use crate::output::Output;
use crate::terminal::obeys_escapes;

/// Print each step of the textbook backtracking search
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens trace 4
  queens trace 6 --animate
  queens trace 8 -k 1 --animate --delay 20"
)]
pub struct Trace {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size)]
    size: usize,

    /// Stop after K solutions
    #[arg(short, value_parser = whole_number::<usize>)]
    k: Option<usize>,

    /// Play the steps on a board, if the output is a terminal
    #[arg(long)]
    animate: bool,

    /// The time between the steps of an animation, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 150, requires = "animate")]
    #[arg(value_parser = whole_number::<u32>)]
    delay: u32,
}

impl Trace {
    pub fn run(self) -> Outcome {
        if self.animate && obeys_escapes(&io::stdout()) {
            let delay = Duration::from_millis(self.delay.into());
            animation::play(&Term::buffered_stdout(), self.size, self.steps(), delay)?;
            return Ok(Answer::Yes);
        }
        if self.animate {
            warn(
                "the output is not a terminal that can be drawn on, so the steps are printed instead",
            );
        }
        let mut output = Output::new();
        self.steps().try_for_each(|step| writeln!(output, "{step}"))?;
        output.flush()?;
        Ok(Answer::Yes)
    }

    /// The steps up to and including the last solution that is wanted.
    fn steps(&self) -> impl Iterator<Item = Step> {
        let mut found = 0;
        queens::Trace::new(self.size).take_while(move |step| {
            let wants_more = self.k != Some(found);
            found += usize::from(matches!(step, Step::Solution { .. }));
            wants_more
        })
    }
}
