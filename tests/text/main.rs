//! Reading and writing boards and problems.

#[path = "../common/mod.rs"]
mod common;

mod boards;
mod declared;
mod loss;
mod mistakes;
mod problems;
mod properties;
mod rules;
mod samples;
mod saved;
mod writing;

use queens::{BoardReader, Error};

/// The placements in a text whose boards are all valid.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<usize>>, Error> {
    BoardReader::new(bytes.as_ref()).map(|verdict| Ok(verdict?.board?.into())).collect()
}

/// `valid` or `invalid` for each board, and `error` for each error.
fn verdicts(bytes: impl AsRef<[u8]>) -> String {
    let words = BoardReader::new(bytes.as_ref()).map(|verdict| match verdict {
        Ok(verdict) if verdict.board.is_ok() => "valid",
        Ok(_) => "invalid",
        Err(_) => "error",
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Checks that `error` is at `line` and `column`, and that its message holds `cause`.
#[track_caller]
fn assert_unreadable(error: &Error, line: u64, column: u64, cause: &str) {
    let message = error.to_string();
    assert!(matches!(error, Error::Unreadable { .. }), "{message}");
    assert!(message.starts_with(&format!("line {line}, column {column}: ")), "{message}");
    assert!(message.contains(cause), "{message}");
}

/// Checks the first error in each text, as [`assert_unreadable`] does.
#[track_caller]
fn assert_all_refused(cases: &[(&str, u64, u64, &str)]) {
    for &(text, line, column, cause) in cases {
        let first = BoardReader::new(text.as_bytes()).find_map(Result::err);
        assert_unreadable(&first.expect(text), line, column, cause);
    }
}
