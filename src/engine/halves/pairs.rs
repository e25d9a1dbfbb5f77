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
use super::probe::{TABLED, Tables};
use super::split::Cut;
use crate::parallel::Effort;
use crate::simd::Kernel;

/// Lists that fit a table are still split if there would be more probes than this. A split spares a fifth
/// of the probes, and costs a pass over both lists and one more table.
const MAX_PROBES: usize = 3 * TABLED;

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
        while lists.iter().all(|list| list.len() > 0) && !effort.is_cancelled() {
            let [a, b] = &mut *lists;
            let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
            if width == 0 || is_quicker_to_probe(short, long) {
                return pairs + self.kernel.count_disjoint(short, long, width, &mut self.tables);
            }
            let cut = Cut { bit: self.most_shared_bit(short, long, width), width };

            // The long list's masks that have the bit can match only masks that lack the bit. The
            // rest of the long list stays, and meets the whole short list in the next round.
            let mut part = self.spare.pop().unwrap_or_default();
            let [having, lacking] = &mut part;
            self.kernel.move_having(long, cut, having);
            self.kernel.copy_lacking(short, cut, lacking);
            width -= 1;
            pairs += self.count(&mut part, width, effort);
            self.spare.push(part);
        }
        pairs
    }

    /// The bit that most pairs share, going by a sample of each list.
    fn most_shared_bit(&self, a: &Masks, b: &Masks, width: u32) -> u32 {
        let frequencies_a = self.kernel.frequencies(a, width);
        let frequencies_b = self.kernel.frequencies(b, width);
        // A key holds a number of pairs above the number of a bit. Finding the best bit is then a
        // plain maximum, which needs no branches.
        let keys = (0..width).zip(frequencies_a).zip(frequencies_b).map(|((bit, in_a), in_b)| {
            let sharing_pairs = u32::from(in_a) * u32::from(in_b);
            sharing_pairs * u64::BITS + bit
        });
        keys.max().unwrap_or(0) % u64::BITS
    }
}

/// Whether tabling `short` and probing with `long` is quicker than splitting the lists again.
fn is_quicker_to_probe(short: &Masks, long: &Masks) -> bool {
    // A probe costs the same for any table up to half full, so a still shorter list gains nothing.
    short.len() <= TABLED / 2 || (short.len() <= TABLED && long.len() <= MAX_PROBES)
}
