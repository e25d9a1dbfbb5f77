//! Counts a small empty board by backtracking over half of the first row.

use crate::kernel::{Backtracker, Kernel, Node, Row};
use crate::problem::Problem;
use crate::search::Cursor;

/// On smaller boards, walking takes less time than setting up the kernel.
const FIRST_VECTORISED: usize = 8;

/// The number of solutions of the empty `problem`, which must fit the kernel.
pub(super) fn count(problem: &Problem) -> u128 {
    let n = problem.size();
    if n < FIRST_VECTORISED {
        let mut cursor = Cursor::new(problem);
        return std::iter::from_fn(|| cursor.advance().then_some(1)).sum();
    }
    let vacant = u32::MAX >> (u32::BITS as usize - n);
    let rows: Vec<_> = (0..n as u32).map(|number| Row { number, allowed: vacant }).collect();
    let mut backtracker = Backtracker::new(Kernel::best());
    let mut starting_in =
        |untried| backtracker.count(&rows, Node { vacant, untried, ..Node::default() });
    // Mirroring swaps the left and the right columns. A middle column is its own image.
    let (left, middle) = ((1 << (n / 2)) - 1, (n as u32 % 2) << (n / 2));
    (2 * starting_in(left) + starting_in(middle)).into()
}
