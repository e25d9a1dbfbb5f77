//! What a position would allow if queens could be cut into fractions, under sixteen assumptions at once.
//!
//! Each lane of a vector assumes one more queen, or a quota. Rounds of [`scaling`](super::scaling)
//! then look for prices that refute the assumption. Floats only propose those prices, and a
//! [`Proof`] checks them in integers. An assumed queen needs no rule of her own there: her lines are
//! given so high a price that the rest of their squares cannot matter.
//!
//! A lane that is not refuted tells its *entropy*, which is a bound on log₂ of its number of solutions.
//! The bound is far too high, but it tells the larger searches from the smaller.

use super::grid::{Cell, Grid};
use super::prices::{Prices, Proof, Quota};
use super::scaling::{CLOSED, MAX_PRICE, Priced, Scaling};
use crate::simd::{Floats, Job, Kernel, MAX_LANES, Simd};

/// A round over this many squares and lines is one unit of work.
const SCALED_PER_WORK: u64 = 4;

/// Setting up and checking the prices costs about as much as this many rounds.
const ROUNDS_PER_CHECK: u64 = 8;

/// The search for prices in one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Relaxation {
    scaling: Scaling,
    /// What each lane assumes.
    queens: [Option<Cell>; MAX_LANES],
    quotas: [Quota; MAX_LANES],
}

impl Relaxation {
    /// Starts so many `lanes` from `prices`. Every needy line of the grid must have a live square.
    pub(super) fn start(&mut self, grid: &Grid, prices: &Prices, lanes: usize) {
        let scaling = &mut self.scaling;
        scaling.lanes = lanes;
        scaling.rounds = 0;
        scaling.lines.resize(grid.line_count(), Priced::default());
        scaling.squares.resize(grid.live().len(), [0; 3]);
        scaling.rows.clear();
        scaling.crossing.clear();

        // For each row, where its next square goes.
        let mut places = vec![0; grid.directions[0].end];
        let mut end = 0;
        for line in grid.live_lines() {
            let floor = if grid.is_needy(line) { -MAX_PRICE } else { 0.0 };
            if let Some(place) = places.get_mut(line) {
                // A proof raises the price of a row to what its squares need.
                scaling.lines[line] = Priced::new(-CLOSED, floor);
                *place = end;
                end += grid.count(line) as usize;
                scaling.rows.push((line, *place..end));
            } else {
                scaling.lines[line] = Priced::new(prices.lines[line], floor);
                scaling.crossing.push(line);
            }
        }
        for cell in grid.live() {
            let [row, column, sum, difference] = cell.lines();
            scaling.squares[places[row]] = [column as u32, sum as u32, difference as u32];
            places[row] += 1;
        }
        let longest = scaling.rows.iter().map(|(_, squares)| squares.len()).max();
        scaling.shares.resize(longest.unwrap_or(0), Floats::default());
        scaling.first_above = scaling.crossing.partition_point(|&line| !grid.is_above(line));

        scaling.quota = Priced::new(prices.quota_price, 0.0);
        scaling.sign = Floats::splat(prices.quota.sign as f32);
        scaling.bound =
            Floats::splat((prices.quota.bound - grid.count_above(grid.queens())) as f32);
        self.quotas = [prices.quota; MAX_LANES];
        self.queens = [None; MAX_LANES];
    }

    pub(super) fn assume_queen(&mut self, grid: &Grid, lane: usize, queen: Cell) {
        self.queens[lane] = Some(queen);
        self.scaling.bound.0[lane] -= grid.count_above([queen]) as f32;
        for line in queen.lines() {
            let Priced { price, trail, floor, .. } = &mut self.scaling.lines[line];
            [price.0[lane], trail.0[lane], floor.0[lane]] = [CLOSED; 3];
        }
    }

    pub(super) fn assume_quota(&mut self, lane: usize, quota: Quota) {
        self.scaling.sign.0[lane] = quota.sign as f32;
        self.scaling.bound.0[lane] += (quota.bound - self.quotas[lane].bound) as f32;
        self.quotas[lane] = quota;
    }

    /// Does one more round, and returns how many there have been.
    pub(super) fn scale(&mut self, kernel: Kernel, work: &mut u64) -> u32 {
        kernel.run(&mut self.scaling);
        *work += self.work_of_round();
        self.scaling.rounds
    }

    /// The entropy of each lane, or `None` where the prices prove that it has no solution.
    pub(super) fn check(&self, kernel: Kernel, grid: &Grid, work: &mut u64) -> Vec<Option<f32>> {
        *work += ROUNDS_PER_CHECK * self.work_of_round();
        let proof = kernel.run(Proving(self, grid));
        let entropy = |lane: usize| {
            let slack = proof.slack(lane, self.queens[lane]);
            (slack >= 0.0).then(|| slack + self.scaling.spread.0[lane])
        };
        (0..self.scaling.lanes).map(entropy).collect()
    }

    fn work_of_round(&self) -> u64 {
        (self.scaling.squares.len() + self.scaling.crossing.len()) as u64 / SCALED_PER_WORK
    }

    /// The queen that a lane assumes.
    pub(super) fn queen(&self, lane: usize) -> Option<Cell> {
        self.queens[lane]
    }

    /// How many queens the first lane puts above the main diagonal, with those on the grid.
    pub(super) fn queens_above(&self, grid: &Grid) -> f32 {
        self.scaling.above.0[0] + grid.count_above(grid.queens()) as f32
    }

    /// The prices that a lane has come to. Those of lines with no live square mean nothing.
    pub(super) fn prices(&self, lane: usize) -> Prices {
        Prices {
            lines: self.scaling.lines.iter().map(|line| line.price.0[lane]).collect(),
            quota: self.quotas[lane],
            quota_price: self.scaling.quota.price.0[lane],
        }
    }
}

/// The proof for all lanes. It is the same plain loop on every kernel, which only lets the compiler
/// use its wider vectors.
struct Proving<'a>(&'a Relaxation, &'a Grid);

impl Job for Proving<'_> {
    type Output = Proof<MAX_LANES>;

    #[inline(always)]
    fn scalar(self) -> Self::Output {
        let Self(Relaxation { scaling, quotas, .. }, grid) = self;
        Proof::new(grid, |line| scaling.lines[line].price.0, *quotas, scaling.quota.price.0)
    }

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Self::Output {
        self.scalar()
    }
}
