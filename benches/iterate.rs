//! The three calls against the textbook bitmask search: `cargo bench --bench iterate`.
//!
//! After criterion's report comes a table of ratios, from the best sample of each side.

#[path = "common/baseline.rs"]
mod baseline;
#[path = "common/child.rs"]
mod child;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use queens::{Solutions, SolutionsExt};

struct Bench(Criterion);

impl Bench {
    /// The best time of `work` on one thread, in seconds. Infinite if a filter leaves it out.
    fn time<T>(&mut self, name: &str, work: impl Fn() -> T + Sync) -> f64 {
        self.time_with(name, |iterations| {
            on_one_thread(|| {
                let start = Instant::now();
                (0..iterations).for_each(|_| drop(black_box(work())));
                start.elapsed()
            })
        })
    }

    /// The same for a task in a process of its own.
    fn time_child(&mut self, name: &str, task: &str, threads: usize, kernel: &str) -> f64 {
        self.time_with(name, |iterations| {
            let seconds = (0..iterations).map(|_| child::measure(task, threads, kernel).seconds);
            Duration::from_secs_f64(seconds.sum())
        })
    }

    fn time_with(&mut self, name: &str, run: impl Fn(u64) -> Duration) -> f64 {
        let mut best = f64::INFINITY;
        let (group, side) = name.split_once('/').expect("a name is work/side");
        let mut group = self.0.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(side, |bencher| {
            bencher.iter_custom(|iterations| {
                let elapsed = run(iterations);
                best = best.min(elapsed.as_secs_f64() / iterations as f64);
                elapsed
            });
        });
        best
    }

    /// The times of the baseline and of this crate.
    fn pair<A, B>(
        &mut self,
        work: &str,
        theirs: impl Fn() -> A + Sync,
        ours: impl Fn() -> B + Sync,
    ) -> [f64; 2] {
        [self.time(&format!("{work}/baseline"), theirs), self.time(&format!("{work}/queens"), ours)]
    }
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "parallel")]
    return rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
    #[cfg(not(feature = "parallel"))]
    work()
}

fn walk(placements: impl Iterator<Item = Vec<usize>>) {
    for placement in placements {
        black_box(placement);
    }
}

fn main() {
    child::serve();
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut bench = Bench(criterion.measurement_time(Duration::from_secs(2)).configure_from_args());
    let theirs = |n| baseline::Iter::new(black_box(n));
    let ours = |n| Solutions::new(black_box(n));
    let mut rows = Vec::new();

    for n in [8, 30, 32] {
        let work = format!("first board, n = {n}");
        rows.push((bench.pair(&work, || theirs(n).next(), || ours(n).next()), work));
    }
    for n in [8, 15] {
        let work = format!("all boards, n = {n}");
        rows.push((bench.pair(&work, || walk(theirs(n)), || walk(ours(n))), work));
    }
    let work = "nth(10_000_000), n = 16";
    rows.push((
        bench.pair(work, || theirs(16).nth(10_000_000), || ours(16).nth(10_000_000)),
        work.into(),
    ));

    let work = "count, n = 16";
    let count = bench.pair(work, || baseline::count(black_box(16), &[]), || ours(16).count());
    rows.push((count, work.into()));
    let rest = bench.time("count, n = 16/queens after 1,000 boards", || {
        let mut solutions = ours(16);
        walk(solutions.by_ref().take(1000));
        solutions.count()
    });
    rows.push(([count[0], rest], "count after 1,000 boards, n = 16".into()));
    for prefix in [[0, 2], [3, 8]] {
        let work = format!("count below {prefix:?}, n = 16");
        let below = || Solutions::with_prefix(16, black_box(&prefix)).unwrap().count();
        rows.push((bench.pair(&work, || baseline::count(16, black_box(&prefix)), below), work));
    }

    let plain = bench.time("count, n = 15/baseline", || baseline::count(black_box(15), &[]));
    let portable = bench.time_child("count, n = 15/portable", "count 15", 1, "portable");
    rows.push(([plain, portable], "count, n = 15, portable kernel".into()));
    let threads =
        [1, 2].map(|t| bench.time_child(&format!("count, n = 17/{t} threads"), "count 17", t, ""));
    rows.push((threads, "count, n = 17, one thread and two".into()));

    let filter = || SolutionsExt::fundamental(ours(15));
    let work = "classes, n = 15, against the filter";
    rows.push((bench.pair(work, || walk(filter()), || walk(ours(15).fundamental())), work.into()));
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        let keeps = |placement: &Vec<usize>| placement[3] < placement[9];
        let plain = bench.time("filter, n = 16/plain", || ours(16).filter(keeps).count());
        for threads in [1, 2] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let time = bench.time(&format!("filter, n = 16/{threads} threads"), || {
                pool.install(|| ours(16).into_par_iter().filter(keeps).count())
            });
            rows.push(([plain, time], format!("filter, n = 16, into_par_iter on {threads}")));
        }
    }

    println!("\n{:36}{:>12}{:>12}{:>9}", "", "baseline", "queens", "ratio");
    for (times, work) in
        rows.into_iter().filter(|(times, _)| times.iter().all(|time| time.is_finite()))
    {
        let [theirs, ours] = times.map(Duration::from_secs_f64);
        println!("{work:36}{theirs:12.2?}{ours:12.2?}{:8.2}×", times[0] / times[1]);
    }
    println!(
        "Peak memory, all boards at n = 16: {:.1} MB",
        child::measure("iterate 16", 1, "").megabytes
    );
}
