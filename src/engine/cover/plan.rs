//! Which line to branch on, and which of its squares to try first.

use super::grid::{Cell, Grid};
use super::relaxation::Relaxation;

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
        // By line: what it adds to the scarcity of a square, the rest of its squares' scarcity, and
        // a guess at the size of the search that branches on it.
        let [mut shares, mut totals, mut sizes] = [(); 3].map(|()| vec![0.0; grid.line_count()]);
        for line in grid.needy_lines() {
            let spare = (grid.count(line) - 1) as f32;
            shares[line] = 1.0 / (spare * spare);
        }
        let scarcity = |cell: Cell| shares[cell.lines()[0]] + shares[cell.lines()[1]];
        for &cell in grid.live() {
            let scarcity = scarcity(cell);
            cell.lines().into_iter().for_each(|line| totals[line] += scarcity - shares[line]);
        }
        // Her own square is in the totals, but she does not attack it.
        let total = |cell: Cell| cell.lines().into_iter().map(|line| totals[line]).sum::<f32>();
        let impact = |cell| LEAST_IMPACT + total(cell) - 3.0 * scarcity(cell);
        for &cell in grid.live() {
            let ([row, column, ..], impact) = (cell.lines(), impact(cell));
            sizes[row] += 1.0 / (impact * impact);
            sizes[column] += 1.0 / (impact * impact);
        }
        // Positive floats are in the order of their bits.
        Self::new(
            grid,
            |line| sizes[line].to_bits(),
            |cell| match relaxation {
                Some(relaxation) => !(relaxation.share(cell) as f32).to_bits(),
                None => impact(cell).to_bits(),
            },
        )
    }

    /// The least by each key goes first.
    fn new(grid: &Grid, line_key: impl Fn(usize) -> u32, cell_key: impl Fn(Cell) -> u32) -> Self {
        let mut lines: Vec<_> = grid.needy_lines().collect();
        lines.sort_by_key(|&line| line_key(line));
        let queen = grid.live_on(lines[0]).min_by_key(|&cell| cell_key(cell));
        Self { queen: queen.expect("every needy line has squares"), lines }
    }
}
