//! Measures a task in a process of its own, where the kernel can be capped and peak memory read.

#[path = "memory.rs"]
pub mod memory;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use queens::{Counter, Method, Problem, Shard, Solutions};

/// The environment variable that gives a child process its task.
const TASK: &str = "QUEENS_BENCH_TASK";

/// The time that a task took, and the peak memory of its process.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Runs `task` in a child process with so many `threads`. `kernel` is a value of `QUEENS_SIMD`, so
/// an empty string leaves the best kernel.
///
/// The tasks are `iterate N`, `count N`, `classes N` and `journal N`, and for one shard
/// `halves N I/K` and `colours N I/K`.
pub fn measure(task: &str, threads: usize, kernel: &str) -> Measured {
    let mut child = Command::new(env::current_exe().unwrap());
    child.env(TASK, task).env("RAYON_NUM_THREADS", threads.to_string()).env("QUEENS_SIMD", kernel);
    let output = child.output().unwrap();
    assert!(output.status.success(), "{task}: {}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let (seconds, megabytes) = report.trim().split_once(' ').unwrap();
    Measured { seconds: seconds.parse().unwrap(), megabytes: megabytes.parse().unwrap() }
}

/// If this process was started by [`measure`], does the task, prints the seconds and the
/// megabytes, and exits.
pub fn serve() {
    let Ok(task) = env::var(TASK) else { return };
    let words: Vec<_> = task.split(' ').collect();
    let n = words[1].parse().unwrap();
    let counter = Counter::new(&Problem::new(n).unwrap());
    let shard = || words[2].parse::<Shard>().unwrap();
    let journal = concat!(env!("CARGO_TARGET_TMPDIR"), "/bench.journal");
    fs::remove_file(journal).ok();

    let start = Instant::now();
    black_box(match words[0] {
        "iterate" => Solutions::new(n).map(|placement| black_box(placement).len() as u128).sum(),
        "count" => Solutions::new(n).count() as u128,
        "classes" => Solutions::new(n).fundamental().count() as u128,
        "journal" => counter.journal(journal).run().unwrap(),
        "halves" => counter.method(Method::Halves).run_shard(shard()).unwrap().count(),
        "colours" => counter.method(Method::Colours).run_shard(shard()).unwrap().count(),
        other => panic!("there is no task {other}"),
    });
    let seconds = start.elapsed().as_secs_f64();
    let megabytes = memory::peak_megabytes(std::process::id()).unwrap_or(f64::NAN);
    println!("{seconds} {megabytes}");
    std::process::exit(0);
}
