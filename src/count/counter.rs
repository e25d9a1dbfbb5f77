//! A count with options.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::division::Division;
use super::schedule::{self, Ledger};
use crate::parallel::{self, Effort};
use crate::{Error, Problem};

/// A count that can be watched, cancelled and given its own threads.
#[must_use = "a counter does nothing until it is run"]
pub struct Counter<'a> {
    problem: Problem,
    fundamental: bool,
    threads: Option<usize>,
    on_progress: Box<dyn FnMut(Progress) + Send + 'a>,
    cancel: Option<&'a AtomicBool>,
}

/// How far a count has come, in units of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units that are finished.
    pub done: u64,
    /// All units.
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
        }
    }

    /// Counts symmetry classes instead of solutions.
    pub fn fundamental(self) -> Self {
        Self { fundamental: true, ..self }
    }

    /// Counts on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `report` at the start, and whenever some work is finished.
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// Stops soon after `flag` is set.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Counts.
    pub fn run(mut self) -> Result<u128, Error> {
        let division = Division::new(&self.problem, self.fundamental)?;
        let progress = Progress { done: 0, total: division.units() };
        (self.on_progress)(progress);
        let mut tally = Tally { dealt: 0, progress, sum: 0, report: &mut *self.on_progress };
        let effort = Effort { threads: self.threads != Some(1), cancel: self.cancel };
        match self.threads {
            Some(threads) if effort.threads => {
                parallel::in_pool(threads, || schedule::run(&division, &mut tally, effort))?
            }
            _ => schedule::run(&division, &mut tally, effort),
        }
        if tally.progress.done < tally.progress.total {
            return Err(Error::Cancelled);
        }
        Ok(division.total(tally.sum))
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter").field("problem", &self.problem).finish_non_exhaustive()
    }
}

pub(crate) fn total(problem: &Problem) -> u128 {
    let division = Division::of_solutions(problem);
    let progress = Progress { done: 0, total: division.units() };
    let mut tally = Tally { dealt: 0, progress, sum: 0, report: &mut |_| () };
    schedule::run(&division, &mut tally, Effort::FULL);
    tally.sum
}

struct Tally<'a> {
    dealt: u64,
    progress: Progress,
    sum: u128,
    report: &'a mut (dyn FnMut(Progress) + Send),
}

impl Ledger for Tally<'_> {
    type Batch = Range<u64>;

    fn deal(&mut self, grain: u64) -> Option<Range<u64>> {
        let batch = self.dealt..self.progress.total.min(self.dealt + grain);
        self.dealt = batch.end;
        (!batch.is_empty()).then_some(batch)
    }

    fn units(batch: &Range<u64>) -> impl Iterator<Item = u64> {
        batch.clone()
    }

    fn collect(&mut self, batch: Range<u64>, sum: u128) {
        self.sum += sum;
        self.progress.done += batch.end - batch.start;
        (self.report)(self.progress);
    }
}
