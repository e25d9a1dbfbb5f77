//! The constraints of a problem, stored so that millions of them are small and quick to look up.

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

    /// The first given queen from `row` down.
    pub(super) fn queen_from(&self, row: usize) -> Option<Square> {
        let (row, cell) = self.columns.first_nonzero(row as u64..self.size as u64)?;
        Some(Square { row: row as usize, column: cell as usize - 1 })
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

    /// The excluded diagonal that comes after `last`, or else the first.
    pub(super) fn excluded_after(&self, last: Option<Diagonal>) -> Option<Diagonal> {
        let lines = Numbering::new(self.size);
        let start = last.map_or(0, |diagonal| self.line_number(Line::Diagonal { diagonal }) + 1);
        Some(lines.diagonal(self.excluded.first(start..lines.len() as u64)? as usize))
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

    /// The first blocked square from `start` on, row by row, that is above the row `end`.
    pub(super) fn blocked_from(&self, start: Square, end: usize) -> Option<Square> {
        let size = self.size as u64;
        let number = self.blocked.first(self.square_number(start)..end as u64 * size)?;
        Some(Square { row: (number / size) as usize, column: (number % size) as usize })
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
