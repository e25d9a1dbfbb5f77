//! Counts an empty board by meeting in the middle.
//!
//! Fix the columns whose queens are in the top half. A top half and a bottom half then meet only
//! through the diagonals that cross the cut between them, so each half reduces to a mask of those
//! diagonals, and the solutions are the pairs of masks that share no bit.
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
//! which the left word ranks highest therefore saves a factor of 8, and costs nothing: some sets
//! of rows are merely left out of the joins.
//!
//! A unit of work is a left and a right word. `docs/stored-counts.md` defines the value of a
//! unit, on which stored counts depend, and `tests` holds that definition as code.

mod diagonals;
mod join;
mod masks;
mod pairs;
mod probe;
mod quadrants;
mod split;
#[cfg(test)]
mod tests;
mod words;

use std::iter::repeat;
use std::ops::Range;

use diagonals::Corner;
use masks::Masks;
use pairs::PairCounter;
use quadrants::{Kind, Quadrant, Quadrants};
use words::{SideWord, SideWords, WordPair};

use super::division::{Division, UnitCounter};
use super::symmetric;
use crate::parallel::Effort;
use crate::simd::Kernel;

/// The most top halves that are held at once, and the most bottom halves. A half takes 8 bytes, and
/// as much again for splitting. Longer lists, from n = 26, are matched block by block, which prunes
/// less.
const BLOCK: usize = 12 << 20;

/// A list of halves: for each of `row_sets`, the left quadrant on that set of rows is joined to the
/// right quadrant on the other rows.
#[derive(Clone, Copy)]
struct HalfList<'a> {
    quadrants: [Quadrant; 2],
    /// By rising rank.
    row_sets: &'a [SideWord],
}

impl HalfList<'_> {
    fn with_kinds(self, kinds: [Kind; 2]) -> Self {
        let quadrants = [0, 1].map(|side| Quadrant { kind: kinds[side], ..self.quadrants[side] });
        Self { quadrants, ..self }
    }

    /// The part of this list whose sets of rows have a rank in `ranks`.
    fn with_ranks(self, ranks: Range<u32>, words: &SideWords) -> Self {
        let index_of = |rank| self.row_sets.partition_point(|&rows| words.rank(rows) < rank);
        Self { row_sets: &self.row_sets[index_of(ranks.start)..index_of(ranks.end)], ..self }
    }
}

/// A count by halves, divided into units.
pub(super) struct Halves {
    n: usize,
    words: SideWords,
}

impl Halves {
    /// Divides the empty board of size `n`, from 4 to 32.
    pub(super) fn new(n: usize) -> Self {
        Self { n, words: SideWords::new(n) }
    }

    fn worker(&self, kernel: Kernel) -> HalvesCounter<'_> {
        HalvesCounter {
            n: self.n,
            words: &self.words,
            quadrants: Quadrants::new(self.n, &self.words, kernel),
            pairs: PairCounter::new(kernel),
            blocks: Default::default(),
            block_len: BLOCK,
        }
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

/// One thread's memory for counting units.
struct HalvesCounter<'a> {
    n: usize,
    words: &'a SideWords,
    quadrants: Quadrants<'a>,
    pairs: PairCounter,
    /// The blocks of halves that are being matched: tops, and bottoms.
    blocks: [Masks; 2],
    /// The number of halves that fills a block: [`BLOCK`], except in tests.
    block_len: usize,
}

impl UnitCounter for HalvesCounter<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        let unit = self.words.unit(unit);
        let mut value = 0;
        if self.n % 2 == 1 {
            value += self.crossed(unit, effort);
        }
        if self.words.is_upper(unit.left) {
            value += self.quartered(unit, effort);
        }
        value
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        let WordPair { left, right } = self.words.unit(unit);
        // A half turn takes a left column of the top half to a right column of the bottom half.
        if right != self.words.complement(left) {
            return 0;
        }
        // Words number their columns outward from the middle, and the board from the left.
        let h = self.n / 2;
        let left_columns = left.reverse_bits() >> (SideWord::BITS as usize - h);
        let right_columns = right << (self.n - h);
        let top_columns = left_columns | right_columns;
        // The mirror images, with the two words swapped, have no unit of their own.
        2 * symmetric::fixed_points(self.n, &[top_columns; 16], effort)
    }
}

impl<'a> HalvesCounter<'a> {
    /// All top halves of `unit`, and all bottom halves.
    fn half_lists(&self, unit: WordPair, has_centre_queen: bool) -> [HalfList<'a>; 2] {
        [false, true].map(|is_bottom| {
            let quadrants = [(false, unit.left), (true, unit.right)].map(|(is_right, in_top)| {
                let columns = if is_bottom { self.words.complement(in_top) } else { in_top };
                let corner = Corner { is_bottom, is_right };
                Quadrant { corner, kind: Kind::All, has_centre_queen, columns }
            });
            HalfList { quadrants, row_sets: self.words.of_same_size(quadrants[0].columns) }
        })
    }

    /// The weight of the solutions of an odd board that have no queen in the centre. The queens of
    /// the middle row and the middle column decide which image of such a solution is counted.
    fn crossed(&mut self, unit: WordPair, effort: Effort<'_>) -> u128 {
        let has_centre_queen = false;
        let [top, bottom] = self.half_lists(unit, has_centre_queen);
        // The queen of the middle row is on the left or on the right.
        let tops = [[Kind::Crossed, Kind::All], [Kind::All, Kind::Crossed]]
            .map(|kinds| top.with_kinds(kinds));
        let weight = if unit.left == unit.right { 4 } else { 8 };
        weight * self.matches(&tops, &[bottom], effort)
    }

    /// The weight of the solutions whose queens all stand in the four quadrants, except for a queen
    /// in the centre of an odd board.
    ///
    /// Two words *tie* if they are equal or complements. Where another word ties with the left
    /// word, several images of a solution are counted, and so each image weighs less.
    fn quartered(&mut self, unit: WordPair, effort: Effort<'_>) -> u128 {
        let words = self.words;
        let has_centre_queen = self.n % 2 == 1;
        let [top, bottom] = self.half_lists(unit, has_centre_queen);
        let tied_ranks = words.tied_ranks(unit.left);
        let right_ties = tied_ranks.contains(&words.rank(unit.right));

        // A quadrant with fewer than two queens can be its own transpose, so transposition cannot
        // break a tie. The top and bottom words are then left out of the comparison.
        if unit.left.count_ones() < 2 || unit.right.count_ones() < 2 {
            let weight = if right_ties { 2 } else { 4 };
            return weight * self.matches(&[top], &[bottom], effort);
        }

        // The solutions whose top and bottom words have at least `lowest_rank`, and do not beat
        // the left word.
        let mut count_from = |lowest_rank: u32| {
            if right_ties {
                let top = top.with_ranks(lowest_rank..tied_ranks.end, words);
                let bottom = bottom.with_ranks(lowest_rank..tied_ranks.end, words);
                return self.matches(&[top], &[bottom], effort);
            }
            // A left quadrant is counted if its columns outrank its rows. Where the rows and the
            // columns are the same word, only one of a placement and its transpose is counted.
            let counted = |list: HalfList<'a>| {
                let rank = words.rank(list.quadrants[0].columns);
                let outranked = list.with_ranks(lowest_rank..rank, words);
                let equal = list.with_ranks(rank..rank + 1, words);
                [outranked, equal.with_kinds([Kind::Leading, Kind::All])]
            };
            self.matches(&counted(top), &counted(bottom), effort)
        };
        let all = count_from(0);
        let top_and_bottom_tie = count_from(tied_ranks.start);

        // The second count is a part of the first, and is the greater only after a cancellation.
        let others = all.saturating_sub(top_and_bottom_tie);
        if right_ties { 4 * others + 2 * top_and_bottom_tie } else { 8 * others }
    }

    /// The number of pairs of a top and a bottom half that make a solution.
    fn matches(&mut self, tops: &[HalfList], bottoms: &[HalfList], effort: Effort<'_>) -> u128 {
        let [mut tops, all_bottoms] = [tops, bottoms].map(|lists| {
            let joins = lists.iter().flat_map(|list| repeat(list.quadrants).zip(list.row_sets));
            joins.peekable()
        });
        let mut matches = 0;
        while tops.peek().is_some() {
            let top_block = tops.clone();
            let mut bottoms = all_bottoms.clone();
            loop {
                // Counting uses up both blocks, so the same top block is made again each time.
                tops = top_block.clone();
                for (block, joins) in self.blocks.iter_mut().zip([&mut tops, &mut bottoms]) {
                    block.len = 0;
                    while block.len < self.block_len
                        && let Some((quadrants, &rows)) = joins.next()
                    {
                        if effort.is_cancelled() {
                            return 0;
                        }
                        self.quadrants.join(quadrants, rows, block);
                    }
                }
                let width = self.quadrants.diagonals.width();
                matches += u128::from(self.pairs.count(&mut self.blocks, width, effort));
                if bottoms.peek().is_none() {
                    break;
                }
            }
        }
        matches
    }
}
