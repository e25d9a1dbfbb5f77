//! Problems that a blind search does not finish.

use std::collections::HashSet;

use itertools::iproduct;
#[cfg(feature = "read")]
use queens::Problem;
use queens::Solutions;

use crate::crowded::{band, white_squares};
use crate::{solves, sparse, with_blocked};

#[cfg(feature = "read")]
fn for_each_instance(check: impl Fn(&Problem, bool)) {
    for (set, len) in [("blocked", 40), ("diagonals", 30)] {
        let instances =
            crate::instances::read(set).expect("CSPLib's files should be in ../shared/data");
        assert_eq!(instances.len(), len, "{set}");
        for (problem, is_solvable) in instances {
            check(&problem, is_solvable);
        }
    }
}

#[cfg(feature = "read")]
fn assert_verdict(problem: &Problem, found: Option<Vec<usize>>, is_solvable: bool) {
    assert_eq!(found.map(|placement| solves(problem, &placement)), is_solvable.then_some(true));
}

#[cfg(feature = "read")]
#[test]
#[ignore = "needs CSPLib's files"]
fn any_order_gives_the_csplib_verdicts() {
    for_each_instance(|problem, yes| assert_verdict(problem, problem.any_order().next(), yes));
}

#[cfg(feature = "read")]
#[test]
#[ignore = "needs CSPLib's files"]
fn the_lexicographic_search_gives_the_csplib_verdicts() {
    for_each_instance(|problem, yes| {
        if problem.size() <= 48 {
            assert_verdict(problem, problem.solutions().next(), yes);
        }
    });
}

#[test]
fn counts_of_sparse_boards_agree_with_both_searches() {
    let mut total = 0;
    for (n, seed) in iproduct!([28, 32, 36], 0..3) {
        let problem = sparse(n, 7, seed);
        let all = Vec::from_iter(itertools::sorted(problem.any_order()));
        assert_eq!(problem.count(), all.len() as u128);
        assert!(problem.solutions().take(5).eq(all.iter().take(5).cloned()));
        assert_eq!(problem.solutions().nth(all.len() / 2).as_ref(), all.get(all.len() / 2));
        total += all.len();
    }
    assert!(total > 0);
}

#[test]
fn more_rows_than_they_have_columns_is_proved_unsolvable() {
    for (n, rows) in [(32, 18), (100, 40)] {
        let problem = with_blocked(n, iproduct!(n - rows..n, rows - 1..n));
        assert_eq!(problem.any_order().next(), None);
        assert_eq!(problem.solutions().next(), None);
        assert_eq!(problem.count(), 0);
    }
}

#[test]
fn a_blocked_row_is_proved_unsolvable_wherever_it_lies() {
    for row in [0, 10, 14, 29] {
        let problem = with_blocked(30, (0..30).map(|column| (row, column)));
        assert_eq!(problem.solutions().next(), None);
        assert_eq!(problem.solutions().nth(1000), None);
        assert_eq!(problem.count(), 0);
    }
}

#[test]
fn a_large_sparse_board_is_solved() {
    let problem = sparse(200, 15, 1);
    assert!(solves(&problem, &problem.any_order().next().unwrap()));
}

#[test]
fn bands_that_trap_a_single_search_are_solved() {
    for n in [200, 240] {
        let problem = band(n, 6);
        assert!(solves(&problem, &problem.solve().unwrap()), "n = {n}");
    }
}

#[test]
fn solutions_after_a_restart_are_all_different() {
    let problem = band(200, 6);
    let boards: HashSet<_> = problem.any_order().take(50).collect();
    assert_eq!(boards.len(), 50);
    assert!(boards.iter().all(|board| solves(&problem, board)));
}

#[test]
fn a_large_board_with_only_white_squares_is_proved_unsolvable() {
    let problem = white_squares(1450, &[]);
    assert_eq!(problem.solve(), None);
    assert_eq!(problem.random(1).next(), None);
    assert_eq!(problem.solutions().next(), None);
    assert_eq!(problem.count(), 0);
}

/// Runs the textbook search from the start of the order to `placement`, on 64-bit masks.
fn is_first(placement: &[usize]) -> bool {
    fn first(full: u64, [columns, left, right]: [u64; 3], queens: &mut Vec<usize>) -> bool {
        let mut free = full & !(columns | left | right);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            queens.push(queen.trailing_zeros() as usize);
            if first(full, [columns | queen, (left | queen) >> 1, (right | queen) << 1], queens) {
                return true;
            }
            queens.pop();
        }
        columns == full
    }
    let mut queens = Vec::new();
    first((1 << placement.len()) - 1, [0; 3], &mut queens) && queens == placement
}

#[test]
fn the_first_board_past_the_word_size_is_that_of_the_textbook_search() {
    assert!(is_first(&Solutions::new(33).next().unwrap()));
}

#[test]
#[ignore = "takes a minute"]
fn the_first_boards_at_34_and_35_are_those_of_the_textbook_search() {
    assert!([34, 35].into_iter().all(|n| is_first(&Solutions::new(n).next().unwrap())));
}
