//! Prints how many solutions have a queen on each square, shaded from the fewest to the most.
//!
//! ```text
//! cargo run --release --example heat_map -- 12
//! ```

mod common;

use std::process::ExitCode;

use queens::Solutions;

/// A larger board has far too many solutions to visit.
const LARGEST: usize = 32;

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    if n > LARGEST {
        eprintln!("a heat map visits every solution, so the size must be {LARGEST} at most");
        return ExitCode::from(2);
    }

    let mut counts = vec![vec![0_u64; n]; n];
    for placement in Solutions::new(n) {
        for (row, &column) in placement.iter().enumerate() {
            counts[row][column] += 1;
        }
    }

    let fewest = *counts.iter().flatten().min().unwrap_or(&0);
    let most = *counts.iter().flatten().max().unwrap_or(&0);
    let width = most.to_string().len();
    common::with_output(|output| {
        for row in &counts {
            for count in row {
                let level = (count - fewest) * SHADES.len() as u64 / (most - fewest + 1);
                let shade = SHADES[level as usize];
                write!(output, " {shade}{shade}{count:width$}")?;
            }
            writeln!(output)?;
        }
        Ok(())
    })
}
