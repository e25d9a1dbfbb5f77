//! The inner loops, each written once over a small vector trait and chosen at run time.
//!
//! | Job | Serves |
//! |---|---|
//! | `backtrack` | Listing, skipping, and counting with constraints |
//! | `join`, `split`, `probe` | Counting an empty board by meeting in the middle |
//! | `colours` | Counting by colour |
//!
//! All of the crate's `unsafe` is in this folder.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backtrack;
pub(crate) mod colours;
mod join;
mod masks;
mod ones;
mod portable;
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
use simd::{Job, Simd};
pub(crate) use split::Cut;

/// An instruction set that this CPU supports.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    /// The portable code with the lanes of AVX-512, so that every CPU can test that shape.
    #[cfg(test)]
    PortableWide,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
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
        *capped.or(supported.last()).unwrap_or(&Self::Portable)
    }

    /// Every kernel that the CPU supports, from the slowest to the fastest.
    pub(crate) fn supported() -> Vec<Self> {
        let kernels = [
            #[cfg(test)]
            Some(Self::PortableWide),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(test)]
            Self::PortableWide => "portable-wide",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => portable::Portable::<1>.run(job),
            #[cfg(test)]
            Self::PortableWide => portable::Portable::<2>.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(job),
        }
    }
}
