//! `queens check`

use std::io::Write;

use clap::Args;
use queens::Verdict;

use crate::input::Input;
use crate::outcome::{Answer, Outcome};
use crate::output::Output;

/// Say for each board that it is valid, or which queens attack each other
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, pairs, a grid, a matrix, LeetCode's JSON, chess squares or FEN.

Examples:
  queens check boards.txt
  echo 1 3 0 2 | queens check
  queens solve 8 --all | queens check")]
pub struct Check {
    /// The boards, in any form. - is standard input
    #[arg(default_value = "-")]
    file: Input,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut output = Output::new();
        let mut answer = Answer::Yes;
        for verdict in self.file.boards()? {
            let Verdict { line, board, .. } = verdict?;
            match board {
                Ok(_) => output.write_all(b"valid\n")?,
                Err(reason) => {
                    writeln!(output, "invalid (line {line}): {reason}")?;
                    answer = Answer::No;
                }
            }
        }
        output.flush()?;
        Ok(answer)
    }
}
