//! Prints the first k placements of n queens.
//!
//! ```text
//! cargo run --release --example first -- 8 3
//! ```

mod common;

use std::process::ExitCode;

use queens::Solutions;

fn main() -> ExitCode {
    let n = common::argument(1, 8);
    let k = common::argument(2, 3);
    common::with_output(|output| {
        for placement in Solutions::new(n).take(k) {
            writeln!(output, "{placement:?}")?;
        }
        Ok(())
    })
}
