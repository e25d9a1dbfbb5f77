//! The few vector operations that the algorithms are written in.

use std::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any vector has. Buffers keep this much room past their last element,
/// because loads and stores always move whole vectors.
pub(crate) const MAX_LANES: usize = 16;

/// An instruction set. Holding a value of it proves that the CPU supports it.
pub(crate) trait Simd: Copy {
    /// The number of `u32` lanes in a vector: a power of two from 4 to [`MAX_LANES`].
    const LANES: usize;

    type Vector: Vector;

    /// `value` in every lane.
    fn splat(self, value: u32) -> Self::Vector;

    /// The first `LANES` elements of `from`.
    fn load(self, from: &[u32]) -> Self::Vector;

    /// Runs `job` in a function that is compiled for this instruction set.
    fn run<J: Job>(self, job: J) -> J::Output;
}

/// Lanes of `u32`. A *selection* of lanes is a `u32` whose bit i stands for lane i.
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

    fn min(self, other: Self) -> Self;

    /// Shifts each lane left by fewer than 32 bits.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each lane right by fewer than 32 bits.
    fn shr(self, bits: u32) -> Self;

    /// Keeps only the lowest set bit of each lane.
    fn lowest_bit(self) -> Self;

    /// The position of the one set bit in each lane, and anything below 32 for a lane of zero.
    fn bit_position(self) -> Self;
}

/// An algorithm that is written once for all instruction sets.
///
/// Its `run`, and all that `run` calls with vectors, must be `#[inline(always)]`. Only what is
/// inlined into [`Simd::run`] gets compiled for the instruction set.
pub(crate) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Implements `&`, `|` and `^` for a vector type with a `u32` operator or an intrinsic each.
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
pub(super) use bit_operators;
