//! Counting the set bits of many vectors.

use crate::simd::{MAX_LANES, Simd, Vector};

/// Adds vectors up bit by bit with carry-save adders (Harley and Seal).
/// Only what carries out of the fourth binary digit gets a real population count.
pub(super) struct OnesCounter<S: Simd> {
    simd: S,
    /// For each bit of a vector, the four low binary digits of its count.
    digits: [S::Vector; 4],
    /// In each byte, the carries out of `digits` since the last flush.
    carries: S::Vector,
    /// In each lane, the carries that were flushed. A lane has room for the carries of 2³¹ vectors.
    flushed: S::Vector,
}

impl<S: Simd> OnesCounter<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = simd.splat(0);
        Self { simd, digits: [zero; 4], carries: zero, flushed: zero }
    }

    /// Adds two vectors to one digit, and returns the carry, which belongs in the next digit.
    #[inline(always)]
    pub(super) fn add(&mut self, digit: usize, a: S::Vector, b: S::Vector) -> S::Vector {
        let [sum, carry] = self.digits[digit].add_bits(a, b);
        self.digits[digit] = sum;
        carry
    }

    /// Adds two vectors to the last digit. A flush must follow within 31 calls, or a byte of
    /// `carries` could overflow.
    #[inline(always)]
    pub(super) fn add_last(&mut self, a: S::Vector, b: S::Vector) {
        let carry = self.add(3, a, b);
        self.carries = self.carries.wrapping_add(carry.ones_in_bytes());
    }

    /// Moves the carries from their bytes into whole lanes.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        self.flushed = self.flushed.wrapping_add(self.sum_of_bytes(self.carries));
        self.carries = self.simd.splat(0);
    }

    /// The number of set bits in all vectors that were added. A flush must come just before.
    #[inline(always)]
    pub(super) fn total(self) -> u64 {
        // In each byte, the count that is still held in the four digits.
        let mut in_digits = self.simd.splat(0);
        for digit in (0..4).rev() {
            in_digits = in_digits.shl(1).wrapping_add(self.digits[digit].ones_in_bytes());
        }
        let mut ones = [0; MAX_LANES];
        self.sum_of_bytes(in_digits).store(&mut ones);

        // A carry out of the fourth digit stands for 16 set bits.
        let mut sixteens = [0; MAX_LANES];
        self.flushed.store(&mut sixteens);
        (0..S::LANES).map(|lane| 16 * u64::from(sixteens[lane]) + u64::from(ones[lane])).sum()
    }

    /// In each lane, the sum of that lane's four bytes.
    #[inline(always)]
    fn sum_of_bytes(&self, bytes: S::Vector) -> S::Vector {
        let even_bytes = self.simd.splat(0x00ff_00ff);
        let sums_of_two = (bytes & even_bytes).wrapping_add(bytes.shr(8) & even_bytes);
        sums_of_two.wrapping_add(sums_of_two.shr(16)) & self.simd.splat(0xffff)
    }
}
