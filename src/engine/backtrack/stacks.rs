//! Backtracking on many nodes at once, with no branch that depends on a lane.
//!
//! Each row has a stack of pending nodes. A step takes a batch from one stack, and gives every
//! node its leftmost untried queen. The children that can still be completed are packed onto the
//! next row's stack, and the parents that have more to try are packed back.
//!
//! ```text
//! row r      .. a b c d        .. a d          b and c have tried their last square
//!                         ->
//! row r + 1  ..                .. a' b' d'     c' leaves some later row no square
//! ```
//!
//! A node is `FIELDS` words, and a stack has an array of `CAPACITY` for each. The first `MASKS` words
//! hold the masks of its [`Nodes`]. A search that lists has two more words, for the [`Path`].

use super::look_ahead::Below;
use super::nodes::{Nodes, UNTRIED_WORD};
use super::path::{Path, Slot};
use super::search::Task;
use crate::simd::{MAX_LANES, MAX_WIDTH, Simd, Vector};

/// The length of a stack's arrays, for batches of this many nodes. A stack takes a batch of children
/// only while it holds less than a batch, and stores move whole vectors.
pub(super) const fn capacity_for(batch: usize) -> usize {
    2 * batch + MAX_LANES
}

/// The inverse of [`capacity_for`].
const fn batch_for(capacity: usize) -> usize {
    (capacity - MAX_LANES) / 2
}

/// What a step costs even if it has hardly any nodes, in nodes.
const STEP_COST: usize = 32;

/// The number of solutions of `task`. It finds them in no particular order.
#[inline(always)]
pub(super) fn search<S: Simd, const MASKS: usize, const FIELDS: usize, const CAPACITY: usize>(
    simd: S,
    task: Task<'_>,
    memory: &mut Vec<u32>,
) -> u64 {
    let Task { rows, node, enough, mut paths, work } = task;
    let batch = batch_for(CAPACITY);
    memory.resize(memory.len().max(CAPACITY * FIELDS * rows.len()), 0);
    let (arrays, _) = memory.as_chunks_mut::<CAPACITY>();
    let (stacks, _) = arrays.as_chunks_mut::<FIELDS>();
    let mut lens = [0; MAX_WIDTH];
    let mut root = [simd.splat(0); FIELDS];
    Nodes::splat(simd, node).pack(&mut root[..MASKS]);
    push(&root, u32::from(node.untried != 0), &mut stacks[0], &mut lens[0]);

    let last = rows.len() - 1;
    let are_neighbours = (rows[last].number - rows[0].number) as usize == last;
    let is_plain = are_neighbours && rows.iter().all(|row| node.vacant & !row.allowed == 0);
    // No stack above `top` holds a node.
    let mut top = 0;
    // No stack below `depth` holds a full batch.
    let mut depth = 0;
    let mut found = 0;
    while found < enough {
        if depth == last {
            // One column is vacant, so a node with a safe square is a solution.
            let len = std::mem::take(&mut lens[last]);
            if let (Some(paths), [high, low]) = (&mut paths, &stacks[last][MASKS..]) {
                let words = high[..len].iter().zip(low);
                paths.extend(words.map(|(&high, &low)| Path::from_words(high, low)));
            }
            found += len as u64;
        } else {
            *work += (STEP_COST + lens[depth].min(batch)) as u64;
            let below = Below::new(&rows[depth..], is_plain);
            step::<S, MASKS, FIELDS, CAPACITY>(simd, &below, depth, stacks, &mut lens);
            depth += 1;
        }
        // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
        while depth > top && lens[depth] < batch {
            depth -= 1;
        }
        while lens[depth] == 0 {
            if depth == last {
                return found;
            }
            top += 1;
            depth = top;
        }
    }
    found
}

/// Advances up to a batch of the nodes at `depth` by one queen each.
#[inline(always)]
fn step<S: Simd, const MASKS: usize, const FIELDS: usize, const CAPACITY: usize>(
    simd: S,
    below: &Below,
    depth: usize,
    stacks: &mut [[[u32; CAPACITY]; FIELDS]],
    lens: &mut [usize],
) {
    let [parents, children, ..] = &mut stacks[depth..] else { unreachable!("a row is left") };
    let slot = Slot::of(depth);
    let zero = simd.splat(0);

    let end = lens[depth];
    let start = end.saturating_sub(batch_for(CAPACITY));
    // This check, like the one in `push`, spares the loop several.
    assert!(end <= CAPACITY - MAX_LANES);
    // The lanes past the end have nothing to try, and so come to nothing.
    zero.store(&mut parents[UNTRIED_WORD][end..]);
    let mut parents_len = start;
    let mut children_len = lens[depth + 1];

    // Children are packed a round late, so that no store waits for their checks.
    let mut waiting = [zero; FIELDS];
    let mut waiting_lanes = 0;
    let mut first = start;
    while first < end {
        let mut words = [zero; FIELDS];
        for (word, field) in words.iter_mut().zip(&*parents) {
            *word = simd.load(&field[first..]);
        }
        let parent = Nodes::unpack(simd, &words[..MASKS]);
        let queen = parent.untried.lowest_bit();
        words[UNTRIED_WORD] = words[UNTRIED_WORD] ^ queen;
        push(&words, nonzero(simd, parent.untried ^ queen), parents, &mut parents_len);

        let mut child = below.child(simd, parent, queen);
        let outlook = below.outlook(simd, child, queen);
        child.untried = below.squares_to_try(simd, child, outlook);
        push(&waiting, waiting_lanes, children, &mut children_len);

        child.pack(&mut words[..MASKS]);
        if let [high, low] = &mut words[MASKS..] {
            let column = column_of(simd, queen).shl(slot.shift);
            *high = *high | if slot.is_in_high_word { column } else { zero };
            *low = *low | if slot.is_in_high_word { zero } else { column };
        }
        waiting = words;
        waiting_lanes = nonzero(simd, outlook.viable.both_nonzero(child.untried));
        first += S::LANES;
    }
    push(&waiting, waiting_lanes, children, &mut children_len);
    lens[depth] = parents_len;
    lens[depth + 1] = children_len;
}

/// Selects the lanes that are not zero.
#[inline(always)]
fn nonzero<S: Simd>(simd: S, lanes: S::Vector) -> u32 {
    simd.splat(0).zeros() ^ lanes.zeros()
}

/// The position of each lane's single bit. As a float, that bit has its position plus 127 for an
/// exponent, which starts at bit 23.
#[inline(always)]
fn column_of<S: Simd>(simd: S, queen: S::Vector) -> S::Vector {
    queen.float_bits().shr(23).wrapping_add(simd.splat(1)) & simd.splat(31)
}

/// Packs the `selected` lanes of `words` onto a `stack` that holds `len` nodes.
#[inline(always)]
fn push<const CAPACITY: usize>(
    words: &[impl Vector],
    selected: u32,
    stack: &mut [[u32; CAPACITY]],
    len: &mut usize,
) {
    assert!(*len <= CAPACITY - MAX_LANES);
    for (word, field) in words.iter().zip(stack) {
        word.store_selected(selected, &mut field[*len..]);
    }
    *len += selected.count_ones() as usize;
}
