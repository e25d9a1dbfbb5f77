//! The lexicographic iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::Fundamental;
use super::end::End;
use crate::board::{Symmetry, squares};
use crate::{Error, Problem, count};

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
/// **Where it stops being quick.** The first board takes a second or less up to n = 35, and seconds
/// up to n = 39. Past that it may never come, because the *least* solution is hard to find by
/// nature: use [`AnyOrder`](crate::AnyOrder) for large boards. On one core, `count()` takes about a
/// second at n = 18, half an hour at n = 22 and decades at n = 28.
///
/// Each item is a placement: element r is the column of the queen in row r. The search is an
/// explicit stack, so it needs no recursion, can be cloned at any point, and runs from both ends.
/// Its memory does not grow with the number of items.
///
/// [`count`](Iterator::count), [`nth`](Iterator::nth), [`skip`](Iterator::skip) and
/// [`last`](Iterator::last) give what repeated `next` would, but build none of the placements
/// that they pass. With the `parallel` feature, large counts and skips use rayon's current pool.
///
/// ```
/// # use queens::Solutions;
/// let mut solutions = Solutions::new(8);
/// assert_eq!(solutions.next_back(), Some(vec![7, 3, 0, 2, 5, 1, 6, 4]));
/// assert_eq!(solutions.nth(4), Some(vec![1, 3, 5, 7, 2, 0, 6, 4]));
/// assert_eq!(solutions.count(), 92 - 1 - 5);
/// ```
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    front: End,
    /// Made by the first call from the back. Its solutions are mirror images.
    back: Option<Box<End>>,
    /// An end has run out, or the two have met.
    finished: bool,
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
        match Problem::new(n) {
            Ok(problem) => Self::from_end(End::new(problem)),
            Err(error) => panic!("{error}"),
        }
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
        self.nth_ref(0)
    }

    /// The number of solutions that are left: a `count()` that cannot overflow.
    ///
    /// ```
    /// assert_eq!(queens::Solutions::new(10).total(), 724);
    /// ```
    ///
    /// A [`Counter`](crate::Counter) can also report its progress, and be cancelled. It refuses an
    /// empty board past n = 32, whose count would never end.
    pub fn total(self) -> u128 {
        if self.finished {
            return 0;
        }
        self.front.count_ahead() - self.back.map_or(0, |back| back.count_passed())
    }

    /// Keeps one solution of each symmetry class, as
    /// [`SolutionsExt::fundamental`](crate::SolutionsExt::fundamental) does. See there for why
    /// that makes sense only on an empty board.
    ///
    /// On a new iterator over an empty board, counting the classes is as fast as counting the
    /// solutions.
    ///
    /// ```
    /// assert_eq!(queens::Solutions::new(12).fundamental().count(), 1787);
    /// ```
    pub fn fundamental(self) -> Fundamental<Self> {
        Fundamental::new(self, |solutions| {
            let has_moved = solutions.front.solution().is_some() || solutions.back.is_some();
            if has_moved || solutions.finished {
                return None;
            }
            count::classes(solutions.front.problem()).ok().map(to_usize)
        })
    }

    #[inline]
    fn from_end(front: End) -> Self {
        Self { front, back: None, finished: false }
    }

    #[inline]
    fn nth_ref(&mut self, n: usize) -> Option<&[usize]> {
        self.finished = self.finished || !self.front.advance(n) || self.ends_have_met();
        self.front.solution().filter(|_| !self.finished)
    }

    #[inline]
    fn ends_have_met(&self) -> bool {
        let back = self.back.as_ref().and_then(|back| back.solution());
        back.zip(self.front.solution()).is_some_and(|(back, front)| {
            let unmirrored = back.iter().map(|column| back.len() - 1 - column);
            front.iter().copied().ge(unmirrored)
        })
    }
}

fn to_usize(total: u128) -> usize {
    total.try_into().unwrap_or_else(|_| panic!("a count of {total} overflows usize: use `total`"))
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    #[inline]
    fn next(&mut self) -> Option<Vec<usize>> {
        self.next_ref().map(<[usize]>::to_vec)
    }

    /// Counts its way past whole subtrees.
    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        self.nth_ref(n).map(<[usize]>::to_vec)
    }

    /// Counts the solutions that are left, and builds none of them.
    ///
    /// # Panics
    /// If the number overflows `usize`, as it does from n = 19 on a 32-bit target.
    /// [`Solutions::total`] does not.
    fn count(self) -> usize {
        to_usize(self.total())
    }

    /// Searches from the back.
    fn last(mut self) -> Option<Vec<usize>> {
        self.next_back()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Vec<usize>) -> B>(mut self, init: B, mut f: F) -> B {
        let mut folded = init;
        while let Some(placement) = self.next_ref() {
            folded = f(folded, placement.to_vec());
        }
        folded
    }
}

impl DoubleEndedIterator for Solutions {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Vec<usize>> {
        let back = self.back.get_or_insert_with(|| Box::new(self.front.opposite()));
        self.finished = self.finished || !back.advance(n) || self.ends_have_met();
        let mirrored = self.back.as_ref()?.solution().filter(|_| !self.finished)?;
        Some(Symmetry::Mirror.placement(mirrored))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("Solutions");
        debug.field("problem", self.front.problem());
        if !self.finished {
            let before = self.back.as_ref().and_then(|back| back.solution());
            debug.field("after", &self.front.solution());
            debug.field("before", &before.map(|mirrored| Symmetry::Mirror.placement(mirrored)));
        }
        debug.field("finished", &self.finished).finish()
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
        Solutions::from_end(End::new(self.clone()))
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
        Ok(Solutions::from_end(End::on(self.clone(), placement)))
    }

    /// The number of solutions.
    ///
    /// ```
    /// assert_eq!(queens::Problem::new(8)?.queen(0, 0)?.count(), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// With constraints, the time grows in step with the count, at some millions of solutions
    /// a second on each core, and about one million past n = 32. [`Solutions`] gives the times for an empty board.
    pub fn count(&self) -> u128 {
        count::total(self)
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
    pub fn rank(&self, placement: &[usize]) -> Result<u128, Error> {
        self.check(placement)?;
        Ok(End::on(self.clone(), placement).count_passed() - 1)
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
