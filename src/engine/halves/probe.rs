//! Counting the disjoint pairs between a short list of masks and any other, hundreds at a time.
//!
//! Give each mask of the short list one bit of a vector. For every chunk of a few bits, and every
//! value of that chunk, a table holds the set of masks that have none of those bits. The masks
//! that are disjoint from a *probe* are then the intersection of one entry from each table.
//!
//! ```text
//! probe     101100   000110   010001  ...
//!              |        |        |
//!           table 0  table 1  table 2
//!              v        v        v
//!           [ 512 ] & [ 512 ] & [ 512 ] ...   -> count the ones
//! ```

use super::masks::Masks;
use crate::simd::{Job, MAX_LANES, Simd, Vector, transpose};

/// The most masks that are tabled at once. Their tables should stay in the L1 cache.
pub(super) const TABLED: usize = 32 * MAX_LANES;

/// The bits in a chunk. Each further bit doubles the chunk's table.
const CHUNK_BITS: usize = 6;

const MAX_CHUNKS: usize = 64_usize.div_ceil(CHUNK_BITS);

/// The most probes whose matches can be counted in bytes.
const BLOCK: usize = u8::MAX as usize / 8;

/// A set of the tabled masks, in one cache line. Each of its vectors is a *part*.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Set([u32; MAX_LANES]);

/// Working memory for a [`Probe`].
pub(super) struct Tables {
    /// Plane b is the set of the masks that have bit b.
    planes: [u32; 64 * MAX_LANES],
    entries: [[Set; 1 << CHUNK_BITS]; MAX_CHUNKS],
}

impl Tables {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { planes: [0; _], entries: [[Set([0; _]); _]; _] })
    }
}

/// Counts the pairs of a `tabled` mask and a probe that share none of their `width` low bits.
pub(super) struct Probe<'a> {
    /// [`TABLED`] masks at most.
    pub(super) tabled: &'a mut Masks,
    pub(super) probes: &'a Masks,
    pub(super) width: u32,
    pub(super) tables: &'a mut Tables,
}

impl Job for Probe<'_> {
    type Output = u64;

    fn scalar(self) -> u64 {
        let bits = (1 << self.width) - 1;
        let tabled: Vec<_> = (0..self.tabled.len).map(|at| self.tabled.get(at) & bits).collect();
        let matches = |probe| tabled.iter().filter(|&mask| mask & probe == 0).count() as u64;
        (0..self.probes.len).map(|index| matches(self.probes.get(index))).sum()
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        const { assert!(2 * S::LANES >= MAX_LANES) };
        if S::LANES == MAX_LANES || self.tabled.len <= 32 * S::LANES {
            self.in_parts::<S, 1>(simd)
        } else {
            self.in_parts::<S, 2>(simd)
        }
    }
}

impl Probe<'_> {
    #[inline(always)]
    fn in_parts<S: Simd, const PARTS: usize>(mut self, simd: S) -> u64 {
        let chunks = (self.width as usize).div_ceil(CHUNK_BITS).max(4);
        self.tabled.reserve(TABLED);
        for part in 0..PARTS {
            self.fill(simd, part, chunks);
        }
        // With a constant number of chunks, the loop over them is unrolled.
        match chunks {
            4 => self.count::<S, PARTS>(simd, 4),
            5 => self.count::<S, PARTS>(simd, 5),
            6 => self.count::<S, PARTS>(simd, 6),
            7 => self.count::<S, PARTS>(simd, 7),
            _ => self.count::<S, PARTS>(simd, chunks),
        }
    }

    /// Fills one `part` of the tables of so many `chunks`.
    ///
    /// A table's first entry, for the value 0, is the set of all masks. Each bit of the chunk then
    /// doubles the table: the new entries are the old entries without the masks that have the bit.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, part: usize, chunks: usize) {
        let Tables { planes, entries } = self.tables;
        let first_mask = 32 * S::LANES * part;
        for word in 0..self.width.div_ceil(32) as usize {
            let masks = &self.tabled.words[word][first_mask..];
            transpose(simd, masks, &mut planes[32 * word * S::LANES..], S::LANES);
        }
        // Mask number `first_mask` + bit × LANES + lane has that bit of that lane.
        let in_lane = |lane| (self.tabled.len - first_mask).saturating_sub(lane).div_ceil(S::LANES);
        let all: [u32; MAX_LANES] =
            std::array::from_fn(|lane| ((1_u64 << in_lane(lane).min(32)) - 1) as u32);

        let lanes = part * S::LANES..;
        for (chunk, table) in entries[..chunks].iter_mut().enumerate() {
            simd.load(&all).store(&mut table[0].0[lanes.clone()]);
            let bits = (chunk * CHUNK_BITS..self.width as usize).take(CHUNK_BITS);
            for (place, bit) in bits.enumerate() {
                let plane = simd.load(&planes[bit * S::LANES..]);
                let (old, new) = table.split_at_mut(1 << place);
                for (Set(old), Set(new)) in old.iter().zip(new) {
                    simd.load(&old[lanes.clone()]).without(plane).store(&mut new[lanes.clone()]);
                }
            }
        }
    }

    /// The matches of all probes in the tables of so many `chunks`.
    #[inline(always)]
    fn count<S: Simd, const PARTS: usize>(&self, simd: S, chunks: usize) -> u64 {
        let [low, high] = self.probes.words.each_ref().map(|words| &words[..self.probes.len]);
        let bits = (1 << self.width) - 1;
        let mut pairs = 0;
        for (low, high) in low.chunks(BLOCK).zip(high.chunks(BLOCK)) {
            let mut counts = [simd.splat(0); PARTS];
            for (&low, &high) in low.iter().zip(high) {
                let is_narrow = chunks * CHUNK_BITS <= 32;
                let probe =
                    (u64::from(low) | if is_narrow { 0 } else { u64::from(high) << 32 }) & bits;
                for (part, counts) in counts.iter_mut().enumerate() {
                    let mut matches = simd.splat(u32::MAX);
                    for (chunk, table) in self.tables.entries[..chunks].iter().enumerate() {
                        let Set(set) =
                            &table[(probe >> (chunk * CHUNK_BITS)) as usize % table.len()];
                        matches = matches & simd.load(&set[part * S::LANES..]);
                    }
                    *counts = counts.wrapping_add(matches.ones_in_bytes());
                }
            }
            for counts in counts {
                pairs += sum_of_bytes(simd, counts);
            }
        }
        pairs
    }
}

#[inline(always)]
fn sum_of_bytes<S: Simd>(simd: S, bytes: S::Vector) -> u64 {
    let even_bytes = simd.splat(0x00ff_00ff);
    let mut lanes = [0; MAX_LANES];
    (bytes & even_bytes).wrapping_add(bytes.shr(8) & even_bytes).store(&mut lanes);
    let halves: u32 = lanes.iter().sum();
    u64::from((halves >> 16) + (halves & 0xffff))
}
