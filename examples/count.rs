//! Counts the solutions for n queens.
//!
//! ```text
//! cargo run --release --example count -- 16
//! ```

mod common;

use std::process::ExitCode;

use queens::Solutions;

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    common::with_output(|output| writeln!(output, "{}", Solutions::new(n).count()))
}
