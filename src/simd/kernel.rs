//! The choice of an instruction set, at run time.

use std::sync::OnceLock;

use super::Job;
#[cfg(optimised)]
use super::{Simd, twice::Twice};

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
    Avx2(super::avx2::Avx2),
    #[cfg(x86_kernels)]
    Avx512(super::avx512::Avx512),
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
            super::avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(x86_kernels)]
            super::avx512::Avx512::detect().map(Self::Avx512),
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

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Scalar => job.scalar(),
            #[cfg(x86_kernels)]
            Self::Portable => Twice(super::sse2::Sse2).run(job),
            #[cfg(all(optimised, not(x86_kernels)))]
            Self::Portable => Twice(super::plain::Plain).run(job),
            #[cfg(all(optimised, test))]
            Self::PlainWide => Twice(Twice(super::plain::Plain)).run(job),
            #[cfg(neon_kernel)]
            Self::Neon => Twice(super::neon::Neon).run(job),
            #[cfg(x86_kernels)]
            Self::Avx2(simd) => simd.run(job),
            #[cfg(x86_kernels)]
            Self::Avx512(simd) => simd.run(job),
        }
    }
}

#[cfg(all(test, optimised))]
mod tests {
    use super::*;

    #[test]
    fn the_variable_caps_the_kernel() {
        let best = Kernel::supported().pop().unwrap().name();
        eprintln!("the best kernel here is {best}");
        assert_eq!(Kernel::best_up_to("portable").name(), "portable");
        assert_eq!(Kernel::best_up_to("AVX2").name(), if best == "avx512" { "avx2" } else { best });
        assert_eq!(Kernel::best_up_to("scalar").name(), "scalar");
        assert_eq!(
            Kernel::best_up_to("neon").name(),
            if cfg!(neon_kernel) { "neon" } else { best }
        );
        assert_eq!([Kernel::best_up_to("avx512").name(), Kernel::best_up_to("").name()], [best; 2]);
    }
}
