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
use super::search::Search;
use super::table::{self, KEYS, aligned};
use super::{EVEN, ODD, Product, Word};
use crate::kernel::simd::Simd;
use crate::parallel::Effort;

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
}

impl Blocks {
    #[inline(always)]
    pub(super) fn sum<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        effort: Effort<'_>,
    ) -> u128 {
        let (width, open) = (2 * S::LANES, product.open[EVEN]);
        let cells = (open as usize + 1) * width;
        let tag_bits = if cells <= KEYS { width.ilog2() } else { 0 };
        let left_to_planes = self.prepare(product, tag_bits);
        let [table, second] = self.tables.each_mut().map(|table| aligned(table, cells.max(KEYS)));
        let column = aligned(&mut self.column, KEYS);
        let (tabled, other) = (product.tabled, 1 - product.tabled);

        let mut sum = 0;
        for block in product.words[ODD].chunks(width).take_while(|_| !effort.is_cancelled()) {
            for colour in [tabled, other] {
                let (search, left) = (&mut self.searches[colour], left_to_planes[colour]);
                let in_column = tag_bits == 0 && left == 0;
                for (first, words) in block.chunks(1 << tag_bits).enumerate() {
                    for (tag, odd) in (0..).zip(words) {
                        search.push_root(open << tag_bits | tag, odd.columns[colour].into());
                    }
                    let rows = || product.words[EVEN].iter().map(|even| product.row(even));
                    if in_column {
                        rows().for_each(|row| column[row] = table[row * width + first]);
                    }
                    while let Some(nodes) = search.next(simd, left, effort) {
                        let cells = if in_column { &mut *column } else { &mut *table };
                        if left > 0 {
                            let tags = (1 << tag_bits) - 1;
                            self.planes.add::<S>(nodes, left, |key| first + (key & tags) as usize);
                        } else if colour == tabled {
                            table::tally(cells, nodes, (open << tag_bits) as u16);
                        } else {
                            sum += u128::from(table::look_up(cells, nodes));
                        }
                    }
                    if in_column && colour == tabled {
                        rows().for_each(|row| table[row * width + first] = column[row]);
                    }
                }
                if left > 0 {
                    let table = if colour == tabled { &mut *table } else { &mut *second };
                    self.planes.count(simd, &self.parts[colour], table, effort);
                }
                if colour == tabled {
                    table::weigh::<S>(table, product, block);
                } else if left > 0 {
                    sum += table::multiply::<S>(table, second, product);
                    table::clear::<S>(second, product);
                }
            }
            table::clear::<S>(table, product);
        }
        sum
    }

    /// Readies each colour, and says how many rows its search is to leave to the planes.
    fn prepare(&mut self, product: &Product<'_>, tag_bits: u32) -> [usize; 2] {
        [0, 1].map(|colour| {
            let rows = product.rows[colour];
            self.searches[colour].prepare(rows, tag_bits);
            if !product.planes[colour] {
                return 0;
            }
            // A weight only grows with each part of a key.
            let keys = |i: usize| product.words[ODD].iter().map(move |odd| odd.keys[i]);
            let keys = [0, 1].map(|i| keys(i).max().unwrap_or(0));
            let greatest = Word { columns: [0; 2], keys, images: 1 };
            let wanted =
                product.words[EVEN].iter().filter(|even| product.weight(even, &greatest) > 0);
            let labelled = wanted.map(|even| [even.columns[colour], even.columns[product.tabled]]);
            let even_rows = &rows[product.queens(colour)[ODD]..];
            self.parts[colour].list(even_rows, product.open[EVEN], labelled);
            even_rows.len()
        })
    }
}
