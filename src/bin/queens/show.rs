//! `queens show`

use clap::Args;
use queens::{Format, Verdict};

use crate::arguments::FormatArgs;
use crate::boards::{BoardArgs, Faults};
use crate::outcome::{Outcome, say};

/// Draw boards, or convert them to another format
#[derive(Debug, Args)]
#[command(after_help = "\
A board may be a list, a grid, a matrix, pairs in brackets, LeetCode's JSON, chess squares
or FEN. A line that is none of these, nor a title, is an error, and reading goes on.
An invalid board is left out, and named on standard error.

Examples:
  echo 2 4 1 3 | queens show --format unicode
  queens show boards.txt --format svg > boards.svg
  queens show leetcode.json --format list")]
pub struct Show {
    #[command(flatten)]
    boards: BoardArgs,

    #[command(flatten)]
    output: FormatArgs,
}

impl Show {
    pub fn run(self) -> Outcome {
        let file = &self.boards.file;
        let mut writer = self.output.writer();
        let mut faults = Faults::of(file);
        let mut has_board = false;
        for verdict in self.boards.reader()? {
            match verdict {
                Ok(Verdict { board: Ok(board), .. }) => {
                    writer.write(board.columns())?;
                    has_board = true;
                }
                Ok(Verdict { line, board: Err(reason), .. }) => {
                    faults.add_invalid_board();
                    say(format_args!("{file}: invalid (line {line}): {reason}"));
                }
                Err(error) => faults.add_error(&error),
            }
        }
        // An SVG file with no board in it would look like a success, so none is written.
        if has_board || self.output.format != Format::Svg {
            writer.finish()?;
        }
        Ok(faults.finish())
    }
}
