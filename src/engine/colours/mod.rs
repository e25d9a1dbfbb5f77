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

mod blocks;
mod cost;
mod parts;
mod planes;
mod product;
mod scalar;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod units;
mod words;

use product::{EVEN, HalfRow, Multiplier, ODD, PLANES_QUEENS, Product, Word};
use units::{Unit, Units};
use words::Words;

use super::division::{Division, UnitCounter};
use super::symmetric;
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem};
use crate::simd::{Kernel, MAX_WIDTH};

/// The colour of the squares whose row and column add up to an even number. Black is 1.
const WHITE: usize = 0;

/// The even rows or columns.
const EVEN_LINES: u32 = 0x5555_5555;

/// Bit planes pay for up to a quarter as many queens as there are open rows, and this many more.
const PLANES_MARGIN: usize = 5;

/// With fewer odd words than this, listing the placements for bit planes costs more than it saves.
const PLANES_WORDS: usize = 64;

/// A count by colour, divided into units.
#[derive(Debug)]
pub(crate) struct Colours {
    n: usize,
    /// Both halves of each open row, with its number, in the order in which searches fill them.
    rows: Vec<(usize, HalfRow)>,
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
                rows.push((row, half));
            }
        }
        rows.sort_by_key(|&(row, half)| (half.parity == EVEN, freedom(n, row, half)));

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
        rows.iter_mut().for_each(Vec::clear);
        let is_symmetric = matches!(self.units, Units::Orbits { .. });
        let unit = if is_symmetric { self.quickest_image(unit) } else { unit };
        // The numbers of queens, by colour and then by the parity of their columns.
        let mut queens = [[0; 2]; 2];
        for &(row, half) in &self.rows {
            if (unit.rows >> row & 1 == 1) == (half.parity == EVEN) {
                let colour = (row + half.parity) % 2;
                rows[colour].push(half);
                queens[colour][half.parity] += 1;
            }
        }
        let threshold = if is_symmetric { words::key(self.n, self.white_rows(unit)) } else { 0 };
        let [even, odd] =
            [EVEN, ODD].map(|parity| self.words.of_size(parity, queens[WHITE][parity]));
        odd_words.clear();
        odd_words.extend(odd.iter().filter(|word| words::can_reach(word, threshold)));
        // A colour with a and b queens in the even and odd columns has at most a! · b! placements
        // on one set of columns. For the one with fewer queens that is at most 8! · 8! < 2³¹, and
        // for odd n at most 8! · 7! < 2³⁰. A test tries every way that given queens can skew it.
        let tabled = usize::from(rows[1].len() < rows[0].len());
        let (rows, words) = ([&rows[0][..], &rows[1][..]], [even, &odd_words[..]]);
        let planes = queens.map(|queens| self.suits_planes(queens, odd_words.len()));
        Product { rows, tabled, planes, open: self.open, words, threshold }
    }

    /// Whether a colour with so many queens in the even and the odd columns is counted sooner as
    /// bit planes. They try every pair of an even and an odd placement, where a search follows only
    /// those that fit, and ever fewer fit as queens are added.
    fn suits_planes(&self, [even, odd]: [usize; 2], odd_words: usize) -> bool {
        let rows = self.open_rows();
        let most_queens = (rows / 2).min(rows / 4 + PLANES_MARGIN);
        [even, odd].iter().all(|queens| PLANES_QUEENS.contains(queens))
            && even + odd <= most_queens
            && odd_words >= PLANES_WORDS
    }

    fn open_rows(&self) -> usize {
        self.rows.len() / 2
    }

    fn white_rows(&self, unit: Unit) -> u32 {
        !(unit.rows ^ EVEN_LINES) & units::all(self.n)
    }

    /// A unit of an empty board, or for even n perhaps its mirror image, which has the same value.
    /// The colour with more queens is the slower, and searches start in the odd columns. So those
    /// should get whichever half of its rows is closer together, and so has fewer placements.
    fn quickest_image(&self, unit: Unit) -> Unit {
        let (n, white) = (self.n, self.white_rows(unit));
        let slower =
            if 2 * white.count_ones() as usize >= n { white } else { white ^ units::all(n) };
        let mirrors =
            n.is_multiple_of(2) && spread(slower & unit.rows) < spread(slower & !unit.rows);
        if mirrors { Unit { rows: unit.rows ^ units::all(n), ..unit } } else { unit }
    }
}

impl Division for Colours {
    /// There are none if the colours alone show that there is no solution.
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
}

/// The sum of the distances between all pairs of `rows`.
fn spread(rows: u32) -> u32 {
    let (all, mut above, mut sum) = (rows.count_ones(), 0, 0);
    for row in 0..u32::BITS - rows.leading_zeros() {
        above += rows >> row & 1;
        // So many pairs span the gap below this row.
        sum += above * (all - above);
    }
    sum
}

/// Grows with the number of squares that other queens are likely to leave in a half row. Filling
/// the tightest rows first keeps a search narrow, and central rows have the longest diagonals.
fn freedom(n: usize, row: usize, half: HalfRow) -> usize {
    half.allowed.count_ones() as usize * (5 * n / 2 + (2 * row).abs_diff(n - 1))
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
        let (n, unit) = (self.colours.n, self.colours.units.get(unit));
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
