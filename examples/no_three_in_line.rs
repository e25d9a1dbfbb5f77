//! Prints the least board on which no three queens stand in a straight line, of any slope.
//!
//! ```text
//! cargo run --release --example no_three_in_line -- 20
//! ```

mod common;

use std::process::ExitCode;

use queens::{Solutions, SolutionsExt};

/// Whether the last queen of `prefix` is in line with two others. `prune` has checked the rest.
fn ends_a_line(prefix: &[usize]) -> bool {
    let last = prefix.len() - 1;
    let rise = |row: usize| (last - row) as isize;
    let run = |row: usize| prefix[last] as isize - prefix[row] as isize;
    (0..last).any(|a| (0..a).any(|b| rise(a) * run(b) == rise(b) * run(a)))
}

fn main() -> ExitCode {
    let mut boards = Solutions::new(common::argument(1, 12)).prune(ends_a_line).boards();
    common::with_output(|output| match boards.next() {
        Some(board) => writeln!(output, "{board}"),
        None => writeln!(output, "there is no such board"),
    })
}
