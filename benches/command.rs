//! The `queens` command against the library: `cargo bench --features cli --bench command`.
//!
//! Each time is the best of several runs, by the wall clock. Peak memory is known on Linux only.

#[path = "common/memory.rs"]
mod memory;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use queens::Solutions;

const RUNS: usize = 9;

fn main() -> io::Result<()> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("boards.txt");
    let check = ["check", file.to_str().expect("the path is UTF-8")];

    let solve = ["solve", "15", "--all", "--format", "list"];
    save(&solve, &file)?;
    // Taking turns gives each the same share of a busy machine.
    let mut best = [f64::INFINITY; 4];
    for _ in 0..RUNS {
        let times = [
            seconds(iterate)?,
            seconds(borrow)?,
            seconds(|| run(&solve))?,
            seconds(|| run(&check))?,
        ];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let [iterating, borrowing, writing, checking] = best;
    println!("All 2,279,184 solutions of n = 15");
    println!("  library, next      {iterating:6.3} s");
    println!("  library, next_ref  {borrowing:6.3} s");
    println!(
        "  solve, to a pipe   {writing:6.3} s  {:>8}  {:.2}× next, {:.2}× next_ref",
        peak_memory(&solve)?,
        writing / iterating,
        writing / borrowing,
    );
    println!(
        "  check              {checking:6.3} s  {:>8}  {:.2}× solve",
        peak_memory(&check)?,
        checking / writing,
    );

    println!("One board");
    for n in [1_000_000, 10_000_000] {
        save(&["solve", &n.to_string(), "--format", "list"], &file)?;
        let time = (0..RUNS).try_fold(f64::INFINITY, |best, _| {
            seconds(|| run(&check)).map(|time| best.min(time))
        })?;
        let each = time * 1e9 / f64::from(n);
        println!(
            "  check, n = {n:<8}{time:6.3} s  {:>8}  {each:.0} ns a queen",
            peak_memory(&check)?
        );
    }
    fs::remove_file(file)
}

fn seconds(work: impl FnOnce() -> io::Result<()>) -> io::Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn iterate() -> io::Result<()> {
    for placement in Solutions::new(black_box(15)) {
        black_box(placement);
    }
    Ok(())
}

fn borrow() -> io::Result<()> {
    let mut solutions = Solutions::new(black_box(15));
    while let Some(placement) = solutions.next_ref() {
        black_box(placement);
    }
    Ok(())
}

fn queens(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments);
    command
}

fn save(arguments: &[&str], path: &Path) -> io::Result<()> {
    assert!(queens(arguments).stdout(File::create(path)?).status()?.success());
    Ok(())
}

/// Runs the command, and reads all its output from a pipe.
fn run(arguments: &[&str]) -> io::Result<()> {
    let mut child = queens(arguments).stdout(Stdio::piped()).spawn()?;
    let mut pipe = child.stdout.take().expect("the output is piped");
    let mut block = vec![0; 1 << 16];
    while pipe.read(&mut block)? > 0 {}
    assert!(child.wait()?.success());
    Ok(())
}

/// The most memory that the command is seen to have held.
fn peak_memory(arguments: &[&str]) -> io::Result<String> {
    let mut child = queens(arguments).stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        peak = memory::peak_megabytes(child.id()).or(peak);
        thread::sleep(Duration::from_micros(200));
    }
    Ok(peak.map_or("unknown".to_owned(), |megabytes| format!("{megabytes:.1} MB")))
}
