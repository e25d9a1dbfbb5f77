//! One solution of a large problem, or a quick proof that it has none.
//!
//! Random [`swaps`] settle a roomy board in O(n). What stops them is a [`tight`] row or column,
//! whose few squares they seldom hit, or find attacked. So once they have failed, the tight lines
//! get their queens first, by [`evictions`], and the swaps work around those.
//!
//! ```text
//! totals of the diagonals ──> swaps ──> a solution
//!                              ↓ ↑
//!    matching of the tight lines ──> evictions <──> exact cover of the most evicted
//! ```
//!
//! The totals, the matching and exact cover can each prove that there is no solution. Every stage
//! keeps its place when it is cancelled, so the outcome depends on the seed alone.

mod evictions;
mod swaps;
mod tight;
mod window;

use evictions::Evictions;
use swaps::Swaps;
use tight::{Matching, TightLines};
pub(super) use window::Window;

use super::cover::Cover;
use crate::board::Square;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{Moments, OpenSquares, Problem};
use crate::rng::Rng;

/// How many swaps may pass without progress in the first attempt, on top of one for each open row.
/// More solves sparser problems, and delays the proofs. Each attempt has four times as many.
const FIRST_PATIENCE: u64 = 1 << 12;
const MAX_PATIENCE: u64 = 1 << 22;

/// How many times over the evictions may look at the listed squares. More seats sparser lines,
/// and delays the proofs.
const LOOKS: u64 = 4;

/// What came of a local search.
#[derive(Debug)]
pub(super) enum Outcome {
    /// A solution, seen through a window that is still shut.
    Solved(Box<Window>),
    /// A proof that there is none.
    Unsolvable,
    /// Neither: only a complete search can tell.
    Undecided,
}

/// A suspended search for one solution.
#[derive(Clone, Debug)]
pub(super) struct LocalSearch {
    problem: Problem,
    rng: Rng,
    /// The number of the attempt that is under way, and of the first that will not be made.
    attempt: u32,
    attempts: u32,
    tight: TightLines,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Totalling(OpenSquares, Box<Moments>),
    Swapping(Swaps),
    Listing(OpenSquares),
    Matching(Matching),
    Evicting(Evictions),
    /// On the first `taken` of the tight lines, which are sorted with the most evicted first.
    Covering {
        lines: Vec<usize>,
        taken: usize,
        cover: Box<Cover>,
    },
}

impl LocalSearch {
    /// With no attempts, it only tries the totals and the matching.
    pub(super) fn new(problem: &Problem, attempts: u32, rng: Rng) -> Self {
        let open = OpenSquares::unread(problem, Vec::new());
        let stage = if problem.is_constrained() {
            let moments = Moments::new(&open).into();
            Stage::Totalling(open, moments)
        } else {
            Stage::Swapping(Swaps::new(open, &[]))
        };
        let (problem, tight) = (problem.clone(), TightLines::new(problem.size()));
        Self { problem, rng, attempt: 0, attempts, tight, stage }
    }

    /// Runs to the outcome, after which it must not be called again.
    pub(super) fn advance(&mut self, effort: Effort<'_>) -> Result<Outcome, Cancelled> {
        loop {
            let patience = (FIRST_PATIENCE << (2 * self.attempt)).min(MAX_PATIENCE);
            let (tight, rng) = (&mut self.tight, &mut self.rng);
            let budget = patience + tight.listing.squares.len() as u64;
            let next = match &mut self.stage {
                Stage::Totalling(open, moments) => {
                    if moments.refute(open, effort)? {
                        return Ok(Outcome::Unsolvable);
                    }
                    Some(match self.attempts {
                        0 => Stage::Listing(open.take()),
                        _ => Stage::Swapping(Swaps::new(open.take(), &[])),
                    })
                }
                Stage::Swapping(_) | Stage::Evicting(_) if self.attempts == 0 => None,
                Stage::Swapping(swaps) => match swaps.advance(patience, rng, effort)? {
                    Some(window) => return Ok(Outcome::Solved(window.into())),
                    None => self.next_attempt(),
                },
                Stage::Listing(open) => {
                    tight.list(open, effort)?;
                    Some(Stage::Matching(Matching::new(tight)))
                }
                Stage::Matching(matching) => {
                    if !matching.exists(tight, effort)? {
                        return Ok(Outcome::Unsolvable);
                    }
                    Some(Stage::Evicting(Evictions::new(tight)))
                }
                Stage::Evicting(evictions) => {
                    match evictions.advance(tight, LOOKS * budget, rng, effort)? {
                        Ok(queens) => Some(self.swapping_around(queens)),
                        Err(lines) => self.covering(lines, 1),
                    }
                }
                Stage::Covering { lines, taken, cover } => {
                    match cover.advance_within(budget, effort)? {
                        Some(false) => return Ok(Outcome::Unsolvable),
                        Some(true) if *taken < lines.len() => {
                            let (lines, taken) = (std::mem::take(lines), 2 * *taken);
                            self.covering(lines, taken)
                        }
                        Some(true) => {
                            let queens = cover.queens().collect();
                            Some(self.swapping_around(queens))
                        }
                        None => self.next_attempt(),
                    }
                }
            };
            let Some(next) = next else { return Ok(Outcome::Undecided) };
            self.stage = next;
            effort.check()?;
        }
    }

    fn next_attempt(&mut self) -> Option<Stage> {
        self.attempt += 1;
        (self.attempt < self.attempts).then(|| match self.attempt {
            1 => Stage::Listing(OpenSquares::unread(&self.problem, Vec::new())),
            _ => Stage::Evicting(Evictions::new(&self.tight)),
        })
    }

    fn swapping_around(&self, queens: Vec<Square>) -> Stage {
        Stage::Swapping(Swaps::new(OpenSquares::unread(&self.problem, queens.clone()), &queens))
    }

    fn covering(&mut self, lines: Vec<usize>, taken: usize) -> Option<Stage> {
        match self.tight.cover(&lines[..taken.min(lines.len())], &mut self.rng) {
            Some(cover) => Some(Stage::Covering { lines, taken, cover: cover.into() }),
            None => self.next_attempt(),
        }
    }
}
