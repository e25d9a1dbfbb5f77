//! Testing a placement in the odd columns against 512 in the even columns.
//!
//! Each even placement has a *slot*, which is one bit of a [`CacheLine`]. Transposed, their diagonals
//! give a *plane* for each square of the odd columns, which says what slots leave that square safe.
//! The AND of the planes of an odd placement's queens is then the slots that fit it:
//!
//! ```text
//!                       word 0  word 0  word 1  word 2     the even word of each nibble
//!  plane of square a     0110    1000    1011    0100
//!  plane of square b     0111    1100    1001    0010
//!  a AND b               0110    1000    1001    0000      the slots that fit queens on a and b
//!  ones                    2       1       2       0       added to the rows of those words
//! ```
//!
//! The ANDs for two rows at a time are worked out beforehand, and each byte of a code picks one.

use super::list::{NIBBLE, Placement};
use super::placements::MAX_ROWS;
use super::product::{HalfRow, WORD_BITS};
use super::sets::Columns;
use super::table::{CacheLine, CountTable, LINE, MAX_VECTORS, TableRows, vectors_in_line};
use crate::simd::{Simd, Vector, outlined, transpose};

/// The slots in a lane. There are as many diagonals in each direction, at most.
const LANE_BITS: usize = u32::BITS as usize;

/// The slots of a tile.
pub(super) const SLOTS: usize = LINE * LANE_BITS;

const LANE_NIBBLES: usize = LANE_BITS / NIBBLE;

/// The most odd placements whose counts for a nibble can be added up in a byte.
const MAX_RUN: usize = u8::MAX as usize / NIBBLE;

/// The fewest bytes of a code that are looked up. More would waste time on small boards, and fewer
/// would need one more copy of the inner loop.
const MIN_BYTES: usize = 2;

/// The codes of the odd placements of some words.
#[derive(Clone, Copy)]
pub(super) struct WordCodes<'a> {
    pub(super) codes: &'a [u32],
    /// Where the codes of each word start. Last comes the end of the last word.
    pub(super) starts: &'a [usize],
}

/// Some [`CacheLine`]s, as one array.
#[repr(align(64))]
struct CacheLines<const LANES: usize>([u32; LANES]);

pub(super) struct Tile {
    /// For each nibble of slots, the row of its even word.
    rows: [u16; SLOTS / NIBBLE],
    /// The number of lanes that have a slot in use.
    lanes: usize,
    /// The number of bytes of a code that are looked up.
    bytes: usize,
    /// For each byte of a code and each value of that byte, the slots that fit its two queens. Any
    /// byte is an index, so none needs its bounds checked.
    fits: Box<[[CacheLine; 256]; MAX_ROWS / 2]>,
    /// For either direction, a line for each diagonal with the slots that take it.
    taken: [CacheLines<SLOTS>; 2],
    /// The diagonals of some slots, on their way to `taken`.
    matrix: CacheLines<SLOTS>,
    /// For the low and for the high nibbles of slots, a line for each odd word of a group. It has
    /// a byte for each nibble, with the number of pairs that fit.
    counts: [CacheLines<{ LINE * LINE }>; 2],
}

impl Default for Tile {
    fn default() -> Self {
        let fits = vec![[CacheLine::ZERO; 256]; MAX_ROWS / 2].into_boxed_slice();
        Self {
            rows: [TableRows::UNWANTED; SLOTS / NIBBLE],
            lanes: 0,
            bytes: 0,
            fits: fits.try_into().expect("the lengths are the same"),
            taken: [const { CacheLines([0; SLOTS]) }; 2],
            matrix: CacheLines([0; SLOTS]),
            counts: [const { CacheLines([0; LINE * LINE]) }; 2],
        }
    }
}

impl Tile {
    /// Starts afresh. `slots` has the diagonals of either direction for [`SLOTS`] slots or more, and
    /// `rows` the row of each nibble that is in use. All of those slots have the queens of `head`.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        slots: [&[u32]; 2],
        rows: &[u16],
        head: Placement,
        odd_rows: &[HalfRow],
    ) {
        self.rows.fill(TableRows::UNWANTED);
        self.rows[..rows.len()].copy_from_slice(rows);
        self.lanes = rows.len().div_ceil(LANE_NIBBLES);
        self.bytes = odd_rows.len().div_ceil(2).max(MIN_BYTES);

        for (slots, CacheLines(taken)) in slots.into_iter().zip(&mut self.taken) {
            for lane in (0..self.lanes).step_by(S::LANES) {
                // Vector i of the matrix gets slot i of each lane.
                let slots = &slots[lane * LANE_BITS..][..S::LANES * LANE_BITS];
                for first in (0..LANE_BITS).step_by(4) {
                    let vectors = simd.load_fours(&slots[first..], LANE_BITS);
                    for (index, vector) in vectors.into_iter().enumerate() {
                        vector.store(&mut self.matrix.0[(first + index) * S::LANES..]);
                    }
                }
                transpose(simd, &self.matrix.0, &mut taken[lane..], LINE);
            }
        }

        let mut planes = [[[simd.splat(0); MAX_VECTORS]; WORD_BITS as usize]; 2];
        for byte in 0..self.bytes {
            let mut columns = [0; 2];
            for nibble in 0..2 {
                let row = odd_rows.get(2 * byte + nibble);
                columns[nibble] = self.find_planes(simd, row, head, &mut planes[nibble]);
            }
            let fits = &mut self.fits[byte];
            for high in Columns(columns[1]) {
                for low in Columns(columns[0]) {
                    let CacheLine(fits) = &mut fits[high << NIBBLE | low];
                    for vector in 0..vectors_in_line::<S>() {
                        let both = planes[0][low][vector] & planes[1][high][vector];
                        both.store(&mut fits[vector * S::LANES..]);
                    }
                }
            }
        }
    }

    /// Works out the `planes` of the squares of a `row` that fit `head`, and returns their columns.
    #[inline(always)]
    fn find_planes<S: Simd>(
        &self,
        simd: S,
        row: Option<&HalfRow>,
        head: Placement,
        planes: &mut [[S::Vector; MAX_VECTORS]; WORD_BITS as usize],
    ) -> u32 {
        let all_slots = simd.splat(u32::MAX);
        let Some(&HalfRow { allowed, diagonals: [sum, difference], .. }) = row else {
            // Past the last row, a code has column 0, and no queen there.
            planes[0] = [all_slots; MAX_VECTORS];
            return 1;
        };
        let columns = allowed & !(head[0] >> sum | head[1] >> difference);
        for column in Columns(columns) {
            let sums = &self.taken[0].0[(sum as usize + column) * LINE..][..LINE];
            let differences = &self.taken[1].0[(difference as usize + column) * LINE..][..LINE];
            for (vector, plane) in planes[column][..vectors_in_line::<S>()].iter_mut().enumerate() {
                let lane = vector * S::LANES;
                let attacked = simd.load(&sums[lane..]) | simd.load(&differences[lane..]);
                *plane = all_slots.without(attacked);
            }
        }
        columns
    }

    /// Replaces the row of each nibble with its entry in `new_rows`.
    #[inline(never)]
    pub(super) fn map_rows(&mut self, new_rows: &[u16]) {
        for row in &mut self.rows[..self.lanes * LANE_NIBBLES] {
            *row = new_rows[usize::from(*row)];
        }
    }

    /// Adds each pair of a slot and an odd placement that fit to `table`. `runs` has a word for each
    /// odd word of the table.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&mut self, simd: S, runs: WordCodes<'_>, table: &mut CountTable) {
        let words = runs.starts.len() - 1;
        for (group, first) in (0..words).step_by(LINE).enumerate() {
            let starts = &runs.starts[first..=words.min(first + LINE)];
            let runs = WordCodes { starts, ..runs };
            if words - first < LINE {
                self.counts.iter_mut().for_each(|CacheLines(counts)| counts.fill(0));
            }
            for skipped in (0..).step_by(MAX_RUN) {
                // With constants for these two numbers, all counts of a word stay in registers.
                macro_rules! count_runs {
                    ($bytes:expr, $vectors:expr) => {
                        outlined!(simd, self.count_runs(simd, $bytes, $vectors, runs, skipped))
                    };
                }
                let is_narrow = S::LANES < LINE && self.lanes <= S::LANES;
                let longest = match self.bytes {
                    2 => count_runs!(2, vectors_in_line::<S>()),
                    3 if is_narrow => count_runs!(3, 1),
                    3 => count_runs!(3, vectors_in_line::<S>()),
                    _ if is_narrow => count_runs!(4, 1),
                    _ => count_runs!(4, vectors_in_line::<S>()),
                };
                outlined!(simd, self.add_counts(simd, table.group_mut(group)));
                if longest <= skipped + MAX_RUN {
                    break;
                }
            }
        }
    }

    /// Sets `counts` for a group of words, in the first so many `vectors` of each line. Of each word
    /// it takes up to [`MAX_RUN`] codes, after those that are `skipped`. Returns the most codes that
    /// any of the words has.
    #[inline(always)]
    fn count_runs<S: Simd>(
        &mut self,
        simd: S,
        bytes: usize,
        vectors: usize,
        runs: WordCodes<'_>,
        skipped: usize,
    ) -> usize {
        let fits = &*self.fits;
        let mut longest = 0;
        for word in 0..LINE.min(runs.starts.len() - 1) {
            let mut codes = &runs.codes[runs.starts[word]..runs.starts[word + 1]];
            if codes.len() > MAX_RUN || skipped > 0 {
                longest = longest.max(codes.len());
                codes = &codes[codes.len().min(skipped)..codes.len().min(skipped + MAX_RUN)];
            }
            let mut counts = [[simd.splat(0); 2]; MAX_VECTORS];
            for code in codes {
                let code = code.to_le_bytes();
                for (vector, counts) in counts[..vectors].iter_mut().enumerate() {
                    let mut fitting = simd.splat(u32::MAX);
                    for byte in 0..bytes {
                        let CacheLine(fits) = &fits[byte][usize::from(code[byte])];
                        fitting = fitting & simd.load(&fits[vector * S::LANES..]);
                    }
                    let [low, high] = fitting.ones_in_nibbles();
                    *counts = [counts[0].wrapping_add(low), counts[1].wrapping_add(high)];
                }
            }
            for (vector, counts) in counts[..vectors].iter().enumerate() {
                for (counts, CacheLines(lines)) in counts.iter().zip(&mut self.counts) {
                    counts.store(&mut lines[word * LINE + vector * S::LANES..]);
                }
            }
        }
        longest
    }

    /// Adds `counts` to the `lines` of their group. There a lane is a word, and here a line is one,
    /// so the counts are transposed four lanes at a time.
    #[inline(always)]
    fn add_counts<S: Simd>(&self, simd: S, lines: &mut [CacheLine]) {
        let (rows, _) = self.rows.as_chunks::<{ 4 * LANE_NIBBLES }>();
        for (four, rows) in rows.iter().enumerate().take(self.lanes.div_ceil(4)) {
            for (nibble, CacheLines(counts)) in self.counts.iter().enumerate() {
                let mut by_word = [[simd.splat(0); 4]; MAX_VECTORS];
                for (vector, by_word) in by_word[..vectors_in_line::<S>()].iter_mut().enumerate() {
                    *by_word =
                        simd.load_fours(&counts[vector * S::LANES * LINE + 4 * four..], LINE);
                }
                for lane in 0..4.min(self.lanes - 4 * four) {
                    for byte in 0..4 {
                        let row = rows[lane * LANE_NIBBLES + 2 * byte + nibble];
                        let CacheLine(cells) = &mut lines[usize::from(row)];
                        for (vector, cells) in cells.chunks_exact_mut(S::LANES).enumerate() {
                            let more =
                                by_word[vector][lane].shr(8 * byte as u32) & simd.splat(0xff);
                            simd.load(cells).wrapping_add(more).store(cells);
                        }
                    }
                }
            }
        }
    }
}
