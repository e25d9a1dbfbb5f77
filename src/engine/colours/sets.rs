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
    size: u32,
    /// Four words: the least 0, 1, 2 and 3 columns of `word`. Unlike an array, they fit a register.
    least: u64,
    /// The next subset, or 0 after the last.
    next: u32,
}

impl Subsets {
    /// The subsets of `word` that have `size` columns, which is from 1 to 4.
    #[inline(always)]
    pub(super) fn new(word: u32, size: usize) -> Self {
        debug_assert!((1..=4).contains(&size));
        let mut least = 0;
        let mut rest = word;
        for columns in 1..4 {
            rest &= rest.wrapping_sub(1);
            least |= u64::from(word ^ rest) << (columns * WORD_BITS);
        }
        let mut subsets = Self { word, size: size as u32, least, next: 0 };
        if subsets.size <= word.count_ones() {
            let fewer = subsets.least_columns(subsets.size - 1);
            subsets.next = fewer | lowest_bit(word ^ fewer);
        }
        subsets
    }

    /// Whether all subsets have been yielded.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.next == 0
    }

    /// The least so many `columns` of the word, up to 3.
    #[inline(always)]
    fn least_columns(&self, columns: u32) -> u32 {
        u32::from((self.least >> (columns * WORD_BITS)) as u16)
    }
}

impl Iterator for Subsets {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        let subset = self.next;
        // The lowest run of columns gives way to the column above it...
        self.next = (subset | !self.word).wrapping_add(lowest_bit(subset)) & self.word;
        // ...and the least columns make up the number.
        if self.next != 0 {
            self.next |= self.least_columns(self.size - self.next.count_ones());
        }
        Some(subset)
    }
}

#[inline(always)]
fn lowest_bit(word: u32) -> u32 {
    word & word.wrapping_neg()
}
