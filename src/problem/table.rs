//! A long array of small numbers that takes no memory where it is zero.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Either;

use crate::bits::ones;

/// A table becomes an array once one cell in this many is set. A larger number is quicker to fill,
/// and takes more memory for each cell that is set at that moment: four bytes times this number.
const SPARSENESS: u64 = 32;

/// Cells that start as zero. Memory grows with the number of cells that have been set, and not with
/// the length, which may be more than memory could hold.
#[derive(Clone)]
pub(super) enum Table {
    /// Holds only the cells that are not zero.
    Sparse { length: u64, cells: BTreeMap<u64, u32> },
    /// Holds every cell. Out of order, a tree of a million cells is ten times slower to fill.
    Dense(Vec<u32>),
}

impl Table {
    /// Every index that the table is given must be less than `length`.
    pub(super) fn new(length: u64) -> Self {
        Self::Sparse { length, cells: BTreeMap::new() }
    }

    #[inline]
    pub(super) fn get(&self, index: u64) -> u32 {
        match self {
            Self::Sparse { cells, .. } => get_sparse(cells, index),
            Self::Dense(cells) => cells[index as usize],
        }
    }

    /// Flips some bits of a cell.
    #[inline]
    pub(super) fn toggle(&mut self, index: u64, bits: u32) {
        match self {
            Self::Dense(cells) => cells[index as usize] ^= bits,
            Self::Sparse { length, cells } => {
                let cell = cells.entry(index).or_default();
                *cell ^= bits;
                if *cell == 0 {
                    cells.remove(&index);
                } else if cells.len() as u64 >= *length / SPARSENESS
                    && let Ok(length) = usize::try_from(*length)
                {
                    let mut dense = vec![0; length];
                    for (&index, &cell) in cells.iter() {
                        dense[index as usize] = cell;
                    }
                    *self = Self::Dense(dense);
                }
            }
        }
    }

    /// The cells at `indices` that are not zero, each after its index, in order.
    pub(super) fn nonzero(&self, indices: Range<u64>) -> impl Iterator<Item = (u64, u32)> + '_ {
        match self {
            Self::Sparse { cells, .. } => {
                Either::Left(cells.range(indices).map(|(&index, &cell)| (index, cell)))
            }
            Self::Dense(cells) => {
                let cells = cells[indices.start as usize..].iter().copied();
                Either::Right(indices.zip(cells).filter(|&(_, cell)| cell != 0))
            }
        }
    }
}

// Whether a table is sparse or dense depends on its past, so only its cells are compared and hashed.

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.nonzero(0..u64::MAX).eq(other.nonzero(0..u64::MAX))
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nonzero(0..u64::MAX).for_each(|cell| cell.hash(state));
    }
}

/// A set of numbers, with a bit of a [`Table`] for each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct NumberSet {
    len: usize,
    bits: Table,
}

impl NumberSet {
    /// Every number that the set is given must be less than `end`.
    pub(super) fn new(end: u64) -> Self {
        Self { len: 0, bits: Table::new(end.div_ceil(32)) }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn contains(&self, number: u64) -> bool {
        (self.bits.get(number / 32) >> (number % 32)) & 1 == 1
    }

    /// Puts `number` in the set, or takes it out.
    pub(super) fn set(&mut self, number: u64, is_member: bool) {
        if self.contains(number) != is_member {
            self.len = if is_member { self.len + 1 } else { self.len - 1 };
            self.bits.toggle(number / 32, 1 << (number % 32));
        }
    }

    /// The members among `numbers`, in rising order.
    pub(super) fn among(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> + '_ {
        let cells = self.bits.nonzero(numbers.start / 32..numbers.end.div_ceil(32));
        let members = cells.flat_map(|(at, cell)| ones(cell).map(move |bit| 32 * at + bit as u64));
        members.filter(move |member| numbers.contains(member))
    }
}

/// The search of a tree stays out of line, which keeps the loops that look up squares small.
#[inline(never)]
fn get_sparse(cells: &BTreeMap<u64, u32>, index: u64) -> u32 {
    cells.get(&index).copied().unwrap_or(0)
}
