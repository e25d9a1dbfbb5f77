//! `queens show`

use clap::Args;
use queens::{Format, Verdict};

use crate::arguments::FormatArgs;
use crate::input::Input;
use crate::outcome::{Answer, Outcome, if_cut_short, say};

/// Draw boards, or convert them to another format
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, pairs, a grid, a matrix, LeetCode's JSON, chess squares or FEN.
An invalid one is left out, and named on standard error.

Examples:
  echo 2 4 1 3 | queens show --format unicode
  queens show boards.txt --format svg > boards.svg
  queens show leetcode.json --format list")]
pub struct Show {
    /// The boards, in any form. - is standard input
    #[arg(default_value = "-")]
    file: Input,

    #[command(flatten)]
    output: FormatArgs,
}

impl Show {
    pub fn run(self) -> Outcome {
        let mut writer = self.output.writer();
        let mut answer = Answer::Yes;
        let mut has_board = false;
        for verdict in self.file.boards()? {
            let Verdict { line, board, .. } = verdict?;
            match board {
                Ok(board) => {
                    writer.write(board.columns())?;
                    has_board = true;
                }
                Err(reason) => {
                    answer = Answer::No;
                    if_cut_short(answer);
                    say(format_args!("{}: invalid (line {line}): {reason}", self.file));
                }
            }
        }
        // An SVG file with no board in it would look like a success, so none is written.
        if has_board || self.output.format != Format::Svg {
            writer.finish()?;
        }
        Ok(answer)
    }
}
