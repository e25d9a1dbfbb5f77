//! `queens merge`

use std::io::{self, Write};

use clap::Args;
use queens::{Error, Merger};

use crate::input::Input;
use crate::outcome::{Answer, Failure, Outcome};

/// Add up the shards of a count
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  queens count 18 --shard 0/2 > 0.shard
  queens count 18 --shard 1/2 > 1.shard
  queens merge *.shard

A shard may come twice. Missing ones are listed as `sbatch --array` takes them.")]
pub struct Merge {
    /// Files of the lines that `count --shard` prints, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<Input>,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let mut merger = Merger::new();
        for file in &self.files {
            merger.read(file.open()?).map_err(|error| Failure::within(file, advised(&error)))?;
        }
        writeln!(io::stdout(), "{}", merger.total()?)?;
        Ok(Answer::Yes)
    }
}

/// The error, with the flags that would mend it if the shards differ in their method.
fn advised(error: &Error) -> String {
    match error {
        Error::ShardsDisagree { methods: Some([first, other]), .. } => {
            format!(
                "{error}, so count them all with --method {first}, or all with --method {other}"
            )
        }
        _ => error.to_string(),
    }
}
