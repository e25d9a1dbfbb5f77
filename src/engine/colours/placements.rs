//! The placements of a colour's queens in the columns of one parity, word by word.
//!
//! The last four rows are the *tail*, and any before them are the *head*. There are few placements
//! of either alone, so those are stored by their columns. The placements on a word are then found
//! by giving some of its columns to the head, and testing each such head against a vector of the
//! tails on the other columns. A search for each word would mostly meet dead ends.

use std::ops::Range;

use super::list::{self, EMPTY, FIELDS, List, Placement, Writer};
use super::orders::{ORDERS, Orders, RANKS};
use super::product::HalfRow;
use super::sets::Subsets;
use crate::simd::{Simd, outlined};

/// The most rows: those of a head and a tail.
pub(super) const MAX_ROWS: usize = 2 * RANKS;

/// The first nibble of a code that belongs to the head. The tail has those below.
pub(super) const HEAD_NIBBLE: usize = RANKS;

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
        // There are at most 16 · 15 · 14 · 13 placements, so an index fits 16 bits.
        let mut writer = self.list.writer(arrangements(open, rows));
        for set in Subsets::new(open, rows) {
            let start = writer.len();
            orders.list(simd, set, &mut writer, 0..FIELDS);
            ranges[set as usize] = [start as u16, writer.len() as u16];
        }
    }

    /// The indices of the placements on exactly these `columns`.
    #[inline(always)]
    fn range(&self, columns: u32) -> Range<usize> {
        let [start, end] = self.ranges[columns as usize];
        start.into()..end.into()
    }
}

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
    /// Starts afresh on at most [`MAX_ROWS`] `rows`, in the `open` columns.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, rows: &[HalfRow], open: u32) {
        assert!(rows.len() <= MAX_ROWS);
        let (head, tail) = rows.split_at(rows.len().saturating_sub(RANKS));
        self.rows.clear();
        self.rows.extend(tail);
        self.rows.extend(head);
        let parts = [(&mut self.heads, head, HEAD_NIBBLE), (&mut self.tails, tail, 0)];
        for (part, rows, first_nibble) in parts.into_iter().skip(usize::from(head.is_empty())) {
            self.orders.prepare(simd, rows, first_nibble);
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

    /// All placements of the head.
    pub(super) fn heads(&self) -> Vec<Placement> {
        if self.head_rows().is_empty() {
            return vec![EMPTY];
        }
        let reader = self.heads.list.reader();
        (0..self.heads.list.len()).map(|index| reader.get(index)).collect()
    }

    /// The most placements that a word can have.
    pub(super) fn most(&self) -> usize {
        (1..=self.rows.len()).product()
    }

    /// Appends these `fields` of all placements on the columns of a `word`.
    #[inline(always)]
    pub(super) fn list<S: Simd>(
        &self,
        simd: S,
        word: u32,
        writer: &mut Writer<'_>,
        fields: Range<usize>,
    ) {
        if self.head_rows().is_empty() {
            return self.orders.list(simd, word, writer, fields);
        }
        let heads = self.heads.list.reader();
        for head_columns in Subsets::new(word, self.head_rows().len()) {
            for index in self.heads.range(head_columns) {
                self.join(simd, heads.get(index), word ^ head_columns, writer, fields.clone());
            }
        }
    }

    /// As [`Self::list`], for only the placements with one `head`. Its tail takes `tail_columns`.
    #[inline(always)]
    pub(super) fn list_with_head<S: Simd>(
        &self,
        simd: S,
        head: Placement,
        tail_columns: u32,
        writer: &mut Writer<'_>,
        fields: Range<usize>,
    ) {
        if self.head_rows().is_empty() {
            self.orders.list(simd, tail_columns, writer, fields);
        } else {
            self.join(simd, head, tail_columns, writer, fields);
        }
    }

    /// Joins `head` with each stored tail on `tail_columns` that fits, and appends the results.
    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        head: Placement,
        tail_columns: u32,
        writer: &mut Writer<'_>,
        fields: Range<usize>,
    ) {
        let tails = self.tails.list.reader();
        let range = self.tails.range(tail_columns);
        debug_assert!(range.len() <= ORDERS);
        let mut first = range.start;
        // Few ranges are empty, so to test for that first would only add a branch to mispredict.
        loop {
            let mut placements = tails.load(simd, first);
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

/// The number of ways to give each of so many `rows` another of the `open` columns.
fn arrangements(open: u32, rows: usize) -> usize {
    (1..=open.count_ones() as usize).rev().take(rows).product()
}
