//! The unions of masks that share no bit.

use std::ops::Range;

use super::masks::{Masks, filled, splat, vector_at};
use crate::simd::{Job, Kernel, Simd, Vector};

/// Some masks of a list, and the bits of them that count.
#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub(super) masks: Range<usize>,
    pub(super) bits: u64,
}

/// How masks of this `width` become two bits narrower: their two highest bits either replace
/// their two lowest, each where `replaced` has a one, or are dropped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    /// Even, and at least 4.
    pub(super) width: u32,
    pub(super) replaced: u32,
}

impl Kernel {
    /// For each pair of operands in `from`, appends the folded union of every two masks, one from
    /// each, that share no bit.
    pub(super) fn join(self, from: &Masks, pairs: &[[Operand; 2]], fold: Fold, to: &mut Masks) {
        match fold.width {
            ..=32 => self.run(Join::<1, 1> { from, pairs, fold, to }),
            34 => self.run(Join::<2, 1> { from, pairs, fold, to }),
            _ => self.run(Join::<2, 2> { from, pairs, fold, to }),
        }
    }

    /// Appends the union of `added` with each of `masks` that shares no bit with it.
    pub(super) fn extend(self, from: &Masks, masks: Range<usize>, added: u64, to: &mut Masks) {
        self.run(Extend { from, masks, added, to });
    }
}

/// The masks of the shorter operand that are prepared at once.
const PREPARED: usize = 64;

/// A join of masks that take `WORDS` words, and `FOLDED` when they are folded.
struct Join<'a, const WORDS: usize, const FOLDED: usize> {
    from: &'a Masks,
    pairs: &'a [[Operand; 2]],
    fold: Fold,
    to: &'a mut Masks,
}

impl<const WORDS: usize, const FOLDED: usize> Job for Join<'_, WORDS, FOLDED> {
    type Output = ();

    fn scalar(self) {
        let (width, replaced) = (self.fold.width, u64::from(self.fold.replaced));
        for [a, b] in self.pairs {
            let others = self.from.to_vec(b.masks.clone(), b.bits);
            for mask in self.from.to_vec(a.masks.clone(), a.bits) {
                for &other in &others {
                    if mask & other == 0 {
                        let union = mask | other;
                        self.to.push(union & !replaced | union >> (width - 2) & replaced);
                    }
                }
            }
        }
    }

    #[inline(always)]
    #[expect(unsafe_code)]
    fn run<S: Simd>(self, simd: S) {
        let Self { from, pairs, fold, to } = self;
        let from = from.arrays::<WORDS>();
        let mut prepared = [[0; PREPARED]; 3];
        for [a, b] in pairs {
            // The longer operand goes into the lanes, as it leaves fewer of them empty.
            let (long, short) = if a.masks.len() >= b.masks.len() { (a, b) } else { (b, a) };
            for start in short.masks.clone().step_by(PREPARED) {
                let others = PREPARED.min(short.masks.end - start);
                for index in (0..others).step_by(S::LANES) {
                    let vectors = prepare(simd, from, start + index, short.bits, fold);
                    for (vector, array) in vectors.iter().zip(&mut prepared) {
                        vector.store(&mut array[index..]);
                    }
                }
                to.reserve(long.masks.len().saturating_mul(others));
                let mut len = to.len;
                let [to_low, to_high] = to.arrays_mut();
                for first in long.masks.clone().step_by(S::LANES) {
                    let [low, high, folded] = prepare(simd, from, first, long.bits, fold);
                    let filled = filled::<S>(long.masks.end - first);
                    let [lows, highs, folds] = &prepared;
                    for other in 0..others {
                        let other_high = simd.splat(highs[other]);
                        let mut shared = low & simd.splat(lows[other]);
                        if WORDS == 2 {
                            shared = shared | high & other_high;
                        }
                        let disjoint = shared.zeros() & filled;
                        let other_folded = simd.splat(folds[other]);
                        // SAFETY: `len` grows by one at most for each pair of masks, and `reserve`
                        // has left room for all pairs and a vector more.
                        unsafe {
                            folded.store_selected_with(
                                other_folded,
                                disjoint,
                                vector_at::<S>(to_low, len),
                            );
                            if FOLDED == 2 {
                                high.store_selected_with(
                                    other_high,
                                    disjoint,
                                    vector_at::<S>(to_high, len),
                                );
                            }
                        }
                        len += disjoint.count_ones() as usize;
                    }
                }
                to.len = len;
            }
        }
    }
}

/// For the masks from `first` on: their low word, their high word, and their low word folded.
#[inline(always)]
fn prepare<S: Simd, const WORDS: usize>(
    simd: S,
    from: [&[u32]; WORDS],
    first: usize,
    bits: u64,
    fold: Fold,
) -> [S::Vector; 3] {
    let (bits, replaced) = (splat(simd, bits), simd.splat(fold.replaced));
    let low = simd.load(&from[0][first..]) & bits[0];
    let high = simd.load(&from[WORDS - 1][first..]) & bits[WORDS - 1];
    [low, high, low.without(replaced) | high.shr((fold.width - 2) % 32) & replaced]
}

struct Extend<'a> {
    from: &'a Masks,
    masks: Range<usize>,
    added: u64,
    to: &'a mut Masks,
}

impl Job for Extend<'_> {
    type Output = ();

    fn scalar(self) {
        for mask in self.from.to_vec(self.masks, u64::MAX) {
            if mask & self.added == 0 {
                self.to.push(mask | self.added);
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (from, added) = (self.from.arrays::<2>(), splat(simd, self.added));
        self.to.reserve(self.masks.len());
        let mut len = self.to.len;
        let [to_low, to_high] = self.to.arrays_mut();
        for first in self.masks.clone().step_by(S::LANES) {
            let (low, high) = (simd.load(&from[0][first..]), simd.load(&from[1][first..]));
            let disjoint =
                (low & added[0] | high & added[1]).zeros() & filled::<S>(self.masks.end - first);
            low.store_selected_with(added[0], disjoint, &mut to_low[len..]);
            high.store_selected_with(added[1], disjoint, &mut to_high[len..]);
            len += disjoint.count_ones() as usize;
        }
        self.to.len = len;
    }
}
