//! The units equal their definition in `docs/counting.md`, worked out from whole solutions.

use std::cmp::Ordering;
use std::collections::HashMap;

use itertools::iproduct;

use super::*;
use crate::{Problem, Symmetry, reference};

/// The row or column at `distance` from the middle, on the near (top or left) or the far side.
fn line(n: usize, is_far: bool, distance: usize) -> usize {
    if is_far { n - n / 2 + distance } else { n / 2 - 1 - distance }
}

/// The words of the near and the far rows: those whose queen is in the left ⌈n/2⌉ columns.
fn row_words(solution: &[usize]) -> [Word; 2] {
    let n = solution.len();
    [false, true].map(|far| {
        (0..n / 2).map(|i| Word::from(solution[line(n, far, i)] < n.div_ceil(2)) << i).sum()
    })
}

fn class(n: usize, word: Word) -> (usize, Word) {
    let changes = (1..n / 2).filter(|i| word >> i & 1 != word >> (i - 1) & 1).count();
    (changes, word.min(word ^ ((1 << (n / 2)) - 1)))
}

fn rank(n: usize, word: Word) -> ((usize, Word), Word) {
    (class(n, word), word)
}

/// The left and the right word of a solution, and the weight that it has in their unit.
fn weigh(solution: &[usize]) -> ((Word, Word), u128) {
    let (n, h) = (solution.len(), solution.len() / 2);
    let transposed = Symmetry::Transpose.placement(solution);
    let ([top, bottom], [left, right]) = (row_words(solution), row_words(&transposed));
    let complement = left ^ ((1 << h) - 1);
    let sides_tie = class(n, left) == class(n, right);
    let ties = [top, bottom].iter().filter(|&&word| class(n, word) == class(n, left)).count();
    let column_leads = |is_far| {
        let distance = |line: usize| (2 * line + 1).abs_diff(n);
        let in_quadrant = |&i: &usize| solution[line(n, is_far, i)] < h;
        let lines = (0..h).filter(in_quadrant);
        let mut orders = lines.map(|i| {
            distance(transposed[line(n, false, i)]).cmp(&distance(solution[line(n, is_far, i)]))
        });
        orders.find(|order| order.is_ne()) == Some(Ordering::Less)
    };
    let yields = |rows, columns, is_far| {
        rank(n, rows) < rank(n, columns) || rows == columns && column_leads(is_far)
    };

    let weight = if rank(n, right) > rank(n, left) {
        0
    } else if n % 2 == 1 && solution[h] != h {
        let is_counted = transposed[h] < h && h - transposed[h] < solution[h].abs_diff(h);
        u128::from(is_counted) * if left == right { 4 } else { 8 }
    } else if left < complement {
        0
    } else if left.count_ones().min(right.count_ones()) < 2 {
        if sides_tie { 2 } else { 4 }
    } else if class(n, top).max(class(n, bottom)) > class(n, left) {
        0
    } else if sides_tie {
        if ties == 2 { 2 } else { 4 }
    } else {
        8 * u128::from(ties < 2 && yields(top, left, false) && yields(bottom, complement, true))
    };
    ((left, right), weight)
}

#[test]
fn every_unit_of_a_small_board_equals_its_definition() {
    for n in 4..=13 {
        let (mut values, mut fixed, mut total) = (HashMap::new(), HashMap::new(), 0);
        let solutions: Box<dyn Iterator<Item = _>> = if n < 12 {
            Box::new(reference::by_backtracking(n))
        } else {
            Box::new(crate::Solutions::new(n))
        };
        for solution in solutions {
            let (words, weight) = weigh(&solution);
            let others = Symmetry::ALL[1..]
                .iter()
                .filter(|symmetry| symmetry.placement(&solution) == solution);
            *values.entry(words).or_insert(0) += weight;
            *fixed.entry(words).or_insert(0) += 2 * others.count() as u128;
            total += 1;
        }
        let words = Words::new(n);
        // The small block makes every list come in many pieces.
        for (kernel, block) in iproduct!(Kernel::supported(), [BLOCK, 20]) {
            let mut halves = Halves { block, ..Halves::new(n, &words, kernel) };
            let mut sum = 0;
            for unit in 0..words.units() {
                let expected =
                    [&values, &fixed].map(|map| map.get(&words.unit(unit)).copied().unwrap_or(0));
                let found =
                    [halves.value(unit, Effort::FULL), halves.fixed_points(unit, Effort::FULL)];
                assert_eq!(found, expected, "n = {n}, unit {unit}, {kernel:?}");
                sum += found[0];
            }
            assert_eq!(sum, total, "n = {n}");
        }
    }
}

#[test]
fn units_are_numbered_as_documented() {
    for n in [14, 15, 22, 23] {
        let h = n / 2;
        let is_unit = |&(left, right): &(Word, Word)| {
            (left.count_ones() + right.count_ones()) as usize == h
                && rank(n, right) <= rank(n, left)
                && (n % 2 == 1 || left >> (h - 1) == 1)
        };
        let mut listed: Vec<_> = iproduct!(0..1 << h, 0..1 << h).filter(is_unit).collect();
        listed.sort_by_cached_key(|&(left, right)| {
            let size = left.count_ones() as usize;
            (h.abs_diff(2 * size), size, std::cmp::Reverse(rank(n, left)), rank(n, right))
        });
        let (words, stride) = (Words::new(n), if n < 22 { 1 } else { 2_654_435_761 });
        assert_eq!(words.units(), listed.len() as u64);
        assert!(
            (0..words.units())
                .all(|unit| words.unit(unit) == listed[(unit * stride % words.units()) as usize])
        );
    }
}

#[test]
fn all_kernels_agree_on_units_that_are_split_many_times() {
    for n in [17, 18, 19, 20, 21] {
        let words = Words::new(n);
        let values = |kernel| {
            let mut halves = Halves::new(n, &words, kernel);
            [0, 1, 2].map(|third| halves.value(third * words.units() / 3, Effort::FULL))
        };
        let portable = values(Kernel::Portable);
        assert!(
            portable[0] > 0
                && Kernel::supported().into_iter().all(|kernel| values(kernel) == portable)
        );
    }
}

/// The problem whose solutions have these left and right words, and these top and bottom ones if
/// they are given. Backtracking on it shares nothing with meeting in the middle.
fn with_words(n: usize, columns: [Word; 2], rows: Option<[Word; 2]>) -> Problem {
    let mut problem = Problem::new(n).unwrap();
    for (side, distance, other) in iproduct!(0..2, 0..n / 2, 0..n) {
        let breaks =
            |words: [Word; 2]| (words[side] >> distance & 1 == 1) != (other < n.div_ceil(2));
        if breaks(columns) {
            problem = problem.block(other, line(n, side == 1, distance)).unwrap();
        }
        if rows.is_some_and(breaks) {
            problem = problem.block(line(n, side == 1, distance), other).unwrap();
        }
    }
    problem
}

/// The value of a unit in which the left word has at least two members and two others.
fn by_backtracking(n: usize, (left, right): (Word, Word)) -> u128 {
    let h = n / 2;
    let mut value = 0;
    let fits = |size: u32| {
        (0..1 << h).filter(move |&word: &Word| {
            word.count_ones() == size && class(n, word) <= class(n, left)
        })
    };
    for (top, bottom) in iproduct!(fits(left.count_ones()), fits(right.count_ones())) {
        let problem = with_words(n, [left, right], Some([top, bottom]));
        let problem = if n % 2 == 1 { problem.queen(h, h).unwrap() } else { problem };
        value += problem.solutions().map(|solution| weigh(&solution).1).sum::<u128>();
    }
    if n % 2 == 1 {
        let problem = with_words(n, [left, right], None);
        for (row, column) in
            iproduct!(0..h, 0..n).filter(|&(row, column)| h - row < column.abs_diff(h))
        {
            let crossed =
                problem.clone().queen(row, h).and_then(|problem| problem.queen(h, column));
            value +=
                crossed.map_or(0, |problem| problem.count()) * if left == right { 4 } else { 8 };
        }
    }
    value
}

/// Checks the unit whose left word is the `index`-th lowest with `size` members, and whose right
/// word is the next below that. A low word leaves few top and bottom words.
fn assert_backtracking_agrees(n: usize, size: u32, index: usize) {
    let words = Words::new(n);
    let left = *words
        .like((1 << size) - 1)
        .iter()
        .filter(|&&left| words.is_upper(left))
        .nth(index)
        .unwrap();
    let right = *words
        .like(words.complement(left))
        .iter()
        .rfind(|&&right| words.class(right) < words.class(left))
        .unwrap();
    let unit = (0..words.units()).find(|&unit| words.unit(unit) == (left, right)).unwrap();
    let t = std::time::Instant::now();
    let value = Halves::new(n, &words, Kernel::best()).value(unit, Effort::FULL);
    eprintln!("n = {n}, unit {unit}: {value} {:?}", t.elapsed());
    assert!(value > 0);
    assert_eq!(value, by_backtracking(n, (left, right)), "n = {n}, unit {unit}");
    eprintln!("{:?}", t.elapsed());
}

#[test]
fn units_of_large_even_boards_equal_backtracking() {
    for n in [22, 24, 26, 28] {
        assert_backtracking_agrees(n, n as u32 / 4, 6);
    }
}

#[test]
#[ignore = "takes minutes: an odd board's unit has all top and bottom words"]
fn units_of_large_odd_boards_equal_backtracking() {
    for n in [23, 25, 27] {
        assert_backtracking_agrees(n, 3, 20);
    }
}

#[test]
#[ignore]
fn explore() {
    let v: Vec<usize> =
        std::env::var("X").unwrap().split(' ').map(|x| x.parse().unwrap()).collect();
    assert_backtracking_agrees(v[0], v[1] as u32, v[2]);
}
