//! What the instruction sets of x86-64 do alike, with intrinsics that differ only in their names.

/// Implements methods of two vectors, with one intrinsic each.
macro_rules! binary_methods {
    ($($method:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(intrinsics!($intrinsic(self.0, other.0)))
        }
    )*};
}

/// Implements shifts, with one intrinsic each.
macro_rules! shift_methods {
    ($($method:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, bits: u32) -> Self {
            Self(intrinsics!($intrinsic(self.0, _mm_cvtsi32_si128(bits as i32))))
        }
    )*};
}

/// Takes each 128 bits of four `rows` as a 4×4 matrix, and transposes it. The intrinsics interleave
/// the low and the high lanes, and then the low and the high pairs of lanes.
macro_rules! transpose_fours {
    ($rows:expr, $low:ident, $high:ident, $low_pairs:ident, $high_pairs:ident) => {{
        let [a, b, c, d] = $rows;
        let (left, right) = intrinsics!(([$low(a, b), $low(c, d)], [$high(a, b), $high(c, d)]));
        [
            Lanes(intrinsics!($low_pairs(left[0], left[1]))),
            Lanes(intrinsics!($high_pairs(left[0], left[1]))),
            Lanes(intrinsics!($low_pairs(right[0], right[1]))),
            Lanes(intrinsics!($high_pairs(right[0], right[1]))),
        ]
    }};
}

pub(super) use {binary_methods, shift_methods, transpose_fours};
