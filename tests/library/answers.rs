//! Kinds of fault that n-queens programs are known for.

use queens::{Solutions, SolutionsExt, solve_n_queens};

use crate::common::{AnyProblem, check, expected, is_solution};

#[test]
fn the_smallest_boards_by_every_route() {
    for (n, count) in [1, 1, 0, 0].into_iter().enumerate() {
        assert_eq!(Solutions::new(n).collect::<Vec<_>>().len(), count);
        assert_eq!(Solutions::new(n).rev().collect::<Vec<_>>().len(), count);
        assert_eq!(Solutions::new(n).count(), count);
        assert_eq!(Solutions::new(n).fundamental().count(), count);
        assert_eq!(Solutions::new(n).fundamental().collect::<Vec<_>>().len(), count);
        assert_eq!(Solutions::with_prefix(n, &[]).unwrap().count(), count);
        assert_eq!(solve_n_queens(n).len(), count);
    }
    assert_eq!(Solutions::new(0).next(), Some(vec![]));
}

#[test]
fn the_boards_that_everyone_knows() {
    assert_eq!(Solutions::new(4).collect::<Vec<_>>(), [[1, 3, 0, 2], [2, 0, 3, 1]]);
    assert_eq!(Solutions::new(8).next().unwrap(), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert_eq!(Solutions::new(8).last().unwrap(), [7, 3, 0, 2, 5, 1, 6, 4]);
}

#[test]
fn eight_queens_fall_into_eleven_classes_of_eight_and_one_of_four() {
    let classes = Solutions::new(8).fundamental().boards();
    let mut sizes: Vec<_> = classes.map(|board| board.symmetries().len()).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
}

#[test]
fn a_whole_solution_is_a_prefix_of_itself_alone() {
    let whole = Solutions::with_prefix(4, &[1, 3, 0, 2]).unwrap();
    assert_eq!(whole.clone().count(), 1);
    assert_eq!(whole.clone().last().unwrap(), [1, 3, 0, 2]);
    assert_eq!(whole.collect::<Vec<_>>(), [[1, 3, 0, 2]]);
}

/// Adds to `found` the completions of `queens`, by the plainest search there is.
fn completions(n: usize, queens: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    if queens.len() == n {
        found.push(queens.clone());
        return;
    }
    for column in 0..n {
        let attacks = |(row, &queen): (usize, &usize)| {
            queen == column || queen.abs_diff(column) == queens.len() - row
        };
        if !queens.iter().enumerate().any(attacks) {
            queens.push(column);
            completions(n, queens, found);
            queens.pop();
        }
    }
}

#[test]
fn no_shift_overflows_around_the_word_sizes() {
    for n in [31, 32, 33, 63, 64, 65, 128, 129] {
        let mut prefix = queens::AnyOrder::new(n).next().unwrap();
        prefix.truncate(n - 14);
        let mut expected = Vec::new();
        completions(n, &mut prefix, &mut expected);
        let solutions = Solutions::with_prefix(n, &prefix).unwrap();
        assert!(!expected.is_empty());
        assert_eq!(solutions.clone().count(), expected.len(), "n = {n}");
        assert_eq!(solutions.clone().last().as_ref(), expected.last(), "n = {n}");
        let middle = expected.len() / 2;
        assert_eq!(solutions.clone().nth(middle).unwrap(), expected[middle], "n = {n}");
        assert_eq!(solutions.collect::<Vec<_>>(), expected, "n = {n}");
    }
}

#[test]
fn a_large_board_needs_little_stack() {
    let search = || {
        let solution = queens::AnyOrder::new(5000).next().unwrap();
        let completed = Solutions::with_prefix(5000, &solution[..4990]).unwrap().next().unwrap();
        assert!(is_solution(&completed));
        assert!(is_solution(&Solutions::new(28).next().unwrap()));
        assert_eq!(Solutions::new(15).count(), 2_279_184);
    };
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    small_stack.spawn(search).unwrap().join().unwrap();
}

#[test]
fn solve_gives_a_board_of_each_size_that_has_one() {
    for n in (0..=60).chain([1000]) {
        let board = queens::solve(n);
        assert_eq!(board.is_none(), n == 2 || n == 3, "n = {n}");
        if let Some(board) = board {
            assert_eq!(board.size(), n);
            assert!(is_solution(&board), "n = {n}");
        }
    }
}

#[test]
fn a_problem_is_solved_exactly_if_the_reference_has_a_solution() {
    fn property(AnyProblem(problem): AnyProblem) -> bool {
        let solutions = expected(&problem);
        match problem.solve() {
            Some(board) => solutions.contains(&board.into()),
            None => solutions.is_empty(),
        }
    }
    check(200, property as fn(_) -> _);
}
