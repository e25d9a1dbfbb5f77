//! The `queens` command: arguments and I/O around the library, with one file a subcommand.

mod check;
mod completions;
mod count;
mod merge;
mod puzzle;
mod random;
mod show;
mod solve;
mod trace;
mod watched;

mod animation;
mod arguments;
mod boards;
mod input;
mod memory;
mod outcome;
mod output;
mod progress;
mod terminal;

use std::io;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use outcome::{Answer, Failure, Outcome};

/// Place n queens on an n×n board so that none attacks another
#[derive(Debug, Parser)]
#[command(
    version,
    propagate_version = true,
    after_help = "\
Examples:
  queens solve 8                       Draw the first solution
  queens solve 1000 --format list      Find one on a large board
  queens count 16                      Count them all
  queens solve 8 --queen d5 --all      Complete a board in every way
  queens check boards.txt              Judge the boards in a file

Exit status:
  0  Success
  1  No solution, or an invalid board
  2  Bad input or usage"
)]
struct Queens {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Merge(merge::Merge),
    Random(random::RandomCommand),
    Puzzle(puzzle::Puzzle),
    Trace(trace::Trace),
    Check(check::Check),
    Show(show::Show),
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Count(count) => count.run(),
            Self::Merge(merge) => merge.run(),
            Self::Random(random) => random.run(),
            Self::Puzzle(puzzle) => puzzle.run(),
            Self::Trace(trace) => trace.run(),
            Self::Check(check) => check.run(),
            Self::Show(show) => show.run(),
            Self::Completions(completions) => completions.run(),
        }
    }
}

fn main() {
    outcome::exit(match Queens::try_parse() {
        Ok(queens) => queens.command.run(),
        Err(error) => answer_for_clap(error),
    })
}

/// Prints the help or the version, or else what is wrong with the arguments.
fn answer_for_clap(error: clap::Error) -> Outcome {
    let has_colors = if error.use_stderr() {
        terminal::has_colors(&io::stderr())
    } else {
        terminal::has_colors(&io::stdout())
    };
    let colors = if has_colors { ColorChoice::Always } else { ColorChoice::Never };
    let error = error.with_cmd(&Queens::command().color(colors));
    match error.kind() {
        // Only the first paragraph of these messages is kept, as the rest only points to `--help`.
        ErrorKind::ValueValidation | ErrorKind::InvalidValue => {
            let message = error.to_string();
            let paragraph = message.lines().take_while(|line| !line.is_empty());
            let line = paragraph.map(str::trim).collect::<Vec<_>>().join(" ");
            Err(Failure::new(line.trim_start_matches("error: ")))
        }
        _ if error.use_stderr() => error.exit(),
        _ => {
            error.print()?;
            Ok(Answer::Yes)
        }
    }
}
