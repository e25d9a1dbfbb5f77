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

use super::masks::{Masks, low_bits};
use super::ones::OnesCounter;
use crate::simd::{Job, Kernel, MAX_LANES, Simd, Vector, transpose};

/// The most masks that are tabled at once. Their tables should stay in the L1 cache.
pub(super) const TABLED: usize = 512;

/// The words in the largest entry of a table.
const ENTRY: usize = TABLED / 32;

/// The usual number of bits in a chunk. Each further one doubles its table.
const CHUNK_BITS: u32 = 6;

/// One chunk may have a bit more for every so many probes, which repay its larger table.
const PROBES_PER_BIT: usize = 160;

/// The most bits in a chunk, which only the widest masks need.
const MAX_CHUNK_BITS: u32 = 8;

const MAX_CHUNKS: usize = (u64::BITS / MAX_CHUNK_BITS) as usize;

/// The probes whose entries are located together.
const BLOCK: usize = 128;

/// Working memory for [`Kernel::count_disjoint`], aligned so that no entry spans two cache lines.
#[repr(C, align(64))]
pub(super) struct Tables {
    /// Plane b is the set of the masks that have bit b.
    planes: [u32; 64 * ENTRY],
    /// By chunk and probe, where an entry starts in `entries`.
    offsets: [[u32; BLOCK]; MAX_CHUNKS],
    /// An empty entry, and then each chunk's table.
    entries: Vec<u32>,
}

impl Tables {
    const WORDS: usize = (1 + (MAX_CHUNKS << MAX_CHUNK_BITS)) * ENTRY;

    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            planes: [0; _],
            offsets: [[0; _]; _],
            entries: vec![0; Self::WORDS + ENTRY],
        })
    }
}

impl Kernel {
    /// Counts the pairs of a `tabled` mask and a probe that share none of their `width` low bits.
    pub(super) fn count_disjoint(
        self,
        tabled: &mut Masks,
        probes: &Masks,
        width: u32,
        tables: &mut Tables,
    ) -> u64 {
        tabled.reserve(TABLED);
        let slack = (probes.len / PROBES_PER_BIT).min(4) as u32;
        let chunks = match width.saturating_sub(slack).div_ceil(CHUNK_BITS) as usize {
            ..=4 => 4,
            chunks @ (5 | 6) => chunks,
            _ => MAX_CHUNKS,
        };
        let mut pairs = 0;
        for first in (0..tabled.len).step_by(TABLED) {
            let len = TABLED.min(tabled.len - first);
            pairs += self.run(Probing { tabled, first, len, probes, width, chunks, tables });
        }
        pairs
    }
}

struct Probing<'a> {
    tabled: &'a Masks,
    /// The stretch of `tabled` to count against: [`TABLED`] masks at most.
    first: usize,
    len: usize,
    probes: &'a Masks,
    width: u32,
    /// 4, 5, 6 or [`MAX_CHUNKS`].
    chunks: usize,
    tables: &'a mut Tables,
}

impl Job for Probing<'_> {
    type Output = u64;

    fn scalar(self) -> u64 {
        let Self { tabled, first, len, probes, width, .. } = self;
        let tabled = tabled.to_vec(first..first + len, low_bits(width));
        let (tabled, mut pairs) = (tabled.as_slice(), 0);
        for probe in probes.to_vec(0..probes.len, u64::MAX) {
            let mut index = 0;
            while index < len {
                pairs += (tabled[index] & probe == 0) as u64;
                index += 1;
            }
        }
        pairs
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        const { assert!(2 * 32 * S::LANES >= TABLED) };
        if 32 * S::LANES >= TABLED || self.len <= 32 * S::LANES {
            Lookup::<S, 1>::count(simd, self)
        } else {
            Lookup::<S, 2>::count(simd, self)
        }
    }
}

/// Some neighbouring bits of the masks, and where their table is.
#[derive(Clone, Copy)]
struct Chunk {
    first_bit: u32,
    bits: u32,
    first_entry: usize,
}

/// Tables with entries of `VECTORS` vectors.
struct Lookup<'a, S, const VECTORS: usize> {
    simd: S,
    chunks: &'a [Chunk],
    /// Holds the tables of all `chunks`: [`Self::fill`] would panic otherwise.
    entries: &'a mut [u32],
    offsets: &'a mut [[u32; BLOCK]; MAX_CHUNKS],
}

impl<S: Simd, const VECTORS: usize> Lookup<'_, S, VECTORS> {
    const ENTRY: usize = VECTORS * S::LANES;

    /// The probes whose matches make the 16 vectors that the adders take at once.
    const GROUP: usize = 16 / VECTORS;

    #[inline(always)]
    fn count(simd: S, count: Probing<'_>) -> u64 {
        let Probing { tabled, first, len, probes, width, chunks, tables } = count;
        // Even chunks give the smallest tables.
        let mut next = Chunk { first_bit: 0, bits: 0, first_entry: 1 };
        let (divisor, chunks) = (chunks as u32, &mut [next; MAX_CHUNKS][..chunks]);
        for (index, chunk) in (0..).zip(&mut *chunks) {
            next.bits = (width + index) / divisor;
            *chunk = next;
            next.first_bit += next.bits;
            next.first_entry += 1 << next.bits;
        }
        let Tables { planes, offsets, entries } = tables;
        for word in 0..width.div_ceil(32) as usize {
            for part in 0..VECTORS {
                let masks = &tabled.words[word][first + 32 * S::LANES * part..];
                transpose(
                    simd,
                    masks,
                    &mut planes[32 * word * Self::ENTRY + part * S::LANES..],
                    Self::ENTRY,
                );
            }
        }
        let aligned = entries.as_ptr().addr().wrapping_neg() % 64 / size_of::<u32>();
        let mut lookup =
            Lookup::<S, VECTORS> { simd, chunks, entries: &mut entries[aligned..], offsets };
        lookup.fill(planes, len);

        let mut ones = OnesCounter::new(simd);
        for first in (0..probes.len).step_by(BLOCK) {
            let len = BLOCK.min(probes.len - first);
            lookup.locate(probes, first, len);
            // Only this loop repays being compiled for each number of chunks.
            match chunks.len() {
                4 => lookup.add_block::<4>(len, &mut ones),
                5 => lookup.add_block::<5>(len, &mut ones),
                6 => lookup.add_block::<6>(len, &mut ones),
                _ => lookup.add_block::<MAX_CHUNKS>(len, &mut ones),
            }
            ones.flush();
        }
        ones.total()
    }

    /// Fills the tables for `len` masks. Each bit of a chunk doubles the entries that are done.
    #[inline(always)]
    fn fill(&mut self, planes: &[u32], len: usize) {
        // Mask number (32 × part + bit) × LANES + lane has that bit of that lane of that part.
        let mut all = [0; ENTRY];
        for (index, word) in all[..Self::ENTRY].iter_mut().enumerate() {
            let (part, lane) = (index / S::LANES, index % S::LANES);
            let bits = ((len + S::LANES - 1 - lane) / S::LANES).saturating_sub(32 * part);
            *word = ((1_u64 << bits.min(32)) - 1) as u32;
        }
        self.entries[..Self::ENTRY].fill(0);
        for chunk in self.chunks {
            let table =
                &mut self.entries[chunk.first_entry * Self::ENTRY..][..Self::ENTRY << chunk.bits];
            table[..Self::ENTRY].copy_from_slice(&all[..Self::ENTRY]);
            for bit in 0..chunk.bits {
                let mut plane = [self.simd.splat(0); VECTORS];
                for (part, plane) in plane.iter_mut().enumerate() {
                    *plane = self.simd.load(
                        &planes[(chunk.first_bit + bit) as usize * Self::ENTRY + part * S::LANES..],
                    );
                }
                let (lacking, having) = table.split_at_mut(Self::ENTRY << bit);
                for (from, to) in
                    lacking.chunks_exact(Self::ENTRY).zip(having.chunks_exact_mut(Self::ENTRY))
                {
                    for (part, &plane) in plane.iter().enumerate() {
                        let lanes = part * S::LANES;
                        self.simd.load(&from[lanes..]).without(plane).store(&mut to[lanes..]);
                    }
                }
            }
        }
    }

    /// Works out the offsets for `len` probes from `first` on, and for whole groups.
    #[inline(always)]
    fn locate(&mut self, probes: &Masks, first: usize, len: usize) {
        let simd = self.simd;
        let padded = first..first + len.next_multiple_of(MAX_LANES);
        let words = [&probes.words[0][padded.clone()], &probes.words[1][padded]];
        for (chunk, offsets) in self.chunks.iter().zip(&mut *self.offsets) {
            let (word, shift) = (chunk.first_bit as usize / 32, chunk.first_bit % 32);
            let vectors = words[word].chunks_exact(S::LANES).zip(words[1].chunks_exact(S::LANES));
            for ((own, high), offsets) in vectors.zip(offsets.chunks_exact_mut(S::LANES)) {
                let mut bits = simd.load(own).shr(shift);
                if shift + chunk.bits > 32 {
                    bits = bits | simd.load(high).shl(32 - shift);
                }
                let value = bits & simd.splat((1 << chunk.bits) - 1);
                let entry = value.wrapping_add(simd.splat(chunk.first_entry as u32));
                entry.shl(Self::ENTRY.ilog2()).store(offsets);
            }
        }
        // The probes that make up the last group meet the empty entry.
        if len < BLOCK {
            self.offsets[0][len..len.next_multiple_of(Self::GROUP)].fill(0);
        }
    }

    /// Adds the matches of the `len` probes that are located.
    #[inline(always)]
    fn add_block<const CHUNKS: usize>(&self, len: usize, ones: &mut OnesCounter<S>) {
        assert!(CHUNKS == self.chunks.len() && len <= BLOCK);
        for group in 0..len.div_ceil(Self::GROUP) {
            let mut eights = [self.simd.splat(0); 2];
            for (half, carry) in eights.iter_mut().enumerate() {
                let first = group * Self::GROUP + half * 8 / VECTORS;
                let a = self.add_four::<CHUNKS>(first, ones);
                let b = self.add_four::<CHUNKS>(first + 4 / VECTORS, ones);
                *carry = ones.add(2, a, b);
            }
            ones.add_last(eights[0], eights[1]);
        }
    }

    /// Adds four vectors of matches, for the probes from `first` on, and returns the carry.
    #[inline(always)]
    #[expect(unsafe_code)]
    fn add_four<const CHUNKS: usize>(&self, first: usize, ones: &mut OnesCounter<S>) -> S::Vector {
        let mut matches = [self.simd.splat(u32::MAX); 4];
        for offsets in &self.offsets[..CHUNKS] {
            for (index, matches) in matches.iter_mut().enumerate() {
                let start = offsets[first + index / VECTORS] as usize + index % VECTORS * S::LANES;
                // SAFETY: for each chunk, `locate` has set the offsets of all probes in whole
                // groups, to 0 or to the start of an entry in its table, which `entries` holds.
                let entry = unsafe { self.entries.get_unchecked(start..start + S::LANES) };
                *matches = *matches & self.simd.load(entry);
            }
        }
        let (a, b) = (ones.add(0, matches[0], matches[1]), ones.add(0, matches[2], matches[3]));
        ones.add(1, a, b)
    }
}
