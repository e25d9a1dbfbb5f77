//! Splitting a list of masks on one bit, and the sampling that chooses the bit.

use super::masks::{Masks, filled, low_bits, splat, vector_at};
use crate::simd::{Job, Kernel, MAX_LANES, Simd, Vector};

/// The stretches of [`MAX_LANES`] masks in a sample. A larger sample chooses the bit better, and
/// costs more. A lane sees up to two masks of each stretch, and its counts must fit 4 bits.
const STRETCHES: usize = 7;

/// A bit to take out of masks that are `width` bits wide.
///
/// Each mask's highest bit moves into the hole, so that the masks become one bit narrower.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) bit: u32,
    pub(super) width: u32,
}

impl Kernel {
    /// Moves the masks that have the bit from `masks` to `having`, whose old masks are dropped.
    /// Cuts the bit out of every mask in both lists.
    pub(super) fn move_having(self, masks: &mut Masks, cut: Cut, having: &mut Masks) {
        self.split::<true>(masks, cut, having);
    }

    /// Copies the masks that lack the bit from `masks` to `lacking`, whose old masks are dropped.
    /// Cuts the bit out of every mask in both lists.
    pub(super) fn copy_lacking(self, masks: &mut Masks, cut: Cut, lacking: &mut Masks) {
        self.split::<false>(masks, cut, lacking);
    }

    fn split<const MOVE: bool>(self, masks: &mut Masks, cut: Cut, to: &mut Masks) {
        if cut.width <= u32::BITS {
            self.run(Splitting::<1, MOVE> { masks, cut, to });
        } else {
            self.run(Splitting::<2, MOVE> { masks, cut, to });
        }
    }

    /// For each bit below `width`, how many masks of a sample have that bit. The sample is spread
    /// evenly over the list, which must hold [`MAX_LANES`] masks or more.
    pub(super) fn frequencies(self, masks: &Masks, width: u32) -> [u8; 64] {
        let stride = (masks.len - MAX_LANES) / (STRETCHES - 1);
        self.run(Frequencies { masks, width, stride })
    }
}

/// The job of [`Kernel::move_having`] if `MOVE`, and else of [`Kernel::copy_lacking`], for masks
/// that take `WORDS` words.
struct Splitting<'a, const WORDS: usize, const MOVE: bool> {
    masks: &'a mut Masks,
    cut: Cut,
    to: &'a mut Masks,
}

impl<const WORDS: usize, const MOVE: bool> Job for Splitting<'_, WORDS, MOVE> {
    type Output = ();

    fn scalar(self) {
        let Self { masks, cut: Cut { bit, width }, to } = self;
        let all = masks.to_vec(0..masks.len, u64::MAX);
        masks.truncate(0);
        to.truncate(0);
        for mask in all {
            let has_bit = (mask >> bit) & 1 == 1;
            let highest = (mask >> (width - 1)) & 1;
            let narrowed = (mask & !(1 << bit)) | (highest << bit);
            let is_moved = MOVE && has_bit;
            let is_copied = !MOVE && !has_bit;
            if is_moved || is_copied {
                to.push(narrowed);
            }
            if !is_moved {
                masks.push(narrowed);
            }
        }
    }

    #[inline(always)]
    #[expect(unsafe_code)]
    fn run<S: Simd>(self, simd: S) {
        let len = self.masks.len;
        self.to.truncate(0);
        self.to.reserve(len);
        self.masks.reserve(0);
        let mut pass = SplitPass::<S, WORDS, MOVE> {
            simd,
            cut: self.cut,
            from: self.masks.arrays_mut(),
            to: self.to.arrays_mut(),
            lacking: 0,
        };
        let in_whole_vectors = len - len % S::LANES;
        // SAFETY: the calls go through `len` masks in order, and `reserve` has left a vector's
        // room past that many in both lists.
        unsafe {
            for first in (0..in_whole_vectors).step_by(S::LANES) {
                pass.split(first, filled::<S>(S::LANES));
            }
            pass.split(in_whole_vectors, filled::<S>(len - in_whole_vectors));
        }
        let lacking = pass.lacking;
        if MOVE {
            self.masks.len = lacking;
            self.to.len = len - lacking;
        } else {
            self.to.len = lacking;
        }
    }
}

/// A [`Splitting`] on its way through the list, one vector at a time.
struct SplitPass<'a, S, const WORDS: usize, const MOVE: bool> {
    simd: S,
    cut: Cut,
    from: [&'a mut [u32]; 2],
    to: [&'a mut [u32]; 2],
    /// How many of the masks so far lack the bit.
    lacking: usize,
}

impl<S: Simd, const WORDS: usize, const MOVE: bool> SplitPass<'_, S, WORDS, MOVE> {
    /// Splits the `filled` lanes of the vector at `first`. Bounds checks would double the cost.
    ///
    /// # Safety
    /// `self.lacking` is at most `first`, and all arrays have a whole vector at `first`.
    #[inline(always)]
    #[expect(unsafe_code)]
    unsafe fn split(&mut self, first: usize, filled: u32) {
        let Cut { bit, width } = self.cut;
        let hole = splat(self.simd, 1 << bit);
        let mut words = [self.simd.splat(0); WORDS];
        let mut cut_bit = self.simd.splat(0);
        for word in 0..WORDS {
            // SAFETY: there is a whole vector at `first`.
            words[word] = self.simd.load(unsafe { vector_at::<S>(self.from[word], first) });
            cut_bit = cut_bit | (words[word] & hole[word]);
        }
        let lacking = cut_bit.zeros() & filled;
        // Each mask's highest bit, shifted to where the hole is in its word.
        let highest = words[WORDS - 1].shr((width - 1) % 32).shl(bit % 32);
        for word in 0..WORDS {
            let masks = words[word].without(hole[word]) | (highest & hole[word]);
            let from = &mut *self.from[word];
            let to = &mut *self.to[word];
            // SAFETY: each of these indices is between 0 and `first`.
            unsafe {
                if MOVE {
                    masks.store_selected(lacking, vector_at::<S>(from, self.lacking));
                    let having = filled ^ lacking;
                    masks.store_selected(having, vector_at::<S>(to, first - self.lacking));
                } else {
                    masks.store(vector_at::<S>(from, first));
                    masks.store_selected(lacking, vector_at::<S>(to, self.lacking));
                }
            }
        }
        self.lacking += lacking.count_ones() as usize;
    }
}

/// The job of [`Kernel::frequencies`].
struct Frequencies<'a> {
    masks: &'a Masks,
    width: u32,
    /// The distance between the starts of two neighbouring stretches.
    stride: usize,
}

impl Job for Frequencies<'_> {
    type Output = [u8; 64];

    fn scalar(self) -> [u8; 64] {
        let mut frequencies = [0; 64];
        for stretch in 0..STRETCHES {
            let first = stretch * self.stride;
            for mut mask in self.masks.to_vec(first..first + MAX_LANES, low_bits(self.width)) {
                while mask != 0 {
                    frequencies[mask.trailing_zeros() as usize] += 1;
                    mask &= mask - 1;
                }
            }
        }
        frequencies
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u8; 64] {
        let mut frequencies = [0; 64];
        for word in 0..self.width.div_ceil(u32::BITS) as usize {
            // Nibble i of `counts[j]` counts bit 4i + j.
            let mut counts = [simd.splat(0); 4];
            for stretch in 0..STRETCHES {
                for lane in (0..MAX_LANES).step_by(S::LANES) {
                    let first = stretch * self.stride + lane;
                    let masks = simd.load(&self.masks.words[word][first..]);
                    for (j, count) in counts.iter_mut().enumerate() {
                        *count = count.wrapping_add(masks.shr(j as u32) & simd.splat(0x1111_1111));
                    }
                }
            }
            // Bit j of each byte: widen its counts from nibbles to bytes, and add up the lanes.
            for j in 0..8 {
                let nibble_shift = j as u32 / 4 * 4;
                let widened = counts[j % 4].shr(nibble_shift) & simd.splat(0x0f0f_0f0f);
                let mut lanes = [0; MAX_LANES];
                widened.store(&mut lanes);
                let bytes = lanes[..S::LANES].iter().sum::<u32>().to_le_bytes();
                for (byte, frequency) in bytes.into_iter().enumerate() {
                    frequencies[32 * word + 8 * byte + j] = frequency;
                }
            }
        }
        frequencies
    }
}
