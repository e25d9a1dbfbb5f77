//! The search of one subtree, on whichever kernel the CPU has.

use super::nodes::NARROW_WIDTH;
use super::path::{MAX_LISTED_ROWS, Path};
use super::scalar;
use super::stacks::{self, capacity_for};
use crate::simd::{Job, Kernel, Simd};

/// The capacities of the stacks. Larger batches spread the fixed cost of a step, and smaller ones
/// stay in the L1 cache and are quicker to set up. The largest nodes, of six words, get fewer places.
const MANY: usize = capacity_for(288);
const FEW: usize = capacity_for(192);

/// A row that has yet to get its queen. Bit c of a mask stands for column c.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// The row's number on the board.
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

/// What to search, and where the results go.
pub(super) struct Task<'a> {
    pub(super) rows: &'a [Row],
    /// What is left of the first row.
    pub(super) node: Node,
    /// The search may stop when it has found this many solutions.
    pub(super) enough: u64,
    /// Where to list the solutions, unless they are only counted.
    pub(super) paths: Option<&'a mut Vec<Path>>,
    /// The search adds the nodes that it has visited.
    pub(super) work: &'a mut u64,
}

/// Searches subtrees, and keeps its memory from one to the next.
#[derive(Clone)]
pub(crate) struct Backtracker {
    kernel: Kernel,
    memory: Vec<u32>,
    /// The time spent, in nodes.
    work: u64,
}

impl Backtracker {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { kernel, memory: Vec::new(), work: 0 }
    }

    /// The time spent since the last call, in nodes.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Counts the ways to fill `rows`, the first of which `node` describes. It may stop at any
    /// number from `enough` on.
    pub(crate) fn count(&mut self, rows: &[Row], node: Node, enough: u64) -> u64 {
        let task = Task { rows, node, enough, paths: None, work: &mut self.work };
        let memory = &mut self.memory;
        if is_narrow(node) {
            self.kernel.run(Search::<2, 2, MANY> { task, memory })
        } else {
            self.kernel.run(Search::<4, 4, MANY> { task, memory })
        }
    }

    /// Replaces `paths` with the ways to fill `rows`, in order.
    pub(crate) fn list(&mut self, rows: &[Row], node: Node, paths: &mut Vec<Path>) {
        assert!(rows.len() <= MAX_LISTED_ROWS);
        paths.clear();
        let task = Task { rows, node, enough: u64::MAX, paths: Some(paths), work: &mut self.work };
        let memory = &mut self.memory;
        if is_narrow(node) {
            self.kernel.run(Search::<2, 4, MANY> { task, memory });
        } else {
            self.kernel.run(Search::<4, 6, FEW> { task, memory });
        }
        paths.sort_unstable();
    }
}

/// Whether to keep two masks in a word. Rightward diagonals past the vacant columns never come
/// back, so those may be cut off.
fn is_narrow(node: Node) -> bool {
    (node.vacant | node.leftward) >> NARROW_WIDTH == 0
}

/// A task, with the layout of its [`stacks`].
struct Search<'a, const MASKS: usize, const FIELDS: usize, const CAPACITY: usize> {
    task: Task<'a>,
    memory: &'a mut Vec<u32>,
}

impl<const MASKS: usize, const FIELDS: usize, const CAPACITY: usize> Job
    for Search<'_, MASKS, FIELDS, CAPACITY>
{
    type Output = u64;

    fn scalar(self) -> u64 {
        scalar::search(self.task)
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        stacks::search::<S, MASKS, FIELDS, CAPACITY>(simd, self.task, self.memory)
    }
}
