//! A long array of small numbers that costs nothing where it is zero.

use std::collections::BTreeMap;

use itertools::Either;

/// A table becomes an array once one cell in this many is set. A larger number is quicker to fill,
/// and takes more memory for each cell that is set at that moment: four bytes times this.
const SPARSENESS: usize = 32;

/// Cells that start as zero. Memory grows with the number that have been set, not with the length.
#[derive(Clone)]
pub(super) enum Table {
    /// Holds the cells that are not zero.
    Sparse { length: usize, cells: BTreeMap<u32, u32> },
    /// Holds them all. Out of order, a tree of a million is ten times slower to fill.
    Dense(Vec<u32>),
}

impl Table {
    /// `length` must fit in 32 bits, and every index must be below it.
    pub(super) fn new(length: usize) -> Self {
        Self::Sparse { length, cells: BTreeMap::new() }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> u32 {
        match self {
            Self::Sparse { cells, .. } => cells.get(&(index as u32)).copied().unwrap_or(0),
            Self::Dense(cells) => cells[index],
        }
    }

    /// Flips some bits of a cell.
    #[inline]
    pub(super) fn toggle(&mut self, index: usize, bits: u32) {
        match self {
            Self::Dense(cells) => cells[index] ^= bits,
            Self::Sparse { length, cells } => {
                let cell = cells.entry(index as u32).or_default();
                *cell ^= bits;
                if *cell == 0 {
                    cells.remove(&(index as u32));
                } else if cells.len() >= *length / SPARSENESS {
                    let mut dense = vec![0; *length];
                    cells.iter().for_each(|(&index, &cell)| dense[index as usize] = cell);
                    *self = Self::Dense(dense);
                }
            }
        }
    }

    /// The cells that are not zero, with their indices, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        match self {
            Self::Sparse { cells, .. } => {
                Either::Left(cells.iter().map(|(&index, &cell)| (index as usize, cell)))
            }
            Self::Dense(cells) => {
                Either::Right(cells.iter().copied().enumerate().filter(|&(_, cell)| cell != 0))
            }
        }
    }
}
