//! Visiting each placement of a colour, as a leaf of a search.
//!
//! A leaf is just a 16-bit key, which is the index of its cell. So the cells of as many odd words
//! as there are keys for are copied out of the table, and those words share one search:
//!
//! ```text
//!   high bits                                  low bits
//!   |  group  |  vacant even columns  |  word in group  |     up to 12 even columns
//!   |  word   |  vacant even columns                    |     more of them
//! ```
//!
//! The first form lets whole lines be copied. In the second, the cells of one word are close
//! together, and stay in the L1 cache.

use super::list::{DIAGONALS, List};
use super::placements::Placements;
use super::product::{EVEN, Product, WORD_BITS, Word};
use super::search::Search;
use super::table::{LINE, Layout, Line, Table};
use crate::parallel::Effort;
use crate::simd::{Simd, outlined};

/// The number of keys. With so many cells, none needs its bounds checked.
const KEYS: usize = 1 << WORD_BITS;

/// Which bits of a key say what.
#[derive(Clone, Copy, Default)]
struct Keys {
    /// The bits below the columns.
    low_bits: u32,
    column_bits: u32,
    /// A column that is always vacant, if none is open. A search takes a key of 0 for a dead end.
    spare_column: u16,
}

impl Keys {
    fn new(open: u32) -> Self {
        let column_bits = open.max(1).ilog2() + 1;
        let low_bits = if LINE << column_bits <= KEYS { LINE.ilog2() } else { 0 };
        Self { low_bits, column_bits, spare_column: u16::from(open == 0) }
    }

    /// The number of odd words that there are keys for.
    fn words(self) -> usize {
        KEYS >> self.column_bits
    }

    /// The number of neighbouring words whose cells are neighbours too.
    fn width(self) -> usize {
        1 << self.low_bits
    }

    /// The part of a key that says which word of the search it belongs to.
    fn of_word(self, word: usize) -> u16 {
        let high = (word / self.width()) << (self.low_bits + self.column_bits);
        (high | (word % self.width())) as u16
    }

    /// The part of a key that has the vacant columns.
    fn of_columns(self, vacant: u16) -> u16 {
        (vacant | self.spare_column) << self.low_bits
    }
}

/// A cell for each key.
#[derive(Default)]
struct Cells(Vec<u32>);

impl Cells {
    /// The cells start a cache line, so that the cells of a group share one. They are not an array
    /// of [`Line`]s, since that would take memory for the many keys that are never used.
    fn get(&mut self) -> &mut [u32; KEYS] {
        if self.0.is_empty() {
            self.0 = vec![0; KEYS + LINE];
        }
        let skipped = self.0.as_ptr().align_offset(size_of::<Line>()).min(LINE);
        self.0[skipped..].first_chunk_mut().expect("there is room for what is skipped")
    }
}

/// What is kept from one search to the next.
#[derive(Default)]
pub(super) struct Leaves {
    search: Search,
    /// The colour that is searched.
    colour: usize,
    keys: Keys,
    /// The placements in the odd columns from which the search starts.
    roots: List,
    /// For each row of the table past the first, the part of its key that has the vacant columns.
    row_keys: Vec<u16>,
    cells: Cells,
}

impl Leaves {
    /// Readies the next visit, which is of one `colour` on a block of so many `odd_words`. Its first
    /// rows are those of `listed`.
    pub(super) fn prepare(
        &mut self,
        product: &Product<'_>,
        colour: usize,
        listed: &Placements,
        layout: &Layout,
        odd_words: usize,
    ) {
        let keys = Keys::new(product.open[EVEN]);
        self.keys = keys;
        self.colour = colour;
        self.search.prepare(&product.rows[colour][listed.rows().len()..], keys.low_bits);
        // A colour leaves vacant the columns of the other.
        let key = |even: &Word| keys.of_columns(even.columns[1 - colour]);
        self.row_keys.clear();
        self.row_keys.extend(layout.wanted().map(|(_, even)| key(even)));
        // A search cannot avoid the words that have no row.
        let cells = self.cells.get();
        for even in product.words[EVEN] {
            if layout.row(colour, even.columns[colour].into()) == Layout::UNWANTED {
                for word in (0..odd_words.min(keys.words())).step_by(keys.width()) {
                    let key = usize::from(keys.of_word(word) | key(even));
                    cells[key..][..keys.width()].fill(0);
                }
            }
        }
    }

    /// Visits the placements on the odd words of a `block`. Each adds 1 to its cell of `table` if
    /// the colour is the tabled one. Otherwise each adds its cell to the sum that is returned.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        listed: &Placements,
        block: &[Word],
        table: &mut Table,
        effort: Effort<'_>,
    ) -> u128 {
        let is_tabled = self.colour == product.tabled;
        let mut sum = 0;
        for (index, words) in block.chunks(self.keys.words()).enumerate() {
            let first = index * self.keys.words();
            self.exchange(table, first, words.len(), |cells, line| cells.copy_from_slice(line));
            outlined!(simd, self.list_roots(simd, product.open[EVEN], listed, words));
            self.search.restart();
            let cells = self.cells.get();
            while let Some(leaves) = self.search.next(simd, &self.roots, effort) {
                if is_tabled {
                    tally(cells, leaves);
                } else {
                    sum += u128::from(look_up(cells, leaves));
                }
            }
            if is_tabled {
                self.exchange(table, first, words.len(), |cells, line| line.copy_from_slice(cells));
            }
        }
        sum
    }

    /// Lists the roots of these `words`. The code of each is replaced with what [`Search`] takes.
    #[inline(always)]
    fn list_roots<S: Simd>(&mut self, simd: S, open: u32, listed: &Placements, words: &[Word]) {
        let most = listed.most();
        self.roots.clear();
        for (index, word) in words.iter().enumerate() {
            let columns = u32::from(word.columns[self.colour]);
            let listed_columns = if listed.rows().is_empty() { 0 } else { columns };
            let start = self.roots.len();
            listed.list(simd, listed_columns, &mut self.roots.writer(most), DIAGONALS);
            let key = self.keys.of_word(index) | self.keys.of_columns(open as u16);
            self.roots.codes_mut()[start..].fill(columns << WORD_BITS | u32::from(key));
        }
    }

    /// Calls `copy` with each piece of `cells` and the same cells in `table`, for so many `words`
    /// from number `first` of the block on.
    #[inline(always)]
    fn exchange(
        &mut self,
        table: &mut Table,
        first: usize,
        words: usize,
        copy: impl Fn(&mut [u32], &mut [u32]),
    ) {
        let cells = self.cells.get();
        for word in (0..words).step_by(self.keys.width()) {
            let word_key = self.keys.of_word(word);
            let lane = (first + word) % LINE;
            let rows = table.group_mut((first + word) / LINE)[1..].iter_mut().zip(&self.row_keys);
            // Each loop copies a constant number of cells, which takes no call.
            if self.keys.width() == LINE {
                for (Line(line), row_key) in rows {
                    copy(&mut cells[usize::from(word_key | row_key)..][..LINE], line);
                }
            } else {
                for (Line(line), row_key) in rows {
                    copy(
                        &mut cells[usize::from(word_key | row_key)..][..1],
                        &mut line[lane..][..1],
                    );
                }
            }
        }
    }
}

/// Adds 1 to the cell of each leaf, whose low half is its key.
#[inline(never)]
fn tally(cells: &mut [u32; KEYS], leaves: &[u32]) {
    for &leaf in leaves {
        // The cells of words with no row are never read, and may grow without end.
        let cell = &mut cells[usize::from(leaf as u16)];
        *cell = cell.wrapping_add(1);
    }
}

/// Adds up the cells of some leaves, whose low halves are their keys.
#[inline(never)]
fn look_up(cells: &[u32; KEYS], leaves: &[u32]) -> u64 {
    leaves.iter().map(|&leaf| u64::from(cells[usize::from(leaf as u16)])).sum()
}
