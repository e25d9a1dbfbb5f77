//! Which line to branch on, and which of its squares to try first.

use super::grid::{Cell, Grid};
use super::relaxation::Relaxation;
use crate::bits::sorted_by;

/// The impact of a queen that attacks nothing. Less trusts the look-ahead more, and more makes it
/// a plain count of each line's squares.
const LEAST_IMPACT: f32 = 0.5;

/// How to go on from a position in which every needy line has a choice of squares.
pub(super) struct Plan {
    /// The needy lines, with the best to branch on first.
    pub(super) lines: Vec<usize>,
    /// The square of that line that is likeliest to lead to a solution.
    pub(super) queen: Cell,
}

impl Plan {
    /// The first square of the shortest line.
    pub(super) fn hasty(grid: &Grid) -> Self {
        Self::new(grid, |line| grid.count(line), |cell| cell.id)
    }

    /// A square is *scarce* if its row or column has few others. A queen's *impact* is the scarcity
    /// of all that she attacks, and the greater it is, the sooner the search below her ends. So this
    /// takes the line whose squares all have most. There it takes the square with the largest share
    /// of a queen in the `relaxation`, or else the one that has least impact.
    ///
    /// Every operation here is one that IEEE 754 rounds alike on all machines.
    pub(super) fn careful(grid: &Grid, relaxation: Option<&Relaxation>) -> Self {
        let mut tallies = vec![Tally::default(); grid.line_count()];
        for line in grid.needy_lines() {
            let spare = (grid.count(line) - 1) as f32;
            tallies[line].scarcity = 1.0 / (spare * spare);
        }
        for cell in grid.live() {
            let scarcity = tallies[cell.lines()[0]].scarcity + tallies[cell.lines()[1]].scarcity;
            for line in cell.lines() {
                tallies[line].rest += scarcity - tallies[line].scarcity;
            }
        }
        let impact = |tallies: &[Tally], cell: Cell| {
            let [a, b, c, d] = cell.lines();
            let total = tallies[a].rest + tallies[b].rest + tallies[c].rest + tallies[d].rest;
            // Her own square is in the total, but she does not attack it.
            LEAST_IMPACT + total - 3.0 * (tallies[a].scarcity + tallies[b].scarcity)
        };
        for &cell in grid.live() {
            let ([row, column, ..], impact) = (cell.lines(), impact(&tallies, cell));
            tallies[row].size += 1.0 / (impact * impact);
            tallies[column].size += 1.0 / (impact * impact);
        }
        // Positive floats are in the order of their bits.
        let cell_key = |cell| match relaxation {
            Some(relaxation) => !(relaxation.share(cell) as f32).to_bits(),
            None => impact(&tallies, cell).to_bits(),
        };
        Self::new(grid, |line| tallies[line].size.to_bits(), cell_key)
    }

    /// The least by each key goes first.
    fn new(grid: &Grid, line_key: impl Fn(usize) -> u32, cell_key: impl Fn(Cell) -> u32) -> Self {
        let lines = sorted_by(grid.needy_lines(), line_key);
        let queen = grid.live_on(lines[0]).min_by_key(|&cell| cell_key(cell));
        Self { queen: queen.expect("every needy line has squares"), lines }
    }
}

/// What a careful plan knows of a line.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// What it adds to the scarcity of each of its squares, and the rest of their scarcity.
    scarcity: f32,
    rest: f32,
    /// A guess at the size of the search that branches on it.
    size: f32,
}
