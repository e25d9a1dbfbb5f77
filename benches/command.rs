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

use queens::{Format, Solutions};

const RUNS: usize = 9;

fn main() -> io::Result<()> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("boards.txt");
    many_boards(&file)?;
    each_format()?;
    one_large_board(&file)?;
    fs::remove_file(file)
}

/// Times the writing and the checking of many small boards, which are kept in `file`.
fn many_boards(file: &Path) -> io::Result<()> {
    let solve = ["solve", "15", "--all", "--format", "list"];
    let check = ["check", file.to_str().expect("the path is UTF-8")];
    save(&solve, file)?;

    let mut iterating = f64::INFINITY;
    let mut borrowing = f64::INFINITY;
    let mut writing = f64::INFINITY;
    let mut checking = f64::INFINITY;
    // The four tasks take turns, so that a busy machine slows them all alike.
    for _ in 0..RUNS {
        iterating = iterating.min(seconds(|| iterate(15))?);
        borrowing = borrowing.min(seconds(borrow)?);
        writing = writing.min(seconds(|| run(&solve))?);
        checking = checking.min(seconds(|| run(&check))?);
    }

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
    Ok(())
}

/// Times the writing of many small boards in each format, against finding them in the library.
fn each_format() -> io::Result<()> {
    println!("All 365,596 solutions of n = 14, to a pipe");
    for format in Format::ALL {
        let mut iterating = f64::INFINITY;
        let mut writing = f64::INFINITY;
        for _ in 0..RUNS {
            iterating = iterating.min(seconds(|| iterate(14))?);
            writing =
                writing.min(seconds(|| run(&["solve", "14", "--all", "--format", format.name()]))?);
        }
        println!("  solve, {format:12}{writing:6.3} s  {:.2}× next", writing / iterating);
    }
    Ok(())
}

/// Times the checking of one large board, which is kept in `file`.
fn one_large_board(file: &Path) -> io::Result<()> {
    let check = ["check", file.to_str().expect("the path is UTF-8")];
    println!("One board");
    for n in [1_000_000, 10_000_000] {
        save(&["solve", &n.to_string(), "--format", "list"], file)?;
        let mut checking = f64::INFINITY;
        for _ in 0..RUNS {
            checking = checking.min(seconds(|| run(&check))?);
        }
        let nanoseconds = checking * 1e9 / f64::from(n);
        println!(
            "  check, n = {n:<8}{checking:6.3} s  {:>8}  {nanoseconds:.0} ns a queen",
            peak_memory(&check)?
        );
    }
    Ok(())
}

fn seconds(work: impl FnOnce() -> io::Result<()>) -> io::Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn iterate(n: usize) -> io::Result<()> {
    for placement in Solutions::new(black_box(n)) {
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

/// Runs the command, with its output going to the file at `path`.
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

/// Runs the command, and returns the last peak of its memory that could be read before it ended.
fn peak_memory(arguments: &[&str]) -> io::Result<String> {
    let mut child = queens(arguments).stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        peak = memory::peak_megabytes(child.id()).or(peak);
        thread::sleep(Duration::from_micros(200));
    }
    Ok(peak.map_or("unknown".to_owned(), |megabytes| format!("{megabytes:.1} MB")))
}
