//! `into_par_iter` gives what the iterator would have.
#![cfg(feature = "parallel")]

use queens::{Problem, Solutions};
use rayon::prelude::*;

use crate::common::{AnyProblem, check, is_solution};
use crate::specializations::Call;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn parallel_equals_sequential_after_any_mix_of_calls() {
    fn property(AnyProblem(problem): AnyProblem<12>, calls: Vec<Call>, threads: u8) -> bool {
        let mut solutions = problem.solutions();
        for call in calls.iter().take(4) {
            call.make(&mut solutions);
        }
        let expected: Vec<_> = solutions.clone().collect();
        on_threads(usize::from(threads % 4) + 1, || {
            solutions.clone().into_par_iter().count() == expected.len()
                && solutions.into_par_iter().collect::<Vec<_>>() == expected
        })
    }
    check(300, property as fn(_, _, _) -> _);
}

#[test]
fn a_wide_board_is_collected_in_order_from_several_threads() {
    let first = queens::solve(50).unwrap();
    let mut solutions = Solutions::with_prefix(50, &first.columns()[..34]).unwrap();
    assert!(solutions.next().is_some());
    assert!(solutions.next_back().is_some());
    let collected: Vec<_> = on_threads(3, || solutions.clone().into_par_iter().collect());
    assert!(collected.len() > 10);
    assert!(solutions.eq(collected));
}

#[test]
fn find_any_and_take_any_stop_a_search_of_years() {
    for threads in [1, 3] {
        on_threads(threads, || {
            let found = Solutions::new(24).into_par_iter().find_any(|placement| placement[23] > 9);
            assert!(found.is_some_and(|found| is_solution(&found) && found[23] > 9));
            assert_eq!(Solutions::new(24).into_par_iter().take_any(50).count(), 50);
            let first = Solutions::new(24).into_par_iter().find_first(|_| true);
            assert_eq!(first, Solutions::new(24).next());
        });
    }
}

#[test]
fn a_part_that_finds_nothing_stops_when_another_has_found_enough() {
    // The board after `start` comes at once. Each later part of the search would take years to find
    // a board.
    let start = queens::solve(60).unwrap();
    let solutions = Problem::new(60).unwrap().solutions_after(start.columns()).unwrap();
    let once_the_others_have_begun = |_: &_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        true
    };
    let found = on_threads(4, || solutions.into_par_iter().find_any(once_the_others_have_begun));
    assert!(is_solution(&found.unwrap()));
}

#[test]
fn a_parallel_iterator_runs_on_the_callers_pool() {
    let pool_sizes = |_| rayon::current_num_threads();
    let largest = on_threads(5, || Solutions::new(9).into_par_iter().map(pool_sizes).max());
    assert_eq!(largest, Some(5));
}

#[test]
fn a_problem_with_no_solution_has_an_empty_parallel_iterator() {
    let mut problem = Problem::new(30).unwrap();
    for column in 0..30 {
        problem = problem.block(29, column).unwrap();
    }
    assert_eq!(on_threads(2, || problem.solutions().into_par_iter().max()), None);
}
