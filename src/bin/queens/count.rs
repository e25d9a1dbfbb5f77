//! `queens count`

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::Args;
use indicatif::HumanDuration;
use queens::{Counter, Problem, Shard};

use crate::arguments::{ProblemArgs, open_rows, whole_number};
use crate::outcome::{Answer, Outcome, warn};
use crate::progress::with_bar;

/// What one thread takes for the empty board of size 20, and what each further row multiplies it by.
const SECONDS_AT_20: f64 = 35.0;
const GROWTH: f64 = 9.0;

/// A count of more seconds than this on one thread gets a warning.
const LONG: f64 = 120.0;

/// Print the number of solutions
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens count 16
  queens count 12 --fundamental
  queens count 8 --queen 0,0
  queens count --from instance.param --threads 4
  queens count 17 --journal 17.journal     Resume with the same command
  queens count 18 --shard 0/100            One part, for `queens merge`"
)]
pub struct Count {
    /// Count the classes of rotations and reflections instead
    #[arg(long)]
    fundamental: bool,

    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = whole_number::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,

    /// Count only part I of K, from 0, and print a line for `queens merge`
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Record finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Count {
    pub fn run(self) -> Outcome {
        let problem = self.problem.problem()?;
        let result = with_bar(|report| {
            let mut is_first = true;
            let counter = self.counter(&problem).on_progress(|progress| {
                // By now the count has been accepted, and its journal has been read.
                if std::mem::take(&mut is_first) && progress.done < progress.total {
                    self.warn_if_long(&problem, 1.0 - progress.done as f64 / progress.total as f64);
                }
                report(progress);
            });
            match self.shard {
                Some(shard) => counter.run_shard(shard).map(|part| part.to_string()),
                None => counter.run().map(|total| total.to_string()),
            }
        })?;
        writeln!(io::stdout(), "{result}")?;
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
        if let Some(path) = &self.journal {
            counter = counter.journal(path);
        }
        counter
    }

    /// `left` is the share of this count, or of its shard, that is not in a journal yet.
    fn warn_if_long(&self, problem: &Problem, left: f64) {
        let rows = open_rows(problem);
        if problem.is_constrained() {
            if rows > 18 {
                warn(format_args!("a count with {rows} open rows may take very long"));
            }
            return;
        }
        let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        let threads = self.threads.map_or(cores, |threads| threads.min(cores));
        let share = left / self.shard.map_or(1, Shard::shards) as f64;
        let seconds = share * SECONDS_AT_20 * GROWTH.powi(rows as i32 - 20);
        if seconds > LONG {
            let time = HumanDuration(Duration::from_secs_f64(seconds / threads.get() as f64));
            warn(format_args!("this count will take very long: roughly {time}"));
        }
    }
}
