//! `queens count`

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queens::{Counter, Method, Problem, Shard};

use crate::arguments::{ProblemArgs, whole_number};
use crate::outcome::{Answer, Outcome};
use crate::{memory, progress};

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
  queens count 17 --method halves          Confirm a count by another method"
)]
pub struct Count {
    /// Count the classes of rotations and reflections instead
    #[arg(long)]
    fundamental: bool,

    /// How to count [default: as the journal began, or what looks quickest]
    #[arg(long, ignore_case = true, value_parser = methods(), overrides_with = "method")]
    method: Option<Method>,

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

/// Parses the name of a method, and describes each for the help.
fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new([
        PossibleValue::new("halves")
            .help("Match top halves with bottom halves: empty boards up to n = 32"),
        PossibleValue::new("colours")
            .alias("colors")
            .help("Place the queens of each colour apart: any problem up to n = 32"),
        PossibleValue::new("branches")
            .help("Search below each safe choice of the first queens: any problem"),
        PossibleValue::new("prefixes").help("The same below every choice, safe or not"),
    ])
    .try_map(|name| name.parse())
}

impl Count {
    pub fn run(self) -> Outcome {
        let problem = self.problem.problem()?;
        // An empty board is either small, or refused as too large to count.
        if problem.is_constrained() {
            memory::check(&problem, memory::WHOLE_SEARCH)?;
        }
        let result = progress::watch(|report| {
            let counter = self.counter(&problem).on_progress(report);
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
        if let Some(method) = self.method {
            counter = counter.method(method);
        }
        if let Some(threads) = self.threads {
            counter = counter.threads(threads.get());
        }
        if let Some(path) = &self.journal {
            counter = counter.journal(path);
        }
        counter
    }
}
