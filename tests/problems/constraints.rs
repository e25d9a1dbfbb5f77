//! Every route respects given queens, blocked squares and excluded diagonals.

use fastrand::Rng;
use queens::{AnyOrder, Diagonal, Error, Problem};

use crate::common::{AnyProblem, check, expected};
use crate::{assert_every_route, by_recursion, empty, solves, sparse, with_blocked, with_queens};

#[test]
fn every_route_gives_the_filtered_reference() {
    fn property(AnyProblem(problem): AnyProblem) {
        assert_every_route(&problem, &expected(&problem));
    }
    check(300, property as fn(_));
}

#[test]
fn the_completions_that_people_have_asked_about() {
    let corner = with_queens(8, [(0, 0)]);
    assert_eq!(corner.count(), 4);
    assert_every_route(&corner, &expected(&corner));

    assert_every_route(&with_queens(8, [(2, 2), (5, 3)]), &[vec![6, 0, 2, 7, 5, 3, 1, 4]]);

    let three = [[4, 1, 7, 0, 3, 6, 2, 5], [6, 1, 3, 0, 7, 4, 2, 5], [7, 1, 3, 0, 6, 4, 2, 5]];
    assert_every_route(&with_queens(8, [(1, 1), (3, 0), (7, 5)]), &three.map(Vec::from));

    let blocked = with_blocked(8, [(2, 2), (5, 5), (5, 6), (6, 3)]);
    assert_eq!(blocked.count(), 65);
    assert_every_route(&blocked, &expected(&blocked));
}

#[test]
fn long_prefixes_around_the_word_sizes() {
    for n in [31, 32, 33, 63, 64, 65, 128, 129, 300] {
        let solution = AnyOrder::new(n).next().unwrap();
        for open_rows in [0, 1, 2, 7, 13] {
            let problem = with_queens(n, solution.iter().copied().enumerate().take(n - open_rows));
            assert_every_route(&problem, &by_recursion(&problem));
        }
    }
}

#[test]
fn open_rows_scattered_over_a_large_board() {
    for (n, open_rows) in [(33, 16), (40, 17), (100, 18), (400, 18)] {
        let solution = empty(n).random(5).next().unwrap();
        let mut queens: Vec<_> = solution.into_iter().enumerate().collect();
        Rng::with_seed(5).shuffle(&mut queens);
        let problem = with_queens(n, queens.split_off(open_rows));
        assert_every_route(&problem, &by_recursion(&problem));
    }
}

#[test]
fn sparse_boards_on_both_sides_of_being_solvable() {
    let mut solvable = 0;
    for seed in 0..24 {
        let problem = sparse(17 + seed as usize % 4, 6, seed);
        let expected = by_recursion(&problem);
        solvable += usize::from(!expected.is_empty());
        assert_every_route(&problem, &expected);
    }
    assert!((4..20).contains(&solvable), "{solvable} of 24 are solvable");
}

#[test]
fn a_queen_in_the_last_row_costs_no_blind_search() {
    for (n, column) in [(20, 0), (27, 2), (31, 4), (33, 0)] {
        let problem = with_queens(n, [(n - 1, column)]);
        assert!(solves(&problem, &problem.solutions().next().unwrap()));
    }
}

#[test]
fn blocked_squares_in_the_last_row_cost_no_blind_search() {
    for n in [25, 33] {
        // A blind search takes column 0 in the first row, and then never gets out.
        let only_column_0 = with_blocked(n, (1..n).map(|column| (n - 1, column)));
        let given = with_queens(n, [(n - 1, 0)]);
        assert!(only_column_0.solutions().take(3).eq(given.solutions().take(3)));
    }
}

#[test]
fn contradictions_name_their_squares_in_either_order() {
    let message = |result: Result<Problem, Error>| result.unwrap_err().to_string();
    let queen = || with_queens(8, [(2, 3)]);
    let diagonal = Diagonal::Difference(-1);

    assert_eq!(message(empty(8).block(8, 1)), "square (8, 1) is off the 8×8 board");
    assert!(message(queen().queen(4, 5)).contains("(2, 3) and (4, 5)"));
    for result in [queen().block(2, 3), with_blocked(8, [(2, 3)]).queen(2, 3)] {
        assert_eq!(message(result), "square (2, 3) holds a queen, but is blocked");
    }
    for result in [queen().exclude(diagonal), empty(8).exclude(diagonal).unwrap().queen(2, 3)] {
        assert!(
            message(result).contains("(2, 3) holds a queen, but the diagonal row - column = -1")
        );
    }
    assert_eq!(queen().queen(2, 3).unwrap(), queen());
}
