//! The numbering of units, as `docs/stored-counts.md` defines it. Stored counts depend on it.
//!
//! A unit fixes the colour of each row's queen. That is the same as to fix the rows whose queens
//! are in even columns, and any set of as many rows as there are even columns is possible.

/// `BINOMIALS[n][k]` is the number of ways to choose k of n.
const BINOMIALS: [[u32; 34]; 33] = {
    let mut binomials = [[0; 34]; 33];
    let mut n = 0;
    while n <= 32 {
        binomials[n][0] = 1;
        let mut k = 1;
        while k <= n {
            binomials[n][k] = binomials[n - 1][k - 1] + binomials[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    binomials
};

/// The rows whose queens are in even columns, and the number of such sets that this one stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RowSet {
    pub(super) rows: u32,
    pub(super) images: u32,
}

/// A list of units.
#[derive(Debug)]
pub(super) enum Units {
    /// One set from each orbit under the symmetries of an empty board.
    Orbits {
        n: usize,
        /// For each top half of a set, the number of units whose top half is less. The last entry
        /// is the number of all units.
        starts: Vec<u32>,
    },
    /// The rows of `fixed`, with any `chosen` of those of `free`.
    Choices { fixed: u32, free: u32, chosen: usize },
    /// No set of rows is possible.
    None,
}

impl Units {
    /// The units of the empty board of size `n`.
    pub(super) fn orbits(n: usize) -> Self {
        let h = n / 2;
        // For each number of ones, how many words with that many are less than `top`.
        let mut lesser = [0; 18];
        let mut starts = vec![0];
        let mut total = 0;
        for top in (0..1_u32 << h).take_while(|&top| top <= last_bottom(n, top)) {
            let ones = top.count_ones() as usize;
            for bottom_ones in bottom_sizes(n, ones) {
                // The words past the complement of `top` are the complements of the lesser ones.
                let past = if n.is_multiple_of(2) { lesser[ones] } else { 0 };
                total += BINOMIALS[h][bottom_ones] - lesser[bottom_ones] - past;
            }
            lesser[ones] += 1;
            starts.push(total);
        }
        Self::Orbits { n, starts }
    }

    /// The units of a problem whose open rows have open squares in even columns if they are in
    /// `rows[0]`, and in odd columns if in `rows[1]`.
    pub(super) fn choices(rows: [u32; 2], even_columns: u32) -> Self {
        let fixed = rows[0] & !rows[1];
        let free = rows[0] & rows[1];
        match even_columns.checked_sub(fixed.count_ones()) {
            Some(chosen) => Self::Choices { fixed, free, chosen: chosen as usize },
            None => Self::None,
        }
    }

    pub(super) fn len(&self) -> u64 {
        u64::from(match self {
            Self::Orbits { starts, .. } => starts[starts.len() - 1],
            Self::Choices { free, chosen, .. } => BINOMIALS[free.count_ones() as usize][*chosen],
            Self::None => 0,
        })
    }

    /// The unit with this number.
    pub(super) fn get(&self, unit: u64) -> RowSet {
        assert!(unit < self.len(), "there is no unit {unit}");
        self.entry(scatter(unit, self.len()) as u32)
    }

    /// The unit at this place of the list, before the list is scattered.
    pub(super) fn entry(&self, entry: u32) -> RowSet {
        match *self {
            Self::Orbits { n, ref starts } => {
                let top = starts.partition_point(|&start| start <= entry) - 1;
                orbit(n, top as u32, entry - starts[top])
            }
            Self::Choices { fixed, free, chosen } => {
                RowSet { rows: fixed | deposit(unrank(entry, chosen), free), images: 1 }
            }
            Self::None => unreachable!("no unit is less than a length of 0"),
        }
    }
}

/// The numbers of ones that a bottom half can have, below a top half with `ones`.
fn bottom_sizes(n: usize, ones: usize) -> impl Iterator<Item = usize> {
    n / 2 - ones..=(n.div_ceil(2) - ones).min(n / 2)
}

/// The greatest bottom half that goes with `top`. The least is `top` itself.
fn last_bottom(n: usize, top: u32) -> u32 {
    if n.is_multiple_of(2) { all(n / 2) ^ top } else { all(n / 2) }
}

/// The unit that is `offset` places after the first with this top half.
fn orbit(n: usize, top: u32, mut offset: u32) -> RowSet {
    let h = n / 2;
    let last = last_bottom(n, top);
    let top_ones = top.count_ones() as usize;
    for ones in bottom_sizes(n, top_ones) {
        let first = rank(top, ones);
        let end = rank(last + 1, ones);
        if offset < end - first {
            let bottom = unrank(first + offset, ones);
            let middle = (n.div_ceil(2) - top_ones - ones) as u32;
            let rows = reverse(top, h) | middle << h | bottom << (n - h);
            return RowSet { rows, images: orbit_size(n, rows) };
        }
        offset -= end - first;
    }
    unreachable!("`starts` has counted the same bottom halves")
}

/// The number of images of a set of rows. Turning the board upside down reverses the set, and the
/// mirror of an even board complements it.
fn orbit_size(n: usize, rows: u32) -> u32 {
    let mirrored = if n.is_multiple_of(2) { rows ^ all(n) } else { rows };
    let images = [rows, mirrored, reverse(rows, n), reverse(mirrored, n)];
    4 / images.iter().filter(|&&image| image == rows).count() as u32
}

/// The set of so many lines.
pub(super) fn all(lines: usize) -> u32 {
    ((1_u64 << lines) - 1) as u32
}

/// The low `bits` bits of `word`, in reverse order.
pub(super) fn reverse(word: u32, bits: usize) -> u32 {
    (u64::from(word.reverse_bits()) << bits >> u32::BITS) as u32
}

/// How many words with `ones` ones are less than `word`.
fn rank(mut word: u32, mut ones: usize) -> u32 {
    let mut rank = 0;
    while word != 0 {
        let bit = word.ilog2();
        rank += BINOMIALS[bit as usize][ones];
        if ones == 0 {
            break;
        }
        word ^= 1 << bit;
        ones -= 1;
    }
    rank
}

/// The word with `ones` ones that has this [`rank`].
fn unrank(mut rank: u32, ones: usize) -> u32 {
    let mut word = 0;
    let mut bit = u32::BITS as usize;
    for ones in (1..=ones).rev() {
        while BINOMIALS[bit][ones] > rank {
            bit -= 1;
        }
        rank -= BINOMIALS[bit][ones];
        word |= 1 << bit;
    }
    word
}

/// Moves bit i of `word` to the place of the i-th one of `places`.
fn deposit(mut word: u32, mut places: u32) -> u32 {
    let mut deposited = 0;
    while word != 0 {
        deposited |= (word & 1) << places.trailing_zeros();
        word >>= 1;
        places &= places - 1;
    }
    deposited
}

/// Shuffles the numbers below `len`, so that any regular choice of them is a fair sample.
///
/// Each round permutes all numbers that have as many bits as `len`. Going on until the result is
/// below `len` again therefore permutes the numbers below `len`.
fn scatter(mut number: u64, len: u64) -> u64 {
    let bits = u64::BITS - len.leading_zeros();
    loop {
        for _ in 0..3 {
            number = (number * 2_654_435_761 + 1) % (1 << bits);
            number ^= number >> bits.div_ceil(2);
        }
        if number < len {
            return number;
        }
    }
}
