//! The columns of listed solutions, packed so that they sort as placements do.

use std::mem;

use super::nodes::Width;
use super::search::Node;
use crate::bits::ones;

/// The most rows that a path can describe: as many of the widest columns as fit the two words in
/// which the search builds it, and the last row.
pub(crate) const MAX_LISTED_ROWS: usize = 2 * Width::Wide.columns_in_word() + 1;

/// A long list is sorted by this many of its leading bytes first. Few paths share them all.
const RADIX_BYTES: usize = 3;

/// Fewer paths than this are quicker to sort by comparing.
const LEAST_RADIX_PATHS: usize = 400;

/// The solutions below a node. The *path* of a solution is a number whose digits are its columns,
/// from the top row down. It lacks the last column, which is the one that is left over.
#[derive(Clone, Default)]
pub(crate) struct Paths {
    paths: Vec<u64>,
    /// Where a sort moves the paths to and fro.
    spare: Vec<u64>,
    /// The number of digits in a path, and the bits of each.
    digits: usize,
    column_bits: u32,
    /// The sum of all columns of a solution.
    column_sum: usize,
}

// Unoptimised builds run these for every solution, and there `while` is far quicker than `for`.
impl Paths {
    /// Starts a new list, of the solutions below `node`, which has so many `rows` to fill.
    pub(super) fn clear(&mut self, node: Node, rows: usize) {
        assert!(rows <= MAX_LISTED_ROWS);
        self.digits = rows - 1;
        self.paths.clear();
        self.column_bits = Width::of(node).column_bits();
        self.column_sum = ones(node.vacant).sum();
    }

    pub(crate) fn len(&self) -> usize {
        self.paths.len()
    }

    /// Adds the path of `queens`, each of which is a single bit.
    pub(super) fn push(&mut self, queens: &[u32]) {
        let mut path = 0;
        let mut depth = 0;
        while depth < queens.len() {
            path = path << self.column_bits | queens[depth].trailing_zeros() as u64;
            depth += 1;
        }
        self.paths.push(path);
    }

    /// Adds paths from their words. A `high` word has the first digits, and the lowest bits of its
    /// `low` word have those that did not fit.
    #[inline(always)]
    pub(super) fn extend(&mut self, width: Width, high: &[u32], low: &[u32]) {
        let low_bits =
            self.digits.saturating_sub(width.columns_in_word()) as u32 * width.column_bits();
        let join =
            |(&high, &low)| u64::from(high) << low_bits | u64::from(low) & ((1 << low_bits) - 1);
        let start = self.len();
        self.paths.resize(start + high.len(), 0);
        for (path, words) in self.paths[start..].iter_mut().zip(high.iter().zip(low)) {
            *path = join(words);
        }
    }

    /// A long list takes a radix sort, which is twice as quick.
    pub(super) fn sort(&mut self) {
        if self.len() < LEAST_RADIX_PATHS {
            return self.paths.sort_unstable();
        }
        let unused_bits = u64::BITS - self.digits as u32 * self.column_bits;
        let byte =
            |path: u64, index: usize| usize::from((path << unused_bits).to_be_bytes()[index]);
        let mut counts = [[0_u32; 256]; RADIX_BYTES];
        for &path in &self.paths {
            (0..RADIX_BYTES).for_each(|index| counts[index][byte(path, index)] += 1);
        }
        self.spare.resize(self.len(), 0);
        for (index, places) in counts.iter_mut().enumerate().rev() {
            // The paths that have one byte go after all those that have a lesser byte.
            places.iter_mut().fold(0, |before, count| before + mem::replace(count, before));
            let spare = &mut self.spare[..];
            for &path in &self.paths {
                let place = &mut places[byte(path, index)];
                spare[*place as usize] = path;
                *place += 1;
            }
            mem::swap(&mut self.paths, &mut self.spare);
        }
        // An insertion sort settles the paths that share those bytes.
        let paths = &mut self.paths[..];
        for mut index in 1..paths.len() {
            while index > 0 && paths[index - 1] > paths[index] {
                paths.swap(index - 1, index);
                index -= 1;
            }
        }
    }

    /// Starts `columns` with those of the path at `index`, one for each row that was listed. It may
    /// overwrite others, up to [`MAX_LISTED_ROWS`] in all.
    #[inline(always)]
    pub(crate) fn unpack(&self, index: usize, columns: &mut [usize]) {
        if self.column_bits == const { Width::Narrow.column_bits() } {
            self.unpack_digits::<{ Width::Narrow.column_bits() }>(index, columns);
        } else {
            self.unpack_digits::<{ Width::Wide.column_bits() }>(index, columns);
        }
    }

    /// Pads the path with zeros to the most digits, so that the loop unrolls into constant shifts.
    #[inline(always)]
    fn unpack_digits<const BITS: u32>(&self, index: usize, columns: &mut [usize]) {
        let digits = if cfg!(optimised) { MAX_LISTED_ROWS - 1 } else { self.digits };
        let mut path = self.paths[index] << (BITS as usize * (digits - self.digits));
        let columns = &mut columns[..digits + 1];
        let mut left_over = self.column_sum;
        let mut depth = digits;
        while depth > 0 {
            let column = path as usize & const { (1 << BITS) - 1 };
            depth -= 1;
            columns[depth] = column;
            left_over -= column;
            path >>= BITS;
        }
        columns[self.digits] = left_over;
    }
}
