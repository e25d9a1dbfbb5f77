//! The placements of a colour's queens in the even columns, listed by those columns.
//!
//! Each is made of two *parts*, one in either half of the rows. There are far fewer parts than
//! placements, so `planes` can afford to work out a vector for each.

use super::product::{HalfRow, WORD_BITS, subsets};

/// The most rows that can be listed.
pub(super) const MAX_ROWS: usize = 6;

/// The most ways to put the three queens of a part in three given columns.
const GROUP: usize = 6;

/// The most placements on one set of columns.
const MAX_PLACEMENTS: usize = 720;

/// The most placements in a run. Each can add 8 to a count that is kept in a byte.
const RUN: usize = 31;

/// Parts and squares are numbered in steps of this, the fewest lanes in a vector. The address of a
/// vector then takes no shift. There are at most 7,233 parts, so that fits 16 bits.
pub(super) const SCALE: u16 = 8;

/// A part with one queen more than another. Part 0 has no queen.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// The number of the other part, which is less than this one's.
    pub(super) shorter: u16,
    /// The new queen's square. Each row has 16, and the last row comes first.
    pub(super) square: u16,
}

/// Placements that have the same columns.
#[derive(Clone, Copy)]
struct Run {
    /// What the caller has called those columns.
    label: u16,
    len: u16,
    start: u32,
}

/// The parts in one half of the rows that have the same columns.
#[derive(Clone, Copy)]
struct Group {
    columns: u32,
    len: usize,
    parts: [u16; GROUP],
    /// The diagonals that each takes, in both directions. Past `len`, all of them.
    diagonals: [u64; GROUP],
}

const EMPTY: Group = Group { columns: 0, len: 0, parts: [0; GROUP], diagonals: [u64::MAX; GROUP] };

#[derive(Default)]
pub(super) struct Parts {
    parts: Vec<Part>,
    /// Group 0 is empty.
    groups: Vec<Group>,
    /// For each set of columns, its group in either half of the rows.
    group_numbers: Vec<[u16; 2]>,
    /// The two parts of each placement that is in a run, and some room after them.
    placements: Vec<[u16; 2]>,
    runs: Vec<Run>,
}

impl Parts {
    /// Starts afresh on `rows`, of which there are from 2 to [`MAX_ROWS`], in the `open` columns.
    /// Lists their placements on each of the `wanted` sets of columns, which comes with a label.
    pub(super) fn list(
        &mut self,
        rows: &[HalfRow],
        open: u32,
        wanted: impl Iterator<Item = [u16; 2]>,
    ) {
        assert!((2..=MAX_ROWS).contains(&rows.len()));
        for group in self.groups.drain(..) {
            self.group_numbers[group.columns as usize] = [0; 2];
        }
        self.group_numbers.resize(open as usize + 1, [0; 2]);
        self.groups.push(EMPTY);
        self.parts.clear();
        self.parts.push(Part { shorter: 0, square: 0 });
        let (longer, shorter) = rows.split_at(rows.len().div_ceil(2));
        self.extend(0, shorter, 0, (0, 0, 0));
        self.extend(1, longer, shorter.len() as u32, (0, 0, 0));

        self.runs.clear();
        let mut start = 0;
        for [columns, label] in wanted {
            let end = self.join(columns.into(), start);
            while start < end {
                let len = RUN.min(end - start);
                self.runs.push(Run { label, len: len as u16, start: start as u32 });
                start += len;
            }
        }
    }

    /// Adds all the parts that go on from `part` to fill `rows` of one `half`, from the last up.
    /// So many rows come `after` those, and the part has taken these `columns` and `diagonals`.
    fn extend(
        &mut self,
        half: usize,
        rows: &[HalfRow],
        after: u32,
        (part, columns, diagonals): (u16, u32, u64),
    ) {
        let [rest @ .., row] = rows else {
            let group = &mut self.group_numbers[columns as usize][half];
            if *group == 0 {
                *group = self.groups.len() as u16;
                self.groups.push(Group { columns, ..EMPTY });
            }
            let group = &mut self.groups[usize::from(*group)];
            (group.parts[group.len], group.diagonals[group.len]) = (part, diagonals);
            group.len += 1;
            return;
        };
        let (sum, difference) = (row.diagonals[0], row.diagonals[1] + u32::BITS);
        let attacked = columns | (diagonals >> sum | diagonals >> difference) as u32;
        let mut safe = (row.allowed & !attacked) as u16;
        while safe != 0 {
            let column = safe.trailing_zeros();
            safe &= safe - 1;
            let longer = self.parts.len() as u16 * SCALE;
            self.parts
                .push(Part { shorter: part, square: (after * WORD_BITS + column) as u16 * SCALE });
            let diagonals = diagonals | (1 << sum | 1 << difference) << column;
            self.extend(half, rest, after + 1, (longer, columns | 1 << column, diagonals));
        }
    }

    /// Writes the placements on these columns from index `end` on, and returns their end.
    fn join(&mut self, columns: u32, mut end: usize) -> usize {
        let room = end + MAX_PLACEMENTS + GROUP;
        self.placements.resize(room.max(self.placements.len()), [0; 2]);
        let group = |columns: u32, half: usize| {
            &self.groups[usize::from(self.group_numbers[columns as usize][half])]
        };
        let placements = &mut self.placements[..];
        for first in subsets(columns) {
            let (shorter, longer) = (group(first, 0), group(columns ^ first, 1));
            for (&part, diagonals) in shorter.parts.iter().zip(shorter.diagonals).take(shorter.len)
            {
                let (room, mut len) = (&mut placements[end..end + GROUP], 0);
                // Whether two parts fit cannot be predicted, so this does not branch on it.
                for (&other, others) in longer.parts.iter().zip(&longer.diagonals) {
                    room[len] = [part, other];
                    len += usize::from(diagonals & others == 0);
                }
                end += len;
            }
        }
        end
    }

    /// All parts, in the order of their numbers.
    pub(super) fn all(&self) -> &[Part] {
        &self.parts
    }

    /// The placements, in runs of [`RUN`] at most with the label of their columns. Each is the
    /// numbers of its two parts.
    #[inline(always)]
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, &[[u16; 2]])> {
        let placements = &self.placements[..];
        self.runs
            .iter()
            .map(|run| (run.label.into(), &placements[run.start as usize..][..run.len.into()]))
    }
}
