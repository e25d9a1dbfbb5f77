//! The two counting methods confirm each other, and what is stored keeps its method.

use std::fs;

use queens::{Counter, Error, Merger, Method, Problem, Shard, ShardCount, Solutions};

use crate::common::{AnyProblem, check};
use crate::journals::{assert_refused, run_briefly, scratch};

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

fn by<'a>(method: Method, problem: &Problem) -> Counter<'a> {
    Counter::new(problem).method(method)
}

fn merge(text: &str) -> Result<u128, Error> {
    let mut merger = Merger::new();
    merger.read(text.as_bytes())?;
    merger.total()
}

#[test]
fn both_methods_give_the_totals_and_classes_of_empty_boards() {
    for (n, method) in itertools::iproduct!(0..=16, [Method::Halves, Method::Colours]) {
        let expected = [Solutions::new(n).count(), Solutions::new(n).fundamental().count()];
        let counters = [by(method, &empty(n)), by(method, &empty(n)).fundamental()];
        assert_eq!(counters.map(|counter| counter.run().unwrap() as usize), expected, "n = {n}");
    }
}

#[test]
fn shards_by_colours_add_up_to_the_count_of_walking() {
    fn property(AnyProblem(problem): AnyProblem<14>, shards: u8) -> bool {
        let shards = u64::from(shards % 9) + 1;
        let line = |index| by(Method::Colours, &problem).run_shard(Shard::new(index, shards)?);
        let lines: Vec<_> = (0..shards).map(|index| line(index).unwrap().to_string()).collect();
        merge(&lines.join("\n")).unwrap() == problem.solutions().fold(0, |count, _| count + 1)
    }
    check(100, property as fn(_, _) -> _);
}

#[test]
fn counts_and_ranks_of_large_subtrees_agree_with_the_total() {
    let by_first_row: Vec<_> =
        (0..16).map(|c| Solutions::with_prefix(16, &[c]).unwrap().total()).collect();
    assert_eq!(by_first_row.iter().sum::<u128>(), 14_772_512);

    let (problem, rank) = (empty(16).block(0, 0).unwrap(), by_first_row[1] + by_first_row[2]);
    let fourth_column = Solutions::with_prefix(16, &[3]).unwrap().next().unwrap();
    assert_eq!(problem.count(), 14_772_512 - by_first_row[0]);
    assert_eq!(problem.rank(&fourth_column).unwrap(), rank);
    assert_eq!(problem.solutions().nth(rank as usize), Some(fourth_column));
}

#[test]
fn a_method_that_cannot_do_the_problem_is_refused_before_any_journal_is_made() {
    let path = scratch("unsuited");
    for (method, n, cause) in
        [(Method::Halves, 16, "empty board"), (Method::Colours, 33, "32 at most")]
    {
        let error = by(method, &empty(n).queen(0, 0).unwrap()).journal(&path).run().unwrap_err();
        assert!(matches!(error, Error::WrongMethod { .. }) && error.to_string().contains(cause));
    }
    assert!(!path.exists());
}

#[test]
fn a_journal_resumes_with_the_method_that_it_names() {
    for (method, other, name) in
        [(Method::Halves, Method::Colours, "halves"), (Method::Colours, Method::Halves, "colours")]
    {
        let path = scratch(name);
        let counter = || Counter::new(&empty(16)).threads(1).journal(&path);
        assert!(run_briefly(counter().method(method), 100).1.is_err());
        assert_refused(&path, || counter().method(other).run(), &format!("--method {name}"));

        let (first, result) = run_briefly(counter(), u64::MAX / 2);
        assert!(first >= 100 && result.unwrap() == 14_772_512);
        let line = counter().run_shard(Shard::new(0, 1).unwrap()).unwrap().to_string();
        assert!(line.contains(name), "{line}");
    }
}

#[test]
fn a_new_journal_takes_the_quickest_method_unless_it_is_a_shards() {
    let path = scratch("quickest");
    for (problem, of_shard) in
        [(empty(24), "halves/"), (empty(24).block(3, 3).unwrap(), "prefixes/")]
    {
        let (counter, header) =
            (|| Counter::new(&problem).journal(&path), || fs::read_to_string(&path).unwrap());
        assert!(run_briefly(counter(), 0).1.is_err() && header().contains("colours/"));
        fs::remove_file(&path).unwrap();
        counter().run_shard(Shard::new(999_999_999, 1_000_000_000).unwrap()).unwrap();
        assert!(header().contains(of_shard));
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn shards_of_different_methods_do_not_merge_and_the_error_names_the_flag() {
    let shard = |index| Shard::new(index, 2).unwrap();
    let old = Counter::new(&empty(14)).run_shard(shard(0)).unwrap();
    let new = by(Method::Colours, &empty(14)).run_shard(shard(1)).unwrap();
    let error = merge(&format!("{old}\n{new}")).unwrap_err().to_string();
    assert!(error.contains("--method halves") && error.contains("--method colours"), "{error}");
}

/// The files in `tests/fixtures` must never change.
#[test]
fn stored_colour_shards_are_what_this_release_counts() {
    let constrained = empty(15).queen(3, 5).unwrap().block(0, 0).unwrap();
    for (stored, problem, fundamental, total) in [
        (include_str!("../fixtures/v1-colours/15.shards"), empty(15), false, Some(2_279_184)),
        (
            include_str!("../fixtures/v1-colours/16-classes.shards"),
            empty(16),
            true,
            Some(1_846_955),
        ),
        (
            include_str!("../fixtures/v1-colours/15-constrained.shards"),
            constrained.clone(),
            false,
            Some(constrained.solutions().fold(0, |count, _| count + 1)),
        ),
        (include_str!("../fixtures/v1-colours/23.shards"), empty(23), false, None),
        (include_str!("../fixtures/v1-colours/24.shards"), empty(24), false, None),
    ] {
        assert_eq!(merge(stored).ok(), total);
        for stored in stored.lines().map(|line| line.parse::<ShardCount>().unwrap()) {
            let counter = by(Method::Colours, &problem);
            let counter = if fundamental { counter.fundamental() } else { counter };
            assert_eq!(counter.run_shard(stored.shard()).unwrap(), stored);
        }
    }
}

#[test]
fn a_stored_colour_journal_still_resumes() {
    let path = scratch("stored colours");
    fs::write(&path, include_str!("../fixtures/v1-colours/17.journal")).unwrap();
    let (first, result) = run_briefly(Counter::new(&empty(17)).journal(&path), u64::MAX / 2);
    assert!(first > 1000);
    assert_eq!(result.unwrap(), 95_815_104);
}
