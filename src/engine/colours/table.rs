//! The numbers of a colour's placements, for a *block* of odd words.
//!
//! A table has a cell for each pair of an even and an odd word. Each even word has a *row*, and the
//! odd words come in *groups* of 16. The cells of one group in one row are a [`CacheLine`].

use super::product::{ColumnWord, EVEN, ODD, Product};
use crate::simd::{Simd, Vector};

/// The lanes of a [`CacheLine`], and so the odd words in a group.
pub(super) const LINE: usize = 16;

/// The most cells of a table.
pub(super) const MAX_CELLS: usize = 1 << 18;

/// The most vectors in a [`CacheLine`].
pub(super) const MAX_VECTORS: usize = 2;

/// The number of vectors in a [`CacheLine`]. This does not compile for a kernel with under eight lanes.
#[inline(always)]
pub(super) const fn vectors_in_line<S: Simd>() -> usize {
    const { assert!(LINE.is_multiple_of(S::LANES) && LINE / S::LANES <= MAX_VECTORS) };
    LINE / S::LANES
}

/// As many lanes as a cache line has.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct CacheLine(pub(super) [u32; LINE]);

impl CacheLine {
    pub(super) const ZERO: Self = Self([0; LINE]);
}

/// Which even word has which row.
#[derive(Default)]
pub(super) struct TableRows {
    /// The even words that may have a weight with some odd word. Word i has row i + 1.
    wanted: Vec<ColumnWord>,
    /// The other even words.
    unwanted: Vec<ColumnWord>,
    /// The row of each even word, by its white columns.
    rows: Vec<u16>,
    /// The open even columns.
    open: u32,
}

impl TableRows {
    /// The row that all other even words share. It takes any counts that nobody needs.
    pub(super) const UNWANTED: u16 = 0;

    /// Starts afresh on the even words of a product.
    #[inline(never)]
    pub(super) fn prepare(&mut self, product: &Product<'_>) {
        // A weight only grows with each part of a key, so no odd word gives more than this one.
        let mut greatest = ColumnWord { columns: [0; 2], keys: [0; 2], images: 1 };
        for odd in product.words[ODD] {
            greatest.keys = [0, 1].map(|part| greatest.keys[part].max(odd.keys[part]));
        }
        self.open = product.open[EVEN];
        self.rows.resize(self.open as usize + 1, Self::UNWANTED);
        self.wanted.clear();
        self.unwanted.clear();
        for even in product.words[EVEN] {
            // Bit planes need the mirror image of each word to have a row too.
            let row = if product.is_mirrored || product.weight(even, &greatest) > 0 {
                self.wanted.push(*even);
                self.wanted.len() as u16
            } else {
                self.unwanted.push(*even);
                Self::UNWANTED
            };
            self.rows[usize::from(even.columns[0])] = row;
        }
    }

    /// The number of rows.
    pub(super) fn rows(&self) -> usize {
        self.wanted.len() + 1
    }

    /// The words that have a row of their own, from row 1 on.
    pub(super) fn wanted(&self) -> &[ColumnWord] {
        &self.wanted
    }

    pub(super) fn unwanted(&self) -> &[ColumnWord] {
        &self.unwanted
    }

    /// The row of the even word in which a colour has these columns.
    pub(super) fn row(&self, colour: usize, columns: u32) -> u16 {
        let white = if colour == 0 { columns } else { self.open ^ columns };
        self.rows[white as usize]
    }
}

#[derive(Default)]
pub(super) struct CountTable {
    /// All rows of the first group, then all of the second, and so on.
    lines: Vec<CacheLine>,
    rows: usize,
    odd_words: usize,
}

impl CountTable {
    /// Starts afresh with 0 in every cell, for a block of so many odd words.
    #[inline(never)]
    pub(super) fn reset(&mut self, layout: &TableRows, odd_words: usize) {
        self.rows = layout.rows();
        self.odd_words = odd_words;
        let len = self.rows * odd_words.div_ceil(LINE);
        self.lines.clear();
        // Room that is never used takes no memory, but outgrown room would.
        self.lines.reserve_exact(MAX_CELLS / LINE);
        self.lines.resize(len, CacheLine::ZERO);
    }

    pub(super) fn odd_words(&self) -> usize {
        self.odd_words
    }

    /// The lines of one group, by their rows.
    #[inline(always)]
    pub(super) fn group_mut(&mut self, group: usize) -> &mut [CacheLine] {
        &mut self.lines[group * self.rows..][..self.rows]
    }

    /// Multiplies each cell by [`Product::weight`] of its two words.
    #[inline(always)]
    pub(super) fn weigh<S: Simd>(
        &mut self,
        simd: S,
        threshold: u32,
        layout: &TableRows,
        block: &[ColumnWord],
    ) {
        for (lines, group) in self.lines.chunks_mut(self.rows).zip(block.chunks(LINE)) {
            // A cell counts if its key reaches the threshold, and again if it reaches the next
            // number. The parts of a key share no bit, so they can be added, and those two numbers
            // taken off the odd word's parts beforehand.
            let mut margins = [[CacheLine::ZERO; 2]; 2];
            let mut doubled = CacheLine::ZERO;
            for (lane, odd) in group.iter().enumerate() {
                for (least, margins) in (threshold..).zip(&mut margins) {
                    margins[0].0[lane] = odd.keys[0].wrapping_sub(least);
                    margins[1].0[lane] = odd.keys[1].wrapping_sub(least);
                }
                doubled.0[lane] = if odd.images == 2 { u32::MAX } else { 0 };
            }
            lines[usize::from(TableRows::UNWANTED)] = CacheLine::ZERO;
            for lane in (0..group.len()).step_by(S::LANES) {
                let doubled = simd.load(&doubled.0[lane..]);
                for (CacheLine(line), even) in lines[1..].iter_mut().zip(&layout.wanted) {
                    let cells = simd.load(&line[lane..]);
                    let cells = cells.wrapping_add(cells & doubled);
                    let mut weighted = simd.splat(0);
                    for [CacheLine(first), CacheLine(second)] in &margins {
                        let first =
                            simd.load(&first[lane..]).wrapping_add(simd.splat(even.keys[0]));
                        let second =
                            simd.load(&second[lane..]).wrapping_add(simd.splat(even.keys[1]));
                        // Keys are less than 2³¹, so the top bit of a margin is its sign.
                        let reaches = (first | second).shr(31).zero_lanes();
                        weighted = weighted.wrapping_add(cells & reaches);
                    }
                    weighted.store(&mut line[lane..]);
                }
            }
        }
    }

    /// The sum of the products of the cells of two tables.
    #[inline(always)]
    pub(super) fn multiply(&self, other: &Self) -> u128 {
        // A product can fill 64 bits, so its halves are added up apart.
        let mut low = [0_u64; LINE / 2];
        let mut high = [0_u64; LINE / 2];
        for (first, second) in self.lines.iter().zip(&other.lines) {
            // Otherwise the compiler makes each vector from four lines, an element at a time.
            let [CacheLine(first), CacheLine(second)] = std::hint::black_box([first, second]);
            for half in [0, LINE / 2] {
                for lane in 0..LINE / 2 {
                    let product = u64::from(first[half + lane]) * u64::from(second[half + lane]);
                    low[lane] += product & u64::from(u32::MAX);
                    high[lane] += product >> u32::BITS;
                }
            }
        }
        u128::from(low.iter().sum::<u64>()) + (u128::from(high.iter().sum::<u64>()) << u32::BITS)
    }
}
