//! The unions of masks that share no bit.

use std::ops::Range;

use super::masks::{Masks, filled, splat, vector_at};
use crate::simd::{Job, Kernel, Simd, Vector};

/// One side of a join.
#[derive(Clone, Debug)]
pub(super) struct Operand {
    /// Where the operand's masks are in their list.
    pub(super) masks: Range<usize>,
    /// The bits of each mask that count. The other bits are taken to be zero.
    pub(super) bits: u64,
}

/// How masks become two bits narrower. Each of the two highest bits is either dropped, or replaces
/// one of the two lowest bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    /// The width of a mask before the fold: even, and at least 4.
    pub(super) width: u32,
    /// Which of the two lowest bits are replaced: bit 0 by the second highest, bit 1 by the highest.
    pub(super) replaced: u32,
}

impl Fold {
    /// The width of a mask after the fold. Bits past this width mean nothing.
    #[inline(always)]
    pub(super) fn folded_width(self) -> u32 {
        self.width - 2
    }
}

impl Kernel {
    /// For each pair of operands in `from`, takes every mask of the first with every mask of the
    /// second. Where the two masks share no bit, appends their folded union to `to`.
    pub(super) fn join(self, from: &Masks, pairs: &[[Operand; 2]], fold: Fold, to: &mut Masks) {
        match fold.width {
            ..=32 => self.run(Join::<1, 1> { from, pairs, fold, to }),
            34 => self.run(Join::<2, 1> { from, pairs, fold, to }),
            _ => self.run(Join::<2, 2> { from, pairs, fold, to }),
        }
    }

    /// Takes each of the `masks` in `from` that shares no bit with `added`, and appends the union
    /// of the two to `to`.
    pub(super) fn extend(self, from: &Masks, masks: Range<usize>, added: u64, to: &mut Masks) {
        self.run(Extend { from, masks, added, to });
    }
}

/// The masks of the shorter operand that are prepared at once.
const PREPARED: usize = 64;

/// The words of some masks that a join needs. `T` is a vector or an array, with an element a mask.
struct Prepared<T> {
    low: T,
    /// Where a mask has only one word, this is the low word again.
    high: T,
    /// The low word after the fold.
    folded: T,
}

/// A join of masks that take `WORDS` words before the fold, and `FOLDED` words after the fold.
struct Join<'a, const WORDS: usize, const FOLDED: usize> {
    from: &'a Masks,
    pairs: &'a [[Operand; 2]],
    fold: Fold,
    to: &'a mut Masks,
}

impl<const WORDS: usize, const FOLDED: usize> Job for Join<'_, WORDS, FOLDED> {
    type Output = ();

    fn scalar(self) {
        let folded_width = self.fold.folded_width();
        let replaced = u64::from(self.fold.replaced);
        for [a, b] in self.pairs {
            let others = self.from.to_vec(b.masks.clone(), b.bits);
            for mask in self.from.to_vec(a.masks.clone(), a.bits) {
                for &other in &others {
                    if mask & other == 0 {
                        let union = mask | other;
                        let highest_two = union >> folded_width;
                        self.to.push((union & !replaced) | (highest_two & replaced));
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
        let mut others =
            Prepared { low: [0; PREPARED], high: [0; PREPARED], folded: [0; PREPARED] };
        for [a, b] in pairs {
            // The longer operand goes into the lanes, which leaves fewer lanes empty. The masks of
            // the shorter operand, the `others`, meet each such vector one at a time.
            let (long, short) = if a.masks.len() >= b.masks.len() { (a, b) } else { (b, a) };
            for start in short.masks.clone().step_by(PREPARED) {
                let others_len = PREPARED.min(short.masks.end - start);
                for index in (0..others_len).step_by(S::LANES) {
                    let masks = prepare(simd, from, start + index, short.bits, fold);
                    masks.low.store(&mut others.low[index..]);
                    masks.high.store(&mut others.high[index..]);
                    masks.folded.store(&mut others.folded[index..]);
                }
                to.reserve(long.masks.len().saturating_mul(others_len));
                let mut len = to.len;
                let [to_low, to_high] = to.arrays_mut();
                for first in long.masks.clone().step_by(S::LANES) {
                    let masks = prepare(simd, from, first, long.bits, fold);
                    let filled = filled::<S>(long.masks.end - first);
                    for other in 0..others_len {
                        let other_high = simd.splat(others.high[other]);
                        let mut shared = masks.low & simd.splat(others.low[other]);
                        if WORDS == 2 {
                            shared = shared | (masks.high & other_high);
                        }
                        let disjoint = shared.zeros() & filled;
                        let other_folded = simd.splat(others.folded[other]);
                        // SAFETY: `len` grows by one at most for each pair of masks, and `reserve`
                        // has left room for all pairs and a vector more.
                        unsafe {
                            let room = vector_at::<S>(to_low, len);
                            masks.folded.store_selected_with(other_folded, disjoint, room);
                            if FOLDED == 2 {
                                let room = vector_at::<S>(to_high, len);
                                masks.high.store_selected_with(other_high, disjoint, room);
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

/// Loads a vector of masks from index `first` on, keeps only their `bits`, and folds the masks.
#[inline(always)]
fn prepare<S: Simd, const WORDS: usize>(
    simd: S,
    from: [&[u32]; WORDS],
    first: usize,
    bits: u64,
    fold: Fold,
) -> Prepared<S::Vector> {
    let bits = splat(simd, bits);
    let replaced = simd.splat(fold.replaced);
    let low = simd.load(&from[0][first..]) & bits[0];
    let high = simd.load(&from[WORDS - 1][first..]) & bits[WORDS - 1];
    let highest_two = high.shr(fold.folded_width() % 32);
    Prepared { low, high, folded: low.without(replaced) | (highest_two & replaced) }
}

/// The job of [`Kernel::extend`].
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
        let [from_low, from_high] = self.from.arrays();
        let [added_low, added_high] = splat(simd, self.added);
        self.to.reserve(self.masks.len());
        let mut len = self.to.len;
        let [to_low, to_high] = self.to.arrays_mut();
        for first in self.masks.clone().step_by(S::LANES) {
            let low = simd.load(&from_low[first..]);
            let high = simd.load(&from_high[first..]);
            let shared = (low & added_low) | (high & added_high);
            let disjoint = shared.zeros() & filled::<S>(self.masks.end - first);
            low.store_selected_with(added_low, disjoint, &mut to_low[len..]);
            high.store_selected_with(added_high, disjoint, &mut to_high[len..]);
            len += disjoint.count_ones() as usize;
        }
        self.to.len = len;
    }
}
