//! Proofs by prices, in integers.
//!
//! Eleven rows that share ten columns, or ten diagonals, take a search exponential time to rule
//! out. Prices prove it at once. Suppose that each line has a price, negative only if the line
//! needs a queen. A square *costs* the prices of its four lines, and suppose that no live square costs
//! less than 0. The queens of a solution use every needy line and no line twice, so together they
//! cost at most the *total* of all prices. Therefore:
//!
//! - No solution has a queen on a square that costs more than the total.
//! - If the total is negative, there is no solution.
//!
//! A [`Proof`] makes such prices out of any proposed numbers. Poor proposals prove nothing, and no
//! proposal can prove anything false.

use super::grid::{Cell, Grid};

/// A proof counts in these parts of a proposed price.
const PARTS: f32 = 128.0;

/// A limit on the number of queens above the main diagonal. It is priced like one more line, which
/// passes through all the squares there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Quota {
    /// 1 for at most `bound` queens, -1 for at least `bound`, and 0 for no limit.
    pub(super) sign: i32,
    pub(super) bound: i32,
}

impl Quota {
    /// The two quotas of which each number of queens meets exactly one.
    pub(super) fn either_side_of(queens: f32) -> [Self; 2] {
        let bound = queens as i32;
        [Self { sign: 1, bound }, Self { sign: -1, bound: bound + 1 }]
    }

    pub(super) fn allows(self, queens_above: i32) -> bool {
        self.sign * (queens_above - self.bound) <= 0
    }
}

/// Proposed prices for one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Prices {
    /// The price of each line, by the grid's numbers.
    pub(super) lines: Vec<f32>,
    pub(super) quota: Quota,
    pub(super) quota_price: f32,
}

impl Prices {
    pub(super) fn prove(&self, grid: &Grid) -> Proof<1> {
        Proof::new(grid, |line| [self.lines[line]], [self.quota], [self.quota_price])
    }
}

/// Prices that obey the rules, in each of `N` lanes. They hold for the solutions that meet the
/// lane's quota.
pub(super) struct Proof<const N: usize> {
    /// The price of each line. That of a difference above the main diagonal includes the quota's.
    prices: Vec<[i32; N]>,
    total: [i64; N],
}

impl<const N: usize> Proof<N> {
    /// Rounds the `proposed` price of each live line, and then raises each row's price until none of
    /// the row's squares costs less than 0. Every needy line must have a live square.
    #[inline(always)]
    pub(super) fn new(
        grid: &Grid,
        proposed: impl Fn(usize) -> [f32; N],
        quotas: [Quota; N],
        quota_prices: [f32; N],
    ) -> Self {
        let rows = grid.directions[0].clone();
        let placed_above = grid.count_above(grid.queens());
        let mut prices = vec![[0; N]; grid.line_count()];
        let mut surcharge = [0; N];
        let mut total = [0; N];
        for (lane, Quota { sign, bound }) in quotas.into_iter().enumerate() {
            surcharge[lane] = sign * rounded(quota_prices[lane]).max(0);
            total[lane] = i64::from(surcharge[lane]) * i64::from(bound - placed_above);
        }

        for line in grid.live_lines() {
            let floor = if grid.is_needy(line) { i32::MIN } else { 0 };
            let proposed = proposed(line);
            let price = &mut prices[line];
            for lane in 0..N {
                price[lane] = rounded(proposed[lane]).max(floor);
            }
            if !rows.contains(&line) {
                (0..N).for_each(|lane| total[lane] += i64::from(price[lane]));
            }
            if grid.is_above(line) {
                (0..N).for_each(|lane| price[lane] += surcharge[lane]);
            }
        }

        for cell in grid.live() {
            let [row, column, sum, difference] = cell.lines();
            let [column, sum, difference] = [prices[column], prices[sum], prices[difference]];
            let row = &mut prices[row];
            for lane in 0..N {
                row[lane] = row[lane].max(-(column[lane] + sum[lane] + difference[lane]));
            }
        }
        for price in &prices[rows] {
            (0..N).for_each(|lane| total[lane] += i64::from(price[lane]));
        }
        Self { prices, total }
    }

    /// What the prices leave to spend, with a `queen` on a live square or without. If that is
    /// negative, there is no such solution. The sign is exact.
    #[inline]
    pub(super) fn slack(&self, lane: usize, queen: Option<Cell>) -> f32 {
        let cost = queen.map_or(0, |queen| self.whole_cost(lane, queen));
        (self.total[lane] - i64::from(cost)) as f32 / PARTS
    }

    /// The cost of a live square, in the units of the proposals.
    #[inline]
    pub(super) fn cost(&self, lane: usize, cell: Cell) -> f32 {
        self.whole_cost(lane, cell) as f32 / PARTS
    }

    #[inline]
    fn whole_cost(&self, lane: usize, cell: Cell) -> i32 {
        let [row, column, sum, difference] = cell.lines();
        let price = |line: usize| self.prices[line][lane];
        price(row) + price(column) + price(sum) + price(difference)
    }
}

/// `price` in parts, within a range in which no cost overflows.
#[inline(always)]
fn rounded(price: f32) -> i32 {
    const LIMIT: i32 = 1 << 22;
    // In floats near this one, the last bit is worth one part. Unlike a cast, this way of rounding
    // compiles to vectors.
    const OFFSET: f32 = 3.0 * LIMIT as f32 / PARTS;
    (price + OFFSET).to_bits().wrapping_sub(OFFSET.to_bits()).cast_signed().clamp(-LIMIT, LIMIT)
}
