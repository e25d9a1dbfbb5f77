//! The solver's list of a whole problem, in whatever order is quick.

use super::cover::{Cover, MAX_SQUARES};
use super::local::{LocalSearch, Outcome, Window};
use super::policy;
use crate::parallel::{Cancelled, Effort};
use crate::problem::{Listing, Problem};
use crate::rng::Rng;

/// A first solution by local search, and the others by exact cover in ever wider windows on it.
#[derive(Clone, Debug)]
pub(crate) struct Unordered {
    problem: Problem,
    rng: Rng,
    /// Whether exact cover tries the squares in a random order too.
    is_shuffled: bool,
    /// Its placement is the latest solution. `None` until local search ends without a proof.
    window: Option<Window>,
    phase: Phase,
}

#[derive(Clone, Debug)]
enum Phase {
    Unstarted,
    SearchingLocally(Box<LocalSearch>),
    Listing(Listing),
    Searching(Box<Cover>),
    /// The window has no solution left.
    Searched,
    Finished,
    Declined,
}

/// What an [`Unordered`] search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Solution,
    End,
    /// The rest is for the stack to find. [`Unordered::is_new`] tells it from what came before.
    Declined,
}

impl Unordered {
    /// The same order on every run.
    pub(crate) fn new(problem: &Problem) -> Self {
        let phase =
            if policy::is_quickest_in_order(problem) { Phase::Declined } else { Phase::Unstarted };
        // Any seed would do.
        Self { is_shuffled: false, phase, ..Self::shuffled(problem, Rng::new(1850)) }
    }

    /// An order whose first solution is random.
    pub(crate) fn shuffled(problem: &Problem, rng: Rng) -> Self {
        let problem = problem.clone();
        Self { problem, rng, is_shuffled: true, window: None, phase: Phase::Unstarted }
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn advance(&mut self, effort: Effort<'_>) -> Result<Next, Cancelled> {
        loop {
            self.phase = match (&mut self.phase, &mut self.window) {
                (Phase::Declined, _) => return Ok(Next::Declined),
                (Phase::Unstarted, _) => {
                    let attempts = policy::local_attempts(&self.problem);
                    let search = LocalSearch::new(&self.problem, attempts, self.rng.fork());
                    Phase::SearchingLocally(search.into())
                }
                (Phase::SearchingLocally(search), _) => match search.advance(effort)? {
                    Outcome::Solved(window) => {
                        (self.window, self.phase) = (Some(*window), Phase::Searched);
                        return Ok(Next::Solution);
                    }
                    Outcome::Unsolvable => Phase::Finished,
                    Outcome::Undecided => {
                        self.window = Some(Window::whole(&self.problem));
                        Phase::Listing(Listing::default())
                    }
                },
                (Phase::Listing(listing), Some(window)) => {
                    match listing.all(&mut window.open, MAX_SQUARES, effort)? {
                        Some(mut squares) => {
                            let (mut rows, columns) =
                                (window.open.rows.clone(), window.open.columns.clone());
                            if self.is_shuffled {
                                self.rng.shuffle(&mut rows);
                                self.rng.shuffle(&mut squares);
                            }
                            let cover = Cover::new(self.problem.size(), rows, columns, squares);
                            Phase::Searching(cover.into())
                        }
                        None => Phase::declining(window),
                    }
                }
                (Phase::Searching(cover), Some(window)) => {
                    while cover.advance_within(u64::MAX, effort)? == Some(true) {
                        cover.fill_in(&mut window.placement);
                        if window.is_new(&window.placement) {
                            return Ok(Next::Solution);
                        }
                    }
                    Phase::Searched
                }
                (Phase::Searched, Some(window)) => {
                    if window.widen() {
                        Phase::Listing(Listing::default())
                    } else {
                        Phase::Finished
                    }
                }
                _ => return Ok(Next::End),
            };
        }
    }

    /// The solution that was found last.
    pub(crate) fn latest(&self) -> &[usize] {
        self.window.as_ref().map_or(&[], |window| &window.placement)
    }

    /// Whether a search that has declined had yet to find `solution`.
    pub(crate) fn is_new(&self, solution: &[usize]) -> bool {
        self.window.as_ref().is_none_or(|window| window.is_new(solution))
    }
}

impl Phase {
    fn declining(window: &mut Window) -> Self {
        window.widen_fully();
        Self::Declined
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::squares;
    use crate::problem::OpenSquares;

    /// A board with only the squares of five solutions, and a search that has found the first.
    /// Where local search succeeds, the solutions are too many to see a window widen twice.
    fn on_sparse_board(n: usize) -> Unordered {
        let mut problem = Problem::new(n).unwrap();
        let homes = problem.random(3).take(5).collect_vec();
        for (row, column) in iproduct!(0..n, 0..n) {
            if homes.iter().all(|home| home[row] != column) {
                problem = problem.block(row, column).unwrap();
            }
        }
        let mut open = OpenSquares::new(&problem);
        let queens = squares(&homes[0]).collect_vec();
        open.place(&queens);
        let window = Some(Window::shut(open, homes[0].clone()));
        Unordered { window, phase: Phase::Searched, ..Unordered::new(&problem) }
    }

    #[test]
    fn widening_a_window_loses_and_repeats_nothing() {
        for n in [12, 24, 25, 30, 50] {
            let mut search = on_sparse_board(n);
            let mut found = vec![search.latest().to_vec()];
            while search.advance(Effort::FULL) == Ok(Next::Solution) {
                found.push(search.latest().to_vec());
            }
            assert!(found.into_iter().sorted().eq(search.problem.solutions()), "n = {n}");
        }
    }

    #[test]
    fn a_search_that_declines_knows_what_it_has_found() {
        let mut search = on_sparse_board(30);
        let (first, window) = (search.latest().to_vec(), search.window.as_mut().unwrap());
        window.widen();
        search.phase = Phase::declining(window);
        assert!(search.problem.solutions().filter(|solution| !search.is_new(solution)).eq([first]));
    }
}
