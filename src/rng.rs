//! Random numbers that are the same on every machine.
//!
//! `rand_pcg` promises a stable stream of words. Ranges and shuffles are made from the words
//! here, so no update of a dependency changes what a seed gives.

use std::iter::zip;
use std::ops::Range;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

/// A shuffle draws this many numbers before it swaps, so that the swaps' cache misses overlap.
const BATCH: usize = 64;

/// A seeded generator. It is not cryptographic.
#[derive(Clone, Debug)]
pub(crate) struct Rng(Pcg64Mcg);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Another generator, seeded by this one.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// An exactly uniform number that is less than `limit`, which must not be 0.
    #[inline]
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        let limit = limit as u64;
        // Lemire's method: the high word of a product, unless the low word is one of the few that
        // would favour some results. The first test nearly always spares the division.
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(limit);
            let low = product as u64;
            if low >= limit || low >= limit.wrapping_neg() % limit {
                return (product >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.shuffle_in(items, 0..items.len());
    }

    /// Shuffles the items at `indices` in among the earlier items, which are shuffled already.
    pub(crate) fn shuffle_in<T>(&mut self, items: &mut [T], indices: Range<usize>) {
        for first in indices.clone().step_by(BATCH) {
            let batch = first..indices.end.min(first + BATCH);
            let mut partners = [0; BATCH];
            for (index, partner) in zip(batch.clone(), &mut partners) {
                *partner = self.below(index + 1);
            }
            for (index, partner) in zip(batch, partners) {
                items.swap(index, partner);
            }
        }
    }
}
