//! Local search over listed squares: a line takes its cheapest square, and evicts the attackers.
//!
//! A queen costs more to evict the more turns her row and column have had. That breaks cycles, and
//! if the search fails, the lines with most turns are the likeliest to be at fault.

use std::collections::VecDeque;

use itertools::Itertools;

use super::tight::TightLines;
use crate::bits::sorted_by;
use crate::board::Square;
use crate::lazy::pause;
use crate::rng::Rng;

/// Queens for all tight lines, none of which is empty. If that takes a look at more than `budget`
/// squares, the lines instead, with the most evicted first.
pub(super) async fn seat(
    tight: &TightLines,
    budget: u64,
    rng: &mut Rng,
) -> Result<Vec<Square>, Vec<usize>> {
    // By line: its queen, what she costs (0 if it is free), and how often it has taken a square.
    let mut queens = vec![(0, 0); 6 * tight.size];
    let (mut costs, mut turns) = (vec![0; 6 * tight.size], vec![0_u32; 2 * tight.size]);
    let (lines, mut looks) = (tight.lines.keys().copied(), 0);
    // Holds every tight line that is free. The tightest go first.
    let mut waiting = VecDeque::from(sorted_by(lines.clone(), |l| tight.lines[&l].len() as u32));
    while let Some(line) = waiting.pop_front() {
        if looks > budget {
            return Err(sorted_by(lines, |line| !turns[line]));
        }
        if costs[line] > 0 {
            continue;
        }
        // Starting at random breaks ties.
        let squares = &tight.lines[&line];
        let (before, after) = squares.split_at(rng.below(squares.len()));
        let (mut least, mut queen) = (u32::MAX, after[0]);
        for &square in after.iter().chain(before) {
            let cost = tight.through(square).into_iter().map(|line| costs[line]).sum();
            looks += 1;
            if cost < least {
                (least, queen) = (cost, square);
            }
            if cost == 0 {
                break;
            }
        }
        turns[line] += 1;
        let taken = tight.through(queen);
        for line in taken {
            if costs[line] > 0 {
                let freed = tight.through(queens[line].into());
                freed.iter().for_each(|&line| costs[line] = 0);
                waiting.extend(freed[..2].iter().filter(|line| tight.lines.contains_key(line)));
            }
            queens[line] = (queen.row, queen.column);
            costs[line] = turns[taken[0]] + turns[taken[1]];
        }
        pause().await;
    }
    Ok(lines.map(|line| Square::from(queens[line])).sorted_unstable().dedup().collect())
}
