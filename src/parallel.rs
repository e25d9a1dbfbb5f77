//! Threads and cancellation. Without the `parallel` feature, everything runs on the caller's thread.

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::Error;

/// What a long computation may use, and what stops it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort<'a> {
    /// Whether it may spread over the current pool.
    pub(crate) threads: bool,
    /// Once this is set, it may return any result.
    pub(crate) cancel: Option<&'a Cancel<'a>>,
}

impl Effort<'_> {
    /// All threads, to the end.
    pub(crate) const FULL: Self = Self { threads: true, cancel: None };

    pub(crate) fn is_cancelled(self) -> bool {
        self.cancel.is_some_and(Cancel::is_set)
    }
}

/// A caller's flag, which stays set once it has been seen. Otherwise work that it has cut short
/// would pass for finished if the caller cleared it again.
#[derive(Debug)]
pub(crate) struct Cancel<'a> {
    flag: &'a AtomicBool,
    was_seen: AtomicBool,
}

impl<'a> Cancel<'a> {
    pub(crate) fn new(flag: &'a AtomicBool) -> Self {
        Self { flag, was_seen: AtomicBool::new(false) }
    }

    fn is_set(&self) -> bool {
        if self.flag.load(Ordering::Relaxed) {
            self.was_seen.store(true, Ordering::Relaxed);
        }
        self.was_seen.load(Ordering::Relaxed)
    }
}

/// The size of the current pool. Asking starts rayon's global pool, so small jobs must not ask.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Maps `items` on the current pool. Each stretch of them shares one scratch value.
pub(crate) fn map<T: Sync, S, U: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync + Send,
    f: impl Fn(&mut S, &T) -> U + Sync + Send,
) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        return items.par_iter().map_init(scratch, f).collect();
    }
    let mut scratch = scratch();
    items.iter().map(|item| f(&mut scratch, item)).collect()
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
        let effort = Effort { threads: false, cancel: Some(&Cancel::new(&flag)) };
        let seen = [false, true, false].map(|value| {
            flag.store(value, Ordering::Relaxed);
            effort.is_cancelled()
        });
        assert_eq!(seen, [false, true, true]);
    }
}
