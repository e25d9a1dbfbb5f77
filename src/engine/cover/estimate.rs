//! Knuth's estimate of the size of a search.
//!
//! A *descent* follows one random path down through the shortest lines, and supposes that every
//! node has as many children as the node of its depth on that path. The mean of many descents tends
//! to the number of nodes. It knows nothing of the proofs that cut a real search short.

use super::Cover;
use super::grid::Grid;
use crate::rng::Rng;

/// An estimate takes about one part in this many of the work that it foresees. More is rougher.
const ESTIMATE_SHARE: f64 = 512.0;

/// The fewest and the most descents in an estimate.
const MIN_DESCENTS: u32 = 4;
const MAX_DESCENTS: u32 = 256;

/// No search of this many nodes ever ends, so an estimate need not tell larger searches apart.
const ENDLESS: f64 = 1e30;

impl Cover {
    /// Roughly the work of the whole search, which must not have begun.
    pub(super) fn estimate(self) -> f64 {
        let mut grid = self.grid;
        let mut rng = Rng::new(0);
        let work_of_descent = grid.live().len() as f64;
        let mut total = 0.0;
        for descents in 1..=MAX_DESCENTS {
            total += descend(&mut grid, &mut rng);
            if total > ENDLESS {
                return ENDLESS;
            }
            let mean = total / f64::from(descents);
            let spent = f64::from(descents) * work_of_descent;
            if descents >= MIN_DESCENTS && spent * ESTIMATE_SHARE >= mean {
                return mean;
            }
            grid.clear();
        }
        total / f64::from(MAX_DESCENTS)
    }
}

/// The number of nodes that one descent suggests. The descent's queens stay on the grid.
fn descend(grid: &mut Grid, rng: &mut Rng) -> f64 {
    let mut breadth = 1.0;
    let mut nodes = 0.0;
    while nodes <= ENDLESS
        && let Some(line) = grid.needy_lines().min_by_key(|&line| grid.count(line))
        && grid.count(line) > 0
    {
        breadth *= f64::from(grid.count(line));
        nodes += breadth;
        let queen = grid.live_on(line).nth(rng.below(grid.count(line) as usize));
        grid.mark(queen);
    }
    nodes
}
