//! Every solution of a whole problem, in whatever order is quick.
//!
//! Local search finds a first solution. Lift that solution's queens from its last few open rows,
//! which form a *window*, and let exact cover find every way to put them back. Then double the
//! window, and so on until it is the whole board.
//!
//! ```text
//! first solution   a b c d e f g h
//! window 1         a b c d e f ? ?    yields all but  g h
//! window 2         a b c d ? ? ? ?    yields all but  e f ? ?
//! window 3         ? ? ? ? ? ? ? ?    yields all but  a b c d ? ? ? ?
//! ```
//!
//! A window finds the earlier solutions again, and must not yield them twice. Those are the solutions
//! in which the rows that have just joined the window have the same columns as in the first solution.
//! So nothing needs to be remembered but those columns.
//!
//! On a roomy board, a window of a few dozen rows has more solutions than anyone will ask for. Where
//! local search finds nothing, the first and only window is the whole board.

use super::cover::{Cover, Outcome, Restarting};
use super::local::{self, Solved};
use super::policy;
use crate::board::Square;
use crate::lazy::{Lazy, pause};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The number of rows in the first window. Fewer are quicker to set up, but may hold no other solution.
const FIRST_ROWS: usize = 16;

/// Unless the first solution is to be random, this many of its top open rows get their leftmost
/// squares. The first solution is then nearly sure to be the lexicographically least of its class of
/// rotations and reflections. Windows reach these rows last, so the same holds for the later
/// solutions, and a filter for the least of each class does not stall.
const LEFTMOST_ROWS: usize = 2;

/// A suspended search for all solutions.
#[derive(Clone)]
pub(crate) struct Unordered {
    pub(crate) problem: Problem,
    /// The source of the choices that make the first solution a random one. Without it, the order is
    /// the same on every run.
    random: Option<Rng>,
    /// The current window, or `None` if local search has proved that there is no solution.
    window: Lazy<Option<Window>>,
    /// The search of that window, or `None` if the window has too many squares for exact cover.
    search: Lazy<Option<Restarting>>,
}

/// What an [`Unordered`] search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// There is a new solution, in [`Unordered::latest`].
    Solution,
    /// Every solution has been found.
    End,
    /// The window is too large for exact cover, so the caller must search the whole problem in some
    /// other way. [`Unordered::is_new`] tells which of its solutions have not been yielded here.
    Declined,
}

impl Unordered {
    /// A search whose order is the same on every run.
    pub(crate) fn new(problem: &Problem) -> Self {
        let problem = problem.clone();
        Self { problem, random: None, window: Lazy::Unstarted, search: Lazy::Unstarted }
    }

    /// A search whose first solution is random, though not uniformly so.
    pub(crate) fn shuffled(problem: &Problem, rng: Rng) -> Self {
        Self { random: Some(rng), ..Self::new(problem) }
    }

    /// Runs to the next solution. The future may be dropped at any pause, and the next call goes on
    /// from there.
    pub(crate) async fn advance(&mut self) -> Next {
        let Self { problem, random, window, search } = self;
        let first_window = || Window::first(problem.clone(), random.clone());
        let Some(window) = window.force(first_window).await else { return Next::End };
        if std::mem::take(&mut window.is_first_waiting) {
            return Next::Solution;
        }
        loop {
            let start = || start_search(window.open.clone(), random.clone());
            let Some(cover) = search.force(start).await else { return Next::Declined };
            while cover.advance(None).await == Outcome::Solution {
                for queen in cover.queens() {
                    window.placement[queen.row] = queen.column;
                }
                if !window.has_yielded(&window.placement) {
                    return Next::Solution;
                }
                pause().await;
            }
            if !window.widen() {
                return Next::End;
            }
            *search = Lazy::Unstarted;
        }
    }

    /// The solution that was found last.
    pub(crate) fn latest(&self) -> &[usize] {
        self.window().map_or(&[], |window| &window.placement)
    }

    /// Whether a search that has declined, or has not begun, has yet to yield `solution`.
    pub(crate) fn is_new(&self, solution: &[usize]) -> bool {
        self.window().is_none_or(|window| {
            let agrees_above = solution[..window.top] == window.placement[..window.top];
            !(agrees_above && window.has_yielded(solution))
        })
    }

    fn window(&self) -> Option<&Window> {
        self.window.get()?.as_ref()
    }
}

/// Sets up the search of the `open` rows and columns, unless they have too many squares.
async fn start_search(open: OpenSquares, random: Option<Rng>) -> Option<Restarting> {
    let squares = open.squares(policy::max_cover_squares(open.problem())).await?;
    Some(Restarting::new(Cover::new(open.size(), &open.rows, &open.columns, squares).await, random))
}

/// The last few open rows of a board, below a part of the first solution.
#[derive(Clone)]
struct Window {
    /// The rows and columns of the window, with every queen outside the window in place.
    open: OpenSquares,
    /// The columns of the first solution above the window, and of the latest solution inside it.
    placement: Vec<usize>,
    /// The first solution's queens in the rows that have joined the window last. A window that
    /// starts as the whole board has none.
    lifted: Vec<Square>,
    /// Each row from this one down is in the window, or has a given queen.
    top: usize,
    /// Whether `placement` is the solution from local search, and has yet to be yielded.
    is_first_waiting: bool,
}

impl Window {
    /// A small window on the solution that local search finds. If that finds none, the window is the
    /// whole board. `None` if local search proves that there is no solution.
    async fn first(problem: Problem, random: Option<Rng>) -> Option<Self> {
        let attempts = policy::local_attempts(&problem);
        let leftmost_rows = if random.is_some() { 0 } else { LEFTMOST_ROWS };
        // Any fixed seed keeps the order repeatable.
        let mut rng = random.unwrap_or_else(|| Rng::new(1850)).fork();
        let solved = local::search(&problem, attempts, leftmost_rows, &mut rng).await.ok()?;
        Some(match solved {
            Some(solved) => Self::on(solved),
            None => Self {
                open: OpenSquares::around(&problem, &[]).await,
                placement: problem.given_placement(),
                lifted: Vec::new(),
                top: 0,
                is_first_waiting: false,
            },
        })
    }

    /// The first window on a solution that has at least one open row.
    fn on(Solved { placement, open }: Solved) -> Self {
        let top = placement.len();
        let mut window = Self { open, placement, lifted: Vec::new(), top, is_first_waiting: true };
        window.widen();
        window
    }

    /// Doubles the window, and says whether there was any row left to add.
    fn widen(&mut self) -> bool {
        let problem = self.open.problem().clone();
        let added = self.open.rows.len().max(FIRST_ROWS);
        self.lifted.clear();
        for row in (0..self.top).rev().filter(|&row| !problem.is_given(row)).take(added) {
            let queen = Square { row, column: self.placement[row] };
            self.open.lift(queen);
            self.lifted.push(queen);
            self.top = row;
        }
        !self.lifted.is_empty()
    }

    /// Whether `solution`, which is a solution of this window, came before the window had this size.
    fn has_yielded(&self, solution: &[usize]) -> bool {
        let is_unmoved = |queen: &Square| solution[queen.row] == queen.column;
        !self.lifted.is_empty() && self.lifted.iter().all(is_unmoved)
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::squares;
    use crate::lazy::finish;

    /// A board with only the squares of five solutions, and a search that starts on one of them.
    /// Where local search would succeed, the solutions are too many to see a window widen twice.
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
        let window = Window::on(Solved { placement: homes[0].clone(), open });
        Unordered { window: Lazy::Done(Box::new(Some(window))), ..Unordered::new(&problem) }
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
        assert_eq!(finish(search.advance()), Next::Solution);
        let first = search.latest().to_vec();
        search.search = Lazy::Done(Box::new(None));
        assert_eq!(finish(search.advance()), Next::Declined);
        assert!(search.problem.solutions().filter(|solution| !search.is_new(solution)).eq([first]));
    }

    #[test]
    fn exact_cover_takes_on_more_squares_the_more_are_blocked() {
        // The blocked rows leave over 2²⁰ squares, and no solution.
        let n = 1200;
        let search = |blocked_rows| {
            let blocked = iproduct!(0..blocked_rows, 0..n);
            let empty = Problem::new(n).unwrap();
            let problem = blocked.fold(empty, |problem, (r, c)| problem.block(r, c).unwrap());
            finish(start_search(OpenSquares::new(&problem), None))
        };
        assert!(search(1).is_none());
        assert_eq!(finish(search(n / 4).unwrap().advance(None)), Outcome::Exhausted);
    }
}
