//! 128-bit vectors, for 64-bit ARM.

use std::arch::aarch64::*;

use super::{Simd, Vector, bit_operators, intrinsics, packings};

/// This type needs no proof: this file is compiled only for little-endian targets that have NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct Lanes(uint32x4_t);

/// For each selection, the numbers of the four bytes of each selected lane, in order.
static PACKINGS: [[u32; 4]; 16] = packings([0x0302_0100, 0x0706_0504, 0x0b0a_0908, 0x0f0e_0d0c]);

#[expect(unsafe_code)]
impl Simd for Neon {
    const LANES: usize = 4;

    type Vector = Lanes;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        Lanes(intrinsics!(vdupq_n_u32(value)))
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: the target has NEON, and the slice has the four elements.
        Lanes(unsafe { vld1q_u32(from[..4].as_ptr()) })
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes; 4] {
        let row = |lane: usize| self.load(&from[lane * stride..]).0;
        let even_rows = intrinsics!(vzipq_u32(row(0), row(2)));
        let odd_rows = intrinsics!(vzipq_u32(row(1), row(3)));
        let left = intrinsics!(vzipq_u32(even_rows.0, odd_rows.0));
        let right = intrinsics!(vzipq_u32(even_rows.1, odd_rows.1));
        [Lanes(left.0), Lanes(left.1), Lanes(right.0), Lanes(right.1)]
    }
}

bit_operators! {
    impl for Lanes, |a, b|
    Lanes(intrinsics!(vandq_u32(a.0, b.0))),
    Lanes(intrinsics!(vorrq_u32(a.0, b.0))),
    Lanes(intrinsics!(veorq_u32(a.0, b.0)))
}

#[expect(unsafe_code)]
impl Vector for Lanes {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the target has NEON, and the slice has the four elements.
        unsafe { vst1q_u32(to[..4].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        let packing = Neon.load(&PACKINGS[selection as usize % 16]);
        let bytes =
            intrinsics!(vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(packing.0)));
        Self(intrinsics!(vreinterpretq_u32_u8(bytes))).store(to);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // NEON has no instruction that gathers a bit from each lane, but it can add the lanes up.
        let bits = self.zero_lanes() & Neon.load(&[1, 2, 4, 8]);
        intrinsics!(vaddvq_u32(bits.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(vbicq_u32(self.0, other.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(intrinsics!(vaddq_u32(self.0, other.0)))
    }

    #[inline(always)]
    fn both_nonzero(self, other: Self) -> Self {
        Self(intrinsics!(vminq_u32(self.0, other.0)))
    }

    #[inline(always)]
    fn both_halves_nonzero(self, other: Self) -> Self {
        let least =
            intrinsics!(vminq_u16(vreinterpretq_u16_u32(self.0), vreinterpretq_u16_u32(other.0)));
        Self(intrinsics!(vreinterpretq_u32_u16(least)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(intrinsics!(vshlq_u32(self.0, vdupq_n_s32(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // A negative count shifts right.
        Self(intrinsics!(vshlq_u32(self.0, vdupq_n_s32(-(bits as i32)))))
    }

    #[inline(always)]
    fn shl_halves(self, bits: u32) -> Self {
        Self(intrinsics!(vreinterpretq_u32_u16(vshlq_u16(
            vreinterpretq_u16_u32(self.0),
            vdupq_n_s16(bits as i16)
        ))))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self(intrinsics!(vreinterpretq_u32_u16(vshlq_u16(
            vreinterpretq_u16_u32(self.0),
            vdupq_n_s16(-(bits as i16))
        ))))
    }

    #[inline(always)]
    fn add_halves(self, other: Self) -> Self {
        let sums =
            intrinsics!(vaddq_u16(vreinterpretq_u16_u32(self.0), vreinterpretq_u16_u32(other.0)));
        Self(intrinsics!(vreinterpretq_u32_u16(sums)))
    }

    #[inline(always)]
    fn multiply_halves(self, low: Self, high: Self) -> Self {
        let [a, low, high] =
            [self, low, high].map(|lanes| intrinsics!(vreinterpretq_u16_u32(lanes.0)));
        let first =
            intrinsics!(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(high))));
        let second = intrinsics!(vreinterpretq_u16_u32(vmull_high_u16(a, high)));
        Self(intrinsics!(vreinterpretq_u32_u16(vorrq_u16(
            vmulq_u16(a, low),
            vuzp2q_u16(first, second)
        ))))
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(intrinsics!(vceqzq_u32(self.0)))
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        Self(intrinsics!(vreinterpretq_u32_u16(vceqzq_u16(vreinterpretq_u16_u32(self.0)))))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(intrinsics!(vreinterpretq_u32_f32(vcvtq_f32_s32(vreinterpretq_s32_u32(self.0)))))
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        let low_nibbles = Neon.splat(0x0f0f_0f0f);
        [(self & low_nibbles).ones_in_bytes(), self.without(low_nibbles).ones_in_bytes()]
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        Self(intrinsics!(vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(self.0)))))
    }
}
