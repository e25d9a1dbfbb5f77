//! Agreement with the OEIS: sequences A000170, A002562, A059963 and A141843.

use queens::{Counter, Problem, Solutions, SolutionsExt, total_n_queens};

const TOTALS: [u128; 22] = [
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
];
const CLASSES: [u128; 22] = [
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
];

/// The lines of a file of published answers, as n and the numbers after it.
fn table(name: &str) -> Vec<(usize, Vec<u128>)> {
    let path = format!("{}/../shared/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let Ok(text) = std::fs::read_to_string(&path) else {
        eprintln!("skipped: there is no {path}");
        return Vec::new();
    };
    let row = |line: &str| {
        let mut words = line.split([' ', ':']).filter(|word| !["", "none"].contains(word));
        (words.next().unwrap().parse().unwrap(), words.map(|word| word.parse().unwrap()).collect())
    };
    let rows: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).map(row).collect();
    assert!(!rows.is_empty(), "{path} has no answers");
    rows
}

fn assert_published(n: usize) {
    assert_eq!(total_n_queens(n), TOTALS[n], "n = {n}");
    let classes = Counter::new(&Problem::new(n).unwrap()).fundamental().run().unwrap();
    assert_eq!(classes, CLASSES[n], "n = {n}");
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
#[ignore = "takes ten minutes"]
fn total_and_classes_at_21() {
    assert_published(21);
}

#[test]
fn walking_gives_the_same_totals_and_classes() {
    for n in 0..=13 {
        assert_eq!(Solutions::new(n).fold(0, |count, _| count + 1), TOTALS[n]);
        assert_eq!(SolutionsExt::fundamental(Solutions::new(n)).count() as u128, CLASSES[n]);
        assert_eq!(Solutions::new(n).fundamental().count() as u128, CLASSES[n]);
    }
}

#[test]
fn the_numbers_here_are_those_of_the_data_file() {
    for (n, row) in table("counts.txt").into_iter().filter(|&(n, _)| n < TOTALS.len()) {
        assert_eq!(row[..2], [TOTALS[n], CLASSES[n]]);
    }
}

#[test]
fn symmetric_solutions_have_small_classes() {
    for (n, row) in table("counts.txt").into_iter().filter(|(n, _)| (2..=12).contains(n)) {
        let sizes: Vec<_> =
            Solutions::new(n).boards().map(|board| board.symmetries().len()).collect();
        let at_most = |size| sizes.iter().filter(|&&class| class <= size).count() as u128;
        assert_eq!(row[2..], [at_most(4), at_most(2)], "n = {n}");
    }
}

#[test]
fn first_boards() {
    for (n, columns) in table("first-boards.txt") {
        let first = Solutions::new(n).next().unwrap_or_default();
        assert!(first.iter().map(|&column| column as u128).eq(columns), "n = {n}: {first:?}");
    }
}

#[test]
fn counts_by_first_row() {
    for (n, counts) in table("first-row-counts.txt") {
        let ours = (0..n).map(|column| Solutions::with_prefix(n, &[column]).unwrap().total());
        assert_eq!(ours.collect::<Vec<_>>(), counts, "n = {n}");
    }
}
