//! A seed gives the same boards on every machine and in every build, and so does `AnyOrder`.
//!
//! These values may change with the version of the crate, and with nothing else.

use itertools::iproduct;
use queens::{AnyOrder, Problem};

use crate::{empty, with_blocked, with_queens};

/// The last ten rows, where neighbours in `AnyOrder` differ.
fn end(board: Option<Vec<usize>>) -> Vec<usize> {
    board.map(|board| board[board.len() - 10..].to_vec()).unwrap()
}

/// A quarter of the squares, scattered by no generator that could change.
fn patterned(n: usize) -> Problem {
    let is_blocked = |&(r, c): &(usize, usize)| (r * r * 31 + c * c * c + r * c * 7) % 101 >= 25;
    with_blocked(n, iproduct!(0..n, 0..n).filter(is_blocked))
}

#[test]
fn uniform_random_boards_are_pinned() {
    assert_eq!(empty(8).random(1).next().unwrap(), [1, 7, 5, 0, 2, 4, 6, 3]);
    assert_eq!(empty(8).random(1).nth(20).unwrap(), [4, 6, 0, 3, 1, 7, 5, 2]);
    assert_eq!(with_queens(10, [(9, 3)]).random(2).next().unwrap(), [6, 8, 1, 4, 7, 0, 2, 9, 5, 3]);
}

#[test]
fn random_boards_past_the_uniform_range_are_pinned() {
    assert_eq!(end(empty(20).random(1).nth(2)), [12, 8, 6, 19, 15, 18, 7, 9, 3, 5]);
    assert_eq!(
        end(empty(1000).random(2).nth(2)),
        [606, 761, 957, 213, 181, 347, 192, 651, 670, 462]
    );
    assert_eq!(
        end(with_queens(60, [(0, 5)]).random(3).next()),
        [27, 43, 48, 6, 3, 40, 18, 7, 10, 34]
    );
}

#[test]
fn a_puzzle_is_pinned() {
    let puzzle = Problem::puzzle(12, 7).unwrap();
    assert_eq!(
        Vec::from_iter(puzzle.queens().map(|queen| (queen.row, queen.column))),
        [(1, 8), (4, 7), (5, 0), (10, 4)]
    );
}

#[test]
fn the_start_of_any_order_is_pinned() {
    assert_eq!(AnyOrder::new(8).next().unwrap(), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert_eq!(end(AnyOrder::new(20).next()), [14, 16, 5, 9, 1, 18, 7, 12, 8, 11]);
    assert_eq!(end(AnyOrder::new(100).next()), [11, 25, 63, 45, 73, 89, 24, 22, 35, 23]);
    assert_eq!(end(AnyOrder::new(100).nth(10)), [89, 45, 63, 25, 87, 24, 58, 28, 35, 23]);
    assert_eq!(
        end(AnyOrder::new(100_000).nth(1)),
        [64660, 62682, 75928, 76045, 75464, 89784, 51739, 50440, 77000, 11962]
    );
}

#[test]
fn the_start_of_any_order_with_constraints_is_pinned() {
    assert_eq!(
        end(with_blocked(100, iproduct!(0..20, 20..100)).any_order().next()),
        [29, 52, 66, 46, 50, 32, 69, 35, 53, 68]
    );
    assert_eq!(end(patterned(32).any_order().next()), [26, 17, 2, 13, 29, 18, 15, 21, 9, 4]);
    assert_eq!(end(patterned(40).any_order().nth(1)), [7, 4, 29, 18, 34, 31, 22, 12, 9, 20]);
}
