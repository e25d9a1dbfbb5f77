//! The units equal their definition in `docs/stored-counts.md`, worked out from whole solutions,
//! and add up to what others have counted.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};
use quickcheck::{Gen, QuickCheck};

use super::*;
use crate::board::{Square, Symmetry};
use crate::reference;

const EVEN_BITS: u64 = 0x5555_5555;

fn empty(n: usize) -> Colours {
    Colours::new(&Problem::new(n).unwrap())
}

fn values(colours: &Colours, kernel: Kernel) -> Vec<u128> {
    let mut worker = colours.worker(kernel);
    (0..colours.units()).map(|unit| worker.value(unit, Effort::FULL)).collect()
}

fn total(colours: &Colours) -> u128 {
    values(colours, Kernel::best()).iter().sum()
}

/// The lines below `n` that pass a test.
fn set(n: usize, has: impl Fn(usize) -> bool) -> u64 {
    (0..n).filter(|&line| has(line)).map(|line| 1 << line).sum()
}

fn reversed(n: usize, lines: u64) -> u64 {
    set(n, |line| lines >> (n - 1 - line) & 1 == 1)
}

/// The rows whose queens are in even columns.
fn even_rows(solution: &[usize]) -> u64 {
    set(solution.len(), |row| solution[row].is_multiple_of(2))
}

/// The rows whose queens are on white squares.
fn white_rows(solution: &[usize]) -> u64 {
    set(solution.len(), |row| (row + solution[row]).is_multiple_of(2))
}

/// A set of rows and its reflections.
fn orbit(n: usize, rows: u64) -> Vec<u64> {
    let mirrored = if n.is_multiple_of(2) { rows ^ set(n, |_| true) } else { rows };
    [rows, mirrored].into_iter().flat_map(|rows| [rows, reversed(n, rows)]).unique().collect()
}

fn key(n: usize, lines: u64) -> (u64, u64) {
    let even = set(n, |line| line % 2 == 0);
    let odd = set(n, |line| line % 2 == 1);
    if n % 2 == 1 {
        let [set, reverse] = [lines, reversed(n, lines)].map(|lines| (lines & odd, lines & even));
        return set.min(reverse);
    }
    let [u, v] = [lines & odd, reversed(n, lines & even)].map(|part| part.min(part ^ odd));
    (u.min(v), u.max(v))
}

/// The weight of a solution of an empty board in its unit.
fn weight(solution: &[usize]) -> u128 {
    let n = solution.len();
    let columns = white_rows(&Symmetry::Transpose.placement(solution));
    let transposed = 1 + key(n, columns).cmp(&key(n, white_rows(solution))) as i32;
    orbit(n, even_rows(solution)).len() as u128 * transposed as u128
}

/// Puts a list in the order of its units.
fn scattered(list: Vec<u64>) -> Vec<u64> {
    let len = list.len() as u64;
    let bits = (0..).find(|bits| len < 1 << bits).unwrap();
    let round = |x: u64| {
        let y = (2_654_435_761 * x + 1) % (1 << bits);
        y ^ y >> u32::div_ceil(bits, 2)
    };
    let entry = |unit| {
        let images = std::iter::successors(Some(unit), |&x| Some(round(round(round(x)))));
        images.skip(1).find(|&x| x < len).unwrap()
    };
    (0..len).map(|unit| list[entry(unit) as usize]).collect()
}

/// For each unit of an empty board, the rows whose queens are in even columns.
fn units_of_empty_board(n: usize) -> Vec<u64> {
    let h = n / 2;
    let halves = |rows: u64| (reversed(h, rows), rows >> (n - h));
    let is_unit = |&rows: &u64| {
        let (top, bottom) = halves(rows);
        top <= bottom && (n % 2 == 1 || bottom <= top ^ ((1 << h) - 1))
    };
    let sets = (0..1_u64 << n).filter(|rows| rows.count_ones() as usize == n.div_ceil(2));
    let order = |&rows: &u64| {
        let (top, bottom) = halves(rows);
        (top, bottom.count_ones(), bottom)
    };
    scattered(sets.filter(is_unit).sorted_by_key(order).collect())
}

/// The same for a problem with constraints, but without the rows of given queens.
fn units_of_problem(problem: &Problem) -> Vec<u64> {
    let open = OpenSquares::new(problem);
    let even_columns = open.columns.iter().filter(|&column| column % 2 == 0).count();
    let is_possible = |rows: &u64| {
        open.rows.iter().all(|&row| {
            open.squares_in_row(row)
                .any(|square| (square.column % 2 == 0) == (rows >> row & 1 == 1))
        })
    };
    let sets = open.rows.iter().map(|row| 1 << row).combinations(even_columns);
    scattered(sets.map(|rows| rows.iter().sum()).filter(is_possible).sorted().collect())
}

/// Adds up weights by their sets of rows, and lists the sums for `units`.
fn sums(units: &[u64], weights: impl Iterator<Item = (u64, u128)>) -> Vec<u128> {
    let sums: HashMap<_, _> = weights.into_grouping_map().sum();
    units.iter().map(|rows| sums.get(rows).copied().unwrap_or(0)).collect()
}

/// A problem of size 1 to 10 with some constraints of each kind, from a few to many.
fn random_problem(rng: &mut fastrand::Rng) -> Problem {
    let n = rng.usize(1..=10);
    let mut problem = Problem::new(n).unwrap().block(rng.usize(..n), rng.usize(..n)).unwrap();
    for _ in 0..rng.usize(..=n) * rng.usize(..4) {
        let square = Square { row: rng.usize(..n), column: rng.usize(..n) };
        let diagonal = square.diagonals()[rng.usize(..2)];
        let constrained = match rng.u8(..12) {
            0 => problem.clone().exclude(diagonal),
            1 | 2 => problem.clone().queen(square.row, square.column),
            _ => problem.clone().block(square.row, square.column),
        };
        problem = constrained.unwrap_or(problem);
    }
    problem
}

#[test]
fn units_of_empty_boards_are_numbered_as_documented() {
    for n in 0..=18 {
        let units = Units::orbits(n);
        let found = (0..units.len()).map(|unit| units.get(unit));
        let expected = units_of_empty_board(n).into_iter().map(|rows| (rows, orbit(n, rows).len()));
        assert!(found.map(|unit| (unit.rows.into(), unit.images as usize)).eq(expected), "n = {n}");
    }
}

#[test]
fn large_boards_have_one_unit_for_each_orbit() {
    let units = [20, 21, 28, 31, 32].map(|n| empty(n).units());
    assert_eq!(units, [46_508, 176_484, 10_034_104, 150_273_315, 150_289_699]);
}

#[test]
fn every_unit_of_an_empty_board_equals_brute_force_on_every_kernel() {
    for n in 0..=12 {
        let weights =
            reference::by_backtracking(n).map(|board| (even_rows(&board), weight(&board)));
        let expected = sums(&units_of_empty_board(n), weights);
        for kernel in Kernel::supported() {
            assert_eq!(values(&empty(n), kernel), expected, "n = {n}, {kernel:?}");
        }
    }
}

#[test]
fn every_unit_of_a_problem_equals_brute_force_on_every_kernel() {
    fn property(seed: u64) -> bool {
        static BOARDS: std::sync::LazyLock<Vec<Vec<Vec<usize>>>> = std::sync::LazyLock::new(|| {
            (0..=10).map(|n| reference::by_backtracking(n).collect()).collect()
        });
        let problem = random_problem(&mut fastrand::Rng::with_seed(seed));
        let given = set(problem.size(), |row| problem.is_given(row));
        let solutions = BOARDS[problem.size()].iter().filter(|board| problem.check(board).is_ok());
        let weights = solutions.map(|board| (even_rows(board) & !given, 1));
        let expected = sums(&units_of_problem(&problem), weights);
        let colours = Colours::new(&problem);
        Kernel::supported().into_iter().all(|kernel| values(&colours, kernel) == expected)
            && total(&colours.regrouped()) == expected.iter().sum()
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(24, 1848)).tests(1000);
    check.quickcheck(property as fn(u64) -> bool);
}

/// Whether some units have the same sum on every kernel as in plain recursion, whichever colour is
/// tabled and whichever are counted as bit planes. One multiplier does them all.
fn every_way_agrees(colours: &Colours, units: u64, odd_words: usize) -> bool {
    let mut multipliers = Kernel::supported().into_iter().map(Multiplier::new).collect_vec();
    (0..units.min(colours.units())).all(|unit| {
        let mut lists = Lists::default();
        let mut product = colours.product(colours.units.get(unit), &mut lists);
        product.words[ODD] = &product.words[ODD][..odd_words.min(product.words[ODD].len())];
        let expected = Multiplier::new(Kernel::Scalar).sum(product, Effort::FULL);
        let choices =
            |colour| [false, planes::can_count(product.queens(colour))].into_iter().unique();
        iproduct!(0..2, choices(0), choices(1)).all(|(tabled, white, black)| {
            let product = Product { tabled, planes: [white, black], ..product };
            multipliers
                .iter_mut()
                .all(|multiplier| multiplier.sum(product, Effort::FULL) == expected)
        })
    })
}

#[test]
fn bit_planes_agree_with_plain_recursion_on_empty_boards() {
    let samples = [(8, 99, 99), (13, 99, 99), (16, 40, 99), (19, 9, 99), (21, 4, 40), (24, 2, 3)];
    for (n, units, odd_words) in samples {
        assert!(every_way_agrees(&empty(n), units, odd_words), "n = {n}");
    }
}

#[test]
fn bit_planes_agree_with_plain_recursion_on_boards_of_any_width() {
    fn property(seed: u64) -> bool {
        let mut rng = fastrand::Rng::with_seed(seed);
        let n = rng.usize(12..=MAX_WIDTH);
        // Some queens of a solution are given, so that the rest has one.
        let board = Problem::new(n).unwrap().any_order().next().unwrap();
        let mut given = (0..n).collect_vec();
        rng.shuffle(&mut given);
        // If the given queens fill the columns of one parity first, a colour may have none there.
        let parity = rng.usize(..3);
        given.sort_by_key(|&row| board[row] % 2 != parity);
        given.truncate(n - rng.usize(8..=n.min(17)));
        let queen = |problem: Problem, &row: &usize| problem.queen(row, board[row]).unwrap();
        let problem = given.iter().fold(Problem::new(n).unwrap(), queen);
        every_way_agrees(&Colours::new(&problem), 8, usize::MAX)
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(24, 1848)).tests(60);
    check.quickcheck(property as fn(u64) -> bool);
}

#[test]
fn every_unit_has_the_fixed_points_of_its_own_solutions() {
    for n in 0..=12 {
        let weights = reference::by_backtracking(n).map(|board| {
            let fixing =
                Symmetry::ALL.iter().filter(|symmetry| symmetry.placement(&board) == board);
            let rows = even_rows(&board);
            (rows, (orbit(n, rows).len() * (fixing.count() - 1)) as u128)
        });
        let colours = empty(n);
        let worker = colours.worker(Kernel::best());
        let found = (0..colours.units()).map(|unit| worker.fixed_points(unit, Effort::FULL));
        assert_eq!(found.collect_vec(), sums(&units_of_empty_board(n), weights), "n = {n}");
    }
}

#[test]
fn values_and_fixed_points_add_up_to_the_published_counts() {
    // OEIS A000170 and A002562.
    let published: [(usize, u128, u128); 4] = [
        (13, 73_712, 9_233),
        (14, 365_596, 45_752),
        (15, 2_279_184, 285_053),
        (16, 14_772_512, 1_846_955),
    ];
    for (n, solutions, classes) in published {
        let colours = empty(n).regrouped();
        let worker = colours.worker(Kernel::best());
        let fixed: u128 = (0..colours.units()).map(|u| worker.fixed_points(u, Effort::FULL)).sum();
        assert_eq!((total(&colours), solutions + fixed), (solutions, 8 * classes), "n = {n}");
    }
}

/// The most that a weighted cell of a product's table could hold, if no two queens ever attacked.
fn greatest_cell(product: &Product<'_>) -> u128 {
    let factorial = |queens: usize| (1..=queens as u128).product::<u128>();
    let placements: u128 = product.queens(product.tabled).map(factorial).iter().product();
    let images = product.words[ODD].iter().map(|word| word.images).max().unwrap_or(0);
    // Only a board with symmetry has keys, by which a pair of words can count twice.
    let has_keys = product.words[ODD].iter().any(|word| word.keys != [0; 2]);
    placements * u128::from(images) * if has_keys { 2 } else { 1 }
}

#[test]
fn no_way_to_share_the_rows_can_overflow_a_cell() {
    let mut greatest = 0;
    for (n, row_parity, column_parity) in iproduct!(30..=MAX_WIDTH, 0..2, 0..2) {
        // Given queens on squares of one kind make a colour's two numbers of queens unequal.
        let mut squares = iproduct!((row_parity..n).step_by(2), (column_parity..n).step_by(2));
        let mut next = Some(Problem::new(n).unwrap());
        while let Some(problem) = next {
            let colours = Colours::new(&problem);
            let open = OpenSquares::new(&problem);
            let (even, odd): (Vec<usize>, Vec<_>) = open.rows.iter().partition(|&row| row % 2 == 0);
            // The cells depend only on how many of the rows in even columns are even themselves.
            let chosen = colours.open[EVEN].count_ones() as usize;
            for even_chosen in chosen.saturating_sub(odd.len())..=chosen.min(even.len()) {
                let rows = even[..even_chosen].iter().chain(&odd[..chosen - even_chosen]);
                let unit = RowSet { rows: rows.map(|row| 1 << row).sum(), images: 1 };
                greatest =
                    greatest.max(greatest_cell(&colours.product(unit, &mut Lists::default())));
            }
            next = squares.find_map(|(row, column)| {
                let is_open = open.squares_in_row(row).any(|square| square.column == column);
                (is_open && !problem.is_given(row))
                    .then(|| problem.clone().queen(row, column).unwrap())
            });
        }
    }
    // The lower bound shows that the fullest tables were among those tried.
    assert!((1 << 31..1 << 32).contains(&greatest), "{greatest}");
}

#[test]
fn a_unit_of_the_largest_board_stops_soon_after_it_is_cancelled() {
    let colours = empty(MAX_WIDTH);
    for (kernel, unit) in iproduct!(Kernel::supported(), 0..3) {
        let flag = AtomicBool::new(false);
        let start = Instant::now();
        std::thread::scope(|scope| {
            let count =
                || Effort::until_raised(&flag, |effort| colours.worker(kernel).value(unit, effort));
            std::thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, count).unwrap();
            std::thread::sleep(Duration::from_millis(20));
            flag.store(true, Ordering::Relaxed);
        });
        // A whole unit takes minutes.
        assert!(start.elapsed() < Duration::from_secs(2), "{kernel:?}");
    }
}

#[test]
fn a_worker_that_was_cancelled_counts_the_next_unit_rightly() {
    for (kernel, n) in iproduct!(Kernel::supported(), [22, 25]) {
        let colours = empty(n);
        let expected = colours.worker(Kernel::best()).value(0, Effort::FULL);
        let flag = AtomicBool::new(false);
        let mut worker = colours.worker(kernel);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(10));
                flag.store(true, Ordering::Relaxed);
            });
            Effort::until_raised(&flag, |effort| {
                for unit in (1..colours.units()).take_while(|_| !effort.is_cancelled()) {
                    worker.value(unit, effort);
                }
            });
        });
        assert_eq!(worker.value(0, Effort::FULL), expected, "n = {n}, {kernel:?}");
    }
}

#[test]
fn the_cost_is_repeatable_and_falls_with_each_given_queen() {
    let mut problem = Problem::new(18).unwrap().block(17, 17).unwrap();
    let mut costs = Vec::new();
    for (row, column) in [4, 9, 1, 13].into_iter().enumerate() {
        costs.push(Colours::new(&problem).cost());
        assert_eq!(costs[row], Colours::new(&problem).cost());
        problem = problem.queen(row, column).unwrap();
    }
    assert!(costs.is_sorted_by(|more, fewer| *more > 2.0 * fewer), "{costs:?}");
}

/// Checks the number of solutions in which each row's queen has the colour that `rows` gives it,
/// from the top. The numbers come from a separate scalar program.
fn check_rows(rows: &str, queens: &[(usize, usize)], solutions: u128) {
    let n = rows.len();
    let mut problem = Problem::new(n).unwrap();
    for ((row, colour), column) in iproduct!(rows.chars().enumerate(), 0..n) {
        if ((row + column) % 2 == 0) != (colour == 'w') {
            problem = problem.block(row, column).unwrap();
        }
    }
    for &(row, column) in queens {
        problem = problem.queen(row, column).unwrap();
    }
    assert_eq!(values(&Colours::new(&problem), Kernel::best()), [solutions], "{rows}");
}

#[test]
fn rows_held_to_one_colour_are_one_unit_with_the_known_count() {
    check_rows("wwbwbbwbwbbbwwbwww", &[], 31_569);
    check_rows("bbwwbbwbwwbbwbbwbww", &[], 177_036);
    check_rows("bbbwwbbwbwwwwbwwbbwbw", &[], 1_492_558);
    check_rows("bwwbbwwwwbwwwbwbbwbbbw", &[], 4_854_604);
    check_rows("wbbwwbwbwwwwbbbwwbbwbww", &[], 29_182_298);
    check_rows("bbwbwwbbbwwwwwbbbwwwwbbb", &[], 269_381_824);
    check_rows("bwwbbwwbbbbbwbwwwwbbbwbbw", &[], 655_121_312);
    let queens = [(1, 24), (15, 12), (16, 0), (17, 28), (23, 19), (28, 13)];
    check_rows("bbwwbwwbwwbbwbbbwbwwwwbwbwbbbbww", &queens, 51_867_753);
}

#[test]
#[ignore = "takes several seconds"]
fn larger_boards_with_rows_held_to_one_colour_have_the_known_counts() {
    check_rows("wbwwwwwbbwbwwbwwbbbbbbbwww", &[], 3_058_519_641);
    check_rows("bbwwbbbwbwwbbbwbbwbwwbwwwbw", &[], 17_441_921_992);
    check_rows("bbbbwwbbbbwwwwbwbbwwwbbbbbww", &[(14, 3)], 7_397_871_703);
    check_rows("wbbbbwwbwbwwbbbwwwwwbbwbbwwwb", &[(1, 10), (18, 6)], 6_429_130_518);
    let queens = [(8, 19), (11, 10), (15, 23), (27, 13)];
    check_rows("wbbbwwbwbbwbwwwwbwbbbwwbwwbwwb", &queens, 157_136_588);
    let queens = [(5, 15), (7, 27), (16, 9), (17, 11), (26, 6)];
    check_rows("wbbbwwwwbbbwbwwbbwwbbwwbbbwbwwb", &queens, 152_953_562);
}

/// Checks a partial sum that Sergey Cherepanov published (SergeyChere/colorsplit-nqueens): that of
/// the units whose least set of white rows has `chunk` for its highest 12 bits.
fn check_chunk(n: usize, chunk: u64, sum: u128) {
    let colours = empty(n);
    let all = set(n, |_| true);
    let is_in_chunk = |&unit: &u64| {
        let white = !(u64::from(colours.units.get(unit).rows) ^ EVEN_BITS) & all;
        let reverse = units::reverse(white as u32, n).into();
        let images = [white, reverse, all ^ white, all ^ reverse];
        images[..if n.is_multiple_of(2) { 4 } else { 2 }].iter().min().unwrap() >> (n - 12) == chunk
    };
    let mut worker = colours.worker(Kernel::best());
    let units = (0..colours.units()).filter(is_in_chunk);
    let found: u128 = units.map(|unit| worker.value(unit, Effort::FULL)).sum();
    assert_eq!(found, sum, "n = {n}, chunk {chunk}");
}

#[test]
fn units_add_up_to_the_published_chunks_of_25() {
    check_chunk(25, 4053, 552);
    check_chunk(25, 4072, 930_520);
}

#[test]
#[ignore = "takes many seconds"]
fn units_add_up_to_further_published_chunks_of_25_and_28() {
    check_chunk(25, 4032, 16_591_896);
    check_chunk(25, 4048, 4_515_800);
    check_chunk(25, 4064, 5_169_944);
    check_chunk(28, 2047, 1_968);
    check_chunk(28, 2045, 4_866_336);
}

#[test]
#[ignore = "takes minutes"]
fn units_add_up_to_the_large_published_chunks_of_28() {
    check_chunk(28, 1983, 204_796_567_684);
    check_chunk(28, 2018, 236_145_489_514);
}
