//! A product by plain recursion: the whole method, and nothing else.
//!
//! Unoptimised builds run this, so it avoids the calls that only an optimiser makes free.

use super::product::{EVEN, HalfRow, ODD, Product, WORD_BITS};
use crate::parallel::Effort;

/// A search of no more rows than this ends within milliseconds, so it need not be cancelled.
const UNCHECKED_ROWS: usize = 6;

pub(super) fn sum(product: Product<'_>, effort: Effort<'_>) -> u128 {
    let tabled = product.tabled;
    let other = 1 - tabled;
    let open = product.open[EVEN];
    let mut sum = 0;
    for odd in product.words[ODD].iter().take_while(|_| !effort.is_cancelled()) {
        let table = &mut vec![0_u32; open as usize + 1][..];
        let vacant = |colour: usize| (odd.columns[colour] as u32) << WORD_BITS | open;
        // The table is indexed by the even columns that the tabled colour takes...
        let mut count = |left_over: u32| table[(open ^ left_over) as usize] += 1;
        search(product.rows[tabled], vacant(tabled), effort, &mut count);
        for even in product.words[EVEN] {
            table[product.row(even)] *= product.weight(even, odd);
        }
        // ...which are those that the other colour leaves over.
        let mut add = |left_over: u32| sum += table[left_over as usize] as u128;
        search(product.rows[other], vacant(other), effort, &mut add);
    }
    sum
}

/// Calls `visit` with the columns that are left over by each way to put a queen in each of `rows`.
/// `vacant` has the even columns in its low word, and the odd ones in its high word.
fn search(rows: &[HalfRow], vacant: u32, effort: Effort<'_>, visit: &mut impl FnMut(u32)) {
    match rows {
        [] => visit(vacant),
        [first, ..] => {
            let safe = first.allowed & vacant >> (WORD_BITS * first.parity as u32);
            place(rows, safe, vacant, 0, 0, &effort, visit);
        }
    }
}

/// Goes on with a search from each of the `safe` squares of the first of `rows`. `sums` and
/// `differences` have the diagonals of each direction that hold a queen.
fn place(
    rows: &[HalfRow],
    mut safe: u32,
    vacant: u32,
    sums: u32,
    differences: u32,
    effort: &Effort<'_>,
    visit: &mut impl FnMut(u32),
) {
    let [row, later @ ..] = rows else { return };
    if later.len() >= UNCHECKED_ROWS && effort.is_cancelled() {
        return;
    }
    let word = if row.parity == ODD { WORD_BITS } else { 0 };
    while safe != 0 {
        let queen = safe & !(safe - 1);
        safe ^= queen;
        let vacant = vacant ^ queen << word;
        let [next, ..] = later else {
            visit(vacant);
            continue;
        };
        let sums = sums | queen << row.diagonals[0];
        let differences = differences | queen << row.diagonals[1];
        let attacked = sums >> next.diagonals[0] | differences >> next.diagonals[1];
        let columns = if next.parity == ODD { vacant >> WORD_BITS } else { vacant };
        let safe = next.allowed & columns & !attacked;
        if safe != 0 {
            place(later, safe, vacant, sums, differences, effort, visit);
        }
    }
}
