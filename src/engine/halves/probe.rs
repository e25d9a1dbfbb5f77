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

/// The usual number of bits in a chunk. Each further bit doubles the chunk's table.
const CHUNK_BITS: u32 = 6;

/// For every so many probes, one chunk may take an extra bit. That many probes repay the larger
/// table, if a whole chunk is saved.
const PROBES_PER_BIT: usize = 160;

/// The most bits in a chunk, which only the widest masks need.
const MAX_CHUNK_BITS: u32 = 8;

/// The most extra bits that the probes can earn.
const MAX_EXTRA_BITS: usize = 4;

/// The most chunks that a mask is divided into.
const MAX_CHUNKS: usize = (u64::BITS / MAX_CHUNK_BITS) as usize;

/// The number of probes whose entries are located together.
const BLOCK: usize = 128;

/// The bytes in a cache line.
const CACHE_LINE: usize = 64;

/// Working memory for [`Kernel::count_disjoint`], aligned so that no entry spans two cache lines.
#[repr(C, align(64))]
pub(super) struct Tables {
    /// Plane b is the set of the masks that have bit b.
    planes: [u32; 64 * ENTRY],
    /// For each chunk and each probe of a block, where the probe's entry starts in `entries`.
    offsets: [[u32; BLOCK]; MAX_CHUNKS],
    /// An empty entry, and then each chunk's table.
    entries: Vec<u32>,
}

impl Tables {
    /// The most words that the entries take. `entries` has an entry more, to allow for alignment.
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
        let extra_bits = (probes.len / PROBES_PER_BIT).min(MAX_EXTRA_BITS) as u32;
        // The inner loop is compiled for only four numbers of chunks.
        let chunk_count = match width.saturating_sub(extra_bits).div_ceil(CHUNK_BITS) {
            ..=4 => 4,
            5 => 5,
            6 => 6,
            _ => MAX_CHUNKS,
        };
        let mut pairs = 0;
        for first in (0..tabled.len).step_by(TABLED) {
            let len = TABLED.min(tabled.len - first);
            pairs += self.run(Probing { tabled, first, len, probes, width, chunk_count, tables });
        }
        pairs
    }
}

/// The job of [`Kernel::count_disjoint`], for as many masks as one set of tables holds.
struct Probing<'a> {
    tabled: &'a Masks,
    /// The index in `tabled` of the first mask to count against.
    first: usize,
    /// The number of masks to count against: [`TABLED`] at most.
    len: usize,
    probes: &'a Masks,
    width: u32,
    /// 4, 5, 6 or [`MAX_CHUNKS`].
    chunk_count: usize,
    tables: &'a mut Tables,
}

impl Job for Probing<'_> {
    type Output = u64;

    fn scalar(self) -> u64 {
        let Self { tabled, first, len, probes, width, .. } = self;
        let tabled = tabled.to_vec(first..first + len, low_bits(width));
        // Unoptimised, a slice and a `while` loop are far quicker than a `Vec` and an iterator.
        let tabled = tabled.as_slice();
        let mut pairs = 0;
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
        let masks_in_vector = 32 * S::LANES;
        // The first test is a constant, so the widest vectors compile only the first branch.
        if const { 32 * S::LANES >= TABLED } || self.len <= masks_in_vector {
            Lookup::<S, 1>::count(simd, self)
        } else {
            Lookup::<S, 2>::count(simd, self)
        }
    }
}

/// Some neighbouring bits of the masks, and the table for the values of those bits.
#[derive(Clone, Copy, Default)]
struct Chunk {
    first_bit: u32,
    bits: u32,
    /// The number of entries that come before this chunk's table.
    first_entry: usize,
}

/// Shares `width` bits out among `chunks` as evenly as can be, which gives the smallest tables.
#[inline(always)]
fn divide_into_chunks(width: u32, chunks: &mut [Chunk]) {
    let chunk_count = chunks.len() as u32;
    let mut first_bit = 0;
    // Entry 0 is the empty entry.
    let mut first_entry = 1;
    for (index, chunk) in (0..).zip(chunks) {
        let bits = (width + index) / chunk_count;
        *chunk = Chunk { first_bit, bits, first_entry };
        first_bit += bits;
        first_entry += 1 << bits;
    }
}

/// The tables of one [`Probing`]. An entry is `VECTORS` vectors long, each of which is a *part*.
struct Lookup<'a, S, const VECTORS: usize> {
    simd: S,
    chunks: &'a [Chunk],
    /// Holds the tables of all `chunks`: [`Self::fill`] would panic otherwise.
    entries: &'a mut [u32],
    offsets: &'a mut [[u32; BLOCK]; MAX_CHUNKS],
}

#[expect(unsafe_code)]
impl<S: Simd, const VECTORS: usize> Lookup<'_, S, VECTORS> {
    /// The words in an entry.
    const ENTRY: usize = VECTORS * S::LANES;

    /// The number of probes in a *group*. Their matches make the 16 vectors that an
    /// [`OnesCounter`] adds up into one carry.
    const GROUP: usize = 16 / VECTORS;

    /// Builds the tables, and counts the matches of all probes.
    #[inline(always)]
    fn count(simd: S, job: Probing<'_>) -> u64 {
        let Probing { tabled, first, len, probes, width, chunk_count, tables } = job;
        let Tables { planes, offsets, entries } = tables;
        let chunks = &mut [Chunk::default(); MAX_CHUNKS][..chunk_count];
        divide_into_chunks(width, chunks);

        for word in 0..width.div_ceil(32) as usize {
            for part in 0..VECTORS {
                let masks = &tabled.words[word][first + 32 * S::LANES * part..];
                let first_plane = 32 * word;
                let planes = &mut planes[first_plane * Self::ENTRY + part * S::LANES..];
                transpose(simd, masks, planes, Self::ENTRY);
            }
        }
        let bytes_to_cache_line = entries.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let entries = &mut entries[bytes_to_cache_line / size_of::<u32>()..];
        let mut lookup = Lookup::<S, VECTORS> { simd, chunks, entries, offsets };
        lookup.fill(planes, len);

        let mut ones = OnesCounter::new(simd);
        for first in (0..probes.len).step_by(BLOCK) {
            let len = BLOCK.min(probes.len - first);
            lookup.locate(probes, first, len);
            // Only this loop repays being compiled for each number of chunks.
            // SAFETY: the tables are filled, and `locate` has just located these `len` probes.
            unsafe {
                match chunks.len() {
                    4 => lookup.add_block::<4>(len, &mut ones),
                    5 => lookup.add_block::<5>(len, &mut ones),
                    6 => lookup.add_block::<6>(len, &mut ones),
                    _ => lookup.add_block::<MAX_CHUNKS>(len, &mut ones),
                }
            }
            ones.flush();
        }
        ones.total()
    }

    /// Fills the tables for `len` masks, from their bit `planes`.
    ///
    /// A table's first entry, for the value 0, is the set of all masks. Each bit of the chunk then
    /// doubles the table: the new entries are the old entries without the masks that have the bit.
    #[inline(always)]
    fn fill(&mut self, planes: &[u32], len: usize) {
        // Mask number (32 × part + bit) × LANES + lane has that bit of that lane of that part.
        let mut all = [0; ENTRY];
        for (index, word) in all[..Self::ENTRY].iter_mut().enumerate() {
            let part = index / S::LANES;
            let lane = index % S::LANES;
            let masks_in_lane = (len + S::LANES - 1 - lane) / S::LANES;
            let masks_in_word = masks_in_lane.saturating_sub(32 * part).min(32);
            *word = ((1_u64 << masks_in_word) - 1) as u32;
        }
        self.entries[..Self::ENTRY].fill(0);
        for chunk in self.chunks {
            let start = chunk.first_entry * Self::ENTRY;
            let table = &mut self.entries[start..][..Self::ENTRY << chunk.bits];
            table[..Self::ENTRY].copy_from_slice(&all[..Self::ENTRY]);
            for bit in 0..chunk.bits {
                let plane_start = (chunk.first_bit + bit) as usize * Self::ENTRY;
                let mut plane = [self.simd.splat(0); VECTORS];
                for (part, plane) in plane.iter_mut().enumerate() {
                    *plane = self.simd.load(&planes[plane_start + part * S::LANES..]);
                }
                let (old, new) = table.split_at_mut(Self::ENTRY << bit);
                let entries = old.chunks_exact(Self::ENTRY).zip(new.chunks_exact_mut(Self::ENTRY));
                for (old, new) in entries {
                    for (part, &plane) in plane.iter().enumerate() {
                        let start = part * S::LANES;
                        self.simd.load(&old[start..]).without(plane).store(&mut new[start..]);
                    }
                }
            }
        }
    }

    /// Sets `offsets` for a block of `len` probes from `first` on, and for the further places that
    /// make the block's last group whole.
    #[inline(always)]
    fn locate(&mut self, probes: &Masks, first: usize, len: usize) {
        let simd = self.simd;
        let padded = first..first + len.next_multiple_of(MAX_LANES);
        let words = [&probes.words[0][padded.clone()], &probes.words[1][padded]];
        for (chunk, offsets) in self.chunks.iter().zip(&mut *self.offsets) {
            let word = chunk.first_bit as usize / 32;
            let shift = chunk.first_bit % 32;
            let vectors = words[word].chunks_exact(S::LANES).zip(words[1].chunks_exact(S::LANES));
            for ((own, high), offsets) in vectors.zip(offsets.chunks_exact_mut(S::LANES)) {
                let mut bits = simd.load(own).shr(shift);
                // A chunk can start in the low word and end in the high word.
                if shift + chunk.bits > 32 {
                    bits = bits | simd.load(high).shl(32 - shift);
                }
                let value = bits & simd.splat((1 << chunk.bits) - 1);
                let entry = value.wrapping_add(simd.splat(chunk.first_entry as u32));
                entry.shl(Self::ENTRY.ilog2()).store(offsets);
            }
        }
        // The places past the last probe get the empty entry, so that they match no mask.
        if len < BLOCK {
            self.offsets[0][len..len.next_multiple_of(Self::GROUP)].fill(0);
        }
    }

    /// Adds to `ones` the matches of a block of `len` probes.
    ///
    /// # Safety
    /// [`Self::fill`] must have been called, and then [`Self::locate`] with the same `len`.
    #[inline(always)]
    unsafe fn add_block<const CHUNKS: usize>(&self, len: usize, ones: &mut OnesCounter<S>) {
        assert!(CHUNKS == self.chunks.len() && len <= BLOCK);
        for group in 0..len.div_ceil(Self::GROUP) {
            // Each eight vectors of matches leave a carry out of the third digit.
            let mut eights = [self.simd.splat(0); 2];
            for (half, carry) in eights.iter_mut().enumerate() {
                let first = group * Self::GROUP + half * 8 / VECTORS;
                // SAFETY: these probes are in `group`, and the caller has located every group.
                let a = unsafe { self.add_four::<CHUNKS>(first, ones) };
                // SAFETY: the same holds for the probes that follow them.
                let b = unsafe { self.add_four::<CHUNKS>(first + 4 / VECTORS, ones) };
                *carry = ones.add(2, a, b);
            }
            ones.add_last(eights[0], eights[1]);
        }
    }

    /// Adds to `ones` four vectors of matches, for the block's probes from `first` on. Returns the
    /// carry out of the second digit.
    ///
    /// # Safety
    /// In each of the first `CHUNKS` chunks, the offset of each of those probes must be the start of
    /// an entry that `entries` holds. [`Self::locate`] sets them so for all probes in whole groups.
    #[inline(always)]
    unsafe fn add_four<const CHUNKS: usize>(
        &self,
        first: usize,
        ones: &mut OnesCounter<S>,
    ) -> S::Vector {
        let mut matches = [self.simd.splat(u32::MAX); 4];
        for offsets in &self.offsets[..CHUNKS] {
            for (index, matches) in matches.iter_mut().enumerate() {
                let probe = first + index / VECTORS;
                let part = index % VECTORS;
                let start = offsets[probe] as usize + part * S::LANES;
                // SAFETY: the caller vouches for the entry, and `part` is one of its vectors.
                let entry = unsafe { self.entries.get_unchecked(start..start + S::LANES) };
                *matches = *matches & self.simd.load(entry);
            }
        }
        let a = ones.add(0, matches[0], matches[1]);
        let b = ones.add(0, matches[2], matches[3]);
        ones.add(1, a, b)
    }
}
