//! Counts an empty board by meeting in the middle.
//!
//! Fix the columns whose queens are in the top half. A top half and a bottom half then meet only
//! through the diagonals that cross the cut between them, so each reduces to a mask of those, and
//! the solutions are the pairs of masks that share no bit.
//!
//! ```text
//!            left    right
//!          +-------+-------+
//!     top  |   A   |   B   |     tops    = join(A, B)      `quadrants`
//!          +-------+-------+     bottoms = join(C, D)
//!  bottom  |   C   |   D   |     count the disjoint pairs  `pairs`
//!          +-------+-------+
//! ```
//!
//! Each of the four sides has a *word*: for the left side, which of its columns have their queen
//! in the top half, and for the top side, which of its rows have their queen in the left half.
//! The symmetries of the board permute and complement the four words. Counting only the images in
//! which the left word ranks highest therefore saves a factor of 8, and costs nothing: it merely
//! leaves sets of rows out of the joins.
//!
//! A unit of work is a left and a right word. `docs/stored-counts.md` defines its value, on
//! which stored counts depend, and `tests` holds that definition as code.

mod diagonals;
mod join;
#[cfg(test)]
mod kernel_tests;
mod masks;
mod ones;
mod pairs;
mod probe;
mod quadrants;
mod split;
#[cfg(test)]
mod tests;
mod words;

use diagonals::Corner;
use join::Fold;
use masks::Masks;
use pairs::PairCounter;
use quadrants::{Kind, Quadrant, Quadrants};
use words::{Word, Words};

use super::division::{Division, UnitCounter};
use super::symmetric;
use crate::parallel::Effort;
use crate::simd::Kernel;

/// The most halves of each side that are held at once, at 8 bytes each and as much again for
/// splitting. Longer lists, from n = 26, are matched block by block, which prunes less.
const BLOCK: usize = 12 << 20;

/// The halves that join two quadrants, the left of which stands on one of `row_sets`.
#[derive(Clone, Copy)]
struct Run<'a> {
    quadrants: [Quadrant; 2],
    row_sets: &'a [Word],
}

/// A count by halves, divided into units.
pub(super) struct Halves {
    n: usize,
    words: Words,
}

impl Halves {
    /// Divides the empty board of size `n`, from 4 to 32.
    pub(super) fn new(n: usize) -> Self {
        Self { n, words: Words::new(n) }
    }

    fn worker(&self, kernel: Kernel) -> Worker<'_> {
        let (n, words) = (self.n, &self.words);
        let (quadrants, pairs) = (Quadrants::new(n, words, kernel), PairCounter::new(kernel));
        Worker { n, words, quadrants, pairs, lists: Default::default(), block: BLOCK }
    }
}

impl Division for Halves {
    fn units(&self) -> u64 {
        self.words.units
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        Box::new(self.worker(Kernel::best()))
    }

    fn grain(&self) -> u64 {
        if self.n <= 20 { 16 } else { 1 }
    }

    fn is_small(&self) -> bool {
        self.n <= 14
    }
}

struct Worker<'a> {
    n: usize,
    words: &'a Words,
    quadrants: Quadrants<'a>,
    pairs: PairCounter,
    /// A block of top halves, and one of bottom halves.
    lists: [Masks; 2],
    block: usize,
}

impl UnitCounter for Worker<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        let (left, right) = self.words.unit(unit);
        let crossed = if self.n % 2 == 1 { self.crossed(left, right, effort) } else { 0 };
        crossed + if self.words.is_upper(left) { self.quartered(left, right, effort) } else { 0 }
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        let (left, right) = self.words.unit(unit);
        // A half turn takes a left column of the top half to a right column of the bottom half.
        if right != self.words.complement(left) {
            return 0;
        }
        let h = self.n / 2;
        let top_columns = left.reverse_bits() >> (Word::BITS as usize - h) | right << (self.n - h);
        // The mirror images, with the two words swapped, have no unit of their own.
        2 * symmetric::fixed_points(self.n, &[top_columns; 16], effort)
    }
}

impl<'a> Worker<'a> {
    /// All top halves and all bottom halves for two words.
    fn runs(&self, left: Word, right: Word, centre: bool) -> [Run<'a>; 2] {
        let words = self.words;
        let run = |corners: [Corner; 2], columns: [Word; 2]| Run {
            quadrants: [0, 1].map(|i| Quadrant {
                corner: corners[i],
                kind: Kind::All,
                centre,
                columns: columns[i],
            }),
            row_sets: words.like(columns[0]),
        };
        [
            run([Corner::TopLeft, Corner::TopRight], [left, right]),
            run(
                [Corner::BottomLeft, Corner::BottomRight],
                [left, right].map(|word| words.complement(word)),
            ),
        ]
    }

    /// The weight of the solutions of an odd board that have no queen in the centre.
    fn crossed(&mut self, left: Word, right: Word, effort: Effort<'_>) -> u128 {
        let [top, bottom] = self.runs(left, right, false);
        // The queen of the middle row is on the left or on the right.
        let tops = [0, 1].map(|side| top.with_kind(side, Kind::Crossed));
        (if left == right { 4 } else { 8 }) * self.matches(&tops, &[bottom], effort)
    }

    /// The weight of the solutions that fall into four quadrants, but for a queen in the centre.
    fn quartered(&mut self, left: Word, right: Word, effort: Effort<'_>) -> u128 {
        let words = self.words;
        let halves = self.runs(left, right, self.n % 2 == 1);
        let class = words.class(left);
        let sides_tie = words.class(right) == class;
        // A quadrant with fewer than two queens can be its own transpose, which would leave a tie.
        if left.count_ones().min(right.count_ones()) < 2 {
            return (if sides_tie { 2 } else { 4 })
                * self.matches(&halves[..1], &halves[1..], effort);
        }
        // The part of a run whose sets of rows have these ranks.
        let between = |run: Run<'a>, from: u32, to: u32| {
            let index = |rank| run.row_sets.partition_point(|&rows| words.rank(rows) < rank);
            Run { row_sets: &run.row_sets[index(from)..index(to)], ..run }
        };
        // `count(0)` is all that do not outrank the left side. `count(2 * class)` is those in which
        // top and bottom both tie with it. Only after a cancellation can it be the greater.
        if sides_tie {
            let mut count = |from| {
                let [top, bottom] = halves.map(|run| between(run, from, 2 * class + 2));
                self.matches(&[top], &[bottom], effort)
            };
            return (4 * count(0)).saturating_sub(2 * count(2 * class));
        }
        let mut count = |from| {
            let [top, bottom] = halves.map(|run| {
                let rank = words.rank(run.quadrants[0].columns);
                [between(run, from, rank), between(run, rank, rank + 1).with_kind(0, Kind::Leading)]
            });
            self.matches(&top, &bottom, effort)
        };
        8 * count(0).saturating_sub(count(2 * class))
    }

    /// The number of pairs of a top and a bottom half that make a solution.
    fn matches(&mut self, tops: &[Run<'a>], bottoms: &[Run<'a>], effort: Effort<'_>) -> u128 {
        let fold =
            self.quadrants.diagonals.fold(tops[0].quadrants.map(|quadrant| quadrant.columns));
        let mut matches = 0;
        let mut next_top = Some((0, 0));
        while let Some(top) = next_top {
            let mut next_bottom = Some((0, 0));
            while let Some(bottom) = next_bottom {
                // Counting uses up the lists, so the same top block is made again each time.
                next_top = self.fill(0, tops, top, fold, effort);
                next_bottom = self.fill(1, bottoms, bottom, fold, effort);
                matches += u128::from(self.pairs.count(&mut self.lists, fold.width - 2, effort));
            }
        }
        matches
    }

    /// Fills a list with a block of halves, from a run and a row set of it on. Says where the
    /// next block starts, if there is one. A block ends with the first row set that fills it,
    /// whatever `join` remembers, so making it again gives the same halves.
    fn fill(
        &mut self,
        list: usize,
        runs: &[Run<'a>],
        (first, mut done): (usize, usize),
        fold: Fold,
        effort: Effort<'_>,
    ) -> Option<(usize, usize)> {
        let list = &mut self.lists[list];
        list.truncate(0);
        for (index, run) in runs.iter().enumerate().skip(first) {
            let mut rest = &run.row_sets[std::mem::take(&mut done)..];
            while !rest.is_empty() && !effort.is_cancelled() {
                if list.len() >= self.block {
                    return Some((index, run.row_sets.len() - rest.len()));
                }
                rest = self.quadrants.join(run.quadrants, rest, fold, self.block, list);
            }
        }
        None
    }
}

impl Run<'_> {
    fn with_kind(mut self, side: usize, kind: Kind) -> Self {
        self.quadrants[side].kind = kind;
        self
    }
}
