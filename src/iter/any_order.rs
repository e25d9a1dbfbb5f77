//! The iterator that gives up on order, and so reaches any size.

use std::iter::FusedIterator;

use fastrand::Rng;

use super::Solutions;
use crate::Problem;
use crate::search::cover::Cover;
use crate::search::local::{self, Outcome, Window};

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
/// some microseconds, plus the copy that [`next_ref`](Self::next_ref) avoids. With constraints
/// the question is NP-complete, so a problem on the edge of being solvable can take long. The
/// iterator ends only when it has proved that no solution is left.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct AnyOrder {
    problem: Problem,
    stage: Stage,
    /// How many solutions have been given out.
    given: u128,
}

#[derive(Clone, Debug)]
enum Stage {
    Unstarted,
    /// The lexicographic search does it all.
    Ordered(Box<Solutions>),
    /// The window's placement is the solution that was given out last.
    Windowed(Box<(Window, Search)>),
    Finished,
}

/// What searches a window.
#[derive(Clone, Debug)]
enum Search {
    /// The window is shut.
    Nothing,
    Cover(Box<Cover>),
    /// The whole board, when it has too many squares to list.
    Ordered(Box<Solutions>),
}

impl AnyOrder {
    /// The solutions of the empty board of size `n`.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE). [`Problem::new`] returns an error instead.
    pub fn new(n: usize) -> Self {
        Problem::new(n).unwrap_or_else(|error| panic!("{error}")).any_order()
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
        let found = match &mut self.stage {
            Stage::Unstarted => self.start(),
            Stage::Windowed(search) => advance(&mut search.0, &mut search.1),
            Stage::Ordered(_) | Stage::Finished => true,
        };
        if !found {
            self.stage = Stage::Finished;
        }
        let solution = match &mut self.stage {
            Stage::Ordered(solutions) => solutions.next_ref()?,
            Stage::Windowed(search) => &search.0.placement,
            Stage::Unstarted | Stage::Finished => return None,
        };
        self.given += 1;
        Some(solution)
    }

    fn start(&mut self) -> bool {
        let problem = &self.problem;
        if !problem.is_constrained() && problem.size() <= MAX_ORDERED_SIZE {
            self.stage = Stage::Ordered(Box::new(problem.solutions()));
            return true;
        }
        match local::solve(problem, &mut Rng::with_seed(SEED)) {
            Outcome::Solved(window) => {
                self.stage = Stage::Windowed(Box::new((window, Search::Nothing)));
                true
            }
            Outcome::Unsolvable => false,
            Outcome::Undecided => {
                let mut window = Window::whole(problem);
                let mut search = Search::of(&mut window);
                let found = advance(&mut window, &mut search);
                self.stage = Stage::Windowed(Box::new((window, search)));
                found
            }
        }
    }
}

fn advance(window: &mut Window, search: &mut Search) -> bool {
    loop {
        while search.advance(&mut window.placement) {
            if window.is_new() {
                return true;
            }
        }
        if !window.widen() {
            return false;
        }
        *search = Search::of(window);
    }
}

impl Search {
    fn of(window: &mut Window) -> Self {
        match Cover::completing(&window.open) {
            Some(cover) => Self::Cover(Box::new(cover)),
            None => {
                window.widen_fully();
                Self::Ordered(Box::new(window.open.problem().solutions()))
            }
        }
    }

    /// Writes the next solution into `placement`, and says whether there was one.
    fn advance(&mut self, placement: &mut [usize]) -> bool {
        match self {
            Self::Nothing => false,
            Self::Cover(cover) => {
                let found = cover.advance();
                if found {
                    cover.queens().for_each(|queen| placement[queen.row] = queen.column);
                }
                found
            }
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
    /// Where `Problem::count` does, and if the count overflows `usize`.
    fn count(self) -> usize {
        if matches!(self.stage, Stage::Finished) {
            return 0;
        }
        usize::try_from(self.problem.count() - self.given).expect("the count overflows usize")
    }

    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        for _ in 0..n {
            self.next_ref()?;
        }
        self.next()
    }
}

impl FusedIterator for AnyOrder {}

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
        AnyOrder { problem: self.clone(), stage: Stage::Unstarted, given: 0 }
    }
}
