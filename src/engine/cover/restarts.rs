//! Fresh starts on the way to a first solution.
//!
//! One bad choice near the top can trap a search for hours in a subtree with no solution, on a
//! problem that other choices solve at once. So until a solution is found, the main search takes
//! turns with *attempts*: new searches with noise in their choices. An attempt is dropped when its
//! budget runs out, and budgets grow without limit.
//!
//! ```text
//! main search        ==== ==== ====   ======== ====  ...
//! hasty attempts         -    -            --
//! careful attempts                 ===
//! ```
//!
//! Sparse problems yield to many short attempts in haste, and tight problems to a few with care. So
//! each kind has a series of its own.
//!
//! The main search is never dropped, so a proof that there is no solution loses only the attempts'
//! share of the time. Every attempt is a complete search too. Whichever search first finds a
//! solution, or proves that there is none, goes on alone.

use super::{Cover, HASTY_WORK, Outcome, SQUARES_PER_WORK};
use crate::board::Square;
use crate::rng::Rng;

/// The work that the main search does alone, which is all that most problems take.
const HEAD_START: u64 = 1 << 20;

const HASTY: Series = Series { is_hasty: true, descents: 3, main_share: 8, number: 1, spent: 0 };
const CAREFUL: Series = Series { is_hasty: false, descents: 160, main_share: 5, ..HASTY };

/// With no more rows than this, a descent is mostly endgame, and attempts in haste gain nothing.
const FEW_ROWS: u64 = 32;

/// The search for every solution that is the first to get an answer.
#[derive(Clone)]
pub(crate) struct Restarting {
    pub(super) main: Cover,
    /// The attempt that is under way, which is the next of the series that is due.
    attempt: Option<Box<Cover>>,
    series: Vec<Series>,
    /// The work of placing a queen in every row, in haste.
    descent: u64,
    rng: Rng,
}

/// The attempts of one kind.
#[derive(Clone)]
struct Series {
    is_hasty: bool,
    /// The budget of the shortest attempt. More gets further in each attempt, and makes fewer.
    descents: u64,
    /// The main search does this many times the work of these attempts. More makes proofs quicker,
    /// and keeps a trapped search waiting for longer.
    main_share: u64,
    /// The number of the next attempt, from 1, and the descents of all earlier ones.
    number: u64,
    spent: u64,
}

impl Series {
    /// The budget of the next attempt, in descents.
    fn budget(&self) -> u64 {
        self.descents * luby(self.number)
    }

    /// The work of the main search, in descents, at which the next attempt has its turn.
    fn due(&self) -> u64 {
        (self.spent + self.budget()) * self.main_share
    }
}

impl Restarting {
    /// Wraps a search that has not begun. With `random`, the first solution is a random one.
    pub(crate) fn new(main: Cover, mut random: Option<Rng>) -> Self {
        // On the way down, half of the squares are live on average.
        let rows = main.grid.directions[0].len() as u64;
        let descent = rows * main.grid.live().len() as u64 / SQUARES_PER_WORK / 2;
        let descent = descent.max(HASTY_WORK / HASTY.descents);
        let series = if rows > FEW_ROWS { vec![HASTY, CAREFUL] } else { vec![CAREFUL] };
        let main = Cover::on(main.grid, HASTY_WORK, random.as_mut().map(Rng::fork));
        // Any fixed seed keeps the attempts repeatable.
        Self { main, attempt: None, series, descent, rng: random.unwrap_or_else(|| Rng::new(0)) }
    }

    /// As [`Cover::advance`]. Only the work of the main search counts toward the `budget`.
    pub(crate) async fn advance(&mut self, budget: Option<u64>) -> Outcome {
        let Self { main, attempt, series, descent, rng } = self;
        loop {
            let series = series.iter_mut().min_by_key(|series| series.due());
            let series = series.expect("there is a series");
            let due = descent.saturating_mul(series.due()).saturating_add(HEAD_START);
            if main.is_solved || budget.is_some_and(|budget| budget <= due) {
                return main.advance(budget).await;
            }
            let outcome = main.advance(Some(due)).await;
            if outcome != Outcome::OutOfWork {
                return outcome;
            }

            let work = *descent * series.budget();
            let search = attempt.get_or_insert_with(|| {
                let mut grid = main.grid.clone();
                grid.clear();
                let hasty_work = if series.is_hasty { work } else { 0 };
                Box::new(Cover::on(grid, hasty_work, Some(rng.fork())))
            });
            let outcome = search.advance(Some(work)).await;
            let search = attempt.take().expect("the attempt has just run");
            if outcome != Outcome::OutOfWork {
                *main = *search;
                return outcome;
            }
            series.spent += series.budget();
            series.number += 1;
        }
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.main.queens()
    }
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
