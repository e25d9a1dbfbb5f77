//! Prints how many solutions have a queen on each square, shaded from the fewest to the most.
//!
//! ```text
//! cargo run --release --example heat_map -- 12
//! ```

mod common;

use std::process::ExitCode;

use itertools::iproduct;
use queens::Problem;

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    let through = |(row, column)| {
        let problem = Problem::new(n).and_then(|empty| empty.queen(row, column));
        problem.expect("the square is on the board").count()
    };
    let counts: Vec<_> = iproduct!(0..n, 0..n).map(through).collect();
    let (least, most) = (*counts.iter().min().unwrap_or(&0), *counts.iter().max().unwrap_or(&0));
    let width = most.to_string().len();

    common::with_output(|output| {
        for row in counts.chunks(n.max(1)) {
            for count in row {
                let shade = SHADES[((count - least) * 5 / (most - least + 1)) as usize];
                write!(output, " {shade}{shade}{count:width$}")?;
            }
            writeln!(output)?;
        }
        Ok(())
    })
}
