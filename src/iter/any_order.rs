//! The iterator that gives up on order, and so reaches any size.

use std::fmt;
use std::iter::FusedIterator;

use fastrand::Rng;

use super::Solutions;
use crate::Problem;
use crate::engine::cover::Cover;
use crate::engine::local::{self, Outcome, Window};

/// Up to this size, an empty board's solutions come quickest in lexicographic order.
const MAX_ORDERED_SIZE: usize = 16;

/// Any seed would do. A fixed one makes the order repeatable.
const SEED: u64 = 1850;

/// Every solution exactly once, in whatever order is quick, found on demand.
///
/// ```
/// use queens::{AnyOrder, SolutionsExt};
///
/// for board in AnyOrder::new(1000).take(3).boards() {
///     assert_eq!(board.columns().len(), 1000);
/// }
/// assert_eq!(AnyOrder::new(8).count(), 92);
/// ```
///
/// The order is the same on every run and every machine, within one version of this crate. On a
/// large board, neighbours in it differ only in their last rows: for boards that are unlike each
/// other, see [`Problem::random`].
///
/// # Cost
/// Memory is O(n). On an empty board the first solution takes O(n) time, and each later one
/// about a microsecond, plus the copy that [`next_ref`](Self::next_ref) avoids. With constraints
/// the question is NP-complete, so a problem on the edge of being solvable can take long. The
/// iterator ends only when it has proved that no solution is left.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct AnyOrder {
    problem: Problem,
    stage: Stage,
    /// How many solutions have been yielded or skipped.
    passed: u128,
    is_finished: bool,
}

#[derive(Clone)]
enum Stage {
    Unstarted,
    /// A small empty board, which the lexicographic search does alone.
    Ordered(Box<Solutions>),
    Windowed(Box<Windowed>),
    Unsolvable,
}

/// A search through ever wider windows. The window's placement is the latest solution.
#[derive(Clone)]
struct Windowed {
    window: Window,
    search: Search,
}

/// What searches a window.
#[derive(Clone)]
enum Search {
    /// Local search has filled the window, which is still shut.
    Local {
        is_reported: bool,
    },
    Cover(Box<Cover>),
    /// For a window with too many squares to list. It is opened to the whole board.
    Ordered(Box<Solutions>),
}

impl AnyOrder {
    /// The solutions of the empty board of size `n`.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE). [`Problem::new`] returns an error instead.
    #[track_caller]
    pub fn new(n: usize) -> Self {
        match Problem::new(n) {
            Ok(problem) => problem.any_order(),
            Err(error) => panic!("{error}"),
        }
    }

    /// The next solution, on loan until the next call. This spares a copy of all n rows.
    ///
    /// ```
    /// let mut solutions = queens::AnyOrder::new(10_000);
    /// for _ in 0..1000 {
    ///     assert_eq!(solutions.next_ref().map(<[usize]>::len), Some(10_000));
    /// }
    /// ```
    pub fn next_ref(&mut self) -> Option<&[usize]> {
        if matches!(self.stage, Stage::Unstarted) {
            self.stage = Stage::first(&self.problem);
        }
        let solution = match &mut self.stage {
            Stage::Ordered(solutions) => solutions.next_ref(),
            Stage::Windowed(windowed) => windowed.next_ref(),
            Stage::Unstarted | Stage::Unsolvable => None,
        };
        self.passed += u128::from(solution.is_some());
        self.is_finished = solution.is_none();
        solution
    }
}

impl Stage {
    fn first(problem: &Problem) -> Self {
        if !problem.is_constrained() && problem.size() <= MAX_ORDERED_SIZE {
            return Self::Ordered(Box::new(problem.solutions()));
        }
        let (window, search) = match local::solve(problem, &mut Rng::with_seed(SEED)) {
            Outcome::Solved(window) => (window, Search::Local { is_reported: false }),
            Outcome::Unsolvable => return Self::Unsolvable,
            Outcome::Undecided => {
                let mut window = Window::whole(problem);
                let search = Search::of(&mut window);
                (window, search)
            }
        };
        Self::Windowed(Box::new(Windowed { window, search }))
    }
}

impl Windowed {
    fn next_ref(&mut self) -> Option<&[usize]> {
        let Self { window, search } = self;
        loop {
            if !search.advance(&mut window.placement) {
                *search = window.widen().then(|| Search::of(window))?;
            } else if window.is_new() {
                return Some(&window.placement);
            }
        }
    }
}

impl Search {
    fn of(window: &mut Window) -> Self {
        match Cover::completing(&window.open) {
            Some(cover) => Self::Cover(Box::new(cover)),
            None => Self::ordered(window),
        }
    }

    fn ordered(window: &mut Window) -> Self {
        window.widen_fully();
        Self::Ordered(Box::new(window.open.problem().solutions()))
    }

    /// Writes the next solution into `placement`, and says whether there was one.
    fn advance(&mut self, placement: &mut [usize]) -> bool {
        match self {
            Self::Local { is_reported } => !std::mem::replace(is_reported, true),
            Self::Cover(cover) => cover.advance().then(|| cover.fill_in(placement)).is_some(),
            Self::Ordered(solutions) => {
                solutions.next_ref().map(|solution| placement.copy_from_slice(solution)).is_some()
            }
        }
    }
}

impl Iterator for AnyOrder {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.next_ref().map(<[usize]>::to_vec)
    }

    /// Counts what is left as [`Problem::count`] does, without visiting it.
    ///
    /// # Panics
    /// If the count overflows `usize`.
    fn count(self) -> usize {
        if self.is_finished {
            return 0;
        }
        usize::try_from(self.problem.count() - self.passed).expect("the count overflows usize")
    }

    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        for _ in 0..n {
            self.next_ref()?;
        }
        self.next()
    }
}

impl FusedIterator for AnyOrder {}

impl fmt::Debug for AnyOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("AnyOrder");
        debug.field("problem", &self.problem).field("passed", &self.passed).finish_non_exhaustive()
    }
}

impl Problem {
    /// The solutions in whatever order is quick: the way to one solution of a large or hard
    /// problem, or to the proof that it has none. See [`AnyOrder`] for the cost.
    ///
    /// ```
    /// let problem = queens::Problem::new(500)?.queen(499, 250)?.block(0, 0)?;
    /// let placement = problem.any_order().next().unwrap();
    /// assert_eq!(placement[499], 250);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn any_order(&self) -> AnyOrder {
        AnyOrder { problem: self.clone(), stage: Stage::Unstarted, passed: 0, is_finished: false }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::squares;
    use crate::problem::OpenSquares;

    /// A board with only the squares of five solutions, and a shut window on the first of them.
    /// Where local search succeeds, the solutions are too many to see a window widen twice.
    fn sparse_board(n: usize) -> (Problem, Windowed) {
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
        let window = Window::shut(&problem, open, &queens);
        (problem, Windowed { window, search: Search::Local { is_reported: false } })
    }

    fn rest(mut windowed: Windowed) -> impl Iterator<Item = Vec<usize>> {
        std::iter::from_fn(move || windowed.next_ref().map(<[usize]>::to_vec))
    }

    #[test]
    fn widening_loses_and_repeats_nothing() {
        for n in [12, 24, 25, 30, 50] {
            let (problem, windowed) = sparse_board(n);
            assert!(rest(windowed).sorted().eq(problem.solutions()), "n = {n}");
        }
    }

    #[test]
    fn neither_does_a_window_with_too_many_squares() {
        let (problem, mut windowed) = sparse_board(30);
        let first = windowed.next_ref().unwrap().to_vec();
        windowed.window.widen();
        windowed.search = Search::ordered(&mut windowed.window);
        assert!(rest(windowed).chain([first]).sorted().eq(problem.solutions()));
    }
}
