//! The search of one subtree, on whichever kernel the CPU has.

use super::nodes::{MaskOps, Width};
use super::path::{MAX_LISTED_ROWS, Paths};
use super::scalar;
use super::stacks::{self, WordArray};
use crate::simd::{Job, Kernel, Simd};

/// A row that has yet to get its queen. Bit c of a mask stands for column c.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenRow {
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

impl Node {
    /// What is left of the row `below`, after a `queen` in this node's `row`.
    #[inline(always)]
    pub(super) fn child(self, row: OpenRow, queen: u32, below: OpenRow) -> Self {
        let gap = below.number - row.number;
        let vacant = self.vacant ^ queen;
        let leftward = (self.leftward | queen) >> gap;
        let rightward = (self.rightward | queen) << gap;
        let untried = vacant & below.allowed & !(leftward | rightward);
        Self { vacant, leftward, rightward, untried }
    }
}

/// What to search, and where the results go.
pub(super) struct SubtreeTask<'a> {
    pub(super) rows: &'a [OpenRow],
    /// What is left of the first row.
    pub(super) node: Node,
    /// The search may stop when it has found this many solutions.
    pub(super) enough: u64,
    /// Where to list the solutions, unless they are only counted.
    pub(super) paths: Option<&'a mut Paths>,
    /// The search adds the nodes that it has visited.
    pub(super) work: &'a mut u64,
}

/// Searches subtrees, and keeps its memory from one to the next.
#[derive(Clone, Default)]
pub(super) struct Backtracker {
    memory: Vec<WordArray>,
    /// The time spent, in nodes.
    work: u64,
}

impl Backtracker {
    /// The time spent since the last call, in nodes.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Counts the ways to fill `rows`, the first of which `node` describes. It may stop at any
    /// number from `enough` on.
    pub(crate) fn count(
        &mut self,
        kernel: Kernel,
        rows: &[OpenRow],
        node: Node,
        enough: u64,
    ) -> u64 {
        let task = SubtreeTask { rows, node, enough, paths: None, work: &mut self.work };
        let memory = &mut self.memory;
        if Width::of(node) == Width::Narrow {
            kernel.run(StackJob::<true, false> { task, memory })
        } else {
            kernel.run(StackJob::<false, false> { task, memory })
        }
    }

    /// Replaces `paths` with the ways to fill `rows`, in order.
    pub(crate) fn list(&mut self, kernel: Kernel, rows: &[OpenRow], node: Node, paths: &mut Paths) {
        assert!(rows.len() <= MAX_LISTED_ROWS);
        paths.clear(node);
        let task =
            SubtreeTask { rows, node, enough: u64::MAX, paths: Some(paths), work: &mut self.work };
        let memory = &mut self.memory;
        if Width::of(node) == Width::Narrow {
            kernel.run(StackJob::<true, true> { task, memory });
        } else {
            kernel.run(StackJob::<false, true> { task, memory });
        }
        // The plain recursion has found them in order.
        if !matches!(kernel, Kernel::Scalar) {
            paths.sort(rows.len() - 1);
        }
    }
}

/// A task for the [`stacks`], which are compiled once for each pair of these constants.
struct StackJob<'a, const IS_NARROW: bool, const LISTS: bool> {
    task: SubtreeTask<'a>,
    memory: &'a mut Vec<WordArray>,
}

impl<const IS_NARROW: bool, const LISTS: bool> Job for StackJob<'_, IS_NARROW, LISTS> {
    type Output = u64;

    fn scalar(self) -> u64 {
        scalar::search(self.task)
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let width = if IS_NARROW { Width::Narrow } else { Width::Wide };
        let path_words = if LISTS { 2 } else { 0 };
        stacks::search(MaskOps { simd, width }, path_words, self.task, self.memory)
    }
}
