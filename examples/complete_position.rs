//! Completes a position that has two given queens, a blocked square and an excluded diagonal.
//!
//! ```text
//! cargo run --example complete_position
//! ```

use std::error::Error;
use std::io::{self, ErrorKind, Write};

use queens::{Diagonal, Problem, SolutionsExt};

fn main() -> Result<(), Box<dyn Error>> {
    let problem =
        Problem::new(10)?.queen(1, 1)?.queen(9, 4)?.block(0, 3)?.exclude(Diagonal::Sum(9))?;

    match print_completions(&problem) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

fn print_completions(problem: &Problem) -> io::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{problem}\n\nCompletions: {}", problem.count())?;
    for board in problem.solutions().boards() {
        writeln!(output, "\n{board}")?;
    }
    Ok(())
}
