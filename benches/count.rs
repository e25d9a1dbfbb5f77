//! Counting: `cargo bench --bench count [-- SECTION...]`.
//!
//! The sections are `small`, `sizes`, `options`, `shards`, `constraints`, `methods` and `estimate`.
//! The last two take minutes, and run only when they are named. Times are the best of a few
//! rounds, taken in turn.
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

use child::{measure, memory};
use queens::{Counter, Method, Problem, Shard, Solutions};

fn main() {
    child::serve();
    let named: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections: [(&str, fn()); 7] = [
        ("small", small),
        ("sizes", sizes),
        ("options", options),
        ("shards", shards),
        ("constraints", constraints),
        ("methods", methods),
        ("estimate", estimate),
    ];
    for (name, section) in sections {
        if named.iter().any(|wanted| wanted == name)
            || named.is_empty() && !["methods", "estimate"].contains(&name)
        {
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

/// Below n = 16, against the textbook search.
fn small() {
    for n in 4..16 {
        let [plain, ours] = best_of(if n < 13 { 200 } else { 3 }, || {
            let ours = if n < 15 {
                seconds(|| Solutions::new(black_box(n)).count())
            } else {
                measure("count 15", 1, "").seconds
            };
            [seconds(|| baseline::count(black_box(n), &[])), ours]
        });
        println!(
            "  n = {n:2} {:9.1?} {:6.1}× textbook",
            Duration::from_secs_f64(ours),
            plain / ours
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
    let time = |index| measure(&format!("colours 20 {index}/16"), 1, "").seconds;
    let parts: Vec<_> = (0..16).map(time).collect();
    let sum: f64 = parts.iter().sum();
    let slowest = parts.into_iter().fold(0.0, f64::max);
    println!(
        "  n = 20 in 16 shards: {:.2}× the whole count, the slowest {:.2}× the mean",
        sum / whole,
        slowest * 16.0 / sum
    );
    let empty = measure("colours 28 999999999/1000000000", 1, "");
    println!(
        "  n = 28, a shard with no units: {:.1} ms, {:.0} MB",
        empty.seconds * 1e3,
        empty.megabytes
    );
}

/// Each against the empty 18×18 board.
fn constraints() {
    let empty = |n| Problem::new(n).unwrap();
    let count = |problem: &Problem| seconds(|| Counter::new(problem).threads(1).run().unwrap());
    let [whole] = best_of(3, || [count(&empty(18))]);
    let blocked = |n| {
        let squares = [(1, 2), (5, 9), (8, 8), (12, 3), (16, 11)];
        squares.into_iter().try_fold(empty(n), |problem, (r, c)| problem.block(r, c)).unwrap()
    };
    for (work, problem) in [
        ("n = 17, five blocked squares", blocked(17)),
        ("n = 18, five blocked squares", blocked(18)),
        ("n = 18, a queen in the first row", empty(18).queen(0, 4).unwrap()),
        ("n = 19, a queen on (4, 7)", empty(19).queen(4, 7).unwrap()),
    ] {
        let time = count(&problem);
        println!("  {work:34} {time:7.3} s {:5.1}× the time of the empty n = 18", time / whole);
    }
}

/// Colours against halves, on the same share of each one's units. The shares are primes, as a
/// stride with small factors is a poor sample of halves below n = 22.
fn methods() {
    for n in 14..=18 {
        let time = |method| measure(&format!("{method} {n} 0/1"), 1, "").seconds;
        let [halves, colours] = best_of(5, || [time("halves"), time("colours")]);
        println!(
            "  n = {n}: halves {halves:10.4} s, colours {colours:10.4} s {:5.2}×",
            halves / colours
        );
    }
    for (n, shards) in [
        (19, 3),
        (20, 11),
        (21, 53),
        (22, 251),
        (23, 1201),
        (24, 5003),
        (25, 20_011),
        (26, 100_003),
    ] {
        let [halves, colours] = ["halves", "colours"].map(|method| {
            measure(&format!("{method} {n} {}/{shards}", shards / 2), 1, "").seconds
                * f64::from(shards)
        });
        println!(
            "  n = {n}: halves {halves:10.1} s, colours {colours:10.1} s {:5.1}×",
            halves / colours
        );
    }
}

/// The time of a whole count by colours, from one shard with a random index. The units are numbered
/// in a scattered order, so that is a sample of them all.
fn estimate() {
    let mut rng = fastrand::Rng::with_seed(1848);
    for (n, samples) in [
        (22, 1000),
        (23, 500),
        (24, 300),
        (25, 150),
        (26, 100),
        (27, 60),
        (28, 24),
        (29, 10),
        (30, 4),
    ] {
        let counter = || Counter::new(&Problem::new(n).unwrap()).method(Method::Colours).threads(1);
        let mut units = 0;
        let cancelled = AtomicBool::new(true);
        counter()
            .cancel_on(&cancelled)
            .on_progress(|progress| units = progress.total)
            .run()
            .unwrap_err();

        // On these boards, progress is reported after every unit.
        let shards = units / samples;
        let mut reports = Vec::new();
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
            memory::peak_megabytes(std::process::id()).unwrap_or(f64::NAN),
        );
    }
}
