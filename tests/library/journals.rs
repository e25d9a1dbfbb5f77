//! A journal resumes to the exact total, or is refused and left as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use queens::{Counter, Error, Problem, Shard};

const TOTAL: u128 = 365_596;

/// A path where there is no file.
pub fn scratch(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.journal"));
    fs::remove_file(&path).ok();
    path
}

fn counter<'a>(n: usize, path: &Path) -> Counter<'a> {
    Counter::new(&Problem::new(n).unwrap()).journal(path)
}

/// Runs a count until it has finished some new work, and says how many units it started with.
pub fn run_briefly(counter: Counter<'_>, units: u64) -> (u64, Result<u128, Error>) {
    let mut first = None;
    let enough = AtomicBool::new(false);
    let counter = counter.cancel_on(&enough).on_progress(|progress| {
        enough
            .store(progress.done >= *first.get_or_insert(progress.done) + units, Ordering::Relaxed);
    });
    let result = counter.run();
    (first.unwrap(), result)
}

/// The text of a journal for n = 14 that has three entries, and is not finished.
fn unfinished(path: &Path) -> String {
    (0..3).for_each(|_| assert!(run_briefly(counter(14, path), 100).1.is_err()));
    fs::read_to_string(path).unwrap()
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(
    path: &Path,
    count: impl FnOnce() -> Result<T, Error>,
    cause: &str,
) {
    let before = fs::read(path).unwrap();
    let error = count().unwrap_err().to_string();
    assert!(error.contains(cause) && error.contains(&*path.to_string_lossy()), "{error}");
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn a_count_resumes_on_any_threads_and_repeats_nothing() {
    let path = scratch("resumes");
    let mut done = 0;
    for threads in (1..=3).cycle() {
        let (first, result) = run_briefly(counter(16, &path).threads(threads), 400);
        assert!(first >= done);
        done = first + 400;
        if let Ok(total) = result {
            assert!(first > 0 && total == 14_772_512);
            break;
        }
    }
    let finished = fs::read(&path).unwrap();
    let mut reports = Vec::new();
    assert_eq!(
        counter(16, &path).on_progress(|progress| reports.push(progress)).run().unwrap(),
        14_772_512
    );
    assert!(reports.len() == 1 && reports[0].done == reports[0].total);
    assert_eq!(fs::read(&path).unwrap(), finished);
}

#[test]
fn a_journal_cut_at_any_byte_resumes_exactly() {
    let path = scratch("cut");
    let text = unfinished(&path);
    for length in 0..=text.len() {
        let zeros = if length % 2 == 1 { "\0\0\0" } else { "" };
        fs::write(&path, text[..length].to_owned() + zeros).unwrap();
        assert_eq!(counter(14, &path).run().unwrap(), TOTAL, "cut at {length}");
        assert_eq!(counter(14, &path).run().unwrap(), TOTAL, "cut at {length}");
    }
}

#[test]
fn a_journal_with_any_byte_changed_is_refused() {
    let path = scratch("changed");
    let text = unfinished(&path).into_bytes();
    for index in 0..text.len() - 1 {
        let mut changed = text.clone();
        changed[index] ^= 1;
        fs::write(&path, changed).unwrap();
        assert_refused(&path, || counter(14, &path).run(), "");
    }
}

#[test]
fn a_journal_with_a_line_missing_doubled_or_moved_is_refused() {
    let path = scratch("lines");
    let text = unfinished(&path);
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    for (order, cause) in [
        (&[0, 1, 3][..], "line 3 is damaged"),
        (&[0, 1, 1], "line 3 is damaged"),
        (&[0, 2, 1], "line 2 is damaged"),
        (&[1, 2], "not a journal"),
    ] {
        fs::write(&path, order.iter().map(|&line| lines[line]).collect::<String>()).unwrap();
        assert_refused(&path, || counter(14, &path).run(), cause);
    }
}

#[test]
fn a_journal_that_went_through_windows_still_resumes() {
    let path = scratch("windows");
    let text = unfinished(&path);
    fs::write(&path, format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n"))).unwrap();
    let (first, result) = run_briefly(counter(14, &path), u64::MAX / 2);
    assert!(first >= 300 && result.unwrap() == TOTAL);
    assert_eq!(counter(14, &path).run().unwrap(), TOTAL);
}

#[test]
fn the_journal_of_another_count_is_refused() {
    let path = scratch("other");
    unfinished(&path);
    assert_refused(&path, || counter(15, &path).run(), r#"its problem is "n=14", not "n=15""#);
    assert_refused(&path, || counter(14, &path).fundamental().run(), "it counts \"solutions\"");
    assert_refused(
        &path,
        || counter(14, &path).run_shard(Shard::new(1, 2)?),
        "its shard is 0/1, not 1/2",
    );
    let blocked = Problem::new(14).unwrap().block(2, 3).unwrap();
    assert_refused(&path, || Counter::new(&blocked).journal(&path).run(), "block=2,3");
}

#[test]
fn a_file_that_is_no_journal_is_refused() {
    let path = scratch("foreign");
    let shard =
        Counter::new(&Problem::new(14).unwrap()).run_shard(Shard::new(0, 1).unwrap()).unwrap();
    for content in [
        &b"my thesis\n"[..],
        b"no line end",
        b"1 3 0 2",
        b"{}\n",
        b"\0\0\0",
        b"\xFF\xFE\x00",
        format!("{shard}\n").as_bytes(),
    ] {
        fs::write(&path, content).unwrap();
        assert_refused(&path, || counter(14, &path).run(), "not a journal");
    }
    let folder = counter(14, path.parent().unwrap()).run().unwrap_err();
    assert!(folder.to_string().contains("not a regular file"));
}

#[test]
fn a_journal_in_use_is_refused() {
    let path = scratch("busy");
    let mut tried = false;
    let first = counter(14, &path).on_progress(|_| {
        if !std::mem::replace(&mut tried, true) {
            assert_refused(&path, || counter(14, &path).run(), "another process is using it");
        }
    });
    assert_eq!(first.run().unwrap(), TOTAL);
    assert!(tried);
}

/// The files in `tests/fixtures` are what format version 1 wrote. They must never change.
#[test]
fn a_stored_journal_still_resumes() {
    let path = scratch("stored");
    fs::write(&path, include_str!("../fixtures/v1/17.journal")).unwrap();
    let (first, result) = run_briefly(counter(17, &path), u64::MAX / 2);
    assert!(first > 1000);
    assert_eq!(result.unwrap(), 95_815_104);
}

#[test]
fn a_header_that_a_power_cut_left_as_zeros_is_a_new_journal() {
    let path = scratch("zeros");
    let header = unfinished(&path).find('\n').unwrap() + 1;
    for length in [header, 4096] {
        fs::write(&path, vec![0; length]).unwrap();
        assert_eq!(counter(14, &path).run().unwrap(), TOTAL);
        assert!(!fs::read(&path).unwrap().contains(&0));
    }
}

#[test]
fn a_torn_header_of_another_method_is_a_new_journal() {
    let path = scratch("torn method");
    counter(14, &path).method(queens::Method::Halves).run().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text[..text.find("\"shard").unwrap()]).unwrap();
    assert_eq!(counter(14, &path).run().unwrap(), TOTAL);
}

#[test]
fn a_journal_whose_lines_have_lost_their_ends_is_not_taken_for_a_torn_header() {
    let path = scratch("one line");
    fs::write(&path, unfinished(&path).replace('\n', "\r")).unwrap();
    assert_refused(&path, || counter(14, &path).run(), "line 1");
}

#[test]
fn one_proof_serves_all_stored_units_of_a_problem_with_no_solution() {
    let mut squares = itertools::iproduct!(22..24, 2..24);
    let problem =
        squares.try_fold(Problem::new(24).unwrap(), |problem, (r, c)| problem.block(r, c));
    assert_eq!(Counter::new(&problem.unwrap()).journal(scratch("dead")).run().unwrap(), 0);
}
