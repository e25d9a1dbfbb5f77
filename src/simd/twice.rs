//! Two vectors taken as one.
//!
//! The jobs need eight lanes or more, and a 128-bit register has four.

use super::{Simd, Vector, bit_operators};

/// Twice the lanes of `S`, which every CPU of the target must have for this to be fast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twice<S>(pub(crate) S);

#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd> {
    low: S::Vector,
    high: S::Vector,
}

/// Calls a method on the low halves of its vectors, and on the high halves.
macro_rules! each_half {
    ($vector:ident.$method:ident($($other:ident),* $(; $bits:ident)?)) => {
        Lanes {
            low: $vector.low.$method($($other.low),* $($bits)?),
            high: $vector.high.$method($($other.high),* $($bits)?),
        }
    };
}

/// Implements methods whose lanes do not depend on each other. Their arguments are vectors, and after
/// a semicolon a number of bits.
macro_rules! lane_wise_methods {
    ($($method:ident($($other:ident),* $(; $bits:ident)?),)*) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)* $(, $bits: u32)?) -> Self {
            each_half!(self.$method($($other),* $(; $bits)?))
        }
    )*};
}

impl<S: Simd> Simd for Twice<S> {
    const LANES: usize = {
        assert!(2 * S::LANES <= super::MAX_LANES);
        2 * S::LANES
    };

    type Vector = Lanes<S>;

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes<S> {
        let half = self.0.splat(value);
        Lanes { low: half, high: half }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes<S> {
        let (low, high) = from[..Self::LANES].split_at(S::LANES);
        Lanes { low: self.0.load(low), high: self.0.load(high) }
    }

    #[inline(always)]
    fn load_fours(self, from: &[u32], stride: usize) -> [Lanes<S>; 4] {
        let low = self.0.load_fours(from, stride);
        let high = self.0.load_fours(&from[S::LANES * stride..], stride);
        let both = |index: usize| Lanes { low: low[index], high: high[index] };
        [both(0), both(1), both(2), both(3)]
    }
}

bit_operators! {
    impl[S: Simd] for Lanes<S>, |a, b|
    each_half!(a.bitand(b)),
    each_half!(a.bitor(b)),
    each_half!(a.bitxor(b))
}

impl<S: Simd> Vector for Lanes<S> {
    lane_wise_methods! {
        without(other),
        wrapping_add(other),
        both_nonzero(other),
        both_halves_nonzero(other),
        add_halves(other),
        multiply_halves(low, high),
        zero_lanes(),
        zero_halves(),
        float_bits(),
        ones_in_bytes(),
        shl(; bits),
        shr(; bits),
        shl_halves(; bits),
        shr_halves(; bits),
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        let (low, high) = to[..2 * S::LANES].split_at_mut(S::LANES);
        self.low.store(low);
        self.high.store(high);
    }

    #[inline(always)]
    fn store_selected(self, selection: u32, to: &mut [u32]) {
        let to = &mut to[..2 * S::LANES];
        let low = selection % (1 << S::LANES);
        self.low.store_selected(low, to);
        self.high.store_selected(selection >> S::LANES, &mut to[low.count_ones() as usize..]);
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        self.high.zeros() << S::LANES | self.low.zeros()
    }

    #[inline(always)]
    fn ones_in_nibbles(self) -> [Self; 2] {
        let low = self.low.ones_in_nibbles();
        let high = self.high.ones_in_nibbles();
        [Self { low: low[0], high: high[0] }, Self { low: low[1], high: high[1] }]
    }
}
