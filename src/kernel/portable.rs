//! Vectors as plain arrays, which the compiler turns into SSE2, NEON or whatever the target has.

use super::simd::{Job, Simd, Vector, add_up_bits, bit_operators};

/// Runs anywhere. Eight lanes are two 128-bit registers, which hides the latency of each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const LANES: usize = 8>;

#[derive(Clone, Copy)]
pub(crate) struct Lanes<const LANES: usize>([u32; LANES]);

impl<const LANES: usize> Lanes<LANES> {
    #[inline(always)]
    fn zip(mut self, other: Self, f: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = f(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, f: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| f(lane))
    }
}

impl<const LANES: usize> Simd for Portable<LANES> {
    const LANES: usize = LANES;

    type Vector = Lanes<LANES>;

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        Lanes([value; LANES])
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Self::Vector {
        let mut lanes = [0; LANES];
        lanes.copy_from_slice(&from[..LANES]);
        Lanes(lanes)
    }

    #[inline(never)]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }
}

bit_operators! {
    impl[const LANES: usize] for Lanes<LANES>, |a, b|
    a.zip(b, |a, b| a & b),
    a.zip(b, |a, b| a | b),
    a.zip(b, |a, b| a ^ b)
}

impl<const LANES: usize> Vector for Lanes<LANES> {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        // Every lane is written, and only a selected one is kept, so there is no branch.
        let to = &mut to[..LANES];
        let mut kept = 0;
        for lane in 0..LANES {
            to[kept] = self.0[lane];
            kept += (selection >> lane & 1) as usize;
        }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let mut selection = 0;
        for lane in 0..LANES {
            selection |= u32::from(self.0[lane] == 0) << lane;
        }
        selection
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self.map(|lane| lane & lane.wrapping_neg())
    }

    #[inline(always)]
    fn bit_position(self) -> Self {
        // The exponent of a float, which has a bias of 127, vectorises where a bit scan does not.
        self.map(|lane| (((lane as i32 as f32).to_bits() >> 23) + 1) & 31)
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        add_up_bits(Portable, self)
    }
}
