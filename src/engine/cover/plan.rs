//! Which line to branch on, and which of its squares to try first.

use super::grid::{Cell, Grid};
use super::relaxation::Relaxation;
use crate::bits::sorted_by;
use crate::rng::Rng;

/// The impact of a queen that attacks nothing. Less trusts the look-ahead more, and more makes a
/// careful plan a plain count of each line's squares.
const LEAST_IMPACT: f32 = 0.5;

/// A random choice adds a number below this to the crowd of each square. More gives solutions that
/// are more varied, and finds them later.
const NOISE: usize = 8;

/// Which square of a line a hasty plan tries first.
#[derive(Clone, Debug)]
pub(super) enum SquareOrder {
    /// The earliest in the search's list of squares, which keeps solutions nearly in that order.
    Earliest,
    /// The square with the least *crowd*, which is the number of live squares on its four lines.
    LeastCrowded,
    /// A random square, which is likelier the less crowded it is.
    Random(Rng),
}

/// How to go on from a position in which every needy line has a choice of squares.
pub(super) struct Plan {
    /// The needy lines, with the best to branch on first.
    pub(super) lines: Vec<usize>,
    /// The square of the first line that is to be tried first.
    pub(super) queen: Cell,
}

/// What a careful plan knows of a line.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// What this line adds to the scarcity of each of its squares.
    scarcity: f32,
    /// The scarcity that other lines add to this line's squares, summed over the squares.
    crossing: f32,
    /// A guess at the size of the search that branches on this line.
    size: f32,
}

impl Plan {
    /// The shortest line, and the square of that line that `square_order` prefers.
    pub(super) fn hasty(grid: &Grid, square_order: &mut SquareOrder) -> Self {
        let crowd = |cell: Cell| cell.lines().into_iter().map(|line| grid.count(line)).sum::<u32>();
        let cell_key = |cell: Cell| match square_order {
            SquareOrder::Earliest => cell.id,
            SquareOrder::LeastCrowded => crowd(cell),
            SquareOrder::Random(rng) => crowd(cell) + rng.below(NOISE) as u32,
        };
        Self::new(grid, |line| grid.count(line), cell_key)
    }

    /// The line that promises the smallest search, and its square that is likeliest to succeed.
    ///
    /// A square is *scarce* if its row or column has few other squares. A queen's *impact* is the
    /// scarcity of all that she attacks, and the greater her impact, the sooner the search below her
    /// ends. So the best line is one whose squares all have great impact. The best square there has
    /// the largest share of a queen in the `relaxation`, or without that, the least impact.
    ///
    /// Every operation here is one that IEEE 754 rounds alike on all machines.
    pub(super) fn careful(grid: &Grid, relaxation: Option<&Relaxation>) -> Self {
        let mut tallies = vec![Tally::default(); grid.line_count()];
        for line in grid.needy_lines() {
            let spare = (grid.count(line) - 1) as f32;
            tallies[line].scarcity = 1.0 / (spare * spare);
        }
        for cell in grid.live() {
            let [row, column, ..] = cell.lines();
            let scarcity = tallies[row].scarcity + tallies[column].scarcity;
            for line in cell.lines() {
                tallies[line].crossing += scarcity - tallies[line].scarcity;
            }
        }
        for &cell in grid.live() {
            let [row, column, ..] = cell.lines();
            let impact = impact(&tallies, cell);
            tallies[row].size += 1.0 / (impact * impact);
            tallies[column].size += 1.0 / (impact * impact);
        }
        // Positive floats are in the order of their bits, and `!` reverses that order.
        let cell_key = |cell| match relaxation {
            Some(relaxation) => !(relaxation.share(cell) as f32).to_bits(),
            None => impact(&tallies, cell).to_bits(),
        };
        Self::new(grid, |line| tallies[line].size.to_bits(), cell_key)
    }

    /// The plan that takes the line with the least key, and the square of it with the least key.
    fn new(
        grid: &Grid,
        line_key: impl Fn(usize) -> u32,
        mut cell_key: impl FnMut(Cell) -> u32,
    ) -> Self {
        let lines = sorted_by(grid.needy_lines(), line_key);
        let queen = grid.live_on(lines[0]).min_by_key(|&cell| cell_key(cell));
        Self { queen: queen.expect("every needy line has squares"), lines }
    }
}

/// The scarcity of the squares that a queen on `cell` would attack.
#[inline]
fn impact(tallies: &[Tally], cell: Cell) -> f32 {
    let [row, column, sum, difference] = cell.lines();
    let crossing = |line: usize| tallies[line].crossing;
    let total = crossing(row) + crossing(column) + crossing(sum) + crossing(difference);
    // Her own square is in the total three times, but she does not attack it.
    LEAST_IMPACT + total - 3.0 * (tallies[row].scarcity + tallies[column].scarcity)
}
