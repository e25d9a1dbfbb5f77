//! Counts by the colour of the squares.
//!
//! Every diagonal has one colour, so white and black queens meet only in rows and columns. Fix the
//! rows R and the columns C of the white queens. Then any white placement goes with any black one:
//!
//! ```text
//!   . . Q .       . . Q .       . . . .
//!   Q . . .   =   . . . .   +   Q . . .      solutions = Σ Σ white(R, C) · black(~R, ~C)
//!   . . . Q       . . . .       . . . Q                  R C
//!   . Q . .       . Q . .       . . . .
//!                  white         black
//! ```
//!
//! So each colour is searched alone, with half of the queens, and no pair is ever tested. A unit of
//! work is one R, and `product` works out its sum over C.
//!
//! # One unit
//!
//! Take n = 5 and R = {0, 2, 3}. The white squares of rows 0 and 2 are in even columns, and those of
//! row 3 in odd columns. Black has row 1 in even columns, and row 4 in odd ones. So each colour needs
//! one of the odd columns 1 and 3. Give column 1 to white, and column 3 to black:
//!
//! ```text
//!    black, tabled        table, by the even       white
//!    0 1 2 3 4            columns of black         0 1 2 3 4
//!  0 . . . . .                                   0 Q . . . .
//!  1 . . ? . ?              {0}   0              1 . . . . .     leaves column 2,
//!  2 . . . . .              {2}   1   <-----     2 . . . . Q     and so adds 1
//!  3 . . . . .              {4}   1              3 . Q . . .
//!  4 . . . Q .                                   4 . . . . .
//! ```
//!
//! Black has fewer queens, so its two placements are counted into the table. White has only one,
//! which adds the cell of the even column that it leaves. The other way to share the odd columns
//! gives the mirror image, so the unit has 2 solutions.
//!
//! # Glossary
//!
//! | Term | Meaning | File |
//! |---|---|---|
//! | Half row | The squares of one colour in a row. They are all in even columns, or all in odd ones | `product` |
//! | Word | Which of the even columns, or of the odd ones, each colour has | `words` |
//! | Tabled | The colour that is counted into the table. The other colour looks its cells up | `scalar` |
//! | Cell | The number of a colour's placements on one even and one odd word | `table` |
//! | Block, group | Up to 128 odd words that share a table, and 16 of them whose cells share a cache line | `blocks` |
//! | Tail, head | The last four rows that a colour has in the columns of one parity, and any before them | `placements` |
//! | Order | One of the 24 ways for four rows to take four columns | `orders` |
//! | Code, nibble | The columns of a placement as one number, and the four bits that each row has in it | `list` |
//! | Slot, tile | The bit that stands for one placement in the even columns, and 512 of those bits | `tile` |
//! | Plane | The slots of a tile that leave one square safe | `tile` |
//! | Level | The placements in the odd columns that fit the first few queens of a head | `planes` |
//! | Root, leaf | A node from which a search starts, and one that has all its queens | `search` |
//!
//! # Symmetry
//!
//! Nothing in this needs symmetry. On an empty board the reflections leave a quarter of the sets of
//! rows (`units`), and the transposition half of the sets of columns (`words`).
//! `docs/stored-counts.md` defines the value of a unit, and `tests` holds that definition as code.

mod aligned;
mod blocks;
mod cost;
mod leaves;
mod list;
mod orders;
mod placements;
mod planes;
mod product;
mod scalar;
mod search;
mod sets;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod units;
mod words;

use itertools::Itertools;
use product::{ColumnWord, EVEN, HalfRow, Multiplier, ODD, Product, WORD_BITS};
use units::{RowSet, Units};
use words::ColumnWords;

use super::division::{Division, UnitCounter};
use super::symmetric;
use crate::bits::{ones, sorted_by};
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem};
use crate::simd::{Kernel, MAX_WIDTH};

/// The colour of the squares whose row and column add up to an even number. Black is 1.
const WHITE: usize = 0;

/// The even rows or columns.
const EVEN_LINES: u32 = 0x5555_5555;

/// From this many open rows on, a unit is long enough to pay for an order of rows of its own.
const LEAST_SORTED_ROWS: usize = 18;

/// A count by colour, divided into units.
#[derive(Debug)]
pub(crate) struct Colours {
    n: usize,
    /// Both halves of each open row, in the order of [`sort_for_search`].
    rows: Vec<HalfRow>,
    /// The words of the even and the odd columns that have no given queen.
    open: [u32; 2],
    units: Units,
    /// All units in the order of [`Self::regrouped`], or none if they keep their stored numbers.
    regrouped: Vec<RowSet>,
    words: ColumnWords,
}

impl Colours {
    /// Divides a problem of size [`MAX_WIDTH`] at most.
    pub(crate) fn new(problem: &Problem) -> Self {
        let n = problem.size();
        assert!(n <= MAX_WIDTH);
        let squares = OpenSquares::new(problem);
        let columns = squares.columns.iter().map(|column| 1 << column).sum();
        let open = [EVEN, ODD].map(|parity| words::word(columns, parity));

        let mut rows = Vec::with_capacity(2 * squares.rows.len());
        // The rows that have an open square in an even column, and in an odd one.
        let mut possible = [0; 2];
        for &row in &squares.rows {
            let allowed = squares.squares_in_row(row).map(|square| 1 << square.column).sum();
            for parity in [EVEN, ODD] {
                let half = HalfRow::new(n, row, parity, words::word(allowed, parity));
                possible[parity] |= u32::from(half.allowed != 0) << row;
                rows.push(half);
            }
        }
        sort_for_search(n, &mut rows);

        let (units, words) = if !problem.is_constrained() {
            (Units::orbits(n), ColumnWords::symmetric(n, open))
        } else if (possible[EVEN] | possible[ODD]).count_ones() as usize == squares.rows.len() {
            (Units::choices(possible, open[EVEN].count_ones()), ColumnWords::plain(open))
        } else {
            (Units::None, ColumnWords::plain(open))
        };
        Self { n, rows, open, units, regrouped: Vec::new(), words }
    }

    /// The same count, but with other numbers for short units, which therefore must not be stored.
    ///
    /// Neighbours then have equal numbers of queens, which helps the CPU to predict branches. They
    /// also have the same rows for the smaller colour's even columns and the larger colour's odd
    /// columns, so two of three [`Placements`](placements::Placements) stay as they are.
    pub(crate) fn regrouped(mut self) -> Self {
        if self.open_rows() < LEAST_SORTED_ROWS {
            let entries = 0..self.units.len() as u32;
            let units = entries.map(|at| self.quickest_image(self.units.entry(at))).collect_vec();
            let order = sorted_by(0..units.len(), |index| {
                let white = self.white_rows(units[index]).count_ones();
                let smaller = usize::from(2 * white as usize > self.n);
                white << WORD_BITS | words::word(units[index].rows, smaller)
            });
            self.regrouped = order.into_iter().map(|index| units[index]).collect();
        }
        self
    }

    fn unit(&self, number: u64) -> RowSet {
        let regrouped = self.regrouped.get(number as usize).copied();
        regrouped.unwrap_or_else(|| self.quickest_image(self.units.get(number)))
    }

    fn is_symmetric(&self) -> bool {
        matches!(self.units, Units::Orbits { .. })
    }

    fn worker(&self, kernel: Kernel) -> ColourCounter<'_> {
        ColourCounter {
            colours: self,
            lists: Lists::default(),
            multiplier: Multiplier::new(kernel),
        }
    }

    /// The work of a unit, which borrows `lists`.
    fn product<'a>(&'a self, unit: RowSet, lists: &'a mut Lists) -> Product<'a> {
        let Lists { rows, odd_words } = lists;
        let is_symmetric = self.is_symmetric();
        // For each colour, selects its entries of `self.rows`. No branch depends on the unit.
        let mut halves = [0_u64; 2];
        for (index, half) in self.rows.iter().enumerate() {
            let has_queen = (unit.rows >> half.number ^ half.parity as u32) & 1;
            halves[(half.number + half.parity) % 2] |= u64::from(has_queen) << index;
        }
        for (rows, halves) in rows.iter_mut().zip(halves) {
            rows.clear();
            rows.extend(ones(halves).map(|index| self.rows[index]));
        }
        // The numbers of queens, by colour and then by the parity of their columns. The halves in
        // the odd columns come first.
        let queens = halves.map(|halves| {
            let even = (halves >> self.open_rows()).count_ones();
            [even as usize, (halves.count_ones() - even) as usize]
        });
        if self.open_rows() >= LEAST_SORTED_ROWS {
            rows.iter_mut().for_each(|rows| sort_for_search(self.n, rows));
        }
        let threshold = if is_symmetric { words::key(self.n, self.white_rows(unit)) } else { 0 };
        let [even, odd] =
            [EVEN, ODD].map(|parity| self.words.of_size(parity, queens[WHITE][parity]));
        odd_words.clear();
        odd_words.extend(odd.iter().filter(|word| words::can_reach(word, threshold)));
        Product {
            rows: [&rows[0], &rows[1]],
            // A colour with a and b queens in the even and odd columns has at most a! · b!
            // placements on one set of columns. For the colour with fewer queens that is at most
            // 8! · 8! < 2³¹, and for odd n at most 8! · 7! < 2³⁰.
            tabled: usize::from(rows[1].len() < rows[0].len()),
            planes: queens.map(|queens| self.suits_planes(queens, odd_words.len())),
            open: self.open,
            words: [even, odd_words],
            threshold,
            is_mirrored: is_symmetric && self.n % 2 == 1,
        }
    }

    /// Whether a colour with so many `queens` in the even and the odd columns is counted sooner as
    /// bit planes. They try pairs of an even and an odd placement, where a search follows only the
    /// pairs that fit, and ever fewer fit as queens are added.
    fn suits_planes(&self, queens: [usize; 2], odd_words: usize) -> bool {
        planes::can_count(queens)
            && queens[EVEN] + queens[ODD] <= self.open_rows() / 2
            && odd_words >= placements::LEAST_WORDS
    }

    fn open_rows(&self) -> usize {
        self.rows.len() / 2
    }

    fn white_rows(&self, unit: RowSet) -> u32 {
        !(unit.rows ^ EVEN_LINES) & units::all(self.n)
    }

    /// The unit, or on an empty board of even size perhaps its mirror image, which has the same value.
    ///
    /// The colour with more queens is the slower, and its search starts in the odd columns. The
    /// mirror swaps that colour's rows in the odd columns with those in the even columns. Rows that
    /// are closer together have fewer placements, so they make the better start.
    fn quickest_image(&self, unit: RowSet) -> RowSet {
        if self.n % 2 == 1 || !self.is_symmetric() {
            return unit;
        }
        let all = units::all(self.n);
        let white = self.white_rows(unit);
        let slower = if 2 * white.count_ones() as usize >= self.n { white } else { white ^ all };
        if spread(slower & unit.rows) < spread(slower & !unit.rows) {
            RowSet { rows: unit.rows ^ all, ..unit }
        } else {
            unit
        }
    }
}

impl Division for Colours {
    /// There are no units if the colours alone show that there is no solution.
    fn units(&self) -> u64 {
        self.units.len()
    }

    fn counter(&self) -> Box<dyn UnitCounter + '_> {
        Box::new(self.worker(Kernel::best()))
    }

    /// A unit lasts some microseconds with 14 open rows, and about twice as long with each more.
    fn grain(&self) -> u64 {
        match self.open_rows() {
            ..=14 => 16,
            15..=17 => 4,
            _ => 1,
        }
    }

    fn is_small(&self) -> bool {
        self.n <= 14 || self.units() <= self.grain()
    }
}

/// The sum of the distances between all pairs of `rows`.
fn spread(rows: u32) -> u32 {
    let all = rows.count_ones();
    let mut above = 0;
    let mut sum = 0;
    for row in 0..u32::BITS - rows.leading_zeros() {
        above += rows >> row & 1;
        // So many pairs span the gap below this row.
        sum += above * (all - above);
    }
    sum
}

/// Puts the rows of one colour in the order in which they are filled: first those in odd columns.
/// Filling the tightest rows first keeps a search narrow. A row is tight if it has few squares, and
/// if it is near the other rows, as fewer of their diagonals then leave the board before it.
fn sort_for_search(n: usize, rows: &mut Vec<HalfRow>) {
    let count = rows.len();
    let sum: usize = rows.iter().map(|row| row.number).sum();
    let order = sorted_by(0..count, |index| {
        let row = &rows[index];
        // The distance from the mean of the rows, times their number.
        let distance = (count * row.number).abs_diff(sum);
        let freedom = row.allowed.count_ones() * (count * 5 * n / 4 + distance) as u32;
        u32::from(row.parity == EVEN) << 31 | freedom
    });
    *rows = order.iter().map(|&index| rows[index]).collect();
}

/// The parts of a [`Product`] that differ from unit to unit.
#[derive(Default)]
struct Lists {
    rows: [Vec<HalfRow>; 2],
    odd_words: Vec<ColumnWord>,
}

struct ColourCounter<'a> {
    colours: &'a Colours,
    lists: Lists,
    multiplier: Multiplier,
}

impl UnitCounter for ColourCounter<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        let unit = self.colours.unit(unit);
        let product = self.colours.product(unit, &mut self.lists);
        u128::from(unit.images) * self.multiplier.sum(product, effort)
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        let n = self.colours.n;
        let unit = self.colours.unit(unit);
        // A half turn takes a queen to the opposite row, and for even n to the other parity.
        let turned = units::reverse(if n.is_multiple_of(2) { !unit.rows } else { unit.rows }, n);
        if turned != unit.rows {
            return 0;
        }
        let columns = |row| if unit.rows >> row & 1 == 1 { EVEN_LINES } else { !EVEN_LINES };
        let allowed: [u32; MAX_WIDTH / 2] = std::array::from_fn(columns);
        u128::from(unit.images) * symmetric::fixed_points(n, &allowed, effort)
    }
}
