//! Completes a position that has two given queens, a blocked square and an excluded diagonal.
//!
//! ```text
//! cargo run --example complete_position
//! ```

#[expect(dead_code, reason = "this example takes no arguments")]
mod common;

use std::process::ExitCode;

use queens::{Diagonal, Error, Problem, SolutionsExt};

fn main() -> Result<ExitCode, Error> {
    let problem =
        Problem::new(10)?.queen(1, 1)?.queen(9, 4)?.block(0, 3)?.exclude(Diagonal::Sum(9))?;

    Ok(common::with_output(|output| {
        writeln!(output, "{problem}\n\nCompletions: {}", problem.count())?;
        for board in problem.solutions().boards() {
            writeln!(output, "\n{board}")?;
        }
        Ok(())
    }))
}
