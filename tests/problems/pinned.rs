//! A seed gives the same boards on every machine and in every build, and so does `AnyOrder`.
//!
//! These values may change with the version of the crate, and with nothing else.

use itertools::iproduct;
use queens::{AnyOrder, Problem};

use crate::crowded::band;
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
fn exact_random_boards_are_pinned() {
    assert_eq!(empty(8).random(1).next().unwrap(), [5, 3, 6, 0, 7, 1, 4, 2]);
    assert_eq!(empty(8).random(1).nth(20).unwrap(), [3, 0, 4, 7, 1, 6, 2, 5]);
    assert_eq!(with_queens(10, [(9, 3)]).random(2).next().unwrap(), [6, 8, 1, 4, 7, 0, 2, 9, 5, 3]);
}

#[test]
fn random_boards_past_the_exact_range_are_pinned() {
    assert_eq!(end(empty(20).random(1).nth(2)), [15, 19, 4, 9, 7, 0, 18, 14, 6, 10]);
    assert_eq!(
        end(empty(1000).random(2).nth(2)),
        [546, 794, 713, 956, 461, 309, 692, 520, 568, 820]
    );
    assert_eq!(
        end(with_queens(60, [(0, 5)]).random(3).next()),
        [16, 37, 23, 46, 43, 28, 50, 35, 6, 36]
    );
    assert_eq!(end(patterned(60).random(4).next()), [14, 20, 41, 34, 8, 21, 7, 58, 36, 33]);
}

#[test]
fn a_puzzle_is_pinned() {
    let puzzle = Problem::puzzle(12, 7).unwrap();
    assert_eq!(
        Vec::from_iter(puzzle.queens().map(|queen| (queen.row, queen.column))),
        [(0, 8), (6, 11), (8, 10), (10, 3)]
    );
}

#[test]
fn the_start_of_any_order_is_pinned() {
    assert_eq!(AnyOrder::new(8).next().unwrap(), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert_eq!(end(AnyOrder::new(20).next()), [17, 1, 16, 7, 9, 6, 13, 5, 14, 11]);
    assert_eq!(end(AnyOrder::new(100).next()), [59, 63, 14, 51, 87, 29, 22, 37, 57, 76]);
    assert_eq!(end(AnyOrder::new(100).nth(10)), [54, 63, 57, 25, 87, 14, 79, 22, 76, 51]);
    assert_eq!(
        end(AnyOrder::new(100_000).nth(1)),
        [62346, 11962, 52855, 77066, 17116, 23282, 30100, 80112, 51903, 35784]
    );
}

#[test]
fn the_start_of_any_order_with_constraints_is_pinned() {
    assert_eq!(
        end(with_blocked(100, iproduct!(0..20, 20..100)).any_order().next()),
        [66, 27, 40, 31, 34, 55, 53, 48, 62, 49]
    );
    assert_eq!(end(patterned(32).any_order().next()), [26, 17, 2, 13, 29, 18, 15, 21, 9, 4]);
    assert_eq!(end(patterned(40).any_order().nth(1)), [29, 20, 8, 34, 26, 31, 27, 12, 7, 18]);
    assert_eq!(
        end(band(200, 6).any_order().next()),
        [181, 184, 187, 190, 193, 191, 197, 195, 198, 1]
    );
}
