//! Which line to branch on, and which of its squares to try first.

use super::grid::{Cell, Grid};
use super::impact::Impacts;
use super::relaxation::Relaxation;

/// How to go on from a position in which every needy line has a choice of squares.
#[derive(Debug)]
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

    /// The gentlest square of the line that promises the smallest search.
    pub(super) fn careful(grid: &Grid) -> Self {
        let impacts = Impacts::new(grid);
        let sizes = impacts.search_sizes(grid);
        Self::new(grid, |line| rank(sizes[line]), |cell| rank(impacts.of(cell)))
    }

    /// The same line, and its square with the largest share of a fractional queen.
    pub(super) fn thorough(grid: &Grid, relaxation: &Relaxation) -> Self {
        let sizes = Impacts::new(grid).search_sizes(grid);
        Self::new(grid, |line| rank(sizes[line]), |cell| !rank(relaxation.share(cell) as f32))
    }

    /// The least by each key goes first.
    fn new(grid: &Grid, line_key: impl Fn(usize) -> u32, cell_key: impl Fn(Cell) -> u32) -> Self {
        let mut lines: Vec<_> = grid.needy_lines().collect();
        lines.sort_by_key(|&line| line_key(line));
        let queen = grid.live_on(lines[0]).min_by_key(|&cell| cell_key(cell));
        Self { queen: queen.expect("every needy line has squares"), lines }
    }
}

/// Positive floats are in the order of their bits.
fn rank(positive: f32) -> u32 {
    positive.to_bits()
}
