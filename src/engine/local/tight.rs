//! The rows and columns that have few squares, and the pigeonhole argument about them.
//!
//! A line is *tight* if about half of it or more is blocked, or next to none of it is safe. So its
//! list of squares takes no more memory than the problem does. And if k rows have fewer than k
//! columns, the rectangle that is blocked is more than half as wide or as high as the board: the
//! rows are tight, or else the other columns are, and have too few rows.
//!
//! Lines have numbers: n rows, n columns, 2n sums and 2n differences.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use itertools::Itertools;

use crate::board::Square;
use crate::engine::cover::{Cover, MAX_SQUARES};
use crate::parallel::{Cancelled, Effort};
use crate::problem::{Listing, OpenSquares};
use crate::rng::Rng;

/// A line with so few safe squares is tight even if none is blocked. More takes longer to check.
const FEW: usize = 32;

/// The tight lines of a problem, as far as they have been listed.
#[derive(Clone, Debug)]
pub(super) struct TightLines {
    pub(super) size: usize,
    /// For each, where its squares are in `listing`.
    pub(super) lines: BTreeMap<usize, Range<usize>>,
    pub(super) listing: Listing,
    /// By row and column, the number of blocked squares in the rows that have been checked.
    blocked: Vec<u32>,
    /// How many lines have been checked: the open rows, and then the open columns.
    checked: usize,
    /// Whether the last of those is tight, and its list unfinished.
    is_listing: bool,
}

impl TightLines {
    pub(super) fn new(size: usize) -> Self {
        let (lines, listing, blocked) = Default::default();
        Self { size, lines, listing, blocked, checked: 0, is_listing: false }
    }

    /// Finds them all, in time linear in the size and the number of blocked squares.
    pub(super) fn list(
        &mut self,
        open: &mut OpenSquares,
        effort: Effort<'_>,
    ) -> Result<(), Cancelled> {
        open.read(effort)?;
        if self.blocked.is_empty() {
            self.blocked = vec![0; 2 * self.size];
        }
        let (n, height) = (self.size, open.rows.len());
        let number = |index: usize| match index.checked_sub(height) {
            None => open.rows[index],
            Some(index) => n + open.columns[index],
        };
        loop {
            if self.is_listing {
                let index = self.checked - 1;
                self.listing.add_line(open, index, usize::MAX, effort)?;
                let start = self.lines.last_key_value().map_or(0, |(_, squares)| squares.end);
                self.lines.insert(number(index), start..self.listing.squares.len());
            }
            self.is_listing = false;
            if self.checked == 2 * height {
                return Ok(());
            }
            let (index, line) = (self.checked, number(self.checked));
            for square in open.problem().blocked_in_row(line) {
                self.blocked[line] += 1;
                self.blocked[n + square.column] += 1;
            }
            let most = FEW + 2 * self.blocked[line] as usize;
            let squares = (0..height).map(|place| open.square_on(index, place));
            let mut safe = squares.filter(|&square| open.attacks.is_safe(square));
            (self.checked, self.is_listing) =
                (index + 1, most >= height || safe.nth(most).is_none());
            effort.check()?;
        }
    }

    pub(super) fn squares(&self, line: usize) -> &[Square] {
        &self.listing.squares[self.lines[&line].clone()]
    }

    /// The numbers of the row, the column, the sum and the difference of a square.
    #[inline]
    pub(super) fn through(&self, Square { row, column }: Square) -> [usize; 4] {
        let n = self.size;
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    }

    /// The complete search of some of them alone, in a random order, unless it is too large.
    pub(super) fn cover(&self, lines: &[usize], rng: &mut Rng) -> Option<Cover> {
        if lines.iter().map(|&line| self.squares(line).len()).sum::<usize>() > MAX_SQUARES {
            return None;
        }
        let lines = lines.iter().copied().sorted_unstable().collect_vec();
        let (rows, columns) = lines.split_at(lines.partition_point(|&line| line < self.size));
        let is_elsewhere = |square: &&Square| rows.binary_search(&square.row).is_err();
        let in_rows = rows.iter().flat_map(|&line| self.squares(line));
        let in_columns = columns.iter().flat_map(|&line| self.squares(line)).filter(is_elsewhere);
        let mut squares = in_rows.chain(in_columns).copied().collect_vec();
        rng.shuffle(&mut squares);
        let columns = columns.iter().map(|line| line - self.size).collect();
        Some(Cover::new(self.size, rows.to_vec(), columns, squares))
    }
}

/// Gives each tight row a column of its own, and each tight column a row. A search takes about k!
/// steps to see that k lines lack one.
#[derive(Clone, Debug)]
pub(super) struct Matching {
    unmatched: Vec<usize>,
    /// By crossing line: one more than the line that has it, or else 0.
    owners: Vec<u32>,
    /// By crossing line: one more than the latest newcomer whose search reached it, the line that
    /// then wanted it, and the crossing line which that one would give up.
    claims: Vec<[u32; 3]>,
}

impl Matching {
    pub(super) fn new(tight: &TightLines) -> Self {
        let (unmatched, lines) = (tight.lines.keys().copied().collect(), 2 * tight.size);
        Self { unmatched, owners: vec![0; lines], claims: vec![[0; 3]; lines] }
    }

    pub(super) fn exists(
        &mut self,
        tight: &TightLines,
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        while let Some(newcomer) = self.unmatched.pop() {
            if !self.add(tight, newcomer as u32) {
                return Ok(false);
            }
            effort.check()?;
        }
        Ok(true)
    }

    /// Looks for a chain of owners that can each move on, and that ends at a free crossing line.
    fn add(&mut self, tight: &TightLines, newcomer: u32) -> bool {
        let across = usize::from((newcomer as usize) < tight.size);
        let mut claimants = VecDeque::from([(newcomer, 0)]);
        while let Some((line, held)) = claimants.pop_front() {
            for &square in tight.squares(line as usize) {
                let mut crossing = tight.through(square)[across];
                if self.claims[crossing][0] == newcomer + 1 {
                    continue;
                }
                self.claims[crossing] = [newcomer + 1, line, held];
                if let Some(owner) = self.owners[crossing].checked_sub(1) {
                    claimants.push_back((owner, crossing as u32));
                    continue;
                }
                loop {
                    let [_, claimant, freed] = self.claims[crossing];
                    self.owners[crossing] = claimant + 1;
                    if claimant == newcomer {
                        return true;
                    }
                    crossing = freed as usize;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::problem::Problem;

    #[test]
    fn the_matching_agrees_with_trying_every_assignment() {
        for blocked in 0..=u16::MAX {
            let is_blocked =
                |&(row, column): &(usize, usize)| blocked >> (4 * row + column) & 1 == 1;
            let expected = (0..4)
                .permutations(4)
                .any(|order| !order.into_iter().enumerate().any(|square| is_blocked(&square)));
            let problem = iproduct!(0..4, 0..4)
                .filter(is_blocked)
                .fold(Problem::new(4).unwrap(), |problem, (r, c)| problem.block(r, c).unwrap());
            let mut tight = TightLines::new(4);
            tight.list(&mut OpenSquares::new(&problem), Effort::FULL).unwrap();
            assert_eq!(Matching::new(&tight).exists(&tight, Effort::FULL), Ok(expected));
        }
    }
}
