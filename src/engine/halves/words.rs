//! Sets of lines, their ranking, and the numbering of units.

use std::ops::Range;

use crate::bits::sorted_by;

/// Below this size, neighbouring units share lists of quadrants, which saves time. From this size
/// on, the units are scattered, so that any stretch of units is a fair sample of the work.
const FIRST_SCATTERED: usize = 22;

/// A prime that is greater than the number of units of any board.
const SCATTER: u64 = 2_654_435_761;

/// A set of the h = ⌊n/2⌋ rows or columns on one side of the middle. Bit 0 is the innermost.
pub(super) type SideWord = u32;

/// A unit of work: the columns on each side of the middle whose queens are in the top half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordPair {
    pub(super) left: SideWord,
    pub(super) right: SideWord,
}

/// The units that share a left word. They are neighbours in the list of all units.
#[derive(Clone, Copy)]
struct Group {
    left: SideWord,
    /// The place of the group's first unit in the list of all units.
    start: u64,
}

/// All words for one board size, with their ranks and the list of the units that they make.
pub(super) struct SideWords {
    /// The word that has all h members.
    all: SideWord,
    /// The rank of each word.
    ranks: Vec<u32>,
    /// For each number of members, the words that have so many, by rising rank.
    by_size: Vec<Vec<SideWord>>,
    /// The index of each word in its list of `by_size`.
    indices: Vec<u32>,
    /// The list of all units, by rising `start`.
    groups: Vec<Group>,
    /// The number of units.
    pub(super) units: u64,
    /// Unit number u has the place u × `stride`, modulo `units`, in the list of all units.
    stride: u64,
}

impl SideWords {
    pub(super) fn new(n: usize) -> Self {
        let h = n / 2;
        let all: SideWord = (1 << h) - 1;
        let mut words = Self {
            all,
            ranks: vec![0; 1 << h],
            by_size: vec![Vec::new(); h + 1],
            indices: vec![0; 1 << h],
            groups: Vec::new(),
            units: 0,
            stride: if n < FIRST_SCATTERED { 1 } else { SCATTER },
        };

        // Any ranking would do that keeps complements together. The highest ranks get the most
        // work, so they go to the words with many changes between neighbouring bits, which have
        // slightly fewer halves.
        let changes = |word: SideWord| ((word ^ (word >> 1)) & (all >> 1)).count_ones();
        let class = |word: SideWord| changes(word) << h | word.min(word ^ all);
        let ranked = sorted_by(0..1 << h, |word| class(word as SideWord));
        for (rank, &word) in (0..).zip(&ranked) {
            let word = word as SideWord;
            let same_size = &mut words.by_size[word.count_ones() as usize];
            words.ranks[word as usize] = rank;
            words.indices[word as usize] = same_size.len() as u32;
            same_size.push(word);
        }

        // Turning a board upside down complements its left word, so an even board needs only the
        // upper words. The order is that of `docs/stored-counts.md`.
        let lefts = sorted_by(0..1 << h, |left| {
            let size = left.count_ones();
            let imbalance = (h as u32).abs_diff(2 * size);
            // The key has three fields of 8, 8 and 16 bits. Higher ranks come first.
            imbalance << 24 | size << 16 | (all - words.ranks[left])
        });
        for left in lefts.into_iter().map(|left| left as SideWord) {
            if n.is_multiple_of(2) && !words.is_upper(left) {
                continue;
            }
            words.groups.push(Group { left, start: words.units });
            words.units += words.rights(left).len() as u64;
        }
        words
    }

    /// The unit that has this number.
    pub(super) fn unit(&self, number: u64) -> WordPair {
        let place = number * self.stride % self.units;
        let groups_started = self.groups.partition_point(|group| group.start <= place);
        let Group { left, start } = self.groups[groups_started - 1];
        WordPair { left, right: self.rights(left)[(place - start) as usize] }
    }

    pub(super) fn complement(&self, word: SideWord) -> SideWord {
        word ^ self.all
    }

    /// A word and its complement have neighbouring ranks: 2i and 2i + 1.
    pub(super) fn rank(&self, word: SideWord) -> u32 {
        self.ranks[word as usize]
    }

    /// The two ranks of `word` and its complement.
    pub(super) fn tied_ranks(&self, word: SideWord) -> Range<u32> {
        let lower = self.rank(word) / 2 * 2;
        lower..lower + 2
    }

    /// Whether a word outranks its complement.
    pub(super) fn is_upper(&self, word: SideWord) -> bool {
        self.rank(word) % 2 == 1
    }

    /// The words with as many members as `word`, by rising rank.
    pub(super) fn of_same_size(&self, word: SideWord) -> &[SideWord] {
        &self.by_size[word.count_ones() as usize]
    }

    /// The index of `word` in [`Self::of_same_size`].
    pub(super) fn index(&self, word: SideWord) -> usize {
        self.indices[word as usize] as usize
    }

    /// The right words that make a unit with `left`: they bring the top half's columns up to h,
    /// and do not outrank `left`.
    fn rights(&self, left: SideWord) -> &[SideWord] {
        let fitting = self.of_same_size(self.complement(left));
        let end = fitting.partition_point(|&right| self.rank(right) <= self.rank(left));
        &fitting[..end]
    }
}
