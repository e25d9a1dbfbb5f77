//! Shows which squares of a position are forced, which are possible, and which are impossible.
//!
//! ```text
//! cargo run --example hints
//! ```

#[expect(dead_code, reason = "this example takes no arguments")]
mod common;

use std::process::ExitCode;

use queens::{Error, Problem, Square};

fn main() -> Result<ExitCode, Error> {
    let position = Problem::new(8)?.queen(0, 0)?.queen(6, 1)?;

    Ok(common::with_output(|output| {
        for row in 0..position.size() {
            for column in 0..position.size() {
                write!(output, " {}", hint(&position, Square { row, column }))?;
            }
            writeln!(output)?;
        }
        writeln!(output, "\nQ given, ! forced, ? possible, . impossible")
    }))
}

fn hint(position: &Problem, square: Square) -> char {
    // A constraint that contradicts the position is refused, so an error means "no solution".
    let is_solvable =
        |changed: Result<Problem, Error>| changed.is_ok_and(|problem| problem.solve().is_some());

    if position.queens().any(|given| given == square) {
        'Q'
    } else if !is_solvable(position.clone().queen(square.row, square.column)) {
        '.'
    } else if is_solvable(position.clone().block(square.row, square.column)) {
        '?'
    } else {
        '!'
    }
}
