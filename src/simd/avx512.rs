//! 512-bit vectors, for x86-64 CPUs with AVX-512 and its count of bits: those since Ice Lake and
//! Zen 4. Earlier CPUs with AVX-512 get the AVX2 kernel.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::x86::{binary_methods, shift_methods, transpose_fours};
use super::{Simd, Vector, bit_operators, intrinsics};

/// Proof that the CPU has AVX-512F, BW and BITALG, and all that [`Avx2`] stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

/// Only an [`Avx512`] makes a vector, so a vector proves the same about the CPU.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m512i);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let supported = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512bitalg");
        supported.then_some(Self(()))
    }
}

#[expect(unsafe_code)]
impl Simd for Avx512 {
    const LANES: usize = 16;

    type Vector = Lanes;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        Lanes(intrinsics!(_mm512_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: the CPU has AVX-512F, the slice has the 64 bytes, and they need no alignment.
        Lanes(unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes; 4] {
        let from = &from[..15 * stride + 4];
        let mut rows = [self.splat(0).0; 4];
        for (lane, row) in rows.iter_mut().enumerate() {
            let four = |quarter: usize| from[(4 * quarter + lane) * stride..][..4].as_ptr().cast();
            // SAFETY: the CPU has AVX2, each slice has the 16 bytes, and they need no alignment.
            let low = unsafe { _mm256_loadu2_m128i(four(1), four(0)) };
            // SAFETY: the same holds for these two slices.
            let high = unsafe { _mm256_loadu2_m128i(four(3), four(2)) };
            *row = intrinsics!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high));
        }
        transpose_fours!(
            rows,
            _mm512_unpacklo_epi32,
            _mm512_unpackhi_epi32,
            _mm512_unpacklo_epi64,
            _mm512_unpackhi_epi64
        )
    }

    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each of these features before it made `self`.
        unsafe { call(work) }
    }
}

/// `_mm512_mulhi_epu16`. In a loop, the compiler takes that intrinsic apart into seven instructions.
#[target_feature(enable = "avx512bw")]
#[inline]
#[expect(unsafe_code)]
fn high_products(a: __m512i, b: __m512i) -> __m512i {
    let products;
    // SAFETY: the CPU has this instruction, which only reads two registers and writes a third.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {}, {}, {}",
            lateout(zmm_reg) products,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    products
}

bit_operators! {
    impl for Lanes, |a, b|
    Lanes(intrinsics!(_mm512_and_si512(a.0, b.0))),
    Lanes(intrinsics!(_mm512_or_si512(a.0, b.0))),
    Lanes(intrinsics!(_mm512_xor_si512(a.0, b.0)))
}

#[expect(unsafe_code)]
impl Vector for Lanes {
    binary_methods! {
        wrapping_add: _mm512_add_epi32,
        add_halves: _mm512_add_epi16,
        both_nonzero: _mm512_min_epu32,
        both_halves_nonzero: _mm512_min_epu16,
    }

    shift_methods! {
        shl: _mm512_sll_epi32,
        shr: _mm512_srl_epi32,
        shl_halves: _mm512_sll_epi16,
        shr_halves: _mm512_srl_epi16,
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the CPU has AVX-512F, the slice has the 64 bytes, and they need no alignment.
        unsafe { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        // Packs in a register: the instruction that packs into memory is very slow on Zen 4.
        Self(intrinsics!(_mm512_mask_compress_epi32(self.0, selection as u16, self.0))).store(to);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        intrinsics!(_mm512_testn_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn multiply_halves(self, low: Self, high: Self) -> Self {
        let low = Self(intrinsics!(_mm512_mullo_epi16(self.0, low.0)));
        low | Self(intrinsics!(high_products(self.0, high.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(intrinsics!(_mm512_maskz_set1_epi32(self.zeros() as u16, -1)))
    }

    #[inline(always)]
    fn zero_halves(self) -> Self {
        Self(intrinsics!(_mm512_movm_epi16(_mm512_testn_epi16_mask(self.0, self.0))))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(intrinsics!(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))))
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        let low_nibbles = Avx512(()).splat(0x0f0f_0f0f);
        [(self & low_nibbles).ones_in_bytes(), self.without(low_nibbles).ones_in_bytes()]
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        Self(intrinsics!(_mm512_popcnt_epi8(self.0)))
    }
}
