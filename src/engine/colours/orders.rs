//! The placements of up to four rows on a given set of columns, without a search.
//!
//! Four rows can take four columns in 24 *orders*, and each order has a lane. The *rank* of a
//! column is its place in the set, from the left. For each rank and column, a table has the queen
//! that each order puts there. The OR of four entries is then all orders on a set, and two smaller
//! tables select those in which every queen is on an open square and safe.

use std::ops::Range;

use super::list::{self, CODE, FIELDS, ListWriter};
use super::product::{HalfRow, WORD_BITS};
use crate::simd::{Simd, Vector};

/// The most rows, and so the most ranks.
pub(super) const RANKS: usize = 4;

/// The most orders: 4!.
pub(super) const ORDERS: usize = 24;

/// Room for the orders in whole vectors, on every kernel.
const LANES: usize = 32;

/// The most vectors that the orders take.
const MAX_VECTORS: usize = 3;

const COLUMNS: usize = WORD_BITS as usize;

/// For each order, the row that it gives to each rank. The first k! orders are those of k rows.
const ROWS_IN_ORDER: [[usize; RANKS]; ORDERS] = {
    let mut orders = [[0, 1, 2, 3]; ORDERS];
    let mut known = 1;
    let mut rank = 1;
    while rank < RANKS {
        // Each known order, with this rank's row swapped into each place to its left.
        let mut order = known;
        while order < known * (rank + 1) {
            orders[order] = orders[order % known];
            orders[order].swap(rank, order / known - 1);
            order += 1;
        }
        known = order;
        rank += 1;
    }
    orders
};

/// Some of the orders, in two forms.
#[derive(Clone, Copy)]
struct Selected {
    selection: u32,
    /// All ones in the lane of each selected order.
    lanes: [u32; LANES],
}

/// For each rank and row, the orders that give that row to that rank.
static ORDERS_WITH: [[Selected; RANKS]; RANKS] = {
    let mut with = [[Selected { selection: 0, lanes: [0; LANES] }; RANKS]; RANKS];
    let mut index = 0;
    while index < ORDERS * RANKS {
        let order = index / RANKS;
        let rank = index % RANKS;
        let selected = &mut with[rank][ROWS_IN_ORDER[order][rank]];
        selected.selection |= 1 << order;
        selected.lanes[order] = u32::MAX;
        index += 1;
    }
    with
};

/// For each field of a placement and each order, the queen in one column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct QueenLanes([[u32; LANES]; FIELDS]);

const NO_QUEENS: QueenLanes = QueenLanes([[0; LANES]; FIELDS]);

/// The tables for some rows. A rank past the last row is taken to be in column 0, with no queen.
pub(super) struct Orders {
    /// The number of orders.
    len: usize,
    /// By rank and column.
    queens: Box<[[QueenLanes; COLUMNS]; RANKS]>,
    /// By rank and column, selects the orders whose queen there is on an open square.
    open: [[u32; COLUMNS]; RANKS],
    /// By a rank, a lesser rank and the distance of their columns, selects the orders whose two
    /// queens there share a diagonal.
    clashes: [[[u32; COLUMNS]; RANKS]; RANKS],
}

impl Default for Orders {
    fn default() -> Self {
        let queens = Box::new([[NO_QUEENS; COLUMNS]; RANKS]);
        Self { len: 0, queens, open: Default::default(), clashes: Default::default() }
    }
}

impl Orders {
    /// Starts afresh on `rows`, which have the nibbles of a code from `first_nibble` on.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, rows: &[HalfRow], first_nibble: usize) {
        self.len = (1..=rows.len()).product();
        for (rank, orders_with) in ORDERS_WITH[..rows.len()].iter().enumerate() {
            self.tabulate_queens(simd, rows, first_nibble, rank);
            self.open[rank] = [0; COLUMNS];
            for (row, with) in rows.iter().zip(orders_with) {
                for (column, open) in self.open[rank].iter_mut().enumerate() {
                    *open |= if row.allowed & 1 << column != 0 { with.selection } else { 0 };
                }
            }
            for left in 0..rank {
                self.clashes[rank][left] = clashes(rows, left, rank);
            }
        }
        // Only rank 0 ever has a queen in column 0.
        if rows.is_empty() {
            self.queens[0][0] = NO_QUEENS;
        }
        for rank in rows.len()..RANKS {
            self.open[rank][0] = u32::MAX;
            self.clashes[rank] = Default::default();
        }
    }

    #[inline(always)]
    fn tabulate_queens<S: Simd>(
        &mut self,
        simd: S,
        rows: &[HalfRow],
        first_nibble: usize,
        rank: usize,
    ) {
        // The columns that leave room for the other ranks.
        let allowed = rows.iter().fold(0, |allowed, row| allowed | row.allowed);
        let columns = rank..(allowed.max(1).ilog2() as usize + rank + 2).saturating_sub(rows.len());
        let zero = simd.splat(0);
        let mut queens = [[zero; FIELDS]; MAX_VECTORS];
        // What each column adds to the code.
        let mut steps = [zero; MAX_VECTORS];
        for (index, row) in rows.iter().enumerate() {
            let queen = list::queen(row, first_nibble + index, rank);
            let step = list::queen(row, first_nibble + index, 1)[CODE];
            for vector in 0..ORDERS.div_ceil(S::LANES) {
                let with = simd.load(&ORDERS_WITH[rank][index].lanes[vector * S::LANES..]);
                for field in 0..FIELDS {
                    queens[vector][field] = queens[vector][field] | with & simd.splat(queen[field]);
                }
                steps[vector] = steps[vector] | with & simd.splat(step);
            }
        }
        for column in columns {
            let QueenLanes(entry) = &mut self.queens[rank][column];
            for vector in 0..ORDERS.div_ceil(S::LANES) {
                for field in 0..FIELDS {
                    queens[vector][field].store(&mut entry[field][vector * S::LANES..]);
                }
                let [sums, differences, codes] = queens[vector];
                queens[vector] =
                    [sums.shl(1), differences.shl(1), codes.wrapping_add(steps[vector])];
            }
        }
    }

    /// Appends these `fields` of the placements on a `set` of as many columns as there are rows.
    #[inline(always)]
    pub(super) fn list<S: Simd>(
        &self,
        simd: S,
        mut set: u32,
        writer: &mut ListWriter<'_>,
        fields: Range<usize>,
    ) {
        let mut columns = [0; RANKS];
        let mut selection = list::first_lanes(self.len);
        for rank in 0..RANKS {
            columns[rank] = set.trailing_zeros() as usize % COLUMNS;
            set &= set.wrapping_sub(1);
            selection &= self.open[rank][columns[rank]];
            for left in 0..rank {
                let distance = columns[rank].wrapping_sub(columns[left]) % COLUMNS;
                selection &= !self.clashes[rank][left][distance];
            }
        }
        for vector in 0..ORDERS.div_ceil(S::LANES) {
            let lane = vector * S::LANES;
            let mut placements = [simd.splat(0); FIELDS];
            for (queens, column) in self.queens.iter().zip(columns) {
                for field in fields.clone() {
                    let queen = simd.load(&queens[column].0[field][lane..]);
                    placements[field] = placements[field] | queen;
                }
            }
            let selection = selection >> lane & list::first_lanes(S::LANES);
            writer.push::<S>(placements, selection, fields.clone());
            if self.len <= S::LANES {
                break;
            }
        }
    }
}

/// For each distance between the columns of two ranks, selects the orders in which their queens
/// share a diagonal. They do if their rows are just as far apart.
fn clashes(rows: &[HalfRow], left: usize, right: usize) -> [u32; COLUMNS] {
    let with = |rank: usize, row: usize| ORDERS_WITH[rank][row].selection;
    let mut clashes = [0; COLUMNS];
    for second in 0..rows.len() {
        for first in 0..second {
            let distance = rows[first].diagonals[0].abs_diff(rows[second].diagonals[0]);
            clashes[distance as usize] |=
                with(left, first) & with(right, second) | with(left, second) & with(right, first);
        }
    }
    clashes
}
