//! A count with options.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::journal::Journal;
use super::record::Subject;
use super::shard::{Shard, ShardCount};
use crate::count::{Division, Selection};
use crate::parallel::{self, Cancel, Effort};
use crate::{Error, Problem};

/// More threads than any machine has cores. Starting many times more would take minutes.
const MAX_THREADS: usize = 1024;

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
    threads: Option<usize>,
    on_progress: Box<dyn FnMut(Progress) + Send + 'a>,
    cancel: Option<&'a AtomicBool>,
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
            threads: None,
            on_progress: Box::new(|_| ()),
            cancel: None,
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

    /// Counts on this many threads of its own, up to 1,024, and not on rayon's current pool.
    /// 0 means one for each core.
    ///
    /// A small count, or a build without the `parallel` feature, uses only the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `report` at the start, and whenever some units are finished. That can be thousands
    /// of times a second, from one thread at a time, and the count waits for it.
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
        Self { cancel: Some(flag), ..self }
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
    /// - The threads are too many, or cannot be started.
    /// - The count was cancelled.
    /// - The journal cannot be written. Or it belongs to another count, is damaged, is no
    ///   journal, or is in use: such a file is left as it is.
    pub fn run(self) -> Result<u128, Error> {
        let (subject, sum) = self.count(Shard::WHOLE)?;
        subject.total(sum)
    }

    /// Counts one shard. Shards need no contact with each other, and a [`Merger`](crate::Merger)
    /// adds them up: see there for an example.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_shard(self, shard: Shard) -> Result<ShardCount, Error> {
        let (subject, count) = self.count(shard)?;
        Ok(ShardCount { subject, shard, count })
    }

    /// The sum of the values of a shard's units.
    fn count(self, shard: Shard) -> Result<(Subject, u128), Error> {
        let Self { problem, fundamental, threads, mut on_progress, cancel, journal } = self;
        if let Some(threads) = threads.filter(|&threads| threads > MAX_THREADS) {
            return Err(Error::Threads { threads, reason: format!("the limit is {MAX_THREADS}") });
        }
        let division = Division::new(&problem, fundamental)?;
        let subject = Subject::new(&problem, fundamental, &division);
        let total = shard.units_among(division.units());
        let journal =
            journal.map(|path| Journal::open(path, &subject, shard, total)).transpose()?;
        let (steps, mut sum) = match &journal {
            Some(journal) => journal.unfinished_and_sum(),
            None => (Vec::from_iter(Some(0..total)), 0),
        };
        let unfinished: u64 = steps.iter().map(|steps| steps.end - steps.start).sum();
        let mut progress = Progress { done: total - unfinished, total };
        on_progress(progress);

        let selection = Selection { first: shard.index(), stride: shard.shards(), steps: &steps };
        let cancel = cancel.map(Cancel::new);
        let effort =
            Effort { threads: threads != Some(1) && !division.is_small(), cancel: cancel.as_ref() };
        let mut run = |record: &(dyn Fn(Range<u64>, u128) -> ControlFlow<()> + Sync)| {
            parallel::in_pool(threads.filter(|_| effort.threads), || {
                division.count(selection, effort, |steps, value| {
                    sum += value;
                    progress.done += steps.end - steps.start;
                    on_progress(progress);
                    record(steps, value)
                });
            })
        };
        match journal {
            Some(journal) => journal.keep(run)?,
            None => run(&|_, _| ControlFlow::Continue(()))?,
        }
        if progress.done < total {
            return Err(Error::Cancelled);
        }
        Ok((subject, sum))
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("problem", &self.problem)
            .field("fundamental", &self.fundamental)
            .field("threads", &self.threads)
            .field("journal", &self.journal)
            .finish_non_exhaustive()
    }
}
