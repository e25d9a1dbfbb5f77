//! Draws every solution for n queens, as it is found.
//!
//! ```text
//! cargo run --release --example boards -- 6
//! ```

mod common;

use std::process::ExitCode;

use queens::{Solutions, SolutionsExt};

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    common::with_output(|output| {
        for board in Solutions::new(n).boards() {
            writeln!(output, "{board}\n")?;
        }
        Ok(())
    })
}
