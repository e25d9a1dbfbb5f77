//! An estimate of the time of a count, from random descents of its searches.
//!
//! Knuth's estimator follows one random path down a tree. The product of the numbers of children
//! along the path, down to a level, is on average the number of nodes on that level.

use fastrand::Rng;

use super::{Colours, Lists};
use crate::kernel::colours::{EVEN, HalfRow, ODD};

/// The units that are sampled, and the descents of each colour in each. More are steadier and slower.
const SAMPLED_UNITS: u64 = 16;
const DESCENTS: u64 = 4;

/// Nanoseconds on one AVX2 core: for a unit, for a pair of words, and for a node of a search.
const UNIT_TIME: f64 = 1000.0;
const CELL_TIME: f64 = 0.3;
const NODE_TIME: f64 = 0.5;

impl Colours {
    /// About how many nanoseconds the whole count takes on one AVX2 core. It is always the same.
    pub(crate) fn cost(&self) -> f64 {
        let (mut rng, mut lists) = (Rng::with_seed(0), Lists::default());
        let sampled = self.units().min(SAMPLED_UNITS);
        let mut time = 0.0;
        for unit in 0..sampled {
            let product = self.product(self.units.get(unit), &mut lists);
            let [even_words, odd_words] = product.words;
            let descents = DESCENTS * SAMPLED_UNITS / sampled;
            let mut nodes = 0.0;
            for _ in 0..descents {
                let Some(word) = rng.choice(odd_words) else { break };
                for (rows, odd) in product.rows.into_iter().zip(word.columns) {
                    nodes += descend(rows, [self.open[EVEN], odd.into()], &mut rng);
                }
            }
            let word_time =
                CELL_TIME * even_words.len() as f64 + NODE_TIME * nodes / descents as f64;
            time += UNIT_TIME + word_time * odd_words.len() as f64;
        }
        time * self.units() as f64 / sampled.max(1) as f64
    }
}

/// Estimates the nodes of a search that fills `rows` from the `vacant` columns of each parity.
fn descend(rows: &[HalfRow], mut vacant: [u32; 2], rng: &mut Rng) -> f64 {
    let _ = ODD;
    let (mut taken, mut level, mut nodes) = ([0_u32; 2], 1.0, 0.0);
    for row in rows {
        let [sum, difference] = row.diagonals;
        let mut safe =
            row.allowed & vacant[row.parity] & !(taken[0] >> sum | taken[1] >> difference);
        if safe == 0 {
            break;
        }
        level *= f64::from(safe.count_ones());
        nodes += level;
        for _ in 0..rng.u32(..safe.count_ones()) {
            safe &= safe - 1;
        }
        let queen = 1 << safe.trailing_zeros();
        vacant[row.parity] ^= queen;
        taken = [taken[0] | queen << sum, taken[1] | queen << difference];
    }
    nodes
}
