//! The constraints of a problem, stored so that millions of them are small and quick to look up.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::table::{NumberSet, Table};
use crate::board::{Diagonal, Line, Numbering, Square};

/// Memory grows with the number of constraints, whatever the size of the board. Every line and square
/// that is passed in must be on the board, and no constraint may contradict another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Constraints {
    size: usize,
    /// For each row that has a given queen, her column plus one.
    columns: Table,
    /// The four lines of each given queen, by their [`Numbering`].
    held: NumberSet,
    /// The excluded diagonals, by the same numbers.
    excluded: NumberSet,
    /// The blocked squares, numbered row by row.
    blocked: NumberSet,
}

impl Constraints {
    pub(super) fn new(size: usize) -> Self {
        let lines = || NumberSet::new(Numbering::new(size).len() as u64);
        let columns = Table::new(size as u64);
        let blocked = NumberSet::new((size as u64).pow(2));
        Self { size, columns, held: lines(), excluded: lines(), blocked }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.held.len() + self.excluded.len() + self.blocked.len() == 0
    }

    pub(super) fn queen_count(&self) -> usize {
        self.held.len() / 4
    }

    /// The given queens, from the top row down.
    pub(super) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        let cells = self.columns.nonzero(0..self.size as u64);
        cells.map(|(row, cell)| Square { row: row as usize, column: cell as usize - 1 })
    }

    pub(super) fn queen_in(&self, row: usize) -> Option<Square> {
        let column = self.columns.get(row as u64).checked_sub(1)?;
        Some(Square { row, column: column as usize })
    }

    /// Whether a given queen stands on `line`.
    pub(super) fn is_held(&self, line: Line) -> bool {
        self.held.contains(self.line_number(line))
    }

    /// Adds `queen` if she is absent, and lifts her if she is present.
    pub(super) fn toggle_queen(&mut self, queen: Square) {
        let is_new = self.queen_in(queen.row).is_none();
        self.columns.toggle(queen.row as u64, queen.column as u32 + 1);
        for line in queen.lines() {
            self.held.set(self.line_number(line), is_new);
        }
    }

    /// The excluded diagonals: sums, then differences, each in rising order.
    pub(super) fn excluded(&self) -> impl Iterator<Item = Diagonal> + '_ {
        let lines = Numbering::new(self.size);
        let numbers = self.excluded.among(0..lines.len() as u64);
        numbers.map(move |number| lines.diagonal(number as usize))
    }

    pub(super) fn is_excluded(&self, diagonal: Diagonal) -> bool {
        self.excluded.contains(self.line_number(Line::Diagonal { diagonal }))
    }

    pub(super) fn exclude(&mut self, diagonal: Diagonal) {
        self.excluded.set(self.line_number(Line::Diagonal { diagonal }), true);
    }

    pub(super) fn blocked_count(&self) -> usize {
        self.blocked.len()
    }

    /// The blocked squares in `rows`, row by row.
    pub(super) fn blocked(&self, rows: Range<usize>) -> impl Iterator<Item = Square> + '_ {
        let size = self.size as u64;
        let numbers = self.blocked.among(rows.start as u64 * size..rows.end as u64 * size);
        let (mut row, mut start) = (0, 0);
        numbers.map(move |number| {
            // A division for each square would take most of the time.
            if number - start >= size {
                row = number / size;
                start = row * size;
            }
            Square { row: row as usize, column: (number - start) as usize }
        })
    }

    #[inline]
    pub(super) fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(self.square_number(square))
    }

    pub(super) fn block(&mut self, square: Square) {
        self.blocked.set(self.square_number(square), true);
    }

    fn line_number(&self, line: Line) -> u64 {
        Numbering::new(self.size).of(line) as u64
    }

    #[inline]
    fn square_number(&self, square: Square) -> u64 {
        square.row as u64 * self.size as u64 + square.column as u64
    }
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraints")
            .field("queens", &self.queens().collect_vec())
            .field("blocked", &self.blocked(0..self.size).collect_vec())
            .field("excluded", &self.excluded().collect_vec())
            .finish()
    }
}
