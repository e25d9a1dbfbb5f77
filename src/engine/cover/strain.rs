//! Where to branch: a look ahead, in one pass, at what each square would do to the others.
//!
//! A square is *precious* if its row or column has few others. A queen's *strain* is the
//! preciousness of all that she attacks. The more she strains the position, the sooner the search
//! below her ends, so the line to branch on is the one whose squares all strain it most. Every
//! operation here is one that IEEE 754 rounds alike on all machines.

use super::grid::{Cell, Grid};

/// The strain of a queen that attacks nothing. Less trusts the look-ahead more, and more makes it
/// a plain count of each line's squares.
const LEAST_STRAIN: f32 = 0.5;

/// The strain of each live square of a grid.
#[derive(Debug)]
pub(super) struct Strains {
    /// What a square's being on each line adds to its preciousness.
    scarcity: Vec<f32>,
    /// The preciousness of each line's squares, apart from what that line adds.
    burden: Vec<f32>,
}

impl Strains {
    /// Every needy line of `grid` must have two squares or more.
    pub(super) fn new(grid: &Grid) -> Self {
        let mut scarcity = vec![0.0; grid.line_count()];
        for line in grid.needy_lines() {
            let spare = (grid.count(line) - 1) as f32;
            scarcity[line] = 1.0 / (spare * spare);
        }
        let mut strains = Self { scarcity, burden: vec![0.0; grid.line_count()] };
        for &cell in grid.live() {
            let preciousness = strains.preciousness(cell);
            for line in cell.lines() {
                strains.burden[line] += preciousness - strains.scarcity[line];
            }
        }
        strains
    }

    /// The strain of a queen on `cell`.
    pub(super) fn of(&self, cell: Cell) -> f32 {
        let burden: f32 = cell.lines().into_iter().map(|line| self.burden[line]).sum();
        // Her own square is among the burdens, but she does not attack it.
        LEAST_STRAIN + burden - 3.0 * self.preciousness(cell)
    }

    /// For each row and column, a guess at the relative size of the search that branches on it.
    pub(super) fn search_sizes(&self, grid: &Grid) -> Vec<f32> {
        let mut sizes = vec![0.0; grid.line_count()];
        for &cell in grid.live() {
            let ([row, column, ..], strain) = (cell.lines(), self.of(cell));
            let size = 1.0 / (strain * strain);
            sizes[row] += size;
            sizes[column] += size;
        }
        sizes
    }

    fn preciousness(&self, cell: Cell) -> f32 {
        let [row, column, ..] = cell.lines();
        self.scarcity[row] + self.scarcity[column]
    }
}
