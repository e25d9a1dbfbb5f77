//! A count with options.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::journal::Journal;
use super::method::Stored;
use super::record::Subject;
use super::shard::{Shard, ShardCount};
use crate::engine::{CountPlan, Division, Method, Selection, Solver};
use crate::error::Error;
use crate::parallel::{self, Effort};
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

/// More threads than any machine has cores. Starting many times more would take minutes.
const MAX_THREADS: usize = 1024;

/// The flag of a count that cannot be cancelled.
static NEVER: AtomicBool = AtomicBool::new(false);

/// A long count, which can be watched, cancelled, resumed and shared among machines.
///
/// ```
/// use queens::{Counter, Problem};
///
/// let total = Counter::new(&Problem::new(14)?)
///     .threads(2)
///     .on_progress(|progress| eprint!("\r{} of {}", progress.done, progress.total))
///     .run()?;
/// assert_eq!(total, 365_596);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// With no options it gives what [`Problem::count`] does.
#[must_use = "a counter does nothing until it is run"]
pub struct Counter<'a> {
    problem: Problem,
    fundamental: bool,
    method: Option<Method>,
    threads: Option<usize>,
    on_progress: Box<dyn FnMut(Progress) + Send + 'a>,
    cancel: &'a AtomicBool,
    journal: Option<PathBuf>,
}

/// How far a count has come, in units of work. Single units differ widely in cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units that are finished, including those that a journal already held.
    pub done: u64,
    /// All units of the count, or of its shard.
    pub total: u64,
}

impl<'a> Counter<'a> {
    /// A count of the solutions of `problem`.
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            fundamental: false,
            method: None,
            threads: None,
            on_progress: Box::new(|_| ()),
            cancel: &NEVER,
            journal: None,
        }
    }

    /// Counts the classes of rotations and reflections instead. The board must be empty.
    ///
    /// ```
    /// # use queens::{Counter, Problem};
    /// assert_eq!(Counter::new(&Problem::new(8)?).fundamental().run()?, 12);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn fundamental(self) -> Self {
        Self { fundamental: true, ..self }
    }

    /// Counts by this method, so that one count can confirm another.
    ///
    /// ```
    /// # use queens::{Counter, Method, Problem};
    /// let count = |method| Counter::new(&Problem::new(12)?).method(method).run();
    /// assert_eq!(count(Method::Halves)?, count(Method::Colours)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// Without it, a journal goes on as it began, and [`run`](Self::run) takes what is quickest.
    /// [`run_shard`](Self::run_shard) then never counts by colours, so that its result merges with
    /// those of every release. On large boards that is much slower.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Counts on this many threads of its own, up to 1,024, and not on rayon's current pool.
    /// 0 means one for each core.
    ///
    /// A small count, or a build without the `parallel` feature, uses only the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `report` at the start, and whenever some units are finished. That can be thousands
    /// of times a second, from one thread at a time. The other threads count on meanwhile.
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// Gives up soon after `flag` is set. A journal keeps what was finished by then. Once the
    /// count has seen the flag, clearing it again changes nothing.
    ///
    /// ```
    /// # use queens::{Counter, Error, Problem};
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let enough = AtomicBool::new(false);
    /// let result = Counter::new(&Problem::new(20)?)
    ///     .on_progress(|progress| enough.store(progress.done > 0, Ordering::Relaxed))
    ///     .cancel_on(&enough)
    ///     .run();
    /// assert!(matches!(result, Err(Error::Cancelled)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Records finished work in the file at `path` every second, and resumes from what it holds.
    ///
    /// The count may have been stopped in any way, and may go on with other threads or on another
    /// machine. On a finished journal it returns at once.
    ///
    /// ```
    /// # use queens::{Counter, Problem};
    /// # let path = std::env::temp_dir().join(format!("queens-{}.journal", std::process::id()));
    /// let count = || Counter::new(&Problem::new(14)?).journal(&path).run();
    /// assert_eq!(count()?, 365_596);
    /// assert_eq!(count()?, 365_596); // from the file
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn journal(self, path: impl Into<PathBuf>) -> Self {
        Self { journal: Some(path.into()), ..self }
    }

    /// Counts.
    ///
    /// # Errors
    /// - The board is empty and larger than 32, or has constraints in a fundamental count.
    /// - The method cannot do the problem.
    /// - The threads that were asked for are too many, or cannot be started.
    /// - The count was cancelled.
    /// - The journal cannot be written. Or it belongs to another count, is damaged, is no
    ///   journal, or is in use: such a file is left as it is.
    pub fn run(mut self) -> Result<u128, Error> {
        let journal = self.prepare()?;
        let stored = self.named_division(journal.as_ref())?;
        let stored = match stored.or_else(|| Stored::of_empty_board(&self.problem)) {
            Some(stored) => stored,
            None => match self.plan()? {
                CountPlan::Divided(_, Some(method)) => Stored::By(method),
                _ if journal.is_some() => Stored::Prefixes,
                CountPlan::Divided(parts, None) => return self.count(&*parts, Shard::WHOLE, None),
                CountPlan::Declined => Stored::Prefixes,
                CountPlan::Known(total) => {
                    (0..=1).for_each(|done| (self.on_progress)(Progress { done, total: 1 }));
                    return Ok(total);
                }
            },
        };
        let part = self.count_stored(stored, Shard::WHOLE, journal)?;
        part.subject.total(part.count)
    }

    /// Counts one shard. Shards need no contact with each other, and a [`Merger`](crate::Merger)
    /// adds them up: see there for an example.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_shard(mut self, shard: Shard) -> Result<ShardCount, Error> {
        let journal = self.prepare()?;
        let stored = self.named_division(journal.as_ref())?;
        self.count_stored(stored.unwrap_or(Stored::of_shard(&self.problem)), shard, journal)
    }

    /// Refuses what cannot be counted, and only then opens the journal.
    fn prepare(&self) -> Result<Option<Journal>, Error> {
        let (size, is_constrained) = (self.problem.size(), self.problem.is_constrained());
        if let Some(threads) = self.threads.filter(|&threads| threads > MAX_THREADS) {
            return Err(Error::Threads { threads, reason: format!("the limit is {MAX_THREADS}") });
        }
        if self.fundamental && is_constrained {
            return Err(Error::Asymmetric);
        }
        if size > MAX_WIDTH && !is_constrained {
            return Err(Error::CountTooLarge { size, limit: MAX_WIDTH });
        }
        self.named_division(None)?;
        self.journal.clone().map(Journal::open).transpose()
    }

    /// The division that the method or the journal names.
    fn named_division(&self, journal: Option<&Journal>) -> Result<Option<Stored>, Error> {
        let Some(method) = self.method else {
            // A journal whose division does not fit is of another problem, as reading it will say.
            let stored = journal.and_then(Journal::division);
            return Ok(stored.filter(|stored| stored.check(&self.problem).is_ok()));
        };
        let stored = Stored::of_method(method, &self.problem);
        stored.check(&self.problem).map(|()| Some(stored))
    }

    fn plan(&self) -> Result<CountPlan, Error> {
        let mut solver = Solver::new(self.problem.clone());
        Ok(Effort::until_raised(self.cancel, |effort| solver.plan_count(&[], u128::MAX, effort))?)
    }

    fn count_stored(
        &mut self,
        stored: Stored,
        shard: Shard,
        mut journal: Option<Journal>,
    ) -> Result<ShardCount, Error> {
        let division = stored.divide(&self.problem);
        let subject = Subject::new(&self.problem, self.fundamental, stored, division.units());
        if let Some(journal) = &mut journal {
            journal.load(&subject, shard, shard.units_among(division.units()))?;
        }
        Ok(ShardCount { subject, shard, count: self.count(&*division, shard, journal)? })
    }

    /// The sum of the values of a shard's units.
    fn count(
        &mut self,
        division: &(dyn Division + 'static),
        shard: Shard,
        mut journal: Option<Journal>,
    ) -> Result<u128, Error> {
        let total = shard.units_among(division.units());
        let (steps, mut sum) = match &journal {
            Some(journal) => journal.unfinished_and_sum(),
            None => (Vec::from_iter(Some(0..total)), 0),
        };
        let unfinished: u64 = steps.iter().map(|steps| steps.end - steps.start).sum();
        let mut progress = Progress { done: total - unfinished, total };
        (self.on_progress)(progress);

        let (first, stride) = (shard.index(), shard.shards());
        let selection = Selection { first, stride, steps: &steps, classes: self.fundamental };
        let is_alone = self.threads == Some(1) || division.is_small() || unfinished == 0;
        parallel::in_pool(self.threads.filter(|_| !is_alone), || {
            Effort::until_raised(self.cancel, |effort| {
                let effort = if is_alone { effort.alone() } else { effort };
                division.count(selection, effort, &mut |(steps, value)| {
                    sum += value;
                    progress.done += steps.end - steps.start;
                    let is_recorded =
                        journal.as_mut().is_none_or(|journal| journal.record(steps, value));
                    (self.on_progress)(progress);
                    is_recorded
                });
            });
        })?;
        journal.map(Journal::close).transpose()?;
        if progress.done < total { Err(Error::Cancelled) } else { Ok(sum) }
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("problem", &self.problem)
            .field("fundamental", &self.fundamental)
            .field("method", &self.method)
            .field("threads", &self.threads)
            .field("journal", &self.journal)
            .finish_non_exhaustive()
    }
}
