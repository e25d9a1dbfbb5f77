//! The units equal their definition in `docs/stored-counts.md`, worked out from whole solutions.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use itertools::iproduct;

use super::*;
use crate::bits::ones;
use crate::{Symmetry, reference};

/// The row or column at `distance` from the middle, on the near (top or left) or the far side.
fn line(n: usize, is_far: bool, distance: usize) -> usize {
    if is_far { n - n / 2 + distance } else { n / 2 - 1 - distance }
}

/// The word of the top rows, or of the bottom rows: which have their queen in the left ⌈n/2⌉
/// columns.
fn row_word(solution: &[usize], is_far: bool) -> SideWord {
    let n = solution.len();
    let is_on_left = |&distance: &usize| solution[line(n, is_far, distance)] < n.div_ceil(2);
    (0..n / 2).filter(is_on_left).map(|distance| 1 << distance).sum()
}

fn complement(n: usize, word: SideWord) -> SideWord {
    word ^ ((1 << (n / 2)) - 1)
}

/// What a word shares with its complement alone. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    /// The number of neighbouring bits that differ.
    changes: usize,
    /// The lesser of the word and its complement.
    lesser: SideWord,
}

/// The place of a word among all words. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    class: Class,
    word: SideWord,
}

fn class(n: usize, word: SideWord) -> Class {
    let bit = |index: usize| (word >> index) & 1;
    let changes = (1..n / 2).filter(|&index| bit(index) != bit(index - 1)).count();
    Class { changes, lesser: word.min(complement(n, word)) }
}

fn rank(n: usize, word: SideWord) -> Rank {
    Rank { class: class(n, word), word }
}

/// The left and the right word of a solution.
fn unit_of(solution: &[usize]) -> WordPair {
    let transposed = Symmetry::Transpose.placement(solution);
    WordPair { left: row_word(&transposed, false), right: row_word(&transposed, true) }
}

/// Takes the top or the bottom left quadrant, which must have the same word for rows and columns,
/// and its innermost row and column that share no queen. Says whether that column's queen is nearer
/// to the centre than that row's queen.
fn column_leads(solution: &[usize], is_bottom: bool) -> bool {
    let n = solution.len();
    let transposed = Symmetry::Transpose.placement(solution);
    let from_middle = |line: usize| (2 * line + 1).abs_diff(n);
    let column_of_row = |distance| solution[line(n, is_bottom, distance)];
    let row_of_column = |distance| transposed[line(n, false, distance)];

    let in_quadrant = (0..n / 2).filter(|&distance| column_of_row(distance) < n / 2);
    let mut orders = in_quadrant.map(|distance| {
        from_middle(row_of_column(distance)).cmp(&from_middle(column_of_row(distance)))
    });
    orders.find(|order| order.is_ne()) == Some(Ordering::Less)
}

/// The weight that a solution has in its unit.
fn weight(solution: &[usize]) -> u128 {
    let n = solution.len();
    let h = n / 2;
    let WordPair { left, right } = unit_of(solution);
    let top = row_word(solution, false);
    let bottom = row_word(solution, true);
    let ties = |word| class(n, word) == class(n, left);
    let top_and_bottom_tie = ties(top) && ties(bottom);
    let yields = |rows, columns, is_bottom| {
        rank(n, rows) < rank(n, columns) || (rows == columns && column_leads(solution, is_bottom))
    };

    if rank(n, right) > rank(n, left) {
        0
    } else if n % 2 == 1 && solution[h] != h {
        let middle_columns_row = solution.iter().position(|&column| column == h).unwrap();
        let is_counted = middle_columns_row < h && h - middle_columns_row < solution[h].abs_diff(h);
        let weight = if left == right { 4 } else { 8 };
        if is_counted { weight } else { 0 }
    } else if left < complement(n, left) {
        0
    } else if left.count_ones().min(right.count_ones()) < 2 {
        if ties(right) { 2 } else { 4 }
    } else if class(n, top).max(class(n, bottom)) > class(n, left) {
        0
    } else if ties(right) {
        if top_and_bottom_tie { 2 } else { 4 }
    } else {
        let both_yield = yields(top, left, false) && yields(bottom, complement(n, left), true);
        if both_yield && !top_and_bottom_tie { 8 } else { 0 }
    }
}

/// What a [`UnitCounter`] tells of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sums {
    value: u128,
    fixed_points: u128,
}

#[test]
fn every_unit_of_a_small_board_equals_its_definition() {
    for n in 4..=13 {
        let solutions: Vec<_> = if n < 12 {
            reference::by_backtracking(n).collect()
        } else {
            crate::Solutions::new(n).collect()
        };
        let mut by_unit: HashMap<WordPair, Sums> = HashMap::new();
        for solution in &solutions {
            let fixes = |symmetry: &&Symmetry| symmetry.placement(solution) == *solution;
            let sums = by_unit.entry(unit_of(solution)).or_default();
            sums.value += weight(solution);
            sums.fixed_points += 2 * Symmetry::ALL[1..].iter().filter(fixes).count() as u128;
        }

        let division = Halves::new(n);
        // The small block makes every list come in many pieces.
        for (kernel, block_len) in iproduct!(Kernel::supported(), [BLOCK, 20]) {
            let mut worker = HalvesCounter { block_len, ..division.worker(kernel) };
            let mut total = 0;
            for unit in 0..division.units() {
                let expected = by_unit.get(&division.words.unit(unit)).copied().unwrap_or_default();
                let found = Sums {
                    value: worker.value(unit, Effort::FULL),
                    fixed_points: worker.fixed_points(unit, Effort::FULL),
                };
                assert_eq!(found, expected, "n = {n}, unit {unit}, {kernel:?}");
                total += found.value;
            }
            assert_eq!(total, solutions.len() as u128, "n = {n}");
        }
    }
}

#[test]
fn units_are_numbered_as_documented() {
    for n in [14, 15, 22, 23] {
        let h = n / 2;
        let is_listed = |&WordPair { left, right }: &WordPair| {
            (left.count_ones() + right.count_ones()) as usize == h
                && rank(n, right) <= rank(n, left)
                && (n % 2 == 1 || left >> (h - 1) == 1)
        };
        let all = iproduct!(0..1 << h, 0..1 << h).map(|(left, right)| WordPair { left, right });
        let mut listed: Vec<_> = all.filter(is_listed).collect();
        listed.sort_by_cached_key(|&WordPair { left, right }| {
            let size = left.count_ones() as usize;
            (h.abs_diff(2 * size), size, Reverse(rank(n, left)), rank(n, right))
        });

        let words = SideWords::new(n);
        let stride = if n < 22 { 1 } else { 2_654_435_761 };
        assert_eq!(words.units, listed.len() as u64);
        for unit in 0..words.units {
            let place = unit * stride % words.units;
            assert_eq!(words.unit(unit), listed[place as usize], "n = {n}, unit {unit}");
        }
    }
}

#[test]
#[cfg(optimised)]
fn all_kernels_agree_on_units_that_are_split_many_times() {
    for n in [17, 18, 19, 20, 21] {
        let division = Halves::new(n);
        let values = |kernel| {
            let mut worker = division.worker(kernel);
            [0, 1, 2].map(|third| worker.value(third * division.units() / 3, Effort::FULL))
        };
        let portable = values(Kernel::Portable);
        assert!(portable[0] > 0, "n = {n}");
        for kernel in Kernel::supported() {
            assert_eq!(values(kernel), portable, "n = {n}, {kernel:?}");
        }
    }
}

#[test]
fn a_quadrant_with_too_many_queens_to_remember_is_still_whole() {
    // With all its 14 rows and columns, a quadrant of n = 28 is the empty board of size 14.
    let division = Halves::new(28);
    let unit = WordPair { left: (1 << 14) - 1, right: 0 };
    let mut worker = division.worker(Kernel::best());
    for HalfList { quadrants, row_sets } in worker.half_lists(unit, false) {
        let mut halves = Masks::default();
        worker.quadrants.join(quadrants, row_sets[0], &mut halves);
        assert_eq!(halves.len, 365_596);
    }
}

#[test]
fn every_kernel_counts_the_disjoint_pairs_of_masks_of_any_width() {
    let mut rng = fastrand::Rng::with_seed(1848);
    for width in (0..=62).cycle().take(200) {
        // A quarter of the bits are set, also past the width.
        let mut random = || (0..rng.usize(..2000)).map(|_| rng.u64(..) & rng.u64(..)).collect();
        let [a, b]: [Vec<_>; 2] = [random(), random()];
        let expected = iproduct!(&a, &b).filter(|&(a, b)| (a & b) % (1 << width) == 0).count();
        let mut lists = [Masks::default(), Masks::default()];
        a.iter().for_each(|&mask| lists[0].push(mask));
        b.iter().for_each(|&mask| lists[1].push(mask));
        for kernel in Kernel::supported() {
            let pairs = PairCounter::new(kernel).count(&mut lists.clone(), width, Effort::FULL);
            assert_eq!(pairs, expected as u64, "width {width}, {kernel:?}");
        }
    }
}

/// The bit of [`PlainHalf::diagonals`] for the diagonal on which row equals column.
const MAIN_DIAGONAL: usize = 96;

/// The queens of the top or the bottom half, with nothing left out.
#[derive(Clone, Copy, Default)]
struct PlainHalf {
    /// For each queen, bit row + column and bit [`MAIN_DIAGONAL`] + row − column.
    diagonals: u128,
    /// The column of each row's queen, at that row's number modulo 16.
    columns: [u8; 16],
}

/// A row of the board, and a bit for each column in which its queen may stand.
#[derive(Clone, Copy)]
struct OpenRow {
    row: usize,
    allowed: u32,
}

/// Adds to `found` every way to extend `half` by a queen in each of `rows`, in `vacant` columns.
fn extend(rows: &[OpenRow], vacant: u32, half: PlainHalf, found: &mut Vec<PlainHalf>) {
    let Some((&OpenRow { row, allowed }, later_rows)) = rows.split_first() else {
        found.push(half);
        return;
    };
    for column in ones(vacant & allowed) {
        let diagonals = (1 << (row + column)) | (1 << (MAIN_DIAGONAL + row - column));
        if half.diagonals & diagonals == 0 {
            let mut extended = half;
            extended.diagonals |= diagonals;
            extended.columns[row % 16] = column as u8;
            extend(later_rows, vacant ^ (1 << column), extended, found);
        }
    }
}

/// The ways to put a queen in each of `rows`, in the given `columns`. Some ways are left out that
/// would have no weight with the word `left`.
fn plain_halves(n: usize, rows: Range<usize>, columns: u32, left: SideWord) -> Vec<PlainHalf> {
    let h = n / 2;
    let all_columns = (1 << n) - 1;
    let left_columns = (1 << h) - 1;
    let mut found = Vec::new();
    if n % 2 == 1 {
        let rows: Vec<_> = rows.map(|row| OpenRow { row, allowed: all_columns }).collect();
        extend(&rows, columns, PlainHalf::default(), &mut found);
        return found;
    }
    // On an even board, a top or bottom word of a higher class than the left word has no weight.
    let is_bottom = rows.start > 0;
    for word in (0..1 << h).filter(|&word| class(n, word) <= class(n, left)) {
        let open_row = |distance: usize| {
            let is_on_left = (word >> distance) & 1 == 1;
            let allowed = if is_on_left { left_columns } else { all_columns ^ left_columns };
            OpenRow { row: line(n, is_bottom, distance), allowed }
        };
        let rows: Vec<_> = (0..h).map(open_row).collect();
        extend(&rows, columns, PlainHalf::default(), &mut found);
    }
    found
}

/// Visits each pair of halves that share no diagonal. Long lists are first split on the diagonals
/// in `bits`, which saves time and changes nothing else.
fn each_pair(
    tops: &mut [PlainHalf],
    bottoms: &mut [PlainHalf],
    bits: &[usize],
    visit: &mut impl FnMut(&PlainHalf, &PlainHalf),
) {
    if tops.len().min(bottoms.len()) > 16
        && let Some((bit, later_bits)) = bits.split_first()
    {
        let lacks_bit = |half: &PlainHalf| (half.diagonals >> bit) & 1 == 0;
        let lacking_tops = itertools::partition(&mut *tops, lacks_bit);
        let lacking_bottoms = itertools::partition(&mut *bottoms, lacks_bit);
        each_pair(&mut tops[lacking_tops..], &mut bottoms[..lacking_bottoms], later_bits, visit);
        each_pair(&mut tops[..lacking_tops], bottoms, later_bits, visit);
        return;
    }
    for top in &*tops {
        for bottom in bottoms.iter().filter(|bottom| top.diagonals & bottom.diagonals == 0) {
            visit(top, bottom);
        }
    }
}

/// The value of a unit, from its solutions one by one. This shares no code with [`Halves`].
fn by_definition(n: usize, WordPair { left, right }: WordPair) -> u128 {
    let h = n / 2;
    let cut = n.div_ceil(2);
    let columns_of =
        |word, is_far| -> u32 { ones(word).map(|distance| 1 << line(n, is_far, distance)).sum() };
    let middle_column = if n % 2 == 1 { 1 << h } else { 0 };
    let top_columns = columns_of(left, false) | middle_column | columns_of(right, true);
    let mut tops = plain_halves(n, 0..cut, top_columns, left);
    let mut bottoms = plain_halves(n, cut..n, !top_columns, left);

    let longest_diagonals_first: Vec<_> = (0..h)
        .flat_map(|i| [n - 1 + i, MAIN_DIAGONAL + i, n - 2 - i, MAIN_DIAGONAL - 1 - i])
        .collect();
    let mut value = 0;
    each_pair(&mut tops, &mut bottoms, &longest_diagonals_first, &mut |top, bottom| {
        let column_of = |row: usize| {
            let half = if row < cut { top } else { bottom };
            usize::from(half.columns[row % 16])
        };
        let solution: Vec<_> = (0..n).map(column_of).collect();
        value += weight(&solution);
    });
    value
}

/// Checks one unit of the board of size `n`. Its left word is the `index`-th lowest upper word with
/// `size` members, and its right word is the highest of a lower class. Low words and lopsided sizes
/// keep [`by_definition`] quick.
fn assert_definition_holds(n: usize, size: u32, index: usize) {
    let division = Halves::new(n);
    let words = &division.words;
    let lefts = words.of_same_size((1 << size) - 1);
    let left = *lefts.iter().filter(|&&left| words.is_upper(left)).nth(index).unwrap();
    let rights = words.of_same_size(words.complement(left));
    let right = *rights.iter().rfind(|&&right| class(n, right) < class(n, left)).unwrap();
    let unit = WordPair { left, right };
    let number = (0..words.units).find(|&number| words.unit(number) == unit).unwrap();

    let value = division.worker(Kernel::best()).value(number, Effort::FULL);
    eprintln!("n = {n}, unit {number}: {value}");
    assert!(value > 0);
    assert_eq!(value, by_definition(n, unit), "n = {n}, unit {number}");
}

#[test]
fn units_of_large_boards_equal_their_definition() {
    assert_definition_holds(22, 5, 40);
    assert_definition_holds(23, 3, 20);
    assert_definition_holds(24, 6, 40);
}

#[test]
#[ignore = "takes minutes"]
fn units_of_the_largest_boards_agree_with_a_second_route() {
    assert_definition_holds(25, 3, 20);
    assert_definition_holds(26, 6, 40);
    assert_definition_holds(27, 3, 20);
    assert_definition_holds(28, 7, 60);
}
