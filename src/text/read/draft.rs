//! The rows of a grid that is still being read, and the checks on their shape.

use itertools::Itertools;

use super::fault::Position;
use super::grid::Grid;
use super::row::Row;
use crate::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// Rows, and where each starts. Until a sure row has come, they may all be comments.
#[derive(Debug, Default)]
pub(super) struct Draft {
    rows: Vec<(Position, Row)>,
}

impl Draft {
    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn retain(&mut self, belongs: impl Fn(&Row) -> bool) {
        self.rows.retain(|(_, row)| belongs(row));
    }

    /// Adds a row to a grid of this size.
    pub(super) fn push(&mut self, start: Position, row: Row, size: usize) -> Result<(), Error> {
        let found = row.width();
        if found != size {
            return Err(start.error(format_args!(
                "expected a row of {size} squares like those above, found {found}"
            )));
        }
        self.rows.push((start, row));
        Ok(())
    }

    /// Adds what may be a comment. Such lines are a grid after all if they make an evenly spaced
    /// square, as when the whole first column is `#`.
    pub(super) fn push_doubtful(&mut self, start: Position, row: Row) -> Option<Grid> {
        if self.rows.len() == 2 * MAX_PICTURE_SIZE {
            self.rows.drain(..MAX_PICTURE_SIZE);
        }
        let size = row.width();
        self.rows.push((start, row));
        let first = self.rows.len().checked_sub(size)?;
        let rows = &self.rows[first..];
        let is_square = size > 1 && rows.iter().all(|(_, row)| row.width() == size);
        let is_banner = || rows.iter().flat_map(|(_, row)| &row.marks).all(|&mark| mark == b'#');
        (is_square && steps(rows).all_equal() && !is_banner())
            .then(|| Grid(self.rows.split_off(first)))
    }

    /// Whether the rows could be something else than one grid, which the next row would show.
    pub(super) fn depends_on_next_row(&self) -> bool {
        self.height() == 1 || !steps(&self.rows).all_equal()
    }

    /// Refuses two mistakes that would otherwise pass for boards.
    pub(super) fn check_next_row(&self, next: Position, row: &Row) -> Result<(), Error> {
        let (first, last) = (self.rows[0].0, self.rows[self.height() - 1].0);
        // Queens that only spaces put in their columns, which would each be a board of size 1.
        if self.height() == 1
            && row.width() == 1
            && next.line > last.line
            && next.column != last.column
        {
            return Err(first.error(
                "this is either a 1×1 board or a row with blank squares, so put a dot on each empty square",
            ));
        }
        // A grid that lacks rows, and has made them up from the grid after the blank line.
        match steps(&self.rows).position(|step| step > 1) {
            Some(gap) if next.line == last.line + 1 => {
                Err(self.wrong_height(gap + 1, self.height()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn finish(self, size: usize) -> Result<Grid, Error> {
        if self.height() == size {
            Ok(Grid(self.rows))
        } else {
            Err(self.wrong_height(self.height(), size))
        }
    }

    fn wrong_height(&self, found: usize, size: usize) -> Error {
        self.rows[0]
            .0
            .error(format_args!("expected {size} rows in this grid of width {size}, found {found}"))
    }
}

/// How many lines each row is below the one before.
fn steps(rows: &[(Position, Row)]) -> impl Iterator<Item = u64> {
    rows.windows(2).map(|pair| pair[1].0.line - pair[0].0.line)
}
