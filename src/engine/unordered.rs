//! The solver's list of a whole problem, in whatever order is quick.
//!
//! Local search finds one solution. Lift the queens of its last few open rows, and have exact cover
//! search that *window* for every way to put them back. Then double it, and so on until it is the
//! whole board. Each window finds the solutions of the one before again, and knows them by the
//! queens that were lifted last being home.
//!
//! ```text
//! first solution   a b c d e f g h
//! window 1         a b c d e f ? ?    all but g h
//! window 2         a b c d ? ? ? ?    all but e f ? ?
//! window 3         ? ? ? ? ? ? ? ?    all but a b c d ? ? ? ?
//! ```
//!
//! On a roomy board, a window of a few dozen rows has more solutions than anyone will ask for.

use super::cover::{Cover, MAX_SQUARES};
use super::{local, policy};
use crate::board::Square;
use crate::lazy::{Lazy, pause};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The rows of the first window. Fewer are quicker to set up, but may hold no other solution.
const FIRST_ROWS: usize = 16;

/// A suspended search for all solutions.
#[derive(Clone)]
pub(crate) struct Unordered {
    pub(crate) problem: Problem,
    /// For local search.
    rng: Rng,
    /// For exact cover, if that is to try the squares in a random order.
    shuffler: Option<Rng>,
    /// There is none if there is no solution.
    window: Lazy<Window>,
    /// The search of the window. There is none if that is too large.
    cover: Lazy<Cover>,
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
        // Any seed would do.
        Self { shuffler: None, ..Self::shuffled(problem, Rng::new(1850)) }
    }

    /// An order whose first solution is random.
    pub(crate) fn shuffled(problem: &Problem, mut rng: Rng) -> Self {
        let (problem, rng, shuffler) = (problem.clone(), rng.fork(), Some(rng));
        Self { problem, rng, shuffler, window: Lazy::Unstarted, cover: Lazy::Unstarted }
    }

    /// It may be dropped at any pause, and goes on from there.
    pub(crate) async fn advance(&mut self) -> Next {
        let Self { problem, rng, shuffler, window, cover } = self;
        let first = || Window::first(problem.clone(), rng.clone());
        let Some(window) = window.force(first).await else { return Next::End };
        loop {
            let start = || cover_of(window.open.clone(), shuffler.clone());
            let Some(search) = cover.force(start).await else {
                window.grow(usize::MAX);
                return Next::Declined;
            };
            while search.advance(u64::MAX).await == Some(true) {
                search.queens().for_each(|queen| window.placement[queen.row] = queen.column);
                if window.is_new(&window.placement) {
                    return Next::Solution;
                }
                pause().await;
            }
            if !window.widen() {
                return Next::End;
            }
            *cover = Lazy::Unstarted;
        }
    }

    /// The solution that was found last.
    pub(crate) fn latest(&self) -> &[usize] {
        self.window.get().map_or(&[], |window| &window.placement)
    }

    /// Whether a search that has declined had yet to find `solution`.
    pub(crate) fn is_new(&self, solution: &[usize]) -> bool {
        self.window.get().is_none_or(|window| window.is_new(solution))
    }
}

async fn cover_of(mut open: OpenSquares, rng: Option<Rng>) -> Option<Cover> {
    let mut squares = open.squares(MAX_SQUARES).await?;
    if let Some(mut rng) = rng {
        rng.shuffle(&mut open.rows);
        rng.shuffle(&mut squares);
    }
    Some(Cover::new(open.size(), [&open.rows, &open.columns], squares).await)
}

#[derive(Clone)]
struct Window {
    /// The rows and columns of the window, with every queen outside it in place.
    open: OpenSquares,
    /// The first solution outside the window, and the latest inside it.
    placement: Vec<usize>,
    /// The queens of the first solution that the latest widening lifted.
    lifted: Vec<Square>,
    /// The rows from this one down are in the window, or given.
    top: usize,
}

impl Window {
    /// No rows of a solution, or all open rows if local search finds none.
    async fn first(problem: Problem, mut rng: Rng) -> Option<Self> {
        let found =
            local::search(&problem, policy::local_attempts(&problem), &mut rng).await.ok()?;
        let (top, (placement, open)) = match found {
            Some(solved) => (problem.size(), solved),
            None => (0, (problem.given_placement(), OpenSquares::around(&problem, &[]).await)),
        };
        Some(Self { open, placement, lifted: Vec::new(), top })
    }

    /// Doubles the window, and says whether it grew.
    fn widen(&mut self) -> bool {
        self.lifted.clear();
        self.grow(self.open.rows.len().max(FIRST_ROWS));
        !self.lifted.is_empty()
    }

    fn grow(&mut self, rows: usize) {
        let problem = self.open.problem().clone();
        for row in (0..self.top).rev().filter(|&row| !problem.is_given(row)).take(rows) {
            let queen = Square { row, column: self.placement[row] };
            self.open.lift(queen);
            self.lifted.push(queen);
            self.top = row;
        }
    }

    /// Whether a solution in this window lies outside every earlier one.
    fn is_new(&self, solution: &[usize]) -> bool {
        let is_home = |queen: &Square| solution[queen.row] == queen.column;
        self.lifted.is_empty() || !self.lifted.iter().all(is_home)
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::squares;
    use crate::lazy::finish;

    /// A board with only the squares of five solutions, and a search that starts on the first.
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
        let window = Window { open, placement: homes[0].clone(), lifted: Vec::new(), top: n };
        Unordered { window: Lazy::Done(Some(window.into())), ..Unordered::new(&problem) }
    }

    #[test]
    fn widening_a_window_loses_and_repeats_nothing() {
        for n in [12, 24, 25, 30, 50] {
            let mut search = on_sparse_board(n);
            let mut found = Vec::new();
            while finish(search.advance()) == Next::Solution {
                found.push(search.latest().to_vec());
            }
            assert!(found.into_iter().sorted().eq(search.problem.solutions()), "n = {n}");
        }
    }

    #[test]
    fn a_search_that_declines_knows_what_it_has_found() {
        let mut search = on_sparse_board(30);
        let first = search.latest().to_vec();
        let Lazy::Done(Some(window)) = &mut search.window else { unreachable!() };
        assert!(window.widen());
        search.cover = Lazy::Done(None);
        assert_eq!(finish(search.advance()), Next::Declined);
        assert!(search.problem.solutions().filter(|solution| !search.is_new(solution)).eq([first]));
    }
}
