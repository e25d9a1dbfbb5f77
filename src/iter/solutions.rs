//! The lexicographic iterator: a [`Stack`] that asks a [`Solver`] about each subtree.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::atomic::AtomicBool;

use super::Fundamental;
use super::stack::Stack;
use crate::board::{Symmetry, squares};
use crate::engine::{Listed, Solver, policy};
use crate::error::Error;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// Every solution, in lexicographic order, found on demand.
///
/// ```
/// use queens::Solutions;
///
/// let first_two: Vec<_> = Solutions::new(6).take(2).collect();
/// assert_eq!(first_two, [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3]]);
/// assert_eq!(Solutions::new(12).count(), 14_200);
/// ```
///
/// **For large boards use [`solve`](crate::solve) or [`AnyOrder`](crate::AnyOrder).** The *least*
/// solution is hard to find by nature, so `Solutions::new(50).next()` does not come back.
///
/// Each item is a placement: element r is the column of the queen in row r. The search is an
/// explicit stack, so it needs no recursion, can be cloned at any point, and runs from both ends.
/// Its memory does not grow with the number of items.
///
/// ```
/// # use queens::Solutions;
/// let mut solutions = Solutions::new(8);
/// assert_eq!(solutions.next_back(), Some(vec![7, 3, 0, 2, 5, 1, 6, 4]));
/// assert_eq!(solutions.nth(4), Some(vec![1, 3, 5, 7, 2, 0, 6, 4]));
/// assert_eq!(solutions.count(), 92 - 1 - 5);
/// ```
///
/// # Counting and skipping
/// `count` and `nth` give what repeated `next` would, but build none of the placements that they
/// pass. `last`, `min` and `max` look only at the two ends. With the `parallel` feature, large
/// counts and skips use as many threads as rayon's current pool has, and `into_par_iter` shares out
/// the solutions.
///
/// | Before `.count()` | The count |
/// |---|---|
/// | `skip`, `enumerate`, `peekable`, `chain`, `boards`, `fundamental` on a new iterator of an empty board | Stays fast |
/// | `rev`, `by_ref`, `filter`, `map`, `take`, `step_by`, and most others | Walks through every solution |
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    /// Stands at the first subtree that has been neither listed nor passed over.
    pub(super) stack: Stack,
    pub(super) solver: Solver,
    /// How many more steps the stack takes alone, before the solver is worth asking.
    pub(super) solo_steps: u32,
    /// The solutions that come before that subtree, and are yet to be yielded.
    pub(super) listed: Listed,
    /// How many solutions come before the next. `None` if the iterator started in mid-order.
    pub(super) passed: Option<u128>,
    /// The other end, once it has moved. Mirroring the board reverses the order of its solutions,
    /// so this is an ordinary iterator over the mirrored problem.
    pub(super) back: Option<Box<Solutions>>,
}

/// The generator.
impl Solutions {
    /// Moves on to the next solution, and says whether there was one.
    #[inline]
    pub(super) fn advance(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        if self.listed.is_empty() && !self.list_more(effort)? {
            return Ok(false);
        }
        self.listed.advance();
        if let Some(passed) = &mut self.passed {
            *passed += 1;
        }
        Ok(self.back.is_none() || self.keep_ends_apart())
    }

    /// Searches on until some solutions are listed, and says whether there were any.
    fn list_more(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        while self.listed.is_empty() {
            self.stack.search(&mut self.solo_steps);
            if !self.step(effort)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Skips, lists or enters the stack's next subtree, and says whether there was one.
    pub(super) fn step(&mut self, effort: Effort<'_>) -> Result<bool, Cancelled> {
        let Self { stack, solver, listed, .. } = self;
        let Some(prefix) = stack.prefix() else { return Ok(false) };
        effort.check()?;
        let is_dead_end = !solver.may_have_solution(prefix, effort)?;
        if is_dead_end || solver.list(prefix, listed, effort)? {
            stack.skip();
        } else {
            stack.enter();
        }
        Ok(true)
    }

    /// Says whether the two ends are still apart, and finishes if they have met.
    pub(super) fn keep_ends_apart(&mut self) -> bool {
        let back = self.back.as_ref().and_then(|back| back.latest());
        let have_met = self.latest().zip(back).is_some_and(|(front, back)| {
            let unmirrored = back.iter().map(|column| back.len() - 1 - column);
            front.iter().copied().ge(unmirrored)
        });
        if have_met {
            self.finish();
        }
        !have_met
    }

    pub(super) fn finish(&mut self) {
        self.stack.finish();
        self.listed.skip_all();
    }

    pub(super) fn is_finished(&self) -> bool {
        self.stack.prefix().is_none() && self.listed.is_empty()
    }

    /// The solution that the front has yielded last. All that is left comes after it.
    pub(super) fn latest(&self) -> Option<&[usize]> {
        (self.passed != Some(0)).then(|| self.listed.latest())
    }

    /// The solution that the back has yielded last. All that is left comes before it.
    pub(super) fn latest_from_back(&self) -> Option<Vec<usize>> {
        Some(Symmetry::Mirror.placement(self.back.as_ref()?.latest()?))
    }

    #[inline]
    pub(super) fn of(problem: Problem) -> Self {
        Self {
            solo_steps: policy::solo_steps(&problem),
            stack: Stack::new(problem.clone()),
            solver: Solver::new(problem),
            listed: Listed::default(),
            passed: Some(0),
            back: None,
        }
    }

    #[inline]
    pub(super) fn problem(&self) -> &Problem {
        &self.solver.problem
    }

    /// The solutions that come after `placement`, which must have the given queens.
    pub(super) fn after(problem: Problem, placement: &[usize]) -> Self {
        let open = squares(placement).filter(|queen| !problem.is_given(queen.row));
        let prefix: Vec<_> = open.map(|queen| queen.column).collect();
        let mut solutions =
            Self { listed: Listed::after(placement), passed: None, ..Self::of(problem) };
        // The placement need not be a solution. If it is one, the stack stops on it.
        if solutions.stack.seek(&prefix) {
            solutions.stack.skip();
        }
        solutions
    }
}

impl Solutions {
    /// The solutions of the empty board of size `n`. This neither searches nor allocates.
    ///
    /// n = 0 has one solution, the empty placement. n = 2 and n = 3 have none.
    ///
    /// # Panics
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE). [`Problem::new`] returns an error instead.
    #[inline]
    #[track_caller]
    pub fn new(n: usize) -> Self {
        Self::of(Problem::empty(n))
    }

    /// The solutions that start with `prefix`, as whole placements.
    ///
    /// ```
    /// let mut solutions = queens::Solutions::with_prefix(8, &[0, 6])?;
    /// assert_eq!(solutions.next(), Some(vec![0, 6, 3, 5, 7, 1, 4, 2]));
    /// assert_eq!(solutions.count(), 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `n` is past [`MAX_SIZE`](crate::MAX_SIZE), or the prefix is longer than `n`, has a
    /// column off the board, or has two queens that attack each other.
    pub fn with_prefix(n: usize, prefix: &[usize]) -> Result<Self, Error> {
        let mut problem = Problem::new(n)?;
        if prefix.len() > n {
            return Err(Error::PrefixTooLong { length: prefix.len(), size: n });
        }
        for queen in squares(prefix) {
            problem = problem.queen(queen.row, queen.column)?;
        }
        Ok(problem.solutions())
    }

    /// Lends the next solution, where `next` allocates a copy of it.
    ///
    /// ```
    /// let mut solutions = queens::Solutions::new(8);
    /// let mut in_corner = 0;
    /// while let Some(placement) = solutions.next_ref() {
    ///     in_corner += usize::from(placement[0] == 0);
    /// }
    /// assert_eq!(in_corner, 4);
    /// ```
    #[inline]
    pub fn next_ref(&mut self) -> Option<&[usize]> {
        if Effort::unlimited(|effort| self.advance(effort)) {
            Some(self.listed.latest())
        } else {
            None
        }
    }

    /// The next solution, unless `cancel` is raised first. With this, a server or a window can
    /// stop a hard search, and go on with it later.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let mut solutions = queens::Solutions::new(4);
    /// let cancel = AtomicBool::new(true);
    /// assert!(matches!(solutions.try_next(&cancel), Err(queens::Error::Cancelled)));
    /// cancel.store(false, Ordering::Relaxed);
    /// assert_eq!(solutions.try_next(&cancel)?, Some(vec![1, 3, 0, 2]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Cancelled`], within about 50 ms of the flag being raised. The work done is kept,
    /// and the iterator goes on to yield exactly what it would have. A clone does too, but may
    /// repeat the preparation of a search that was under way.
    ///
    /// A few plain passes over the rows or the constraints cannot be stopped, such as the copy of
    /// the placement. Past a few million of either, one of those can take longer.
    pub fn try_next(&mut self, cancel: &AtomicBool) -> Result<Option<Vec<usize>>, Error> {
        let is_found = Effort::until_raised(cancel, |effort| {
            effort.check().and_then(|()| self.advance(effort))
        })?;
        Ok(is_found.then(|| self.listed.latest().to_vec()))
    }

    /// The number of solutions that are left: a `count()` that cannot overflow.
    ///
    /// ```
    /// assert_eq!(queens::Solutions::new(10).total(), 724);
    /// ```
    ///
    /// A [`Counter`](crate::Counter) can also report its progress, and be cancelled.
    ///
    /// # Panics
    /// At once, if this takes the total of an empty board past n = 32, whose count would never end.
    /// A `Counter` returns an error instead.
    pub fn total(self) -> u128 {
        self.count_left()
    }

    /// Keeps one solution of each class of rotations and reflections: the lexicographically least
    /// member of the class that solves this problem.
    ///
    /// ```
    /// assert_eq!(queens::Solutions::new(12).fundamental().count(), 1787);
    ///
    /// // These four solutions are two pairs of transposes.
    /// let problem = queens::Problem::new(8)?.queen(7, 7)?;
    /// assert_eq!(problem.count(), 4);
    /// assert_eq!(problem.solutions().fundamental().count(), 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Each solution is judged alone, so memory does not grow, and a class is left out if its least
    /// member has already been passed. On an empty board the search goes only where the least of a
    /// class can lie, and a new iterator counts the classes as fast as the solutions. With
    /// constraints, every solution is visited.
    pub fn fundamental(self) -> Fundamental<Self> {
        Fundamental::of_solutions(self)
    }
}

pub(super) fn to_usize(total: u128) -> usize {
    total.try_into().unwrap_or_else(|_| panic!("a count of {total} overflows usize"))
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    #[inline]
    fn next(&mut self) -> Option<Vec<usize>> {
        self.next_ref().map(<[usize]>::to_vec)
    }

    /// Counts its way past whole subtrees.
    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        self.jump(n).then(|| self.listed.latest().to_vec())
    }

    /// Counts the solutions that are left, and builds none of them.
    ///
    /// # Panics
    /// On an empty board past n = 32, as [`Solutions::total`] does. Unlike that, also if the number
    /// overflows `usize`, as it does from n = 19 on a 32-bit target.
    fn count(self) -> usize {
        to_usize(self.total())
    }

    /// Searches from the back.
    fn last(mut self) -> Option<Vec<usize>> {
        self.next_back()
    }

    fn min(mut self) -> Option<Vec<usize>> {
        self.next()
    }

    fn max(self) -> Option<Vec<usize>> {
        self.last()
    }
}

impl DoubleEndedIterator for Solutions {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Vec<usize>> {
        let is_finished = self.is_finished();
        let back = self.back.get_or_insert_with(|| Self::of(self.solver.problem.mirrored()).into());
        if is_finished || !back.jump(n) || !self.keep_ends_apart() {
            self.finish();
            return None;
        }
        self.latest_from_back()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("Solutions");
        debug.field("problem", self.problem());
        if !self.is_finished() {
            debug.field("after", &self.latest()).field("before", &self.latest_from_back());
        }
        debug.field("finished", &self.is_finished()).finish()
    }
}

impl Problem {
    /// The solutions, in lexicographic order. This does no search.
    ///
    /// ```
    /// let problem = queens::Problem::new(4)?.block(0, 1)?;
    /// assert_eq!(problem.solutions().collect::<Vec<_>>(), [[2, 0, 3, 1]]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        Solutions::of(self.clone())
    }

    /// The solutions that come after `placement`. This resumes an iteration from its last item,
    /// with no search for those before it.
    ///
    /// ```
    /// let problem = queens::Problem::new(4)?;
    /// assert_eq!(problem.solutions_after(&[1, 3, 0, 2])?.next(), Some(vec![2, 0, 3, 1]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `placement` is not a solution of this problem.
    pub fn solutions_after(&self, placement: &[usize]) -> Result<Solutions, Error> {
        self.check(placement)?;
        Ok(Solutions::after(self.clone(), placement))
    }

    /// The number of solutions.
    ///
    /// ```
    /// assert_eq!(queens::Problem::new(8)?.queen(0, 0)?.count(), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Up to n = 32, constraints make a count at most about eight times as long as that of the
    /// empty board. Past that it visits each solution, at about a million a second on each core.
    ///
    /// # Panics
    /// If the board is empty and larger than 32, as its count would never end. A
    /// [`Counter`](crate::Counter) returns an error instead.
    pub fn count(&self) -> u128 {
        self.solutions().total()
    }

    /// The number of solutions that come before `placement`: the inverse of `nth`, at about the
    /// same cost.
    ///
    /// ```
    /// let problem = queens::Problem::new(8)?;
    /// let placement = problem.solutions().nth(41).unwrap();
    /// assert_eq!(problem.rank(&placement)?, 41);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `placement` is not a solution of this problem.
    ///
    /// # Panics
    /// If this takes the total of an empty board past n = 32, as in [`Self::count`].
    pub fn rank(&self, placement: &[usize]) -> Result<u128, Error> {
        self.check(placement)?;
        Ok(Solutions::after(self.clone(), placement).count_passed() - 1)
    }
}

impl IntoIterator for &Problem {
    type Item = Vec<usize>;
    type IntoIter = Solutions;

    /// The same as [`Problem::solutions`].
    fn into_iter(self) -> Solutions {
        self.solutions()
    }
}
