//! What a long computation may use, and what stops it.

#[cfg(feature = "parallel")]
mod pool;
mod threads;

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "parallel")]
pub(crate) use pool::pool_size;
pub(crate) use threads::deal;

use crate::error::Error;

/// More threads than any machine has cores. Starting many times more would take minutes.
#[cfg(any(feature = "parallel", feature = "counter"))]
pub(crate) const MAX_THREADS: usize = 1024;

/// The threads that a computation may use, and its check for cancellation.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    /// `None` for as many as rayon's current pool has, and 0 for one on each core.
    threads: Option<usize>,
    is_cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

/// A computation stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cancelled;

impl From<Cancelled> for Error {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Effort<'_> {
    /// All threads, to the end.
    pub(crate) const FULL: Self = Self { threads: None, is_cancelled: None };

    /// Runs `work` to its end.
    #[inline(always)]
    pub(crate) fn unlimited<T>(work: impl FnOnce(Effort<'_>) -> Result<T, Cancelled>) -> T {
        match work(Effort::FULL) {
            Ok(answer) => answer,
            Err(Cancelled) => unreachable!("an unlimited effort is never cancelled"),
        }
    }

    /// Runs `work`, which is cancelled once `is_due` has said so. The cancellation is final, even if
    /// `is_due` later says otherwise. Else a part that was cut short could pass for finished.
    pub(crate) fn until<T>(
        is_due: impl Fn() -> bool + Sync,
        work: impl FnOnce(Effort<'_>) -> T,
    ) -> T {
        let was_due = AtomicBool::new(false);
        let is_cancelled = || {
            if is_due() {
                was_due.store(true, Ordering::Relaxed);
            }
            was_due.load(Ordering::Relaxed)
        };
        work(Effort { threads: None, is_cancelled: Some(&is_cancelled) })
    }

    /// Runs `work` until a caller's flag is seen raised.
    pub(crate) fn until_raised<T>(flag: &AtomicBool, work: impl FnOnce(Effort<'_>) -> T) -> T {
        Self::until(|| flag.load(Ordering::Relaxed), work)
    }

    /// The same effort, on this many threads.
    pub(crate) fn on_threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// The same effort, on the caller's thread.
    pub(crate) fn alone(self) -> Self {
        self.on_threads(Some(1))
    }

    /// The number of threads. Asking may start rayon's global pool, so small jobs must not ask.
    pub(crate) fn thread_count(self) -> usize {
        #[cfg(feature = "parallel")]
        return match self.threads {
            Some(0) => pool::cores(),
            threads => threads.unwrap_or_else(pool_size).min(MAX_THREADS),
        };
        #[cfg(not(feature = "parallel"))]
        1
    }

    /// Checks that a number of threads that the caller has named can be started.
    #[cfg(feature = "counter")]
    pub(crate) fn rehearse(self) -> Result<(), Error> {
        #[cfg(feature = "parallel")]
        if self.threads.is_some()
            && let threads = self.thread_count()
            && let Err(error) = pool::rehearse(threads)
        {
            return Err(Error::Threads { threads, reason: error.to_string(), source: Some(error) });
        }
        Ok(())
    }

    /// Whether the computation may use other threads than the caller's, if the machine has any.
    pub(crate) fn has_threads(self) -> bool {
        self.threads != Some(1)
    }

    pub(crate) fn can_be_cancelled(self) -> bool {
        self.is_cancelled.is_some()
    }

    #[inline]
    pub(crate) fn is_cancelled(self) -> bool {
        self.is_cancelled.is_some_and(|is_cancelled| is_cancelled())
    }

    #[inline]
    pub(crate) fn check(self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_the_flag_does_not_undo_a_cancellation() {
        let flag = AtomicBool::new(false);
        let seen = Effort::until_raised(&flag, |effort| {
            [false, true, false].map(|value| {
                flag.store(value, Ordering::Relaxed);
                effort.is_cancelled()
            })
        });
        assert_eq!(seen, [false, true, true]);
    }
}
