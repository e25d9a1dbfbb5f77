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
//! A child is first checked against the later rows, and loses the squares that they plainly rule
//! out. That spares most of the nodes that the textbook search visits.

use crate::simd::{Job, Kernel, MAX_LANES, MAX_WIDTH, Simd, Vector};

/// The most rows that a [`Path`] can describe.
pub(crate) const MAX_LISTED_ROWS: usize = 2 * ROWS_PER_WORD + 1;

/// A column takes 5 bits.
const ROWS_PER_WORD: usize = 6;

/// The most nodes in a step. More of them spread its fixed cost, and fewer stay in the L1 cache.
const BATCH: usize = 192;

/// What a step costs even if it has hardly any nodes, in nodes.
const STEP_COST: usize = 32;

/// A stack takes a batch of children only while it holds less than one.
const CAPACITY: usize = 2 * BATCH + MAX_LANES;

/// A child with more later rows than this is not checked against them: they all still have room.
const CHECKED_ROWS: usize = 12;

/// A row that has yet to get its queen. Bit c of a mask stands for column c.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// Its number on the board.
    pub(crate) number: u32,
    /// The squares that the problem leaves open.
    pub(crate) allowed: u32,
}

/// What the queens above a row leave of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    /// The columns that have no queen.
    pub(crate) vacant: u32,
    /// The squares on diagonals that run down and to the left from a queen.
    pub(crate) leftward: u32,
    /// The squares on diagonals that run down and to the right from a queen.
    pub(crate) rightward: u32,
    /// The safe squares that are yet to be tried.
    pub(crate) untried: u32,
}

/// The columns of a solution below a node, but for the last. Paths sort as placements do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(u64);

impl Path {
    /// The path of `queens`, each a single bit.
    fn of(queens: &[u32]) -> Self {
        let (mut path, mut depth) = (0, 0);
        while depth < queens.len() {
            let (word, shift) = Self::slot(depth);
            path |= (queens[depth].trailing_zeros() as u64) << (32 * (1 - word) as u32 + shift);
            depth += 1;
        }
        Self(path)
    }

    /// Fills in the columns of the rows that were listed, which add up to `sum`.
    #[inline]
    pub(crate) fn unpack(self, mut sum: usize, columns: &mut [usize]) {
        let (last, mut depth) = (columns.len() - 1, 0);
        while depth < last && depth < MAX_LISTED_ROWS - 1 {
            let (word, shift) = Self::slot(depth);
            columns[depth] = (self.0 >> (32 * (1 - word) as u32 + shift)) as usize % 32;
            sum -= columns[depth];
            depth += 1;
        }
        columns[last] = sum;
    }

    /// The word, from the high one, and the bit at which the column for `depth` is kept.
    #[inline(always)]
    fn slot(depth: usize) -> (usize, u32) {
        (depth / ROWS_PER_WORD, 5 * (ROWS_PER_WORD - 1 - depth % ROWS_PER_WORD) as u32)
    }
}

/// One field of a row's pending nodes: the four of [`Node`], in order, or a word of [`Path`].
type Field = [u32; CAPACITY];

const UNTRIED: usize = 3;
const PATH: usize = 4;

/// Searches subtrees, and keeps its stacks from one to the next.
#[derive(Clone)]
pub(crate) struct Backtracker {
    kernel: Kernel,
    /// The fields of each row's stack, one row after another.
    stacks: Vec<Field>,
    /// The time that it has spent, in nodes.
    work: u64,
}

impl Backtracker {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { kernel, stacks: Vec::new(), work: 0 }
    }

    /// The time spent since the last call, in nodes.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Counts the ways to fill `rows`, the first of which `node` describes. It may stop at any
    /// number from `enough` on.
    pub(crate) fn count(&mut self, rows: &[Row], node: Node, enough: u64) -> u64 {
        self.search::<4>(rows, node, enough, &mut Vec::new())
    }

    /// Replaces `paths` with the ways to fill `rows`, in order.
    pub(crate) fn list(&mut self, rows: &[Row], node: Node, paths: &mut Vec<Path>) {
        assert!(rows.len() <= MAX_LISTED_ROWS);
        paths.clear();
        self.search::<6>(rows, node, u64::MAX, paths);
        paths.sort_unstable();
    }

    fn search<const FIELDS: usize>(
        &mut self,
        rows: &[Row],
        node: Node,
        enough: u64,
        paths: &mut Vec<Path>,
    ) -> u64 {
        let Self { kernel, stacks, work } = self;
        kernel.run(Backtracking::<FIELDS> { rows, node, stacks, enough, paths, work })
    }
}

/// A search that carries the first `FIELDS` fields: 4 to count, and 6 to list.
struct Backtracking<'a, const FIELDS: usize> {
    rows: &'a [Row],
    node: Node,
    stacks: &'a mut Vec<Field>,
    /// It may stop when it has found this many.
    enough: u64,
    paths: &'a mut Vec<Path>,
    work: &'a mut u64,
}

impl<const FIELDS: usize> Job for Backtracking<'_, FIELDS> {
    type Output = u64;

    fn scalar(self) -> u64 {
        let Self { rows, node, enough, paths, work, .. } = self;
        let paths = (FIELDS > PATH).then_some(paths);
        let mut search = Recursion { rows, queens: [0; _], enough, found: 0, paths, work };
        if node.untried != 0 {
            search.descend(0, node);
        }
        search.found
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let Self { rows, node, stacks, enough, paths, work } = self;
        stacks.resize(stacks.len().max(FIELDS * rows.len()), [0; CAPACITY]);
        let (stacks, mut lens) = (stacks.as_chunks_mut::<FIELDS>().0, [0; MAX_WIDTH]);
        let root = [node.vacant, node.leftward, node.rightward, node.untried, 0, 0];
        for (field, value) in stacks[0].iter_mut().zip(root) {
            field[0] = value;
        }
        lens[0] = usize::from(node.untried != 0);

        let last = rows.len() - 1;
        // No stack above `top` holds a node, and none below `depth` holds a full batch.
        let (mut top, mut depth, mut found) = (0, 0, 0);
        while found < enough {
            if depth == last {
                // One column is vacant, so a node with a safe square is a solution.
                let (fields, len) = (&stacks[last], std::mem::take(&mut lens[last]));
                if FIELDS > PATH {
                    let words = fields[PATH][..len].iter().zip(&fields[PATH + 1]);
                    paths.extend(
                        words.map(|(&high, &low)| Path(u64::from(high) << 32 | u64::from(low))),
                    );
                }
                found += len as u64;
            } else {
                *work += (STEP_COST + lens[depth].min(BATCH)) as u64;
                step(simd, rows, depth, stacks, &mut lens);
                depth += 1;
            }
            // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
            while depth > top && lens[depth] < BATCH {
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
}

/// The textbook search, one node at a time. It finds solutions in lexicographic order.
struct Recursion<'a> {
    rows: &'a [Row],
    /// By depth, the bit of each queen that is placed.
    queens: [u32; MAX_WIDTH],
    enough: u64,
    found: u64,
    /// Where to list the solutions, if anywhere.
    paths: Option<&'a mut Vec<Path>>,
    work: &'a mut u64,
}

impl Recursion<'_> {
    /// Searches below `node`, which has a square to try. The loop calls no helper, as that would
    /// double its time in an unoptimised build.
    fn descend(&mut self, depth: usize, mut node: Node) {
        if depth + 1 == self.rows.len() {
            // One column is vacant, so a node with a safe square is a solution.
            self.found += 1;
            if let Some(paths) = &mut self.paths {
                paths.push(Path::of(&self.queens[..depth]));
            }
            return;
        }
        let next = self.rows[depth + 1];
        let gap = next.number - self.rows[depth].number;
        while node.untried != 0 && self.found < self.enough {
            let queen = node.untried & !(node.untried - 1);
            node.untried ^= queen;
            *self.work += 1;
            let vacant = node.vacant ^ queen;
            let leftward = (node.leftward | queen) >> gap;
            let rightward = (node.rightward | queen) << gap;
            let untried = vacant & next.allowed & !(leftward | rightward);
            if untried != 0 {
                self.queens[depth] = queen;
                self.descend(depth + 1, Node { vacant, leftward, rightward, untried });
            }
        }
    }
}

/// Advances up to a batch of the nodes at `depth` by one queen each.
#[inline(always)]
fn step<S: Simd, const FIELDS: usize>(
    simd: S,
    rows: &[Row],
    depth: usize,
    stacks: &mut [[Field; FIELDS]],
    lens: &mut [usize],
) {
    let [parents, children, ..] = &mut stacks[depth..] else { unreachable!() };
    let (row, next, later) = (rows[depth], rows[depth + 1], &rows[depth + 2..]);
    let (gap, (word, shift), zero) = (next.number - row.number, Path::slot(depth), simd.splat(0));
    let next_gap = later.first().map_or(0, |row| row.number - next.number);
    // Rows that are not checked may reach any column.
    let (later, unchecked) = if later.len() <= CHECKED_ROWS { (later, 0) } else { (&[][..], !0) };
    // From the bottom up, so that the loop ends with the nearest row at hand.
    let mut checks = [(0, 0); CHECKED_ROWS];
    for (check, row) in checks.iter_mut().zip(later.iter().rev()) {
        *check = (row.number - next.number, row.allowed);
    }

    let (start, end) = (lens[depth].saturating_sub(BATCH), lens[depth]);
    // This check, like the one in `push`, spares the loop several.
    assert!(end <= 2 * BATCH);
    // The lanes past the end have nothing to try, and so come to nothing.
    zero.store(&mut parents[UNTRIED][end..]);
    let (mut first, mut kept, mut born) = (start, start, lens[depth + 1]);
    let (mut child, mut alive) = ([zero; FIELDS], 0);
    while first < end {
        let mut node = [zero; FIELDS];
        for (lanes, field) in node.iter_mut().zip(&*parents) {
            *lanes = simd.load(&field[first..]);
        }
        let queen = node[UNTRIED].lowest_bit();
        node[UNTRIED] = node[UNTRIED] ^ queen;
        push(&node, zero.zeros() ^ node[UNTRIED].zeros(), parents, &mut kept);

        if FIELDS > PATH {
            // As a float, a single bit has its position plus 127 for an exponent.
            let column = queen.float_bits().shr(23).wrapping_add(simd.splat(1)) & simd.splat(31);
            let column = column.shl(shift);
            let (high, low) = if word == 0 { (column, zero) } else { (zero, column) };
            node[FIELDS - 2] = node[FIELDS - 2] | high;
            node[FIELDS - 1] = node[FIELDS - 1] | low;
        }
        let vacant = node[0] ^ queen;
        let leftward = (node[1] | queen).shr(gap);
        let rightward = (node[2] | queen).shl(gap);
        // `viable` is zero if some row has no square, and `reached` has the columns that have one.
        let (mut viable, mut reached, mut safe) = (queen, simd.splat(unchecked), zero);
        for &(gap, allowed) in &checks[..later.len()] {
            safe = (vacant & simd.splat(allowed)).without(leftward.shr(gap) | rightward.shl(gap));
            viable = viable.both_nonzero(safe);
            reached = reached | safe;
        }
        // Children are packed a round late, so that no store waits for their checks.
        if first > start {
            push(&child, alive, children, &mut born);
        }

        // The next queen must spare a lone square in the row below it. Further rows do not pay.
        let lone = if_single(simd, safe);
        let barred = leftward | rightward | lone | lone.shl(next_gap) | lone.shr(next_gap);
        // It must also take a column that no later row reaches, and it cannot take two.
        let needed = vacant.without(reached);
        let columns = if_single(simd, needed) | vacant & needed.zero_lanes();
        let untried = (columns & simd.splat(next.allowed)).without(barred);
        node[..PATH].copy_from_slice(&[vacant, leftward, rightward, untried]);
        (child, alive) = (node, zero.zeros() ^ viable.both_nonzero(untried).zeros());
        first += S::LANES;
    }
    push(&child, alive, children, &mut born);
    (lens[depth], lens[depth + 1]) = (kept, born);
}

/// Keeps the lanes that have a single bit, and clears the others.
#[inline(always)]
fn if_single<S: Simd>(simd: S, lanes: S::Vector) -> S::Vector {
    lanes & (lanes & lanes.wrapping_add(simd.splat(!0))).zero_lanes()
}

/// Packs the `selected` lanes of `nodes` onto a `stack` that holds `len`.
#[inline(always)]
fn push(nodes: &[impl Vector], selected: u32, stack: &mut [Field], len: &mut usize) {
    assert!(*len <= 2 * BATCH);
    for (lanes, field) in nodes.iter().zip(stack) {
        lanes.store_selected(selected, &mut field[*len..]);
    }
    *len += selected.count_ones() as usize;
}
