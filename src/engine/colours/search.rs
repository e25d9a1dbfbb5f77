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
//! use to tell its roots apart. A leaf is only a key, and that is the index of its *cell*.

use super::aligned::Aligned;
use super::list::{self, List};
use super::product::{EVEN, HalfRow, ODD, WORD_BITS};
use crate::parallel::Effort;
use crate::simd::{MAX_LANES, Simd, Vector, outlined};

/// The most nodes in a step, with so many rows `left`. More of them spread its fixed cost, and take
/// more memory. Nodes with many rows left are large and rare. No batch is larger than the one below
/// it, whose stack must have room for its children.
#[inline(always)]
const fn batch(left: usize) -> usize {
    match left {
        ..=4 => 2048,
        5..=8 => 1024,
        _ => 256,
    }
}

/// The most pairs of fields in a node: a key and 32 rows.
const MAX_PAIRS: usize = 17;

/// The field of a pair that has the even number.
const LOW_FIELD: u32 = (1 << WORD_BITS) - 1;

/// The number of keys. With so many cells, none needs its bounds checked.
pub(super) const KEYS: usize = 1 << WORD_BITS;

/// The key that a dead end gets in place of a leaf's. No leaf may have it, and for
/// [`Visit::LookUp`] its cell must be 0.
pub(super) const DEAD_END: usize = KEYS - 1;

/// The leaves that wait for their visit. The scalar work of visiting earlier leaves then overlaps
/// with the vector work of finding later ones.
const WAITING: usize = 2 * MAX_LANES;

/// What each leaf does with its cell.
pub(super) enum Visit<'a> {
    /// Adds 1 to it.
    Tally(&'a mut [u32; KEYS]),
    /// Adds it to `sum`.
    LookUp { cells: &'a [u32; KEYS], sum: &'a mut u128 },
}

/// Runs `$find`, some steps that call `$visit_leaf` with the key of each leaf, in a loop of its own
/// for either kind of [`Visit`].
macro_rules! with_visit {
    ($simd:expr, $visit:expr, |$visit_leaf:ident| $find:expr) => {
        match $visit {
            Visit::Tally(cells) => outlined!($simd, {
                let cells = &mut **cells;
                // A cell that nobody reads may grow without end.
                let $visit_leaf = |key: u16| {
                    cells[usize::from(key)] = cells[usize::from(key)].wrapping_add(1);
                };
                $find
            }),
            Visit::LookUp { cells, sum } => outlined!($simd, {
                let cells = *cells;
                let mut batch_sum = 0;
                let $visit_leaf = |key: u16| batch_sum += u64::from(cells[usize::from(key)]);
                $find;
                **sum += u128::from(batch_sum);
            }),
        }
    };
}

/// The nodes that have a certain number of rows left. A stack takes a batch of nodes only while it
/// holds less than a batch, so it holds less than two.
struct NodeStack {
    len: usize,
    /// An array for each pair of fields.
    pairs: Aligned,
    /// For each pair of a child, the factors that turn its new queen into the bits that she clears.
    attacks: [[u32; 2]; MAX_PAIRS],
}

impl NodeStack {
    /// An empty stack for nodes with so many rows `left`.
    fn new(left: usize) -> Self {
        Self { len: 0, pairs: Aligned::new(NodeArrays::lanes(left)), attacks: [[0; 2]; MAX_PAIRS] }
    }

    /// The nodes, which have so many rows `left`.
    #[inline(always)]
    fn nodes(&mut self, left: usize) -> NodeArrays<'_> {
        NodeArrays { lanes: self.pairs.first(NodeArrays::lanes(left)), room: 2 * batch(left) }
    }
}

/// The arrays of a stack. For a constant number of rows, the compiler checks none of their bounds.
struct NodeArrays<'a> {
    lanes: &'a mut [u32],
    /// The nodes that an array has room for. One more vector can follow them.
    room: usize,
}

impl NodeArrays<'_> {
    /// The length of all arrays together, for nodes with so many rows `left`.
    #[inline(always)]
    const fn lanes(left: usize) -> usize {
        (left / 2 + 1) * (2 * batch(left) + MAX_LANES)
    }

    /// The array of one `pair` of fields, from the node with this `index` on.
    #[inline(always)]
    fn at(&mut self, pair: usize, index: usize) -> &mut [u32] {
        debug_assert!(index < self.room && self.room.is_power_of_two());
        // The mask changes nothing, but shows the compiler that a vector there is in bounds.
        &mut self.lanes[pair * (self.room + MAX_LANES) + (index & (self.room - 1))..]
    }
}

/// A search that is given its roots a list at a time.
#[derive(Default)]
pub(super) struct ColourSearch {
    /// The rows, from the last to the first.
    rows: Vec<HalfRow>,
    /// Indexed by the number of rows left.
    stacks: Vec<NodeStack>,
}

impl ColourSearch {
    /// Starts afresh on `rows`. The vacant columns stand above so many `low_bits` of a key.
    pub(super) fn prepare(&mut self, rows: &[HalfRow], low_bits: u32) {
        self.rows.clear();
        self.rows.extend(rows.iter().rev());
        self.stacks.extend((self.stacks.len()..=rows.len()).map(NodeStack::new));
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

    /// Visits the leaves below `roots`. Unless these roots are the last, some nodes may wait, to
    /// share their batches with the nodes of the next call.
    ///
    /// A root has the diagonals of the queens that are already placed. In place of a code it has its
    /// key, and above that the odd columns that its rows may take. Only a leaf's key may be 0.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        roots: &List,
        are_last: bool,
        visit: &mut Visit<'_>,
        effort: Effort<'_>,
    ) {
        let rows = self.rows.len();
        if rows == 0 {
            let keys = roots.codes().iter().map(|&root| root as u16);
            return with_visit!(simd, visit, |visit_leaf| keys.for_each(visit_leaf));
        }
        let mut next_root = 0;
        while !effort.is_cancelled() {
            let stacks = &self.stacks[..=rows];
            // The deepest full stack goes first, so the stack below it has room for its children.
            let full = (1..=rows).find(|&left| stacks[left].len >= batch(left));
            if full.is_none() && next_root < roots.len() {
                // With a constant number of rows, a whole root stays in registers.
                next_root = match rows {
                    5 => outlined!(simd, self.push_roots(simd, 5, roots, next_root)),
                    6 => outlined!(simd, self.push_roots(simd, 6, roots, next_root)),
                    _ => outlined!(simd, self.push_roots(simd, rows, roots, next_root)),
                };
                continue;
            }
            let (left, least) = match full {
                Some(left) => (left, batch(left)),
                // With no more roots to come, the stacks are emptied from the top.
                None => match stacks.iter().rposition(|stack| stack.len > 0) {
                    Some(left) if are_last => (left, 1),
                    _ => return,
                },
            };
            self.steps(simd, left, least, visit);
        }
    }

    /// Moves `roots` to the top stack, from index `first` on, until that stack has a batch. Returns
    /// the index at which to go on. The search has so many `rows`.
    #[inline(always)]
    fn push_roots<S: Simd>(
        &mut self,
        simd: S,
        rows: usize,
        roots: &List,
        mut first: usize,
    ) -> usize {
        let stack = &mut self.stacks[rows];
        let reader = roots.reader();
        let mut len = stack.len;
        let mut nodes = stack.nodes(rows);
        let half_rows = &self.rows[..rows];
        let mut root = [simd.splat(0); MAX_PAIRS];
        while len < batch(rows) && first < roots.len() {
            let [sums, differences, key_and_columns] = reader.load(simd, first);
            root[0] = key_and_columns & simd.splat(LOW_FIELD);
            let mut alive = simd.splat(1);
            for (index, row) in half_rows.iter().enumerate() {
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
            for (pair, fields) in root[..=rows / 2].iter().enumerate() {
                fields.store_selected(alive, nodes.at(pair, len));
            }
            len += alive.count_ones() as usize;
            first += S::LANES;
        }
        stack.len = len;
        first
    }

    /// Takes steps on the stack with so many rows `left`, until it has fewer than `least` nodes or
    /// the stack below it is full.
    #[inline(always)]
    fn steps<S: Simd>(&mut self, simd: S, left: usize, least: usize, visit: &mut Visit<'_>) {
        let (below, above) = self.stacks.split_at_mut(left);
        let stacks = Stacks { parents: &mut above[0], children: &mut below[left - 1], least };
        // With a constant number of rows, a whole child stays in registers.
        match left {
            1 => with_visit!(simd, visit, |visit| steps_to_leaves(simd, 1, stacks, visit)),
            2 => with_visit!(simd, visit, |visit| steps_to_leaves(simd, 2, stacks, visit)),
            3 => steps(simd, 3, stacks),
            4 => steps(simd, 4, stacks),
            5 => steps(simd, 5, stacks),
            6 => steps(simd, 6, stacks),
            7 => steps(simd, 7, stacks),
            8 => steps(simd, 8, stacks),
            _ => steps(simd, left, stacks),
        }
    }
}

/// The two stacks of some steps.
struct Stacks<'a> {
    parents: &'a mut NodeStack,
    children: &'a mut NodeStack,
    /// The steps end when there are fewer parents than this.
    least: usize,
}

/// The index at which the last batch of `len` nodes starts, if they have so many rows `left`. Its
/// vectors are aligned.
#[inline(always)]
fn start_of_batch<S: Simd>(len: usize, left: usize) -> usize {
    len.saturating_sub(batch(left)).next_multiple_of(S::LANES)
}

/// Each step gives a batch of parents, which have so many rows `left`, their leftmost untried queens.
#[inline(always)]
fn steps<S: Simd>(simd: S, left: usize, Stacks { parents, children, least }: Stacks<'_>) {
    // The row of the new queen is in pair `top`, and in its high field if `left` is odd.
    let top = left / 2;
    let child_pairs = left.div_ceil(2);
    let zero = simd.splat(0);
    let mut attacks = [[zero; 2]; MAX_PAIRS];
    for (vectors, [low, high]) in attacks[..child_pairs].iter_mut().zip(&parents.attacks) {
        *vectors = [simd.splat(*low), simd.splat(*high)];
    }

    let mut kept = parents.len;
    let mut born = children.len;
    let mut from = parents.nodes(left);
    let mut to = children.nodes(left - 1);
    let mut child = [zero; MAX_PAIRS];
    while kept >= least && born < batch(left - 1) {
        let end = kept;
        // The lanes past the end have nothing to try, and no square in their last row.
        zero.store(from.at(top, end));
        zero.store(from.at(0, end));
        kept = start_of_batch::<S>(end, left);
        let mut first = kept;
        while first < end {
            let TakenQueens { queens, rest, unfinished } =
                take_queen(simd, simd.load(from.at(top, first)), left % 2 == 1);
            let mut alive = simd.splat(u32::MAX);
            for pair in 0..child_pairs {
                let attacked = queens.multiply_halves(attacks[pair][0], attacks[pair][1]);
                child[pair] = simd.load(from.at(pair, first)).without(attacked);
                alive = alive.both_halves_nonzero(child[pair]);
            }

            for pair in 0..top {
                simd.load(from.at(pair, first)).store_selected(unfinished, from.at(pair, kept));
            }
            rest.store_selected(unfinished, from.at(top, kept));
            kept += unfinished.count_ones() as usize;

            let alive = alive.zero_halves().zeros();
            for (pair, fields) in child[..child_pairs].iter().enumerate() {
                fields.store_selected(alive, to.at(pair, born));
            }
            born += alive.count_ones() as usize;
            first += S::LANES;
        }
    }
    parents.len = kept;
    children.len = born;
}

/// As [`steps`], for parents with one or two rows `left`, and down to a leaf for each.
///
/// With two rows, nearly all children are alive and most have one square. So each child takes its
/// first queen at once, and only a child with more squares goes to its stack.
#[inline(always)]
fn steps_to_leaves<S: Simd>(
    simd: S,
    left: usize,
    Stacks { parents, children, least }: Stacks<'_>,
    mut visit: impl FnMut(u16),
) {
    let zero = simd.splat(0);
    let attacks = [simd.splat(parents.attacks[0][0]), simd.splat(parents.attacks[0][1])];
    let last_attack = if left == 2 { simd.splat(children.attacks[0][0]) } else { attacks[0] };

    let mut kept = parents.len;
    let mut born = children.len;
    let mut from = parents.nodes(left);
    let mut to = children.nodes(left - 1);
    let mut waiting = [DEAD_END as u32; WAITING];
    let mut found = 0;
    while kept >= least && born < batch(left - 1) {
        let end = kept;
        for pair in 0..left {
            zero.store(from.at(pair, end));
        }
        kept = start_of_batch::<S>(end, left);
        let mut first = kept;
        while first < end {
            // The key and the last row.
            let mut pair = simd.load(from.at(0, first));
            if left == 2 {
                let taken = take_queen(simd, simd.load(from.at(1, first)), false);
                pair.store_selected(taken.unfinished, from.at(0, kept));
                taken.rest.store_selected(taken.unfinished, from.at(1, kept));
                kept += taken.unfinished.count_ones() as usize;
                pair = pair.without(taken.queens.multiply_halves(attacks[0], attacks[1]));
            }

            let TakenQueens { queens, rest, unfinished } = take_queen(simd, pair, true);
            if left == 2 {
                rest.store_selected(unfinished, to.at(0, born));
                born += unfinished.count_ones() as usize;
            } else {
                rest.store_selected(unfinished, from.at(0, kept));
                kept += unfinished.count_ones() as usize;
            }

            // The new leaves take the place of the oldest. A lane with no queen gets `DEAD_END`.
            let leaves = pair.without(queens.multiply_halves(last_attack, zero));
            let oldest = &mut waiting[found % WAITING..][..S::LANES];
            oldest.iter().for_each(|&leaf| visit(leaf as u16));
            (leaves | queens.zero_lanes()).store(oldest);
            found += S::LANES;
            first += S::LANES;
        }
    }
    waiting.iter().for_each(|&leaf| visit(leaf as u16));
    parents.len = kept;
    children.len = born;
}

/// A queen from one field of each lane.
struct TakenQueens<V> {
    /// The bit of the queen, in both fields.
    queens: V,
    /// The pair without that square.
    rest: V,
    /// Selects the lanes whose field has more squares.
    unfinished: u32,
}

/// Takes the leftmost square from the high field of each `pair`, or else from the low field.
#[inline(always)]
fn take_queen<S: Simd>(simd: S, pair: S::Vector, is_high: bool) -> TakenQueens<S::Vector> {
    let all_lanes = list::first_lanes(S::LANES);
    if is_high {
        let row = pair.shr(WORD_BITS);
        let queen = row.lowest_bit();
        let high_queen = queen.shl(WORD_BITS);
        let unfinished = all_lanes ^ (row ^ queen).zeros();
        TakenQueens { queens: queen | high_queen, rest: pair ^ high_queen, unfinished }
    } else {
        let row = pair & simd.splat(LOW_FIELD);
        let queen = row.lowest_bit();
        let unfinished = all_lanes ^ (row ^ queen).zeros();
        TakenQueens { queens: queen | queen.shl(WORD_BITS), rest: row ^ queen, unfinished }
    }
}
