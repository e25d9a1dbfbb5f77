//! Counting empty boards: `cargo bench --bench count [-- SECTION...]`.
//!
//! The sections are `small`, `sizes`, `options`, `shards` and `estimate`. The last takes half an
//! hour, and runs only when it is named. Times are the best of a few rounds, taken in turn.
//!
//! To race another counter, set `QUEENS_PEER` to a shell command that counts on one thread, with
//! `{n}` for the size.

#[path = "common/baseline.rs"]
#[expect(dead_code, reason = "only its counter is raced here")]
mod baseline;
#[path = "common/child.rs"]
mod child;

use std::env;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use child::measure;
use queens::{Counter, Problem, Shard, Solutions};

fn main() {
    child::serve();
    let named: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections: [(&str, fn()); 5] = [
        ("small", small),
        ("sizes", sizes),
        ("options", options),
        ("shards", shards),
        ("estimate", estimate),
    ];
    for (name, section) in sections {
        if named.iter().any(|wanted| wanted == name) || named.is_empty() && name != "estimate" {
            println!("\n{name}");
            section();
        }
    }
}

/// The least of each of the times that `round` gives.
fn best_of<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|index| best[index].min(times[index]))
    })
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The peer's time, which is infinite if there is none.
fn peer(n: usize) -> f64 {
    let Ok(command) = env::var("QUEENS_PEER") else { return f64::INFINITY };
    let mut shell = Command::new("sh");
    shell.args(["-c", &command.replace("{n}", &n.to_string())]).stdout(Stdio::null());
    seconds(|| assert!(shell.status().unwrap().success()))
}

/// Below n = 16, against the textbook search and our own vector backtracking.
fn small() {
    for n in 4..16 {
        let count = |problem: &Problem| seconds(|| Counter::new(problem).threads(1).run().unwrap());
        // Blocking one corner makes it backtrack, over nearly the whole tree.
        let blocked = Problem::new(n).unwrap().block(0, 0).unwrap();
        let [plain, vector, ours] = best_of(if n < 13 { 200 } else { 3 }, || {
            let ours = if n < 15 {
                seconds(|| Solutions::new(black_box(n)).count())
            } else {
                measure("count 15", 1, "").seconds
            };
            [seconds(|| baseline::count(black_box(n), &[])), count(&blocked), ours]
        });
        let time = Duration::from_secs_f64(ours);
        println!(
            "  n = {n:2} {time:9.1?} {:6.1}× textbook {:5.1}× vector backtracking",
            plain / ours,
            vector / ours
        );
    }
}

fn sizes() {
    for (n, rounds) in [(16, 10), (17, 5), (18, 3), (19, 1), (20, 1)] {
        let kernels: &[&str] = if n == 18 { &["", "avx2", "portable"] } else { &[""] };
        let [theirs, ours @ ..] = best_of(rounds, || {
            let ours = |index: usize| {
                kernels
                    .get(index)
                    .map_or(0.0, |kernel| measure(&format!("count {n}"), 1, kernel).seconds)
            };
            [peer(n), ours(0), ours(1), ours(2)]
        });
        for (kernel, ours) in kernels.iter().zip(ours) {
            let race = if theirs.is_finite() {
                format!("peer {theirs:8.3} s {:5.1}×", theirs / ours)
            } else {
                String::new()
            };
            println!("  n = {n} {kernel:8} {ours:7.3} s  {race}");
        }
    }
}

fn options() {
    let time = |task, threads| measure(task, threads, "").seconds;
    let [count, classes] = best_of(5, || [time("count 18", 1), time("classes 18", 1)]);
    println!("  n = 18, classes:     {:.2}× the time of the count", classes / count);
    let [one, two, journal] =
        best_of(5, || [time("count 19", 1), time("count 19", 2), time("journal 19", 1)]);
    println!("  n = 19, two threads: {:.2}× as fast as one", one / two);
    println!("  n = 19, journal:     {:.3}× the time without", journal / one);
    println!("  n = 20, two threads: {:.0} MB", measure("count 20", 2, "").megabytes);
}

fn shards() {
    let whole = measure("count 20", 1, "").seconds;
    let parts = (0..16).map(|index| measure(&format!("shard 20 {index}/16"), 1, "").seconds);
    let (sum, slowest) =
        parts.fold((0.0, 0.0), |(sum, slowest), time| (sum + time, time.max(slowest)));
    println!(
        "  n = 20 in 16 shards: {:.2}× the whole count, the slowest {:.2}× the mean",
        sum / whole,
        slowest * 16.0 / sum
    );
    let empty = measure("shard 28 999999999/1000000000", 1, "");
    println!(
        "  n = 28, a shard with no units: {:.1} ms, {:.0} MB",
        empty.seconds * 1e3,
        empty.megabytes
    );
}

/// The time of a whole count, from one shard with a random index. From n = 22 the units are
/// numbered in a scattered order, so that is a sample of them all.
fn estimate() {
    let mut rng = fastrand::Rng::with_seed(1848);
    for (n, samples) in [(22, 1000), (23, 400), (24, 120), (25, 50), (26, 24), (27, 12), (28, 6)] {
        let counter = || Counter::new(&Problem::new(n).unwrap()).threads(1);
        let (mut units, cancelled) = (0, AtomicBool::new(true));
        counter()
            .cancel_on(&cancelled)
            .on_progress(|progress| units = progress.total)
            .run()
            .unwrap_err();

        // On these boards, progress is reported after every unit.
        let (shards, mut reports) = (units / samples, Vec::new());
        let shard = Shard::new(rng.u64(..shards), shards).unwrap();
        counter().on_progress(|_| reports.push(Instant::now())).run_shard(shard).unwrap();
        let times: Vec<_> =
            reports.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect();
        let size = times.len() as f64;
        let mean = times.iter().sum::<f64>() / size;
        let variance = times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (size - 1.0);
        println!(
            "  n = {n}: {units} units, {size} sampled, {mean:.4} s each, {:.2} hours ± {:.0}%, {:.0} MB so far",
            mean * units as f64 / 3600.0,
            100.0 * (variance / size).sqrt() / mean,
            child::peak_megabytes(),
        );
    }
}
