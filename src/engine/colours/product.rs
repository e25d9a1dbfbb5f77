//! The sum, over sets of columns, of the product of two colours' numbers of placements.
//!
//! The rows of each colour are given. A row's squares of one colour are all in even columns or all
//! in odd ones, so a set of columns is a pair of *words* of up to 16 bits. For each word of odd
//! columns, the placements of one colour are counted into a table by their word of even columns.
//! The table is weighted, and then each placement of the other colour adds the cell that fits it.
//!
//! Start with `scalar`, which does only this. `blocks` does the same in vectors, with the help of the
//! other files.

use super::blocks::Blocks;
use super::scalar;
use crate::parallel::Effort;
use crate::simd::{Job, Kernel, Simd};

/// The index of what belongs to the even columns.
pub(super) const EVEN: usize = 0;
/// The index of what belongs to the odd columns.
pub(super) const ODD: usize = 1;

/// The most bits of a word.
pub(super) const WORD_BITS: u32 = 16;

/// The squares of one colour in a row. Bit i of a mask stands for column 2i + `parity`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct HalfRow {
    /// The number of the row, from the top.
    pub(super) number: usize,
    /// [`EVEN`] or [`ODD`].
    pub(super) parity: usize,
    /// The squares that the problem leaves open.
    pub(super) allowed: u32,
    /// The two diagonals of square 0, numbered from 0 among those of its colour. Square i is on
    /// those that are i further on.
    pub(super) diagonals: [u32; 2],
}

impl HalfRow {
    /// The squares of row `number` in the columns of one parity, on a board of size `n`.
    pub(super) fn new(n: usize, number: usize, parity: usize, allowed: u32) -> Self {
        let diagonals = [number + parity, n - 1 - number + parity].map(|line| line as u32 / 2);
        Self { number, parity, allowed, diagonals }
    }
}

/// A way to share the open columns of one parity between the colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColumnWord {
    /// The columns of each colour.
    pub(super) columns: [u16; 2],
    /// This word's parts of two numbers. The lesser number is the key of a pair of words.
    pub(super) keys: [u32; 2],
    /// The number of words that this one stands for: itself, and perhaps its mirror image.
    pub(super) images: u32,
}

/// All subsets of `set`, from the greatest down.
#[inline]
pub(super) fn subsets(set: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The work of a unit.
#[derive(Clone, Copy)]
pub(super) struct Product<'a> {
    /// The rows of each colour, in the order in which they are filled: first all of those in odd
    /// columns.
    pub(super) rows: [&'a [HalfRow]; 2],
    /// The colour that is counted into the table. No pair of words may give it 2³⁰ placements, or
    /// 2³¹ if no word has 2 images.
    pub(super) tabled: usize,
    /// For each colour, whether vector kernels count it as bit planes. Its numbers of queens must
    /// then pass [`planes::can_count`](super::planes::can_count).
    pub(super) planes: [bool; 2],
    /// The open columns of each parity.
    pub(super) open: [u32; 2],
    /// The words of each parity that give each colour as many columns as rows.
    pub(super) words: [&'a [ColumnWord]; 2],
    /// A pair of words counts twice if its key is greater than this, once if equal, and else not.
    pub(super) threshold: u32,
    /// Whether this is an empty board of odd size. Reversing both words then leaves each colour's
    /// number of placements as it is.
    pub(super) is_mirrored: bool,
}

impl Product<'_> {
    /// The rows in which a colour has its queens in the columns of one parity.
    pub(super) fn rows_in(&self, colour: usize, parity: usize) -> &[HalfRow] {
        let rows = self.rows[colour];
        let (odd, even) = rows.split_at(rows.partition_point(|row| row.parity == ODD));
        if parity == ODD { odd } else { even }
    }

    /// The numbers of queens that a colour has in the columns of each parity.
    pub(super) fn queens(&self, colour: usize) -> [usize; 2] {
        let odd = self.rows[colour].partition_point(|row| row.parity == ODD);
        [self.rows[colour].len() - odd, odd]
    }

    /// The index in a table of a word of even columns.
    #[inline(always)]
    pub(super) fn row(&self, even: &ColumnWord) -> usize {
        even.columns[self.tabled] as usize
    }

    /// The number of times that a solution with these words counts.
    #[inline(always)]
    pub(super) fn weight(&self, even: &ColumnWord, odd: &ColumnWord) -> u32 {
        let first = even.keys[0] | odd.keys[0];
        let second = even.keys[1] | odd.keys[1];
        let key = if first < second { first } else { second };
        odd.images * ((key >= self.threshold) as u32 + (key > self.threshold) as u32)
    }
}

/// Works out products, and keeps its memory from one to the next.
pub(super) struct Multiplier {
    kernel: Kernel,
    blocks: Blocks,
}

impl Multiplier {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self { kernel, blocks: Blocks::default() }
    }

    /// The weighted number of ways to fill the rows of both colours.
    pub(super) fn sum(&mut self, product: Product<'_>, effort: Effort<'_>) -> u128 {
        self.kernel.run(Sum { product, blocks: &mut self.blocks, effort })
    }
}

struct Sum<'a> {
    product: Product<'a>,
    blocks: &'a mut Blocks,
    effort: Effort<'a>,
}

impl Job for Sum<'_> {
    type Output = u128;

    fn scalar(self) -> u128 {
        scalar::sum(self.product, self.effort)
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u128 {
        self.blocks.sum(simd, &self.product, self.effort)
    }
}
