//! `queens completions`

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Queens;
use crate::outcome::{Answer, Outcome};

/// Print a script that lets a shell complete these commands
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  source <(queens completions bash)
  queens completions zsh > ~/.zfunc/_queens
  queens completions fish > ~/.config/fish/completions/queens.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // The generator panics if a write fails, so it writes to memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Queens::command(), "queens", &mut script);
        let mut output = io::stdout();
        output.write_all(&script)?;
        output.flush()?;
        Ok(Answer::Yes)
    }
}
