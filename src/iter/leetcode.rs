//! The two functions that LeetCode asks for.

use super::Solutions;

/// Every solution, drawn as rows of `Q` and `.`, in lexicographic order (LeetCode 51).
///
/// ```
/// assert_eq!(
///     queens::solve_n_queens(4),
///     [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]],
/// );
/// ```
///
/// The result takes about 2 GB at n = 15. [`Solutions`] holds one board at a time.
///
/// # Panics
/// If `n` is past 61, as [`Solutions`] does.
pub fn solve_n_queens(n: usize) -> Vec<Vec<String>> {
    let mut solutions = Solutions::new(n);
    solutions.refuse_unknown_start();
    let row = |column| ".".repeat(column) + "Q" + &".".repeat(n - 1 - column);
    let rows: Vec<_> = (0..n).map(row).collect();
    let mut boards = Vec::new();
    while let Some(placement) = solutions.next_ref() {
        boards.push(placement.iter().map(|&column| rows[column].clone()).collect());
    }
    boards
}

/// The number of solutions (LeetCode 52), at the cost of [`Solutions::total`].
///
/// ```
/// assert_eq!(queens::total_n_queens(8), 92);
/// ```
///
/// # Panics
/// If `n` is past 32, as such a count would never end.
pub fn total_n_queens(n: usize) -> u128 {
    Solutions::new(n).total()
}
