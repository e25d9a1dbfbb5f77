//! The textbook search, one node at a time. It judges the vector search in tests.

use super::path::Paths;
use super::search::{Findings, Node, OpenRow, SubtreeTask};
use crate::simd::MAX_WIDTH;

/// Runs `task`, and finds its solutions in lexicographic order.
pub(super) fn search(task: SubtreeTask<'_>) -> Findings {
    let SubtreeTask { rows, node, enough, paths, .. } = task;
    let mut recursion =
        Recursion { rows, queens: [0; _], enough, found: Findings::default(), paths };
    if node.untried != 0 {
        recursion.descend(0, node);
    }
    recursion.found
}

struct Recursion<'a> {
    rows: &'a [OpenRow],
    /// By depth, the bit of each queen that is placed.
    queens: [u32; MAX_WIDTH],
    enough: u64,
    found: Findings,
    paths: Option<&'a mut Paths>,
}

impl Recursion<'_> {
    /// Searches below `node`, which has a square to try. The loop calls no helper, as that would
    /// double its time in an unoptimised build.
    fn descend(&mut self, depth: usize, mut node: Node) {
        if depth + 1 == self.rows.len() {
            // One column is vacant, so a node with a safe square is a solution.
            self.found.solutions += 1;
            if let Some(paths) = &mut self.paths {
                paths.push(&self.queens[..depth]);
            }
            return;
        }
        let next = self.rows[depth + 1];
        let gap = next.number - self.rows[depth].number;
        while node.untried != 0 && self.found.solutions < self.enough {
            let queen = node.untried & !(node.untried - 1);
            node.untried ^= queen;
            self.found.work += 1;
            let vacant = node.vacant ^ queen;
            let leftward = (node.leftward | queen) >> gap;
            let rightward = (node.rightward | queen) << gap;
            let untried = vacant & next.allowed & !(leftward | rightward);
            if untried != 0 {
                self.queens[depth] = queen;
                self.descend(depth + 1, Node { vacant, leftward, rightward, untried });
            }
        }
    }
}
