//! The ways to fill one quadrant, as masks of the diagonals that they take.

use std::ops::Range;

use super::diagonals::{Corner, Diagonals, MIDDLE};
use super::join::{Fold, Operand};
use super::masks::Masks;
use super::words::{Word, Words};
use crate::bits::ones;
use crate::simd::Kernel;

/// The most masks that are remembered, at 8 bytes each. With more, fetching a list from main
/// memory costs as much as building it again.
const REMEMBERED: usize = 2 << 20;

/// A quadrant with more queens than this would need gigabytes for all the lists below it, so
/// those are dropped as soon as they are used.
const MAX_REMEMBERED_QUEENS: u32 = 13;

/// Which of the placements on some rows and columns are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    All,
    /// With one more queen in the middle row, and one in the middle column that is nearer to the
    /// centre than that. Both stand in lines of this quadrant.
    Crossed,
    /// On equal sets of rows and columns, one of each placement and its transpose.
    Leading,
}

/// A list of placements, but for the rows that it stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quadrant {
    pub(super) corner: Corner,
    pub(super) kind: Kind,
    /// Whether a queen in the centre of the board takes the long diagonals.
    pub(super) centre: bool,
    pub(super) columns: Word,
}

impl Quadrant {
    /// The number of values that [`Self::slot`] has for each set of columns.
    const VARIANTS: usize = 4 * 3 * 2;

    fn slot(self) -> usize {
        let variant =
            (self.corner as usize * 3 + self.kind as usize) * 2 + usize::from(self.centre);
        self.columns as usize * Self::VARIANTS + variant
    }
}

/// Builds lists of placements from smaller ones, and remembers them while there is room.
pub(super) struct Quadrants<'a> {
    pub(super) diagonals: Diagonals,
    words: &'a Words,
    kernel: Kernel,
    /// All lists that are remembered.
    masks: Masks,
    /// For each slot, 1 + where its stretch of `lists` starts, or 0. That has one entry for each
    /// set of rows.
    slots: Vec<u32>,
    /// Where a list is in `masks`, if it has been built.
    lists: Vec<Option<Range<u32>>>,
    /// The lists that are being built, one after the other as the recursion goes down.
    unfinished: Masks,
    /// The operands of the last join, kept for their memory.
    pairs: Vec<[Operand; 2]>,
}

impl<'a> Quadrants<'a> {
    pub(super) fn new(n: usize, words: &'a Words, kernel: Kernel) -> Self {
        Self {
            diagonals: Diagonals::new(n),
            words,
            kernel,
            // A smaller board fills little of it, and would take longer to zero the rest.
            masks: Masks::with_capacity(if n > 16 { REMEMBERED } else { 0 }),
            slots: vec![0; Quadrant::VARIANTS << (n / 2)],
            lists: Vec::new(),
            unfinished: Masks::default(),
            pairs: Vec::new(),
        }
    }

    /// Appends the halves whose left quadrant is on some of `row_sets`, and whose right one is on
    /// the other rows. It returns the sets that it has not done. It may stop after any, and always
    /// does once `halves` holds `enough`.
    pub(super) fn join<'r>(
        &mut self,
        [left, right]: [Quadrant; 2],
        row_sets: &'r [Word],
        fold: Fold,
        enough: usize,
        halves: &mut Masks,
    ) -> &'r [Word] {
        if self.masks.len() > REMEMBERED {
            self.forget();
        }
        let mut most = halves.len();
        self.pairs.clear();
        for &rows in row_sets {
            let pair = [self.operand(left, rows), self.operand(right, self.words.complement(rows))];
            most += pair[0].masks.len() * pair[1].masks.len();
            self.pairs.push(pair);
            if most >= enough || self.masks.len() > REMEMBERED {
                break;
            }
        }
        self.kernel.join(&self.masks, &self.pairs, fold, halves);
        &row_sets[self.pairs.len()..]
    }

    #[inline(always)]
    fn operand(&mut self, quadrant: Quadrant, rows: Word) -> Operand {
        Operand { masks: self.list(quadrant, rows), bits: self.diagonals.crossing(quadrant.corner) }
    }

    /// Forgets the lists that were built after the first `kept` masks.
    #[cold]
    fn forget_from(&mut self, kept: usize) {
        self.masks.truncate(kept);
        for list in &mut self.lists {
            list.take_if(|list| list.end as usize > kept);
        }
    }

    fn forget(&mut self) {
        self.masks.truncate(0);
        self.slots.fill(0);
        self.lists.clear();
    }

    /// Where the placements of `quadrant` on `rows` are in `masks`.
    #[inline(always)]
    fn list(&mut self, quadrant: Quadrant, rows: Word) -> Range<usize> {
        let slot = &mut self.slots[quadrant.slot()];
        if *slot == 0 {
            *slot = 1 + self.lists.len() as u32;
            self.lists.resize(self.lists.len() + self.words.like(rows).len(), None);
        }
        let index = *slot as usize - 1 + self.words.index(rows);
        if let Some(list) = &self.lists[index] {
            return list.start as usize..list.end as usize;
        }
        let list = self.build(quadrant, rows);
        self.lists[index] = Some(list.start as u32..list.end as u32);
        list
    }

    #[inline(never)]
    fn build(&mut self, quadrant: Quadrant, rows: Word) -> Range<usize> {
        let start = self.unfinished.len();
        match (quadrant.kind, ones(quadrant.columns).next()) {
            (Kind::All, None) => self.unfinished.push(0),
            (Kind::All, Some(column)) => {
                for row in ones(rows) {
                    self.add(&[(row as i32, column as i32)], quadrant, rows);
                }
            }
            (Kind::Crossed, _) => self.add_crosses(MIDDLE, quadrant, rows),
            (Kind::Leading, None) => {}
            (Kind::Leading, Some(line)) => {
                // Transposing swaps the two queens of a cross. If the innermost row and column
                // share one queen instead, the next two lines decide.
                self.add_crosses(line as i32, quadrant, rows);
                self.add(&[(line as i32, line as i32)], quadrant, rows);
            }
        }
        self.unfinished.move_tail(start, &mut self.masks)
    }

    /// Adds the placements in which the queen of column `line` is further in than that of row `line`.
    fn add_crosses(&mut self, line: i32, quadrant: Quadrant, rows: Word) {
        let outer =
            |word| ones(word).map(|member| member as i32).filter(move |&member| member > line);
        for (row, column) in itertools::iproduct!(outer(rows), outer(quadrant.columns)) {
            if row < column {
                self.add(
                    &[(row, line), (line, column)],
                    Quadrant { kind: Kind::All, ..quadrant },
                    rows,
                );
            }
        }
    }

    /// Adds the placements that have `queens`, which do not attack each other.
    #[inline]
    fn add(&mut self, queens: &[(i32, i32)], mut rest: Quadrant, mut rows: Word) {
        let bit = |line: i32| if line == MIDDLE { 0 } else { 1 << line };
        let mut mask = 0;
        for &(row, column) in queens {
            if rest.centre && row == column {
                return;
            }
            mask |= self.diagonals.through(rest.corner, row, column);
            (rows, rest.columns) = (rows ^ bit(row), rest.columns ^ bit(column));
        }
        let remembered = self.masks.len();
        let list = self.list(rest, rows);
        self.kernel.extend(&self.masks, list, mask, &mut self.unfinished);
        if rows.count_ones() >= MAX_REMEMBERED_QUEENS {
            self.forget_from(remembered);
        }
    }
}
