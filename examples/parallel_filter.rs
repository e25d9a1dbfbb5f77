//! Counts, on all cores, the solutions in which no three queens stand in a straight line.
//!
//! ```text
//! cargo run --release --example parallel_filter -- 14
//! ```

mod common;

use std::process::ExitCode;

use itertools::Itertools;
use queens::Solutions;
use rayon::prelude::*;

fn main() -> ExitCode {
    let solutions = Solutions::new(common::argument(1, 10)).into_par_iter();
    let count = solutions.filter(|placement| !has_three_in_line(placement)).count();
    common::with_output(|output| writeln!(output, "{count}"))
}

fn has_three_in_line(placement: &[usize]) -> bool {
    let queens = placement.iter().enumerate().map(|(row, &column)| (row as i64, column as i64));
    queens
        .array_combinations()
        .any(|[a, b, c]| (b.0 - a.0) * (c.1 - a.1) == (c.0 - a.0) * (b.1 - a.1))
}
