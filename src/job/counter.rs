//! A count with options.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::journal::Journal;
use super::shard::{Shard, ShardCount};
use super::steps::Work;
use super::subject::Subject;
use crate::engine::{self, Batch, CountPlan, Division, Method, Selection, Solver};
use crate::error::Error;
use crate::parallel::{Cancelled, Effort, MAX_THREADS};
use crate::problem::Problem;
use crate::simd::MAX_WIDTH;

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
    /// The most units that are being counted at any one time, on all threads together.
    pub at_once: u64,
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
    /// Without it, a journal goes on as it began, and any other count takes the method that looks
    /// quickest. Within one version of this crate, that depends on the problem alone, so shards
    /// agree wherever they run. To mix shards of different versions, name the method.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Counts on this many threads, up to 1,024. 0 means one for each core. Without this, all
    /// counts together start as many threads as rayon's current pool has.
    ///
    /// A small count, or a build without the `parallel` feature, uses only the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `report` at the start, and whenever some units are finished. That can be thousands
    /// of times a second. It is called on the thread that runs the counter, while the others count on.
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
        self.check()?;
        let journal = self.open_journal()?;
        let part = match self.named_method(journal.as_ref()) {
            Some(method) => self.count(method, None, Shard::WHOLE, journal)?,
            None => {
                let plan = self.plan()?;
                self.count(Method::of(plan), Some(plan), Shard::WHOLE, journal)?
            }
        };
        part.subject.total(part.count)
    }

    /// Counts one shard. Shards need no contact with each other, and a [`Merger`](crate::Merger)
    /// adds them up: see there for an example.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_shard(mut self, shard: Shard) -> Result<ShardCount, Error> {
        self.check()?;
        let journal = self.open_journal()?;
        let method = match self.named_method(journal.as_ref()) {
            Some(method) => method,
            // Every plan for a wide board ends in branches, but may search for a long time first.
            None if self.problem.size() > MAX_WIDTH => Method::Branches,
            None => Method::of(self.plan()?),
        };
        self.count(method, None, shard, journal)
    }

    /// Does the quick part of the count. The plan is the same on every kernel, machine and build.
    fn plan(&self) -> Result<CountPlan, Cancelled> {
        let mut solver = Solver::new(self.problem.clone());
        Effort::until_raised(self.cancel, |effort| solver.plan(&[], effort))
    }

    /// Refuses what cannot be counted, before any file is made.
    fn check(&self) -> Result<(), Error> {
        if let Some(threads) = self.threads.filter(|&threads| threads > MAX_THREADS) {
            let reason = format!("the limit is {MAX_THREADS}");
            return Err(Error::Threads { threads, reason, source: None });
        }
        if self.fundamental && self.problem.is_constrained() {
            return Err(Error::Asymmetric);
        }
        engine::check_countable(&self.problem)?;
        self.method.map_or(Ok(()), |method| method.check(&self.problem))
    }

    fn open_journal(&self) -> Result<Option<Journal>, Error> {
        self.journal.clone().map(Journal::open).transpose()
    }

    /// The method that the caller or the journal has named.
    fn named_method(&self, journal: Option<&Journal>) -> Option<Method> {
        // A journal whose method does not fit is of another problem, as loading it will say.
        let fits = |method: &Method| method.check(&self.problem).is_ok();
        self.method.or_else(|| journal?.method().filter(fits))
    }

    /// Counts what the journal lacks of a shard. Only a whole count may come with its `plan`.
    fn count(
        &mut self,
        method: Method,
        plan: Option<CountPlan>,
        shard: Shard,
        mut journal: Option<Journal>,
    ) -> Result<ShardCount, Error> {
        let division = match plan {
            // Units that are not stored need only suit this run.
            Some(plan) if journal.is_none() => plan.divide(&self.problem),
            _ => method.divide(&self.problem),
        };
        let subject = Subject::new(&self.problem, self.fundamental, method, division.units());
        let steps = shard.units_among(division.units());
        let done = match &mut journal {
            Some(journal) => journal.load(&subject, shard, steps)?,
            None => Work::default(),
        };
        let count = match plan {
            // A plan counts solutions, and so does not know the classes.
            Some(CountPlan::Counted(sum)) if !self.fundamental && done.steps.is_empty() => {
                self.record_known(Batch { steps: 0..steps, sum }, journal)?
            }
            _ => self.count_units(&*division, shard, done, journal)?,
        };
        Ok(ShardCount { subject, shard, count })
    }

    /// Reports a count that needed no units, and records it as one entry of a new journal.
    fn record_known(&mut self, all: Batch, journal: Option<Journal>) -> Result<u128, Error> {
        (self.on_progress)(Progress { done: 0, total: 1, at_once: 1 });
        if let Some(mut journal) = journal {
            // Closing the journal reports any failure to write.
            let _ = journal.record(&all);
            journal.close()?;
        }
        (self.on_progress)(Progress { done: 1, total: 1, at_once: 1 });
        Ok(all.sum)
    }

    /// The sum of the values of a shard's units, some of which are `done` already.
    fn count_units(
        &mut self,
        division: &(dyn Division + 'static),
        shard: Shard,
        done: Work,
        mut journal: Option<Journal>,
    ) -> Result<u128, Error> {
        let total = shard.units_among(division.units());
        let unfinished = done.steps.gaps(total);
        let is_small = division.is_small() || unfinished.is_empty();
        let threads = if is_small { Some(1) } else { self.threads };
        let effort = Effort::FULL.on_threads(threads);
        effort.rehearse()?;

        let batch = division.grain().div_ceil(shard.shards());
        let at_once = batch * effort.thread_count() as u64;
        let mut progress = Progress { done: done.steps.len(), total, at_once };
        let mut sum = done.sum;
        (self.on_progress)(progress);
        let mut on_finished = |batch: Batch| {
            sum += batch.sum;
            progress.done += batch.steps.end - batch.steps.start;
            let flow = journal
                .as_mut()
                .map_or(ControlFlow::Continue(()), |journal| journal.record(&batch));
            (self.on_progress)(progress);
            flow
        };
        let selection = Selection {
            first: shard.index(),
            stride: shard.shards(),
            steps: &unfinished,
            classes: self.fundamental,
        };
        Effort::until_raised(self.cancel, |effort| {
            division.count(selection, effort.on_threads(threads), &mut on_finished);
        });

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
