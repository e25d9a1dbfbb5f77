//! The rows and columns that have few squares, and the proofs that they cannot all be served.
//!
//! A line is *tight* if about half of it or more is blocked, or next to none of it is safe. So the
//! lists of the tight lines' squares are about as long as the problem's own list of constraints.
//!
//! Those lines are enough to show that k rows have fewer than k columns between them. The blocked
//! rectangle is then more than half as wide or more than half as high as the board. So the k rows
//! are tight, or else the columns that they cannot use are tight, and have too few rows.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::Unsolvable;
use crate::bits::sorted_by;
use crate::board::{Numbering, Square};
use crate::engine::cover::{Cover, Outcome};
use crate::lazy::{in_slices, pause};
use crate::problem::OpenSquares;
use crate::rng::Rng;

/// The tight lines of a board.
pub(super) struct TightLines {
    pub(super) size: usize,
    /// The open squares of each tight line, by the line's number in the board's [`Numbering`]. So
    /// the rows come first, and a column's number is `size` more than the column.
    pub(super) lines: BTreeMap<usize, Vec<Square>>,
}

/// In the matching, a tight line's wish for a line that crosses it.
#[derive(Clone, Copy)]
struct Claim {
    /// The line for whose sake the claim is made, at the head of a chain of claims.
    newcomer: u32,
    /// The line that wants the crossing line.
    claimant: u32,
    /// The crossing line that the claimant would give up. The newcomer has none.
    held: Option<u32>,
}

impl TightLines {
    /// Finds the tight lines, in time linear in the size and the number of blocked squares. A line with
    /// so `few` safe squares is tight even if none is blocked.
    pub(super) async fn of(open: &OpenSquares, few: usize) -> Self {
        let size = open.size();
        let mut tight = Self { size, lines: BTreeMap::new() };
        let most = |blocked: u32| few + 2 * blocked as usize;
        let mut blocked_in_column = vec![0_u32; size];
        for &row in &open.rows {
            let mut blocked = 0;
            for square in open.problem().blocked_in_row(row) {
                blocked += 1;
                blocked_in_column[square.column] += 1;
            }
            let squares = open.columns.iter().copied().map(|column| Square { row, column });
            tight.add_if_tight(open, row, squares, most(blocked)).await;
        }
        for &column in &open.columns {
            let squares = open.rows.iter().copied().map(|row| Square { row, column });
            tight.add_if_tight(open, size + column, squares, most(blocked_in_column[column])).await;
        }
        tight
    }

    /// A line is tight if at `most` so many of its `squares` are safe, whether blocked or not.
    async fn add_if_tight(
        &mut self,
        open: &OpenSquares,
        line: usize,
        squares: impl Iterator<Item = Square> + Clone,
        most: usize,
    ) {
        let mut safe = squares.clone().filter(|&square| open.attacks.is_safe(square));
        if safe.nth(most).is_none() {
            self.lines.insert(line, squares.filter(|&square| open.allows(square)).collect());
        }
        pause().await;
    }

    /// The number of squares in all the lists.
    pub(super) fn square_count(&self) -> usize {
        self.lines.values().map(Vec::len).sum()
    }

    /// Checks that each tight row can have a column of its own, and each tight column a row. A search
    /// would take about k! steps to see that k lines have only k − 1 crossing lines.
    ///
    /// This is bipartite matching. The lines come one at a time, and each *newcomer* looks for a chain
    /// of owners that can each move on to another crossing line, and that ends at a free one.
    pub(super) async fn match_up(&self) -> Result<(), Unsolvable> {
        let numbering = Numbering::new(self.size);
        // For each crossing line, the tight line that owns it, and the latest claim on it.
        let mut owners: Vec<Option<u32>> = vec![None; 2 * self.size];
        let mut claims: Vec<Option<Claim>> = vec![None; 2 * self.size];
        for &line in self.lines.keys().rev() {
            let newcomer = line as u32;
            let mut queue = VecDeque::from([Claim { newcomer, claimant: newcomer, held: None }]);
            let free = 'search: loop {
                let claim = queue.pop_front().ok_or(Unsolvable)?;
                let claimant = claim.claimant as usize;
                for &square in &self.lines[&claimant] {
                    let [row, column, ..] = numbering.through(square);
                    let crossing = if claimant == row { column } else { row };
                    if claims[crossing].is_some_and(|earlier| earlier.newcomer == newcomer) {
                        continue;
                    }
                    claims[crossing] = Some(claim);
                    let Some(owner) = owners[crossing] else { break 'search crossing as u32 };
                    queue.push_back(Claim {
                        newcomer,
                        claimant: owner,
                        held: Some(crossing as u32),
                    });
                }
            };
            // From the free line back to the newcomer, every claimant gets its wish.
            let mut vacated = Some(free);
            while let Some(crossing) = vacated {
                let claim = claims[crossing as usize].expect("the search has claimed this line");
                owners[crossing as usize] = Some(claim.claimant);
                vacated = claim.held;
            }
            pause().await;
        }
        Ok(())
    }

    /// Queens for all of `lines`, by exact cover. It serves the first line alone, then twice as many,
    /// and so on, so that a clash among the first few lines is proved quickly. `None` if one of those
    /// searches takes more work than `budget`.
    pub(super) async fn search(
        &self,
        lines: &[usize],
        budget: u64,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Square>>, Unsolvable> {
        let mut taken = 1;
        loop {
            let mut cover = self.cover(&lines[..taken.min(lines.len())], rng).await;
            match cover.advance(Some(budget)).await {
                Outcome::Solution if taken < lines.len() => taken *= 2,
                Outcome::Solution => return Ok(Some(cover.queens().sorted_unstable().collect())),
                Outcome::Exhausted => return Err(Unsolvable),
                Outcome::OutOfWork => return Ok(None),
            }
        }
    }

    /// The search for queens on `lines` alone, with their squares in a random order.
    async fn cover(&self, lines: &[usize], rng: &mut Rng) -> Cover {
        let lines = sorted_by(lines.iter().copied(), |line| line as u32);
        let (rows, columns) = lines.split_at(lines.partition_point(|&line| line < self.size));
        let in_rows = rows.iter().flat_map(|line| &self.lines[line]);
        let in_columns = columns.iter().flat_map(|line| &self.lines[line]);
        let only_in_columns = in_columns.filter(|square| rows.binary_search(&square.row).is_err());
        let mut squares = in_rows.chain(only_in_columns).copied().collect_vec();
        in_slices(squares.len(), |slice| rng.shuffle_in(&mut squares, slice)).await;
        let columns = columns.iter().map(|line| line - self.size).collect_vec();
        Cover::new(self.size, rows, &columns, squares).await
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::lazy::finish;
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
            let tight = finish(TightLines::of(&OpenSquares::new(&problem), 4));
            assert_eq!(finish(tight.match_up()).is_ok(), expected);
        }
    }
}
