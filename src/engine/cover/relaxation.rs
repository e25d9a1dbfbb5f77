//! Dead ends that would be dead even if queens could be cut into fractions.
//!
//! Eleven rows that share ten columns, or ten diagonals, take a search exponential time to rule
//! out. Prices prove it at once. Suppose that each line has a price, negative only if the line
//! needs a queen, and that the four lines of every live square cost 0 or more. The queens of a
//! solution use every needy line and no line twice, so all the prices together come to 0 or more.
//! If they come to less, there is no solution.
//!
//! Sinkhorn's scaling finds such prices. Each line has a weight, and each square a *share* of a
//! queen: the product of its lines' weights. The weights are scaled until every needy line holds
//! one queen, and no line more. Where that cannot be done they drift apart, and their logarithms
//! are the prices. Floating point only proposes them: they are checked in integers.

use super::grid::{Cell, Grid};
use crate::rng::Rng;

/// How many rounds of scaling come between two checks of the prices, which cost about one round.
const ROUNDS: usize = 4;

/// A check is progress if it lowers the sum of the prices by one part in this many.
const PROGRESS: i64 = 16;

/// How many checks in a row may show no progress, just after a position was proved dead. Otherwise
/// one such check ends the scaling. More finds closer proofs, and spends longer where there is none.
const PATIENCE: u32 = 16;

/// Weights stay within this factor of 1, so that a product of four is an ordinary `f64`.
const MAX_WEIGHT: f64 = 1e60;

/// A random draw tells shares apart down to one part in this many of a queen.
const DRAW_PRECISION: f64 = 65_536.0;

/// The scaling of one position after another.
#[derive(Clone, Debug, Default)]
pub(super) struct Relaxation {
    /// The weight of each line. Weights are kept for the next position, which is much like this one.
    weights: Vec<f64>,
    /// Whether the last position was proved dead.
    has_refuted: bool,
    /// The share of each live square.
    shares: Vec<f64>,
    /// How many times a direction has been scaled for this position.
    steps: usize,
    /// The sum of the prices at the last check that showed progress.
    best_total: Option<i64>,
    /// The number of checks since then.
    stalls: u32,
}

/// What the relaxation makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The prices prove that it has no solution.
    Dead,
    /// The prices have stopped falling, so only a search can tell.
    Possible,
}

impl Relaxation {
    /// Starts on a position in which every needy line has a square.
    pub(super) fn start(&mut self, grid: &Grid) {
        if self.has_refuted || self.weights.is_empty() {
            // Weights that have drifted apart are a bad start for the next position.
            self.weights = vec![1.0; grid.line_count()];
        }
        self.shares = grid.live().iter().map(|&cell| self.share(cell)).collect();
        self.steps = 0;
        self.best_total = None;
        self.stalls = 0;
    }

    /// Scales one direction, and adds the cost to `work`. Only the last step gives a verdict.
    pub(super) fn step(&mut self, grid: &Grid, work: &mut u64) -> Option<Verdict> {
        self.scale(grid, self.steps % 4);
        self.steps += 1;
        if !self.steps.is_multiple_of(4 * ROUNDS) {
            return None;
        }
        *work += self.shares.len() as u64;
        let total = self.total_price(grid);
        if total < 0 {
            self.has_refuted = true;
            return Some(Verdict::Dead);
        }
        if self.best_total.is_none_or(|best| total < best - best / PROGRESS) {
            self.best_total = Some(total);
            self.stalls = 0;
            return None;
        }
        self.stalls += 1;
        if self.has_refuted && self.stalls < PATIENCE {
            return None;
        }
        self.has_refuted = false;
        Some(Verdict::Possible)
    }

    /// A random live square of a row or column. Each is as likely as its share of a queen, which is
    /// a guess at the part of all solutions that use the square.
    pub(super) fn draw(&self, grid: &Grid, line: usize, rng: &mut Rng) -> Cell {
        let tickets = |cell| 1 + (self.share(cell).min(1.0) * DRAW_PRECISION) as usize;
        let winner = rng.below(grid.live_on(line).map(tickets).sum());
        let mut dealt = 0;
        let drawn = grid.live_on(line).find(|&cell| {
            dealt += tickets(cell);
            dealt > winner
        });
        drawn.expect("some square holds the winning ticket")
    }

    /// How much of a queen stands on `cell`, in the position that was last found possible.
    pub(super) fn share(&self, cell: Cell) -> f64 {
        cell.lines().into_iter().map(|line| self.weights[line]).product()
    }

    /// Brings the lines of one direction toward one queen each.
    fn scale(&mut self, grid: &Grid, direction: usize) {
        let lines = grid.directions[direction].clone();
        let index = |cell: &Cell| cell.lines()[direction] - lines.start;
        let mut loads = vec![0.0f64; lines.len()];
        for (cell, share) in grid.live().iter().zip(&self.shares) {
            loads[index(cell)] += share;
        }
        // Each load is replaced by the factor by which its line's weight has changed.
        let mut factors = loads;
        for (line, factor) in lines.clone().zip(&mut factors).filter(|(_, load)| **load > 0.0) {
            let load = *factor;
            let old = self.weights[line];
            let most = if grid.is_needy(line) { MAX_WEIGHT } else { 1.0 };
            // Overshooting, by the power 3/2, takes fewer rounds to settle.
            self.weights[line] = (old / (load * load.sqrt())).clamp(1.0 / MAX_WEIGHT, most);
            *factor = self.weights[line] / old;
        }
        for (cell, share) in grid.live().iter().zip(&mut self.shares) {
            *share *= factors[index(cell)];
        }
    }

    /// The sum of prices that obey the rules, whatever the weights are: columns and diagonals are
    /// priced by their weights, and each row just high enough for its cheapest square.
    fn total_price(&self, grid: &Grid) -> i64 {
        let rows = &grid.directions[0];
        let price = |line| {
            // A row starts as low as it may, and the loop below raises it.
            let proposed = if rows.contains(&line) { i64::MIN } else { -log(self.weights[line]) };
            match (grid.is_needy(line), grid.count(line)) {
                (true, _) => proposed,
                (false, 0) => 0,
                (false, _) => proposed.max(0),
            }
        };
        let mut prices: Vec<_> = (0..grid.line_count()).map(price).collect();
        for cell in grid.live() {
            let [row, column, sum, difference] = cell.lines();
            prices[row] = prices[row].max(-(prices[column] + prices[sum] + prices[difference]));
        }
        prices.iter().sum()
    }
}

/// About 2²³ log₂ `weight`: a float's bits are linear between powers of two, and a parabola
/// bends them into place.
fn log(weight: f64) -> i64 {
    const ONE: i64 = 1 << 23;
    let linear = (weight.to_bits() as i64 - 1f64.to_bits() as i64) >> (52 - 23);
    let fraction = linear.rem_euclid(ONE);
    linear + fraction * (ONE - fraction) / ONE * 26 / 75
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::{Square, squares};
    use crate::{lazy, reference};

    #[test]
    fn the_relaxation_refutes_many_dead_positions_and_no_live_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let lines = (0..8).collect_vec();
        let solutions = reference::by_backtracking(8).collect_vec();
        let mut refuted = 0;
        for _ in 0..1000 {
            let all = iproduct!(0..8, 0..8).map(|(row, column)| Square { row, column });
            let open = all.filter(|_| rng.bool()).collect_vec();
            let grid = lazy::finish(Grid::new(8, &lines, &lines, open.clone()));
            let mut relaxation = Relaxation::default();
            relaxation.start(&grid);
            if grid.needy_lines().all(|line| grid.count(line) > 0)
                && (0..).find_map(|_| relaxation.step(&grid, &mut 0)) == Some(Verdict::Dead)
            {
                refuted += 1;
                assert!(!solutions.iter().any(|s| squares(s).all(|queen| open.contains(&queen))));
            }
        }
        assert!(refuted > 100, "only {refuted} were refuted");
    }
}
