//! Bad input gets an error that names the cause and the place.

use queens::{Board, Error, MAX_SIZE, Problem, Solutions};

#[test]
fn a_bad_prefix_says_what_is_wrong() {
    let error = |prefix: &[usize]| Solutions::with_prefix(4, prefix).unwrap_err().to_string();
    assert_eq!(error(&[1, 3, 0, 2, 0]), "a prefix of length 5 is too long for the 4×4 board");
    assert_eq!(error(&[1, 4]), "square (1, 4) is off the 4×4 board");
    assert!(error(&[usize::MAX]).contains("is off the 4×4 board"));
    assert_eq!(
        error(&[1, 3, 1]),
        "the queens on (0, 1) and (2, 1) attack each other along column 1"
    );
}

#[test]
fn a_bad_board_names_two_queens_and_their_line() {
    for (placement, queens, line) in [
        ([0, 1, 2, 3], "(0, 0) and (1, 1)", "the diagonal row - column = 0"),
        ([3, 2, 1, 0], "(0, 3) and (1, 2)", "the diagonal row + column = 3"),
        ([1, 3, 1, 2], "(0, 1) and (2, 1)", "column 1"),
    ] {
        let error = Board::try_from(placement.to_vec()).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the queens on {queens} attack each other along {line}")
        );
    }
    assert!(matches!(Board::try_from(vec![1, 3, 0, 4]), Err(Error::OffBoard { .. })));
}

#[test]
fn a_board_is_accepted_exactly_if_no_pair_of_its_queens_is_at_fault() {
    for n in [1, 4, 5, 8, 31, 32, 33, 62, 63, 64, 65] {
        let solution = Vec::from(queens::solve(n).unwrap());
        for (row, other) in itertools::iproduct!(0..n, 0..n) {
            let mut swapped = solution.clone();
            swapped.swap(row, other);
            let mut moved = solution.clone();
            moved[row] += [other, 64 * other][row % 2];
            for placement in [swapped, moved] {
                assert_eq!(
                    Board::try_from(&placement[..]).is_ok(),
                    crate::common::is_solution(&placement)
                );
            }
        }
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    assert!(matches!(Problem::new(MAX_SIZE + 1), Err(Error::TooLarge { .. })));
    assert!(matches!(Solutions::with_prefix(usize::MAX, &[]), Err(Error::TooLarge { .. })));
}

#[test]
#[should_panic(expected = "past the limit")]
fn new_panics_past_the_limit() {
    let _ = Solutions::new(MAX_SIZE + 1);
}

#[test]
fn errors_can_cross_threads() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        Problem::new(4).unwrap().queen(4, 0).unwrap_err().into();
    assert_eq!(error.to_string(), "square (4, 0) is off the 4×4 board");
}

#[test]
fn the_count_of_an_empty_board_past_the_limit_panics_and_says_why() {
    let counts: [fn(); 5] = [
        || _ = Solutions::new(45).count(),
        || _ = Solutions::new(33).total(),
        || _ = Solutions::new(45).fundamental().count(),
        || _ = queens::AnyOrder::new(1000).count(),
        || _ = Problem::new(MAX_SIZE).unwrap().count(),
    ];
    for count in counts {
        let message = std::panic::catch_unwind(count).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains("too large to count: the limit is 32"), "{message}");
    }
}

#[test]
fn a_whole_empty_board_whose_least_solution_is_unknown_panics_and_names_the_way_out() {
    let calls: &[fn(Solutions)] = &[
        |mut all| _ = all.next(),
        |mut all| _ = all.next_ref(),
        |mut all| _ = all.nth(5),
        |mut all| _ = all.next_back(),
        |mut all| _ = all.nth_back(5),
        |all| _ = all.min(),
        |all| _ = all.max(),
        |all| _ = all.fundamental().next(),
        |all| _ = all.fundamental().last(),
        #[cfg(feature = "parallel")]
        |all| {
            rayon::prelude::ParallelIterator::for_each(
                rayon::prelude::IntoParallelIterator::into_par_iter(all),
                drop,
            )
        },
    ];
    for (call, n) in itertools::iproduct!(calls, [62, MAX_SIZE]) {
        let panic = std::panic::catch_unwind(|| call(Solutions::new(n))).unwrap_err();
        let message = panic.downcast::<String>().unwrap();
        assert!(message.contains("the limit is 61, so use `AnyOrder` or `solve`"), "{message}");
    }
}

#[test]
fn a_large_board_is_searched_in_order_below_a_prefix_or_after_a_solution() {
    let board = queens::solve(70).unwrap();
    let mut below = Solutions::with_prefix(70, &board[..45]).unwrap();
    let first = below.next().unwrap();
    assert_eq!(
        Problem::new(70).unwrap().solutions_after(&first).unwrap().next(),
        Some(below.next().unwrap())
    );
}

#[cfg(feature = "counter")]
#[test]
fn an_error_of_the_system_is_the_source() {
    use std::error::Error as _;
    use std::io;

    let kind = |error: Error| error.source()?.downcast_ref::<io::Error>().map(io::Error::kind);
    let counter = queens::Counter::new(&Problem::new(8).unwrap()).journal("no such folder/journal");
    assert_eq!(kind(counter.run().unwrap_err()), Some(io::ErrorKind::NotFound));
    assert_eq!(
        kind(io::Error::from(io::ErrorKind::TimedOut).into()),
        Some(io::ErrorKind::TimedOut)
    );
    assert_eq!(kind(Error::Cancelled), None);
}
