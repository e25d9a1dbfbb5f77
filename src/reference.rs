//! Slow and obviously right: what the tests trust, and where a learner can start.
//!
//! Both searches are lazy and lexicographic, like [`Solutions`](crate::Solutions), and share no
//! code with it.
//!
//! ```
//! use queens::{Solutions, reference};
//!
//! assert!(reference::by_permutations(6).eq(Solutions::new(6)));
//! assert!(reference::by_backtracking(6).eq(Solutions::new(6)));
//! ```

use itertools::Itertools;

/// Tries all n! ways to give each row a column of its own. Past n = 11 that takes minutes.
pub fn by_permutations(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..n).permutations(n).filter(|placement| {
        (0..placement.len()).all(|row| !conflict(&placement[..row], placement[row]))
    })
}

/// Extends safe partial placements, one row at a time. Past n = 14 that takes minutes.
pub fn by_backtracking(n: usize) -> impl Iterator<Item = Vec<usize>> {
    let mut pending: Vec<Vec<usize>> = vec![Vec::new()];
    std::iter::from_fn(move || {
        while let Some(queens) = pending.pop() {
            if queens.len() == n {
                return Some(queens);
            }
            // The leftmost column goes on last, so that it comes off first.
            for column in (0..n).rev() {
                if !conflict(&queens, column) {
                    pending.push([&queens[..], &[column]].concat());
                }
            }
        }
        None
    })
}

/// Whether one of `queens` attacks `column` in the row below them.
fn conflict(queens: &[usize], column: usize) -> bool {
    queens.iter().enumerate().any(|(row, &queen)| {
        let rows_apart = queens.len() - row;
        queen == column || queen.abs_diff(column) == rows_apart
    })
}
