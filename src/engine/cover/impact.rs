//! Where to branch: a look ahead, in one pass, at what each square would do to the others.
//!
//! A square is *scarce* if its row or column has few others. A queen's *impact* is the scarcity of
//! all that she attacks. The greater it is, the sooner the search below her ends, so the line to
//! branch on is the one whose squares all have most. Every operation here is one that IEEE 754
//! rounds alike on all machines.

use super::grid::{Cell, Grid};

/// The impact of a queen that attacks nothing. Less trusts the look-ahead more, and more makes it
/// a plain count of each line's squares.
const LEAST_IMPACT: f32 = 0.5;

/// The impact of each live square of a grid.
#[derive(Debug)]
pub(super) struct Impacts {
    /// What a square's being on each line adds to its scarcity.
    shares: Vec<f32>,
    /// The scarcity of each line's squares, apart from what that line adds.
    totals: Vec<f32>,
}

impl Impacts {
    /// Every needy line of `grid` must have two squares or more.
    pub(super) fn new(grid: &Grid) -> Self {
        let mut shares = vec![0.0; grid.line_count()];
        for line in grid.needy_lines() {
            let spare = (grid.count(line) - 1) as f32;
            shares[line] = 1.0 / (spare * spare);
        }
        let mut impacts = Self { shares, totals: vec![0.0; grid.line_count()] };
        for &cell in grid.live() {
            let scarcity = impacts.scarcity(cell);
            for line in cell.lines() {
                impacts.totals[line] += scarcity - impacts.shares[line];
            }
        }
        impacts
    }

    /// The impact of a queen on `cell`.
    pub(super) fn of(&self, cell: Cell) -> f32 {
        let total: f32 = cell.lines().into_iter().map(|line| self.totals[line]).sum();
        // Her own square is in the totals, but she does not attack it.
        LEAST_IMPACT + total - 3.0 * self.scarcity(cell)
    }

    /// For each row and column, a guess at the relative size of the search that branches on it.
    pub(super) fn search_sizes(&self, grid: &Grid) -> Vec<f32> {
        let mut sizes = vec![0.0; grid.line_count()];
        for &cell in grid.live() {
            let ([row, column, ..], impact) = (cell.lines(), self.of(cell));
            let size = 1.0 / (impact * impact);
            sizes[row] += size;
            sizes[column] += size;
        }
        sizes
    }

    fn scarcity(&self, cell: Cell) -> f32 {
        let [row, column, ..] = cell.lines();
        self.shares[row] + self.shares[column]
    }
}
