//! `queens random`

use clap::Args;

use crate::arguments::{FormatArgs, ProblemArgs, SeedArgs, whole_number};
use crate::memory;
use crate::outcome::{Answer, Outcome, no_solution};

/// Print random solutions, which may repeat
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Every solution is equally likely: exactly so up to N = 16 and wherever the solutions are quick to
count, and as far as tests can tell wherever a trial walk sees nearly all queens move. Where many
can hardly move, the draws vary, but some solutions may be likelier than others.

If any solution of a huge board will do, `queens solve` is about 30 times as quick.

Examples:
  queens random 8
  queens random 100 -k 5 --seed 42 --format list
  queens random 12 --queen a1"
)]
pub struct RandomCommand {
    /// Print K solutions
    #[arg(short, default_value_t = 1, value_parser = whole_number::<usize>)]
    k: usize,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    output: FormatArgs,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl RandomCommand {
    pub fn run(self) -> Outcome {
        let problem = self.problem.problem()?;
        self.output.format.check_size(problem.size())?;
        let bytes_per_row =
            if problem.is_constrained() { memory::WHOLE_SEARCH } else { memory::COPIED };
        memory::check(&problem, bytes_per_row)?;
        let mut writer = self.output.writer();
        let mut printed = 0;
        for placement in problem.random(self.seed.seed()).take(self.k) {
            writer.write(&placement)?;
            printed += 1;
        }
        writer.finish()?;
        Ok(if printed == self.k { Answer::Yes } else { no_solution() })
    }
}
