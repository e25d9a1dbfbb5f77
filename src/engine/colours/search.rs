//! Backtracking through the rows of one colour, on many nodes at once.
//!
//! As in `kernel::backtrack`, each depth has a stack, and a step gives a batch of its nodes one more
//! queen each. Packing the survivors is what costs, so a node is kept as small as it can be. It is
//! a 16-bit key and the safe squares of each row that is left, two of these *fields* to a lane:
//!
//! ```text
//!                 pair 0          pair 1          pair 2
//!  parent    |  key | row 1 | row 2 | row 3 | row 4 |   -   |    a queen is taken from row 4,
//!  child     |  key | row 1 | row 2 | row 3 |                    and her attacks from the rest
//! ```
//!
//! Rows are numbered from the last, so a child drops a field and moves none. A child with an empty
//! field is dropped at once. The key has the vacant even columns, above some low bits that the
//! caller may use to tell its roots apart.

use super::product::{EVEN, HalfRow, WORD_BITS};
use crate::parallel::Effort;
use crate::simd::{MAX_LANES, Simd, Vector};

/// The most nodes in a step. More of them spread its fixed cost, and fewer stay in the L1 cache.
const BATCH: usize = 512;

/// A stack takes a batch of children only while it holds less than one.
pub(super) const CAPACITY: usize = 2 * BATCH + MAX_LANES;

/// The most pairs of fields in a node: a key and 32 rows.
const MAX_PAIRS: usize = 17;

/// The field of a pair that has the even number.
pub(super) const LOW_FIELD: u32 = (1 << WORD_BITS) - 1;

/// One pair of fields, for each node of a stack.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Pairs(pub(super) [u32; CAPACITY]);

/// Nodes that have the same number of rows left.
#[derive(Clone, Copy)]
pub(super) struct Nodes<'a> {
    pub(super) len: usize,
    pub(super) pairs: &'a [Pairs],
}

impl Nodes<'_> {
    #[inline(always)]
    pub(super) fn keys(self) -> impl Iterator<Item = u16> {
        self.pairs[0].0[..self.len].iter().map(|&pair| pair as u16)
    }
}

struct Level {
    len: usize,
    pairs: Vec<Pairs>,
    /// For each pair of a child, the factors that turn its new queen into the bits that she clears.
    attacks: [[u32; 2]; MAX_PAIRS],
}

/// A search that yields its results in batches.
#[derive(Default)]
pub(super) struct Search {
    /// The rows, from the last to the first.
    rows: Vec<HalfRow>,
    /// Indexed by the number of rows left.
    stacks: Vec<Level>,
    /// No stack with more rows left than this holds a node.
    top: usize,
}

impl Search {
    /// Starts afresh on `rows`. The vacant columns stand above `tag_bits` bits of the key.
    pub(super) fn prepare(&mut self, rows: &[HalfRow], tag_bits: u32) {
        self.rows.clear();
        self.rows.extend(rows.iter().rev());
        for left in self.stacks.len()..=rows.len() {
            let pairs = vec![Pairs([0; CAPACITY]); left / 2 + 1];
            self.stacks.push(Level { len: 0, pairs, attacks: [[0; 2]; MAX_PAIRS] });
        }
        self.stacks.iter_mut().for_each(|stack| stack.len = 0);
        for (index, row) in self.rows.iter().enumerate() {
            let attacks = &mut self.stacks[index + 1].attacks;
            attacks[..=index / 2].fill([0; 2]);
            attacks[0][0] = u32::from(row.parity == EVEN) << tag_bits;
            for (field, later) in (1..).zip(&self.rows[..index]) {
                // Bit 32 + i is set if a queen attacks the square that is i to the right of hers.
                let diagonal = |i: usize| 1_u64 << (32 + row.diagonals[i] - later.diagonals[i]);
                let offsets =
                    diagonal(0) | diagonal(1) | u64::from(row.parity == later.parity) << 32;
                for (factor, bits) in attacks[field / 2].iter_mut().zip([32, 16]) {
                    *factor |=
                        u32::from((offsets >> bits) as u16) << (field as u32 % 2 * WORD_BITS);
                }
            }
        }
    }

    /// Adds a root whose queens in odd columns must take exactly `odd_columns`. There is room for a
    /// batch of them.
    pub(super) fn push_root(&mut self, key: u32, odd_columns: u32) {
        self.top = self.rows.len();
        let Level { len, pairs, .. } = &mut self.stacks[self.top];
        let mut pair = key;
        pairs[0].0[*len] = pair;
        for (field, row) in (1..).zip(&self.rows) {
            let safe = if row.parity == EVEN { row.allowed } else { row.allowed & odd_columns };
            if safe == 0 {
                return;
            }
            pair = if field % 2 == 0 { safe } else { pair | safe << WORD_BITS };
            pairs[field / 2].0[*len] = pair;
        }
        *len += 1;
    }

    /// Some more of the nodes below the roots that have `last` rows left, unless there are none.
    #[inline(always)]
    pub(super) fn next<S: Simd>(
        &mut self,
        simd: S,
        last: usize,
        effort: Effort<'_>,
    ) -> Option<Nodes<'_>> {
        let mut left = last;
        while !effort.is_cancelled() {
            // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
            while left < self.top && self.stacks[left].len < BATCH {
                left += 1;
            }
            while self.stacks[left].len == 0 {
                if left == last {
                    return None;
                }
                left -= 1;
                self.top = left;
            }
            if left == last {
                let Level { len, pairs, .. } = &mut self.stacks[last];
                return Some(Nodes { len: std::mem::take(len), pairs });
            }
            let (below, above) = self.stacks.split_at_mut(left);
            let (parents, children) = (&mut above[0], &mut below[left - 1]);
            // With a constant number of pairs, a whole child stays in registers.
            match left {
                1 => step(simd, 0, true, parents, children),
                2 => step(simd, 1, false, parents, children),
                3 => step(simd, 1, true, parents, children),
                4 => step(simd, 2, false, parents, children),
                5 => step(simd, 2, true, parents, children),
                6 => step(simd, 3, false, parents, children),
                7 => step(simd, 3, true, parents, children),
                8 | 9 => step(simd, 4, left % 2 == 1, parents, children),
                10 | 11 => step(simd, 5, left % 2 == 1, parents, children),
                12 | 13 => step(simd, 6, left % 2 == 1, parents, children),
                _ => step(simd, left / 2, left % 2 == 1, parents, children),
            }
            left -= 1;
        }
        None
    }
}

/// Gives each of a batch of `parents` its leftmost untried queen. Their row is in pair `top`, and in
/// its high field if `is_odd`.
#[inline(always)]
fn step<S: Simd>(simd: S, top: usize, is_odd: bool, parents: &mut Level, children: &mut Level) {
    let from = &mut parents.pairs[..=top];
    let to = &mut children.pairs[..top + usize::from(is_odd)];
    let attacks = &parents.attacks[..=top];
    let (zero, row) = (simd.splat(0), simd.splat(if is_odd { !LOW_FIELD } else { LOW_FIELD }));

    let end = parents.len;
    let start = end.saturating_sub(BATCH).next_multiple_of(S::LANES);
    // The lanes past the end have nothing to try, and no square in their last row.
    zero.store(&mut from[top].0[end..]);
    zero.store(&mut from[0].0[end..]);
    let (mut first, mut kept, mut born) = (start, start, children.len);
    let mut child = [zero; MAX_PAIRS];
    while first < end {
        // This changes nothing, but shows the compiler that all vectors are in bounds.
        [first, kept, born] = [first, kept, born].map(|index| index % (2 * BATCH));
        let top_pair = simd.load(&from[top].0[first..]);
        let queen = (top_pair & row).lowest_bit();
        let unfinished = zero.zeros() ^ (top_pair & row ^ queen).zeros();
        let queens = queen | queen.shl(WORD_BITS) | queen.shr(WORD_BITS);
        let mut stuck = zero;
        // The compiler would not unroll `0..=top`.
        for index in 0..top + 1 {
            if index == top && !is_odd {
                break;
            }
            let [low, high] = attacks[index];
            let attacked = queens.multiply_halves(simd.splat(low), simd.splat(high));
            child[index] = simd.load(&from[index].0[first..]).without(attacked);
            // A key may be zero.
            stuck = stuck | (child[index] | simd.splat(u32::from(index == 0))).zero_halves();
        }
        for Pairs(pairs) in &mut from[..top] {
            simd.load(&pairs[first..]).store_selected(unfinished, &mut pairs[kept..]);
        }
        (top_pair ^ queen).store_selected(unfinished, &mut from[top].0[kept..]);
        kept += unfinished.count_ones() as usize;
        if top == 0 {
            // With no row left, every child is alive.
            child[0].store(&mut to[top].0[born..]);
            born += S::LANES.min(end - first);
        } else {
            let alive = stuck.zeros();
            for (child, Pairs(pairs)) in child.iter().zip(&mut to[..top]) {
                child.store_selected(alive, &mut pairs[born..]);
            }
            if is_odd {
                child[top].store_selected(alive, &mut to[top].0[born..]);
            }
            born += alive.count_ones() as usize;
        }
        first += S::LANES;
    }
    (parents.len, children.len) = (kept, born);
}
