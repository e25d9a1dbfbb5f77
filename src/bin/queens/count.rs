//! `queens count`

use std::io::{self, Write};
use std::num::NonZero;
use std::thread;
use std::time::Duration;

use clap::Args;
use indicatif::HumanDuration;
use queens::{Counter, Problem};

use crate::arguments::{ProblemArgs, open_rows, whole_number};
use crate::outcome::{Answer, Outcome, warn};
use crate::progress::with_bar;

/// The largest empty board that the library counts. It refuses the others at once.
const MAX_EMPTY_SIZE: usize = 32;

/// Print the number of solutions
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens count 16
  queens count 12 --fundamental
  queens count 8 --queen 0,0
  queens count --from instance.param --threads 4"
)]
pub struct Count {
    /// Count the classes of rotations and reflections instead
    #[arg(long)]
    fundamental: bool,

    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = whole_number::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Count {
    pub fn run(self) -> Outcome {
        let problem = self.problem.problem()?;
        self.warn_if_long(&problem);
        let total = with_bar(|report| self.counter(&problem).on_progress(report).run())?;
        writeln!(io::stdout(), "{total}")?;
        Ok(Answer::Yes)
    }

    /// The count that the flags ask for.
    fn counter<'a>(&self, problem: &Problem) -> Counter<'a> {
        let mut counter = Counter::new(problem);
        if self.fundamental {
            counter = counter.fundamental();
        }
        if let Some(threads) = self.threads {
            counter = counter.threads(threads.get());
        }
        counter
    }

    fn warn_if_long(&self, problem: &Problem) {
        let rows = open_rows(problem);
        if problem.is_constrained() {
            if rows > 18 && !self.fundamental {
                warn(format_args!("a count with {rows} open rows may take very long"));
            }
        } else if (21..=MAX_EMPTY_SIZE).contains(&rows) {
            let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
            let threads = self.threads.map_or(cores, |threads| threads.min(cores));
            // One thread takes about 40 s at n = 20, and each row multiplies that.
            let seconds = 40.0 * 6.5_f64.powi(rows as i32 - 20) / threads.get() as f64;
            let time = HumanDuration(Duration::from_secs_f64(seconds));
            warn(format_args!("this count will take very long: roughly {time}"));
        }
    }
}
