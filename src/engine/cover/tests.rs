//! The proofs lose no solution, and every kernel proposes the same prices.

use itertools::{Itertools, iproduct};
use quickcheck::{Gen, QuickCheck};

use super::grid::Grid;
use super::prices::{Prices, Quota};
use super::relaxation::Relaxation;
use super::{Cover, Outcome};
use crate::board::{Square, squares};
use crate::lazy::finish;
use crate::reference;
use crate::simd::{Kernel, MAX_LANES};

/// A small board with few solutions.
struct Tight {
    grid: Grid,
    solutions: Vec<Vec<usize>>,
}

/// Some squares are blocked at random, and so are the diagonals near the main one, as they are on the
/// way to a least board.
fn tight(seed: u64) -> Tight {
    let mut rng = fastrand::Rng::with_seed(seed);
    let n = rng.usize(5..=10);
    let gap = rng.usize(..3);
    let blocked = rng.u8(..100);
    let all = iproduct!(0..n, 0..n).map(|(row, column)| Square { row, column });
    let open = all.filter(|square| square.row.abs_diff(square.column) >= gap);
    let open = open.filter(|_| rng.u8(..) >= blocked).collect_vec();
    let is_open = |board: &Vec<usize>| squares(board).all(|queen| open.contains(&queen));
    let solutions = reference::by_backtracking(n).filter(is_open).collect();
    let lines = (0..n).collect_vec();
    Tight { grid: finish(Grid::new(n, &lines, &lines, open)), solutions }
}

fn has_empty_line(grid: &Grid) -> bool {
    grid.needy_lines().any(|line| grid.count(line) == 0)
}

fn check(property: fn(u64) -> bool) {
    QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).tests(300).quickcheck(property);
}

/// All solutions, by a search that has no haste and no endgame, and so looks ahead at every choice.
/// Also says whether the search was split.
fn by_looking_ahead(grid: Grid) -> (Vec<Vec<usize>>, bool) {
    let mut cover = Cover { haste: None, endgame_squares: 0, ..Cover::on(grid, 0, None) };
    let mut found = Vec::new();
    let mut is_split = false;
    while finish(cover.advance(None)) == Outcome::Solution {
        found.push(cover.queens().sorted().map(|queen| queen.column).collect_vec());
        is_split |= cover.lookahead.quota() != Quota::default();
    }
    (found.into_iter().sorted().collect(), is_split)
}

#[test]
fn looking_ahead_at_every_choice_loses_and_repeats_no_solution() {
    check(|seed| {
        let Tight { grid, solutions } = tight(seed);
        by_looking_ahead(grid).0 == solutions
    });
}

#[test]
fn a_split_search_loses_and_repeats_no_solution() {
    let mut splits = 0;
    for Tight { grid, solutions } in (0..1500).map(tight) {
        let (found, is_split) = by_looking_ahead(grid);
        assert_eq!(found, solutions);
        splits += usize::from(is_split);
    }
    assert!(splits >= 5, "only {splits} searches were split");
}

#[test]
fn no_proposed_prices_rule_out_a_queen_of_a_solution() {
    check(|seed| {
        let Tight { grid, solutions } = tight(seed);
        let mut rng = fastrand::Rng::with_seed(!seed);
        let scale = [0.1, 10.0, 1e5, 1e30][rng.usize(..4)];
        let quota = Quota { sign: rng.i32(-1..=1), bound: rng.i32(0..6) };
        let mut price = || (rng.i32(-100..100) as f32) / 100.0 * scale;
        let lines = (0..grid.line_count()).map(|_| price()).collect();
        let proof = Prices { lines, quota, quota_price: price() }.prove(&grid);
        solutions.iter().all(|solution| {
            let is_queen = |square: Square| solution[square.row] == square.column;
            let mut queens =
                grid.live().iter().copied().filter(|&cell| is_queen(grid.square(cell)));
            !quota.allows(grid.count_above(queens.clone()))
                || queens.all(|queen| proof.slack(0, Some(queen)) >= 0.0)
        })
    });
}

/// The entropy and the prices of a queen on each of the first squares, under a quota.
fn probed(grid: &Grid, kernel: Kernel) -> Vec<(Option<f32>, Vec<f32>)> {
    let quota = Quota { sign: -1, bound: 3 };
    let prices = Prices { lines: vec![0.0; grid.line_count()], quota, quota_price: 0.0 };
    let queens = grid.live().iter().take(MAX_LANES);
    let mut relaxation = Relaxation::default();
    relaxation.start(grid, &prices, queens.len());
    queens.enumerate().for_each(|(lane, &queen)| relaxation.assume_queen(grid, lane, queen));
    while relaxation.scale(kernel, &mut 0) < 50 {}
    let entropies = relaxation.check(kernel, grid, &mut 0).into_iter().enumerate();
    entropies.map(|(lane, entropy)| (entropy, relaxation.prices(lane).lines)).collect()
}

#[test]
fn every_kernel_proposes_the_prices_of_the_scalar_twin() {
    let mut refuted = 0;
    for Tight { grid, .. } in (0..50).map(tight).filter(|tight| !has_empty_line(&tight.grid)) {
        let expected = probed(&grid, Kernel::Scalar);
        refuted += expected.iter().filter(|(entropy, _)| entropy.is_none()).count();
        for kernel in Kernel::supported() {
            assert_eq!(probed(&grid, kernel), expected, "{kernel:?}");
        }
    }
    assert!(refuted > 100, "only {refuted} queens were refuted");
}
