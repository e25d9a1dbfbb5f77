//! Backtracking on many nodes at once, with no branch that depends on a lane.
//!
//! The plain recursion keeps one pending node for each row. Give each row a whole stack of pending
//! nodes, and the search becomes a loop of *steps*:
//!
//! ```text
//! while some stack has nodes:
//!     r = the deepest row whose stack holds a full batch, or else the top row that has nodes
//!     for each parent in a batch taken from stack r:
//!         queen = take the leftmost untried square of the parent
//!         if the parent has more to try:        push the parent back on stack r
//!         if the child has a square to try:     push the child on stack r + 1
//! ```
//!
//! ```text
//! row r      .. a b c d        .. a d          b and c have tried their last square
//!                         ->
//! row r + 1  ..                .. a' b' d'     c' leaves some later row no square
//! ```
//!
//! [`search`] is the outer loop, and [`step`] the inner. The rest is speed:
//!
//! 1. The inner loop takes a vector of parents at a time. So a stack is an array for each word of a
//!    node, and each `if` is one instruction that packs the selected lanes.
//! 2. A child loses the squares that the later rows rule out (`look_ahead`).
//! 3. On a narrow subtree, two masks share a word, and two nodes share a lane (`nodes`).
//! 4. A search that lists gives each node two more words, for the columns above it (`path`). The
//!    second word is moved only once the first is full.
//! 5. Children are pushed a round late, so that no store waits for their checks.
//!
//! Everything here is inlined, and so compiled anew for each width and number of words.

use super::look_ahead::Below;
use super::nodes::{MaskOps, Nodes, UNTRIED_WORD, Words};
use super::search::{Findings, SubtreeTask};
use crate::simd::{MAX_LANES, MAX_WIDTH, Simd, Vector};

/// The most nodes that a step takes. Larger batches spread the fixed cost of a step, and smaller ones
/// stay in the L1 cache and are quicker to set up.
const BATCH: usize = 512;

/// A stack takes a batch of children only while it holds less than a batch, and stores move whole
/// vectors.
const CAPACITY: usize = 2 * BATCH + 2 * MAX_LANES;

/// One word of every node on a stack.
pub(super) type WordArray = [u32; CAPACITY];

/// What a step costs even if it has hardly any nodes, in nodes.
const STEP_COST: usize = 32;

/// Runs `task`. A node has `path_words` after its masks: two to list, or none to count.
#[inline(always)]
pub(super) fn search<S: Simd>(
    masks: MaskOps<S>,
    path_words: usize,
    task: SubtreeTask<'_>,
) -> Findings {
    let SubtreeTask { rows, node, enough, mut paths, memory } = task;
    let mask_words = masks.width.mask_words();
    let words = mask_words + path_words;
    memory.resize(memory.len().max(words * rows.len()), [0; CAPACITY]);
    let mut lens = [0; MAX_WIDTH];
    let root = Nodes {
        vacant: masks.splat(node.vacant),
        leftward: masks.splat(node.leftward),
        rightward: masks.splat(node.rightward),
        untried: masks.splat(node.untried),
    };
    let mut roots = [[masks.splat(0); _]; 2];
    masks.pack(root, &mut roots);
    push(&roots[0], u32::from(node.untried != 0), &mut memory[..words], &mut lens[0]);

    let last = rows.len() - 1;
    let are_neighbours = (rows[last].number - rows[0].number) as usize == last;
    let is_plain = are_neighbours && rows.iter().all(|row| node.vacant & !row.allowed == 0);
    // No stack above `top` holds a node.
    let mut top = 0;
    // No stack below `depth` holds a full batch.
    let mut depth = 0;
    let mut found = Findings::default();
    while found.solutions < enough && (depth < last || lens[last] > 0) {
        let (stack, deeper) = memory[depth * words..].split_at_mut(words);
        if depth == last {
            // One column is vacant, so a node with a safe square is a solution.
            let len = std::mem::take(&mut lens[last]);
            if let (Some(paths), [high, low]) = (&mut paths, &stack[mask_words..]) {
                paths.extend(masks.width, &high[..len], low);
            }
            found.solutions += len as u64;
        } else {
            found.work += (STEP_COST + lens[depth].min(BATCH)) as u64;
            let below = Below::new(&rows[depth..], is_plain);
            let lens = lens[depth..].first_chunk_mut().expect("a row is left");
            if path_words > 0 && depth < masks.width.columns_in_word() {
                step(masks, &below, &mut stack[..words - 1], &mut deeper[..words - 1], lens);
            } else {
                step(masks, &below, stack, &mut deeper[..words], lens);
            }
            depth += 1;
        }
        // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
        while depth > top && lens[depth] < BATCH {
            depth -= 1;
        }
        while lens[depth] == 0 && depth < last {
            top += 1;
            depth = top;
        }
    }
    if let Some(paths) = paths {
        paths.sort();
    }
    found
}

/// Advances up to a batch of the `parents` by one queen each. `lens` has the heights of both stacks.
/// The last word of a stack, unless it is a mask, takes the queen's column.
#[inline(always)]
fn step<S: Simd>(
    masks: MaskOps<S>,
    below: &Below<'_>,
    parents: &mut [WordArray],
    children: &mut [WordArray],
    lens: &mut [usize; 2],
) {
    let MaskOps { simd, width } = masks;
    let zero = simd.splat(0);
    let [end, mut children_len] = *lens;
    let start = end.saturating_sub(BATCH);
    // This check, like the one in `push`, spares the loop several.
    assert!(end <= 2 * BATCH);
    // The lanes past the end have nothing to try, and so come to nothing.
    parents[UNTRIED_WORD][end..][..width.sharing() * S::LANES].fill(0);
    let mut parents_len = start;

    // The children of the round before.
    let mut waiting = [[zero; _]; 2];
    let mut first = start;
    while first < end {
        let mut vectors: [Words<_>; 2] = [[zero; _]; 2];
        for words in &mut vectors[..width.sharing()] {
            for (word, array) in words.iter_mut().zip(&*parents) {
                *word = simd.load(&array[first..]);
            }
            first += S::LANES;
        }
        let parent = masks.unpack(&vectors);
        for words in &mut vectors[..width.sharing()] {
            let queen = words[UNTRIED_WORD].lowest_bit();
            words[UNTRIED_WORD] = words[UNTRIED_WORD] ^ queen;
            push(words, masks.unfinished(words), parents, &mut parents_len);
            if let [.., path] = &mut words[width.mask_words()..parents.len()] {
                *path = path.shl(width.column_bits()) | column_of(simd, queen);
            }
        }

        let queen = parent.untried ^ masks.without_lowest(parent.untried);
        let mut child = below.child(masks, parent, queen);
        let outlook = below.outlook(masks, child, queen);
        child.untried = below.squares_to_try(masks, child, outlook);
        for words in &waiting[..width.sharing()] {
            push(words, masks.unfinished(words), children, &mut children_len);
        }
        masks.pack(child, &mut vectors);
        waiting = vectors;
    }
    for words in &waiting[..width.sharing()] {
        push(words, masks.unfinished(words), children, &mut children_len);
    }
    *lens = [parents_len, children_len];
}

/// The position of each lane's single bit. As a float, that bit has its position plus 127 for an
/// exponent, which starts at bit 23.
#[inline(always)]
fn column_of<S: Simd>(simd: S, queen: S::Vector) -> S::Vector {
    queen.float_bits().shr(23).wrapping_add(simd.splat(1)) & simd.splat(31)
}

/// Packs the `selected` lanes of `words` onto a `stack` that holds `len` nodes.
#[inline(always)]
fn push(words: &[impl Vector], selected: u32, stack: &mut [WordArray], len: &mut usize) {
    assert!(*len <= CAPACITY - MAX_LANES);
    for (word, array) in words.iter().zip(stack) {
        word.store_selected(selected, &mut array[*len..]);
    }
    *len += selected.count_ones() as usize;
}
