//! Local search over listed squares: a line takes its cheapest square, and evicts the attackers.
//!
//! Each time that a line takes a square is a *turn*. A queen costs more to evict the more turns her
//! row and column have had. That breaks cycles, and if the search fails, the lines with the most
//! turns are the likeliest to be at fault.

use std::collections::VecDeque;

use itertools::Itertools;

use super::tight::TightLines;
use crate::bits::sorted_by;
use crate::board::{Numbering, Square};
use crate::lazy::pause;
use crate::rng::Rng;

/// What the evictions have come to.
pub(super) enum Seating {
    /// Queens for all tight lines, from the top row down.
    Seated(Vec<Square>),
    /// All tight lines, with those that have had the most turns first.
    Failed { most_evicted: Vec<usize> },
}

/// Seats a queen on every tight line, unless that takes a look at more than `budget` squares. No
/// tight line may be without squares.
///
/// A queen's cost rises by one for every `pace` turns. A quick rise finds the lines at fault sooner,
/// and a slow one keeps a long search from evicting many cheap queens to spare a dear one.
pub(super) async fn seat(tight: &TightLines, budget: u64, pace: u32, rng: &mut Rng) -> Seating {
    let lines = tight.lines.keys().copied();
    let mut seats = Seats::new(tight.size);
    // The number of turns of each row and column.
    let mut turns = vec![0_u32; 2 * tight.size];
    // Every tight line with no queen is in this queue. The tightest lines go first.
    let tightest_first = sorted_by(lines.clone(), |line| tight.lines[&line].len() as u32);
    let mut waiting = VecDeque::from(tightest_first);
    let mut looks = 0;
    while let Some(line) = waiting.pop_front() {
        if looks > budget {
            return Seating::Failed { most_evicted: sorted_by(lines, |line| !turns[line]) };
        }
        if seats.queen_on(line).is_some() {
            continue;
        }
        turns[line] += 1;
        let queen = seats.cheapest(&tight.lines[&line], &mut looks, rng);
        let taken = seats.numbering.through(queen);
        for line in taken {
            if let Some(evicted) = seats.queen_on(line) {
                seats.set(evicted, 0);
                let [row, column, ..] = seats.numbering.through(evicted);
                waiting.extend([row, column].iter().filter(|line| tight.lines.contains_key(line)));
            }
        }
        let [row, column, ..] = taken;
        seats.set(queen, (turns[row] + turns[column]).div_ceil(pace));
        pause().await;
    }
    let queens = lines.filter_map(|line| seats.queen_on(line));
    Seating::Seated(queens.sorted_unstable().dedup().collect())
}

/// The queens that are seated, none of which attacks another.
struct Seats {
    numbering: Numbering,
    /// What it costs to clear each line. That is nothing exactly if the line has no queen.
    costs: Vec<u32>,
    /// The row and the column of the queen on each line that has one.
    queens: Vec<[u32; 2]>,
}

impl Seats {
    fn new(size: usize) -> Self {
        let numbering = Numbering::new(size);
        Self { numbering, costs: vec![0; numbering.len()], queens: vec![[0; 2]; numbering.len()] }
    }

    fn queen_on(&self, line: usize) -> Option<Square> {
        (self.costs[line] > 0).then(|| {
            let [row, column] = self.queens[line];
            Square { row: row as usize, column: column as usize }
        })
    }

    /// Sets what it costs to evict `queen`. A cost of nothing takes her off the board.
    fn set(&mut self, queen: Square, cost: u32) {
        for line in self.numbering.through(queen) {
            self.costs[line] = cost;
            self.queens[line] = [queen.row as u32, queen.column as u32];
        }
    }

    /// The one of `squares` whose attackers cost least to evict. Adds the number of squares that it
    /// has looked at to `looks`.
    fn cheapest(&self, squares: &[Square], looks: &mut u64, rng: &mut Rng) -> Square {
        // Starting at random breaks ties.
        let (before, after) = squares.split_at(rng.below(squares.len()));
        let mut cheapest = after[0];
        let mut least = u32::MAX;
        for &square in after.iter().chain(before) {
            *looks += 1;
            let lines = self.numbering.through(square);
            let cost = lines.into_iter().map(|line| self.costs[line]).sum();
            if cost == 0 {
                return square;
            }
            if cost < least {
                cheapest = square;
                least = cost;
            }
        }
        cheapest
    }
}
