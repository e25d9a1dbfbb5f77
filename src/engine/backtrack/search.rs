//! The search of one subtree, on whichever kernel the CPU has.

use super::nodes::{MaskOps, Width};
use super::path::Paths;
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
    /// The arrays of the stacks, which are kept from one search to the next.
    pub(super) memory: &'a mut Vec<WordArray>,
}

/// What one search has found, and what that cost.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) solutions: u64,
    /// In nodes.
    pub(crate) work: u64,
}

impl SubtreeTask<'_> {
    /// Finds the ways to fill the rows. Any `paths` are replaced with those ways, in order.
    pub(super) fn run_on(mut self, kernel: Kernel) -> Findings {
        if let Some(paths) = &mut self.paths {
            paths.clear(self.node, self.rows.len());
        }
        match (Width::of(self.node), self.paths.is_some()) {
            (Width::Narrow, false) => kernel.run(StackJob::<true, 0>(self)),
            (Width::Narrow, true) => kernel.run(StackJob::<true, 2>(self)),
            (Width::Wide, false) => kernel.run(StackJob::<false, 0>(self)),
            (Width::Wide, true) => kernel.run(StackJob::<false, 2>(self)),
        }
    }
}

/// A task for the [`stacks`], which are compiled once for each pair of these constants.
struct StackJob<'a, const IS_NARROW: bool, const PATH_WORDS: usize>(SubtreeTask<'a>);

impl<const IS_NARROW: bool, const PATH_WORDS: usize> Job for StackJob<'_, IS_NARROW, PATH_WORDS> {
    type Output = Findings;

    fn scalar(self) -> Findings {
        scalar::search(self.0)
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Findings {
        let width = if IS_NARROW { Width::Narrow } else { Width::Wide };
        stacks::search(MaskOps { simd, width }, PATH_WORDS, self.0)
    }
}
