//! Iterators over the columns of a word, and over its subsets.

use super::product::WORD_BITS;

/// The columns of a word, from the least up.
pub(super) struct Columns(pub(super) u32);

impl Iterator for Columns {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        // The remainder changes nothing, but spares the check of bounds when this is an index.
        let column = self.0.trailing_zeros() % WORD_BITS;
        self.0 &= self.0 - 1;
        Some(column as usize)
    }
}

/// The subsets of a word that have a given number of columns, from the least up.
pub(super) struct Subsets {
    word: u32,
    /// The least subset that has so many columns fewer than the given number.
    least: [u32; Self::MAX_SIZE + 1],
    next: Option<u32>,
}

impl Subsets {
    pub(super) const MAX_SIZE: usize = 4;

    #[inline(always)]
    pub(super) fn new(word: u32, size: usize) -> Self {
        let mut least = [0; Self::MAX_SIZE + 1];
        let mut rest = word;
        for fewer in (0..size).rev() {
            rest &= rest.wrapping_sub(1);
            least[fewer] = word ^ rest;
        }
        Self { word, least, next: (size <= word.count_ones() as usize).then_some(least[0]) }
    }
}

impl Iterator for Subsets {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let subset = self.next?;
        // The lowest run of columns gives way to the column above it...
        let lowest = subset & subset.wrapping_neg();
        let carried = (subset | !self.word).wrapping_add(lowest) & self.word;
        // ...and the least columns make up the number.
        let next = carried | self.least[carried.count_ones() as usize];
        self.next = (carried != 0).then_some(next);
        Some(subset)
    }
}
