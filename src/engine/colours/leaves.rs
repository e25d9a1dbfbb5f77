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

use super::aligned::Aligned;
use super::list::{DIAGONALS, List};
use super::placements::Placements;
use super::product::{ColumnWord, EVEN, Product, WORD_BITS};
use super::search::{ColourSearch, DEAD_END, KEYS, Visit};
use super::table::{CacheLine, CountTable, LINE, TableRows};
use crate::parallel::Effort;
use crate::simd::{Simd, outlined};

/// Roots are listed until there are this many. More of them would only take memory.
const ENOUGH_ROOTS: usize = 1024;

/// Which bits of a key say what.
#[derive(Clone, Copy, Default)]
struct Keys {
    /// The bits below the columns.
    low_bits: u32,
    column_bits: u32,
    /// Whether the colour has a queen in the even columns.
    takes_columns: bool,
}

impl Keys {
    fn new(open: u32, even_queens: usize) -> Self {
        // With two bits or more, column 0 alone is never all columns.
        let column_bits = (open | 0b10).ilog2() + 1;
        let low_bits = if LINE << column_bits <= KEYS { LINE.ilog2() } else { 0 };
        Self { low_bits, column_bits, takes_columns: even_queens > 0 }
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

    /// The part of a key that has the `vacant` columns. A colour with no queen there leaves all
    /// open columns vacant, which could make a key [`DEAD_END`] or 0. Its keys get column 0 instead.
    fn of_columns(self, vacant: u16) -> u16 {
        (if self.takes_columns { vacant } else { 1 }) << self.low_bits
    }
}

/// What is kept from one search to the next.
#[derive(Default)]
pub(super) struct Leaves {
    search: ColourSearch,
    /// The colour that is searched.
    colour: usize,
    keys: Keys,
    /// The placements in the odd columns from which the search starts.
    roots: List,
    /// For each row of the table past the first, the part of its key that has the vacant columns.
    row_keys: Vec<u16>,
    /// A cell for each key.
    cells: Aligned,
}

impl Leaves {
    /// Readies the next visit, which is of one `colour` on a block of so many `odd_words`. Its first
    /// rows are those of `listed`.
    #[inline(never)]
    pub(super) fn prepare(
        &mut self,
        product: &Product<'_>,
        colour: usize,
        listed: &Placements,
        layout: &TableRows,
        odd_words: usize,
    ) {
        let keys = Keys::new(product.open[EVEN], product.queens(colour)[EVEN]);
        self.keys = keys;
        self.colour = colour;
        self.search.prepare(&product.rows[colour][listed.rows().len()..], keys.low_bits);
        // A colour leaves vacant the columns of the other.
        let key = move |even: &ColumnWord| keys.of_columns(even.columns[1 - colour]);
        self.row_keys.clear();
        self.row_keys.extend(layout.wanted().iter().map(key));
        if colour == product.tabled {
            return;
        }
        // A search cannot avoid dead ends, or the words that have no row. They must look up 0.
        let cells = self.cells.array::<KEYS>();
        cells[DEAD_END] = 0;
        for even in layout.unwanted() {
            for word in (0..odd_words.min(keys.words())).step_by(keys.width()) {
                let key = usize::from(keys.of_word(word) | key(even));
                cells[key..][..keys.width()].fill(0);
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
        block: &[ColumnWord],
        table: &mut CountTable,
        effort: Effort<'_>,
    ) -> u128 {
        let is_tabled = self.colour == product.tabled;
        let mut sum = 0;
        for (index, words) in block.chunks(self.keys.words()).enumerate() {
            let first = index * self.keys.words();
            self.exchange(table, first, words.len(), |cells, line| cells.copy_from_slice(line));
            let mut next = 0;
            while next < words.len() && !effort.is_cancelled() {
                next =
                    outlined!(simd, self.list_roots(simd, product.open[EVEN], listed, words, next));
                let cells = self.cells.array::<KEYS>();
                let mut visit = if is_tabled {
                    Visit::Tally(cells)
                } else {
                    Visit::LookUp { cells, sum: &mut sum }
                };
                self.search.run(simd, &self.roots, next == words.len(), &mut visit, effort);
            }
            if is_tabled {
                self.exchange(table, first, words.len(), |cells, line| line.copy_from_slice(cells));
            }
        }
        sum
    }

    /// Lists the roots of some `words`, from index `first` on, and returns the index at which to go
    /// on. The code of each root is replaced with what [`ColourSearch`] takes.
    #[inline(always)]
    fn list_roots<S: Simd>(
        &mut self,
        simd: S,
        open: u32,
        listed: &Placements,
        words: &[ColumnWord],
        first: usize,
    ) -> usize {
        self.roots.clear();
        for (index, word) in words.iter().enumerate().skip(first) {
            if self.roots.len() >= ENOUGH_ROOTS {
                return index;
            }
            let columns = u32::from(word.columns[self.colour]);
            let listed_columns = if listed.rows().is_empty() { 0 } else { columns };
            let start = self.roots.len();
            listed.list(simd, listed_columns, &mut self.roots, DIAGONALS);
            let key = self.keys.of_word(index) | self.keys.of_columns(open as u16);
            self.roots.set_codes(start, columns << WORD_BITS | u32::from(key));
        }
        words.len()
    }

    /// Calls `copy` with each piece of `cells` and the same cells in `table`, for so many `words`
    /// from number `first` of the block on.
    #[inline(always)]
    fn exchange(
        &mut self,
        table: &mut CountTable,
        first: usize,
        words: usize,
        copy: impl Fn(&mut [u32], &mut [u32]),
    ) {
        let cells = self.cells.array::<KEYS>();
        for word in (0..words).step_by(self.keys.width()) {
            let word_key = self.keys.of_word(word);
            let lane = (first + word) % LINE;
            let rows = table.group_mut((first + word) / LINE)[1..].iter_mut().zip(&self.row_keys);
            // Each loop copies a constant number of cells, which takes no call.
            if self.keys.width() == LINE {
                for (CacheLine(line), row_key) in rows {
                    copy(&mut cells[usize::from(word_key | row_key)..][..LINE], line);
                }
            } else {
                for (CacheLine(line), row_key) in rows {
                    copy(
                        &mut cells[usize::from(word_key | row_key)..][..1],
                        &mut line[lane..][..1],
                    );
                }
            }
        }
    }
}
