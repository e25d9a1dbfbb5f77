//! Large boards, hard problems, and the first lexicographic boards past n = 32, on one thread.
//!
//! ```text
//! cargo bench --bench problems -- [hundred=SECONDS] [blocked=SECONDS] [diagonals=SECONDS] [up-to=N]
//! ```
//!
//! The times are those that another solver took for the same work on the same machine. Given one,
//! its row shows the ratio. `up-to` is the last size whose first board is timed: 41 by default.

#[allow(dead_code, reason = "each benchmark uses a part")]
#[path = "common/baseline.rs"]
mod baseline;
#[allow(dead_code, reason = "each benchmark uses a part")]
#[path = "../tests/problems/crowded.rs"]
mod crowded;
#[path = "../tests/problems/instances.rs"]
mod instances;
#[path = "common/memory.rs"]
mod memory;
#[path = "common/timing.rs"]
mod timing;

use std::env;
use std::hint::black_box;
use std::process::Command;

use crowded::{Spread, band, confined, forced, structured, transposed, white_squares};
use itertools::{Itertools, iproduct};
use queens::{AnyOrder, Problem, Solutions};
use timing::{best_of, in_counts, report};

fn main() {
    if let Some(n) = option("measure-memory") {
        return print_own_memory(n as usize);
    }
    any_order();
    published_instances();
    completions();
    easy_problems();
    traps();
    structured_boards();
    first_boards();
}

fn any_order() {
    let five = best_of(1000, || AnyOrder::new(black_box(100)).take(5).collect::<Vec<_>>());
    report("first 5 boards, n = 100", five, &against_peer("hundred", five));

    let boards = |n, count: usize| best_of(5, || AnyOrder::new(n).nth(count - 1));
    let first = boards(1_000_000, 1);
    let larger = boards(10_000_000, 1);
    let thousand = boards(1_000_000, 1000);
    report("first board, n = 10^6", first, &memory(1_000_000));
    let growth = format!("{:.1}x n = 10^6; {}", larger / first, memory(10_000_000));
    report("first board, n = 10^7", larger, &growth);
    report("1,000 boards, n = 10^6", thousand, &format!("{:.2}x the first", thousand / first));
}

fn published_instances() {
    let mut small = Vec::new();
    for set in ["blocked", "diagonals"] {
        let Some(instances) = instances::read(set) else { return };
        let time = time_verdicts(&instances, |problem| problem.any_order().next());
        report(&format!("{} instances, {set}", instances.len()), time, &against_peer(set, time));
        small.extend(instances.into_iter().filter(|(problem, _)| problem.size() <= 28));
    }
    let unordered = time_verdicts(&small, |problem| problem.any_order().next());
    let ordered = time_verdicts(&small, |problem| problem.solutions().next());
    let ratio = format!("{:.1}x any_order", ordered / unordered);
    report(&format!("{} of them up to n = 28, in order", small.len()), ordered, &ratio);
}

fn time_verdicts(instances: &[(Problem, bool)], solve: fn(&Problem) -> Option<Vec<usize>>) -> f64 {
    best_of(3, || {
        for (problem, is_solvable) in instances {
            assert_eq!(solve(problem).is_some(), *is_solvable);
        }
    })
}

/// Each figure is that of the slowest of ten positions, with the rows to keep chosen at random.
fn completions() {
    let count = best_of(3, || baseline::count(black_box(14), &[]));
    report("baseline, count of n = 14", count, "");
    for (n, given) in [(2550, 2540), (1000, 100), (1000, 500), (1000, 900)] {
        let time = |seed| {
            let problem = position(n, given, seed);
            best_of(5, || problem.any_order().next().expect("it was cut from a solution"))
        };
        let slowest = (0..10).map(time).fold(0.0, f64::max);
        report(
            &format!("complete n = {n} from {given} queens"),
            slowest,
            &against_baseline(count, slowest),
        );
    }
}

fn position(n: usize, given: usize, seed: u64) -> Problem {
    let empty = Problem::new(n).unwrap();
    let mut queens: Vec<_> = empty.random(seed).next().unwrap().into_iter().enumerate().collect();
    fastrand::Rng::with_seed(!seed).shuffle(&mut queens);
    queens[..given].iter().try_fold(empty, |problem, &(r, c)| problem.queen(r, c)).unwrap()
}

/// Each figure is that of the slowest route, with the problem in rows or in columns.
fn easy_problems() {
    let count = best_of(1, || baseline::count(black_box(15), &[]));
    report("baseline, count of n = 15", count, "");
    for (name, problem) in [
        ("n = 200, 52 rows in 51 columns", confined(200, 52, 51, Spread::First)),
        ("n = 1500, 700 rows in 699 columns", confined(1500, 700, 699, Spread::Scattered)),
        ("n = 750, 150 rows in 150 columns", confined(750, 150, 150, Spread::First)),
        ("n = 1500, 2 rows clash among 230", forced(1500, 230, 250, crowded::ON_ONE_DIAGONAL)),
        ("n = 1500, 3 rows clash among 230", forced(1500, 230, 250, crowded::THREE_QUEENS)),
        (
            "n = 1500, 6 rows clash among 230",
            forced(1500, 230, 250, crowded::SIX_QUEENS_WITH_A_CORNER),
        ),
    ] {
        let slowest = slowest_route(&transposed(&problem)).max(slowest_route(&problem));
        report(name, slowest, &against_baseline(count, slowest));
    }
}

/// Problems on which one search, with one order of choices, can stay trapped.
fn traps() {
    let count = best_of(1, || baseline::count(black_box(15), &[]));
    report("baseline, count of n = 15", count, "");
    for n in (180..=300).step_by(10) {
        let problem = band(n, 6);
        let time = best_of(2, || problem.solve().expect("each of these bands has a solution"));
        report(&format!("n = {n}, band of width 6"), time, &in_counts(count, time));
    }
    for n in [1450, 2000] {
        // With two whole rows open, no diagonal is wholly blocked, and exact cover must do the proof.
        for (name, spared) in [("only", &[][..]), ("and two rows", &[0, n - 1])] {
            let problem = white_squares(n, spared);
            let time = best_of(1, || assert_eq!(problem.solve(), None));
            report(&format!("n = {n}, white squares {name}"), time, &in_counts(count, time));
        }
    }
}

fn slowest_route(problem: &Problem) -> f64 {
    let mut times =
        vec![best_of(3, || problem.any_order().next()), best_of(3, || problem.random(1).next())];
    if problem.any_order().next().is_none() {
        times.extend([best_of(3, || problem.solutions().next()), best_of(3, || problem.count())]);
    }
    times.into_iter().fold(0.0, f64::max)
}

/// The first board as the command finds it by default, for the slowest size of each family.
fn structured_boards() {
    let count = best_of(1, || baseline::count(black_box(15), &[]));
    report("baseline, count of n = 15", count, "");
    let first = |problem: &Problem| match problem.is_quick_in_order() {
        true => problem.solutions().next(),
        false => problem.any_order().next(),
    };
    let sizes = (20..=64).chain((70..=300).step_by(10));
    let problems = sizes.flat_map(structured);
    let times =
        problems.map(|(name, problem)| (name, (best_of(1, || first(&problem)), problem.size())));
    for (name, times) in times.into_group_map().into_iter().sorted_by_key(|&(name, _)| name) {
        let (time, n) = times.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        report(&format!("{name}, slowest at n = {n}"), time, &in_counts(count, time));
    }
}

fn first_boards() {
    let count = best_of(1, || baseline::count(black_box(15), &[]));
    report("baseline, count of n = 15", count, "");
    for n in [34, 35] {
        let time = best_of(1, || Solutions::new(n).take(2000).last());
        report(&format!("first 2,000 boards in order, n = {n}"), time, &in_counts(count, time));
    }
    for n in 33..=option("up-to").map_or(41, |n| n as usize) {
        let time = best_of(1, || Solutions::new(n).next());
        report(&format!("first board in order, n = {n}"), time, &in_counts(count, time));
    }
    let mut problem = Problem::new(28).unwrap();
    for (row, column) in iproduct!(0..28, 0..28).filter(|(row, column)| (row + column) % 4 == 0) {
        problem = problem.block(row, column).unwrap();
    }
    let time = best_of(1, || problem.solutions().next());
    report("first board in order, n = 28, striped", time, &in_counts(count, time));
}

/// The peak memory of a first board, which new processes measure so that nothing else counts.
fn memory(n: usize) -> String {
    let [empty, constrained] = [0, 1].map(|queens| {
        let mut this = Command::new(env::current_exe().unwrap());
        this.arg(format!("measure-memory={n}")).arg(format!("queens={queens}"));
        String::from_utf8(this.output().unwrap().stdout).unwrap()
    });
    format!("{empty} bytes a row, {constrained} with a given queen")
}

fn print_own_memory(n: usize) {
    let Some(before) = peak_memory() else { return print!("unknown") };
    let mut problem = Problem::new(n).unwrap();
    if option("queens") == Some(1.0) {
        problem = problem.queen(n - 1, 0).unwrap();
    }
    black_box(problem.any_order().next());
    print!("{:.1}", (peak_memory().unwrap() - before) / n as f64);
}

/// In bytes. Only Linux tells.
fn peak_memory() -> Option<f64> {
    memory::peak_megabytes(std::process::id()).map(|megabytes| megabytes * 1e6)
}

/// The number in the argument `name=NUMBER`.
fn option(name: &str) -> Option<f64> {
    let value =
        env::args().find_map(|arg| Some(arg.strip_prefix(name)?.strip_prefix('=')?.to_owned()))?;
    Some(value.parse().unwrap_or_else(|_| panic!("{name}={value} is not a number")))
}

fn against_peer(name: &str, time: f64) -> String {
    match option(name) {
        Some(peer) => format!("{:.0}x as fast as the peer", peer / time),
        None => format!("pass {name}=SECONDS to compare with a peer"),
    }
}

fn against_baseline(baseline: f64, time: f64) -> String {
    format!("{:.1}x as fast as that count", baseline / time)
}
