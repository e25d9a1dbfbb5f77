//! An estimate of the time of a count, from random descents of its searches.
//!
//! Knuth's estimator follows one random path down a tree. The product of the numbers of children
//! along the path, down to a level, is on average the number of nodes on that level.

use super::product::{EVEN, HalfRow, Product};
use super::{Colours, Lists};
use crate::rng::Rng;

/// The units that are sampled. More units make the estimate steadier, and slower.
const SAMPLED_UNITS: u64 = 24;

/// The descents of each colour, shared among the sampled units.
const DESCENTS: u64 = 96;

/// Nanoseconds for each unit, and for each pair of words.
const UNIT_TIME: f64 = 1000.0;
const CELL_TIME: f64 = 2.0;

/// Nanoseconds to list the placements on an odd word, for each open row.
const WORD_TIME: f64 = 6.5;

/// Nanoseconds for a node of a search, and more for each row that it has left.
const NODE_TIME: f64 = 0.33;
const ROW_TIME: f64 = 0.05;

/// The time that a colour takes as bit planes, over that of its search.
const PLANES_SHARE: f64 = 0.6;

impl Colours {
    /// About how many nanoseconds the whole count takes on one AVX2 core, to within a factor
    /// of two. The same problem always gets the same estimate.
    pub(crate) fn cost(&self) -> f64 {
        let mut rng = Rng::new(0);
        let mut lists = Lists::default();
        let sampled = self.units.len().min(SAMPLED_UNITS);
        let time = |unit| {
            let product = self.product(self.unit(unit), &mut lists);
            let [even_words, odd_words] = product.words.map(|words| words.len() as f64);
            let descents = DESCENTS / sampled;
            let searches: f64 = (0..descents).map(|_| search_time(&product, &mut rng)).sum();
            let fixed = WORD_TIME * self.open_rows() as f64 + CELL_TIME * even_words;
            UNIT_TIME + odd_words * (fixed + searches / descents as f64)
        };
        (0..sampled).map(time).sum::<f64>() * self.units.len() as f64 / sampled.max(1) as f64
    }
}

/// Estimates the time that both colours take for a random odd word.
fn search_time(product: &Product<'_>, rng: &mut Rng) -> f64 {
    let [_, odd_words] = product.words;
    let Some(word) = odd_words.get(rng.below(odd_words.len().max(1))) else { return 0.0 };
    let time = |colour: usize| {
        let vacant = [product.open[EVEN], word.columns[colour].into()];
        let share = if product.planes[colour] { PLANES_SHARE } else { 1.0 };
        share * descend(product.rows[colour], vacant, rng)
    };
    [0, 1].map(time).iter().sum()
}

/// Estimates the time of a search that fills `rows` from the `vacant` columns of each parity.
fn descend(mut rows: &[HalfRow], mut vacant: [u32; 2], rng: &mut Rng) -> f64 {
    let mut taken = [0_u32; 2];
    let mut nodes = 1.0;
    let mut time = 0.0;
    while let [row, later @ ..] = rows {
        let safe = |row: &HalfRow| {
            let [sum, difference] = row.diagonals;
            row.allowed & vacant[row.parity] & !(taken[0] >> sum | taken[1] >> difference)
        };
        if rows.iter().any(|row| safe(row) == 0) {
            break;
        }
        let mut squares = safe(row);
        nodes *= f64::from(squares.count_ones());
        time += nodes * (NODE_TIME + ROW_TIME * rows.len() as f64);
        for _ in 0..rng.below(squares.count_ones() as usize) {
            squares &= squares - 1;
        }
        let queen = 1 << squares.trailing_zeros();
        vacant[row.parity] ^= queen;
        taken = [0, 1].map(|i| taken[i] | queen << row.diagonals[i]);
        rows = later;
    }
    time
}
