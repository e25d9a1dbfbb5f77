//! Four plain integers, for any CPU. The compiler makes what vector code of them it can.

use super::{Simd, Vector, add_up_bits, bit_operators, packings};

/// Runs anywhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain;

#[derive(Clone, Copy)]
pub(crate) struct Lanes([u32; 4]);

static PACKINGS: [[u8; 4]; 16] = packings([0, 1, 2, 3]);

impl Lanes {
    #[inline(always)]
    fn zip(self, Self(b): Self, f: impl Fn(u32, u32) -> u32) -> Self {
        let Self(a) = self;
        Self([f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2]), f(a[3], b[3])])
    }

    #[inline(always)]
    fn zip_halves(self, other: Self, f: impl Fn(u32, u32) -> u32) -> Self {
        self.zip(other, |a, b| f(a >> 16, b >> 16) << 16 | f(a & 0xffff, b & 0xffff))
    }

    #[inline(always)]
    fn map(self, f: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| f(lane))
    }
}

impl Simd for Plain {
    const LANES: usize = 4;

    type Vector = Lanes;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        Lanes([value; 4])
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        Lanes(from[..4].as_chunks().0[0])
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes; 4] {
        let from = &from[..3 * stride + 4];
        let elements = |index: usize| Lanes([0, 1, 2, 3].map(|lane| from[lane * stride + index]));
        [elements(0), elements(1), elements(2), elements(3)]
    }
}

bit_operators! {
    impl for Lanes, |a, b|
    a.zip(b, |a, b| a & b),
    a.zip(b, |a, b| a | b),
    a.zip(b, |a, b| a ^ b)
}

impl Vector for Lanes {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..4].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        for (to, &lane) in to[..4].iter_mut().zip(&PACKINGS[selection as usize % 16]) {
            *to = self.0[usize::from(lane) % 4];
        }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let Self([a, b, c, d]) =
            self.zip(Self([1, 2, 4, 8]), |lane, bit| if lane == 0 { bit } else { 0 });
        a | b | c | d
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
    fn both_nonzero(self, other: Self) -> Self {
        self.zip(other, |a, b| if b == 0 { 0 } else { a })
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
    fn shl_halves(self, bits: u32) -> Self {
        self.zip_halves(self, |half, _| (half << bits) & 0xffff)
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        self.zip_halves(self, |half, _| half >> bits)
    }

    #[inline(always)]
    fn add_halves(self, other: Self) -> Self {
        self.zip_halves(other, |a, b| (a + b) & 0xffff)
    }

    #[inline(always)]
    fn multiply_halves(self, low: Self, high: Self) -> Self {
        let low = self.zip_halves(low, |a, b| (a * b) & 0xffff);
        low | self.zip_halves(high, |a, b| (a * b) >> 16)
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        self.map(|lane| if lane == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        self.zip_halves(self, |half, _| if half == 0 { 0xffff } else { 0 })
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        self.map(|lane| (lane.cast_signed() as f32).to_bits())
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        add_up_bits(Plain, self)
    }
}
