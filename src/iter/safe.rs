//! Which squares are safe, so that the stack does not have to know.

use crate::board::Square;
use crate::engine::RowMasks;
use crate::kernel::MAX_WIDTH;
use crate::problem::{OpenSquares, Problem};

/// The squares that a problem and some queens leave. A *depth* counts the open rows from the top.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a small board must not wait for an allocation")]
pub(super) enum SafeSquares {
    /// A row fits a word, so its safe squares are found all at once.
    Narrow {
        rows: RowMasks,
        /// A bit for each line that has a queen: her column, row + column, and 31 − row + column.
        taken: [u64; 3],
    },
    /// Squares are tested one by one. Their O(n) memory is taken only when it is needed.
    Wide { problem: Problem, open: Option<Box<OpenSquares>> },
}

impl SafeSquares {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        if problem.size() <= MAX_WIDTH {
            Self::Narrow { rows: RowMasks::new(problem), taken: [0; 3] }
        } else {
            Self::Wide { problem: problem.clone(), open: None }
        }
    }

    /// The number of open rows.
    #[inline]
    pub(super) fn rows(&self) -> usize {
        match self {
            Self::Narrow { rows, .. } => rows.len(),
            Self::Wide { problem, .. } => problem.open_rows(),
        }
    }

    /// The leftmost safe column at `depth`, from `first` on.
    #[inline]
    pub(super) fn first(&mut self, depth: usize, first: usize) -> Option<usize> {
        match self {
            Self::Narrow { rows, taken: [columns, sums, differences] } => {
                let row = rows.at(depth);
                let attacked = *columns | *sums >> row.number | *differences >> (31 - row.number);
                let safe = u64::from(row.allowed) & !attacked & u64::MAX << first;
                (safe != 0).then(|| safe.trailing_zeros() as usize)
            }
            Self::Wide { problem, open } => first_on_wide_board(problem, open, depth, first),
        }
    }

    /// Places a queen on a column that [`Self::first`] has found, or lifts her again.
    #[inline]
    pub(super) fn toggle(&mut self, depth: usize, column: usize) {
        match self {
            Self::Narrow { rows, taken: [columns, sums, differences] } => {
                let (queen, row) = (1 << column, rows.at(depth).number);
                *columns ^= queen;
                *sums ^= queen << row;
                *differences ^= queen << (31 - row);
            }
            Self::Wide { open, .. } => {
                let open = open.as_mut().expect("a column was found");
                open.attacks.toggle(Square { row: open.rows[depth], column });
            }
        }
    }
}

fn first_on_wide_board(
    problem: &Problem,
    open: &mut Option<Box<OpenSquares>>,
    depth: usize,
    first: usize,
) -> Option<usize> {
    let open = open.get_or_insert_with(|| Box::new(OpenSquares::new(problem)));
    let columns = &open.columns[open.columns.partition_point(|&column| column < first)..];
    columns.iter().copied().find(|&column| open.allows(Square { row: open.rows[depth], column }))
}
