//! Vectors from the `wide` crate: SSE2, NEON or WebAssembly's SIMD, and else plain integers.
//!
//! Plain arrays would be simpler, but the compiler takes them apart wherever lanes are packed.

use wide::u32x8;

use super::simd::{Job, Simd, Vector, add_up_bits, bit_operators, packings};

/// Runs anywhere, with vectors of `PARTS` times 8 lanes. Only tests use more than one part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const PARTS: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Lanes<const PARTS: usize>([u32x8; PARTS]);

/// One of eight lanes. As an index it needs no bounds check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Lane { A, B, C, D, E, F, G, H }

static PACKINGS: [[Lane; 8]; 256] =
    packings([Lane::A, Lane::B, Lane::C, Lane::D, Lane::E, Lane::F, Lane::G, Lane::H]);

impl<const PARTS: usize> Lanes<PARTS> {
    #[inline(always)]
    fn zip(mut self, other: Self, f: impl Fn(u32x8, u32x8) -> u32x8) -> Self {
        for part in 0..PARTS {
            self.0[part] = f(self.0[part], other.0[part]);
        }
        self
    }

    #[inline(always)]
    fn map(self, f: impl Fn(u32x8) -> u32x8) -> Self {
        self.zip(self, |part, _| f(part))
    }
}

// SAFETY: a vector has `8 * PARTS` lanes, and `splat` and `load` fill them all.
unsafe impl<const PARTS: usize> Simd for Portable<PARTS> {
    const LANES: usize = 8 * PARTS;

    type Vector = Lanes<PARTS>;

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        Lanes([u32x8::splat(value); PARTS])
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Self::Vector {
        let mut vector = self.splat(0);
        for (part, &lanes) in vector.0.iter_mut().zip(from[..Self::LANES].as_chunks::<8>().0) {
            *part = u32x8::from(lanes);
        }
        vector
    }

    #[inline(never)]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }
}

bit_operators! {
    impl[const PARTS: usize] for Lanes<PARTS>, |a, b|
    a.zip(b, |a, b| a & b),
    a.zip(b, |a, b| a | b),
    a.zip(b, |a, b| a ^ b)
}

// SAFETY: each method does as the trait says, and `zeros` gives one bit for each lane.
unsafe impl<const PARTS: usize> Vector for Lanes<PARTS> {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        for (to, part) in to[..8 * PARTS].as_chunks_mut().0.iter_mut().zip(&self.0) {
            *to = part.to_array();
        }
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        let mut kept = 0;
        for (part, selection) in self.0.iter().zip(selection.to_le_bytes()) {
            for (to, &lane) in to[kept..kept + 8].iter_mut().zip(&PACKINGS[usize::from(selection)])
            {
                *to = part.as_array()[lane as usize];
            }
            kept += selection.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        self.0
            .iter()
            .rfold(0, |selection, part| selection << 8 | part.simd_eq(u32x8::ZERO).to_bitmask())
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    fn both_nonzero(self, other: Self) -> Self {
        // SSE2 has no unsigned minimum.
        self.zip(other, |a, b| a & !b.simd_eq(u32x8::ZERO))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|part| part << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|part| part >> bits)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self.map(|part| part & (u32x8::ZERO - part))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        self.map(|part| part.cast_signed().round_float().to_bits())
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        add_up_bits(Portable, self)
    }
}
