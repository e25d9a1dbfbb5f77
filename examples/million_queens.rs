//! Places a million queens, checks them, and prints each queen's column on a line of its own.
//!
//! ```text
//! cargo run --release --example million_queens | head
//! ```

mod common;

use std::process::ExitCode;

fn main() -> ExitCode {
    let n = common::argument(1, 1_000_000);
    let board = queens::solve(n);
    common::with_output(|output| match board {
        Some(board) => board.iter().try_for_each(|column| writeln!(output, "{column}")),
        None => writeln!(output, "no solution"),
    })
}
