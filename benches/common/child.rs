//! Measures a task in a process of its own, where the kernel can be capped and peak memory read.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use queens::{Counter, Problem, Shard, Solutions};

const TASK: &str = "QUEENS_BENCH_TASK";

#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Runs `task` on some threads and on a kernel, of which "" is the best. The tasks are
/// `iterate N`, `count N`, `classes N`, `journal N` and `shard N I/K`.
pub fn measure(task: &str, threads: usize, kernel: &str) -> Measured {
    let mut child = Command::new(env::current_exe().unwrap());
    child.env(TASK, task).env("RAYON_NUM_THREADS", threads.to_string()).env("QUEENS_SIMD", kernel);
    let output = child.output().unwrap();
    assert!(output.status.success(), "{task}: {}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let (seconds, megabytes) = report.trim().split_once(' ').unwrap();
    Measured { seconds: seconds.parse().unwrap(), megabytes: megabytes.parse().unwrap() }
}

/// If this process was started by [`measure`], does its task and exits.
pub fn serve() {
    let Ok(task) = env::var(TASK) else { return };
    let words: Vec<_> = task.split(' ').collect();
    let n = words[1].parse().unwrap();
    let counter = Counter::new(&Problem::new(n).unwrap());
    let journal = concat!(env!("CARGO_TARGET_TMPDIR"), "/bench.journal");
    fs::remove_file(journal).ok();

    let start = Instant::now();
    black_box(match words[0] {
        "iterate" => Solutions::new(n).map(|placement| black_box(placement).len() as u128).sum(),
        "count" => Solutions::new(n).count() as u128,
        "classes" => Solutions::new(n).fundamental().count() as u128,
        "journal" => counter.journal(journal).run().unwrap(),
        "shard" => counter.run_shard(words[2].parse::<Shard>().unwrap()).unwrap().count(),
        other => panic!("there is no task {other}"),
    });
    println!("{} {}", start.elapsed().as_secs_f64(), peak_megabytes());
    std::process::exit(0);
}

/// The peak resident size of this process. It is not a number where there is no `/proc`.
pub fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}
