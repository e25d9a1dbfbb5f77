//! The three calls against the textbook bitmask search: `cargo bench --bench iterate [-- TEXT...]`.
//!
//! Each row of the table compares two times. Given any `TEXT`, only the rows whose name contains a
//! `TEXT` are run.

#[path = "common/baseline.rs"]
mod baseline;
#[path = "common/child.rs"]
mod child;

use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

use queens::{Board, Problem, Solutions, SolutionsExt};

/// The most samples of each side of a row. More samples filter out more noise.
const SAMPLES: usize = 10;

/// A row that has run for this long takes no further sample.
const ROW_TIME: Duration = Duration::from_secs(30);

/// Quick work is repeated for at least this long, so that reading the clock does not count.
const SAMPLE_TIME: Duration = Duration::from_millis(50);

fn main() {
    child::serve();
    println!("{:36}{:>12}{:>12}{:>9}", "", "baseline", "queens", "ratio");
    iterating();
    adapting();
    pruning();
    single_calls();
    counting();
    classes();
    #[cfg(feature = "parallel")]
    filtering();

    let name = "peak memory, all boards, n = 16";
    if is_wanted(name) {
        println!("{name:48}{:9.1} MB", child::measure("iterate 16", 1, "").megabytes);
    }
}

fn iterating() {
    for n in [6, 8, 30, 32] {
        row(
            &format!("first board, n = {n}"),
            || time(|| textbook(n).next()),
            || time(|| solutions(n).next()),
        );
    }
    for n in [6, 8, 13, 15] {
        row(
            &format!("all boards, n = {n}"),
            || time(|| walk(textbook(n))),
            || time(|| walk(solutions(n))),
        );
    }
    row(
        "nth(10_000_000), n = 16",
        || time(|| textbook(16).nth(10_000_000)),
        || time(|| solutions(16).nth(10_000_000)),
    );
    // Near the middle of the order, and at a quarter of it, which is furthest from any short cut.
    for rank in [2_400_000_000, 1_240_000_000] {
        row(
            &format!("count and nth({rank}), n = 19"),
            || time(|| solutions(19).count()),
            || time(|| solutions(19).nth(rank)),
        );
    }
}

/// The adapters against the plain iterator.
fn adapting() {
    let plain = || time(|| walk(solutions(14)));
    row("rev, n = 14", plain, || time(|| walk(solutions(14).rev())));
    row("boards, n = 14", plain, || time(|| walk(solutions(14).boards())));
    row("boards with to_string, n = 14", plain, || {
        time(|| walk(solutions(14).boards().map(|board| board.to_string())))
    });
    row(
        "solve_n_queens, n = 13",
        || time(|| walk(solutions(13))),
        || time(|| queens::solve_n_queens(black_box(13))),
    );
}

/// `prune` against the recursive textbook search, with the same rule.
fn pruning() {
    fn compare(name: &str, n: usize, is_cut: impl Fn(&[usize]) -> bool + Sync) {
        row(
            &format!("prune, {name}, n = {n}"),
            || time(|| baseline::visit_uncut(black_box(n), &is_cut, |found| _ = black_box(found))),
            || time(|| walk(solutions(n).prune(&is_cut))),
        );
    }
    compare("no three in a line", 13, |prefix| {
        let last = prefix.len() - 1;
        let rise = |row: usize| (last - row) as isize;
        let run = |row: usize| prefix[last] as isize - prefix[row] as isize;
        (0..last).any(|a| (0..a).any(|b| rise(a) * run(b) == rise(b) * run(a)))
    });
    let n = black_box(13);
    compare("toroidal", n, |prefix| {
        let (last, above) = prefix.split_last().unwrap();
        above.iter().rev().zip(1..).any(|(column, rows)| column.abs_diff(*last) + rows == n)
    });
}

/// Calls on one board, against the time that it takes to find that board in any order.
fn single_calls() {
    for n in [8, 1000] {
        let board = queens::solve(n).unwrap();
        let problem = Problem::new(n).unwrap();
        let solve = || time(|| queens::solve(black_box(n)));
        row(&format!("Board::try_from, n = {n}"), solve, || time(|| Board::try_from(&board[..])));
        row(&format!("symmetries, n = {n}"), solve, || time(|| board.symmetries()));
        row(&format!("solutions_after with next, n = {n}"), solve, || {
            time(|| problem.solutions_after(&board).unwrap().next())
        });
        row(&format!("Problem::to_string, n = {n}"), solve, || time(|| problem.to_string()));
    }
}

fn counting() {
    let time_textbook = |n, prefix: &[usize]| time(|| baseline::count(black_box(n), prefix));
    row("count, n = 16", || time_textbook(16, &[]), || time(|| solutions(16).count()));

    let count_started = || {
        let mut started = solutions(16);
        walk(started.by_ref().take(1000));
        started.count()
    };
    row("count after 1,000 boards, n = 16", || time_textbook(16, &[]), || time(count_started));

    for prefix in [[0, 2], [3, 8]] {
        row(
            &format!("count below {prefix:?}, n = 16"),
            || time_textbook(16, black_box(&prefix)),
            || time(|| Solutions::with_prefix(16, black_box(&prefix)).unwrap().count()),
        );
    }
    row(
        "count, n = 15, portable kernel",
        || time_textbook(15, &[]),
        || time_in_child("count 15", 1, "portable"),
    );
    row(
        "count, n = 17, one thread and two",
        || time_in_child("count 17", 1, ""),
        || time_in_child("count 17", 2, ""),
    );
}

fn classes() {
    row(
        "classes, n = 15, against the filter",
        || time(|| walk(solutions(15).boards().filter(Board::is_fundamental).map(Vec::from))),
        || time(|| walk(solutions(15).fundamental())),
    );
}

/// The parallel iterator against the plain iterator.
#[cfg(feature = "parallel")]
fn filtering() {
    use rayon::prelude::*;

    let keeps = |placement: &Vec<usize>| placement[3] < placement[9];
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        row(
            &format!("filter, n = 16, into_par_iter on {threads}"),
            || time(|| solutions(16).filter(keeps).count()),
            || time(|| pool.install(|| solutions(16).into_par_iter().filter(keeps).count())),
        );
    }
}

fn textbook(n: usize) -> baseline::Iter {
    baseline::Iter::new(black_box(n))
}

fn solutions(n: usize) -> Solutions {
    Solutions::new(black_box(n))
}

fn walk(items: impl Iterator) {
    for item in items {
        black_box(item);
    }
}

/// Prints the best sample of each side, and their ratio. The sides take turns, so that a busy
/// machine slows both alike.
fn row(name: &str, sample_baseline: impl Fn() -> Duration, sample_queens: impl Fn() -> Duration) {
    if !is_wanted(name) {
        return;
    }
    let start = Instant::now();
    let mut baseline = Duration::MAX;
    let mut queens = Duration::MAX;
    for _ in 0..SAMPLES {
        baseline = baseline.min(sample_baseline());
        queens = queens.min(sample_queens());
        if start.elapsed() >= ROW_TIME {
            break;
        }
    }
    println!("{name:36}{baseline:>12.2?}{queens:>12.2?}{:8.2}×", baseline.div_duration_f64(queens));
}

/// Whether the command line selects the row with this name. Cargo adds the flag `--bench`.
fn is_wanted(name: &str) -> bool {
    let texts: Vec<_> = env::args().skip(1).filter(|text| !text.starts_with('-')).collect();
    texts.is_empty() || texts.iter().any(|text| name.contains(text))
}

/// The mean time of `work` on one thread, over enough runs to fill [`SAMPLE_TIME`].
fn time<T>(work: impl Fn() -> T + Sync) -> Duration {
    on_one_thread(|| {
        let mut runs = 1;
        loop {
            let start = Instant::now();
            for _ in 0..runs {
                black_box(work());
            }
            let elapsed = start.elapsed();
            if elapsed >= SAMPLE_TIME {
                return elapsed / runs;
            }
            runs *= 2;
        }
    })
}

/// The time of one run of a task of [`child::measure`].
fn time_in_child(task: &str, threads: usize, kernel: &str) -> Duration {
    Duration::from_secs_f64(child::measure(task, threads, kernel).seconds)
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "parallel")]
    return rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
    #[cfg(not(feature = "parallel"))]
    work()
}
