//! What a step of the vector search knows of the rows below it.
//!
//! A child is checked against the later rows, and loses the squares that they plainly rule out.
//! That spares most of the nodes that the textbook search visits.

use super::nodes::{MaskOps, Nodes};
use super::search::OpenRow;
use crate::simd::{Simd, Vector};

/// A child with more later rows than this is not checked against them: they all still have room.
const CHECKED_ROWS: usize = 12;

/// The rows below the one that a step fills: the *next* row, and the *later* rows below that.
pub(super) struct Below<'a> {
    /// How far the next row is from the one that is filled.
    gap: u32,
    next: OpenRow,
    /// How far the nearest later row is from the next row.
    next_gap: u32,
    /// The later rows that are checked: all or none.
    later: &'a [OpenRow],
    /// All columns if the later rows are too many to check, and otherwise none.
    unchecked_columns: u32,
    /// Whether no given row lies between the rows, and the problem closes none of their squares.
    is_plain: bool,
}

/// What the later rows have left, for each node.
#[derive(Clone, Copy)]
pub(super) struct Outlook<V> {
    /// Zero if some later row has no safe square, or there is no node.
    viable: V,
    /// The columns in which some later row has a safe square.
    reached: V,
    /// The safe squares of the nearest later row.
    nearest: V,
}

impl<V: Vector> Outlook<V> {
    /// Takes in a later row that has these `safe` squares.
    #[inline(always)]
    fn add_row(&mut self, masks: MaskOps<impl Simd<Vector = V>>, safe: V) {
        self.viable = masks.both_nonzero(self.viable, safe);
        self.reached = self.reached | safe;
    }
}

impl<'a> Below<'a> {
    /// The rows below the first of `rows`.
    #[inline(always)]
    pub(super) fn new(rows: &'a [OpenRow], is_plain: bool) -> Self {
        let [filled, next, later @ ..] = rows else { unreachable!("a row is left") };
        let is_checked = later.len() <= CHECKED_ROWS;
        Self {
            gap: next.number - filled.number,
            next: *next,
            next_gap: later.first().map_or(0, |row| row.number - next.number),
            later: if is_checked { later } else { &[] },
            unchecked_columns: if is_checked { 0 } else { u32::MAX },
            is_plain,
        }
    }

    /// The nodes of the next row after a `queen` for each parent, with nothing to try yet.
    #[inline(always)]
    pub(super) fn child<S: Simd>(
        &self,
        masks: MaskOps<S>,
        parent: Nodes<S::Vector>,
        queen: S::Vector,
    ) -> Nodes<S::Vector> {
        Nodes {
            vacant: parent.vacant ^ queen,
            leftward: masks.shr(parent.leftward | queen, self.gap),
            rightward: masks.shl(parent.rightward | queen, self.gap),
            untried: masks.splat(0),
        }
    }

    #[inline(always)]
    pub(super) fn outlook<S: Simd>(
        &self,
        masks: MaskOps<S>,
        child: Nodes<S::Vector>,
        queen: S::Vector,
    ) -> Outlook<S::Vector> {
        let mut outlook = Outlook {
            viable: queen,
            reached: masks.splat(self.unchecked_columns),
            nearest: masks.splat(0),
        };
        if self.is_plain && !self.later.is_empty() {
            // Each row follows from the row above, which takes fewer instructions.
            let mut leftward = masks.shr(child.leftward, 1);
            let mut rightward = masks.shl(child.rightward, 1);
            outlook.nearest = child.vacant.without(leftward | rightward);
            outlook.add_row(masks, outlook.nearest);
            for _ in 1..self.later.len() {
                leftward = masks.shr(leftward, 1);
                rightward = masks.shl(rightward, 1);
                outlook.add_row(masks, child.vacant.without(leftward | rightward));
            }
        } else {
            for row in self.later.iter().rev() {
                let distance = row.number - self.next.number;
                let attacked =
                    masks.shr(child.leftward, distance) | masks.shl(child.rightward, distance);
                outlook.nearest = (child.vacant & masks.splat(row.allowed)).without(attacked);
                outlook.add_row(masks, outlook.nearest);
            }
        }
        outlook
    }

    /// The safe squares of the next row, less those that the later rows rule out.
    #[inline(always)]
    pub(super) fn squares_to_try<S: Simd>(
        &self,
        masks: MaskOps<S>,
        child: Nodes<S::Vector>,
        outlook: Outlook<S::Vector>,
    ) -> S::Vector {
        // The next queen must spare a lone square in the row below hers. Further rows do not pay.
        let lone = if_single(masks, outlook.nearest);
        let attacking_lone = lone | masks.shl(lone, self.next_gap) | masks.shr(lone, self.next_gap);
        // She must also take a column that no later row reaches, and she cannot take two.
        let needed = child.vacant.without(outlook.reached);
        let columns = if_single(masks, needed) | child.vacant & masks.if_zero(needed);
        (columns & masks.splat(self.next.allowed))
            .without(masks.if_zero(outlook.viable))
            .without(child.leftward | child.rightward | attacking_lone)
    }
}

/// Keeps the masks that have a single bit, and clears the others.
#[inline(always)]
fn if_single<S: Simd>(masks: MaskOps<S>, squares: S::Vector) -> S::Vector {
    squares & masks.if_zero(masks.without_lowest(squares))
}
