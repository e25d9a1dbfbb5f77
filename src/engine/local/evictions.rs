//! Local search over listed squares: a line takes its cheapest square, and evicts the attackers.
//!
//! A queen costs more to evict the more turns her row and column have had. That breaks cycles, and
//! if the search fails, the lines with most turns are the likeliest to be at fault.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;

use super::tight::TightLines;
use crate::board::Square;
use crate::parallel::{Cancelled, Effort};
use crate::rng::Rng;

/// A suspended search for a queen on each tight line.
#[derive(Clone, Debug)]
pub(super) struct Evictions {
    /// By line: its queen's place among the listed squares, and her cost. Both are 0 if it is free.
    queens: Vec<[u32; 2]>,
    /// By row and column, how often it has taken a square.
    turns: Vec<u32>,
    /// Holds every tight line that is free. The tightest go first.
    waiting: VecDeque<usize>,
    /// How many squares have been looked at.
    work: u64,
}

impl Evictions {
    pub(super) fn new(tight: &TightLines) -> Self {
        let by_length = tight.lines.iter().sorted_by_key(|(_, squares)| squares.len());
        let waiting = by_length.map(|(&line, _)| line).collect();
        let (queens, turns) = (vec![[0; 2]; 6 * tight.size], vec![0; 2 * tight.size]);
        Self { queens, turns, waiting, work: 0 }
    }

    /// The queens, or past the `budget`, the lines with the most evicted first. None may be empty.
    pub(super) fn advance(
        &mut self,
        tight: &TightLines,
        budget: u64,
        rng: &mut Rng,
        effort: Effort<'_>,
    ) -> Result<Result<Vec<Square>, Vec<usize>>, Cancelled> {
        let lines = tight.lines.keys().copied();
        while let Some(line) = self.waiting.pop_front() {
            if self.work > budget {
                return Ok(Err(lines.sorted_by_key(|&line| Reverse(self.turns[line])).collect()));
            }
            if self.queens[line][1] == 0 {
                let place = self.cheapest(tight, line, rng);
                self.turns[line] += 1;
                self.seat(tight, place);
            }
            effort.check()?;
        }
        let queens = lines.map(|line| tight.listing.squares[self.queens[line][0] as usize]);
        Ok(Ok(queens.sorted_unstable().dedup().collect()))
    }

    /// Starting at random breaks ties.
    fn cheapest(&mut self, tight: &TightLines, line: usize, rng: &mut Rng) -> usize {
        let places = &tight.lines[&line];
        let first = places.start + rng.below(places.len());
        let (mut least, mut cheapest) = (u32::MAX, first);
        for place in (first..places.end).chain(places.start..first) {
            let lines = tight.through(tight.listing.squares[place]);
            let cost = lines.into_iter().map(|line| self.queens[line][1]).sum();
            self.work += 1;
            if cost < least {
                (least, cheapest) = (cost, place);
            }
            if cost == 0 {
                break;
            }
        }
        cheapest
    }

    fn seat(&mut self, tight: &TightLines, place: usize) {
        let lines_of = |place: usize| tight.through(tight.listing.squares[place]);
        let lines = lines_of(place);
        for line in lines {
            let [evicted, cost] = self.queens[line];
            if cost > 0 {
                let freed = lines_of(evicted as usize);
                freed.into_iter().for_each(|line| self.queens[line] = [0; 2]);
                self.waiting
                    .extend(freed[..2].iter().filter(|line| tight.lines.contains_key(line)));
            }
        }
        let cost = self.turns[lines[0]] + self.turns[lines[1]];
        lines.into_iter().for_each(|line| self.queens[line] = [place as u32, cost]);
    }
}
