//! The lexicographic iterator: a [`Walk`] from each end of the order.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::atomic::AtomicBool;

use super::walk::Walk;
use super::{Fundamental, Prune, counting};
use crate::board::{Symmetry, squares};
use crate::engine::{Solver, check_countable};
use crate::error::Error;
use crate::parallel::{Cancelled, Effort};
use crate::problem::Problem;

/// The largest size up to which the least solution of every empty board is known (OEIS A141843).
const MAX_KNOWN_SIZE: usize = 61;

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
/// solution is hard to find by nature. Up to n = 61 most sizes take less than a second, but n = 48 takes
/// a quarter of an hour. Past 61, most sizes are an open problem.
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
///
/// # Panics
/// On a whole empty board past n = 61, `next`, `nth`, `next_back` and all that builds on them panic at
/// once, where they would never return. [`try_next`](Self::try_next), [`try_nth`](Self::try_nth) and
/// [`prune`](Self::prune) do search, as does an iterator that has a prefix or constraints, or comes
/// from [`Problem::solutions_after`].
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    front: Walk,
    /// The other end, once it has moved. Mirroring the board reverses the order of its solutions,
    /// so this is an ordinary walk through the mirrored problem.
    back: Option<Box<Walk>>,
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
    #[inline(always)]
    pub fn next_ref(&mut self) -> Option<&[usize]> {
        self.refuse_unknown_start();
        self.advance(Effort::FULL).expect("a full effort is never cancelled")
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
        self.try_nth(0, cancel)
    }

    /// As `nth`, unless `cancel` is raised first.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let mut solutions = queens::Solutions::new(6);
    /// assert!(solutions.try_nth(2, &AtomicBool::new(true)).is_err());
    /// assert_eq!(solutions.try_nth(2, &AtomicBool::new(false))?, Some(vec![3, 0, 4, 1, 5, 2]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Cancelled`], as promptly as from [`try_next`](Self::try_next). The iterator then stays
    /// where it was, so a second call counts its way from there again. To keep the work of a very far
    /// skip, make it in several shorter ones.
    pub fn try_nth(&mut self, n: usize, cancel: &AtomicBool) -> Result<Option<Vec<usize>>, Error> {
        Effort::until_raised(cancel, |effort| {
            effort.check()?;
            Ok(self.jump(n, effort)?.map(<[usize]>::to_vec))
        })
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
        if self.is_finished() {
            return 0;
        }
        Effort::unlimited(|effort| {
            let ahead = counting::count_ahead(self.front, effort)?;
            Ok(ahead - self.back.map_or(Ok(0), |back| counting::count_passed(&back, effort))?)
        })
    }

    /// Searches under a rule of your own. `is_cut` gets the columns of the first rows, and returns
    /// **`true` to cut off** every solution that starts with them, or `false` to search on. That is the
    /// opposite of `filter`, whose `true` keeps an item.
    ///
    /// ```
    /// // No queen may be a knight's move from another. Only the last queen of a prefix is new.
    /// let amazons = queens::Solutions::new(10).prune(|prefix| match *prefix {
    ///     [.., above, last] if above.abs_diff(last) == 2 => true,
    ///     [.., two_above, _, last] => two_above.abs_diff(last) == 1,
    ///     _ => false,
    /// });
    /// assert_eq!(amazons.count(), 4);
    /// ```
    ///
    /// The adapter yields, lazily and in order, the solutions that are left in this iterator and
    /// have no prefix that is cut. A prefix has from 1 to n rows, given queens included.
    ///
    /// The closure sees a prefix only after it has returned `false` for all shorter ones, and sees none
    /// twice. The search is depth first, so the closure may keep state for each length. It is not shown
    /// every prefix that leads to no solution.
    ///
    /// # Cost
    /// This is the textbook search, row by row on one thread, with none of the engines that make the
    /// plain iterator ten or more times as fast. So for a rule that cuts little, or only in the last
    /// rows, `filter` is quicker.
    pub fn prune<F: FnMut(&[usize]) -> bool>(self, is_cut: F) -> Prune<F> {
        Prune::new(&self, is_cut)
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

/// The two ends.
impl Solutions {
    #[inline]
    fn of(problem: Problem) -> Self {
        Self { front: Walk::new(problem), back: None }
    }

    /// The solutions that come `after` one placement and `before` another, where those are given. Each
    /// must have the given queens, and need not be a solution.
    pub(super) fn between(
        problem: Problem,
        after: Option<&[usize]>,
        before: Option<&[usize]>,
    ) -> Self {
        let image = before.map(|before| Symmetry::Mirror.placement(before));
        let back = image.map(|image| Walk::after(problem.mirrored(), &image, None).into());
        match after {
            Some(after) => Self { front: Walk::after(problem, after, None), back },
            None => Self { front: Walk::new(problem), back },
        }
    }

    /// Moves the front on to the next solution.
    #[inline(always)]
    pub(crate) fn advance(&mut self, effort: Effort<'_>) -> Result<Option<&[usize]>, Cancelled> {
        let is_found =
            self.front.advance(effort)? && (self.back.is_none() || self.keep_ends_apart());
        Ok(if is_found { self.front.latest() } else { None })
    }

    /// Passes over `skipped` solutions, and moves the front on to the next.
    pub(super) fn jump(
        &mut self,
        skipped: usize,
        effort: Effort<'_>,
    ) -> Result<Option<&[usize]>, Cancelled> {
        let is_found =
            counting::jump(&mut self.front, skipped as u128, effort)? && self.keep_ends_apart();
        Ok(self.latest().filter(|_| is_found))
    }

    /// Moves on to the solution that has `rank` others before it, unless that is the latest already.
    /// The iterator must have come from the start, and not have passed a later solution. A call that
    /// is cancelled can be repeated.
    pub(crate) fn seek_rank(
        &mut self,
        rank: u128,
        effort: Effort<'_>,
    ) -> Result<Option<&[usize]>, Cancelled> {
        let passed = self.front.passed().expect("the iterator has come from the start");
        let is_found = passed > rank || counting::jump(&mut self.front, rank - passed, effort)?;
        Ok(self.latest().filter(|_| is_found))
    }

    /// Moves the back by `step`, which says whether there was a solution, and returns that solution.
    #[inline(always)]
    fn move_back(
        &mut self,
        step: impl FnOnce(&mut Walk, Effort<'_>) -> Result<bool, Cancelled>,
    ) -> Option<Vec<usize>> {
        self.refuse_unknown_start();
        if self.is_finished() {
            return None;
        }
        let back =
            self.back.get_or_insert_with(|| Walk::new(self.front.problem().mirrored()).into());
        if step(back, Effort::FULL) == Ok(true) && self.keep_ends_apart() {
            return self.latest_from_back();
        }
        self.front.finish();
        None
    }

    /// Says whether the two ends are still apart, and finishes if they have met.
    #[inline]
    fn keep_ends_apart(&mut self) -> bool {
        let Some(back) = self.back.as_ref().and_then(|back| back.latest()) else { return true };
        let have_met = self.latest().is_some_and(|front| front.iter().copied().ge(mirrored(back)));
        if have_met {
            self.front.finish();
        }
        !have_met
    }

    /// Panics if the iterator is yet to find its first solution, and nobody knows that solution.
    #[inline]
    pub(super) fn refuse_unknown_start(&self) {
        if self.problem().size() > MAX_KNOWN_SIZE && self.latest().is_none() {
            refuse_unknown_least(self.problem());
        }
    }

    /// The solution that the front has yielded last. All that is left comes after it.
    #[inline]
    pub(super) fn latest(&self) -> Option<&[usize]> {
        self.front.latest()
    }

    /// The solution that the back has yielded last. All that is left comes before it.
    #[inline(always)]
    pub(super) fn latest_from_back(&self) -> Option<Vec<usize>> {
        Some(mirrored(self.back.as_ref()?.latest()?).collect())
    }

    #[inline]
    pub(super) fn problem(&self) -> &Problem {
        self.front.problem()
    }

    #[inline]
    pub(super) fn is_finished(&self) -> bool {
        self.front.is_finished()
    }

    /// Finishes if exact cover proves that the problem has no solution at all.
    #[cfg(feature = "parallel")]
    pub(super) fn finish_if_unsolvable(&mut self) {
        self.front.finish_if_unsolvable();
    }

    /// Gives away about the later half of what is left.
    #[cfg(feature = "parallel")]
    pub(super) fn split_off(&mut self) -> Option<Self> {
        Some(Self { front: self.front.split_off()?, back: self.back.clone() })
    }
}

/// The columns of a placement's mirror image.
#[inline]
fn mirrored(placement: &[usize]) -> impl Iterator<Item = usize> {
    let last = placement.len().wrapping_sub(1);
    placement.iter().map(move |column| last - column)
}

/// Panics if `problem` is an empty board whose least solution nobody knows.
pub(super) fn refuse_unknown_least(problem: &Problem) {
    let size = problem.size();
    assert!(
        size <= MAX_KNOWN_SIZE || problem.is_constrained(),
        "the empty {size}×{size} board is too large to search in lexicographic order: the limit is \
         {MAX_KNOWN_SIZE}, so use `AnyOrder` or `solve`, or `try_next` to search all the same"
    );
}

pub(super) fn to_usize(total: u128) -> usize {
    total.try_into().unwrap_or_else(|_| panic!("a count of {total} overflows usize"))
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Vec<usize>> {
        self.next_ref().map(<[usize]>::to_vec)
    }

    /// Counts its way past whole subtrees.
    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        self.refuse_unknown_start();
        Effort::unlimited(|effort| self.jump(n, effort)).map(<[usize]>::to_vec)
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
    #[inline(always)]
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.move_back(Walk::advance)
    }

    fn nth_back(&mut self, n: usize) -> Option<Vec<usize>> {
        self.move_back(|back, effort| counting::jump(back, n as u128, effort))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    /// The field `prefix` has the first rows of the subtree that the search is working on, given
    /// queens included. After a cancelled [`Solutions::try_next`], it shows how far that has come.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("Solutions");
        debug.field("problem", self.problem());
        if let Some(prefix) = self.front.prefix() {
            debug.field("prefix", &self.problem().first_rows(prefix));
        }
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

    /// Whether [`solutions`](Self::solutions) is sure to find its first board quickly. Where it is not,
    /// [`any_order`](Self::any_order) is the safer choice.
    ///
    /// ```
    /// assert!(queens::Problem::new(30)?.queen(29, 0)?.is_quick_in_order());
    /// assert!(!queens::Problem::new(100)?.is_quick_in_order());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// The answer is no past 32 open rows. Up to there, a problem with constraints may be searched
    /// for a fraction of a second. The search counts its work and reads no clock, so the answer is the
    /// same on every machine, within one version of this crate.
    pub fn is_quick_in_order(&self) -> bool {
        Effort::unlimited(|effort| Solver::new(self.clone()).is_quick_in_order(effort))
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
        Ok(Solutions::between(self.clone(), Some(placement), None))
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
        Ok(Effort::unlimited(|effort| counting::rank(self, placement, effort)))
    }

    /// As [`rank`](Self::rank), unless `cancel` is raised first.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let problem = queens::Problem::new(4)?;
    /// assert!(problem.try_rank(&[2, 0, 3, 1], &AtomicBool::new(true)).is_err());
    /// assert_eq!(problem.try_rank(&[2, 0, 3, 1], &AtomicBool::new(false))?, 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `placement` is not a solution of this problem, and [`Error::CountTooLarge`] where `rank`
    /// panics. [`Error::Cancelled`], as promptly as from [`Solutions::try_next`], and the work is lost.
    pub fn try_rank(&self, placement: &[usize], cancel: &AtomicBool) -> Result<u128, Error> {
        self.check(placement)?;
        if counting::ranks_by_total(self, placement) {
            check_countable(self)?;
        }
        Effort::until_raised(cancel, |effort| {
            effort.check()?;
            Ok(counting::rank(self, placement, effort)?)
        })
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
