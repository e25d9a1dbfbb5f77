//! The careful choice of a queen: the relaxation tries out some, before the search places one.
//!
//! 1. A position that has no prices yet lets them *settle*, for up to a thousand rounds.
//! 2. The settled shares may put 12½ queens above the main diagonal. The search is then *split* into
//!    one for 12 or fewer, and one for 13 or more, if both together look smaller than the whole. That is
//!    so wherever the diagonals near the main one are taken, as they are on the way to a least board.
//! 3. The prices rule out the squares that cost too much, and rank the rows and columns.
//! 4. The squares of the best few lines are *probed*, sixteen at a time: each gets a queen in one lane
//!    of the relaxation. Those that are refuted are ruled out.
//! 5. The search branches on the probed line whose queens leave the least to search. Each of those
//!    queens takes the prices of her lane down with her.

use std::mem;

use itertools::Itertools;

use super::grid::{Cell, Grid};
use super::plan::Move;
use super::prices::{Prices, Proof, Quota};
use super::relaxation::Relaxation;
use super::scaling::{log, power};
use crate::bits::sorted_by;
use crate::rng::Rng;
use crate::simd::{Kernel, MAX_LANES};

/// The rounds before each check of the prices. A probe gets one check: more rounds refute more
/// queens, but each round fewer.
const ROUNDS: u32 = 16;

/// Prices have settled once no lane's entropy moves by this much from one check to the next, or
/// after this many rounds. Stopping too soon can make the search below a hundred times as large.
const SETTLED_CHANGE: f32 = 0.03;
const MAX_ROUNDS: u32 = 1024;

/// The size of a search grows about as 2 to the power of this times its entropy.
const SIZE_PER_BIT: f32 = 0.3;

/// A search is split if both sides together look less than this many times as large. Endgames know no
/// quota, so a split that refutes little has them all played twice.
const MAX_SPLIT_SIZE: f32 = 0.8;

/// A random choice adds up to this much to the entropy of each alternative.
const NOISE: f32 = 2.0;

/// Probing is *effective* while fewer than this share of recent probes survive. The latest sixteen
/// have this weight in that share.
const MAX_SURVIVORS: f32 = 0.7;
const LATEST_WEIGHT: f32 = 0.25;

/// The share of survivors is lowered by this much for each position that goes without probes. More finds out
/// sooner that probes would pay, and wastes more of them where they do not.
const FORGIVEN: f32 = 0.0015;

/// The positions above the current one are forgotten past about this many lines in all. Each line
/// costs up to 128 bytes, and a forgotten position must settle again.
const REMEMBERED_LINES: usize = 1 << 15;

/// What is known of the grid's position, and of those that led to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    current: Knowledge,
    /// For each of the grid's marks, what is known of the position that the search will go back to.
    earlier: Vec<Knowledge>,
    relaxation: Relaxation,
    /// What the relaxation is at work on, and its entropies at the last check.
    trial: Option<(Purpose, Vec<Option<f32>>)>,
    /// The share of recent probes that were not refuted.
    survivors: f32,
}

/// What is known of one position.
#[derive(Clone, Debug, Default)]
struct Knowledge {
    /// Until the prices have settled, here or above, they have no lines.
    prices: Prices,
    entropy: f32,
    /// The live squares that have been probed, and what a queen on each would leave.
    probes: Vec<(Cell, Knowledge)>,
}

#[derive(Clone, Copy, Debug)]
enum Purpose {
    Settle,
    Split,
    Probe,
}

impl Lookahead {
    /// Whether a trial is under way, which must [go on](Self::go_on) before the grid changes.
    pub(super) fn is_busy(&self) -> bool {
        self.trial.is_some()
    }

    pub(super) fn has_prices(&self) -> bool {
        !self.current.prices.lines.is_empty()
    }

    /// The quota of this side of the search.
    pub(super) fn quota(&self) -> Quota {
        self.current.prices.quota
    }

    /// Whether enough of the recent probes were refuted for probing to pay, even on small positions.
    pub(super) fn is_effective(&self) -> bool {
        self.survivors < MAX_SURVIVORS
    }

    /// Notes that a position has gone without probes. In time, they get another try.
    pub(super) fn pass(&mut self) {
        self.survivors -= FORGIVEN;
    }

    /// Follows the grid, on which `queen` is being placed.
    pub(super) fn enter(&mut self, grid: &Grid, queen: Cell) {
        let Knowledge { prices, entropy, probes } = &mut self.current;
        let below = match probes.iter().position(|(probed, _)| probed.id == queen.id) {
            Some(at) => probes.swap_remove(at).1,
            None => Knowledge { prices: prices.clone(), entropy: *entropy, probes: Vec::new() },
        };
        self.earlier.push(mem::replace(&mut self.current, below));
        let remembered = 1 + REMEMBERED_LINES / grid.line_count();
        if let Some(old) = self.earlier.iter_mut().nth_back(remembered) {
            old.prices.lines = Vec::new();
            old.probes = Vec::new();
        }
    }

    /// Follows the grid, which has gone back to its latest mark.
    pub(super) fn leave(&mut self) {
        self.current = self.earlier.pop().expect("each mark has its knowledge");
    }

    /// Takes one short step, in a position in which every needy line has a choice of squares. A
    /// position that `is_small` is left to an endgame. With `random`, likely queens come in a random order.
    pub(super) fn advise(
        &mut self,
        grid: &mut Grid,
        is_small: bool,
        random: Option<&mut Rng>,
        work: &mut u64,
    ) -> Move {
        if !self.has_prices() {
            self.current.prices.lines = vec![0.0; grid.line_count()];
            return self.start_trial(Purpose::Settle, grid, 1);
        }
        if let Some(line) = self.current.best_probed_line(grid) {
            let probes = self.current.probes.iter().filter(|(queen, _)| queen.is_on(line));
            return Move::Place(likeliest(probes, |(_, below)| below.entropy, random).0);
        }

        *work += grid.live().len() as u64 / 2;
        let proof = self.current.prices.prove(grid);
        let is_too_dear = |cell: Cell| proof.slack(0, Some(cell)) < 0.0;
        if grid.live().iter().any(|&cell| is_too_dear(cell)) {
            grid.rule_out(is_too_dear);
            self.current.probes.retain(|&(queen, _)| !is_too_dear(queen));
            return Move::Wait;
        }
        let lines = ranked_lines(grid, &proof);
        if is_small {
            return Move::Finish(lines);
        }
        let queens = self.current.next_probes(grid, &proof, &lines);
        self.start_trial(Purpose::Probe, grid, queens.len());
        for (lane, queen) in queens.into_iter().enumerate() {
            self.relaxation.assume_queen(grid, lane, queen);
        }
        Move::Wait
    }

    fn start_trial(&mut self, trial: Purpose, grid: &Grid, lanes: usize) -> Move {
        self.relaxation.start(grid, &self.current.prices, lanes);
        self.trial = Some((trial, vec![Some(f32::MAX); lanes]));
        Move::Wait
    }

    /// Does one round of the relaxation, and acts on the outcome if that was the trial's last.
    pub(super) fn go_on(
        &mut self,
        grid: &mut Grid,
        random: Option<&mut Rng>,
        work: &mut u64,
    ) -> Move {
        let rounds = self.relaxation.scale(Kernel::best(), work);
        let Some((trial, before)) = self.trial.take_if(|_| rounds.is_multiple_of(ROUNDS)) else {
            return Move::Wait;
        };
        let entropies = self.relaxation.check(Kernel::best(), grid, work);
        let mut changes =
            entropies.iter().zip(before).filter_map(|(&now, then)| Some(now? - then?));
        let is_settled =
            rounds >= MAX_ROUNDS || changes.all(|change| change.abs() < SETTLED_CHANGE);
        match trial {
            Purpose::Probe => self.keep_probes(grid, &entropies),
            Purpose::Settle if is_settled => self.keep_prices(grid, entropies[0]),
            Purpose::Split if is_settled => self.split(grid, &entropies, random),
            Purpose::Settle | Purpose::Split => {
                self.trial = Some((trial, entropies));
                Move::Wait
            }
        }
    }

    fn knowledge(&self, lane: usize, entropy: f32) -> Knowledge {
        Knowledge { prices: self.relaxation.prices(lane), entropy, probes: Vec::new() }
    }

    /// Takes the prices that have settled, and tries a split unless there has been one.
    fn keep_prices(&mut self, grid: &Grid, entropy: Option<f32>) -> Move {
        let Some(entropy) = entropy else { return Move::GiveUp };
        self.current = self.knowledge(0, entropy);
        if self.quota() == Quota::default() {
            let sides = Quota::either_side_of(self.relaxation.queens_above(grid));
            self.start_trial(Purpose::Split, grid, sides.len());
            for (lane, quota) in sides.into_iter().enumerate() {
                self.relaxation.assume_quota(lane, quota);
            }
        }
        Move::Wait
    }

    /// Goes on with the likelier side of a split, if the split pays. A mark leads back to the other.
    fn split(&mut self, grid: &mut Grid, sides: &[Option<f32>], random: Option<&mut Rng>) -> Move {
        let sides = sides.iter().enumerate();
        let mut sides =
            sides.filter_map(|(lane, &entropy)| Some(self.knowledge(lane, entropy?))).collect_vec();
        if sides.is_empty() {
            return Move::GiveUp;
        }
        if sides.iter().map(|side| self.current.size_of(side)).sum::<f32>() < MAX_SPLIT_SIZE {
            let first =
                likeliest(0..sides.len(), |&side| sides[side].entropy * SIZE_PER_BIT, random);
            self.current = sides.remove(first);
            if let Some(other) = sides.pop() {
                self.earlier.push(other);
                grid.mark(None);
            }
        }
        Move::Wait
    }

    /// Rules out the queens that were refuted, and keeps the knowledge of the others.
    fn keep_probes(&mut self, grid: &mut Grid, entropies: &[Option<f32>]) -> Move {
        let mut refuted = Vec::new();
        for (lane, &entropy) in entropies.iter().enumerate() {
            let queen = self.relaxation.queen(lane).expect("each lane of a probe has a queen");
            match entropy {
                Some(entropy) => self.current.probes.push((queen, self.knowledge(lane, entropy))),
                None => refuted.push(queen.id),
            }
        }
        let survivors = 1.0 - refuted.len() as f32 / entropies.len() as f32;
        self.survivors += (survivors - self.survivors) * LATEST_WEIGHT;
        if !refuted.is_empty() {
            grid.rule_out(|cell| refuted.contains(&cell.id));
        }
        Move::Wait
    }
}

impl Knowledge {
    /// The size of the search of `part`, as a share of the search of this position.
    fn size_of(&self, part: &Self) -> f32 {
        power((SIZE_PER_BIT * (part.entropy - self.entropy)).min(64.0))
    }

    /// Of the lines that have all their squares probed, or a whole vector of them, the one with the
    /// smallest search.
    fn best_probed_line(&self, grid: &Grid) -> Option<usize> {
        let mut tallies = vec![(0, 0.0f32); grid.directions[1].end];
        for (queen, below) in &self.probes {
            for &line in &queen.lines()[..2] {
                tallies[line].0 += 1;
                tallies[line].1 += self.size_of(below);
            }
        }
        let is_probed = |&line: &usize| tallies[line].0 >= grid.count(line).min(MAX_LANES as u32);
        // Positive floats are in the order of their bits.
        grid.needy_lines().filter(is_probed).min_by_key(|&line| tallies[line].1.to_bits())
    }

    /// A vector's worth of the squares that are yet to be probed: line by line, and the cheapest first.
    fn next_probes(&self, grid: &Grid, proof: &Proof<1>, lines: &[usize]) -> Vec<Cell> {
        let mut queens = self.probes.iter().map(|&(queen, _)| queen).collect_vec();
        let end = queens.len() + MAX_LANES;
        for &line in lines {
            let is_new = |cell: &Cell| queens.iter().all(|queen| queen.id != cell.id);
            let cells = grid.live_on(line).filter(is_new).collect_vec();
            let order = sorted_by(0..cells.len(), |at| proof.cost(0, cells[at]).to_bits());
            queens.extend(order.into_iter().map(|at| cells[at]));
            if queens.len() >= end {
                break;
            }
        }
        queens.truncate(end);
        queens.split_off(self.probes.len())
    }
}

/// The needy lines, with the smallest search first, as far as prices tell. A queen who has a share s
/// takes away about −log₂ s of the entropy.
fn ranked_lines(grid: &Grid, proof: &Proof<1>) -> Vec<usize> {
    let costs = grid.live().iter().map(|&cell| proof.cost(0, cell)).collect_vec();
    let mut row_totals = vec![0.0; grid.directions[0].end];
    for (cell, &cost) in grid.live().iter().zip(&costs) {
        row_totals[cell.lines()[0]] += power(-cost);
    }
    let mut sizes = vec![0.0f32; grid.directions[1].end];
    for (cell, &cost) in grid.live().iter().zip(&costs) {
        let [row, column, ..] = cell.lines();
        let size = power(SIZE_PER_BIT * (-cost - log(row_totals[row])));
        sizes[row] += size;
        sizes[column] += size;
    }
    sorted_by(grid.needy_lines(), |line| sizes[line].to_bits())
}

/// The alternative with the most `entropy`, to which `random` adds noise.
fn likeliest<T>(
    alternatives: impl Iterator<Item = T>,
    entropy: impl Fn(&T) -> f32,
    mut random: Option<&mut Rng>,
) -> T {
    let mut noise = || random.as_mut().map_or(0.0, |rng| NOISE * rng.below(256) as f32 / 256.0);
    let scored = alternatives.map(|alternative| (entropy(&alternative) + noise(), alternative));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is an alternative").1
}
