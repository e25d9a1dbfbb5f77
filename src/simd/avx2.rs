//! 256-bit vectors, for x86-64 CPUs since 2013.

use std::arch::x86_64::*;

use super::x86::{binary_methods, shift_methods, transpose_fours};
use super::{Simd, Vector, bit_operators, intrinsics, packings};

/// Proof that the CPU has AVX2, and the scalar bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

/// Only an [`Avx2`] makes a vector, so a vector proves the same about the CPU.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m256i);

/// For each selection, the selected lanes in order. AVX2 has no instruction that packs them.
static PACKINGS: Packings = Packings(packings([0, 1, 2, 3, 4, 5, 6, 7]));

#[repr(align(32))]
struct Packings([[u32; 8]; 256]);

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

#[expect(unsafe_code)]
impl Simd for Avx2 {
    const LANES: usize = 8;

    type Vector = Lanes;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        Lanes(intrinsics!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: the CPU has AVX2, the slice has the 32 bytes, and they need no alignment.
        Lanes(unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes; 4] {
        let from = &from[..7 * stride + 4];
        let mut rows = [self.splat(0).0; 4];
        for (lane, row) in rows.iter_mut().enumerate() {
            let low = from[lane * stride..][..4].as_ptr();
            let high = from[(lane + 4) * stride..][..4].as_ptr();
            // SAFETY: the CPU has AVX2, each slice has the 16 bytes, and they need no alignment.
            *row = unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) };
        }
        transpose_fours!(
            rows,
            _mm256_unpacklo_epi32,
            _mm256_unpackhi_epi32,
            _mm256_unpacklo_epi64,
            _mm256_unpackhi_epi64
        )
    }

    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each of these features before it made `self`.
        unsafe { call(work) }
    }
}

/// `_mm256_mulhi_epu16`. In a loop, the compiler takes that intrinsic apart into seven instructions.
#[target_feature(enable = "avx2")]
#[inline]
#[expect(unsafe_code)]
fn high_products(a: __m256i, b: __m256i) -> __m256i {
    let products;
    // SAFETY: the CPU has this instruction, which only reads two registers and writes a third.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {}, {}, {}",
            lateout(ymm_reg) products,
            in(ymm_reg) a,
            in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    products
}

bit_operators! {
    impl for Lanes, |a, b|
    Lanes(intrinsics!(_mm256_and_si256(a.0, b.0))),
    Lanes(intrinsics!(_mm256_or_si256(a.0, b.0))),
    Lanes(intrinsics!(_mm256_xor_si256(a.0, b.0)))
}

#[expect(unsafe_code)]
impl Vector for Lanes {
    binary_methods! {
        wrapping_add: _mm256_add_epi32,
        add_halves: _mm256_add_epi16,
        both_nonzero: _mm256_min_epu32,
        both_halves_nonzero: _mm256_min_epu16,
    }

    shift_methods! {
        shl: _mm256_sll_epi32,
        shr: _mm256_srl_epi32,
        shl_halves: _mm256_sll_epi16,
        shr_halves: _mm256_srl_epi16,
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the CPU has AVX2, the slice has the 32 bytes, and they need no alignment.
        unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        let packing = Avx2(()).load(&PACKINGS.0[selection as usize % 256]);
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, packing.0))).store(to);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        let is_zero = self.zero_lanes();
        intrinsics!(_mm256_movemask_ps(_mm256_castsi256_ps(is_zero.0))) as u32
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn multiply_halves(self, low: Self, high: Self) -> Self {
        let low = Self(intrinsics!(_mm256_mullo_epi16(self.0, low.0)));
        low | Self(intrinsics!(high_products(self.0, high.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(intrinsics!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        Self(intrinsics!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(intrinsics!(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))))
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        // Byte i of each half of this vector is the number of ones in i.
        let half = intrinsics!(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let table = intrinsics!(_mm256_broadcastsi128_si256(half));
        let nibbles = Avx2(()).splat(0x0f0f_0f0f);
        let low = Self(intrinsics!(_mm256_shuffle_epi8(table, (self & nibbles).0)));
        let high = Self(intrinsics!(_mm256_shuffle_epi8(table, (self.shr(4) & nibbles).0)));
        [low, high]
    }
}
