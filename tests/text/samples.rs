//! Each file in `samples/` is modelled on what some program prints, or on what people post.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use queens::{BoardReader, Error, Problem, Verdict};

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/text/samples").join(name)).unwrap()
}

/// The columns of each valid board and `invalid` for each other, or the place of the first error.
fn summary(bytes: &[u8]) -> String {
    let describe =
        |it: Verdict| it.board.map_or("invalid".into(), |it| it.columns().iter().join(" "));
    let verdicts: Result<Vec<_>, _> = BoardReader::new(bytes).map_ok(describe).collect();
    verdicts.map_or_else(|error| place(&error), |verdicts| verdicts.join(" / "))
}

fn place(error: &Error) -> String {
    match error {
        Error::Unreadable { line, column, .. } => format!("error at {line}:{column}"),
        other => panic!("{other}"),
    }
}

#[test]
fn sample_boards_are_read_as_what_they_are_or_refused() {
    for (name, expected) in [
        ("bare-pairs-a.txt", "error at 1:1"),
        ("blank-cells-a.txt", "invalid"),
        ("blank-cells-b.csv", "invalid"),
        ("column-first-a.csv", "error at 2:1"),
        ("column-per-line-a.txt", "error at 3:1"),
        ("csv-extra-column-a.csv", "error at 3:5"),
        ("csv-header-a.csv", "3 0 4 1 5 2"),
        ("csv-names-a.csv", "3 0 2 4 1"),
        ("damaged-pair-a.txt", "error at 1:1"),
        ("dataframe-print-a.txt", "error at 2:1"),
        ("digit-marks-a.txt", "3 0 4 1 5 2"),
        ("dropped-digits-a.txt", "error at 2:1"),
        ("dropped-rows-a.txt", "error at 6:1"),
        ("elided-a.txt", "1 3 5 0 2 4 / 4 2 0 5 3 1"),
        ("ellipsis-a.txt", "0 5 3 1 6 4 2 / 6 1 3 5 0 2 4"),
        ("empty-column-a.csv", "error at 5:1"),
        ("extra-empty-row-a.txt", "error at 8:1"),
        ("flat-matrix-a.txt", "error at 1:1"),
        ("flat-pairs-a.txt", "error at 1:1"),
        ("given-field-a.jsonl", "error at 1:1"),
        ("goes-on-a.txt", "error at 1:23"),
        ("index-column-a.csv", "2 0 3 1"),
        ("indexed-pairs-a.csv", "2 0 3 1"),
        ("json-string-grid-a.jsonl", "error at 1:2"),
        ("label-then-typo.txt", "error at 1:1"),
        ("line-break-tags-a.md", "error at 2:1"),
        ("lost-cell-a.csv", "error at 2:1"),
        ("markdown-bold-a.md", "1 4 0 3 6 2 5"),
        ("markdown-pairs-a.md", "3 0 2 4 1"),
        ("marks-a.txt", "3 0 4 1 5 2"),
        ("marks-c.txt", "error at 1:6"),
        ("matlab-q-a.txt", "2 5 1 4 0 3"),
        ("minizinc-2d-a.txt", "0 2 4 1 3"),
        ("minus-zero-a.txt", "2 0 3 1"),
        ("no-verdict-a.txt", "invalid"),
        ("no-verdict-c.txt", "invalid"),
        ("number-one-as-board-a.txt", "3 0 2 4 1"),
        ("objects-a.jsonl", "1 3 0 2 4 / 1 4 2 0 3"),
        ("objects-d.txt", "3 1 4 2 0"),
        ("one-a-line-a.txt", "error at 4:1"),
        ("other-queen-mark-a.txt", "error at 1:3"),
        ("pairs-a.txt", "3 0 2 4 1 / 3 1 4 2 0"),
        ("pairs-c.csv", "3 0 4 1 5 2"),
        ("position-records-a.jsonl", "error at 1:1"),
        ("prolog-pairs-a.txt", "error at 1:6"),
        ("quoted-squares-a.txt", "error at 1:2"),
        ("r-print-a.txt", "error at 1:2"),
        ("remarks-column-a.csv", "error at 1:1"),
        ("semicolon-rows-a.txt", "error at 1:10"),
        ("side-by-side-a.txt", "error at 1:1"),
        ("size-as-board-a.txt", "0 2 5 7 9 4 8 1 3 6"),
        ("size-line-a.txt", "2 5 1 4 0 3"),
        ("size-then-squares-a.txt", "error at 1:1"),
        ("solver-a.txt", "2 0 5 1 4 6 3"),
        ("solver-c.txt", "error at 1:1"),
        ("tags-a.pgn", "error at 1:2"),
        ("title-a.txt", "2 0 5 1 4 6 3 / invalid"),
        ("title-c.txt", "error at 2:1"),
        ("trailing-comma-grid-a.csv", "error at 1:1"),
        ("words-a.txt", "2 0 5 1 4 6 3"),
        ("xcsp-line-a.txt", "error at 1:46"),
        ("xy-pairs-a.csv", "error at 2:1"),
        ("zero-one-lists-a.txt", "invalid / invalid / 3 1 4 2 0"),
    ] {
        assert_eq!(summary(&sample(name)), expected, "{name}");
    }
}

#[test]
fn sample_problems_keep_every_constraint_or_are_refused() {
    for (name, expected) in [
        ("asp-block-comment.lp", "1"),
        ("asp-const-a.lp", "36"),
        ("asp-late-const-a.lp", "3"),
        ("below-the-grid-a.txt", "error at 6:1"),
        ("binary-problem-a.csv", "error at 1:1"),
        ("blank-problem-a.txt", "4"),
        ("dzn-blocked-a.dzn", "error at 2:1"),
        ("obstacle-mark-a.txt", "error at 1:1"),
        ("problem-c.txt", "error at 1:1"),
        ("prose-constraint-a.txt", "error at 1:1"),
        ("shaded-hash-a.txt", "error at 1:1"),
        ("size-above-grid.txt", "1"),
    ] {
        let count = Problem::read(&sample(name)[..]).map(|problem| problem.count().to_string());
        assert_eq!(count.unwrap_or_else(|error| place(&error)), expected, "{name}");
    }
}
