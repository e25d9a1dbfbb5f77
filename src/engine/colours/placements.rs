//! The placements of a colour's queens in the columns of one parity, word by word.
//!
//! The last four rows are the *tail*, and any before them are the *head*. There are few placements
//! of either alone, so those are stored by their columns. The placements on a word are then found
//! by giving some of its columns to the head, and testing each such head against a vector of the
//! tails on the other columns. A search for each word would mostly meet dead ends.

use std::ops::Range;

use super::list::{self, FIELDS, List, ListReader, ListWriter, Placement};
use super::orders::{ORDERS, Orders, RANKS};
use super::product::HalfRow;
use super::sets::Subsets;
use crate::bits::sorted_by;
use crate::simd::{Simd, outlined};

/// The most rows: those of a head and a tail.
pub(super) const MAX_ROWS: usize = 2 * RANKS;

/// With fewer odd words than this, a unit does not repay the tables that list placements. Both
/// colours are then searched from the empty board.
pub(super) const LEAST_WORDS: usize = 16;

/// The first nibble of a code that belongs to the head. The tail has those below.
pub(super) const HEAD_NIBBLE: usize = RANKS;

/// The sets of a head's columns that are joined between two checks that the list has room. These
/// are all sets for a head of one row. Room for all sets of a longer head would waste memory.
const SETS_AT_ONCE: usize = RANKS + 1;

/// All placements of a head or of a tail.
#[derive(Default)]
struct Part {
    /// Placements with the same columns are neighbours.
    list: List,
    /// For each set of as many open columns as there are rows, where its placements start and end.
    ranges: Vec<[u16; 2]>,
}

impl Part {
    /// Starts afresh with the placements that `orders` has for so many `rows`.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, orders: &Orders, rows: usize, open: u32) {
        if self.ranges.len() <= open as usize {
            self.ranges = vec![[0; 2]; open as usize + 1];
        }
        let ranges = &mut self.ranges[..];
        self.list.clear();
        for set in Subsets::new(open, rows) {
            let start = self.list.len();
            orders.list(simd, set, &mut self.list.writer(ORDERS), 0..FIELDS);
            // There are at most 16 · 15 · 14 · 13 placements, so an index fits 16 bits.
            ranges[set as usize] = [start as u16, self.list.len() as u16];
        }
    }

    #[inline(always)]
    fn reader(&self) -> PartReader<'_> {
        PartReader { list: self.list.reader(), ranges: &self.ranges }
    }
}

/// A [`Part`] that is being read. This copy of its addresses can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct PartReader<'a> {
    list: ListReader<'a>,
    ranges: &'a [[u16; 2]],
}

impl PartReader<'_> {
    /// The indices of the placements on exactly these `columns`.
    #[inline(always)]
    fn range(self, columns: u32) -> Range<usize> {
        let [start, end] = self.ranges[columns as usize];
        start.into()..end.into()
    }

    /// Joins `head` with each placement on `columns` that fits, and appends these `fields` of the
    /// results.
    #[inline(always)]
    pub(super) fn join<S: Simd>(
        self,
        simd: S,
        head: Placement,
        columns: u32,
        writer: &mut ListWriter<'_>,
        fields: Range<usize>,
    ) {
        let range = self.range(columns);
        debug_assert!(range.len() <= ORDERS);
        let mut first = range.start;
        // Few ranges are empty, so to test for that first would only add a branch to mispredict.
        loop {
            let mut placements = self.list.load(simd, first);
            let in_range = list::first_lanes(range.end - first);
            let selection = list::fitting(simd, placements, head) & in_range;
            for field in fields.clone() {
                placements[field] = placements[field] | simd.splat(head[field]);
            }
            writer.push::<S>(placements, selection, fields.clone());
            first += S::LANES;
            if first >= range.end {
                break;
            }
        }
    }
}

/// The placements of some rows, which all have their queens in the columns of one parity.
#[derive(Default)]
pub(super) struct Placements {
    /// In the order of their nibbles: first the tail, and then the head.
    rows: Vec<HalfRow>,
    /// The orders of the tail.
    orders: Orders,
    /// Without a head, each tail is needed only once, and these two are not made.
    heads: Part,
    tails: Part,
}

impl Placements {
    /// Starts afresh on at most [`MAX_ROWS`] `rows`, in the `open` columns, which never change.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, rows: &[HalfRow], open: u32) {
        assert!(rows.len() <= MAX_ROWS);
        let (head, tail) = rows.split_at(rows.len().saturating_sub(RANKS));
        // Neighbouring units often have the same rows. A new value has none, but is not ready.
        if !rows.is_empty() && self.rows.iter().eq(tail.iter().chain(head)) {
            return;
        }
        self.rows.clear();
        self.rows.extend(tail);
        self.rows.extend(head);
        let parts = [(&mut self.heads, head, HEAD_NIBBLE), (&mut self.tails, tail, 0)];
        for (part, rows, first_nibble) in parts.into_iter().skip(usize::from(head.is_empty())) {
            outlined!(simd, self.orders.prepare(simd, rows, first_nibble));
            if !head.is_empty() {
                outlined!(simd, part.prepare(simd, &self.orders, rows.len(), open));
            }
        }
    }

    /// The rows, in the order of their nibbles in a code.
    pub(super) fn rows(&self) -> &[HalfRow] {
        &self.rows
    }

    pub(super) fn head_rows(&self) -> &[HalfRow] {
        &self.rows[self.rows.len().min(HEAD_NIBBLE)..]
    }

    /// All placements of the tail, if there is a head.
    #[inline(always)]
    pub(super) fn tails(&self) -> PartReader<'_> {
        self.tails.reader()
    }

    /// All placements of the head, if there is one. Those that start with the same queens are neighbours.
    #[inline(never)]
    pub(super) fn heads(&self) -> Vec<Placement> {
        let reader = self.heads.list.reader();
        let codes = self.heads.list.codes();
        let order = sorted_by(0..codes.len(), |index| codes[index].reverse_bits());
        order.into_iter().map(|index| reader.get(index)).collect()
    }

    /// Appends these `fields` of all placements on the columns of a `word`.
    #[inline(always)]
    pub(super) fn list<S: Simd>(&self, simd: S, word: u32, list: &mut List, fields: Range<usize>) {
        if self.head_rows().is_empty() {
            return self.orders.list(simd, word, &mut list.writer(ORDERS), fields);
        }
        let heads = self.heads.reader();
        let tails = self.tails.reader();
        let mut sets = Subsets::new(word, self.head_rows().len());
        while !sets.is_empty() {
            // A set of columns has at most `ORDERS` heads, and each head as many tails.
            let mut writer = list.writer(SETS_AT_ONCE * ORDERS * ORDERS);
            for head_columns in sets.by_ref().take(SETS_AT_ONCE) {
                for index in heads.range(head_columns) {
                    let head = heads.list.get(index);
                    tails.join(simd, head, word ^ head_columns, &mut writer, fields.clone());
                }
            }
        }
    }
}
