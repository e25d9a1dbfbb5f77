//! A product in vectors: the method of `scalar`, on a block of odd words at a time.
//!
//! | Colour | Searched to its leaves | Counted as bit planes |
//! |---|---|---|
//! | Tabled | Each leaf adds 1 to its cell | The planes fill the table |
//! | Other | Each leaf adds its cell to the sum | They fill a second one, to multiply by |
//!
//! On a small board a whole block shares one search, which keeps the vectors full. Each key is then
//! tagged with its word, and is the index of its cell. On a large one, where that does not fit a key,
//! each word is searched alone. Its cells are then copied together, to stay in the L1 cache.

use super::parts::Parts;
use super::planes::Planes;
use super::product::{EVEN, ODD, Product, Word};
use super::search::Search;
use super::table::{self, KEYS, aligned};
use crate::parallel::Effort;
use crate::simd::Simd;

/// What is kept from one product to the next.
#[derive(Default)]
pub(super) struct Blocks {
    /// One for each colour, as are `parts`.
    searches: [Search; 2],
    parts: [Parts; 2],
    planes: Planes,
    /// The table of the tabled colour, and that of the other.
    tables: [Vec<u32>; 2],
    /// The cells of one odd word, by the keys of a search.
    column: Vec<u32>,
    /// The low bits of a key that give its word, or 0 if each word is searched alone.
    tag_bits: u32,
    /// The number of cells in a table.
    cells: usize,
}

impl Blocks {
    #[inline(always)]
    pub(super) fn sum<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        effort: Effort<'_>,
    ) -> u128 {
        self.prepare(product, 2 * S::LANES);
        let mut sum = 0;
        for block in product.words[ODD].chunks(2 * S::LANES).take_while(|_| !effort.is_cancelled())
        {
            for colour in [product.tabled, 1 - product.tabled] {
                sum += self.search(simd, product, colour, block, effort);
                let [table, second] =
                    self.tables.each_mut().map(|table| aligned(table, self.cells));
                let is_tabled = colour == product.tabled;
                if product.planes[colour] {
                    let table = if is_tabled { &mut *table } else { &mut *second };
                    self.planes.count(simd, &self.parts[colour], table, effort);
                }
                if is_tabled {
                    table::weigh::<S>(table, product, block);
                    continue;
                }
                if product.planes[colour] {
                    sum += table::multiply::<S>(table, second, product);
                    table::clear::<S>(second, product);
                }
                table::clear::<S>(table, product);
            }
        }
        sum
    }

    /// Readies both colours, for blocks of `width` words.
    fn prepare(&mut self, product: &Product<'_>, width: usize) {
        let cells = (product.open[EVEN] as usize + 1) * width;
        self.tag_bits = if cells <= KEYS { width.ilog2() } else { 0 };
        self.cells = cells.max(KEYS);
        // A weight only grows with each part of a key, so no odd word gives more than this one.
        let keys = |i: usize| product.words[ODD].iter().map(move |odd| odd.keys[i]);
        let keys = [0, 1].map(|i| keys(i).max().unwrap_or(0));
        let greatest = Word { columns: [0; 2], keys, images: 1 };
        for (colour, rows) in product.rows.into_iter().enumerate() {
            self.searches[colour].prepare(rows, self.tag_bits);
            if product.planes[colour] {
                let wanted =
                    product.words[EVEN].iter().filter(|even| product.weight(even, &greatest) > 0);
                let labelled = wanted.map(|even| [even.columns[colour], product.row(even) as u16]);
                let even_rows = &rows[product.queens(colour)[ODD]..];
                self.parts[colour].list(even_rows, product.open[EVEN], labelled);
            }
        }
    }

    /// Searches one colour on each word of a block. Returns the sum of the cells that it looks up.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        colour: usize,
        block: &[Word],
        effort: Effort<'_>,
    ) -> u128 {
        let (search, tag_bits) = (&mut self.searches[colour], self.tag_bits);
        let (table, column) =
            (aligned(&mut self.tables[0], self.cells), aligned(&mut self.column, KEYS));
        let (is_tabled, in_planes) = (colour == product.tabled, product.planes[colour]);
        let in_column = tag_bits == 0 && !in_planes;
        let rows_left = if in_planes { product.queens(colour)[EVEN] } else { 0 };
        let root = product.open[EVEN] << tag_bits;
        let rows = || product.words[EVEN].iter().map(|even| product.row(even));

        let mut sum = 0;
        for (first, words) in block.chunks(1 << tag_bits).enumerate() {
            for (tag, odd) in (0..).zip(words) {
                search.push_root(root | tag, odd.columns[colour].into());
            }
            if in_column {
                rows().for_each(|row| column[row] = table[row * 2 * S::LANES + first]);
            }
            let cells = if in_column { &mut *column } else { &mut *table };
            while let Some(nodes) = search.next(simd, rows_left, effort) {
                if in_planes {
                    let word = |key| first + usize::from(key) % (1 << tag_bits);
                    self.planes.add::<S>(nodes, rows_left, word);
                } else if is_tabled {
                    table::tally(cells, nodes, root as u16);
                } else {
                    sum += u128::from(table::look_up(cells, nodes));
                }
            }
            if in_column && is_tabled {
                rows().for_each(|row| table[row * 2 * S::LANES + first] = column[row]);
            }
        }
        sum
    }
}
