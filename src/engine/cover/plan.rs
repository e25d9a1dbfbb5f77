//! The choices that need no prices: which line to branch on, and which of its squares to try first.

use super::grid::{Cell, Grid};
use crate::bits::sorted_by;
use crate::rng::Rng;

/// The impact of a queen that attacks nothing. Less trusts impacts more, and more makes the choice a
/// plain count of each line's squares.
const LEAST_IMPACT: f32 = 0.5;

/// A random choice adds a number below this to the crowd of each square. More gives solutions that
/// are more varied, and finds them later.
const NOISE: usize = 8;

/// What the search should do next.
pub(super) enum Move {
    /// Think again. Some squares may have been ruled out.
    Wait,
    /// The position has no solution.
    GiveUp,
    Place(Cell),
    /// Play an endgame, with the needy lines in this order.
    Finish(Vec<usize>),
}

/// What is known of a line's scarcity.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// What this line adds to the scarcity of each of its squares.
    scarcity: f32,
    /// The scarcity that other lines add to this line's squares, summed over the squares.
    crossing: f32,
    /// A guess at the size of the search that branches on this line.
    size: f32,
}

/// The only move, if some needy line has one square or none.
pub(super) fn forced(grid: &Grid) -> Option<Move> {
    let without_choice = grid.needy_lines().filter(|&line| grid.count(line) <= 1);
    let line = without_choice.min_by_key(|&line| grid.count(line))?;
    Some(grid.live_on(line).next().map_or(Move::GiveUp, Move::Place))
}

/// Branches on the line with the fewest squares.
///
/// The first square to be tried is the earliest in the search's list, which keeps solutions nearly in
/// that order. With `random`, a square is likelier the less its *crowd*, which is the number of live
/// squares on its four lines.
pub(super) fn hasty(grid: &Grid, is_small: bool, mut random: Option<&mut Rng>) -> Move {
    let mut noise = |most| random.as_mut().map(|rng| rng.below(most) as u32);
    let count_and_noise = |line| grid.count(line) << 8 | noise(1 << 8).unwrap_or(0);
    let lines = sorted_by(grid.needy_lines(), count_and_noise);
    let crowd = |cell: Cell| cell.lines().into_iter().map(|line| grid.count(line)).sum::<u32>();
    follow(grid, lines, is_small, |cell| noise(NOISE).map_or(cell.id, |noise| crowd(cell) + noise))
}

/// Branches on the line whose queens would do the most harm.
///
/// A square is *scarce* if its row or column has few other squares. A queen's *impact* is the
/// scarcity of all that she attacks, and the greater her impact, the sooner the search below her
/// ends. So the best line is one whose squares all have great impact. The square with the least impact
/// there is the likeliest to succeed.
pub(super) fn by_impact(grid: &Grid, is_small: bool) -> Move {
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
    // Positive floats are in the order of their bits.
    let lines = sorted_by(grid.needy_lines(), |line| tallies[line].size.to_bits());
    follow(grid, lines, is_small, |cell| impact(&tallies, cell).to_bits())
}

/// An endgame if the position `is_small`, and otherwise the first line's square with the least key.
fn follow(
    grid: &Grid,
    lines: Vec<usize>,
    is_small: bool,
    mut key: impl FnMut(Cell) -> u32,
) -> Move {
    if is_small {
        return Move::Finish(lines);
    }
    let queen = grid.live_on(lines[0]).min_by_key(|&cell| key(cell));
    Move::Place(queen.expect("every needy line has squares"))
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
