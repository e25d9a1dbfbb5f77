//! The units equal their definition in `docs/stored-counts.md`, worked out from whole solutions.

use std::cmp::Ordering;
use std::collections::HashMap;

use itertools::iproduct;

use super::*;
use crate::bits::ones;
use crate::{Symmetry, reference};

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
        let division @ Halves { words, .. } = &Halves::new(n);
        // The small block makes every list come in many pieces.
        for (kernel, block) in iproduct!(Kernel::supported(), [BLOCK, 20]) {
            let mut halves = Worker { block, ..division.worker(kernel) };
            let mut sum = 0;
            for unit in 0..words.units {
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
        assert_eq!(words.units, listed.len() as u64);
        assert!(
            (0..words.units)
                .all(|unit| words.unit(unit) == listed[(unit * stride % words.units) as usize])
        );
    }
}

#[test]
#[cfg(optimised)]
fn all_kernels_agree_on_units_that_are_split_many_times() {
    for n in [17, 18, 19, 20, 21] {
        let division @ Halves { words, .. } = &Halves::new(n);
        let values = |kernel| {
            let mut halves = division.worker(kernel);
            [0, 1, 2].map(|third| halves.value(third * words.units / 3, Effort::FULL))
        };
        let portable = values(Kernel::Portable);
        assert!(
            portable[0] > 0
                && Kernel::supported().into_iter().all(|kernel| values(kernel) == portable)
        );
    }
}

#[test]
fn a_quadrant_with_too_many_queens_to_remember_is_still_whole() {
    // With all its 14 rows and columns, a quadrant of n = 28 is the empty board of size 14.
    let (division, all) = (Halves::new(28), (1 << 14) - 1);
    let mut halves = division.worker(Kernel::best());
    let fold = halves.quadrants.diagonals.fold([all, 0]);
    for run in halves.runs(all, 0, false) {
        assert_eq!(halves.fill(0, &[run], (0, 0), fold, Effort::FULL), None);
        assert_eq!(halves.lists[0].len(), 365_596);
    }
}

/// Some rows' queens, and a bit for each diagonal of the whole board that they take.
#[derive(Clone, Copy)]
struct Half {
    diagonals: u128,
    columns: [u8; 16],
}

/// Adds every way to extend `half` by a queen in each of `rows`, which pair a row with its columns.
fn extend(rows: &[(usize, u32)], vacant: u32, mut half: Half, found: &mut Vec<Half>) {
    let Some((&(row, allowed), rest)) = rows.split_first() else { return found.push(half) };
    for column in ones(vacant & allowed).map(|column| column as u32) {
        let diagonals = 1 << (row as u32 + column) | 1 << (96 + row as u32 - column);
        if half.diagonals & diagonals == 0 {
            half.columns[row % 16] = column as u8;
            extend(
                rest,
                vacant ^ 1 << column,
                Half { diagonals: half.diagonals | diagonals, ..half },
                found,
            );
        }
    }
}

/// Visits each pair of halves that share no diagonal. `bits` only saves it time.
fn each_pair(
    tops: &mut [Half],
    bottoms: &mut [Half],
    bits: &[usize],
    visit: &mut impl FnMut(&Half, &Half),
) {
    if let Some((bit, rest)) = bits.split_first().filter(|_| tops.len().min(bottoms.len()) > 16) {
        let lacks = |half: &Half| half.diagonals >> bit & 1 == 0;
        let (top, bottom) =
            (itertools::partition(&mut *tops, lacks), itertools::partition(&mut *bottoms, lacks));
        each_pair(&mut tops[top..], &mut bottoms[..bottom], rest, visit);
        return each_pair(&mut tops[..top], bottoms, rest, visit);
    }
    for top in &*tops {
        bottoms
            .iter()
            .filter(|bottom| top.diagonals & bottom.diagonals == 0)
            .for_each(|bottom| visit(top, bottom));
    }
}

/// The value of a unit, from its solutions one by one. It shares no code with [`Halves`].
fn by_definition(n: usize, (left, right): (Word, Word)) -> u128 {
    let (h, cut) = (n / 2, n.div_ceil(2));
    let side = |word, is_far| ones(word).map(|i| 1 << line(n, is_far, i)).sum::<u32>();
    let top_columns = side(left, false) | side(right, true) | (n as u32 % 2) << h;
    let [mut tops, mut bottoms] =
        [(0..cut, top_columns), (cut..n, !top_columns)].map(|(rows, columns)| {
            let (mut found, empty) = (Vec::new(), Half { diagonals: 0, columns: [0; 16] });
            let (all, left_half) = ((1 << n) - 1, (1 << h) - 1);
            if n % 2 == 1 {
                extend(&rows.map(|row| (row, all)).collect::<Vec<_>>(), columns, empty, &mut found);
                return found;
            }
            // On an even board, a top or bottom word of a higher class than the left has no weight.
            for word in (0..1 << h).filter(|&word| class(n, word) <= class(n, left)) {
                let row = |i| {
                    (
                        line(n, rows.start > 0, i),
                        if word >> i & 1 == 1 { left_half } else { all ^ left_half },
                    )
                };
                extend(&(0..h).map(row).collect::<Vec<_>>(), columns, empty, &mut found);
            }
            found
        });
    let from_middle = (0..h).flat_map(|i| [n - 1 + i, 96 + i, n - 2 - i, 95 - i]);
    let mut value = 0;
    each_pair(&mut tops, &mut bottoms, &from_middle.collect::<Vec<_>>(), &mut |top, bottom| {
        let column = |row: usize| if row < cut { top } else { bottom }.columns[row % 16].into();
        value += weigh(&(0..n).map(column).collect::<Vec<_>>()).1;
    });
    value
}

/// Checks the unit whose left word is the `index`-th lowest with `size` members, and whose right
/// word is the next below that. Low words and lopsided sizes keep the plain route short.
fn assert_definition_holds((n, size, index): (usize, u32, usize)) {
    let division @ Halves { words, .. } = &Halves::new(n);
    let mut lefts = words.like((1 << size) - 1).iter().filter(|&&left| words.is_upper(left));
    let left = *lefts.nth(index).unwrap();
    let mut rights = words.like(words.complement(left)).iter();
    let right = *rights.rfind(|&&right| words.class(right) < words.class(left)).unwrap();
    let unit = (0..words.units).find(|&unit| words.unit(unit) == (left, right)).unwrap();
    let value = division.worker(Kernel::best()).value(unit, Effort::FULL);
    eprintln!("n = {n}, unit {unit}: {value}");
    assert!(value > 0);
    assert_eq!(value, by_definition(n, (left, right)), "n = {n}, unit {unit}");
}

#[test]
fn units_of_large_boards_equal_their_definition() {
    [(22, 5, 40), (23, 3, 20), (24, 6, 40)].into_iter().for_each(assert_definition_holds);
}

#[test]
#[ignore = "takes minutes"]
fn units_of_the_largest_boards_agree_with_a_second_route() {
    [(25, 3, 20), (26, 6, 40), (27, 3, 20), (28, 7, 60)]
        .into_iter()
        .for_each(assert_definition_holds);
}
