//! The numbers of a colour's placements, for a *block* of odd words: two for each lane.
//!
//! A table has a row for each word of even columns, and in it a cell for each word of the block.
//! Rows are numbered by the columns that the tabled colour takes. Between blocks, every cell is 0.

use super::product::{EVEN, Product, WORD_BITS, Word};
use super::search::Nodes;
use crate::simd::{MAX_LANES, Simd};

/// The most words in a block.
pub(super) const MAX_BLOCK: usize = 2 * MAX_LANES;

/// The number of keys. With so many cells, none needs its bounds checked.
pub(super) const KEYS: usize = 1 << WORD_BITS;

/// The cells of a row are taken so many at a time, in loops that the compiler makes vectors of.
const CHUNK: usize = 8;

/// The first `len` elements of `buffer`, grown if need be, from where vectors are aligned. If all
/// elements were 0, they still are.
pub(super) fn aligned(buffer: &mut Vec<u32>, len: usize) -> &mut [u32] {
    if buffer.len() < len + MAX_LANES {
        *buffer = vec![0; len + MAX_LANES];
    }
    let skipped = buffer.as_ptr().align_offset(MAX_LANES * size_of::<u32>()).min(MAX_LANES);
    &mut buffer[skipped..skipped + len]
}

/// Adds 1 to the cell of each leaf: its key, XOR `complement`.
pub(super) fn tally(cells: &mut [u32], leaves: Nodes<'_>, complement: u16) {
    let cells = &mut cells[..KEYS];
    for key in leaves.keys() {
        cells[usize::from(key ^ complement)] += 1;
    }
}

/// Adds up the cells at the keys of `leaves`.
pub(super) fn look_up(cells: &[u32], leaves: Nodes<'_>) -> u64 {
    let cells = &cells[..KEYS];
    leaves.keys().map(|key| u64::from(cells[usize::from(key)])).sum()
}

#[inline(always)]
fn row<'a, S: Simd>(
    table: &'a mut [u32],
    product: &Product<'_>,
    even: &Word,
) -> &'a mut [[u32; CHUNK]] {
    let block = 2 * S::LANES;
    table[product.row(even) * block..][..block].as_chunks_mut().0
}

/// Multiplies each cell by the weight of its two words.
#[inline(always)]
pub(super) fn weigh<S: Simd>(table: &mut [u32], product: &Product<'_>, block: &[Word]) {
    // An array for each field, so that the compiler can load them as vectors.
    let mut fields = [[[0; CHUNK]; 3]; MAX_BLOCK / CHUNK];
    for (index, odd) in block.iter().enumerate() {
        let (fields, index) = (&mut fields[index / CHUNK], index % CHUNK);
        [fields[0][index], fields[1][index]] = odd.keys;
        fields[2][index] = odd.images;
    }
    for &even in product.words[EVEN] {
        for (cells, [first, second, images]) in
            row::<S>(table, product, &even).iter_mut().zip(&fields)
        {
            let mut weighted = *cells;
            for i in 0..CHUNK {
                let odd = Word { columns: [0; 2], keys: [first[i], second[i]], images: images[i] };
                weighted[i] *= product.weight(&even, &odd);
            }
            *cells = weighted;
        }
    }
}

/// The sum of the products of the cells of two tables.
#[inline(always)]
pub(super) fn multiply<S: Simd>(
    first: &mut [u32],
    second: &mut [u32],
    product: &Product<'_>,
) -> u128 {
    // A product can fill 64 bits, so its halves are added up apart.
    let (mut low, mut high) = ([0_u64; CHUNK], [0_u64; CHUNK]);
    for even in product.words[EVEN] {
        for (a, b) in row::<S>(first, product, even).iter().zip(row::<S>(second, product, even)) {
            for i in 0..CHUNK {
                let product = u64::from(a[i]) * u64::from(b[i]);
                low[i] += product & u64::from(u32::MAX);
                high[i] += product >> u32::BITS;
            }
        }
    }
    u128::from(low.iter().sum::<u64>()) + (u128::from(high.iter().sum::<u64>()) << u32::BITS)
}

/// Sets every cell to 0.
#[inline(always)]
pub(super) fn clear<S: Simd>(table: &mut [u32], product: &Product<'_>) {
    for even in product.words[EVEN] {
        row::<S>(table, product, even).fill([0; CHUNK]);
    }
}
