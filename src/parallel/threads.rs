//! The threads of a count.
//!
//! A count starts threads of its own. It does not run in rayon's pool, where a job keeps its thread
//! to the end: one long count would hold up every other, and all of the host's own work.
//!
//! The current pool only says how many threads all counts may have together. A count that finds
//! them all in use works on its caller's thread, and takes up each thread that comes free.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::Effort;

/// The threads that all counts of this process have running.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// A thread's place among those that are [`RUNNING`], which it gives up when it is dropped.
struct Permit(());

impl Permit {
    /// A permit, unless `limit` threads are running.
    fn take(limit: usize) -> Option<Self> {
        let one_more = |running| (running < limit).then_some(running + 1);
        RUNNING.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Self(()))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Deals `tasks` to threads, each of which makes itself a `worker` for them.
///
/// `finished` gets each result on the caller's thread, while the others work on. It gets no result
/// that was cancelled. If it breaks off or panics, each thread stops after its current task.
pub(crate) fn deal<T, R: Send, W: FnMut(T) -> R>(
    tasks: impl Iterator<Item = T> + Send,
    effort: Effort<'_>,
    worker: impl Fn() -> W + Sync,
    finished: &mut dyn FnMut(R) -> ControlFlow<()>,
) {
    let tasks = Mutex::new(tasks);
    let next_task = || tasks.lock().expect("taking a task does not panic").next();
    let work = |deliver: &mut dyn FnMut(R) -> ControlFlow<()>| {
        // A thread that gets no task makes no worker, and so takes no memory.
        let mut own_worker = None;
        while let Some(task) = next_task() {
            let result = own_worker.get_or_insert_with(&worker)(task);
            if effort.is_cancelled() || deliver(result).is_break() {
                break;
            }
        }
    };

    let threads = effort.thread_count();
    // The constant spares a build without threads from compiling the rest.
    if !cfg!(feature = "parallel") || threads == 1 {
        return work(finished);
    }
    // A caller who has named a number of threads gets them, whatever else is running.
    let limit = if effort.threads.is_some() { usize::MAX } else { threads };
    thread::scope(|scope| {
        let start_thread = |sender: Arc<mpsc::Sender<R>>| {
            let permit = Permit::take(limit)?;
            let run = move || {
                let _permit = permit;
                work(&mut |result| match sender.send(result) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_nobody_listens) => ControlFlow::Break(()),
                });
            };
            thread::Builder::new().spawn_scoped(scope, run).ok()
        };
        let mut started = 0;
        // Starts the threads that can be had now, and says whether the count has any.
        let mut recruit = |sender: &Arc<_>| {
            while started < threads && start_thread(Arc::clone(sender)).is_some() {
                started += 1;
            }
            started > 0
        };

        let (sender, results) = mpsc::channel();
        let sender = Arc::new(sender);
        if !recruit(&sender) {
            work(&mut |result| {
                finished(result)?;
                if recruit(&sender) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        // Only the threads keep the channel open, so that the results end when they all have.
        let while_open = Arc::downgrade(&sender);
        drop(sender);
        let _ = results.into_iter().try_for_each(|result| {
            finished(result)?;
            if let Some(sender) = while_open.upgrade() {
                recruit(&sender);
            }
            ControlFlow::Continue(())
        });
    });
}
