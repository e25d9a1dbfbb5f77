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

use product::{EVEN, HalfRow, Multiplier, ODD, Product, Word};
use units::{Unit, Units};
use words::Words;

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
    words: Words,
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
            (Units::orbits(n), Words::symmetric(n, open))
        } else if (possible[EVEN] | possible[ODD]).count_ones() as usize == squares.rows.len() {
            (Units::choices(possible, open[EVEN].count_ones()), Words::plain(open))
        } else {
            (Units::None, Words::plain(open))
        };
        Self { n, rows, open, units, words }
    }

    fn worker(&self, kernel: Kernel) -> Worker<'_> {
        Worker { colours: self, lists: Lists::default(), multiplier: Multiplier::new(kernel) }
    }

    /// The work of a unit, which borrows `lists`.
    fn product<'a>(&'a self, unit: Unit, lists: &'a mut Lists) -> Product<'a> {
        let Lists { rows, odd_words } = lists;
        let is_symmetric = matches!(self.units, Units::Orbits { .. });
        let unit = if is_symmetric { self.quickest_image(unit) } else { unit };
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

    fn white_rows(&self, unit: Unit) -> u32 {
        !(unit.rows ^ EVEN_LINES) & units::all(self.n)
    }

    /// A unit of an empty board, or for even n perhaps its mirror image, which has the same value.
    ///
    /// The colour with more queens is the slower, and its search starts in the odd columns. The
    /// mirror swaps that colour's rows in the odd columns with those in the even columns. Rows that
    /// are closer together have fewer placements, so they make the better start.
    fn quickest_image(&self, unit: Unit) -> Unit {
        if self.n % 2 == 1 {
            return unit;
        }
        let all = units::all(self.n);
        let white = self.white_rows(unit);
        let slower = if 2 * white.count_ones() as usize >= self.n { white } else { white ^ all };
        if spread(slower & unit.rows) < spread(slower & !unit.rows) {
            Unit { rows: unit.rows ^ all, ..unit }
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
    odd_words: Vec<Word>,
}

struct Worker<'a> {
    colours: &'a Colours,
    lists: Lists,
    multiplier: Multiplier,
}

impl UnitCounter for Worker<'_> {
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128 {
        let unit = self.colours.units.get(unit);
        let product = self.colours.product(unit, &mut self.lists);
        u128::from(unit.images) * self.multiplier.sum(product, effort)
    }

    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128 {
        let n = self.colours.n;
        let unit = self.colours.units.get(unit);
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
