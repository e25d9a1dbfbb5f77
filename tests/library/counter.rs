//! Threads, progress and cancellation.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::{Itertools, iproduct};
use queens::{Counter, Error, Problem};

use crate::common::{AnyProblem, check};

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

#[test]
fn every_number_of_threads_gives_the_count_of_walking() {
    fn property(AnyProblem(problem): AnyProblem<14>, threads: u8) -> bool {
        let counter = Counter::new(&problem).threads(usize::from(threads % 8));
        counter.run().unwrap() == problem.solutions().fold(0, |count, _| count + 1)
    }
    check(60, property as fn(_, _) -> _);
    for threads in [1, 2, 3, 7] {
        for (n, count) in [(0, 1), (1, 1), (2, 0), (3, 0), (15, 2_279_184), (16, 14_772_512)] {
            assert_eq!(Counter::new(&empty(n)).threads(threads).run().unwrap(), count);
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn skipping_on_any_pool_lands_on_the_same_solution() {
    let problem = empty(15).block(7, 7).unwrap();
    let mut walked = problem.solutions();
    (0..1_500_000).for_each(|_| assert!(walked.next_ref().is_some()));
    let expected = (walked.next(), walked.fold(0, |count, _| count + 1));
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut solutions = problem.solutions();
        assert_eq!(pool.install(|| (solutions.nth(1_500_000), solutions.count())), expected);
    }
}

#[test]
fn progress_rises_from_nothing_to_everything() {
    for problem in [empty(16), empty(15).queen(3, 3).unwrap()] {
        let mut reports = Vec::new();
        Counter::new(&problem)
            .threads(3)
            .on_progress(|progress| reports.push(progress))
            .run()
            .unwrap();
        assert!(
            reports.len() > 10
                && reports.is_sorted_by(|a, b| a.done < b.done && a.total == b.total)
        );
        assert_eq!((reports[0].done, reports[reports.len() - 1].done), (0, reports[0].total));
    }
}

#[test]
fn a_count_of_years_can_be_cancelled() {
    for problem in [
        empty(27),
        empty(32),
        empty(30).queen(0, 0).unwrap(),
        empty(40).queen(0, 0).unwrap(),
        empty(2000).queen(0, 0).unwrap(),
    ] {
        let cancel = AtomicBool::new(false);
        let result = std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(50));
                cancel.store(true, Ordering::Relaxed);
            });
            Counter::new(&problem).threads(2).cancel_on(&cancel).run()
        });
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}

#[test]
fn impossible_counts_are_refused() {
    assert!(matches!(Counter::new(&empty(33)).run(), Err(Error::CountTooLarge { .. })));
    assert!(matches!(Counter::new(&empty(8)).threads(100_000).run(), Err(Error::Threads { .. })));
    let cornered = empty(8).queen(7, 7).unwrap();
    assert!(matches!(Counter::new(&cornered).fundamental().run(), Err(Error::Asymmetric)));
}

#[cfg(feature = "parallel")]
#[test]
fn a_progress_callback_may_itself_count_on_the_pool() {
    for _ in 0..12 {
        let mut inner = Vec::new();
        let counter = Counter::new(&empty(16)).threads(8).on_progress(|progress| {
            if progress.done > 0 && inner.len() < 3 {
                inner.push(empty(15).count());
            }
        });
        assert_eq!(counter.run().unwrap(), 14_772_512);
        assert_eq!(inner, [2_279_184; 3]);
    }
}

#[test]
#[should_panic(expected = "enough")]
fn a_panic_in_the_progress_callback_ends_a_count_of_years() {
    let counter = Counter::new(&empty(24)).threads(3);
    counter.on_progress(|progress| assert!(progress.done == 0, "enough")).run().ok();
}

#[test]
fn a_counter_settles_a_sparse_problem_without_dealing_units() {
    let last_row_blocked = (0..30).try_fold(empty(30), |problem, column| problem.block(29, column));
    let mut units = 0;
    let counter = Counter::new(&last_row_blocked.unwrap());
    assert_eq!(counter.on_progress(|progress| units = progress.total).run().unwrap(), 0);
    assert_eq!(units, 1);
}

/// If the short counts waited for the long one, this would not end for hours.
#[test]
fn a_long_count_holds_up_no_other() {
    let is_running = std::sync::Barrier::new(2);
    let enough = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let long = scope.spawn(|| {
            let mut is_told = false;
            let tell = |progress: queens::Progress| {
                if progress.done > 0 && !std::mem::replace(&mut is_told, true) {
                    is_running.wait();
                }
            };
            Counter::new(&empty(24)).on_progress(tell).cancel_on(&enough).run()
        });
        is_running.wait();
        assert_eq!(empty(16).count(), 14_772_512);
        assert!(empty(16).solutions().nth(3_000_000).is_some());

        let stop = AtomicBool::new(false);
        let counter = Counter::new(&empty(24)).cancel_on(&stop);
        let second =
            counter.on_progress(|progress| stop.store(progress.done > 0, Ordering::Relaxed)).run();
        assert!(matches!(second, Err(Error::Cancelled)));

        enough.store(true, Ordering::Relaxed);
        assert!(matches!(long.join().unwrap(), Err(Error::Cancelled)));
    });
}

/// A solution in which each of so many pairs of rows can swap columns, and nothing else can move.
fn with_free_swaps(n: usize, pairs: usize) -> Problem {
    let home = empty(n).any_order().next().unwrap();
    let diagonals = |row: usize, column: usize| [row + column, 3 * n + row - column];
    let mut taken: HashSet<_> = (0..n).flat_map(|row| diagonals(row, home[row])).collect();
    let mut mates = HashMap::new();
    for [a, b] in (0..n).array_combinations() {
        let wanted = [diagonals(a, home[b]), diagonals(b, home[a])].concat();
        let is_free = !mates.contains_key(&a) && !mates.contains_key(&b);
        if mates.len() < 2 * pairs && is_free && wanted.iter().all(|line| !taken.contains(line)) {
            taken.extend(wanted);
            mates.extend([(a, b), (b, a)]);
        }
    }
    assert_eq!(mates.len(), 2 * pairs);
    let given = (0..n).filter(|row| !mates.contains_key(row));
    let given = given.fold(empty(n), |problem, row| problem.queen(row, home[row]).unwrap());
    let others = iproduct!(&mates, mates.keys()).filter(|((a, mate), b)| b != a && b != mate);
    others.fold(given, |problem, ((&a, _), &b)| problem.block(a, home[b]).unwrap())
}

#[test]
fn a_count_that_meets_no_dead_end_can_be_cancelled() {
    assert_eq!(with_free_swaps(1000, 10).count(), 1 << 10);
    let problem = with_free_swaps(1000, 50);
    let cancel = AtomicBool::new(false);
    let result = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(500));
            cancel.store(true, Ordering::Relaxed);
        });
        Counter::new(&problem).threads(1).cancel_on(&cancel).run()
    });
    assert!(matches!(result, Err(Error::Cancelled)));
}
