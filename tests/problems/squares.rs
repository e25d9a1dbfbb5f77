//! Boards and squares have the conversions that callers expect.

use itertools::iproduct;
use queens::{Board, Problem, Solutions, SolutionsExt, Square};

#[test]
fn a_board_is_made_from_a_slice_and_acts_as_one() {
    let board = Board::try_from(&[1, 3, 0, 2][..]).unwrap();
    assert_eq!((board.size(), board[0], board[3]), (4, 1, 2));
    assert_eq!(board.as_ref(), [1, 3, 0, 2]);
    assert_eq!(
        Board::try_from(&[1, 1][..]).unwrap_err().to_string(),
        Board::try_from(vec![1, 1]).unwrap_err().to_string(),
    );
}

#[test]
fn a_board_is_made_from_an_array_with_the_checks_of_a_vec() {
    assert_eq!(Board::try_from([1, 3, 0, 2]).unwrap(), Board::try_from(vec![1, 3, 0, 2]).unwrap());
    assert_eq!(Board::try_from([]).unwrap().size(), 0);
    assert_eq!(
        Board::try_from([1, 1]).unwrap_err().to_string(),
        Board::try_from(vec![1, 1]).unwrap_err().to_string(),
    );
}

#[test]
fn a_board_lends_its_placement_and_lists_its_queens() {
    let board = Board::try_from([1, 3, 0, 2]).unwrap();
    assert!(board.iter().eq(&[1, 3, 0, 2]));
    assert_eq!(board[1..3], [3, 0]);
    assert!(board.queens().eq([(0, 1), (1, 3), (2, 0), (3, 2)].map(Square::from)));
    assert!(Problem::new(4).unwrap().check(&board).is_ok());
    assert!(Problem::new(4).unwrap().block(0, 1).unwrap().check(&board).is_err());
}

#[test]
fn a_queen_attacks_as_many_squares_as_in_chess() {
    let squares = || iproduct!(0..8, 0..8).map(Square::from);
    let attacked = |queen: Square| squares().filter(|&other| queen.attacks(other)).count();
    assert_eq!((attacked((0, 0).into()), attacked((3, 4).into())), (21, 27));
    assert_eq!(squares().map(attacked).sum::<usize>(), 1456);
}

#[test]
fn attacks_do_not_overflow_on_the_largest_numbers() {
    let far = Square::from((usize::MAX, usize::MAX));
    assert!(far.attacks((0, 0).into()) && !far.attacks((0, 1).into()) && !far.attacks(far));
}

#[test]
fn a_fundamental_solution_is_the_first_of_its_symmetries() {
    for n in 0..=12 {
        for board in Solutions::new(n).boards() {
            assert_eq!(board.is_fundamental(), board == board.symmetries()[0], "{board}");
        }
    }
}
