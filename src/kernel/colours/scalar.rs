//! A product by plain recursion: the whole method, with nothing added for speed.

use super::{EVEN, HalfRow, ODD, Product, WORD_BITS};
use crate::parallel::Effort;

/// A search with no more rows than this ends within a millisecond, so it need not be cancelled.
const UNCHECKED_ROWS: usize = 4;

pub(super) fn sum(product: Product<'_>, effort: Effort<'_>) -> u128 {
    let (tabled, other) = (product.tabled, 1 - product.tabled);
    let open = product.open[EVEN];
    let mut table = vec![0_u32; open as usize + 1];
    let (table, mut sum) = (&mut table[..], 0);
    for odd in product.words[ODD] {
        if effort.is_cancelled() {
            break;
        }
        let vacant = |colour: usize| u32::from(odd.columns[colour]) << WORD_BITS | open;
        // The table is indexed by the even columns that the tabled colour takes...
        let mut count = |left_over: u32| table[(open ^ left_over) as usize] += 1;
        place(product.rows[tabled], vacant(tabled), [0, 0], effort, &mut count);
        for even in product.words[EVEN] {
            table[product.row(even)] *= product.weight(even, odd);
        }
        // ...which are those that the other colour leaves over.
        let mut add = |left_over: u32| sum += table[left_over as usize] as u128;
        place(product.rows[other], vacant(other), [0, 0], effort, &mut add);
        table.fill(0);
    }
    sum
}

/// Calls `visit` with the columns that are left over by each way to put a queen in each of `rows`.
///
/// `vacant` has the even columns in its low word and the odd ones in its high word. `taken` has
/// the diagonals of each direction that hold a queen.
fn place(
    rows: &[HalfRow],
    vacant: u32,
    taken: [u32; 2],
    effort: Effort<'_>,
    visit: &mut impl FnMut(u32),
) {
    let [row, rest @ ..] = rows else { return visit(vacant) };
    if rest.len() >= UNCHECKED_ROWS && effort.is_cancelled() {
        return;
    }
    let (word, [sum, difference]) = (WORD_BITS * row.parity as u32, row.diagonals);
    let mut safe = row.allowed & vacant >> word & !(taken[0] >> sum | taken[1] >> difference);
    while safe != 0 {
        let queen = safe & !(safe - 1);
        safe ^= queen;
        let taken = [taken[0] | queen << sum, taken[1] | queen << difference];
        place(rest, vacant ^ queen << word, taken, effort, visit);
    }
}
