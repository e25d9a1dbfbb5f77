//! The explicit stack, with the vector kernel searching its lower rows ahead of demand.
//!
//! The kernel is fast only on a whole subtree at a time, which is more than `take(1)` asks for.
//! So the stack starts alone, and hands over taller subtrees as the work done grows. What is
//! searched ahead then stays in proportion to what was asked for, and its memory is bounded.

use super::escort::Escort;
use super::narrow::Narrow;
use super::{Rules, Stack, Stop, Visit};
use crate::kernel::{Backtracker, Kernel, MAX_LISTED_ROWS, Node, Path};
use crate::parallel::Effort;
use crate::problem::Problem;

/// The nodes that the stack visits alone. Setting up the kernel costs about as much.
const SOLO_WORK: u64 = 4096;

/// After this many nodes without a solution, the kernel is asked whether a subtree has any before
/// the stack enters it. Where solutions are dense, that would search everything twice.
const DROUGHT: u64 = 1 << 14;

/// A lexicographic search of a board that fits the kernel.
#[derive(Clone)]
pub(super) struct Lookahead {
    pub(super) stack: Stack<Narrow>,
    /// The nodes visited so far, by the stack and the kernel.
    pub(super) work: u64,
    /// Brings in the guide where solutions are rare.
    pub(super) escort: Escort,
    /// Made when first needed, as most short searches never need it.
    backtracker: Option<Backtracker>,
    /// The solutions still to come from the subtree last handed over, the next one last.
    pub(super) listed: Vec<Path>,
    /// That subtree's depth, and the sum of its vacant columns.
    listed_from: (usize, usize),
}

impl Lookahead {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            stack: Stack::new(Narrow::new(problem), problem.given_placement()),
            work: 0,
            escort: Escort::new(problem),
            backtracker: None,
            listed: Vec::new(),
            listed_from: (0, 0),
        }
    }

    /// Moves the stack's placement on to the next solution, if there is one.
    #[inline]
    pub(super) fn advance(&mut self, effort: Effort<'_>) -> bool {
        loop {
            if let Some(path) = self.listed.pop() {
                self.follow(path);
                return true;
            }
            let (mut work, mut subtree) = (self.work, (Node::default(), 0));
            let stop = self.stack.resume(|_, node, depth, _| {
                work += 1;
                if node.untried == 0 {
                    Visit::Skip
                } else if work < SOLO_WORK {
                    Visit::Enter
                } else {
                    subtree = (*node, depth);
                    Visit::HandOver
                }
            });
            self.work = work;
            match stop {
                Stop::Solution => return true,
                Stop::HandedOver => self.look_below(subtree.0, subtree.1, effort),
                Stop::Exhausted => return false,
            }
        }
    }

    /// The height of the tallest subtree that is worth searching ahead by now.
    pub(super) fn reach(&self) -> usize {
        // Each further row makes a subtree about four times as large.
        3 + self.work.max(SOLO_WORK).ilog2() as usize / 2
    }

    /// The kernel, made on first use.
    pub(super) fn backtracker(&mut self) -> &mut Backtracker {
        self.backtracker.get_or_insert_with(|| Backtracker::new(Kernel::best()))
    }

    /// Lists a subtree that was handed over, proves it barren, or gives it back to the stack.
    #[inline(never)]
    fn look_below(&mut self, node: Node, depth: usize, effort: Effort<'_>) {
        let guide = self.escort.leader(self.work, effort);
        let verdict =
            guide.map(|guide| guide.allows(&guide.prefix(&self.stack.placement, depth), effort));
        if verdict == Some(false) {
            return;
        }
        let is_promising = verdict == Some(true) || self.escort.drought(self.work) < DROUGHT;
        let reach = self.reach().min(MAX_LISTED_ROWS);
        let rows = self.stack.rules.rows_from(depth);
        let backtracker = self.backtracker.get_or_insert_with(|| Backtracker::new(Kernel::best()));
        if rows.len() <= reach {
            backtracker.list(rows, node, &mut self.listed);
            self.listed.sort_unstable_by(|a, b| b.cmp(a));
            let vacant = (0..u32::BITS as usize).filter(|column| node.vacant >> column & 1 == 1);
            self.listed_from = (depth, vacant.sum());
        } else if is_promising || backtracker.can_complete(rows, node) {
            self.stack.frames.push(node);
        }
        self.work += backtracker.take_work();
        self.escort.record(self.listed.len() as u128, self.work);
    }

    /// Writes a listed solution into the placement.
    #[inline]
    fn follow(&mut self, path: Path) {
        let (depth, mut last_column) = self.listed_from;
        let Stack { rules, placement, .. } = &mut self.stack;
        let last = rules.height() - 1;
        for (index, row) in
            rules.rows_from(depth)[..last - depth].iter().enumerate().take(MAX_LISTED_ROWS - 1)
        {
            placement[row.number as usize] = path.column(index);
            last_column -= path.column(index);
        }
        placement[rules.row(last)] = last_column;
    }
}
