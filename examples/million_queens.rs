//! Places a million queens, checks them, and prints each one's column on a line of its own.
//!
//! ```text
//! cargo run --release --example million_queens | head
//! ```

mod common;

use std::process::ExitCode;

fn main() -> ExitCode {
    let board = queens::solve(common::argument(1, 1_000_000));
    common::with_output(|output| match board {
        Some(board) => board.columns().iter().try_for_each(|column| writeln!(output, "{column}")),
        None => writeln!(output, "no solution"),
    })
}
