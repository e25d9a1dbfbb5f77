//! A proof that too few diagonals are left, in time linear in the size and the blocked squares.
//!
//! Measure r and c from the centre of the board. However the open rows and columns are paired
//! into queens, three totals come out the same: the total of r + c, the total of r − c, and the
//! total of (r + c)² + (r − c)², which is 2r² + 2c². Each queen needs a sum and a difference of her
//! own, so each total must lie between the least and the greatest that free diagonals can give.

use std::ops::Range;

use super::OpenSquares;
use crate::board::{Diagonal, Square};
use crate::lazy::{in_slices, pause};

/// The three totals that every way of pairing the open rows and columns has.
#[derive(Default)]
struct Totals {
    sums: i128,
    differences: i128,
    squares: i128,
}

/// Four ways to pick a free diagonal of one direction for each queen. A diagonal is known by its
/// *offset* from the longest diagonal of that direction.
struct Extremes {
    /// The least and the greatest total of offsets.
    lowest: Pick,
    highest: Pick,
    /// The least and the greatest total of squared offsets.
    innermost: Pick,
    outermost: Pick,
}

/// The first free diagonals in some order.
#[derive(Clone, Copy)]
struct Pick {
    /// How many queens have no diagonal yet.
    missing: usize,
    total: i128,
}

impl OpenSquares {
    /// Closes each diagonal on which every square is blocked, as if the problem had excluded it.
    pub(crate) async fn exclude_blocked_diagonals(&mut self) {
        let problem = self.problem().clone();
        let last = self.size() - 1;
        // Every diagonal starts in the top row or at one side of the board.
        let is_on_edge = |square: &Square| square.row == 0 || [0, last].contains(&square.column);
        for top in problem.blocked().filter(is_on_edge) {
            let Square { row, column } = top;
            let [sum, difference] = top.diagonals();
            let are_blocked = |square: (usize, usize)| problem.is_blocked(square.into());
            if (row == 0 || column == last) && (row..=last).zip((0..=column).rev()).all(are_blocked)
            {
                self.attacks.exclude(sum);
            }
            if (row == 0 || column == 0) && (row..=last).zip(column..=last).all(are_blocked) {
                self.attacks.exclude(difference);
            }
            pause().await;
        }
    }

    /// Whether the free diagonals cannot serve the open rows and columns. The size must not be 0.
    pub(crate) async fn lack_diagonals(&self) -> bool {
        let last = self.size() as i64 - 1;
        let queens = self.rows.len();
        let mut needed = Totals::default();
        in_slices(queens, |indices| {
            for Square { row, column } in indices.map(|index| self.paired(index)) {
                let sum = (row + column) as i64 - last;
                let difference = row as i64 - column as i64;
                needed.sums += i128::from(sum);
                needed.differences += i128::from(difference);
                needed.squares += i128::from(sum * sum + difference * difference);
            }
        })
        .await;

        let mut sums = Extremes::for_queens(queens);
        let mut differences = Extremes::for_queens(queens);
        let sum_is_free = |offset| self.attacks.is_free(Diagonal::Sum((last + offset) as usize));
        let difference_is_free =
            |offset| self.attacks.is_free(Diagonal::Difference(offset as isize));
        in_slices(2 * self.size() - 1, |turns| {
            sums.offer(turns.clone(), last, sum_is_free);
            differences.offer(turns, last, difference_is_free);
        })
        .await;

        let least_squares = sums.innermost.total + differences.innermost.total;
        let most_squares = sums.outermost.total + differences.outermost.total;
        !(sums.can_total(needed.sums)
            && differences.can_total(needed.differences)
            && (least_squares..=most_squares).contains(&needed.squares))
    }
}

impl Extremes {
    fn for_queens(queens: usize) -> Self {
        let pick = Pick { missing: queens, total: 0 };
        Self { lowest: pick, highest: pick, innermost: pick, outermost: pick }
    }

    /// Offers each pick the diagonals that come at `turns` in its order. Offsets run from `-last` to
    /// `last`.
    fn offer(&mut self, turns: Range<usize>, last: i64, is_free: impl Fn(i64) -> bool) {
        let turns = turns.map(|turn| turn as i64);
        // The offsets 0, -1, 1, -2, 2 and so on.
        let outward = |turn: i64| if turn & 1 == 0 { turn >> 1 } else { -1 - (turn >> 1) };
        self.lowest.take(turns.clone().map(|turn| turn - last), &is_free, 1);
        self.highest.take(turns.clone().map(|turn| last - turn), &is_free, 1);
        self.innermost.take(turns.clone().map(outward), &is_free, 2);
        self.outermost.take(turns.map(|turn| outward(2 * last - turn)), &is_free, 2);
    }

    /// Whether every queen has a diagonal, and `total` is within what their offsets can add up to.
    fn can_total(&self, total: i128) -> bool {
        self.lowest.missing == 0 && (self.lowest.total..=self.highest.total).contains(&total)
    }
}

impl Pick {
    /// Takes free diagonals from `offsets` while any are missing, and adds up their offsets, each to
    /// the given `power`.
    #[inline(always)]
    fn take(
        &mut self,
        offsets: impl Iterator<Item = i64>,
        is_free: impl Fn(i64) -> bool,
        power: u32,
    ) {
        for offset in offsets.filter(|&offset| is_free(offset)).take(self.missing) {
            self.missing -= 1;
            self.total += i128::from(offset.pow(power));
        }
    }
}
