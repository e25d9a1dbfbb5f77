//! `queens check`

use std::io::Write;

use clap::Args;
use queens::{BoardReader, Problem, Verdict};

use crate::arguments::{ConstraintArgs, size};
use crate::input::Input;
use crate::outcome::{Answer, Failure, Outcome, if_cut_short};
use crate::output::Output;

/// Say for each board that it is valid, or why it is no solution
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, pairs, a grid, a matrix, LeetCode's JSON, chess squares or FEN.
With --size or --from, only a solution of that problem is valid.
If --from has several JSON problems, line i of FILE must solve problem i.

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
        if self.file.is_standard() && self.constraints.reads_standard_input() {
            return Err(Failure::new(
                "the problem and the boards cannot both be standard input, so name a file for one",
            ));
        }
        let batch = self.constraints.batch(self.size)?;
        let mut output = Output::new();
        let mut answer = Answer::Yes;
        if_cut_short(Answer::Unknown);
        let mut print = |Verdict { line, board, .. }, problem: Option<&Problem>| match board
            .and_then(|board| problem.map_or(Ok(()), |it| it.check(&board)))
        {
            Ok(()) => output.write_all(b"valid\n"),
            Err(reason) => {
                answer = Answer::No;
                if_cut_short(answer);
                writeln!(output, "invalid (line {line}): {reason}")
            }
        };
        if batch.len() > 1 {
            for (verdict, problem) in self.answers(batch.len())?.into_iter().zip(&batch) {
                print(verdict, Some(problem))?;
            }
        } else {
            for verdict in self.file.boards()? {
                print(verdict?, batch.first())?;
            }
        }
        if_cut_short(answer);
        output.flush()?;
        Ok(answer)
    }

    /// The verdicts on the `count` lines of the file. They are all read before any is printed,
    /// since one line too many or too few would pair the others with the wrong problems.
    fn answers(&self, count: usize) -> Result<Vec<Verdict>, Failure> {
        let lines = BoardReader::line_by_line(self.file.open()?).take(count + 1);
        let verdicts: Result<Vec<_>, _> = lines.collect();
        let verdicts = verdicts.map_err(|error| Failure::within(&self.file, error))?;
        let found = match verdicts.len() {
            found if found == count => return Ok(verdicts),
            found if found < count => found.to_string(),
            _ => "more".to_owned(),
        };
        let reason = format!("expected {count} lines, one for each problem, found {found}");
        Err(Failure::within(&self.file, reason))
    }
}
