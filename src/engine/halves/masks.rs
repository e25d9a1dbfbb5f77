//! Lists of 64-bit masks, laid out for vectors.

use std::ops::Range;

use crate::simd::{MAX_LANES, Simd};

/// A list of masks, as an array of low words and an array of high words.
///
/// Where masks are 32 bits wide at most, the kernels neither read nor write the high words.
#[derive(Clone, Default)]
pub(super) struct Masks {
    /// The low words and the high words. The arrays are equally long, and are either empty or have
    /// at least [`MAX_LANES`] elements past `len`.
    pub(super) words: [Vec<u32>; 2],
    /// The number of masks.
    pub(super) len: usize,
}

impl Masks {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u64 {
        (self.words[1][index] as u64) << 32 | self.words[0][index] as u64
    }

    pub(super) fn push(&mut self, mask: u64) {
        self.reserve(1);
        self.words[0][self.len] = mask as u32;
        self.words[1][self.len] = (mask >> 32) as u32;
        self.len += 1;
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
        let needed = self.len + additional + MAX_LANES;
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

    /// Both arrays, cut to one length so that one bounds check serves the two.
    #[inline(always)]
    pub(super) fn arrays(&mut self) -> [&mut [u32]; 2] {
        let [low, high] = &mut self.words;
        let len = low.len();
        [low, &mut high[..len]]
    }
}

/// A vector with the low word of `mask` in every lane, and a vector with the high word.
#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, mask: u64) -> [S::Vector; 2] {
    [simd.splat(mask as u32), simd.splat((mask >> 32) as u32)]
}

/// Selects the lanes that hold a mask, when `remaining` masks are left to load.
#[inline(always)]
pub(super) fn filled<S: Simd>(remaining: usize) -> u32 {
    (1 << remaining.min(S::LANES)) - 1
}
