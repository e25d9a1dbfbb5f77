//! `queens check`

use std::io::Write;

use clap::Args;
use queens::{Problem, Verdict};

use crate::arguments::{ConstraintArgs, size};
use crate::input::Input;
use crate::outcome::{Answer, Failure, Outcome, if_cut_short};
use crate::output::Output;

/// Say for each board that it is valid, or why it is no solution
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, pairs, a grid, a matrix, LeetCode's JSON, chess squares or FEN.
With --size or --from, only a solution of that problem is valid.

Examples:
  queens check boards.txt
  echo 1 3 0 2 | queens check
  queens solve 8 --all | queens check --size 8
  queens solve --from puzzle.txt | queens check --from puzzle.txt")]
pub struct Check {
    /// The boards, in any form. - is standard input
    #[arg(default_value = "-")]
    file: Input,

    /// The size that each board must have. It may be left out with --from
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    #[arg(help_heading = "Constraints")]
    size: Option<usize>,

    #[command(flatten)]
    constraints: ConstraintArgs,
}

impl Check {
    pub fn run(self) -> Outcome {
        let problem = self.problem()?;
        let mut output = Output::new();
        let mut answer = Answer::Yes;
        if_cut_short(Answer::Unknown);
        for verdict in self.file.boards()? {
            let Verdict { line, board, .. } = verdict?;
            let solution = board.and_then(|board| match &problem {
                Some(problem) => problem.check(board.columns()),
                None => Ok(()),
            });
            match solution {
                Ok(()) => output.write_all(b"valid\n")?,
                Err(reason) => {
                    answer = Answer::No;
                    if_cut_short(answer);
                    writeln!(output, "invalid (line {line}): {reason}")?;
                }
            }
        }
        if_cut_short(answer);
        output.flush()?;
        Ok(answer)
    }

    /// The problem that each board must solve, if one was given.
    fn problem(&self) -> Result<Option<Problem>, Failure> {
        if self.file.is_standard() && self.constraints.reads_standard_input() {
            return Err(Failure::new(
                "the problem and the boards cannot both be standard input, so name a file for one",
            ));
        }
        self.constraints.problem(self.size)
    }
}
