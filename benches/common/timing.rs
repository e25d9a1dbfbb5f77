//! Times pieces of work, and prints a row for each.

use std::hint::black_box;
use std::time::Instant;

/// The least time of some runs, in seconds.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

/// `time` as a multiple of the time of one of the baseline's counts.
pub fn in_counts(count: f64, time: f64) -> String {
    format!("{:.3} of that count", time / count)
}

pub fn report(work: &str, seconds: f64, comparison: &str) {
    println!("{work:<42}{:>12.3} ms   {comparison}", seconds * 1e3);
}
