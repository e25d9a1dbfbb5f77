//! A product in vectors: the method of `scalar`, on a block of odd words at a time.
//!
//! | Colour | Searched (`leaves`) | Counted as bit planes (`planes`) |
//! |---|---|---|
//! | Tabled | Each leaf adds 1 to its cell | The planes fill the table |
//! | Other | Each leaf adds its cell to the sum | They fill a second one, to multiply by |

use super::leaves::Leaves;
use super::placements::{self, Placements};
use super::planes::Planes;
use super::product::{ColumnWord, EVEN, ODD, Product};
use super::table::{CountTable, LINE, MAX_CELLS, TableRows};
use crate::parallel::Effort;
use crate::simd::{Simd, outlined};

/// The most odd words in a block. More of them share the making of each tile, and take more memory.
const MAX_BLOCK: usize = 128;

/// What is kept from one product to the next.
#[derive(Default)]
pub(super) struct Blocks {
    /// For each colour, its placements in the columns of each parity.
    placements: [[Placements; 2]; 2],
    layout: TableRows,
    /// The table of the tabled colour, and that of the other.
    tables: [CountTable; 2],
    planes: Planes,
    leaves: Leaves,
}

impl Blocks {
    #[inline(always)]
    pub(super) fn sum<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        effort: Effort<'_>,
    ) -> u128 {
        let odd_words = product.words[ODD];
        if odd_words.is_empty() {
            return 0;
        }
        self.prepare(simd, product);
        let widest = MAX_BLOCK.min(MAX_CELLS / self.layout.rows() / LINE * LINE);
        // The blocks are about equally wide, as a narrow last one would still need every tile.
        let blocks = odd_words.len().div_ceil(widest);
        let width = odd_words.len().div_ceil(blocks).next_multiple_of(LINE);

        let mut sum = 0;
        for block in odd_words.chunks(width).take_while(|_| !effort.is_cancelled()) {
            for colour in [product.tabled, 1 - product.tabled] {
                sum += outlined!(simd, self.count(simd, product, colour, block, effort));
            }
        }
        sum
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, product: &Product<'_>) {
        self.layout.prepare(product);
        for (colour, placements) in self.placements.iter_mut().enumerate() {
            // A search needs only the placements in the odd columns.
            let parities = if product.planes[colour] { &[EVEN, ODD][..] } else { &[ODD] };
            for &parity in parities {
                let rows = product.rows_in(colour, parity);
                let is_listed = product.planes[colour]
                    || rows.len() <= placements::MAX_ROWS
                        && product.words[ODD].len() >= placements::LEAST_WORDS;
                // The search fills any rows that are not listed.
                let listed = if is_listed { rows } else { &[] };
                outlined!(simd, placements[parity].prepare(simd, listed, product.open[parity]));
            }
        }
    }

    /// Counts one colour on a block, the tabled colour first. Returns what that adds to the sum.
    #[inline(always)]
    fn count<S: Simd>(
        &mut self,
        simd: S,
        product: &Product<'_>,
        colour: usize,
        block: &[ColumnWord],
        effort: Effort<'_>,
    ) -> u128 {
        let Self { layout, tables: [tabled, other], planes, leaves, .. } = self;
        let placements = &self.placements[colour];
        let is_tabled = colour == product.tabled;
        if is_tabled {
            tabled.reset(layout, block.len());
        }

        let mut sum = 0;
        if product.planes[colour] {
            if !is_tabled {
                other.reset(layout, block.len());
            }
            let table = if is_tabled { &mut *tabled } else { &mut *other };
            planes.prepare(product, colour, layout, block);
            planes.count(simd, placements, table, effort);
            if !is_tabled {
                sum = outlined!(simd, tabled.multiply(other));
            }
        } else {
            let listed = &placements[ODD];
            leaves.prepare(product, colour, listed, layout, block.len());
            sum = outlined!(simd, leaves.visit(simd, product, listed, block, tabled, effort));
        }

        if is_tabled {
            outlined!(simd, tabled.weigh(simd, product.threshold, layout, block));
        }
        sum
    }
}
