//! `queens trace`

use std::io::Write;
use std::thread;
use std::time::Duration;

use clap::Args;
use console::{Style, Term};
use queens::{Square, Step};

use crate::arguments::{size, whole_number};
use crate::outcome::{Answer, Failure, Outcome, warn};
use crate::output::Output;

/// A solution stays on the screen for this many delays.
const SOLUTION_DELAYS: u32 = 8;

/// Print each step of the textbook backtracking search
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens trace 4
  queens trace 6 --animate
  queens trace 8 --animate --delay 20"
)]
pub struct Trace {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size)]
    size: usize,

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
        let terminal = Term::buffered_stdout();
        if self.animate && terminal.is_term() {
            return self.play(&terminal);
        }
        if self.animate {
            warn("the output is not a terminal, so the steps are printed instead");
        }
        let mut output = Output::new();
        queens::Trace::new(self.size).try_for_each(|step| writeln!(output, "{step}"))?;
        output.flush()?;
        Ok(Answer::Yes)
    }

    /// Draws each step over the one before.
    fn play(&self, terminal: &Term) -> Outcome {
        let (height, width) = terminal.size();
        let largest = usize::from(height.saturating_sub(2).min(width / 2));
        if self.size > largest {
            return Err(Failure::new(format_args!(
                "this terminal has room for a board of size {largest}, so enlarge it or leave out --animate"
            )));
        }
        let mut scene = Scene { size: self.size, queens: Vec::new(), solutions: 0 };
        for (index, step) in queens::Trace::new(self.size).enumerate() {
            if index > 0 {
                terminal.move_cursor_up(self.size + 1)?;
            }
            scene.apply(&step);
            for row in 0..self.size {
                terminal.write_line(&scene.row(row, &step))?;
            }
            let caption = format!("step {}, {} found: {step}", index + 1, scene.solutions);
            terminal.clear_line()?;
            terminal.write_line(&console::truncate_str(&caption, usize::from(width), "…"))?;
            terminal.flush()?;
            let delays = if matches!(step, Step::Solution { .. }) { SOLUTION_DELAYS } else { 1 };
            thread::sleep(Duration::from_millis(self.delay.into()) * delays);
        }
        Ok(Answer::Yes)
    }
}

/// The board, as the steps so far have left it.
struct Scene {
    size: usize,
    /// From the top row down.
    queens: Vec<Square>,
    solutions: u64,
}

impl Scene {
    fn apply(&mut self, step: &Step) {
        match *step {
            Step::Place { square, .. } => self.queens.push(square),
            Step::TakeBack { square, .. } => self.queens.truncate(square.row),
            Step::Solution { .. } => self.solutions += 1,
            _ => {}
        }
    }

    /// One row, on which what `step` concerns stands out.
    fn row(&self, row: usize, step: &Step) -> String {
        let paint = |here: Square| {
            let has_queen = self.queens.get(row) == Some(&here);
            match *step {
                Step::Conflict { square, .. } if square == here => {
                    Style::new().red().apply_to("× ")
                }
                Step::Conflict { attacker, .. } if attacker == here => {
                    Style::new().red().apply_to("♛ ")
                }
                Step::Solution { .. } if has_queen => Style::new().green().apply_to("♛ "),
                _ if has_queen => Style::new().apply_to("♛ "),
                _ => Style::new().dim().apply_to("· "),
            }
        };
        (0..self.size).map(|column| paint(Square { row, column }).to_string()).collect()
    }
}
