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
    let n = common::argument(1, 10);
    let solutions = Solutions::new(n).into_par_iter();
    let count = solutions.filter(|placement| !has_three_in_line(placement)).count();
    common::with_output(|output| writeln!(output, "{count}"))
}

fn has_three_in_line(placement: &[usize]) -> bool {
    let down = |from: usize, to: usize| to as i64 - from as i64;
    let across = |from: usize, to: usize| placement[to] as i64 - placement[from] as i64;
    // The queens of rows a, b and c are in line if the slopes from a to b and from a to c are equal.
    let mut triples = (0..placement.len()).array_combinations();
    triples.any(|[a, b, c]| across(a, b) * down(a, c) == across(a, c) * down(a, b))
}
