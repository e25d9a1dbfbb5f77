//! How often each square holds a queen, and how far random boards stray from that. The tests and a
//! benchmark share these.

use itertools::iproduct;
use queens::Problem;

/// A problem that is too slow to count for its draws to be exact.
pub struct Case {
    pub name: &'static str,
    pub problem: Problem,
    /// The [`tally`] of all its solutions, which takes too long to work out in every run.
    pub all: Vec<Vec<u64>>,
}

impl Case {
    fn new(name: &'static str, problem: Problem, stored_tally: &str) -> Self {
        let row = |line: &str| line.split(' ').map(|count| count.parse().unwrap()).collect();
        Self { name, problem, all: stored_tally.lines().map(row).collect() }
    }
}

pub fn cases() -> [Case; 3] {
    [empty_17(), constrained_18(), half_blocked_24()]
}

pub fn empty_17() -> Case {
    Case::new("n = 17", Problem::new(17).unwrap(), include_str!("tallies/empty-17.txt"))
}

pub fn constrained_18() -> Case {
    let mut problem = Problem::new(18).unwrap().queen(17, 5).unwrap();
    for (row, column) in [(10, 9), (12, 16), (14, 3), (15, 14), (16, 8)] {
        problem = problem.block(row, column).unwrap();
    }
    Case::new("n = 18, a queen, 5 blocked", problem, include_str!("tallies/constrained-18.txt"))
}

/// Its squares are picked by a generator that no update of a dependency can change.
pub fn half_blocked_24() -> Case {
    let mut problem = Problem::new(24).unwrap();
    let mut state = 5_u64;
    for (row, column) in iproduct!(0..24, 0..24) {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        if (state >> 33) % 100 >= 48 {
            problem = problem.block(row, column).unwrap();
        }
    }
    Case::new("n = 24, half blocked", problem, include_str!("tallies/half-blocked-24.txt"))
}

/// Boards with a pattern of blocked squares, whose queens have little room to move.
pub fn tight_cases() -> [Case; 8] {
    let thin_cross = |r: usize, c: usize| r == c || (r + c).abs_diff(18) <= 1;
    let cross = |r: usize, c: usize| r.abs_diff(c) <= 1 || (r + c).abs_diff(19) <= 1;
    let corners = |r: usize, c: usize| r.max(c) < 7 || r.min(c) > 12;
    [
        patterned("cross-19", thin_cross, include_str!("tallies/cross-19.txt")),
        band_20(),
        patterned("corners-20", corners, include_str!("tallies/corners-20.txt")),
        patterned("cross-20", cross, include_str!("tallies/cross-20.txt")),
        patterned("fourths-20", |r, c| (r + c) % 4 == 0, include_str!("tallies/fourths-20.txt")),
        patterned("band-21", |r, c| r.abs_diff(c) > 10, include_str!("tallies/band-21.txt")),
        patterned("thirds-22", |r, c| (r + c) % 3 == 0, include_str!("tallies/thirds-22.txt")),
        patterned(
            "stripes-24",
            |r, c| (c + 22 * r) % 24 > 10,
            include_str!("tallies/stripes-24.txt"),
        ),
    ]
}

pub fn band_20() -> Case {
    patterned("band-20", |r, c| r.abs_diff(c) > 10, include_str!("tallies/band-20.txt"))
}

/// The board that has the size of its tally, and is blocked wherever `is_blocked` says.
fn patterned(name: &'static str, is_blocked: fn(usize, usize) -> bool, stored_tally: &str) -> Case {
    let n = stored_tally.lines().count();
    let blocked = iproduct!(0..n, 0..n).filter(|&(r, c)| is_blocked(r, c));
    let problem = blocked.fold(Problem::new(n).unwrap(), |all, (r, c)| all.block(r, c).unwrap());
    Case::new(name, problem, stored_tally)
}

/// For each row and column, how many of `boards` have a queen there.
pub fn tally(n: usize, boards: impl Iterator<Item = Vec<usize>>) -> Vec<Vec<u64>> {
    let mut counts = vec![vec![0; n]; n];
    for board in boards {
        for (row, column) in board.into_iter().enumerate() {
            counts[row][column] += 1;
        }
    }
    counts
}

/// Pearson's statistic over the squares of a board.
#[derive(Debug)]
pub struct ChiSquared {
    pub statistic: f64,
    /// The number of squares that some solutions use and others do not. Uniform draws have a
    /// statistic of this size on average.
    pub squares: f64,
}

impl ChiSquared {
    /// Compares the [`tally`] of some draws with the tally of all solutions.
    pub fn new(drawn: &[Vec<u64>], all: &[Vec<u64>]) -> Self {
        let draws = drawn[0].iter().sum::<u64>() as f64;
        let solutions = all[0].iter().sum::<u64>() as f64;
        let mut result = Self { statistic: 0.0, squares: 0.0 };
        for (&drawn, &all) in drawn.iter().flatten().zip(all.iter().flatten()) {
            let share = all as f64 / solutions;
            let variance = draws * share * (1.0 - share);
            if variance > 0.0 {
                result.statistic += (drawn as f64 - draws * share).powi(2) / variance;
                result.squares += 1.0;
            }
        }
        result
    }

    /// By how many standard deviations the statistic is above its mean, were the squares independent.
    pub fn deviations(&self) -> f64 {
        (self.statistic - self.squares) / (2.0 * self.squares).sqrt()
    }
}

/// The mean share of a board's queens that stand in the middle half of both the rows and the columns.
pub fn centre_share(boards: impl Iterator<Item = Vec<usize>>) -> f64 {
    let mut in_centre = 0;
    let mut queens = 0;
    for board in boards {
        let middle = board.len() / 4..board.len() - board.len() / 4;
        in_centre += board[middle.clone()].iter().filter(|column| middle.contains(column)).count();
        queens += board.len();
    }
    in_centre as f64 / queens as f64
}
