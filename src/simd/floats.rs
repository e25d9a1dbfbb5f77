//! Sixteen floats that are computed side by side.
//!
//! Each operation is a plain loop, which the compiler turns into the vectors of the kernel that it is
//! inlined into. Each is rounded as IEEE 754 says, and none combines lanes. So every kernel gives the
//! same bits, and so does the same arithmetic on one `f32`.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use super::MAX_LANES;

/// One `f32` in each lane. No lane may be NaN.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Floats(pub(crate) [f32; MAX_LANES]);

impl Floats {
    /// `value` in every lane.
    #[inline(always)]
    pub(crate) const fn splat(value: f32) -> Self {
        Self([value; MAX_LANES])
    }

    #[inline(always)]
    pub(crate) fn map(self, f: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |lane, _| f(lane))
    }

    #[inline(always)]
    pub(crate) fn zip(mut self, other: Self, f: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..MAX_LANES {
            self.0[lane] = f(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Unlike `f32::min`, this spends nothing on NaN, and so is one instruction.
    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }
}

/// Implements an operator lane by lane, with a vector or a number on the right.
macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Floats {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        impl $trait<f32> for Floats {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Floats {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
