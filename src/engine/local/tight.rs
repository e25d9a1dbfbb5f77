//! The rows and columns that have few squares, and the proofs that they cannot all be served.
//!
//! A line is *tight* if about half of it or more is blocked, or next to none of it is safe. So its
//! list of squares takes no more memory than the problem does. And if k rows have fewer than k
//! columns, the rectangle that is blocked is more than half as wide or as high as the board: the
//! rows are tight, or else the other columns are, and have too few rows.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::Unsolvable;
use crate::bits::sorted_by;
use crate::board::Square;
use crate::engine::cover::{Cover, MAX_SQUARES};
use crate::lazy::pause;
use crate::problem::OpenSquares;
use crate::rng::Rng;

/// A line with so few safe squares is tight even if none is blocked. More takes longer to check.
const FEW: usize = 32;

/// Lines have numbers: n rows, n columns, 2n sums and 2n differences.
pub(super) struct TightLines {
    pub(super) size: usize,
    /// The squares of each.
    pub(super) lines: BTreeMap<usize, Vec<Square>>,
}

impl TightLines {
    /// Finds them all, in time linear in the size and the number of blocked squares.
    pub(super) async fn of(open: &OpenSquares) -> Self {
        let (size, mut lines) = (open.size(), BTreeMap::new());
        // By line. The rows go first, and count the blocked squares for the columns too.
        let mut blocked = vec![0_u32; 2 * size];
        for line in open.rows.iter().copied().chain(open.columns.iter().map(|column| size + column))
        {
            for square in open.problem().blocked_in_row(line) {
                blocked[line] += 1;
                blocked[size + square.column] += 1;
            }
            let square = |index: usize| match line.checked_sub(size) {
                None => Square { row: line, column: open.columns[index] },
                Some(column) => Square { row: open.rows[index], column },
            };
            let squares = (0..open.rows.len()).map(square);
            let most = FEW + 2 * blocked[line] as usize;
            if squares.clone().filter(|&square| open.attacks.is_safe(square)).nth(most).is_none() {
                lines.extend(open.list(squares, most).await.map(|squares| (line, squares)));
            }
            pause().await;
        }
        Self { size, lines }
    }

    /// The numbers of the row, the column, the sum and the difference of a square.
    #[inline]
    pub(super) fn through(&self, Square { row, column }: Square) -> [usize; 4] {
        let n = self.size;
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    }

    /// Gives each row a column of its own, and each column a row. A search takes about k! steps to
    /// see that k lines lack one.
    pub(super) async fn match_up(&self) -> Result<(), Unsolvable> {
        // By crossing line: one more than the line that has it, or else 0.
        let mut owners = vec![0_usize; 2 * self.size];
        // By crossing line: one more than the latest newcomer whose search reached it, the line
        // that then wanted it, and the crossing line which that one would give up, if it has one.
        let mut claims = vec![[0; 3]; 2 * self.size];
        for &newcomer in self.lines.keys().rev() {
            // Look for a chain of owners that can each move on, and that ends at a free line.
            let mut claimants = VecDeque::from([(newcomer, usize::MAX)]);
            let mut freed = 'chain: loop {
                let (line, held) = claimants.pop_front().ok_or(Unsolvable)?;
                for &square in &self.lines[&line] {
                    let crossing = self.through(square)[usize::from(line < self.size)];
                    if claims[crossing][0] != newcomer + 1 {
                        claims[crossing] = [newcomer + 1, line, held];
                        let Some(owner) = owners[crossing].checked_sub(1) else {
                            break 'chain crossing;
                        };
                        claimants.push_back((owner, crossing));
                    }
                }
            };
            while let Some(&[_, claimant, held]) = claims.get(freed) {
                (owners[freed], freed) = (claimant + 1, held);
            }
            pause().await;
        }
        Ok(())
    }

    /// Searches the first of `lines` alone by exact cover, then twice as many, and so on to all.
    /// `None` if one search is too large, or takes more work than `budget`.
    pub(super) async fn search(
        &self,
        lines: &[usize],
        budget: u64,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Square>>, Unsolvable> {
        let mut taken = 1;
        while let Some(mut cover) = self.cover(&lines[..taken.min(lines.len())], rng).await {
            match cover.advance(budget).await {
                Some(true) if taken < lines.len() => taken *= 2,
                Some(true) => return Ok(Some(cover.queens().sorted_unstable().collect())),
                Some(false) => return Err(Unsolvable),
                None => break,
            }
        }
        Ok(None)
    }

    async fn cover(&self, lines: &[usize], rng: &mut Rng) -> Option<Cover> {
        if lines.iter().map(|line| self.lines[line].len()).sum::<usize>() > MAX_SQUARES {
            return None;
        }
        let lines = sorted_by(lines.iter().copied(), |line| line as u32);
        let (rows, columns) = lines.split_at(lines.partition_point(|&line| line < self.size));
        let is_elsewhere = |square: &&Square| rows.binary_search(&square.row).is_err();
        let in_columns = columns.iter().flat_map(|line| &self.lines[line]).filter(is_elsewhere);
        let in_rows = rows.iter().flat_map(|line| &self.lines[line]);
        let mut squares = in_rows.chain(in_columns).copied().collect_vec();
        rng.shuffle(&mut squares);
        let columns = columns.iter().map(|line| line - self.size).collect_vec();
        Some(Cover::new(self.size, [rows, &columns], squares).await)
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
            let tight = finish(TightLines::of(&OpenSquares::new(&problem)));
            assert_eq!(finish(tight.match_up()).is_ok(), expected);
        }
    }
}
