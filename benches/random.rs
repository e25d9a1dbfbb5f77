//! Random boards: how long they take on one thread, and how far they are from uniform.
//!
//! ```text
//! cargo bench --bench random
//! ```

#[allow(dead_code, reason = "each benchmark uses a part")]
#[path = "common/baseline.rs"]
mod baseline;
#[allow(dead_code, reason = "each benchmark uses a part")]
#[path = "../tests/problems/crowded.rs"]
mod crowded;
#[path = "../tests/problems/shares.rs"]
mod shares;
#[path = "common/timing.rs"]
mod timing;

use std::hint::black_box;

use itertools::Itertools;
use queens::Problem;
use shares::{Case, ChiSquared, centre_share, tally};
use timing::{best_of, in_counts, report};

/// The draws whose squares are compared with the exact shares. Those of a tight board are slower.
const DRAWS: usize = 100_000;
const TIGHT_DRAWS: usize = 10_000;

/// The queens whose share of the centre is measured. That leaves an error of about 0.0002.
const QUEENS: usize = 2_000_000;

fn main() {
    times();
    puzzles();
    variety();
    centre();
    squares(&shares::cases(), DRAWS);
    squares(&shares::tight_cases(), TIGHT_DRAWS);
}

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

fn times() {
    let count = best_of(3, || baseline::count(black_box(15), &[]));
    report("baseline, count of n = 15", count, "");
    let time = best_of(3, || empty(100).random(1).take(500).count());
    report("500 boards, n = 100", time, &in_counts(count, time));
    for n in [10_000, 100_000, 1_000_000, 10_000_000] {
        let time = best_of(2, || empty(n).random(1).next());
        let per_row = format!("{}; {:.0} ns a row", in_counts(count, time), time * 1e9 / n as f64);
        report(&format!("one board, n = {n}"), time, &per_row);
    }
    for n in [8, 12, 16] {
        let time = best_of(3, || (0..20).flat_map(|seed| empty(n).random(seed).next()).count());
        report(&format!("the first boards of 20 seeds, n = {n}"), time, &in_counts(count, time));
    }
    for n in [17, 256] {
        let problem = empty(n).block(1, 2).unwrap();
        let time = best_of(3, || problem.random(1).next());
        report(&format!("one board, n = {n}, a blocked square"), time, &in_counts(count, time));
    }
}

fn puzzles() {
    let time = |n| best_of(3, || (0..200).flat_map(|seed| Problem::puzzle(n, seed)).count());
    let of_17 = time(17);
    for n in 8..=17 {
        let time = time(n);
        report(&format!("200 puzzles, n = {n}"), time, &format!("{:.1} of n = 17", time / of_17));
    }
}

fn variety() {
    for (name, problem) in [
        ("20 boards, n = 120, band of width 7", crowded::band(120, 7)),
        ("20 boards, n = 100, 12% open", crowded::sparse(100, 12, 1)),
    ] {
        let mut different = 0;
        let time = best_of(1, || different = problem.random(1).take(20).unique().count());
        report(name, time, &format!("{different} differ"));
    }
}

fn centre() {
    for n in [100, 1000, 100_000] {
        let boards = QUEENS / n;
        let mut share = 0.0;
        let time = best_of(1, || share = centre_share(empty(n).random(1).take(boards)));
        report(&format!("{boards} boards, n = {n}"), time, &format!("the centre has {share:.4}"));
    }
}

fn squares(cases: &[Case], draws: usize) {
    for case in cases {
        let n = case.problem.size();
        let mut drawn = Vec::new();
        let time = best_of(1, || drawn = tally(n, case.problem.random(1).take(draws)));
        let result = ChiSquared::new(&drawn, &case.all);
        let ChiSquared { statistic, squares } = result;
        let deviations = result.deviations();
        let verdict =
            format!("chi-squared {statistic:.0} on {squares} squares: {deviations:+.1} sd");
        report(&format!("{draws} boards, {}", case.name), time, &verdict);
    }
}
