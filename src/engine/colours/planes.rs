//! Counting the placements of a colour with few queens, hundreds at a time.
//!
//! Most of such a search would be leaves. So it stops once the odd columns are filled, and its nodes
//! are gathered into *tiles*, with 16 slots for each odd word of the block. Transposed, a tile has a
//! *plane* for each square of the even columns, which says what nodes leave that square safe:
//!
//! ```text
//!                        word 0    word 1    word 2
//!  plane of square a    0110..01  1010..00  0011..00
//!  plane of square b    0100..11  1110..00  0100..00
//!  a AND b              0100..01  1010..00  0000..00     the nodes that fit queens on a and b
//!  ones                     2         2         0        added to a row of the table
//! ```
//!
//! `parts` lists the placements in the even columns. Each costs one AND and one population count.

use super::parts::{MAX_ROWS, Parts, SCALE};
use super::product::WORD_BITS;
use super::search::{CAPACITY, LOW_FIELD, Nodes};
use super::table::{MAX_BLOCK, aligned};
use crate::parallel::Effort;
use crate::simd::{Simd, Vector, transpose};

/// The nodes of one word in a tile: a bit each, in half a lane.
const SLOTS: usize = 16;

/// The vectors in a square matrix of bits: the slots of two words, or the planes of two rows.
const MATRIX: usize = 32;

#[derive(Default)]
pub(super) struct Planes {
    /// For each two rows, a matrix for each tile: the safe squares of its nodes, and 0 in an empty
    /// slot. The first half of the block has the first half of the vectors, a word to a lane.
    matrices: [Vec<u32>; MAX_ROWS / 2],
    /// The number of nodes of each word.
    nodes: [usize; MAX_BLOCK],
    /// The planes of one tile.
    planes: Vec<u32>,
    /// For each part, the nodes of one tile that it fits.
    fitting: Vec<u32>,
}

impl Planes {
    /// Gives a slot to each of `nodes`, which have so many `rows` left. `word` finds the place of
    /// one in its block, from its key.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        nodes: Nodes<'_>,
        rows: usize,
        word: impl Fn(u16) -> usize,
    ) {
        let mut places = [0; CAPACITY];
        let places = &mut places[..nodes.len];
        for (place, key) in places.iter_mut().zip(nodes.keys()) {
            let word = word(key) % (2 * S::LANES);
            let (tile, slot) = (self.nodes[word] / SLOTS, self.nodes[word] % SLOTS);
            self.nodes[word] += 1;
            *place = ((tile * MATRIX + word / S::LANES * SLOTS + slot) * S::LANES + word % S::LANES)
                as u32;
        }
        let len = self.tiles() * MATRIX * S::LANES;
        for (pair, matrices) in self.matrices[..rows.div_ceil(2)].iter_mut().enumerate() {
            matrices.resize(len, 0);
            let matrices = &mut matrices[..];
            // The rows move down by one field, into the place of the key.
            let (low, high) = (&nodes.pairs[pair].0, &nodes.pairs[(pair + 1).min(rows / 2)].0);
            for ((&place, low), high) in places.iter().zip(low).zip(high) {
                matrices[place as usize] = low >> WORD_BITS | high << WORD_BITS;
            }
        }
    }

    fn tiles(&self) -> usize {
        self.nodes.iter().max().map_or(0, |nodes| nodes.div_ceil(SLOTS))
    }

    /// Adds each way to finish a node to `table`, in the row that `parts` has for a label, and
    /// forgets the nodes.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        parts: &Parts,
        table: &mut [u32],
        effort: Effort<'_>,
    ) {
        let (tiles, block, matrix) = (self.tiles(), 2 * S::LANES, MATRIX * S::LANES);
        let planes = aligned(&mut self.planes, MAX_ROWS / 2 * matrix);
        let fitting = aligned(&mut self.fitting, parts.all().len() * S::LANES);
        simd.splat(u32::MAX).store(fitting);
        for tile in (0..tiles).take_while(|_| !effort.is_cancelled()) {
            let used = self.matrices.iter().take_while(|matrices| !matrices.is_empty());
            for (matrices, planes) in used.zip(planes.chunks_exact_mut(matrix)) {
                transpose(simd, &matrices[tile * matrix..], planes, S::LANES);
            }
            for index in 1..parts.all().len() {
                let part = parts.all()[index];
                // SAFETY: `fitting` has a vector for each part, and `planes` one for each square of
                // `MAX_ROWS` rows.
                let fits = unsafe {
                    vector(simd, fitting, part.shorter) & vector(simd, planes, part.square)
                };
                fits.store(&mut fitting[index * S::LANES..]);
            }
            for (row, placements) in parts.runs() {
                let mut ones = simd.splat(0);
                for &[first, second] in placements {
                    // SAFETY: `fitting` has a vector for each part.
                    let fits =
                        unsafe { vector(simd, fitting, first) & vector(simd, fitting, second) };
                    ones = ones.wrapping_add(fits.ones_in_bytes());
                }
                let low_bytes = simd.splat(0x00ff_00ff);
                let ones = (ones & low_bytes).wrapping_add(ones.shr(8) & low_bytes);
                let (low, high) = table[row * block..][..block].split_at_mut(S::LANES);
                simd.load(low).wrapping_add(ones & simd.splat(LOW_FIELD)).store(low);
                simd.load(high).wrapping_add(ones.shr(WORD_BITS)).store(high);
            }
        }
        self.nodes.fill(0);
        self.matrices.iter_mut().for_each(Vec::clear);
    }
}

/// The vector with this number, in steps of [`SCALE`]. Checking its bounds would add a third to the
/// innermost loop.
///
/// # Safety
/// `vectors` must have the whole of that vector.
#[inline(always)]
#[expect(unsafe_code)]
unsafe fn vector<S: Simd>(simd: S, vectors: &[u32], number: u16) -> S::Vector {
    let start = usize::from(number) * (S::LANES / usize::from(SCALE));
    debug_assert!(start + S::LANES <= vectors.len());
    // SAFETY: the caller has promised that this range is in bounds.
    simd.load(unsafe { vectors.get_unchecked(start..start + S::LANES) })
}
