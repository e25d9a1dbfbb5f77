//! `queens check`

use std::io::Write;

use clap::Args;
use queens::{Error, Verdict};

use crate::arguments::{ConstraintArgs, size};
use crate::boards::{BoardArgs, Faults};
use crate::outcome::{Answer, Failure, Outcome, if_cut_short};
use crate::output::Output;

/// Say for each board that it is valid, or why it is no solution
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, a grid, a matrix, pairs in brackets, LeetCode's JSON, chess squares
or FEN. A line that is none of these, nor a title, is an error, and reading goes on.
With --size or --from, only a solution of that problem is valid.
If --from has several JSON problems, line i of FILE must solve problem i.

Examples:
  queens check boards.txt
  echo 1 3 0 2 | queens check
  echo 2413 | queens check --as digits
  queens solve 8 --all | queens check --size 8
  queens solve --from puzzle.txt | queens check --from puzzle.txt")]
pub struct Check {
    #[command(flatten)]
    boards: BoardArgs,

    /// The size that each board must have. It may be left out with --from
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    #[arg(help_heading = "Constraints")]
    size: Option<usize>,

    #[command(flatten)]
    constraints: ConstraintArgs,
}

impl Check {
    pub fn run(self) -> Outcome {
        let file = &self.boards.file;
        if file.is_standard() && self.constraints.reads_standard_input() {
            return Err(Failure::new(
                "the problem and the boards cannot both be standard input, so name a file for one",
            ));
        }
        let batch = self.constraints.batch(self.size)?;
        let reader = self.boards.reader()?;
        if batch.len() > 1 {
            let verdicts = reader.grade(&batch).map_err(|error| Failure::within(file, error))?;
            return self.print(verdicts.into_iter().map(Ok));
        }
        self.print(reader.map(|verdict| {
            let mut verdict = verdict?;
            if let (Ok(board), Some(problem)) = (&verdict.board, batch.first())
                && let Err(reason) = problem.check(board)
            {
                verdict.board = Err(reason);
            }
            Ok(verdict)
        }))
    }

    fn print(&self, verdicts: impl Iterator<Item = Result<Verdict, Error>>) -> Outcome {
        let mut output = Output::new();
        let mut faults = Faults::of(&self.boards.file);
        if_cut_short(Answer::Unknown);
        for verdict in verdicts {
            match verdict {
                Ok(Verdict { board: Ok(_), .. }) => output.write_all(b"valid\n")?,
                Ok(Verdict { line, board: Err(reason), .. }) => {
                    faults.add_invalid_board();
                    match reason {
                        Error::Unreadable { column, reason, .. } => {
                            writeln!(output, "invalid (line {line}): column {column}: {reason}")?;
                        }
                        _ => writeln!(output, "invalid (line {line}): {reason}")?,
                    }
                }
                Err(error) => {
                    // The verdicts above an error come before it on a terminal too.
                    let flushed = output.flush();
                    faults.add_error(&error);
                    flushed?;
                }
            }
        }
        if_cut_short(faults.answer());
        output.flush()?;
        Ok(faults.finish())
    }
}
