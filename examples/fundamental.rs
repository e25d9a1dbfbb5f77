//! Prints one solution of each symmetry class for n queens, with the size of its class.
//!
//! ```text
//! cargo run --release --example fundamental -- 8
//! ```

mod common;

use std::process::ExitCode;

use queens::{Solutions, SolutionsExt};

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    common::with_output(|output| {
        for board in Solutions::new(n).fundamental().boards() {
            writeln!(output, "{:?} stands for {}", board.columns(), board.symmetries().len())?;
        }
        Ok(())
    })
}
