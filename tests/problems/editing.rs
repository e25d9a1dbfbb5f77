//! Queens can be placed and lifted, and a problem says what is open and what solves it.

use std::hash::{BuildHasher, RandomState};

use itertools::iproduct;
use queens::{AnyOrder, Diagonal, Error, MAX_SIZE, Problem, Solutions, Square};

use crate::common::{AnyProblem, Constraint, check, expected, with_constraints};
use crate::{empty, solves, with_queens};

/// Whether another queen fits on `square`, judged constraint by constraint.
fn fits(n: usize, constraints: &[Constraint], square: Square) -> bool {
    let Square { row, column } = square;
    row.max(column) < n
        && constraints.iter().all(|&constraint| match constraint {
            Constraint::Queen(queen) => queen != square && !queen.attacks(square),
            Constraint::Block(blocked) => blocked != square,
            Constraint::Exclude(Diagonal::Sum(sum)) => row + column != sum,
            Constraint::Exclude(Diagonal::Difference(by)) => row as isize - column as isize != by,
        })
}

#[test]
fn placing_and_removing_agree_with_rebuilding_the_problem() {
    fn property(AnyProblem(mut problem): AnyProblem<7>, moves: Vec<(bool, u8, u8)>) {
        let n = problem.size();
        let mut constraints = Constraint::all_of(&problem);
        let hasher = RandomState::new();
        let original = (problem.clone(), constraints.clone());
        let squares = || iproduct!(0..=n, 0..=n).map(Square::from);
        for (is_placing, row, column) in moves {
            let mut square = Square::from((row as usize % (n + 1), column as usize % (n + 1)));
            if is_placing {
                let is_new = fits(n, &constraints, square);
                let is_given = constraints.contains(&Constraint::Queen(square));
                assert_eq!(problem.place(square).is_ok(), is_new || is_given);
                constraints.extend(is_new.then_some(Constraint::Queen(square)));
            } else {
                // A square at random would seldom hold a queen.
                square = problem.queens().nth(usize::from(row) % 4).unwrap_or(square);
                let before = constraints.len();
                constraints.retain(|&constraint| constraint != Constraint::Queen(square));
                assert_eq!(problem.remove(square), constraints.len() < before);
            }
            let rebuilt = with_constraints(n, &constraints);
            assert_eq!(problem, rebuilt);
            assert_eq!(hasher.hash_one(&problem), hasher.hash_one(&rebuilt));
            assert_eq!(problem.is_constrained(), !constraints.is_empty());
            assert!(squares().all(|at| problem.is_open(at) == fits(n, &constraints, at)));
        }
        assert_eq!(Vec::from_iter(&problem), expected(&problem));
        assert_eq!(Constraint::all_of(&original.0), original.1, "a clone has changed");
    }
    check(500, property as fn(_, _));
}

#[test]
fn a_problem_without_its_last_queen_is_the_empty_board() {
    let mut problem = with_queens(8, [(2, 3)]);
    let hasher = RandomState::new();
    assert!(problem.remove((2, 3).into()) && !problem.remove((2, 3).into()));
    assert!(problem == empty(8) && !problem.is_constrained());
    assert_eq!(hasher.hash_one(&problem), hasher.hash_one(empty(8)));
}

#[test]
fn a_large_board_that_was_filled_and_emptied_equals_one_that_never_was() {
    let n = 3000;
    let hasher = RandomState::new();
    let mut queens = Vec::from_iter(AnyOrder::new(n).next().unwrap().into_iter().enumerate());
    fastrand::Rng::with_seed(1).shuffle(&mut queens);
    for most in [5, 40, n] {
        let mut problem = with_queens(n, queens[..most].iter().copied());
        assert!(queens[2..most].iter().all(|&queen| problem.remove(queen.into())));
        let fresh = with_queens(n, queens[..2].iter().copied());
        assert!(problem == fresh && hasher.hash_one(&problem) == hasher.hash_one(&fresh));
        assert!(queens[2..].iter().all(|&queen| problem.is_open(queen.into())));
    }
}

#[test]
fn a_refused_queen_is_told_her_attacker_along_each_line() {
    let mut problem = with_queens(8, [(0, 0), (3, 4), (7, 1)]);
    for (square, along) in [
        ((3, 6), "row 3"),
        ((5, 4), "column 4"),
        ((2, 5), "the diagonal row + column = 7"),
        ((5, 6), "the diagonal row - column = -1"),
    ] {
        let message =
            format!("the queens on (3, 4) and {square:?} attack each other along {along}");
        assert_eq!(problem.place(square.into()).unwrap_err().to_string(), message);
    }
}

#[test]
fn squares_far_off_the_board_are_neither_open_nor_given() {
    let mut problem = with_queens(8, [(0, 0)]);
    let far = [usize::MAX, usize::MAX / 2 + 1, (u32::MAX as usize).saturating_add(1)];
    for square in far.into_iter().flat_map(|far| [(far, 0), (0, far), (far, far)]) {
        assert!(!problem.is_open(square.into()) && !problem.remove(square.into()));
        assert!(matches!(problem.place(square.into()), Err(Error::OffBoard { .. })));
    }
}

#[test]
fn the_lines_at_the_edges_of_the_largest_board_are_told_apart() {
    let last = MAX_SIZE - 1;
    let near_edge = || [0, 1, 2, last - 2, last - 1, last].into_iter();
    let squares = || iproduct!(near_edge(), near_edge()).map(Square::from);
    for queen in squares() {
        let problem = with_queens(MAX_SIZE, [(queen.row, queen.column)]);
        assert!(squares().all(|at| problem.is_open(at) == (at != queen && !queen.attacks(at))));
    }
}

#[test]
fn check_accepts_the_solutions_of_a_problem_and_nothing_else() {
    fn property(AnyProblem(problem): AnyProblem<7>, columns: Vec<u8>) -> bool {
        let jumble = columns.iter().map(|&column| usize::from(column % 8)).take(problem.size());
        let mut placements = Solutions::new(problem.size()).chain([jumble.collect(), vec![0]]);
        placements
            .all(|placement| problem.check(&placement).is_ok() == solves(&problem, &placement))
    }
    check(300, property as fn(_, _) -> bool);
}

#[test]
fn a_given_queen_takes_under_8_bytes_in_any_order_and_a_clone_takes_none() {
    let n = 100_000;
    let mut queens = Vec::from_iter(AnyOrder::new(n).next().unwrap().into_iter().enumerate());
    for seed in 0..2 {
        let mut problem = empty(0);
        let built =
            allocation_counter::measure(|| problem = with_queens(n, queens.iter().copied()));
        assert!(built.bytes_max < 8 * n as u64, "{built:?}");
        let untouched = allocation_counter::measure(|| {
            let mut clone: Problem = problem.clone();
            assert!(clone.place((0, 1).into()).is_err() && !clone.remove((0, 1).into()));
        });
        assert_eq!(untouched.count_total, 0);
        fastrand::Rng::with_seed(seed).shuffle(&mut queens);
    }
    let lonely = allocation_counter::measure(|| drop(with_queens(MAX_SIZE, [(5, 5)])));
    assert!(lonely.bytes_max < 1000, "{lonely:?}");
}
