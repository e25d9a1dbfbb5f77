//! `queens count`

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::HumanDuration;
use queens::{Counter, Method, Problem, Shard};

use crate::arguments::{ProblemArgs, open_rows, whole_number};
use crate::outcome::{Answer, Outcome, warn};
use crate::progress::with_bar;

/// For each method, the seconds that one thread takes for the empty board of size 20, and what
/// each further row multiplies that by.
const HALVES_PACE: (f64, f64) = (35.0, 8.0);
const COLOURS_PACE: (f64, f64) = (13.0, 5.9);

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
  queens count 18 --shard 0/100            One part, for `queens merge`
  queens count 17 --method colours         Confirm a count by the other method"
)]
pub struct Count {
    /// Count the classes of rotations and reflections instead
    #[arg(long)]
    fundamental: bool,

    /// How to count [default: as the journal began, or what is quickest; never colours for a shard]
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<MethodName>,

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MethodName {
    /// Match top halves with bottom halves: empty boards up to n = 32
    Halves,
    /// Place the queens of each colour apart: any problem up to n = 32
    #[value(alias = "colors")]
    Colours,
}

impl Count {
    pub fn run(self) -> Outcome {
        let problem = self.problem.problem()?;
        let header = self.journal_header();
        let result = with_bar(|report| {
            let mut is_first = true;
            let counter = self.counter(&problem).on_progress(|progress| {
                // By now the count has been accepted, and its journal has been read.
                if std::mem::take(&mut is_first) {
                    if progress.done < progress.total {
                        let left = 1.0 - progress.done as f64 / progress.total as f64;
                        self.warn_if_long(&problem, header.as_deref(), left);
                    }
                    if header.is_none() {
                        self.warn_if_colours_are_quicker(&problem);
                    }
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
        if let Some(name) = self.method {
            counter = counter.method(match name {
                MethodName::Halves => Method::Halves,
                MethodName::Colours => Method::Colours,
            });
        }
        if let Some(threads) = self.threads {
            counter = counter.threads(threads.get());
        }
        if let Some(path) = &self.journal {
            counter = counter.journal(path);
        }
        counter
    }

    /// The first line of a journal that has been started.
    fn journal_header(&self) -> Option<String> {
        let file = File::open(self.journal.as_ref().filter(|path| path.is_file())?).ok()?;
        BufReader::new(file.take(1 << 16)).lines().next()?.ok().filter(|line| line.contains('{'))
    }

    fn warn_if_colours_are_quicker(&self, problem: &Problem) {
        let (n, rows) = (problem.size(), open_rows(problem));
        let is_sparse = problem.blocked().count() + n * problem.excluded().count() > n * n / 4;
        let is_large = rows >= if problem.is_constrained() { 18 } else { 21 };
        if self.shard.is_some() && self.method.is_none() && n <= 32 && is_large && !is_sparse {
            warn("--method colours would be much quicker, if no shard of this count is done yet");
        }
    }

    /// `left` is the share of this count, or of its shard, that is not in a journal yet.
    fn warn_if_long(&self, problem: &Problem, header: Option<&str>, left: f64) {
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
        let is_by_colours = match (self.method, header) {
            (Some(name), _) => name == MethodName::Colours,
            (None, Some(header)) => header.contains("colours"),
            (None, None) => self.shard.is_none(),
        };
        let (at_20, growth) = if is_by_colours { COLOURS_PACE } else { HALVES_PACE };
        let seconds = share * at_20 * growth.powi(rows as i32 - 20);
        if seconds > LONG {
            let time = HumanDuration(Duration::from_secs_f64(seconds / threads.get() as f64));
            warn(format_args!("this count will take very long: roughly {time}"));
        }
    }
}
