//! Threads and cancellation. Where there are no threads, everything runs on the caller's.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::error::Error;

/// What a long computation may use, and what stops it.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    /// Whether it may spread over the current pool.
    pub(crate) threads: bool,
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
    pub(crate) const FULL: Self = Self { threads: true, is_cancelled: None };

    /// Runs `work` to its end.
    #[inline(always)]
    pub(crate) fn unlimited<T>(work: impl FnOnce(Effort<'_>) -> Result<T, Cancelled>) -> T {
        match work(Effort::FULL) {
            Ok(answer) => answer,
            Err(Cancelled) => unreachable!("nothing cancels it"),
        }
    }

    /// Runs `work`, which is cancelled once `is_due` has said so. That is final: otherwise a part
    /// that was cut short would pass for finished if the caller changed its mind.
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
        work(Effort { threads: true, is_cancelled: Some(&is_cancelled) })
    }

    /// Runs `work` until a caller's flag is seen raised.
    pub(crate) fn until_raised<T>(flag: &AtomicBool, work: impl FnOnce(Effort<'_>) -> T) -> T {
        Self::until(|| flag.load(Ordering::Relaxed), work)
    }

    /// The same effort, on one thread.
    pub(crate) fn alone(self) -> Self {
        Self { threads: false, ..self }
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

/// Deals `tasks` to threads, each of which makes itself a `worker` for them.
///
/// `finished` gets each result, on one thread at a time, and says whether to go on. No lock is held
/// meanwhile, so it may do anything, and even use the pool. It gets no result that was cancelled.
pub(crate) fn deal<T, R: Send, W: FnMut(T) -> R>(
    tasks: impl Iterator<Item = T> + Send,
    effort: Effort<'_>,
    worker: impl Fn() -> W + Sync,
    finished: impl FnMut(R) -> bool + Send,
) {
    /// Stops the dealing when a thread leaves, as it does on a panic.
    struct Leaving<'a>(&'a AtomicBool);
    impl Drop for Leaving<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    fn locked<T, U>(mutex: &Mutex<T>, access: impl FnOnce(&mut T) -> U) -> U {
        access(&mut mutex.lock().unwrap_or_else(PoisonError::into_inner))
    }

    let (tasks, is_over) = (Mutex::new(tasks), AtomicBool::new(false));
    // The results that wait, and `finished`, unless some thread is busy with it and will see them.
    let inbox = Mutex::new((VecDeque::new(), Some(finished)));
    let work = || {
        let (_leaving, mut made) = (Leaving(&is_over), None);
        while !is_over.load(Ordering::Relaxed)
            && let Some(task) = locked(&tasks, Iterator::next)
        {
            let result = made.get_or_insert_with(&worker)(task);
            if effort.is_cancelled() {
                return;
            }
            let mut held = locked(&inbox, |(results, idle)| {
                results.push_back(result);
                idle.take()
            });
            while let Some(mut finished) = held.take() {
                let next = locked(&inbox, |(results, idle)| match results.pop_front() {
                    Some(result) => Some((result, finished)),
                    None => {
                        *idle = Some(finished);
                        None
                    }
                });
                let Some(next) = next else { break };
                finished = next.1;
                if !finished(next.0) {
                    return;
                }
                held = Some(finished);
            }
        }
    };
    if effort.threads { on_each_thread(&work) } else { work() }
}

/// Runs `work` once for each thread of the current pool.
fn on_each_thread(work: &(dyn Fn() + Sync)) {
    #[cfg(feature = "parallel")]
    if has_pool() {
        return rayon::scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }
    work();
}

/// Whether rayon has a pool for this thread. Where it cannot start one, any use of it panics.
///
/// Asking starts the global pool, so small jobs must not ask.
#[cfg(feature = "parallel")]
pub(crate) fn has_pool() -> bool {
    static HAS_GLOBAL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        // A failure to start has a source. That the pool was started before has none.
        let failure = rayon::ThreadPoolBuilder::new().build_global().err();
        failure.is_none_or(|failure| std::error::Error::source(&failure).is_none())
    });
    // On WebAssembly rayon falls back to this thread, but only if it starts the pool itself.
    cfg!(target_family = "wasm") || rayon::current_thread_index().is_some() || *HAS_GLOBAL
}

/// Runs `job`, in a new pool if a number of threads is given.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables, reason = "there is one thread"))]
pub(crate) fn in_pool(threads: Option<usize>, job: impl FnOnce() + Send) -> Result<(), Error> {
    #[cfg(feature = "parallel")]
    if let Some(threads) = threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Error::Threads { threads, reason: error.to_string() })?.install(job);
        return Ok(());
    }
    job();
    Ok(())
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
