//! Agreement with the On-Line Encyclopedia of Integer Sequences (https://oeis.org), from which
//! all the numbers here are taken.

use queens::{Board, Solutions, SolutionsExt, total_n_queens};

/// A000170: the solutions, from n = 0.
const TOTALS: [u128; 23] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
    314666222712,
    2691008701644,
];

/// A002562: the classes of solutions under rotation and reflection, from n = 0.
const CLASSES: [u128; 23] = [
    1,
    1,
    0,
    0,
    1,
    2,
    1,
    6,
    12,
    46,
    92,
    341,
    1787,
    9233,
    45752,
    285053,
    1846955,
    11977939,
    83263591,
    621012754,
    4878666808,
    39333324973,
    336376244042,
];

/// A032522: the solutions that a half turn fixes, from n = 2.
const FIXED_BY_HALF_TURN: [usize; 11] = [0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80];

/// A033148: the solutions that a quarter turn fixes, from n = 2.
const FIXED_BY_QUARTER_TURN: [usize; 11] = [0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8];

/// A141843: the lexicographically first solution, with columns from 0, from n = 1.
const FIRST_BOARDS: [&str; 32] = [
    "0",
    "",
    "",
    "1 3 0 2",
    "0 2 4 1 3",
    "1 3 5 0 2 4",
    "0 2 4 6 1 3 5",
    "0 4 7 5 2 6 1 3",
    "0 2 5 7 1 3 8 6 4",
    "0 2 5 7 9 4 8 1 3 6",
    "0 2 4 6 8 10 1 3 5 7 9",
    "0 2 4 7 9 11 5 10 1 6 8 3",
    "0 2 4 1 8 11 9 12 3 5 7 10 6",
    "0 2 4 6 11 9 12 3 13 8 1 5 7 10",
    "0 2 4 1 9 11 13 3 12 8 5 14 6 10 7",
    "0 2 4 1 12 8 13 11 14 5 15 6 3 10 7 9",
    "0 2 4 1 7 10 14 6 15 13 16 3 5 8 11 9 12",
    "0 2 4 1 7 14 11 15 12 16 5 17 6 3 10 8 13 9",
    "0 2 4 1 3 8 12 14 16 18 6 15 17 10 5 7 9 11 13",
    "0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10",
    "0 2 4 1 3 8 10 14 20 17 19 16 18 6 11 9 7 5 13 15 12",
    "0 2 4 1 3 9 13 16 19 12 18 21 17 7 20 11 8 5 15 6 10 14",
    "0 2 4 1 3 8 10 12 17 19 21 18 20 9 7 5 22 6 15 11 14 16 13",
    "0 2 4 1 3 8 10 13 17 21 18 22 19 23 9 20 5 7 11 15 12 6 16 14",
    "0 2 4 1 3 8 10 12 14 18 20 23 19 24 22 5 7 9 6 13 15 17 11 16 21",
    "0 2 4 1 3 8 10 12 14 20 22 24 19 21 23 25 9 6 15 11 7 5 17 13 18 16",
    "0 2 4 1 3 8 10 12 14 16 18 22 24 26 23 25 5 9 6 15 7 11 13 20 17 19 21",
    "0 2 4 1 3 8 10 12 14 16 22 24 21 27 25 23 26 6 11 15 17 7 9 13 19 5 20 18",
    "0 2 4 1 3 8 10 12 14 5 19 23 25 20 28 26 24 27 7 11 6 15 9 16 21 13 17 22 18",
    "0 2 4 1 3 8 10 12 14 6 22 25 27 24 21 23 29 26 28 15 11 9 7 5 17 19 16 13 20 18",
    "0 2 4 1 3 8 10 12 14 5 17 22 25 27 30 24 26 29 6 16 28 13 9 7 19 11 15 18 21 23 20",
    "0 2 4 1 3 8 10 12 14 5 17 23 25 29 24 30 27 31 26 28 15 18 9 7 16 11 20 6 13 22 19 21",
];

/// A059963: the solutions by the column of the first row's queen, from n = 1.
const FIRST_ROW_COUNTS: [&str; 12] = [
    "1",
    "0 0",
    "0 0 0",
    "0 1 1 0",
    "2 2 2 2 2",
    "0 1 1 1 1 0",
    "4 7 6 6 6 7 4",
    "4 8 16 18 18 16 8 4",
    "28 30 47 44 54 44 47 30 28",
    "64 48 65 93 92 92 93 65 48 64",
    "96 219 209 295 346 350 346 295 209 219 96",
    "500 806 1165 1359 1631 1639 1639 1631 1359 1165 806 500",
];

fn numbers(list: &str) -> Vec<u128> {
    list.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn assert_published(n: usize) {
    assert_eq!(total_n_queens(n), TOTALS[n], "n = {n}");
    #[cfg(feature = "counter")]
    assert_eq!(
        queens::Counter::new(&queens::Problem::new(n).unwrap()).fundamental().run().unwrap(),
        CLASSES[n],
        "n = {n}"
    );
}

#[test]
fn totals_and_classes_up_to_18() {
    (0..=18).for_each(assert_published);
}

#[test]
#[ignore = "takes seconds"]
fn total_and_classes_at_19_which_overflow_32_bits() {
    assert_published(19);
}

#[test]
#[ignore = "takes a minute"]
fn total_and_classes_at_20() {
    assert_published(20);
}

#[test]
#[ignore = "takes minutes"]
fn total_and_classes_at_21() {
    assert_published(21);
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn total_and_classes_at_22() {
    assert_published(22);
}

#[test]
fn walking_gives_the_same_totals_and_classes() {
    for n in 0..=13 {
        assert_eq!(Solutions::new(n).fold(0, |count, _| count + 1), TOTALS[n]);
        let filtered = Solutions::new(n).boards().filter(Board::is_fundamental);
        assert_eq!(filtered.count() as u128, CLASSES[n]);
        assert_eq!(Solutions::new(n).fundamental().count() as u128, CLASSES[n]);
    }
}

#[test]
#[ignore = "needs the published tables"]
fn the_numbers_here_are_those_of_the_data_file() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/counts.txt");
    let text = std::fs::read_to_string(path).expect(path);
    let rows: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).map(numbers).collect();
    for n in 1..TOTALS.len() {
        assert_eq!(rows[n - 1][..3], [n as u128, TOTALS[n], CLASSES[n]]);
    }
}

#[test]
fn symmetric_solutions_have_small_classes() {
    for n in 2..=12 {
        let sizes: Vec<_> =
            Solutions::new(n).boards().map(|board| board.symmetries().len()).collect();
        let at_most = |size| sizes.iter().filter(|&&class| class <= size).count();
        assert_eq!(at_most(4), FIXED_BY_HALF_TURN[n - 2], "n = {n}");
        assert_eq!(at_most(2), FIXED_BY_QUARTER_TURN[n - 2], "n = {n}");
    }
}

#[test]
fn first_boards_are_the_published_ones() {
    for (n, columns) in (1..).zip(FIRST_BOARDS.map(numbers)) {
        let first = Solutions::new(n).next().unwrap_or_default();
        assert!(first.iter().map(|&column| column as u128).eq(columns), "n = {n}: {first:?}");
    }
}

#[test]
fn counts_by_first_row_are_the_published_ones() {
    for (n, counts) in (1..).zip(FIRST_ROW_COUNTS.map(numbers)) {
        let ours = (0..n).map(|column| Solutions::with_prefix(n, &[column]).unwrap().total());
        assert_eq!(ours.collect::<Vec<_>>(), counts, "n = {n}");
    }
}
