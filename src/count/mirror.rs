//! Counts a small empty board by backtracking over half of the first row.

use crate::kernel::{Backtracker, Kernel, Node, Row};

/// Smaller boards are counted in less time than it takes to set up the kernel.
const FIRST_VECTORISED: usize = 8;

/// The number of solutions of the empty board of size `n`, which must fit the kernel.
pub(super) fn count(n: usize) -> u128 {
    if n == 0 {
        return 1;
    }
    let vacant = u32::MAX >> (u32::BITS as usize - n);
    // Mirroring swaps the left and the right columns. A middle column is its own image.
    let first_rows = [(1 << (n / 2)) - 1, (n as u32 % 2) << (n / 2)];
    let roots = first_rows.map(|untried| Node { vacant, untried, ..Node::default() });
    let [left, middle] = if n < FIRST_VECTORISED {
        roots.map(one_by_one)
    } else {
        let rows: Vec<_> = (0..n as u32).map(|number| Row { number, allowed: vacant }).collect();
        let mut backtracker = Backtracker::new(Kernel::best());
        roots.map(|root| backtracker.count(&rows, root))
    };
    (2 * left + middle).into()
}

fn one_by_one(mut node: Node) -> u64 {
    let mut count = u64::from(node.vacant == 0);
    while node.untried != 0 {
        let queen = 1 << node.untried.trailing_zeros();
        node.untried ^= queen;
        let vacant = node.vacant ^ queen;
        let (leftward, rightward) = ((node.leftward | queen) >> 1, (node.rightward | queen) << 1);
        count += one_by_one(Node {
            vacant,
            leftward,
            rightward,
            untried: vacant & !(leftward | rightward),
        });
    }
    count
}
