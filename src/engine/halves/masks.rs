//! Lists of 64-bit masks, laid out for vectors.

use std::ops::Range;

use crate::simd::{MAX_LANES, Simd};

/// A list of masks, as an array of low words and an array of high words.
///
/// Where masks are 32 bits wide at most, the kernels neither read nor write the high words.
#[derive(Clone, Debug, Default)]
pub(super) struct Masks {
    /// The low words and the high words. The arrays are equally long, and are either empty or have
    /// at least [`MAX_LANES`] elements past `len`.
    pub(super) words: [Vec<u32>; 2],
    /// The number of masks.
    pub(super) len: usize,
}

impl Masks {
    /// An empty list with room for `capacity` masks. Room that is never used takes no memory.
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut masks = Self::default();
        masks.reserve(capacity);
        masks
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn push(&mut self, mask: u64) {
        self.reserve(1);
        let [low, high] = to_words(mask);
        self.words[0][self.len] = low;
        self.words[1][self.len] = high;
        self.len += 1;
    }

    /// The masks in `range`, with all but `bits` cleared.
    pub(super) fn to_vec(&self, range: Range<usize>, bits: u64) -> Vec<u64> {
        let low = &self.words[0][range.clone()];
        let high = &self.words[1][range];
        let mut masks = vec![0; low.len()];
        for (index, mask) in masks.iter_mut().enumerate() {
            *mask = (((high[index] as u64) << 32) | low[index] as u64) & bits;
        }
        masks
    }

    /// Moves all masks past the first `kept` to the end of `other`, and returns their range in `other`.
    pub(super) fn move_tail(&mut self, kept: usize, other: &mut Self) -> Range<usize> {
        let tail_len = self.len - kept;
        other.reserve(tail_len);
        let moved = other.len..other.len + tail_len;
        for (to, from) in other.words.iter_mut().zip(&self.words) {
            to[moved.clone()].copy_from_slice(&from[kept..self.len]);
        }
        self.len = kept;
        other.len = moved.end;
        moved
    }

    /// Makes room for `additional` masks, and for a whole vector past the last of those masks.
    #[inline(always)]
    pub(super) fn reserve(&mut self, additional: usize) {
        let needed = (self.len + MAX_LANES).saturating_add(additional);
        if needed > self.words[0].len() {
            self.grow(needed);
        }
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        for words in &mut self.words {
            // A new zeroed `Vec` takes no memory until it is written. `resize` would write it all.
            let mut grown = vec![0; needed.max(2 * words.len())];
            grown[..self.len].copy_from_slice(&words[..self.len]);
            *words = grown;
        }
    }

    /// The first `WORDS` arrays, cut to one length so that one bounds check serves them all.
    #[inline(always)]
    pub(super) fn arrays<const WORDS: usize>(&self) -> [&[u32]; WORDS] {
        std::array::from_fn(|word| &self.words[word][..self.words[0].len()])
    }

    /// Both arrays, cut to one length so that one bounds check serves the two.
    #[inline(always)]
    pub(super) fn arrays_mut(&mut self) -> [&mut [u32]; 2] {
        let [low, high] = &mut self.words;
        let len = low.len();
        [low, &mut high[..len]]
    }
}

/// The mask of the `width` lowest bits, from none to all 64.
pub(super) fn low_bits(width: u32) -> u64 {
    u64::MAX.unbounded_shr(u64::BITS - width)
}

/// The low and the high word of a mask.
#[inline(always)]
fn to_words(mask: u64) -> [u32; 2] {
    [mask as u32, (mask >> 32) as u32]
}

/// A vector with the low word of `mask` in every lane, and a vector with the high word.
#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, mask: u64) -> [S::Vector; 2] {
    let [low, high] = to_words(mask);
    [simd.splat(low), simd.splat(high)]
}

/// Selects the lanes that hold a mask, when `remaining` masks are left to load.
#[inline(always)]
pub(super) fn filled<S: Simd>(remaining: usize) -> u32 {
    (1 << remaining.min(S::LANES)) - 1
}

/// The room for one vector at `index`, with no bounds check in a release build.
///
/// # Safety
/// `array` has `S::LANES` elements from `index` on.
#[inline(always)]
#[expect(unsafe_code)]
pub(super) unsafe fn vector_at<S: Simd>(array: &mut [u32], index: usize) -> &mut [u32] {
    // SAFETY: the caller promises that this range is within `array`.
    unsafe { array.get_unchecked_mut(index..index + S::LANES) }
}
