//! The unions of masks that share no bit.

use std::ops::Range;

use super::masks::{Masks, filled, splat};
use crate::simd::{Job, Simd, Vector, lanes};

/// One side of a join.
#[derive(Clone)]
pub(super) struct Operand {
    /// Where the operand's masks are in their list.
    pub(super) masks: Range<usize>,
    /// The bits of each mask that count. The other bits are taken to be zero.
    pub(super) bits: u64,
}

/// Takes every mask of one operand in `from` with every mask of the other. Where the two masks
/// share no bit, appends their union to `to`.
pub(super) struct Join<'a> {
    pub(super) from: &'a Masks,
    pub(super) operands: [Operand; 2],
    /// No mask has a bit past this many.
    pub(super) width: u32,
    pub(super) to: &'a mut Masks,
}

impl Job for Join<'_> {
    type Output = ();

    fn scalar(self) {
        let [a, b] = self.operands;
        for mask in a.masks.map(|index| self.from.get(index) & a.bits) {
            for other in b.masks.clone().map(|index| self.from.get(index) & b.bits) {
                if mask & other == 0 {
                    self.to.push(mask | other);
                }
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if self.width <= u32::BITS { self.in_words(simd, 1) } else { self.in_words(simd, 2) }
    }
}

impl Join<'_> {
    /// The join of masks that take a constant number of `words`.
    #[inline(always)]
    fn in_words<S: Simd>(self, simd: S, words: usize) {
        let Self { from, operands: [a, b], to, .. } = self;
        // The longer operand goes into the lanes, which leaves fewer lanes empty.
        let (long, short) = if a.masks.len() >= b.masks.len() { (a, b) } else { (b, a) };
        let [long_bits, short_bits] = [splat(simd, long.bits), splat(simd, short.bits)];
        let others = [&from.words[0][short.masks.clone()], &from.words[1][short.masks.clone()]];
        for first in long.masks.clone().step_by(S::LANES) {
            let mut masks = long_bits;
            for (masks, array) in masks[..words].iter_mut().zip(&from.words) {
                *masks = *masks & simd.load(&array[first..]);
            }
            let filled = filled::<S>(long.masks.end - first);
            to.reserve(S::LANES * short.masks.len());
            let mut len = to.len;
            let arrays = to.arrays();
            for (&low, &high) in others[0].iter().zip(others[1]) {
                let other = [simd.splat(low) & short_bits[0], simd.splat(high) & short_bits[1]];
                let shared = masks[0] & other[0] | masks[words - 1] & other[words - 1];
                let disjoint = shared.zeros() & filled;
                for word in 0..words {
                    let room = &mut arrays[word][lanes::<S>(len)];
                    (masks[word] | other[word]).store_selected(disjoint, room);
                }
                len += disjoint.count_ones() as usize;
            }
            to.len = len;
        }
    }
}
