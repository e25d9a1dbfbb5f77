//! Boards on which anything that takes n² time or memory would never finish.

use queens::{AnyOrder, Board, Diagonal, Problem};

use crate::common::respects;
use crate::{empty, with_blocked, with_queens};

const N: usize = 30_000;

/// The squares of `row`, other than those in the `kept` columns.
fn row_except(row: usize, kept: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..N).filter(|column| !kept.contains(column)).map(move |column| (row, column))
}

fn column_except(column: usize, kept: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    row_except(column, kept).map(|(column, row)| (row, column))
}

fn without(n: usize, mut diagonals: impl Iterator<Item = Diagonal>) -> Problem {
    diagonals.try_fold(empty(n), Problem::exclude).unwrap()
}

fn assert_solvable(problem: &Problem) {
    let placements: Vec<_> = problem.any_order().take(2).chain(problem.random(1).take(1)).collect();
    assert_eq!(placements.len(), 3);
    for placement in placements {
        assert!(placement.len() == problem.size() && respects(problem, &placement));
        Board::try_from(placement).unwrap();
    }
}

fn assert_unsolvable(problem: &Problem) {
    assert_eq!(problem.any_order().next(), None);
    assert_eq!(problem.solutions().next(), None);
    assert_eq!(problem.solutions().nth(5), None);
    assert_eq!(problem.random(1).next(), None);
    assert_eq!(problem.count(), 0);
}

#[test]
fn a_million_queens_need_little_stack() {
    let search = || AnyOrder::new(1_000_000).nth(1000).map(Board::try_from);
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap().unwrap().unwrap().columns().len(), 1_000_000);
}

#[test]
fn given_queens_are_kept() {
    assert_solvable(&with_queens(N, [(N - 1, 0)]));
    let solution = empty(N).random(2).next().unwrap();
    for one_in in [2, 100, 3000] {
        let queens = solution.iter().copied().enumerate().filter(|(row, _)| row % one_in != 0);
        let problem = with_queens(N, queens);
        let placement = problem.any_order().next().unwrap();
        assert!(respects(&problem, &placement) && Board::try_from(placement).is_ok());
    }
}

#[test]
fn lines_with_next_to_no_squares_are_served() {
    let rows = row_except(5, &[7, 9]).chain(row_except(N - 1, &[7]));
    assert_solvable(&with_blocked(N, rows.chain(column_except(77, &[N / 2]))));
}

#[test]
fn excluded_diagonals_are_avoided() {
    assert_solvable(&without(N / 10, (0..N / 5 - 1).step_by(10).map(Diagonal::Sum)));
}

#[test]
fn a_blocked_row_or_column_is_proved_unsolvable() {
    assert_unsolvable(&with_blocked(N, row_except(N - 1, &[])));
    assert_unsolvable(&with_blocked(N, column_except(N / 2, &[])));
}

#[test]
fn rows_that_get_in_each_others_way_are_proved_unsolvable() {
    let three_in_two = [5, N / 2, N - 1].into_iter().flat_map(|row| row_except(row, &[7, 9]));
    assert_unsolvable(&with_blocked(N, three_in_two));
    let on_one_diagonal = row_except(5, &[7]).chain(row_except(N / 2, &[N / 2 + 2]));
    assert_unsolvable(&with_blocked(N, on_one_diagonal));
}

#[test]
fn too_many_excluded_diagonals_are_proved_unsolvable() {
    for n in [32, 200, N] {
        let quarter = n as isize / 4;
        assert_unsolvable(&without(n, (0..2 * n - 1).step_by(2).map(Diagonal::Sum)));
        assert_unsolvable(&without(n, (1..2 * n - 1).step_by(2).map(Diagonal::Sum)));
        assert_unsolvable(&without(n, (0..n / 2 + 1).map(Diagonal::Sum)));
        assert_unsolvable(&without(n, (-quarter..=quarter).map(Diagonal::Difference)));
    }
}

#[test]
fn many_lines_with_too_few_crossing_lines_are_refuted() {
    let n = 1100;
    let lines = 20;
    let mut by_rows = Problem::new(n).unwrap();
    let mut by_columns = Problem::new(n).unwrap();
    for (line, crossing) in itertools::iproduct!((0..n).step_by(n / lines), lines - 1..n) {
        by_rows = by_rows.block(line, crossing).unwrap();
        by_columns = by_columns.block(crossing, line).unwrap();
    }
    for problem in [by_rows, by_columns] {
        assert_eq!(problem.any_order().next(), None);
        assert_eq!(problem.solutions().next(), None);
        assert_eq!(problem.count(), 0);
    }
}
