//! One round of the search for prices, in vectors and in plain loops.
//!
//! Each row shares out one queen among its squares, in proportion to 2^−cost. The *load* of a column
//! or diagonal is the sum of its squares' shares. A round moves all prices, and weighs the loads anew.
//!
//! ```text
//! for each column and diagonal:  price += STEP × (load − 1)
//! for each row:                  share = 2^−cost / (the row's sum of 2^−cost)
//! ```
//!
//! That is gradient descent. Where a fractional solution exists, the loads settle on one. Where none
//! does, the prices drift apart, until their total is negative. Three things make this quicker:
//!
//! 1. Prices have momentum (Nesterov's), which is dropped when it runs against the loads.
//! 2. On a tight position, descent is slowest in the direction of the prices themselves. So they are
//!    also all multiplied by one factor, which grows with the pull of the loads in that direction.
//! 3. Powers and logarithms are rough, and come from the bits of floats.
//!
//! Each lane has prices of its own. The scalar twin does the same arithmetic in the same order, so
//! all kernels agree to the last bit.

use std::iter::zip;
use std::ops::Range;

use crate::simd::{Floats, Job, Simd};

/// A step takes no price further from 0 than this, which keeps floats finite and exact enough.
pub(super) const MAX_PRICE: f32 = 2048.0;

/// A line that is held at this price is *closed*: its squares get no share.
pub(super) const CLOSED: f32 = 8.0 * MAX_PRICE;

/// The rise of a price for each queen of overload. Much more, and prices swing ever wider.
const STEP: f32 = 0.86;

/// The rise of the quota's price for each queen of overload, times the number of rows.
const QUOTA_STEP: f32 = 2.0;

/// A line's overload counts up to this many queens, so that a poor start does not overshoot.
const MAX_OVERLOAD: f32 = 4.0;

/// The part of its last move that a price keeps.
const MOMENTUM: f32 = 0.9;

/// The growth of all prices for each unit of pull per row.
const GROWTH: f32 = 0.15;

/// The most growth in the first round. The limit halves in [`GROWTH_ROUNDS`], and goes on falling.
/// Prices that grow faster than they settle lose their shape, and collapse.
const MAX_GROWTH: f32 = 0.04;
const GROWTH_ROUNDS: f32 = 8.0;

const ZERO: Floats = Floats::splat(0.0);

/// A line or the quota.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Priced {
    pub(super) price: Floats,
    /// The price before momentum was added.
    pub(super) trail: Floats,
    /// The least price. It is negative only for a needy line.
    pub(super) floor: Floats,
    /// What the line adds to the cost of its squares.
    cost: Floats,
    /// The line's load less 1. For the quota, it is by how many queens the quota is broken.
    pub(super) overload: Floats,
}

impl Priced {
    pub(super) fn new(price: f32, floor: f32) -> Self {
        let price = Floats::splat(price);
        Self { price, trail: price, floor: Floats::splat(floor), ..Self::default() }
    }

    /// Multiplies the price by `growth`, adds `push`, and then `momentum` times the whole move.
    #[inline(always)]
    fn adjust(&mut self, growth: Floats, push: Floats, momentum: Floats) {
        let moved = (self.price * growth + push).min(Floats::splat(MAX_PRICE)).max(self.floor);
        self.price = (moved + (moved - self.trail) * momentum).max(self.floor);
        self.trail = moved;
    }

    /// The scalar twin of [`Self::adjust`].
    fn adjust_lane(&mut self, lane: usize, growth: f32, push: f32, momentum: f32) {
        let floor = self.floor.0[lane];
        let moved = (self.price.0[lane] * growth + push).min(MAX_PRICE).max(floor);
        self.price.0[lane] = (moved + (moved - self.trail.0[lane]) * momentum).max(floor);
        self.trail.0[lane] = moved;
    }
}

/// A position, and the prices of its lines in each lane.
#[derive(Clone, Debug, Default)]
pub(super) struct Scaling {
    /// The number of lanes in use. The others hold nothing of meaning.
    pub(super) lanes: usize,
    /// Each line, by the grid's numbers. Rounds leave the price of a row as it is.
    pub(super) lines: Vec<Priced>,
    /// The live rows, and where each has its squares in `squares`.
    pub(super) rows: Vec<(usize, Range<usize>)>,
    /// The column, the sum and the difference of each live square.
    pub(super) squares: Vec<[u32; 3]>,
    /// The live columns and diagonals. From `first_above` on, they are above the main diagonal.
    pub(super) crossing: Vec<usize>,
    pub(super) first_above: usize,
    pub(super) quota: Priced,
    /// The quota's sign, and its bound less the queens that are placed already.
    pub(super) sign: Floats,
    pub(super) bound: Floats,
    /// The number of rounds so far.
    pub(super) rounds: u32,
    /// The load above the main diagonal.
    pub(super) above: Floats,
    /// The sum over the rows of −log₂ of their largest share.
    pub(super) spread: Floats,
    /// Room for the shares of the longest row.
    pub(super) shares: Vec<Floats>,
}

impl Job for &mut Scaling {
    type Output = ();

    fn scalar(self) {
        for lane in 0..self.lanes {
            self.move_prices_in(lane);
            self.weigh_loads_in(lane);
        }
        self.rounds += 1;
    }

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.move_prices();
        self.weigh_loads();
        self.rounds += 1;
    }
}

impl Scaling {
    /// The factor for all prices, and their momentum. `pull` is the loads' push in the direction of
    /// the prices, and `progress` their push in the direction of the last move.
    #[inline(always)]
    fn pace(&self, pull: f32, progress: f32) -> (f32, f32) {
        let most = MAX_GROWTH * GROWTH_ROUNDS / (GROWTH_ROUNDS + self.rounds as f32);
        let growth = (pull * (GROWTH / self.rows.len() as f32)).clamp(-most, most);
        (1.0 + growth, if progress < 0.0 { 0.0 } else { MOMENTUM })
    }

    /// Moves each price by its line's overload, sets the costs, and clears the loads.
    #[inline(always)]
    fn move_prices(&mut self) {
        let Priced { price, trail, overload, .. } = self.quota;
        let mut pull = price * overload;
        let mut progress = (price - trail) * overload;
        for &line in &self.crossing {
            let Priced { price, trail, overload, .. } = self.lines[line];
            pull += price.map(unless_closed) * overload;
            progress += (price - trail) * overload;
        }
        let growth = pull.zip(progress, |pull, progress| self.pace(pull, progress).0);
        let momentum = pull.zip(progress, |pull, progress| self.pace(pull, progress).1);

        self.quota.adjust(growth, overload * (QUOTA_STEP / self.rows.len() as f32), momentum);
        let surcharge = self.quota.price * self.sign;
        for (at, &line) in self.crossing.iter().enumerate() {
            let line = &mut self.lines[line];
            line.adjust(growth, line.overload.min(Floats::splat(MAX_OVERLOAD)) * STEP, momentum);
            line.cost = if at < self.first_above { line.price } else { line.price + surcharge };
            line.overload = Floats::splat(-1.0);
        }
    }

    /// Shares out each row's queen by the costs, and adds up the loads.
    #[inline(always)]
    fn weigh_loads(&mut self) {
        let lines = &mut self.lines[..];
        let mut spread = ZERO;
        for (row, squares) in &self.rows {
            let squares = &self.squares[squares.clone()];
            let shares = &mut self.shares[..squares.len()];
            let idle = lines[*row].floor.map(idle_cost);
            let mut least = idle;
            for (&[column, sum, difference], cost) in zip(squares, &mut *shares) {
                *cost = lines[column as usize].cost
                    + lines[sum as usize].cost
                    + lines[difference as usize].cost;
                least = least.min(*cost);
            }
            let mut total = (least - idle).map(power);
            for share in &mut *shares {
                *share = (least - *share).map(power);
                total += *share;
            }
            spread += total.map(log);
            let scale = Floats::splat(1.0) / total;
            for (square, &share) in zip(squares, &*shares) {
                for &line in square {
                    lines[line as usize].overload += share * scale;
                }
            }
        }
        self.spread = spread;
        self.above = ZERO;
        for &line in &self.crossing[self.first_above..] {
            self.above += lines[line].overload + 1.0;
        }
        self.quota.overload = (self.above - self.bound) * self.sign;
    }

    /// The scalar twin of [`Self::move_prices`], for one lane.
    fn move_prices_in(&mut self, lane: usize) {
        let overload = self.quota.overload.0[lane];
        let mut pull = self.quota.price.0[lane] * overload;
        let mut progress = (self.quota.price.0[lane] - self.quota.trail.0[lane]) * overload;
        for &line in &self.crossing {
            let Priced { price, trail, overload, .. } = &self.lines[line];
            pull += unless_closed(price.0[lane]) * overload.0[lane];
            progress += (price.0[lane] - trail.0[lane]) * overload.0[lane];
        }
        let (growth, momentum) = self.pace(pull, progress);

        let push = overload * (QUOTA_STEP / self.rows.len() as f32);
        self.quota.adjust_lane(lane, growth, push, momentum);
        let surcharge = self.quota.price.0[lane] * self.sign.0[lane];
        for (at, &line) in self.crossing.iter().enumerate() {
            let line = &mut self.lines[line];
            let push = line.overload.0[lane].min(MAX_OVERLOAD) * STEP;
            line.adjust_lane(lane, growth, push, momentum);
            let price = line.price.0[lane];
            line.cost.0[lane] = if at < self.first_above { price } else { price + surcharge };
            line.overload.0[lane] = -1.0;
        }
    }

    /// The scalar twin of [`Self::weigh_loads`], for one lane. Unoptimised, its `while` loops are
    /// several times as quick as iterators.
    fn weigh_loads_in(&mut self, lane: usize) {
        let lines = &mut self.lines[..];
        let squares = &self.squares[..];
        let shares = &mut self.shares[..];
        let mut spread = 0.0;
        for &(row, Range { start, end }) in &self.rows {
            let idle = idle_cost(lines[row].floor.0[lane]);
            let mut least = idle;
            let mut at = start;
            while at < end {
                let [column, sum, difference] = squares[at];
                let cost = lines[column as usize].cost.0[lane]
                    + lines[sum as usize].cost.0[lane]
                    + lines[difference as usize].cost.0[lane];
                shares[at - start].0[lane] = cost;
                least = if least < cost { least } else { cost };
                at += 1;
            }
            let mut total = power(least - idle);
            at = start;
            while at < end {
                let share = &mut shares[at - start].0[lane];
                *share = power(least - *share);
                total += *share;
                at += 1;
            }
            spread += log(total);
            at = start;
            while at < end {
                let share = shares[at - start].0[lane] * (1.0 / total);
                let [column, sum, difference] = squares[at];
                lines[column as usize].overload.0[lane] += share;
                lines[sum as usize].overload.0[lane] += share;
                lines[difference as usize].overload.0[lane] += share;
                at += 1;
            }
        }
        let above = self.crossing[self.first_above..].iter();
        let above = above.fold(0.0, |above, &line| above + (lines[line].overload.0[lane] + 1.0));
        self.spread.0[lane] = spread;
        self.above.0[lane] = above;
        self.quota.overload.0[lane] = (above - self.bound.0[lane]) * self.sign.0[lane];
    }
}

/// The price of an open line, and 0 for a closed one, whose price is out of play.
#[inline(always)]
fn unless_closed(price: f32) -> f32 {
    if price < CLOSED { price } else { 0.0 }
}

/// The cost of giving no queen to a row with this `floor`: too much if the row is needy, far less than
/// any square if the row is closed, and otherwise 0.
#[inline(always)]
fn idle_cost(floor: f32) -> f32 {
    if floor < 0.0 { 4.0 * CLOSED } else { -floor }
}

/// 2 to the `exponent`, within 7%, and 2⁻⁶³ at least. The exponent must be less than 128.
#[inline(always)]
pub(super) fn power(exponent: f32) -> f32 {
    // A float's exponent is stored with 127 added. In a float from 512 to 1,024, the whole part of
    // the rest is 9 bits to the right of where an exponent is stored.
    let biased = exponent + (512.0 + 127.0);
    let biased = if biased > 512.0 + 64.0 { biased } else { 512.0 + 64.0 };
    f32::from_bits(biased.to_bits() << 9)
}

/// The inverse of [`power`].
#[inline(always)]
pub(super) fn log(value: f32) -> f32 {
    (value.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}
