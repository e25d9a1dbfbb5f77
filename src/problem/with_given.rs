//! From the columns of the open rows to a whole placement, and back.

use super::Problem;
use crate::board::squares;

/// A placement that has a problem's given queens, and whose open rows are being filled in. The
/// *depth* of an open row is the number of open rows above it.
#[derive(Clone)]
pub(crate) struct WithGiven {
    /// The number of the open row at each depth.
    open_rows: Vec<usize>,
    placement: Vec<usize>,
}

impl WithGiven {
    pub(crate) fn new(problem: &Problem) -> Self {
        let open_rows = (0..problem.size).filter(|&row| !problem.is_given(row)).collect();
        Self { open_rows, placement: problem.given_placement() }
    }

    #[inline]
    pub(crate) fn placement(&self) -> &[usize] {
        &self.placement
    }

    /// Puts queens in these `columns` of the open rows from `depth` on.
    #[inline(never)]
    pub(crate) fn fill(&mut self, depth: usize, columns: &[usize]) {
        for (&row, &column) in self.open_rows[depth..].iter().zip(columns) {
            self.placement[row] = column;
        }
    }
}

impl Problem {
    /// The columns that `placement` has in the open rows.
    pub(crate) fn open_columns(&self, placement: &[usize]) -> Vec<usize> {
        let open = squares(placement).filter(|queen| !self.is_given(queen.row));
        open.map(|queen| queen.column).collect()
    }

    /// The columns of the first rows, as far as the given queens and the `open_columns` reach.
    pub(crate) fn first_rows(&self, open_columns: &[usize]) -> Vec<usize> {
        let mut open_columns = open_columns.iter().copied();
        let given_column = |row| Some(self.queen_in(row)?.column);
        (0..self.size).map_while(|row| given_column(row).or_else(|| open_columns.next())).collect()
    }
}
