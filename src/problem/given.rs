//! The given queens of a problem, stored so that a million of them are cheap.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::board::{Diagonal, Line, MAX_SIZE, Square};

/// Queens, none of which attacks another. Memory grows with their number, whatever the size.
///
/// Every line, and so every square, that is passed in must be on a board.
#[derive(Clone, Default)]
pub(super) struct GivenQueens {
    /// The column of the queen in each row that has one.
    columns: BTreeMap<u32, u32>,
    /// A [`bit`] for each line that has a queen. Words of zero are left out. On a crowded board
    /// neighbouring lines share a word, which keeps the table within the CPU's cache.
    held: HashMap<u32, u32>,
}

impl GivenQueens {
    pub(super) fn len(&self) -> usize {
        self.columns.len()
    }

    /// From the top row down.
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let square = |(&row, &column)| Square { row: row as usize, column: column as usize };
        self.columns.iter().map(square)
    }

    pub(super) fn in_row(&self, row: usize) -> Option<Square> {
        self.columns.get(&(row as u32)).map(|&column| Square { row, column: column as usize })
    }

    pub(super) fn hold(&self, line: Line) -> bool {
        let (word, mask) = bit(line);
        self.held.get(&word).is_some_and(|bits| bits & mask != 0)
    }

    /// The queen on `line`. Finding her may take a look at all of them, but finding none is quick.
    pub(super) fn on(&self, line: Line) -> Option<Square> {
        match line {
            _ if !self.hold(line) => None,
            Line::Row { row } => self.in_row(row),
            _ => self.iter().find(|queen| queen.lines().contains(&line)),
        }
    }

    /// Adds a queen that shares no line with the others.
    pub(super) fn insert(&mut self, queen: Square) {
        self.columns.insert(queen.row as u32, queen.column as u32);
        self.toggle(queen);
    }

    /// Takes away one of the queens.
    pub(super) fn remove(&mut self, queen: Square) {
        self.columns.remove(&(queen.row as u32));
        self.toggle(queen);
    }

    fn toggle(&mut self, queen: Square) {
        for (word, mask) in queen.lines().map(bit) {
            let bits = self.held.entry(word).or_default();
            *bits ^= mask;
            if *bits == 0 {
                self.held.remove(&word);
            }
        }
    }
}

/// The word and the mask of a line, among all lines of the largest board.
fn bit(line: Line) -> (u32, u32) {
    const { assert!(6 * MAX_SIZE <= u32::MAX as usize) };
    let index = match line {
        Line::Row { row } => row,
        Line::Column { column } => MAX_SIZE + column,
        Line::Diagonal { diagonal: Diagonal::Sum(sum) } => 2 * MAX_SIZE + sum,
        Line::Diagonal { diagonal: Diagonal::Difference(difference) } => {
            (5 * MAX_SIZE).wrapping_add_signed(difference)
        }
    } as u32;
    (index / u32::BITS, 1 << (index % u32::BITS))
}

impl FromIterator<Square> for GivenQueens {
    fn from_iter<I: IntoIterator<Item = Square>>(queens: I) -> Self {
        let mut given = Self::default();
        queens.into_iter().for_each(|queen| given.insert(queen));
        given
    }
}

// The lines follow from the queens, so these look only at the queens.

impl PartialEq for GivenQueens {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}

impl Eq for GivenQueens {}

impl Hash for GivenQueens {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.columns.hash(state);
    }
}

impl fmt::Debug for GivenQueens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
