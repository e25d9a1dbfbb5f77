//! Splitting a list of masks on one bit.

use super::masks::{Masks, filled, splat};
use crate::simd::{Job, Simd, Vector, lanes};

/// Moves the `masks` that have a `bit` to `part` if `MOVE`, and else copies those that lack the bit.
/// The old masks of `part` are dropped.
///
/// The bit is cut out of every mask in both lists. Each mask's highest bit moves into the hole, so
/// that the masks become one bit narrower than `width`.
pub(super) struct Split<'a, const MOVE: bool> {
    pub(super) masks: &'a mut Masks,
    pub(super) bit: u32,
    pub(super) width: u32,
    pub(super) part: &'a mut Masks,
}

impl<const MOVE: bool> Job for Split<'_, MOVE> {
    type Output = ();

    fn scalar(self) {
        let Self { masks, bit, width, part } = self;
        let all = std::mem::take(masks);
        part.len = 0;
        for mask in (0..all.len).map(|index| all.get(index)) {
            let has_bit = (mask >> bit) & 1 == 1;
            let highest = (mask >> (width - 1)) & 1;
            let narrowed = (mask & !(1 << bit)) | (highest << bit);
            if has_bit == MOVE {
                part.push(narrowed);
            }
            if !(has_bit && MOVE) {
                masks.push(narrowed);
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if self.width <= u32::BITS { self.in_words(simd, 1) } else { self.in_words(simd, 2) }
    }
}

impl<const MOVE: bool> Split<'_, MOVE> {
    /// The split of masks that take a constant number of `words`.
    #[inline(always)]
    fn in_words<S: Simd>(self, simd: S, words: usize) {
        let Self { masks, bit, width, part } = self;
        let len = masks.len;
        part.len = 0;
        part.reserve(len);
        let [from, to] = [masks.arrays(), part.arrays()];
        let hole = splat(simd, 1 << bit);
        // How many of the masks so far lack the bit.
        let mut lacked = 0;
        for first in (0..len).step_by(S::LANES) {
            let old = [0, words - 1].map(|word| &from[word][lanes::<S>(first)]);
            let old = [simd.load(old[0]), simd.load(old[1])];
            let filled = filled::<S>(len - first);
            let lacking = (old[0] & hole[0] | old[1] & hole[words - 1]).zeros() & filled;
            // Each mask's highest bit, shifted to where the hole is in its word.
            let highest = old[1].shr((width - 1) % 32).shl(bit % 32);
            for word in 0..words {
                let new = old[word].without(hole[word]) | highest & hole[word];
                if MOVE {
                    new.store_selected(lacking, &mut from[word][lanes::<S>(lacked)]);
                    new.store_selected(filled ^ lacking, &mut to[word][lanes::<S>(first - lacked)]);
                } else {
                    new.store(&mut from[word][lanes::<S>(first)]);
                    new.store_selected(lacking, &mut to[word][lanes::<S>(lacked)]);
                }
            }
            lacked += lacking.count_ones() as usize;
        }
        [masks.len, part.len] = if MOVE { [lacked, len - lacked] } else { [len, lacked] };
    }
}
