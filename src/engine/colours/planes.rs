//! Counting the placements of a colour with few queens, hundreds at a time.
//!
//! Most of such a search would be leaves. Instead, the placements in the even columns and those in
//! the odd columns are listed apart, and `tile` tests each odd one against hundreds of even ones.
//!
//! Few of all pairs fit, so the even placements are taken one head at a time. Each queen of a head
//! rules out about two thirds of the odd placements, for all of its tails at once:
//!
//! ```text
//!                   all odd placements of a block
//!                        |  sift by the first queen
//!   head  ------->       |  sift by the second queen
//!     |                  v
//!     |             the odd placements that fit the head
//!     v                  |
//!   its tails  --->   tiles   --->   table
//! ```
//!
//! A colour with very few queens has too few tails to fill a tile, and takes all heads together.

use std::ops::Range;

use super::list::{self, CODE, DIAGONALS, EMPTY, FIELDS, List, NIBBLE, Placement};
use super::orders::{ORDERS, RANKS};
use super::placements::{HEAD_NIBBLE, MAX_ROWS, Placements};
use super::product::{ColumnWord, EVEN, ODD, Product, WORD_BITS};
use super::table::{CountTable, TableRows};
use super::tile::{SLOTS, Tile, WordCodes};
use super::units::reverse;
use crate::parallel::Effort;
use crate::simd::{MAX_LANES, Simd, Vector, outlined};

/// The vectors that are sifted between two checks that the list has room. Most placements are
/// dropped, so room for all of them would waste memory.
const SIFTED_AT_ONCE: usize = 256;

/// Whether bit planes can count a colour with so many `queens` in the even and the odd columns.
pub(super) fn can_count(queens: [usize; 2]) -> bool {
    queens[EVEN] <= MAX_ROWS && (1..=MAX_ROWS).contains(&queens[ODD])
}

/// The odd placements of a block that fit the first few queens of a head.
#[derive(Default)]
struct Level {
    list: List,
    /// Where the placements of each word start in the list. Last comes the end of all.
    starts: Vec<usize>,
    /// What became of each vector of the level above.
    sifted: Vec<Sifted>,
}

#[derive(Clone, Copy, Default)]
struct Sifted {
    /// The index at which the vector's placements were appended.
    start: u32,
    selection: u32,
}

impl Level {
    /// Starts afresh with these `fields` of all placements on `words`.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, odd: &Placements, words: &[u32], fields: Range<usize>) {
        self.list.clear();
        self.starts.clear();
        self.starts.push(0);
        for &word in words {
            odd.list(simd, word, &mut self.list, fields.clone());
            self.starts.push(self.list.len());
        }
    }

    /// Starts afresh with these `fields` of the placements `above` that fit one more `queen`.
    #[inline(always)]
    fn sift<S: Simd>(&mut self, simd: S, above: &Self, queen: Placement, fields: Range<usize>) {
        // One loop runs through all words, since the end of each would be mispredicted.
        self.sifted.resize(above.list.len() / S::LANES + 1, Sifted::default());
        self.list.clear();
        let reader = above.list.reader();
        let mut first = 0;
        for piece in self.sifted.chunks_mut(SIFTED_AT_ONCE) {
            let mut writer = self.list.writer(piece.len() * S::LANES);
            for sifted in piece {
                let placements = reader.load(simd, first);
                let selection = list::fitting(simd, placements, queen);
                *sifted = Sifted { start: writer.len() as u32, selection };
                writer.push::<S>(placements, selection, fields.clone());
                first += S::LANES;
            }
        }

        self.starts.resize(above.starts.len(), 0);
        let sifted = &self.sifted[..];
        for (new, &old) in self.starts.iter_mut().zip(&above.starts) {
            let Sifted { start, selection } = sifted[old / S::LANES];
            let before = selection & list::first_lanes(old % S::LANES);
            *new = (start + before.count_ones()) as usize;
        }
        // The last vector had lanes past the end.
        self.list.truncate(self.starts[self.starts.len() - 1]);
    }
}

/// Some even placements, in the order of their slots in tiles.
#[derive(Default)]
struct Slots {
    /// The placements of each word are padded to whole nibbles of slots.
    list: List,
    /// For each nibble of slots, the row of its word.
    rows: Vec<u16>,
    /// The entries of [`Planes::even_words`] that have the columns of the head.
    words: Vec<u32>,
}

impl Slots {
    /// Starts afresh with all placements on each of `words`. There are at most five rows.
    #[inline(always)]
    fn fill_all<S: Simd>(&mut self, simd: S, even: &Placements, words: &[u32]) {
        /// A word has at most 5! / 4 nibbles of slots, and this many rows are whole vectors.
        const ROWS_AT_ONCE: usize = 32;

        assert!(even.head_rows().len() <= 1);
        self.rows.resize(self.rows.len().max(words.len() * ROWS_AT_ONCE), TableRows::UNWANTED);
        self.list.clear();
        for &word in words.iter().take_while(|&&word| word != 0) {
            self.rows[self.list.len() / NIBBLE..][..ROWS_AT_ONCE].fill((word >> WORD_BITS) as u16);
            even.list(simd, u32::from(word as u16), &mut self.list, DIAGONALS);
            // A tile reads all of its slots, even past the end of the list.
            self.list.writer(NIBBLE + SLOTS).pad(simd);
        }
    }

    /// Starts afresh with the placements that have this `head`, on each of `words`.
    #[inline(always)]
    fn fill_for_head<S: Simd>(
        &mut self,
        simd: S,
        even: &Placements,
        head: Placement,
        words: &[u32],
    ) {
        /// A word has at most 6 nibbles of slots, and this many rows are one store.
        const ROWS_AT_ONCE: usize = 8;

        let nibbles = HEAD_NIBBLE..even.rows().len();
        let head_columns = nibbles.map(|nibble| 1 << list::column(head, nibble)).sum();
        self.words.resize(words.len(), 0);
        let mut len = 0;
        for words in words.chunks_exact(S::LANES) {
            let words = simd.load(words);
            let has_head = simd.splat(head_columns).without(words).zeros();
            let selection = has_head & !words.zeros();
            words.store_selected(selection, &mut self.words[len..]);
            len += selection.count_ones() as usize;
        }

        // A tile reads all of its slots, even past the end of the list.
        let room = len * ORDERS + SLOTS;
        self.rows.resize(self.rows.len().max(room / NIBBLE), TableRows::UNWANTED);
        let rows = &mut self.rows[..];
        self.list.clear();
        let mut writer = self.list.writer(room);
        let tails = even.tails();
        for &word in &self.words[..len] {
            rows[writer.len() / NIBBLE..][..ROWS_AT_ONCE].fill((word >> WORD_BITS) as u16);
            let tail_columns = u32::from(word as u16) ^ head_columns;
            tails.join(simd, head, tail_columns, &mut writer, DIAGONALS);
            writer.pad(simd);
        }
    }
}

/// What is kept from one count to the next.
///
/// Where the mirror keeps every count, only one even word of each mirror pair gets slots. It is
/// then tested against the mirror images of the block's words too, which gives the other one's row.
#[derive(Default)]
pub(super) struct Planes {
    /// The even words that get slots: the row of each, above its columns. Zeros follow, which make
    /// up whole vectors.
    even_words: Vec<u32>,
    /// For the row of each of those words, the row of its mirror image. A word that is its own image
    /// has [`TableRows::UNWANTED`].
    mirror_rows: Vec<u16>,
    /// The columns of the block's words, and then perhaps of their mirror images.
    odd_words: Vec<u32>,
    /// Indexed by the number of the head's queens that are placed.
    levels: [Level; RANKS + 1],
    slots: Slots,
    tile: Tile,
}

impl Planes {
    /// Readies the next count, which is of one `colour` on the odd words of a `block`.
    #[inline(never)]
    pub(super) fn prepare(
        &mut self,
        product: &Product<'_>,
        colour: usize,
        layout: &TableRows,
        block: &[ColumnWord],
    ) {
        assert!(can_count(product.queens(colour)));
        let [even_bits, odd_bits] = product.open.map(|open| open.count_ones() as usize);
        self.even_words.clear();
        self.mirror_rows.clear();
        self.mirror_rows.resize(layout.rows(), TableRows::UNWANTED);
        for (row, word) in (1_u16..).zip(layout.wanted()) {
            let columns = u32::from(word.columns[colour]);
            let image = if product.is_mirrored { reverse(columns, even_bits) } else { columns };
            if columns <= image {
                self.even_words.push(u32::from(row) << WORD_BITS | columns);
            }
            if columns < image {
                self.mirror_rows[usize::from(row)] = layout.row(colour, image);
            }
        }
        self.even_words.resize(self.even_words.len().next_multiple_of(MAX_LANES), 0);

        let odd_words = block.iter().map(|word| u32::from(word.columns[colour]));
        self.odd_words.clear();
        self.odd_words.extend(odd_words.clone());
        if product.is_mirrored {
            self.odd_words.extend(odd_words.map(|columns| reverse(columns, odd_bits)));
        }
    }

    /// Adds the colour's placements to `table`. `placements` has those of either parity.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        placements: &[Placements; 2],
        table: &mut CountTable,
        effort: Effort<'_>,
    ) {
        let even = &placements[EVEN];
        let odd = &placements[ODD];
        // With no head, nothing can be sifted. With a short one and few odd placements to a word,
        // sifting saves less than the half-empty tiles would cost.
        if even.head_rows().len() <= usize::from(odd.head_rows().is_empty()) {
            outlined!(simd, self.levels[0].list(simd, odd, &self.odd_words, CODE..FIELDS));
            outlined!(simd, self.slots.fill_all(simd, even, &self.even_words));
            return self.count_slots(simd, EMPTY, 0, odd, table);
        }

        outlined!(simd, self.levels[0].list(simd, odd, &self.odd_words, 0..FIELDS));
        let depth = even.head_rows().len();
        // Neighbouring heads start with the same queens, and so share their first levels.
        let mut previous = None;
        for head in even.heads().into_iter().take_while(|_| !effort.is_cancelled()) {
            self.sift(simd, even, head, previous);
            previous = Some(head);
            if self.levels[depth].list.len() > 0 {
                outlined!(simd, self.slots.fill_for_head(simd, even, head, &self.even_words));
                self.count_slots(simd, head, depth, odd, table);
            }
        }
    }

    /// Adds each pair of a slot and an odd placement that fit to `table`. All slots have the queens
    /// of `head`, and the odd placements are those of the level at this `depth`.
    #[inline(always)]
    fn count_slots<S: Simd>(
        &mut self,
        simd: S,
        head: Placement,
        depth: usize,
        odd: &Placements,
        table: &mut CountTable,
    ) {
        outlined!(simd, {
            let level = &self.levels[depth];
            let Slots { list, rows, .. } = &self.slots;
            let tiles = rows[..list.len() / NIBBLE].chunks(SLOTS / NIBBLE);
            for (index, rows) in tiles.enumerate() {
                let slots = [0, 1].map(|field| &list.reader().fields[field][index * SLOTS..]);
                outlined!(simd, self.tile.prepare(simd, slots, rows, head, odd.rows()));
                for first in (0..self.odd_words.len()).step_by(table.odd_words()) {
                    if first > 0 {
                        self.tile.map_rows(&self.mirror_rows);
                    }
                    let starts = &level.starts[first..=first + table.odd_words()];
                    self.tile.count(simd, WordCodes { codes: level.list.codes(), starts }, table);
                }
            }
        });
    }

    /// Makes the levels fit a `head`. They are those of the `previous` head, if there was one.
    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        even: &Placements,
        head: Placement,
        previous: Option<Placement>,
    ) {
        let rows = even.head_rows();
        let column = |head, row| list::column(head, HEAD_NIBBLE + row);
        let is_known =
            |&row: &usize| previous.is_some_and(|it| column(it, row) == column(head, row));
        for row in (0..rows.len()).skip_while(is_known) {
            let queen = list::queen(&rows[row], HEAD_NIBBLE + row, column(head, row));
            let (above, below) = self.levels.split_at_mut(row + 1);
            if row + 1 < rows.len() {
                outlined!(simd, below[0].sift(simd, &above[row], queen, 0..FIELDS));
            } else {
                outlined!(simd, below[0].sift(simd, &above[row], queen, CODE..FIELDS));
            }
        }
    }
}
