//! Lists of placements, which are read and written a vector at a time.

use std::ops::Range;

use super::product::HalfRow;
use crate::simd::{MAX_LANES, Simd, Vector, lanes};

/// Some queens of one colour, in three *fields*. The first two are the [`DIAGONALS`] that they
/// take, numbered as in a [`HalfRow`], and the third is their [`CODE`].
///
/// Placements that share no row and no diagonal are joined by an OR of each field.
pub(super) type Placement = [u32; FIELDS];

pub(super) const FIELDS: usize = 3;

/// The fields that have the diagonals of either direction.
pub(super) const DIAGONALS: Range<usize> = 0..CODE;

/// The field that has a nibble for each row, with the column of that row's queen.
pub(super) const CODE: usize = 2;

/// The bits of a nibble.
pub(super) const NIBBLE: usize = 4;

/// The placement of no queens.
pub(super) const EMPTY: Placement = [0; FIELDS];

/// The placement of one queen, in a `column` of the `row` that has this `nibble` of the code.
#[inline(always)]
pub(super) fn queen(row: &HalfRow, nibble: usize, column: usize) -> Placement {
    let [sum, difference] = row.diagonals;
    [1 << sum << column, 1 << difference << column, (column as u32) << (NIBBLE * nibble)]
}

/// The column that a `nibble` of a placement's code has.
#[inline(always)]
pub(super) fn column(placement: Placement, nibble: usize) -> usize {
    (placement[CODE] >> (NIBBLE * nibble)) as usize % (1 << NIBBLE)
}

/// Selects the `placements` that share no diagonal with `other`.
#[inline(always)]
pub(super) fn fitting<S: Simd>(simd: S, placements: [S::Vector; FIELDS], other: Placement) -> u32 {
    (placements[0] & simd.splat(other[0]) | placements[1] & simd.splat(other[1])).zeros()
}

/// Selects the first `count` lanes, of which there are fewer than 32.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}

/// Placements, as an array for each field. All have the same length, with room for a vector past the last entry.
#[derive(Default)]
pub(super) struct List {
    fields: [Vec<u32>; FIELDS],
    len: usize,
}

impl List {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Keeps the first `len` placements at most.
    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> &[u32] {
        &self.fields[CODE][..self.len]
    }

    /// Sets the code of each placement from index `first` on.
    #[inline(always)]
    pub(super) fn set_codes(&mut self, mut first: usize, code: u32) {
        /// Few calls need more than one such piece, so few mispredict the end of the loop.
        const PIECE: usize = 2 * MAX_LANES;

        let len = self.len;
        let writer = self.writer(PIECE);
        while first < len {
            writer.fields[CODE][first..][..PIECE].fill(code);
            first += PIECE;
        }
    }

    #[inline(always)]
    pub(super) fn reader(&self) -> ListReader<'_> {
        let [sums, differences, codes] = &self.fields;
        let room = sums.len();
        ListReader { fields: [sums, &differences[..room], &codes[..room]] }
    }

    /// The means to append up to so many `more` placements.
    #[inline(always)]
    pub(super) fn writer(&mut self, more: usize) -> ListWriter<'_> {
        let room = self.len + more + MAX_LANES;
        if self.fields[0].len() < room {
            self.grow(room);
        }
        let [sums, differences, codes] = &mut self.fields;
        let fields = [&mut sums[..room], &mut differences[..room], &mut codes[..room]];
        ListWriter { fields, len: self.len, list_len: &mut self.len }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, room: usize) {
        for field in &mut self.fields {
            field.resize(room + room / 8, 0);
        }
    }
}

/// A list that is being read. The compiler knows that its arrays are equally long, and so checks
/// the bounds of only one.
#[derive(Clone, Copy)]
pub(super) struct ListReader<'a> {
    /// Each array, with its room.
    pub(super) fields: [&'a [u32]; FIELDS],
}

impl ListReader<'_> {
    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Placement {
        [self.fields[0][index], self.fields[1][index], self.fields[CODE][index]]
    }

    /// A vector of placements, from index `first` on. The lanes past the end hold anything.
    #[inline(always)]
    pub(super) fn load<S: Simd>(self, simd: S, first: usize) -> [S::Vector; FIELDS] {
        let mut placements = [simd.splat(0); FIELDS];
        for (vector, field) in placements.iter_mut().zip(self.fields) {
            *vector = simd.load(&field[lanes::<S>(first)]);
        }
        placements
    }
}

/// A list that is being appended to. A caller says which fields it needs, and the others are left
/// with anything.
pub(super) struct ListWriter<'a> {
    fields: [&'a mut [u32]; FIELDS],
    /// The length so far. Unlike `list_len`, this copy can stay in a register.
    len: usize,
    list_len: &'a mut usize,
}

impl ListWriter<'_> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Appends these `fields` of the selected `placements`.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        placements: [S::Vector; FIELDS],
        selection: u32,
        fields: Range<usize>,
    ) {
        let lanes = lanes::<S>(self.len);
        for field in fields {
            placements[field].store_selected(selection, &mut self.fields[field][lanes.clone()]);
        }
        self.len += selection.count_ones() as usize;
    }

    /// Appends placements that take every diagonal, and so fit nothing, until the length is a
    /// multiple of [`NIBBLE`].
    #[inline(always)]
    pub(super) fn pad<S: Simd>(&mut self, simd: S) {
        for field in DIAGONALS {
            simd.splat(u32::MAX).store(&mut self.fields[field][lanes::<S>(self.len)]);
        }
        self.len = (self.len + NIBBLE - 1) & !(NIBBLE - 1);
    }
}

impl Drop for ListWriter<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.list_len = self.len;
    }
}
