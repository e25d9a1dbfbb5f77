//! Backtracking through the rows of one colour, on many nodes at once.
//!
//! Each depth has a stack, and a step gives a batch of its nodes one more queen each. Packing the
//! survivors is what costs, so a node is kept as small as it can be. It is a 16-bit key and the safe
//! squares of each row that is left, two of these *fields* to a lane:
//!
//! ```text
//!                 pair 0          pair 1          pair 2
//!  parent    |  key | row 1 | row 2 | row 3 | row 4 |   -   |    a queen is taken from row 4,
//!  child     |  key | row 1 | row 2 | row 3 |                    and her attacks from the rest
//! ```
//!
//! Rows are numbered from the last, so a child drops a field and moves none. A child with an empty
//! field is dropped at once. The key has the vacant even columns, and other bits that the caller may
//! use to tell its roots apart.

use super::list::{self, List};
use super::product::{EVEN, HalfRow, ODD, WORD_BITS};
use crate::parallel::Effort;
use crate::simd::{MAX_LANES, Simd, Vector, outlined};

/// The most nodes in a step. More of them spread its fixed cost, and fewer stay in the L1 cache.
const BATCH: usize = 1024;

/// A stack takes a batch of nodes only while it holds less than one, so it holds fewer than this.
const MAX_NODES: usize = 2 * BATCH;

/// The most pairs of fields in a node: a key and 32 rows.
const MAX_PAIRS: usize = 17;

/// The field of a pair that has the even number.
const LOW_FIELD: u32 = (1 << WORD_BITS) - 1;

/// One pair of fields for each node of a stack, and room for a vector after the last.
#[derive(Clone)]
#[repr(align(64))]
struct Pairs([u32; MAX_NODES + MAX_LANES]);

/// The nodes that have a certain number of rows left.
struct Stack {
    len: usize,
    pairs: Vec<Pairs>,
    /// For each pair of a child, the factors that turn its new queen into the bits that she clears.
    attacks: [[u32; 2]; MAX_PAIRS],
}

/// A search that yields its leaves in batches.
#[derive(Default)]
pub(super) struct Search {
    /// The rows, from the last to the first.
    rows: Vec<HalfRow>,
    /// Indexed by the number of rows left.
    stacks: Vec<Stack>,
    /// No stack with more rows left than this holds a node.
    top: usize,
    /// The index of the first root that has not been on a stack.
    next_root: usize,
}

impl Search {
    /// Starts afresh on `rows`. The vacant columns stand above so many `low_bits` of a key.
    pub(super) fn prepare(&mut self, rows: &[HalfRow], low_bits: u32) {
        self.rows.clear();
        self.rows.extend(rows.iter().rev());
        for left in self.stacks.len()..=rows.len() {
            let pairs = vec![Pairs([0; MAX_NODES + MAX_LANES]); left / 2 + 1];
            self.stacks.push(Stack { len: 0, pairs, attacks: [[0; 2]; MAX_PAIRS] });
        }
        self.stacks.iter_mut().for_each(|stack| stack.len = 0);
        for (index, row) in self.rows.iter().enumerate() {
            let attacks = &mut self.stacks[index + 1].attacks;
            attacks[..=index / 2].fill([0; 2]);
            attacks[0][0] = u32::from(row.parity == EVEN) << low_bits;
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

    /// Readies [`Self::next`] for another list of roots.
    pub(super) fn restart(&mut self) {
        self.next_root = 0;
        self.top = self.rows.len();
    }

    /// Some more of the leaves below `roots`, unless there are none. The low half of each is its key.
    ///
    /// A root has the diagonals of the queens that are already placed. In place of a code it has its
    /// key, and above that the odd columns that its rows may take. Only a leaf's key may be 0.
    #[inline(always)]
    pub(super) fn next<S: Simd>(
        &mut self,
        simd: S,
        roots: &List,
        effort: Effort<'_>,
    ) -> Option<&[u32]> {
        let mut left = 0;
        while self.stacks[0].len == 0 {
            if effort.is_cancelled() {
                return None;
            }
            // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
            while left < self.top && self.stacks[left].len < BATCH {
                left += 1;
            }
            if left == self.rows.len() && self.next_root < roots.len() {
                // With a constant number of rows, a whole root stays in registers.
                match left {
                    5 => outlined!(simd, self.push_roots(simd, roots, 5)),
                    6 => outlined!(simd, self.push_roots(simd, roots, 6)),
                    _ => outlined!(simd, self.push_roots(simd, roots, left)),
                }
            }
            while self.stacks[left].len == 0 {
                left = left.checked_sub(1)?;
                self.top = left;
            }
            if left > 0 {
                self.step(simd, left);
                left -= 1;
            }
        }
        let Stack { len, pairs, .. } = &mut self.stacks[0];
        Some(&pairs[0].0[..std::mem::take(len)])
    }

    /// Moves some `roots` to the top stack, until that has a batch. The search has so many `rows`.
    #[inline(always)]
    fn push_roots<S: Simd>(&mut self, simd: S, roots: &List, rows: usize) {
        let stack = &mut self.stacks[rows];
        let pairs = &mut stack.pairs[..rows / 2 + 1];
        let rows = &self.rows[..rows];
        let reader = roots.reader();
        let mut len = stack.len;
        let mut first = self.next_root;
        let mut root = [simd.splat(0); MAX_PAIRS];
        while len < BATCH && first < roots.len() {
            let [sums, differences, key_and_columns] = reader.load(simd, first);
            root[0] = key_and_columns & simd.splat(LOW_FIELD);
            let mut alive = simd.splat(1);
            for (index, row) in rows.iter().enumerate() {
                let attacked = sums.shr(row.diagonals[0]) | differences.shr(row.diagonals[1]);
                let mut safe = simd.splat(row.allowed).without(attacked);
                if row.parity == ODD {
                    safe = safe & key_and_columns.shr(WORD_BITS);
                }
                alive = alive.both_nonzero(safe);
                let pair = &mut root[index.div_ceil(2)];
                *pair = if index % 2 == 0 { *pair | safe.shl(WORD_BITS) } else { safe };
            }
            let alive = !alive.zeros() & list::first_lanes(S::LANES.min(roots.len() - first));
            for (Pairs(pairs), pair) in pairs.iter_mut().zip(&root) {
                pair.store_selected(alive, &mut pairs[len..]);
            }
            len += alive.count_ones() as usize;
            first += S::LANES;
        }
        stack.len = len;
        self.next_root = first;
    }

    /// Takes a step on the stack with so many rows `left`.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, left: usize) {
        let (below, above) = self.stacks.split_at_mut(left);
        let children = &mut below[left - 1];
        let parents = &mut above[0];
        // With a constant number of rows, a whole child stays in registers.
        match left {
            1 => last_step(simd, parents, children),
            2 => step(simd, 2, parents, children),
            3 => step(simd, 3, parents, children),
            4 => step(simd, 4, parents, children),
            5 => step(simd, 5, parents, children),
            6 => step(simd, 6, parents, children),
            7 => step(simd, 7, parents, children),
            8 => step(simd, 8, parents, children),
            9 => step(simd, 9, parents, children),
            _ => step(simd, left, parents, children),
        }
    }
}

/// The index at which the last batch of a stack of `len` nodes starts. Its vectors are aligned.
#[inline(always)]
fn start_of_batch<S: Simd>(len: usize) -> usize {
    len.saturating_sub(BATCH).next_multiple_of(S::LANES)
}

/// An `index` into a stack, unchanged. The compiler then sees that its vector is in bounds.
#[inline(always)]
fn bounded(index: usize) -> usize {
    debug_assert!(index < MAX_NODES);
    index % MAX_NODES
}

/// Gives each of a batch of `parents`, which have so many rows `left`, its leftmost untried queen.
#[inline(always)]
fn step<S: Simd>(simd: S, left: usize, parents: &mut Stack, children: &mut Stack) {
    // The row of the new queen is in pair `top`, and in its high field if `left` is odd.
    let top = left / 2;
    let child_pairs = left.div_ceil(2);
    let from = &mut parents.pairs[..top + 1];
    let to = &mut children.pairs[..child_pairs];
    let zero = simd.splat(0);
    let mut attacks = [[zero; 2]; MAX_PAIRS];
    for (vectors, [low, high]) in attacks[..child_pairs].iter_mut().zip(&parents.attacks) {
        *vectors = [simd.splat(*low), simd.splat(*high)];
    }

    let end = parents.len;
    // The lanes past the end have nothing to try, and no square in their last row.
    zero.store(&mut from[top].0[end..]);
    zero.store(&mut from[0].0[end..]);
    let mut first = start_of_batch::<S>(end);
    let mut kept = first;
    let mut born = children.len;
    let mut child = [zero; MAX_PAIRS];
    while first < end {
        first = bounded(first);
        kept = bounded(kept);
        born = bounded(born);
        let Taken { queens, rest, unfinished } =
            take_queen(simd, simd.load(&from[top].0[first..]), left % 2 == 1);
        let mut stuck = zero;
        for pair in 0..child_pairs {
            let attacked = queens.multiply_halves(attacks[pair][0], attacks[pair][1]);
            child[pair] = simd.load(&from[pair].0[first..]).without(attacked);
            stuck = stuck | child[pair].zero_halves();
        }

        for Pairs(pairs) in &mut from[..top] {
            simd.load(&pairs[first..]).store_selected(unfinished, &mut pairs[kept..]);
        }
        rest.store_selected(unfinished, &mut from[top].0[kept..]);
        kept += unfinished.count_ones() as usize;

        let alive = stuck.zeros();
        for (child, Pairs(pairs)) in child.iter().zip(&mut *to) {
            child.store_selected(alive, &mut pairs[born..]);
        }
        born += alive.count_ones() as usize;
        first += S::LANES;
    }
    parents.len = kept;
    children.len = born;
}

/// As [`step`], for `parents` with one row left. Every child is a leaf, and `leaves` is empty.
#[inline(always)]
fn last_step<S: Simd>(simd: S, parents: &mut Stack, leaves: &mut Stack) {
    let end = parents.len;
    let start = start_of_batch::<S>(end);
    let Pairs(from) = &mut parents.pairs[0];
    let to = &mut leaves.pairs[0].0[..(end - start).next_multiple_of(S::LANES)];
    let zero = simd.splat(0);
    let attack = simd.splat(parents.attacks[0][0]);
    zero.store(&mut from[end..]);
    let mut first = start;
    let mut kept = start;
    for to in to.chunks_exact_mut(S::LANES) {
        first = bounded(first);
        kept = bounded(kept);
        let pair = simd.load(&from[first..]);
        let Taken { queens, rest, unfinished } = take_queen(simd, pair, true);
        pair.without(queens.multiply_halves(attack, zero)).store(to);
        rest.store_selected(unfinished, &mut from[kept..]);
        kept += unfinished.count_ones() as usize;
        first += S::LANES;
    }
    parents.len = kept;
    leaves.len = end - start;
}

/// A queen from one field of each lane.
struct Taken<V> {
    /// The bit of the queen, in both fields.
    queens: V,
    /// The pair without that square.
    rest: V,
    /// Selects the lanes whose field has more squares.
    unfinished: u32,
}

/// Takes the leftmost square from the high field of each `pair`, or else from the low field.
#[inline(always)]
fn take_queen<S: Simd>(simd: S, pair: S::Vector, is_high: bool) -> Taken<S::Vector> {
    let all_lanes = list::first_lanes(S::LANES);
    if is_high {
        let row = pair.shr(WORD_BITS);
        let queen = row.lowest_bit();
        let high_queen = queen.shl(WORD_BITS);
        let unfinished = all_lanes ^ (row ^ queen).zeros();
        Taken { queens: queen | high_queen, rest: pair ^ high_queen, unfinished }
    } else {
        let row = pair & simd.splat(LOW_FIELD);
        let queen = row.lowest_bit();
        let unfinished = all_lanes ^ (row ^ queen).zeros();
        Taken { queens: queen | queen.shl(WORD_BITS), rest: row ^ queen, unfinished }
    }
}
