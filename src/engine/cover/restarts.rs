//! Fresh starts on the way to a first solution.
//!
//! One bad choice near the top can trap a search for hours in a subtree with no solution, on a
//! problem that other choices solve at once. So until a solution is found, the main search takes
//! turns with *attempts*: new searches in haste, each with its lines and squares in another order.
//! An attempt is dropped when its budget runs out, and budgets grow without limit.
//!
//! ```text
//! main search   ========= ========= ================== ========= ...
//! attempts               =         =                  ==        =
//! ```
//!
//! The main search is never dropped, so a proof that there is no solution loses only the attempts'
//! share of the time. Every attempt is a complete search too. Whichever search first finds a
//! solution, or proves that there is none, goes on alone.

use super::plan::SquareOrder;
use super::{Cover, HASTY_WORK, Outcome, SQUARES_PER_WORK};
use crate::board::Square;
use crate::lazy::in_slices;
use crate::problem::OpenSquares;
use crate::rng::Rng;

/// The main search does this many times the work of the attempts. More makes proofs quicker, and
/// keeps a trapped search waiting for longer.
const MAIN_SHARE: u64 = 8;

/// The shortest attempt has the work to place a queen in every row so many times. More gets further
/// in each attempt, and makes fewer.
const DESCENTS: u64 = 3;

/// The search for every solution that was the first to get an answer.
#[derive(Clone)]
pub(crate) struct Restarting {
    winner: Cover,
    /// The winner's first outcome, until [`Self::advance`] has reported it.
    unreported: Option<Outcome>,
}

impl Restarting {
    /// Searches `squares` for queens that fill the `open` lines, as far as the first solution.
    ///
    /// With `random`, that solution is a random one. Without, the main search makes the choices that
    /// are likeliest to succeed.
    pub(crate) async fn start(
        open: &OpenSquares,
        squares: Vec<Square>,
        random: Option<Rng>,
    ) -> Self {
        // On the way down, half of the squares are live on average.
        let work_of_descent = open.rows.len() as u64 * squares.len() as u64 / SQUARES_PER_WORK / 2;
        let least_budget = HASTY_WORK.max(DESCENTS * work_of_descent);
        let is_random = random.is_some();
        // Any fixed seed keeps the attempts repeatable.
        let mut rng = random.unwrap_or_else(|| Rng::new(0));
        let square_order = |rng: &mut Rng| {
            if is_random { SquareOrder::Random(rng.fork()) } else { SquareOrder::LeastCrowded }
        };
        let mut main = if is_random {
            Cover {
                square_order: square_order(&mut rng),
                ..shuffled(open, squares, &mut rng).await
            }
        } else {
            Cover::new(open.size(), &open.rows, &open.columns, squares).await
        };

        let mut number = 1;
        loop {
            let budget = least_budget.saturating_mul(luby(number));
            let end_of_turn = main.work.saturating_add(budget.saturating_mul(MAIN_SHARE));
            let outcome = main.advance(Some(end_of_turn)).await;
            if outcome != Outcome::OutOfWork {
                return Self { winner: main, unreported: Some(outcome) };
            }

            let mut attempt = shuffled(open, main.grid.squares().to_vec(), &mut rng).await;
            attempt.square_order = square_order(&mut rng);
            attempt.haste = Some(budget);
            let outcome = attempt.advance(Some(budget)).await;
            if outcome != Outcome::OutOfWork {
                return Self { winner: attempt, unreported: Some(outcome) };
            }
            number += 1;
        }
    }

    /// Runs to the next solution, and says whether there was one. The future may be dropped at any
    /// pause, and the next call goes on from there.
    pub(crate) async fn advance(&mut self) -> bool {
        let outcome = match self.unreported.take() {
            Some(outcome) => outcome,
            None => self.winner.advance(None).await,
        };
        outcome == Outcome::Solution
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.winner.queens()
    }
}

/// A search that breaks its ties between lines and between squares at random.
async fn shuffled(open: &OpenSquares, mut squares: Vec<Square>, rng: &mut Rng) -> Cover {
    let mut rows = open.rows.clone();
    let mut columns = open.columns.clone();
    rng.shuffle(&mut rows);
    rng.shuffle(&mut columns);
    in_slices(squares.len(), |slice| rng.shuffle_in(&mut squares, slice)).await;
    Cover::new(open.size(), &rows, &columns, squares).await
}

/// Term `number`, from 1, of Luby's sequence: 1 1 2, 1 1 2 4, 1 1 2 1 1 2 4 8, and so on.
///
/// Budgets in these proportions give each size about the same total, which suits a problem whose
/// best budget is not known.
fn luby(mut number: u64) -> u64 {
    // The first 2ᵏ − 1 terms are the first 2ᵏ⁻¹ − 1 terms twice over, and then 2ᵏ⁻¹.
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    number.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budgets_follow_lubys_sequence() {
        assert!((1..=16).map(luby).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]));
    }
}
