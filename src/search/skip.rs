//! Passing over solutions by counting whole subtrees.

use super::lookahead::Lookahead;
use super::narrow::Narrow;
use super::{Rules, Stack, Stop, Visit};
use crate::kernel::{Backtracker, Kernel, Node};
use crate::parallel;
use crate::parallel::Effort;

/// Fewer solutions than this are quicker to walk past than to count.
const WORTH_COUNTING: u128 = 64;

/// Threads join in after this many nodes, which take a few milliseconds.
const PARALLEL_WORK: u64 = 1 << 22;

/// The most subtrees that are counted at once. Threads wait for each other after every batch.
const MAX_BATCH: u128 = 2048;

/// What the stack comes to next, if it hands over every subtree that is low enough.
#[derive(Clone, Copy)]
enum Piece {
    Solution,
    Subtree { node: Node, depth: usize },
}

impl Piece {
    fn next(stack: &mut Stack<Narrow>, tallest: usize) -> Option<Self> {
        let mut piece = Self::Solution;
        let stop = stack.resume(|rules, &node, depth, _| {
            if node.untried == 0 {
                Visit::Skip
            } else if rules.height() - depth > tallest {
                Visit::Enter
            } else {
                piece = Self::Subtree { node, depth };
                Visit::HandOver
            }
        });
        (stop != Stop::Exhausted).then_some(piece)
    }

    /// Its solutions, and the work that it took to count them.
    fn count(self, rules: &Narrow, backtracker: &mut Backtracker) -> (u64, u64) {
        let solutions = match self {
            Self::Solution => 1,
            Self::Subtree { node, depth } => backtracker.count(rules.rows_from(depth), node),
        };
        (solutions, 1 + backtracker.take_work())
    }
}

impl Lookahead {
    /// Passes over `wanted` solutions, or all that are left, and says how many that was.
    ///
    /// It gives up soon after it is cancelled.
    pub(super) fn skip(&mut self, wanted: u128, effort: Effort<'_>) -> u128 {
        let listed = wanted.min(self.listed.len() as u128);
        self.listed.truncate(self.listed.len() - listed as usize);
        let mut left = wanted - listed;
        let mut pieces = 0;
        'counting: while left >= WORTH_COUNTING {
            if effort.is_cancelled() {
                return wanted - left;
            }
            let mut batch = 1;
            if effort.threads && self.work >= PARALLEL_WORK && parallel::threads() > 1 {
                // About half of the pieces that it will take, so that few are counted in vain.
                batch = (left / (1 + (wanted - left) / (1 + pieces)) / 2)
                    .min(1 + pieces)
                    .clamp(1, MAX_BATCH);
            }
            let tallest = self.tallest_piece();
            let counts = self.count_ahead(batch as usize, tallest);
            if counts.is_empty() {
                break;
            }
            for (solutions, work) in counts {
                self.work += work;
                let Some(rest) = left.checked_sub(solutions.into()) else { break 'counting };
                Piece::next(&mut self.stack, tallest);
                (left, pieces) = (rest, pieces + 1);
            }
        }
        while left > 0 && self.advance() {
            left -= 1;
        }
        wanted - left
    }

    /// Pieces take about a millisecond at most. On a larger board the queens above leave fewer
    /// squares, so that takes more rows.
    fn tallest_piece(&self) -> usize {
        self.reach().min(9 + self.stack.placement.len() / 4)
    }

    /// Counts the next `batch` pieces, and leaves the stack where it is.
    fn count_ahead(&mut self, batch: usize, tallest: usize) -> Vec<(u64, u64)> {
        let mut scout = self.stack.clone();
        let pieces = std::iter::from_fn(|| Piece::next(&mut scout, tallest));
        let pieces: Vec<_> = pieces.take(batch).collect();
        if let [piece] = pieces[..] {
            return vec![piece.count(&scout.rules, self.backtracker())];
        }
        parallel::map(
            &pieces,
            || Backtracker::new(Kernel::best()),
            |backtracker, piece| piece.count(&scout.rules, backtracker),
        )
    }
}
