//! Long computations that can be cancelled, and go on where they stopped.
//!
//! Such a computation is written as a plain `async fn` that calls [`pause`] now and then, and the
//! compiler keeps its place. Nothing here waits for anything, so there is no runtime.

use std::future::poll_fn;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::parallel::{Cancelled, Effort};

/// The turns of a tight loop between two pauses. More are quicker, and later to stop.
pub(crate) const SLICE: usize = 1024;

/// A value that is computed when it is first needed.
pub(crate) enum Lazy<T> {
    Unstarted,
    Paused(AssertUnwindSafe<Pin<Box<dyn Future<Output = T> + Send + Sync>>>),
    Done(Box<T>),
}

impl<T> Lazy<T> {
    /// The value, if it has been computed.
    pub(crate) fn get(&self) -> Option<&T> {
        if let Self::Done(value) = self { Some(value) } else { None }
    }

    /// The value. The first call takes its computation from `start`. If this future is dropped at a
    /// pause, the computation is kept, and the next call goes on with it.
    pub(crate) async fn force<F>(&mut self, mut start: impl FnMut() -> F) -> &mut T
    where
        F: Future<Output = T> + Send + Sync + 'static,
    {
        loop {
            match self {
                Self::Unstarted => *self = Self::Paused(AssertUnwindSafe(Box::pin(start()))),
                Self::Paused(computation) => *self = Self::Done(Box::new(computation.await)),
                Self::Done(value) => return value,
            }
        }
    }
}

/// A paused computation cannot be copied, so the clone starts from the beginning. Every computation
/// must therefore give the same value each time that it is run.
impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Done(value) => Self::Done(value.clone()),
            Self::Unstarted | Self::Paused(_) => Self::Unstarted,
        }
    }
}

impl Effort<'_> {
    /// Runs a computation to its end, or to the first pause at which it is cancelled. It always
    /// runs as far as one pause, so even a caller who cancels at once makes progress.
    pub(crate) fn run<T>(self, computation: impl Future<Output = T>) -> Result<T, Cancelled> {
        let mut computation = pin!(computation);
        loop {
            match computation.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(value) => return Ok(value),
                Poll::Pending => self.check()?,
            }
        }
    }
}

/// Runs a computation through all its pauses.
pub(crate) fn finish<T>(computation: impl Future<Output = T>) -> T {
    Effort::unlimited(|effort| effort.run(computation))
}

/// A place at which a computation can be cancelled.
pub(crate) fn pause() -> impl Future<Output = ()> {
    let mut poll = Poll::Pending;
    poll_fn(move |_| std::mem::replace(&mut poll, Poll::Ready(())))
}

/// Does `work` on the numbers below `end`, a slice at a time, and pauses after each slice.
pub(crate) async fn in_slices(end: usize, mut work: impl FnMut(Range<usize>)) {
    for start in (0..end).step_by(SLICE) {
        work(start..end.min(start + SLICE));
        pause().await;
    }
}
