//! Counts the disjoint pairs between two lists of masks, without trying most of them.
//!
//! Split both lists on one bit. The pairs in which both masks have it cannot be disjoint, so that
//! part is dropped, and the two others are counted in the same way.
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

/// A full table is split further if it would get more probes than this. Splitting spares a fifth
/// of the probes, and costs a pass over both lists and one more table.
const MAX_PROBES: usize = 3 * TABLED;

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

    /// Counts the pairs that share none of their `width` low bits, and uses up both lists.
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
            // A probe costs the same for any table up to half full, so splitting those gains nothing.
            let fits =
                short.len() <= TABLED / 2 || short.len() <= TABLED && long.len() <= MAX_PROBES;
            if fits || width == 0 {
                return pairs + self.kernel.count_disjoint(short, long, width, &mut self.tables);
            }
            let cut = Cut { bit: self.most_shared_bit(short, long, width), width };
            let mut part = self.spare.pop().unwrap_or_default();
            self.kernel.move_having(long, cut, &mut part[0]);
            self.kernel.copy_lacking(short, cut, &mut part[1]);
            width -= 1;
            pairs += self.count(&mut part, width, effort);
            self.spare.push(part);
        }
        pairs
    }

    /// The bit that drops the most pairs, going by a sample.
    fn most_shared_bit(&self, a: &Masks, b: &Masks, width: u32) -> u32 {
        let (a, b) = (self.kernel.frequencies(a, width), self.kernel.frequencies(b, width));
        // The bit rides below its score, so that this is a plain maximum, which has no branches.
        let scores =
            (0..width).zip(a).zip(b).map(|((bit, a), b)| (u32::from(a) * u32::from(b)) << 6 | bit);
        scores.max().unwrap_or(0) % 64
    }
}
