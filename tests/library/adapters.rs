//! `boards` and `fundamental`.

use queens::{Board, Problem, Solutions, SolutionsExt, Symmetry};

#[test]
fn boards_checks_only_what_it_yields() {
    let mut boards = [vec![0, 0], vec![1, 3, 0, 2], vec![9]].into_iter().boards();
    assert_eq!(boards.clone().count(), 3);
    assert_eq!(boards.nth(1).unwrap().to_string(), ".Q..\n...Q\nQ...\n..Q.");
}

#[test]
#[should_panic(expected = "attack each other along column 0")]
fn boards_panics_on_what_is_no_solution() {
    std::iter::once(vec![0, 0]).boards().next();
}

#[test]
fn fundamental_keeps_the_least_of_each_class() {
    for n in 0..=10 {
        let least = Solutions::new(n).boards().filter(|board| *board == board.symmetries()[0]);
        assert!(Solutions::new(n).fundamental().boards().eq(least), "n = {n}");
    }
}

#[test]
fn fundamental_counts_by_filtering_once_the_symmetry_is_broken() {
    let cornered = Problem::new(8).unwrap().queen(7, 7).unwrap();
    assert_eq!((cornered.count(), cornered.solutions().fundamental().count()), (4, 0));
    let mut started = Solutions::new(8);
    started.next();
    assert_eq!(started.fundamental().count(), 11);
    let mut overshot = Solutions::new(13);
    assert_eq!(overshot.nth(1_000_000), None);
    assert_eq!(overshot.fundamental().count(), 0);
}

#[test]
fn symmetries_do_what_their_names_say() {
    let board = Board::try_from(vec![0, 2, 4, 1, 3]).unwrap();
    let images = Symmetry::ALL.map(|symmetry| Vec::from(board.transformed(symmetry)));
    let expected = [
        [0, 2, 4, 1, 3],
        [4, 1, 3, 0, 2],
        [1, 3, 0, 2, 4],
        [2, 4, 1, 3, 0],
        [4, 2, 0, 3, 1],
        [3, 1, 4, 2, 0],
        [0, 3, 1, 4, 2],
        [2, 0, 3, 1, 4],
    ];
    assert_eq!(images, expected);
}
