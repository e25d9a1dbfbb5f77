//! Sets of lines, their ranking, and the numbering of units.

use std::cmp::Reverse;

/// Below this size, neighbouring units share lists of quadrants, which saves time. From it on,
/// they are scattered, so that any stretch of them is a fair sample of the work.
const FIRST_SCATTERED: usize = 22;

/// A prime that is greater than the number of units of any board.
const SCATTER: u64 = 2_654_435_761;

/// A set of the h = ⌊n/2⌋ rows or columns on one side of the middle. Bit 0 is the innermost.
pub(super) type Word = u32;

/// All words for one board size, in order.
#[derive(Debug)]
pub(super) struct Words {
    /// The word that has all h members.
    all: Word,
    /// By word.
    ranks: Vec<u32>,
    /// For each number of members, the words that have so many, by rising rank.
    by_size: Vec<Vec<Word>>,
    /// By word, its index in `by_size`.
    indices: Vec<u32>,
    /// The left words in the order of their units, each with the number of its first unit.
    lefts: Vec<(u64, Word)>,
    pub(super) units: u64,
    /// What the number of a unit is multiplied by, modulo `units`, to find it among `lefts`.
    stride: u64,
}

impl Words {
    pub(super) fn new(n: usize) -> Self {
        let h = n / 2;
        let all: Word = (1 << h) - 1;
        let changes = |word: Word| ((word ^ word >> 1) & all >> 1).count_ones();
        let mut ranked: Vec<Word> = (0..=all).collect();
        // Any order would do that keeps complements together. Words with many changes have
        // slightly fewer halves, and it is the highest that get the most work.
        ranked.sort_by_cached_key(|&word| (changes(word), word.min(word ^ all), word));
        let mut words = Self {
            all,
            ranks: vec![0; 1 << h],
            by_size: vec![Vec::new(); h + 1],
            indices: vec![0; 1 << h],
            lefts: Vec::new(),
            units: 0,
            stride: if n < FIRST_SCATTERED { 1 } else { SCATTER },
        };
        for (rank, &word) in (0..).zip(&ranked) {
            let alike = &mut words.by_size[word.count_ones() as usize];
            (words.ranks[word as usize], words.indices[word as usize]) = (rank, alike.len() as u32);
            alike.push(word);
        }
        ranked.retain(|&left| n % 2 == 1 || words.is_upper(left));
        ranked.sort_by_key(|&left| {
            let size = left.count_ones() as usize;
            (h.abs_diff(2 * size), size, Reverse(words.rank(left)))
        });
        for left in ranked {
            words.lefts.push((words.units, left));
            words.units += words.rights(left).len() as u64;
        }
        words
    }

    /// The left and the right word of a unit.
    pub(super) fn unit(&self, unit: u64) -> (Word, Word) {
        let unit = unit * self.stride % self.units;
        let (first, left) = self.lefts[self.lefts.partition_point(|&(first, _)| first <= unit) - 1];
        (left, self.rights(left)[(unit - first) as usize])
    }

    pub(super) fn complement(&self, word: Word) -> Word {
        word ^ self.all
    }

    /// A word and its complement have neighbouring ranks: 2i and 2i + 1.
    pub(super) fn rank(&self, word: Word) -> u32 {
        self.ranks[word as usize]
    }

    /// What a word shares with its complement, and with no other.
    pub(super) fn class(&self, word: Word) -> u32 {
        self.rank(word) / 2
    }

    /// Whether a word outranks its complement.
    pub(super) fn is_upper(&self, word: Word) -> bool {
        self.rank(word) % 2 == 1
    }

    /// The words with as many members as `word`, by rising rank.
    pub(super) fn like(&self, word: Word) -> &[Word] {
        &self.by_size[word.count_ones() as usize]
    }

    /// Where `word` is in [`Self::like`].
    pub(super) fn index(&self, word: Word) -> usize {
        self.indices[word as usize] as usize
    }

    /// The right words that make a unit with `left`.
    fn rights(&self, left: Word) -> &[Word] {
        let fitting = self.like(self.complement(left));
        &fitting[..fitting.partition_point(|&right| self.rank(right) <= self.rank(left))]
    }
}
