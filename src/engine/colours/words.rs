//! The ways to share the columns between the colours, and the symmetries that act on them.
//!
//! Transposing a solution keeps each queen's colour, and swaps the white rows with the white
//! columns. So give each set of lines a *key* that no reflection changes. It is enough to count the
//! solutions whose columns have a greater key than their rows twice, and the ties once.
//!
//! A key is the lesser of two numbers. Each takes 16 bits from the word of the even lines and 16
//! from that of the odd lines, so a word can hold its parts ready.

use super::product::{ColumnWord, EVEN, ODD, subsets};
use super::units::reverse;

/// The words of each parity, by their number of white columns.
#[derive(Debug)]
pub(super) struct ColumnWords([Vec<Vec<ColumnWord>>; 2]);

impl ColumnWords {
    /// The words of the empty board of size `n`.
    pub(super) fn symmetric(n: usize, open: [u32; 2]) -> Self {
        Self::new(open, |parity, white| {
            let keys = key_parts(n, parity, white);
            // The mirror of an odd board keeps each queen's colour, and reverses both words.
            let is_mirrored = n % 2 == 1 && parity == ODD;
            let images = if is_mirrored { 1 + keys[1].cmp(&keys[0]) as i32 } else { 1 };
            (keys, images as u32)
        })
    }

    /// Words that all count once, and have the key 0.
    pub(super) fn plain(open: [u32; 2]) -> Self {
        Self::new(open, |_, _| ([0; 2], 1))
    }

    fn new(open: [u32; 2], keys_and_images: impl Fn(usize, u32) -> ([u32; 2], u32)) -> Self {
        Self([EVEN, ODD].map(|parity| {
            let open = open[parity];
            let mut by_size = vec![Vec::new(); open.count_ones() as usize + 1];
            for white in subsets(open) {
                let (keys, images) = keys_and_images(parity, white);
                if images > 0 {
                    let columns = [white as u16, (open ^ white) as u16];
                    by_size[white.count_ones() as usize].push(ColumnWord { columns, keys, images });
                }
            }
            by_size
        }))
    }

    /// The words of a parity with so many white columns.
    pub(super) fn of_size(&self, parity: usize, white: usize) -> &[ColumnWord] {
        &self.0[parity][white]
    }
}

/// The key of a set of rows or columns.
pub(super) fn key(n: usize, lines: u32) -> u32 {
    let even = key_parts(n, EVEN, word(lines, EVEN));
    let odd = key_parts(n, ODD, word(lines, ODD));
    (even[0] | odd[0]).min(even[1] | odd[1])
}

/// Whether a word of odd columns can be part of a key as great as `threshold`.
pub(super) fn can_reach(odd: &ColumnWord, threshold: u32) -> bool {
    odd.keys[0] >> 16 >= threshold >> 16
}

/// The lines of one parity: bit i of the result is bit 2i + `parity` of `lines`.
pub(super) fn word(lines: u32, parity: usize) -> u32 {
    let mut word = lines >> parity & 0x5555_5555;
    for (bits, fields) in [(1, 0x3333_3333), (2, 0x0f0f_0f0f), (4, 0x00ff_00ff), (8, 0xffff)] {
        word = (word | word >> bits) & fields;
    }
    word
}

/// What a word gives to each of the two numbers.
fn key_parts(n: usize, parity: usize, word: u32) -> [u32; 2] {
    let bits = (n + 1 - parity) / 2;
    let reversed = reverse(word, bits);
    if n % 2 == 1 {
        // One number is the set as it stands, and the other is its reverse.
        return [word, reversed].map(|part| part << (16 * parity));
    }
    // A reflection complements both words, or reverses and swaps them.
    let part = if parity == ODD { word } else { reversed };
    let part = part.min(part ^ ((1 << bits) - 1));
    if parity == ODD { [part << 16, part] } else { [part, part << 16] }
}
