//! Counts the disjoint pairs between two lists of masks, without trying most of them.
//!
//! Split both lists on one bit. Two masks that both have the bit cannot be disjoint, so those pairs
//! are dropped. The other pairs fall into two parts, and each part is counted in the same way.
//!
//! ```text
//!                 b lacks it    b has it
//! a lacks it    [      go on with these    ]
//! a has it      [  recurse  ]    dropped
//! ```

use super::masks::Masks;
use super::probe::{Probe, TABLED, Tables};
use super::split::Split;
use crate::parallel::Effort;
use crate::simd::{Job, Kernel, MAX_LANES, Simd};

/// Lists that fit a table are still split if there would be more probes than this. A split spares a fifth
/// of the probes, and costs a pass over both lists and one more table.
const MAX_PROBES: usize = 3 * TABLED;

/// The stretches of [`MAX_LANES`] masks in a sample. A larger sample chooses the bit better, and
/// costs more. Its size must fit a byte.
const STRETCHES: usize = 8;

/// One thread's memory for counting disjoint pairs.
pub(super) struct PairCounter {
    kernel: Kernel,
    tables: Box<Tables>,
    /// Lists for the recursion, kept for their memory.
    spare: Vec<[Masks; 2]>,
}

impl PairCounter {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self { kernel, tables: Tables::new(), spare: Vec::new() }
    }

    /// Counts the pairs of a mask from each list that share none of their `width` low bits. This
    /// uses up both lists.
    pub(super) fn count(
        &mut self,
        lists: &mut [Masks; 2],
        mut width: u32,
        effort: Effort<'_>,
    ) -> u64 {
        let mut pairs = 0;
        while lists.iter().all(|list| list.len > 0) && !effort.is_cancelled() {
            let [a, b] = &mut *lists;
            let (short, long) = if a.len <= b.len { (a, b) } else { (b, a) };
            if width == 0 {
                return pairs + short.len as u64 * long.len as u64;
            }
            // A probe costs the same for any table up to half full, so a still shorter list gains nothing.
            if short.len <= TABLED / 2 || (short.len <= TABLED && long.len <= MAX_PROBES) {
                let probe = Probe { tabled: short, probes: long, width, tables: &mut self.tables };
                return pairs + self.kernel.run(probe);
            }
            let bit = most_shared_bit(self.kernel, [short, long], width);

            // The long list's masks that have the bit can match only masks that lack the bit. The
            // rest of the long list stays, and meets the whole short list in the next round.
            let mut parts = self.spare.pop().unwrap_or_default();
            let [having, lacking] = &mut parts;
            self.kernel.run(Split::<true> { masks: long, bit, width, part: having });
            self.kernel.run(Split::<false> { masks: short, bit, width, part: lacking });
            width -= 1;
            pairs += self.count(&mut parts, width, effort);
            self.spare.push(parts);
        }
        pairs
    }
}

/// The bit below `width` that most pairs share, going by a sample of each list.
fn most_shared_bit(kernel: Kernel, lists: [&Masks; 2], width: u32) -> u32 {
    // A key holds a number of pairs above the number of a bit, so the greatest needs no branches.
    let mut best = 0;
    for word in 0..width.div_ceil(32) {
        let [in_a, in_b] =
            lists.map(|list| kernel.run(Frequencies(&list.words[word as usize][..list.len])));
        for (bit, (in_a, in_b)) in (32 * word..width).zip(in_a.into_iter().zip(in_b)) {
            best = best.max(u32::from(in_a) * u32::from(in_b) * u64::BITS + bit);
        }
    }
    best % u64::BITS
}

/// For each bit, how many words of a sample have that bit. The sample is spread evenly over the words.
struct Frequencies<'a>(&'a [u32]);

impl Job for Frequencies<'_> {
    type Output = [u8; 32];

    #[inline(always)]
    fn scalar(self) -> [u8; 32] {
        let stride = (self.0.len() - MAX_LANES) / (STRETCHES - 1);
        let mut sample = [[0; MAX_LANES]; STRETCHES];
        for (index, stretch) in sample.iter_mut().enumerate() {
            stretch.copy_from_slice(&self.0[index * stride..][..MAX_LANES]);
        }
        let mut frequencies = [0; 32];
        for bit in 0..8 {
            // Each byte of the sum counts that bit of its own byte.
            let sum: u32 = sample.as_flattened().iter().map(|word| word >> bit & 0x0101_0101).sum();
            for (byte, frequency) in sum.to_le_bytes().into_iter().enumerate() {
                frequencies[8 * byte + bit] = frequency;
            }
        }
        frequencies
    }

    /// The compiler makes vectors of the plain loops.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> [u8; 32] {
        self.scalar()
    }
}
