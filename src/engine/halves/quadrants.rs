//! The ways to fill one quadrant, as masks of the diagonals that they take.

use std::ops::Range;

use itertools::iproduct;

use super::diagonals::{Corner, Diagonals, MIDDLE, QuadrantSquare};
use super::join::{Join, Operand};
use super::masks::Masks;
use super::words::{SideWord, SideWords};
use crate::bits::ones;
use crate::simd::Kernel;

/// The most masks that are remembered, at 8 bytes each. With more, fetching a list from main
/// memory costs as much as building the list again.
const REMEMBERED: usize = 2 << 20;

/// A quadrant with more queens than this is built from gigabytes of smaller lists, so each of the
/// smaller lists is forgotten as soon as it has been used.
const MAX_REMEMBERED_QUEENS: u32 = 13;

/// Which of the placements on some rows and columns are meant.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Every placement.
    All,
    /// The placements with two further queens: a queen in the middle row, and a queen in the middle
    /// column who is the nearer to the centre. They take a column and a row of the quadrant.
    Crossed,
    /// One of each placement and its transpose. The rows and the columns must be the same word.
    Leading,
}

impl Kind {
    const COUNT: usize = 3;
}

/// Together with a set of rows, this names a list of placements.
#[derive(Clone, Copy)]
pub(super) struct Quadrant {
    pub(super) corner: Corner,
    pub(super) kind: Kind,
    /// Whether a queen in the centre of the board takes the long diagonals.
    pub(super) has_centre_queen: bool,
    pub(super) columns: SideWord,
}

impl Quadrant {
    /// The number of different quadrants on one set of columns, in all four corners.
    const VARIANTS: usize = 4 * Kind::COUNT * 2;

    /// A different number for each quadrant.
    fn number(self) -> usize {
        let corner_and_kind = self.corner.number() * Kind::COUNT + self.kind as usize;
        let variant = corner_and_kind * 2 + usize::from(self.has_centre_queen);
        self.columns as usize * Self::VARIANTS + variant
    }
}

/// Builds lists of placements from smaller ones, and remembers them while there is room.
pub(super) struct Quadrants<'a> {
    pub(super) diagonals: Diagonals,
    words: &'a SideWords,
    kernel: Kernel,
    /// All lists that are remembered.
    masks: Masks,
    /// By [`Quadrant::number`], where that quadrant's entries start in `lists`, once it has any.
    /// A quadrant has an entry for each set of rows of the right size.
    first_lists: Vec<Option<u32>>,
    /// Where each list is in `masks`, once the list has been built.
    lists: Vec<Option<Range<u32>>>,
    /// The lists that are being built, one after the other as the recursion goes down.
    unfinished: Masks,
}

impl<'a> Quadrants<'a> {
    pub(super) fn new(n: usize, words: &'a SideWords, kernel: Kernel) -> Self {
        Self {
            diagonals: Diagonals::new(n),
            words,
            kernel,
            masks: Masks::default(),
            first_lists: vec![None; Quadrant::VARIANTS << (n / 2)],
            lists: Vec::new(),
            unfinished: Masks::default(),
        }
    }

    /// Appends to `halves` the joins of `left` on `rows` and `right` on the other rows.
    pub(super) fn join(
        &mut self,
        [left, right]: [Quadrant; 2],
        rows: SideWord,
        halves: &mut Masks,
    ) {
        if self.masks.len > REMEMBERED {
            self.masks.len = 0;
            self.first_lists.fill(None);
            self.lists.clear();
        }
        let words = self.words;
        let mut operand = |quadrant: Quadrant, rows| Operand {
            masks: self.list(quadrant, rows),
            bits: self.diagonals.crossing[quadrant.corner.number()],
        };
        let operands = [operand(left, rows), operand(right, words.complement(rows))];
        let width = self.diagonals.width();
        self.kernel.run(Join { from: &self.masks, operands, width, to: halves });
    }

    /// Where the placements of `quadrant` on `rows` are in `masks`. They are built if need be.
    #[inline(always)]
    fn list(&mut self, quadrant: Quadrant, rows: SideWord) -> Range<usize> {
        let first_list = *self.first_lists[quadrant.number()].get_or_insert_with(|| {
            let first_list = self.lists.len();
            self.lists.resize(first_list + self.words.of_same_size(rows).len(), None);
            first_list as u32
        });
        let index = first_list as usize + self.words.index(rows);
        if let Some(list) = &self.lists[index] {
            return list.start as usize..list.end as usize;
        }
        let list = self.build(quadrant, rows);
        self.lists[index] = Some(list.start as u32..list.end as u32);
        list
    }

    /// Builds the placements of `quadrant` on `rows`, and returns where they are in `masks`. Each
    /// is a queen or two on the innermost lines, added to a placement of a smaller quadrant.
    #[inline(never)]
    fn build(&mut self, quadrant: Quadrant, rows: SideWord) -> Range<usize> {
        let start = self.unfinished.len;
        let innermost_column = ones(quadrant.columns).next().map(|column| column as i32);
        match (quadrant.kind, innermost_column) {
            // With no columns there is one placement, which takes no diagonal.
            (Kind::All, None) => self.unfinished.push(0),
            (Kind::All, Some(column)) => {
                for row in ones(rows) {
                    self.add(&[QuadrantSquare { row: row as i32, column }], quadrant, rows);
                }
            }
            (Kind::Crossed, _) => self.add_crosses(MIDDLE, quadrant, rows),
            (Kind::Leading, None) => {}
            (Kind::Leading, Some(line)) => {
                // Transposing swaps the queens of the innermost row and the innermost column, so
                // their order decides. If those two lines share a queen, the next two decide.
                self.add_crosses(line, quadrant, rows);
                self.add(&[QuadrantSquare { row: line, column: line }], quadrant, rows);
            }
        }
        self.unfinished.move_tail(start, &mut self.masks)
    }

    /// Adds to `unfinished` the placements in which the queen of column `line` is nearer to the
    /// centre than the queen of row `line`. No line of the quadrant may be further in than `line`.
    fn add_crosses(&mut self, line: i32, quadrant: Quadrant, rows: SideWord) {
        let further_out =
            |word| ones(word).map(|member| member as i32).filter(move |&member| member > line);
        let rest = Quadrant { kind: Kind::All, ..quadrant };
        for (row, column) in iproduct!(further_out(rows), further_out(quadrant.columns)) {
            if row < column {
                let in_column = QuadrantSquare { row, column: line };
                let in_row = QuadrantSquare { row: line, column };
                self.add(&[in_column, in_row], rest, rows);
            }
        }
    }

    /// Adds to `unfinished` the placements that have `queens`, who must not attack each other. The
    /// lines of `rest` and `rows` that `queens` leave free are filled in the way of `rest.kind`.
    #[inline]
    fn add(&mut self, queens: &[QuadrantSquare], mut rest: Quadrant, mut rows: SideWord) {
        // A word has no bit for the middle line.
        let bit = |line: i32| if line == MIDDLE { 0 } else { 1 << line };
        let mut taken = 0;
        for &queen in queens {
            if rest.has_centre_queen && queen.row == queen.column {
                return;
            }
            taken |= self.diagonals.through(rest.corner, queen);
            rows ^= bit(queen.row);
            rest.columns ^= bit(queen.column);
        }
        let remembered = self.masks.len;
        let list = self.list(rest, rows);
        // For the join, the queens are a list of one mask after all others.
        let end = self.masks.len;
        self.masks.push(taken);
        let operands = [list, end..end + 1].map(|masks| Operand { masks, bits: u64::MAX });
        let width = self.diagonals.width();
        self.kernel.run(Join { from: &self.masks, operands, width, to: &mut self.unfinished });
        self.masks.len = end;

        if rows.count_ones() >= MAX_REMEMBERED_QUEENS {
            self.masks.len = remembered;
            for list in &mut self.lists {
                list.take_if(|list| list.end as usize > remembered);
            }
        }
    }
}
