//! The given queens of a problem, stored so that a million queens are cheap.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::table::Table;
use crate::board::{Line, Numbering, Square};

/// Queens, none of which attacks another. Memory grows with the number of queens, whatever the
/// size of the board.
///
/// Every line and square that is passed in must be on the board.
#[derive(Clone)]
pub(super) struct GivenQueens {
    size: usize,
    count: usize,
    /// For each row that has a queen, her column plus one. A table's other cells are zero.
    columns: Table,
    /// A bit for each line that has a queen, in the order of the board's [`Numbering`].
    held: Table,
}

impl GivenQueens {
    pub(super) fn new(size: usize) -> Self {
        let columns = Table::new(size as u64);
        let held = Table::new(Numbering::new(size).len().div_ceil(32) as u64);
        Self { size, count: 0, columns, held }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// The queens, from the top row down.
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let cells = self.columns.nonzero(0..self.size as u64);
        cells.map(|(row, cell)| Square { row: row as usize, column: cell as usize - 1 })
    }

    pub(super) fn in_row(&self, row: usize) -> Option<Square> {
        let column = self.columns.get(row as u64).checked_sub(1)?;
        Some(Square { row, column: column as usize })
    }

    /// Whether a queen stands on `line`.
    pub(super) fn hold(&self, line: Line) -> bool {
        let index = self.index(line);
        (self.held.get(index / 32) >> (index % 32)) & 1 == 1
    }

    /// The queen on `line`. Finding her may take a look at every queen, but an empty line is quick.
    pub(super) fn on(&self, line: Line) -> Option<Square> {
        if !self.hold(line) {
            return None;
        }
        match line {
            Line::Row { row } => self.in_row(row),
            _ => self.iter().find(|queen| queen.lines().contains(&line)),
        }
    }

    /// Adds a queen that shares no line with any other queen.
    pub(super) fn insert(&mut self, queen: Square) {
        self.count += 1;
        self.toggle(queen);
    }

    /// Takes away `queen`, who must have been inserted.
    pub(super) fn remove(&mut self, queen: Square) {
        self.count -= 1;
        self.toggle(queen);
    }

    /// Enters `queen` in both tables if she is absent, and erases her if she is present.
    fn toggle(&mut self, queen: Square) {
        self.columns.toggle(queen.row as u64, queen.column as u32 + 1);
        for line in queen.lines() {
            let index = self.index(line);
            self.held.toggle(index / 32, 1 << (index % 32));
        }
    }

    /// The number of the bit for `line` in `held`, whose cells have 32 bits each.
    fn index(&self, line: Line) -> u64 {
        Numbering::new(self.size).of(line) as u64
    }
}

// Whether a table is sparse or dense depends on what was placed and lifted in the past. So equality,
// hashing and `Debug` look only at the queens.

impl PartialEq for GivenQueens {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.iter().eq(other.iter())
    }
}

impl Eq for GivenQueens {}

impl Hash for GivenQueens {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.count.hash(state);
        self.iter().for_each(|queen| queen.hash(state));
    }
}

impl fmt::Debug for GivenQueens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
