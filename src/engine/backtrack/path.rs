//! The columns of a listed solution, packed so that they sort as placements do.

/// The most rows that a [`Path`] can describe.
pub(crate) const MAX_LISTED_ROWS: usize = 2 * ROWS_PER_WORD + 1;

const COLUMN_BITS: u32 = 5;

/// The search builds a path as two words, each of which has this many rows in its low bits.
const ROWS_PER_WORD: usize = 6;
const WORD_BITS: u32 = COLUMN_BITS * ROWS_PER_WORD as u32;

/// The lowest bit of a path's first column.
const FIRST_COLUMN: u32 = u64::BITS - COLUMN_BITS;

/// The columns of a solution below a node, from the highest bits down. It lacks the last column,
/// which is the one that is left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(u64);

/// Where the search keeps the column of one row.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) is_in_high_word: bool,
    /// The lowest bit within that word.
    pub(super) shift: u32,
}

impl Slot {
    /// The slot of the row at `depth` below the node.
    #[inline(always)]
    pub(super) fn of(depth: usize) -> Self {
        let later_rows_in_word = ROWS_PER_WORD - 1 - depth % ROWS_PER_WORD;
        Self {
            is_in_high_word: depth < ROWS_PER_WORD,
            shift: COLUMN_BITS * later_rows_in_word as u32,
        }
    }
}

// Unoptimised builds run these for every solution, and there `while` is far quicker than `for`.
impl Path {
    #[inline(always)]
    pub(super) fn from_words(high: u32, low: u32) -> Self {
        Self(
            u64::from(high) << (u64::BITS - WORD_BITS)
                | u64::from(low) << (u64::BITS - 2 * WORD_BITS),
        )
    }

    /// The path of `queens`, each of which is a single bit.
    pub(super) fn of(queens: &[u32]) -> Self {
        let mut bits = 0;
        let mut depth = queens.len();
        while depth > 0 {
            depth -= 1;
            bits = bits >> COLUMN_BITS | (queens[depth].trailing_zeros() as u64) << FIRST_COLUMN;
        }
        Self(bits)
    }

    /// Fills in the columns of the rows that were listed, which add up to `sum`.
    #[inline]
    pub(crate) fn unpack(self, sum: usize, columns: &mut [usize]) {
        // A long iteration lists the most rows each time. With that length known, the loop unrolls.
        match columns.first_chunk_mut::<MAX_LISTED_ROWS>() {
            Some(most_columns) => self.unpack_in_turn(sum, most_columns),
            None => self.unpack_in_turn(sum, columns),
        }
    }

    #[inline(always)]
    fn unpack_in_turn(self, mut sum: usize, columns: &mut [usize]) {
        let Self(mut bits) = self;
        let [columns @ .., last] = columns else { return };
        let mut depth = 0;
        while depth < columns.len() {
            columns[depth] = (bits >> FIRST_COLUMN) as usize;
            sum -= columns[depth];
            bits <<= COLUMN_BITS;
            depth += 1;
        }
        *last = sum;
    }
}
