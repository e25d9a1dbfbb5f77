//! The counting methods confirm each other, and what is stored keeps its method.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use queens::{
    Counter, Error, Merger, Method, Problem, Progress, Shard, ShardCount, Solutions, Square,
};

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

const METHODS: [Method; 4] = [Method::Halves, Method::Colours, Method::Branches, Method::Prefixes];

/// OEIS A000170 and A002562, from n = 0.
const TOTALS: [u128; 17] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512];
const CLASSES: [u128; 17] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];

#[test]
fn each_method_gives_the_published_totals_and_classes() {
    for (n, method) in itertools::iproduct!(0..=16, METHODS) {
        let counters = [by(method, &empty(n)), by(method, &empty(n)).fundamental()];
        assert_eq!(
            counters.map(|counter| counter.run().unwrap()),
            [TOTALS[n], CLASSES[n]],
            "n = {n} by {method}"
        );
    }
}

#[test]
fn a_method_parses_from_its_name() {
    for method in METHODS {
        assert_eq!(method.to_string().parse::<Method>().unwrap(), method);
    }
    assert_eq!("Colors".parse::<Method>().unwrap(), Method::Colours);
    assert!(
        "whole".parse::<Method>().unwrap_err().to_string().contains("halves, colours or prefixes")
    );
}

#[test]
fn shards_by_each_general_method_add_up_to_the_count_of_walking() {
    fn property(AnyProblem(problem): AnyProblem<14>, shards: u8) -> bool {
        let shards = u64::from(shards % 9) + 1;
        let walked = problem.solutions().fold(0, |count, _| count + 1);
        [Method::Colours, Method::Branches, Method::Prefixes].into_iter().all(|method| {
            let line = |index| by(method, &problem).run_shard(Shard::new(index, shards)?);
            let lines: Vec<_> = (0..shards).map(|index| line(index).unwrap().to_string()).collect();
            merge(&lines.join("\n")).unwrap() == walked
        })
    }
    check(100, property as fn(_, _) -> _);
}

#[test]
fn counts_and_ranks_of_large_subtrees_agree_with_the_total() {
    let by_first_row: Vec<_> =
        (0..16).map(|c| Solutions::with_prefix(16, &[c]).unwrap().total()).collect();
    assert_eq!(by_first_row.iter().sum::<u128>(), 14_772_512);

    let problem = empty(16).block(0, 0).unwrap();
    let rank = by_first_row[1] + by_first_row[2];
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
        assert_refused(&path, || counter().method(other).run(), &format!("its method is {name}"));

        let (first, result) = run_briefly(counter(), u64::MAX / 2);
        assert!(first >= 100 && result.unwrap() == 14_772_512);
        let line = counter().run_shard(Shard::new(0, 1).unwrap()).unwrap().to_string();
        assert!(line.contains(name), "{line}");
    }
}

/// A board with `width` open squares in each row, on a slanting band.
fn band(n: usize, width: usize) -> Problem {
    let squares = itertools::iproduct!(0..n, 0..n);
    let mut closed = squares.filter(|&(row, column)| (column + (n - 2) * row) % n >= width);
    closed.try_fold(empty(n), |problem, (row, column)| problem.block(row, column)).unwrap()
}

/// The checks run this on an optimised and an unoptimised build, and on ARM.
#[test]
fn a_new_journal_and_a_shard_take_the_same_division_in_every_build() {
    let path = scratch("quickest");
    let blocked = |n| empty(n).block(3, 3).unwrap();
    let begun = |n| empty(n).queen(0, 4).unwrap();
    for (problem, division) in [
        (empty(13), "whole/1"),
        (empty(14), "colours/890"),
        (empty(17), "colours/12190"),
        (empty(24), "colours/677294"),
        (blocked(12), "branches/1"),
        (blocked(14), "branches/156"),
        (blocked(15), "colours/6435"),
        (blocked(24), "colours/2704156"),
        (begun(17), "branches/21238"),
        (begun(18), "colours/24310"),
        (begun(33), "branches/604710"),
        (band(23, 4), "branches/116"),
        (band(20, 14), "branches/300664"),
    ] {
        run_briefly(Counter::new(&problem).journal(&path), 0).1.ok();
        let division = &format!("{division}\"");
        assert!(fs::read_to_string(&path).unwrap().contains(division), "{problem:?}");
        fs::remove_file(&path).unwrap();
        let last = Shard::new(999_999_999, 1_000_000_000).unwrap();
        assert!(Counter::new(&problem).run_shard(last).unwrap().to_string().contains(division));
    }
}

#[test]
fn a_total_that_is_known_at_once_is_one_entry_of_a_journal() {
    let path = scratch("known");
    let problem = band(23, 4);
    let walked = problem.solutions().fold(0, |count, _| count + 1);
    let mut reports = 0;
    let total = Counter::new(&problem).journal(&path).on_progress(|_| reports += 1).run().unwrap();
    assert!(total == walked && walked > 0 && reports == 2);

    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.lines().count(), 2);
    assert_eq!(Counter::new(&problem).journal(&path).run().unwrap(), walked);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);

    // With only its header, the journal is counted in its units, to the same total.
    fs::write(&path, text.split_inclusive('\n').next().unwrap()).unwrap();
    assert_eq!(Counter::new(&problem).journal(&path).run().unwrap(), walked);
}

#[test]
fn a_journal_by_prefixes_resumes_from_any_unit() {
    let path = scratch("ragged");
    let problem = empty(16).block(0, 0).unwrap();
    let counter = || by(Method::Prefixes, &problem).journal(&path);
    assert!(run_briefly(counter(), 0).1.is_err());
    let header = fs::read_to_string(&path).unwrap().trim().to_owned();

    // These units lie at odd places within their subtrees.
    let value = |unit| by(Method::Prefixes, &problem).run_shard(Shard::new(unit, 1 << 29).unwrap());
    let values = [856, 857, 858, 30_001].map(|unit| value(unit).unwrap().count());
    assert!(values.iter().any(|&value| value > 0));
    let entry = format!("856-858,30001-30001 {}", values.iter().sum::<u128>());
    let checksum = crc32fast::hash(format!("{header}{entry}").as_bytes());
    fs::write(&path, format!("{header}\n{entry} {checksum:08x}\n")).unwrap();
    assert_eq!(counter().run().unwrap(), problem.count());
}

/// The board of size 48 whose first 20 rows leave no choice. Every row but the first also keeps so
/// many `decoys`: squares in the columns of the queens above, which are open but never safe.
fn forced(decoys: usize) -> Problem {
    let is_open = |row: usize, column: usize| {
        (row.saturating_sub(decoys)..=row).any(|row| column == 2 * row + 1)
    };
    let mut closed = itertools::iproduct!(0..20, 0..48).filter(|&(r, c)| !is_open(r, c));
    closed.try_fold(empty(48), |problem, (row, column)| problem.block(row, column)).unwrap()
}

#[test]
fn rows_that_leave_no_choice_do_not_keep_a_count_from_being_saved_or_shared() {
    for problem in [forced(0), forced(1)] {
        let path = scratch("forced");
        let counter = || Counter::new(&problem).threads(1).journal(&path);
        let enough = AtomicBool::new(false);
        let mut reports = Vec::new();
        let stop_at_the_first_batch = |progress: Progress| {
            enough.store(progress.done > 0, Ordering::Relaxed);
            reports.push(progress);
        };
        counter().cancel_on(&enough).on_progress(stop_at_the_first_batch).run().unwrap_err();
        let Progress { done, total, .. } = reports[1];
        assert!(done <= total / 1000, "{done} of {total}");
        assert_eq!(run_briefly(counter(), 0).0, done);

        let shard = |index| Counter::new(&problem).run_shard(Shard::new(index, 997).unwrap());
        assert!((1..4).all(|index| shard(index).unwrap().count() > 0));
    }
}

/// The definition in `docs/stored-counts.md`, as code.
#[test]
fn the_units_of_branches_are_as_documented() {
    let problem = band(20, 7).queen(2, 5).unwrap();
    let is_safe = |queens: &[Square], square: Square| !queens.iter().any(|it| it.attacks(square));
    let given: Vec<_> = problem.queens().collect();
    let open = |row| {
        let squares = (0..20).map(|column| Square { row, column });
        let is_open = |&it: &Square| is_safe(&given, it) && !problem.blocked().contains(&it);
        squares.filter(is_open).collect_vec()
    };
    let longer = |units: &[Vec<Square>], squares: Vec<Square>| {
        let pairs = itertools::iproduct!(units, squares);
        pairs.map(|(queens, square)| [queens.as_slice(), &[square]].concat()).collect_vec()
    };

    let mut rows = (0..20).filter(|&row| row != 2).dropping_back(12);
    let mut branches = vec![vec![]];
    while branches.len() < 1024 {
        branches = longer(&branches, open(rows.next().unwrap()));
        branches.retain(|queens| queens.iter().array_combinations().all(|[a, b]| !a.attacks(*b)));
    }
    let mut units = branches.clone();
    for mut squares in rows.map(open) {
        squares.retain(|&square| branches.iter().any(|queens| is_safe(queens, square)));
        units = longer(&units, squares);
    }
    assert!(units.len() > branches.len());

    let solutions = problem.solutions().collect_vec();
    let mut expected = [0; 7];
    for (unit, queens) in units.iter().enumerate() {
        let has_queens = |all: &&Vec<usize>| queens.iter().all(|it| all[it.row] == it.column);
        expected[unit % 7] += solutions.iter().filter(has_queens).count() as u128;
    }
    for (index, expected) in (0..).zip(expected) {
        let part = by(Method::Branches, &problem).run_shard(Shard::new(index, 7).unwrap()).unwrap();
        assert!(part.to_string().contains(&format!("\"branches/{}\"", units.len())), "{part}");
        assert!(part.count() == expected && expected > 0, "{part}");
    }
}

#[test]
fn shards_of_different_methods_do_not_merge_and_the_error_names_both() {
    let line =
        |method, index| by(method, &empty(14)).run_shard(Shard::new(index, 2).unwrap()).unwrap();
    let error =
        merge(&format!("{}\n{}", line(Method::Halves, 0), line(Method::Colours, 1))).unwrap_err();
    assert!(!error.to_string().contains("--"), "{error}");
    assert!(matches!(
        error,
        Error::ShardsDisagree { methods: Some([Method::Halves, Method::Colours]), .. }
    ));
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
