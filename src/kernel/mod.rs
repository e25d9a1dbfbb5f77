//! The inner loops, each written once over a small vector trait and chosen at run time.
//!
//! | Job | Serves |
//! |---|---|
//! | `backtrack` | Listing, skipping, and counting with constraints |
//! | `join`, `split`, `probe` | Counting an empty board by meeting in the middle |
//! | `colours` | Counting by colour |
//!
//! Each job also has plain loops, which say what it does. They judge the vector code in tests, and
//! are all that an unoptimised build runs.
//!
//! All of the crate's `unsafe` is in this folder.
#![allow(unsafe_code)]

mod backtrack;
pub(crate) mod colours;
mod join;
mod masks;
mod ones;
mod probe;
mod simd;
mod split;
#[cfg(test)]
mod tests;
mod transpose;

use std::sync::OnceLock;

pub(crate) use backtrack::{Backtracker, MAX_LISTED_ROWS, MAX_WIDTH, Node, Path, Row};
pub(crate) use join::{Fold, Operand};
pub(crate) use masks::Masks;
pub(crate) use probe::{TABLED, Tables};
use simd::Job;
#[cfg(optimised)]
use simd::{Simd, twice::Twice};
pub(crate) use split::Cut;

/// An instruction set that this CPU supports.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// No vectors. The only kernel of an unoptimised build.
    Scalar,
    /// SSE2 on x86-64, and plain integers elsewhere.
    #[cfg(optimised)]
    Portable,
    /// Plain integers with the lanes of AVX-512, so that every CPU can test both.
    #[cfg(all(optimised, test))]
    PlainWide,
    #[cfg(neon_kernel)]
    Neon,
    #[cfg(x86_kernels)]
    Avx2(simd::avx2::Avx2),
    #[cfg(x86_kernels)]
    Avx512(simd::avx512::Avx512),
}

impl Kernel {
    /// The fastest kernel that the CPU supports and the variable `QUEENS_SIMD` allows.
    pub(crate) fn best() -> Self {
        static BEST: OnceLock<Kernel> = OnceLock::new();
        *BEST.get_or_init(|| Self::best_up_to(&std::env::var("QUEENS_SIMD").unwrap_or_default()))
    }

    /// A `cap` that names no supported kernel is no cap.
    fn best_up_to(cap: &str) -> Self {
        let supported = Self::supported();
        let capped = supported.iter().find(|kernel| kernel.name().eq_ignore_ascii_case(cap.trim()));
        *capped.or(supported.last()).unwrap_or(&Self::Scalar)
    }

    /// Every kernel that the CPU supports, from the slowest to the fastest.
    pub(crate) fn supported() -> Vec<Self> {
        let kernels = [
            Some(Self::Scalar),
            #[cfg(all(optimised, test))]
            Some(Self::PlainWide),
            #[cfg(optimised)]
            Some(Self::Portable),
            #[cfg(neon_kernel)]
            Some(Self::Neon),
            #[cfg(x86_kernels)]
            simd::avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(x86_kernels)]
            simd::avx512::Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(optimised)]
            Self::Portable => "portable",
            #[cfg(all(optimised, test))]
            Self::PlainWide => "plain-wide",
            #[cfg(neon_kernel)]
            Self::Neon => "neon",
            #[cfg(x86_kernels)]
            Self::Avx2(_) => "avx2",
            #[cfg(x86_kernels)]
            Self::Avx512(_) => "avx512",
        }
    }

    fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Scalar => job.scalar(),
            #[cfg(x86_kernels)]
            Self::Portable => Twice(simd::sse2::Sse2).run(job),
            #[cfg(all(optimised, not(x86_kernels)))]
            Self::Portable => Twice(simd::plain::Plain).run(job),
            #[cfg(all(optimised, test))]
            Self::PlainWide => Twice(Twice(simd::plain::Plain)).run(job),
            #[cfg(neon_kernel)]
            Self::Neon => Twice(simd::neon::Neon).run(job),
            #[cfg(x86_kernels)]
            Self::Avx2(simd) => simd.run(job),
            #[cfg(x86_kernels)]
            Self::Avx512(simd) => simd.run(job),
        }
    }
}
