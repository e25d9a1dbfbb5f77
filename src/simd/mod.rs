//! The few vector operations that the inner loops are written in, with one file for each
//! instruction set.
//!
//! An inner loop is a [`Job`]. It lives in the folder of its engine, and a [`Kernel`] runs it.

#[cfg(x86_kernels)]
mod avx2;
#[cfg(x86_kernels)]
mod avx512;
mod floats;
mod kernel;
#[cfg(neon_kernel)]
mod neon;
#[cfg(all(optimised, any(test, not(x86_kernels))))]
mod plain;
#[cfg(x86_kernels)]
mod sse2;
mod transpose;
#[cfg(optimised)]
mod twice;
#[cfg(x86_kernels)]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Range};

pub(crate) use floats::Floats;
pub(crate) use kernel::Kernel;
pub(crate) use transpose::transpose;

/// The largest board whose rows fit a lane.
pub(crate) const MAX_WIDTH: usize = u32::BITS as usize;

/// The most lanes that any vector has. Buffers keep this much room past their last element,
/// because loads and stores always move whole vectors.
pub(crate) const MAX_LANES: usize = 16;

/// An instruction set. Holding a value of it proves that the CPU supports it.
pub(crate) trait Simd: Copy {
    /// The number of `u32` lanes in a vector: a power of two up to [`MAX_LANES`]. A job needs 8.
    const LANES: usize;

    type Vector: Vector;

    /// `value` in every lane.
    fn splat(self, value: u32) -> Self::Vector;

    /// The first `LANES` elements of `from`.
    fn load(self, from: &[u32]) -> Self::Vector;

    /// Takes four elements of `from` for each lane, those of lane i from index `i * stride`. Vector
    /// j of the result has element j of each four.
    fn load_fours(self, from: &[u32], stride: usize) -> [Self::Vector; 4];

    /// Calls `work`, which must be `#[inline(always)]`, in a function of its own that is compiled
    /// for this instruction set. A large job calls its inner loops in this way, so that each has
    /// all the registers. The default serves a set that every CPU of the target has.
    #[inline(never)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Runs `job` with this instruction set.
    #[cfg_attr(not(optimised), allow(dead_code, reason = "no instruction set is compiled"))]
    #[inline(always)]
    fn run<J: Job>(self, job: J) -> J::Output {
        self.call(
            #[inline(always)]
            move || job.run(self),
        )
    }
}

/// Lanes of `u32`. A *selection* of lanes is a `u32` whose bit i stands for lane i, with no bit
/// past the last lane.
#[cfg_attr(not(feature = "counter"), allow(dead_code, reason = "one method is for halves"))]
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Overwrites the first `LANES` elements of `to`.
    fn store(self, to: &mut [u32]);

    /// Packs the selected lanes into the first elements of `to`, in order. The rest of its first
    /// `LANES` elements may be overwritten with anything.
    fn store_selected(self, selection: u32, to: &mut [u32]);

    /// Selects the lanes that are zero.
    fn zeros(self) -> u32;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    fn wrapping_add(self, other: Self) -> Self;

    /// Zero in exactly the lanes where either is zero.
    fn both_nonzero(self, other: Self) -> Self;

    /// Zero in exactly the 16-bit halves of lanes where either is zero.
    #[inline(always)]
    fn both_halves_nonzero(self, other: Self) -> Self {
        self.without(other.zero_halves())
    }

    /// Shifts each lane left by fewer than 32 bits.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each lane right by fewer than 32 bits.
    fn shr(self, bits: u32) -> Self;

    /// Shifts each 16-bit half of a lane left by fewer than 32 bits. From 16 on, that leaves zero.
    fn shl_halves(self, bits: u32) -> Self;

    /// The same to the right.
    fn shr_halves(self, bits: u32) -> Self;

    /// The wrapping sums of the 16-bit halves of lanes.
    fn add_halves(self, other: Self) -> Self;

    /// In each 16-bit half of a lane, the low half of its product with `low`, OR the high half of
    /// its product with `high`. For a single bit, that is any number of shifts in either direction.
    fn multiply_halves(self, low: Self, high: Self) -> Self;

    /// All ones in each lane that is zero, and zero in the others.
    fn zero_lanes(self) -> Self;

    /// All ones in each 16-bit half of a lane that is zero, and zero in the others.
    fn zero_halves(self) -> Self;

    /// Keeps only the lowest set bit of each lane.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        let minus_one = self.without(self).zero_lanes();
        self.without(self.wrapping_add(minus_one))
    }

    /// The bits of each lane's value, taken as signed, as an `f32`.
    fn float_bits(self) -> Self;

    /// In each byte, the number of set bits in its low nibble. Then the same for its high nibble.
    fn ones_in_nibbles(self) -> [Self; 2];

    /// In each byte, the number of its set bits.
    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        let [low, high] = self.ones_in_nibbles();
        low.wrapping_add(high)
    }
}

/// The indices of a vector that starts at `first`.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(first: usize) -> Range<usize> {
    // No list is that long, and the compiler then knows that the sum cannot overflow.
    let first = first as u32 as usize;
    first..first + S::LANES
}

/// For each selection of `lanes`, the selected ones in order, and then any.
#[cfg(optimised)]
const fn packings<T: Copy, const LANES: usize, const SELECTIONS: usize>(
    lanes: [T; LANES],
) -> [[T; LANES]; SELECTIONS] {
    assert!(SELECTIONS == 1 << LANES);
    let mut packings = [lanes; SELECTIONS];
    let mut selection = 0;
    while selection < SELECTIONS {
        let mut rest = selection;
        let mut slot = 0;
        while rest != 0 {
            packings[selection][slot] = lanes[rest.trailing_zeros() as usize];
            rest &= rest - 1;
            slot += 1;
        }
        selection += 1;
    }
    packings
}

/// [`Vector::ones_in_nibbles`] from shifts and additions.
#[cfg(optimised)]
#[inline(always)]
fn add_up_bits<S: Simd>(simd: S, mut sums: S::Vector) -> [S::Vector; 2] {
    for (bits, even_fields) in [(1, 0x5555_5555), (2, 0x3333_3333)] {
        let even_fields = simd.splat(even_fields);
        sums = (sums & even_fields).wrapping_add(sums.shr(bits) & even_fields);
    }
    let low_nibbles = simd.splat(0x0f0f_0f0f);
    [sums & low_nibbles, sums.shr(4) & low_nibbles]
}

/// An algorithm that is written twice: in plain loops, and once for all instruction sets.
pub(crate) trait Job {
    type Output;

    /// The plain loops. They should be quick without optimisation, where each call has its cost.
    fn scalar(self) -> Self::Output;

    /// The same in vectors. It must be `#[inline(always)]`, as must all that it calls with vectors:
    /// only what is inlined into [`Simd::run`] gets compiled for the instruction set.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Evaluates an expression through [`Simd::call`].
macro_rules! outlined {
    ($simd:expr, $work:expr) => {
        $simd.call(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use outlined;

/// Calls intrinsics that touch no memory, in the file of their instruction set.
#[cfg(any(x86_kernels, neon_kernel))]
macro_rules! intrinsics {
    ($calls:expr) => {{
        #[allow(unsafe_code)]
        // SAFETY: every use has a value of the instruction set at hand, or a vector, which only
        // such a value makes. So the CPU has the instructions.
        let result = unsafe { $calls };
        result
    }};
}
#[cfg(any(x86_kernels, neon_kernel))]
use intrinsics;

/// Implements `&`, `|` and `^` for a vector type with an expression each.
#[cfg(optimised)]
macro_rules! bit_operators {
    (impl$([$($generics:tt)*])? for $vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one [$($($generics)*)?] $vector, BitAnd, bitand, $a, $b, $and);
        bit_operators!(@one [$($($generics)*)?] $vector, BitOr, bitor, $a, $b, $or);
        bit_operators!(@one [$($($generics)*)?] $vector, BitXor, bitxor, $a, $b, $xor);
    };
    (@one [$($generics:tt)*] $vector:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> std::ops::$trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self, other);
                $body
            }
        }
    };
}
#[cfg(optimised)]
use bit_operators;
