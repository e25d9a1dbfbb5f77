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

/// Reaching a piece and handing it over take about as long as this many of the kernel's nodes.
const PIECE_WORK: u64 = 256;

/// What the stack comes to next, if it hands over every subtree that is low enough.
#[derive(Clone, Copy)]
enum Piece {
    Solution,
    Subtree {
        node: Node,
        depth: usize,
    },
    /// A long run of dead ends above that height, which the caller should know about.
    DeadEnds,
}

impl Piece {
    fn next(stack: &mut Stack<Narrow>, tallest: usize) -> Option<Self> {
        let (mut piece, mut dead_ends) = (Self::Solution, 0);
        let stop = stack.resume(|rules, &node, depth, _| {
            if node.untried == 0 {
                dead_ends += 1;
                if dead_ends < PIECE_WORK {
                    return Visit::Skip;
                }
                piece = Self::DeadEnds;
                Visit::HandOver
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
            Self::DeadEnds => 0,
            Self::Subtree { node, depth } => backtracker.count(rules.rows_from(depth), node),
        };
        (solutions, PIECE_WORK + backtracker.take_work())
    }
}

impl Lookahead {
    /// Passes over `wanted` solutions, or all that are left, and says how many that was.
    ///
    /// It gives up soon after it is cancelled.
    pub(super) fn skip(&mut self, wanted: u128, effort: Effort<'_>) -> u128 {
        let mut left = wanted - self.skip_listed(wanted);
        let mut pieces = 0;
        'counting: while left >= WORTH_COUNTING {
            if effort.is_cancelled() {
                return wanted - left;
            }
            if self.escort.is_constrained() && self.escort.leader(self.work, effort).is_some() {
                // Counting is blind to trouble in the last rows, so let the guide lead the way out.
                if !self.advance(effort) {
                    return wanted - left;
                }
                left -= 1 + self.skip_listed(left - 1);
                continue;
            }
            let mut batch = 1;
            if effort.threads && self.work >= PARALLEL_WORK && parallel::threads() > 1 {
                // About half of the pieces that it will take, so that few are counted in vain.
                batch = (left / (1 + (wanted - left) / (1 + pieces)) / 2)
                    .min(1 + pieces)
                    .clamp(1, MAX_BATCH);
            }
            let tallest = self.reach().min(self.max_piece());
            let counts = self.count_ahead(batch as usize, tallest);
            if counts.is_empty() {
                break;
            }
            for (solutions, work) in counts {
                self.work += work;
                self.escort.record(solutions.into(), self.work);
                let Some(rest) = left.checked_sub(solutions.into()) else { break 'counting };
                Piece::next(&mut self.stack, tallest);
                (left, pieces) = (rest, pieces + 1);
            }
        }
        while left > 0 && self.advance(effort) {
            left -= 1;
        }
        wanted - left
    }

    /// Counts the solutions below `prefix`: by the kernel, or by the guide if they have been rare.
    pub(super) fn count_below(&mut self, prefix: &[usize], effort: Effort<'_>) -> u128 {
        if let Some(guide) = self.escort.counter(self.work) {
            let count = guide.count(prefix, u128::MAX, effort).expect("the board is small");
            self.escort.record(count, self.work);
            return count;
        }
        if !prefix.is_empty() {
            self.stack.confine(prefix);
        }
        // A low subtree goes to the kernel in one piece, which fills more of its lanes.
        let rules = self.stack.rules.clone();
        if let Some(&node) = self.stack.frames.get(prefix.len())
            && rules.height() - prefix.len() <= self.max_piece()
        {
            let piece = Piece::Subtree { node, depth: prefix.len() };
            let (solutions, work) = piece.count(&rules, self.backtracker());
            self.work += work;
            self.escort.record(solutions.into(), self.work);
            return solutions.into();
        }
        self.skip(u128::MAX, effort)
    }

    /// Passes over `wanted` of the solutions that were listed ahead, or all of them.
    fn skip_listed(&mut self, wanted: u128) -> u128 {
        let passed = wanted.min(self.listed.len() as u128);
        self.listed.truncate(self.listed.len() - passed as usize);
        passed
    }

    /// Pieces take about a millisecond at most. On a larger board the queens above leave fewer
    /// squares, so that takes more rows.
    fn max_piece(&self) -> usize {
        9 + self.stack.placement.len() / 4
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
