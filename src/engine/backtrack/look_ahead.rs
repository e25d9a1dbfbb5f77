//! What a step of the vector search knows of the rows below it.
//!
//! A child is checked against the later rows, and loses the squares that they plainly rule out.
//! That spares most of the nodes that the textbook search visits.

use super::nodes::Nodes;
use super::search::Row;
use crate::simd::{Simd, Vector};

/// A child with more later rows than this is not checked against them: they all still have room.
const CHECKED_ROWS: usize = 12;

/// The rows below the one that a step fills: the *next* row, and the *later* rows below that.
pub(super) struct Below {
    /// How far the next row is from the one that is filled.
    gap: u32,
    /// The open squares of the next row.
    allowed: u32,
    /// How far the nearest later row is from the next row.
    next_gap: u32,
    /// The first `checked` are the later rows, from the bottom up. Their numbers count from the
    /// next row. Plain rows need no list.
    later: [Row; CHECKED_ROWS],
    checked: usize,
    /// All columns if the later rows are too many to check, and otherwise none.
    unchecked_columns: u32,
    /// Whether no given row lies between the rows, and the problem closes none of their squares.
    is_plain: bool,
}

/// What the later rows have left, in each lane.
#[derive(Clone, Copy)]
pub(super) struct Outlook<V> {
    /// Zero if some later row has no safe square, or the lane has no node.
    pub(super) viable: V,
    /// The columns in which some later row has a safe square.
    reached: V,
    /// The safe squares of the nearest later row.
    nearest: V,
}

impl<V: Vector> Outlook<V> {
    /// Takes in a later row that has these `safe` squares.
    #[inline(always)]
    fn add_row(&mut self, safe: V) {
        self.viable = self.viable.both_nonzero(safe);
        self.reached = self.reached | safe;
    }
}

impl Below {
    /// The rows below the first of `rows`.
    #[inline(always)]
    pub(super) fn new(rows: &[Row], is_plain: bool) -> Self {
        let [filled, next, later @ ..] = rows else { unreachable!("a row is left") };
        let is_checked = later.len() <= CHECKED_ROWS;
        let mut below = Self {
            gap: next.number - filled.number,
            allowed: next.allowed,
            next_gap: later.first().map_or(0, |row| row.number - next.number),
            later: Default::default(),
            checked: if is_checked { later.len() } else { 0 },
            unchecked_columns: if is_checked { 0 } else { u32::MAX },
            is_plain,
        };
        if is_plain {
            return below;
        }
        for (slot, row) in below.later[..below.checked].iter_mut().zip(later.iter().rev()) {
            *slot = Row { number: row.number - next.number, allowed: row.allowed };
        }
        below
    }

    /// The nodes of the next row after a `queen` in each lane, with nothing to try yet.
    #[inline(always)]
    pub(super) fn child<S: Simd>(
        &self,
        simd: S,
        parent: Nodes<S::Vector>,
        queen: S::Vector,
    ) -> Nodes<S::Vector> {
        Nodes {
            vacant: parent.vacant ^ queen,
            leftward: (parent.leftward | queen).shr(self.gap),
            rightward: (parent.rightward | queen).shl(self.gap),
            untried: simd.splat(0),
        }
    }

    #[inline(always)]
    pub(super) fn outlook<S: Simd>(
        &self,
        simd: S,
        child: Nodes<S::Vector>,
        queen: S::Vector,
    ) -> Outlook<S::Vector> {
        let mut outlook = Outlook {
            viable: queen,
            reached: simd.splat(self.unchecked_columns),
            nearest: simd.splat(0),
        };
        if self.is_plain && self.checked > 0 {
            // Each row follows from the row above, which takes fewer instructions.
            let mut leftward = child.leftward.shr(1);
            let mut rightward = child.rightward.shl(1);
            outlook.nearest = child.vacant.without(leftward | rightward);
            outlook.add_row(outlook.nearest);
            for _ in 1..self.checked {
                leftward = leftward.shr(1);
                rightward = rightward.shl(1);
                outlook.add_row(child.vacant.without(leftward | rightward));
            }
        } else {
            for row in &self.later[..self.checked] {
                let attacked = child.leftward.shr(row.number) | child.rightward.shl(row.number);
                outlook.nearest = (child.vacant & simd.splat(row.allowed)).without(attacked);
                outlook.add_row(outlook.nearest);
            }
        }
        outlook
    }

    /// The safe squares of the next row, less those that the later rows rule out.
    #[inline(always)]
    pub(super) fn squares_to_try<S: Simd>(
        &self,
        simd: S,
        child: Nodes<S::Vector>,
        outlook: Outlook<S::Vector>,
    ) -> S::Vector {
        // The next queen must spare a lone square in the row below hers. Further rows do not pay.
        let lone = if_single(simd, outlook.nearest);
        let attacking_lone = lone | lone.shl(self.next_gap) | lone.shr(self.next_gap);
        // She must also take a column that no later row reaches, and she cannot take two.
        let needed = child.vacant.without(outlook.reached);
        let columns = if_single(simd, needed) | child.vacant & needed.zero_lanes();
        (columns & simd.splat(self.allowed))
            .without(child.leftward | child.rightward | attacking_lone)
    }
}

/// Keeps the lanes that have a single bit, and clears the others.
#[inline(always)]
fn if_single<S: Simd>(simd: S, lanes: S::Vector) -> S::Vector {
    let less_one = lanes.wrapping_add(simd.splat(u32::MAX));
    lanes & (lanes & less_one).zero_lanes()
}
