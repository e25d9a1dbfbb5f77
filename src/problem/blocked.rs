//! The blocked squares of a problem, stored so that millions of them are small and quick to look up.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::table::Table;
use crate::bits::ones;
use crate::board::Square;

/// The squares in one cell of the table.
const CELL: usize = u32::BITS as usize;

/// A set of squares. Memory grows with the number of squares, up to a bit for each square of the
/// board. Every square that is passed in must be on the board.
#[derive(Clone)]
pub(super) struct BlockedSquares {
    size: usize,
    count: usize,
    /// A bit for each square. Each row starts a new cell.
    bits: Table,
}

impl BlockedSquares {
    pub(super) fn new(size: usize) -> Self {
        Self { size, count: 0, bits: Table::new(size as u64 * size.div_ceil(CELL) as u64) }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        (self.bits.get(self.cell_of(square)) >> (square.column % CELL)) & 1 == 1
    }

    pub(super) fn insert(&mut self, square: Square) {
        if !self.contains(square) {
            self.count += 1;
            self.bits.toggle(self.cell_of(square), 1 << (square.column % CELL));
        }
    }

    /// All the squares, row by row.
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        self.in_rows(0..self.size)
    }

    /// The squares in `rows`, row by row.
    pub(super) fn in_rows(&self, rows: Range<usize>) -> impl Iterator<Item = Square> + '_ {
        let width = self.cells_per_row();
        let cells = self.bits.nonzero(rows.start as u64 * width..rows.end as u64 * width);
        cells.flat_map(move |(index, cell)| {
            let row = (index / width) as usize;
            let first_column = (index % width) as usize * CELL;
            ones(cell).map(move |offset| Square { row, column: first_column + offset })
        })
    }

    #[inline]
    fn cells_per_row(&self) -> u64 {
        self.size.div_ceil(CELL) as u64
    }

    /// The index of the cell that has the bit for `square`.
    #[inline]
    fn cell_of(&self, square: Square) -> u64 {
        square.row as u64 * self.cells_per_row() + (square.column / CELL) as u64
    }
}

// Equality, hashing and `Debug` look only at the squares, and not at the form of the table.

impl PartialEq for BlockedSquares {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.iter().eq(other.iter())
    }
}

impl Eq for BlockedSquares {}

impl Hash for BlockedSquares {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.count.hash(state);
        self.iter().for_each(|square| square.hash(state));
    }
}

impl fmt::Debug for BlockedSquares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
