//! `try_nth` and `try_rank`, and what a stopped search shows of itself.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use queens::{Error, Problem, Solutions};

use crate::common::{AnyProblem, check};

/// Whether `work`, which would take years, ends with an error when its flag is raised.
fn is_stopped<T>(work: impl FnOnce(&AtomicBool) -> Result<T, Error>) -> bool {
    let cancel = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(100));
            cancel.store(true, Ordering::Relaxed);
        });
        matches!(work(&cancel), Err(Error::Cancelled))
    })
}

#[test]
fn with_the_flag_down_they_agree_with_nth_and_rank() {
    fn property(AnyProblem(problem): AnyProblem<11>, skips: Vec<u8>) {
        let never = AtomicBool::new(false);
        let mut solutions = problem.solutions();
        let mut ranked = (0..).zip(problem.solutions());
        for skip in skips.into_iter().map(usize::from) {
            let found = solutions.try_nth(skip, &never).unwrap();
            let found = found.map(|found| (problem.try_rank(&found, &never).unwrap(), found));
            assert_eq!(found, ranked.nth(skip));
        }
    }
    check(100, property as fn(_, _));
}

#[test]
fn a_far_skip_stops_and_passes_over_nothing() {
    for n in [24, 30] {
        let mut solutions = Solutions::new(n);
        solutions.next();
        let second = solutions.clone().next();
        assert!(is_stopped(|cancel| solutions.try_nth(usize::MAX, cancel)));
        assert_eq!(solutions.next(), second);
    }
}

#[test]
fn a_far_rank_stops() {
    for top_column in [8, 20] {
        let board = Problem::new(28).unwrap().queen(0, top_column).unwrap().solve().unwrap();
        assert!(is_stopped(|cancel| Problem::new(28)?.try_rank(&board, cancel)));
    }
}

#[test]
fn a_rank_that_needs_an_endless_total_is_an_error() {
    let board = Problem::new(40).unwrap().queen(0, 39).unwrap().solve().unwrap();
    let rank = Problem::new(40).unwrap().try_rank(&board, &AtomicBool::new(false));
    assert!(matches!(rank, Err(Error::CountTooLarge { size: 40, .. })));
}

#[test]
fn a_board_whose_least_solution_is_unknown_is_searched_until_the_flag() {
    assert!(is_stopped(|cancel| Solutions::new(100).try_next(cancel)));
    assert!(is_stopped(|cancel| Solutions::new(100).try_nth(1000, cancel)));
}

#[test]
fn debug_shows_the_prefix_of_the_search_with_its_given_queens() {
    let problem = Problem::new(8).unwrap().queen(0, 0).unwrap().queen(2, 7).unwrap();
    assert!(format!("{:?}", problem.solutions()).contains("prefix: [0],"));
    let resumed = problem.solutions_after(&[0, 4, 7, 5, 2, 6, 1, 3]).unwrap();
    assert!(format!("{resumed:?}").contains("prefix: [0, 4, 7, 5, "), "{resumed:?}");
}
