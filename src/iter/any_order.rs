//! The iterator that gives up on order, and so reaches any size.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::atomic::AtomicBool;

use super::Fundamental;
use super::solutions::{Solutions, to_usize};
use crate::board::Board;
use crate::engine::{Next, Unordered, policy};
use crate::error::Error;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// One solution of the empty board of size `n`, quickly at any size. `None` for n = 2 and 3.
///
/// ```
/// let board = queens::solve(1000).unwrap();
/// assert_eq!(board.columns().len(), 1000);
/// assert_eq!(queens::solve(3), None);
/// ```
///
/// It is the first of [`AnyOrder`], and takes O(n) time. The first of [`Solutions`] is the *least*
/// solution, which is far harder to find.
///
/// # Panics
/// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE).
#[track_caller]
pub fn solve(n: usize) -> Option<Board> {
    Problem::empty(n).solve()
}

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
/// On an empty board the first solution takes O(n) time and memory, and each later one about a
/// microsecond, plus the copy that [`next_ref`](Self::next_ref) avoids. With constraints the question
/// is NP-complete, so a problem on the edge of being solvable can take long, and memory in proportion
/// to its blocked squares. The iterator ends only when it has proved that no solution is left.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct AnyOrder {
    search: Unordered,
    /// The lexicographic search, which takes over from `search` where it is quicker, or once `search`
    /// has declined.
    in_order: Option<Box<Solutions>>,
    /// How many solutions have been yielded or skipped.
    passed: u128,
    is_finished: bool,
}

impl AnyOrder {
    /// The solutions of the empty board of size `n`.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE). [`Problem::new`] returns an error instead.
    #[track_caller]
    pub fn new(n: usize) -> Self {
        Problem::empty(n).any_order()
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
        Effort::unlimited(|effort| self.advance(effort)).then(|| self.latest())
    }

    /// The next solution, unless `cancel` is raised first, as in [`Solutions::try_next`].
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let mut solutions = queens::AnyOrder::new(1000);
    /// assert!(solutions.try_next(&AtomicBool::new(true)).is_err());
    /// assert_eq!(solutions.try_next(&AtomicBool::new(false))?, queens::AnyOrder::new(1000).next());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Cancelled`], soon after the flag is raised. The work done is kept, though a clone may
    /// repeat some of that work.
    pub fn try_next(&mut self, cancel: &AtomicBool) -> Result<Option<Vec<usize>>, Error> {
        let is_found = Effort::until_raised(cancel, |effort| {
            effort.check()?;
            self.advance(effort)
        })?;
        Ok(is_found.then(|| self.latest().to_vec()))
    }

    /// Keeps one solution of each class of rotations and reflections: the same solutions as
    /// [`Solutions::fundamental`] keeps, in whatever order is quick.
    ///
    /// ```
    /// let problem = queens::Problem::new(8)?.queen(7, 7)?;
    /// assert_eq!(problem.any_order().count(), 4);
    /// assert_eq!(problem.any_order().fundamental().count(), 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Each solution is visited, and judged in a few passes over its rows. Only a new iterator of an
    /// empty board counts the classes without visiting them.
    ///
    /// Call this before the iterator moves. After that it can only filter the solutions that are
    /// left, and on a large board with constraints all that are in reach may have lesser images.
    pub fn fundamental(self) -> Fundamental<Self> {
        let problem = self.search.problem.clone();
        let is_whole = self.passed == 0;
        Fundamental::of_any_order(self, problem, is_whole)
    }

    /// The solutions of `search`, from its start.
    pub(crate) fn from_search(search: Unordered) -> Self {
        Self { search, in_order: None, passed: 0, is_finished: false }
    }

    /// Moves on to the solution that has `rank` others before it, unless that is the latest already.
    /// No later solution may have been passed. A call that is cancelled can be repeated.
    pub(crate) fn seek_rank(
        &mut self,
        rank: u128,
        effort: Effort<'_>,
    ) -> Result<Option<&[usize]>, Cancelled> {
        while self.passed <= rank {
            if !self.advance(effort)? {
                return Ok(None);
            }
            effort.check()?;
        }
        Ok(Some(self.latest()))
    }

    /// Moves on to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        let is_found = loop {
            if let Some(in_order) = &mut self.in_order {
                match in_order.advance(effort)? {
                    Some(solution) if !self.search.is_new(solution) => continue,
                    solution => break solution.is_some(),
                }
            }
            match effort.run(self.search.advance())? {
                Next::Solution => break true,
                Next::End => break false,
                Next::Declined => self.in_order = Some(self.search.problem.solutions().into()),
            }
        };
        self.passed += u128::from(is_found);
        self.is_finished = !is_found;
        Ok(is_found)
    }

    /// The solution that [`Self::advance`] found last.
    pub(super) fn latest(&self) -> &[usize] {
        let in_order = self.in_order.as_ref().and_then(|in_order| in_order.latest());
        in_order.unwrap_or(self.search.latest())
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
    /// On an empty board past n = 32, whose count would never end, or if the count overflows `usize`.
    fn count(self) -> usize {
        if self.is_finished { 0 } else { to_usize(self.search.problem.count() - self.passed) }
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
        debug
            .field("problem", &self.search.problem)
            .field("passed", &self.passed)
            .finish_non_exhaustive()
    }
}

impl Problem {
    /// One solution, or `None` if there is none: [`solve`] for a problem with constraints.
    ///
    /// ```
    /// let problem = queens::Problem::new(500)?.queen(499, 250)?;
    /// assert_eq!(problem.solve().unwrap()[499], 250);
    /// assert_eq!(queens::Problem::new(4)?.queen(0, 0)?.solve(), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// The board is the first of [`any_order`](Self::any_order), and has that [cost](AnyOrder#cost).
    pub fn solve(&self) -> Option<Board> {
        super::SolutionsExt::boards(self.any_order()).next()
    }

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
        let in_order = policy::is_quickest_in_order(self).then(|| self.solutions().into());
        AnyOrder { in_order, ..AnyOrder::from_search(Unordered::new(self)) }
    }
}
