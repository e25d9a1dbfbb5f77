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
//! Packing is what costs, and arithmetic is nearly free beside it. So a child is first checked
//! against all later rows, which spares most of the nodes that the textbook search visits.

use super::Kernel;
use super::simd::{Job, MAX_LANES, Simd, Vector};

/// The largest board whose rows fit a lane.
pub(crate) const MAX_WIDTH: usize = u32::BITS as usize;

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

/// A child is checked against this many rows at most. Further ones are rarely out of squares.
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

/// The pending nodes of one row, an array for each field.
#[derive(Clone)]
struct Pending {
    len: usize,
    /// The four fields of [`Node`], in order, and the two words of [`Path`].
    fields: [[u32; CAPACITY]; 6],
}

const UNTRIED: usize = 3;
const PATH: usize = 4;

/// Searches subtrees, and keeps its stacks from one to the next.
#[derive(Clone)]
pub(crate) struct Backtracker {
    kernel: Kernel,
    stacks: Vec<Pending>,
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
    stacks: &'a mut Vec<Pending>,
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
        if stacks.len() < rows.len() {
            stacks.resize(rows.len(), Pending { len: 0, fields: [[0; CAPACITY]; 6] });
        }
        let stacks = &mut stacks[..rows.len()];
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        let root = [node.vacant, node.leftward, node.rightward, node.untried, 0, 0];
        for (field, value) in stacks[0].fields.iter_mut().zip(root) {
            field[0] = value;
        }
        stacks[0].len = usize::from(node.untried != 0);

        let last = rows.len() - 1;
        // No stack above `top` holds a node, and none below `depth` holds a full batch.
        let (mut top, mut depth, mut found) = (0, 0, 0);
        while found < enough {
            if depth == last {
                // One column is vacant, so a node with a safe square is a solution.
                let Pending { len, fields } = &mut stacks[last];
                if FIELDS > PATH {
                    let words = fields[PATH][..*len].iter().zip(&fields[PATH + 1]);
                    paths.extend(
                        words.map(|(&high, &low)| Path(u64::from(high) << 32 | u64::from(low))),
                    );
                }
                found += std::mem::take(len) as u64;
            } else {
                let (above, below) = stacks.split_at_mut(depth + 1);
                *work += (STEP_COST + above[depth].len.min(BATCH)) as u64;
                step::<S, FIELDS>(simd, rows, depth, &mut above[depth], &mut below[0]);
                depth += 1;
            }
            // Go on at the deepest full stack. With none, refill from the topmost that has nodes.
            while depth > top && stacks[depth].len < BATCH {
                depth -= 1;
            }
            while stacks[depth].len == 0 {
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

/// Advances up to a batch of `parents`, which are at `depth`, by one queen each.
#[inline(always)]
fn step<S: Simd, const FIELDS: usize>(
    simd: S,
    rows: &[Row],
    depth: usize,
    parents: &mut Pending,
    children: &mut Pending,
) {
    let (row, next, later) = (rows[depth], rows[depth + 1], &rows[depth + 2..]);
    let sees_all_rows = later.len() <= CHECKED_ROWS;
    let later = if sees_all_rows { later } else { &[] };
    let (gap, (word, shift)) = (next.number - row.number, Path::slot(depth));
    let zero = simd.splat(0);

    let end = parents.len;
    let start = end.saturating_sub(BATCH);
    // The lanes past the end have nothing to try, and so come to nothing.
    zero.store(&mut parents.fields[UNTRIED][end..]);
    let (mut kept, mut born) = (start, children.len);
    for first in (start..end).step_by(S::LANES) {
        let mut parent = [zero; FIELDS];
        for (lanes, field) in parent.iter_mut().zip(&parents.fields) {
            *lanes = simd.load(&field[first..]);
        }
        let queen = parent[UNTRIED].lowest_bit();
        parent[UNTRIED] = parent[UNTRIED] ^ queen;

        let vacant = parent[0] ^ queen;
        let leftward = (parent[1] | queen).shr(gap);
        let rightward = (parent[2] | queen).shl(gap);
        let untried = (vacant & simd.splat(next.allowed)).without(leftward | rightward);
        // `viable` is zero if some row has no square, and `reached` has the columns that have one.
        let (mut viable, mut reached) = (untried.both_nonzero(queen), untried);
        for row in later {
            let gap = row.number - next.number;
            let attacked = leftward.shr(gap) | rightward.shl(gap);
            let safe = (vacant & simd.splat(row.allowed)).without(attacked);
            viable = viable.both_nonzero(safe);
            reached = reached | safe;
        }
        let reaches_all = if sees_all_rows { (vacant ^ reached).zeros() } else { zero.zeros() };
        let alive = reaches_all & !viable.zeros();

        let mut child = parent;
        child[..PATH].copy_from_slice(&[vacant, leftward, rightward, untried]);
        if FIELDS > PATH {
            // As a float, a single bit has its position plus 127 for an exponent.
            let column = queen.float_bits().shr(23).wrapping_add(simd.splat(1)) & simd.splat(31);
            let column = column.shl(shift);
            let (high, low) = if word == 0 { (column, zero) } else { (zero, column) };
            child[FIELDS - 2] = child[FIELDS - 2] | high;
            child[FIELDS - 1] = child[FIELDS - 1] | low;
        }
        let unfinished = zero.zeros() ^ parent[UNTRIED].zeros();
        for field in 0..FIELDS {
            child[field].store_selected(alive, &mut children.fields[field][born..]);
            parent[field].store_selected(unfinished, &mut parents.fields[field][kept..]);
        }
        born += alive.count_ones() as usize;
        kept += unfinished.count_ones() as usize;
    }
    (parents.len, children.len) = (kept, born);
}
