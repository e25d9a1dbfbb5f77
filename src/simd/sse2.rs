//! 128-bit vectors, which every x86-64 CPU has.

use std::arch::x86_64::*;

use super::x86::{binary_methods, shift_methods, transpose_fours};
use super::{Simd, Vector, add_up_bits, bit_operators, intrinsics};

/// This type needs no proof: this file is compiled only for targets that have SSE2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sse2;

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m128i);

/// SSE2 has no shuffle that is chosen at run time. For each selection, these are the lanes that
/// take the value of the next lane, and then those that take the value of the next but one.
static MOVES: Moves = {
    let mut moves = [[[0; 4]; 2]; 16];
    let mut selection: usize = 0;
    while selection < 16 {
        let mut rest = selection;
        let mut slot = 0;
        while rest != 0 {
            let distance = rest.trailing_zeros() as usize - slot;
            if distance & 1 != 0 {
                moves[selection][0][slot + (distance & 2)] = u32::MAX;
            }
            if distance & 2 != 0 {
                moves[selection][1][slot] = u32::MAX;
            }
            rest &= rest - 1;
            slot += 1;
        }
        selection += 1;
    }
    Moves(moves)
};

#[repr(align(32))]
struct Moves([[[u32; 4]; 2]; 16]);

#[expect(unsafe_code)]
impl Simd for Sse2 {
    const LANES: usize = 4;

    type Vector = Lanes;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        Lanes(intrinsics!(_mm_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: the target has SSE2, the slice has the 16 bytes, and they need no alignment.
        Lanes(unsafe { _mm_loadu_si128(from[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes; 4] {
        let row = |lane: usize| self.load(&from[lane * stride..]).0;
        transpose_fours!(
            [row(0), row(1), row(2), row(3)],
            _mm_unpacklo_epi32,
            _mm_unpackhi_epi32,
            _mm_unpacklo_epi64,
            _mm_unpackhi_epi64
        )
    }
}

bit_operators! {
    impl for Lanes, |a, b|
    Lanes(intrinsics!(_mm_and_si128(a.0, b.0))),
    Lanes(intrinsics!(_mm_or_si128(a.0, b.0))),
    Lanes(intrinsics!(_mm_xor_si128(a.0, b.0)))
}

impl Lanes {
    /// Each of the `moving` lanes takes the value that is `BYTES` further on.
    #[inline(always)]
    fn moved<const BYTES: i32>(self, moving: &[u32; 4]) -> Self {
        self ^ (self ^ Self(intrinsics!(_mm_srli_si128::<BYTES>(self.0)))) & Sse2.load(moving)
    }
}

#[expect(unsafe_code)]
impl Vector for Lanes {
    binary_methods! {
        wrapping_add: _mm_add_epi32,
        add_halves: _mm_add_epi16,
    }

    shift_methods! {
        shl: _mm_sll_epi32,
        shr: _mm_srl_epi32,
        shl_halves: _mm_sll_epi16,
        shr_halves: _mm_srl_epi16,
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the target has SSE2, the slice has the 16 bytes, and they need no alignment.
        unsafe { _mm_storeu_si128(to[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        let [by_one, by_two] = &MOVES.0[selection as usize % 16];
        self.moved::<4>(by_one).moved::<8>(by_two).store(to);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let is_zero = self.zero_lanes();
        intrinsics!(_mm_movemask_ps(_mm_castsi128_ps(is_zero.0))) as u32
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm_andnot_si128(other.0, self.0)))
    }

    #[inline(always)]
    fn both_nonzero(self, other: Self) -> Self {
        // SSE2 has no unsigned minimum.
        self.without(other.zero_lanes())
    }

    #[inline(always)]
    fn multiply_halves(self, low: Self, high: Self) -> Self {
        Self(intrinsics!(_mm_mullo_epi16(self.0, low.0)))
            | Self(intrinsics!(_mm_mulhi_epu16(self.0, high.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(intrinsics!(_mm_cmpeq_epi32(self.0, _mm_setzero_si128())))
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        Self(intrinsics!(_mm_cmpeq_epi16(self.0, _mm_setzero_si128())))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(intrinsics!(_mm_castps_si128(_mm_cvtepi32_ps(self.0))))
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        add_up_bits(Sse2, self)
    }
}
