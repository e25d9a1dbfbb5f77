//! The threads of a count.
//!
//! A count starts threads of its own, as many as rayon's current pool has. It does not run in that
//! pool, where a job keeps its thread to the end: one long count would hold up every other, and all
//! of the host's own work. Between threads of their own, the system shares the cores fairly.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use super::Effort;
use crate::error::Error;

/// More threads than any machine has cores. Starting many times more would take minutes.
const MAX_THREADS: usize = 1024;

/// The address space that a thread takes on most counts: its stack, and its tables.
const THREAD_MEMORY: usize = 32 << 20;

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

    let threads = effort.threads.unwrap_or_else(pool_size).min(MAX_THREADS);
    if threads == 1 || !cfg!(feature = "parallel") {
        return work(finished);
    }
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let start_thread = |sender: mpsc::Sender<R>| {
            let mut send = move |result| match sender.send(result) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_nobody_listens) => ControlFlow::Break(()),
            };
            thread::Builder::new().spawn_scoped(scope, move || work(&mut send)).ok()
        };
        let started = std::iter::repeat_n(sender, threads).map_while(start_thread).count();
        if started == 0 {
            work(finished);
        } else {
            let _ = results.into_iter().try_for_each(finished);
        }
    });
}

/// The number of threads that a caller has asked for, where 0 is one for each core.
///
/// # Errors
/// If the number is past the limit.
pub(crate) fn check_threads(threads: usize) -> Result<usize, Error> {
    match threads {
        0 => Ok(cores()),
        1..=MAX_THREADS => Ok(threads),
        _ => {
            let reason = format!("the limit is {MAX_THREADS}");
            Err(Error::Threads { threads, reason, source: None })
        }
    }
}

/// Checks that the system can start this many threads, and has room for them all. Memory that ran
/// out in the middle of a count would abort the process.
pub(crate) fn rehearse(threads: usize) -> Result<(), Error> {
    if threads == 1 || !cfg!(feature = "parallel") {
        return Ok(());
    }
    let start_one = |_| -> io::Result<Vec<u8>> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(THREAD_MEMORY)?;
        thread::Builder::new().spawn(|| ())?.join().ok();
        Ok(std::hint::black_box(memory))
    };
    match (0..threads).map(start_one).collect::<io::Result<Vec<_>>>() {
        Ok(_) => Ok(()),
        Err(error) => {
            Err(Error::Threads { threads, reason: error.to_string(), source: Some(error) })
        }
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

/// The number of threads in rayon's current pool, or 1 where rayon has none.
///
/// Asking starts the global pool, so small jobs must not ask.
#[cfg(feature = "parallel")]
pub(crate) fn pool_size() -> usize {
    static GLOBAL_POOL_SIZE: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(start_global_pool);

    // On WebAssembly rayon falls back to the caller's thread, if it starts the pool itself.
    if rayon::current_thread_index().is_some() || cfg!(target_family = "wasm") {
        rayon::current_num_threads()
    } else {
        *GLOBAL_POOL_SIZE
    }
}

#[cfg(not(feature = "parallel"))]
fn pool_size() -> usize {
    1
}

/// Starts rayon's global pool unless the host has done so, and returns its size. Left to itself,
/// rayon would start any number of threads that the variable asks for, and panic if that failed.
#[cfg(feature = "parallel")]
fn start_global_pool() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let granted = asked.and_then(|threads| check_threads(threads).ok());
    let threads = granted.filter(|&threads| rehearse(threads).is_ok()).unwrap_or_else(cores);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build_global() {
        Ok(()) => threads,
        // Only a failure to start threads has a source.
        Err(error) if std::error::Error::source(&error).is_some() => 1,
        // The host has tried before. Whether that failed, rayon tells only by a panic.
        Err(_) => std::panic::catch_unwind(rayon::current_num_threads).unwrap_or(1),
    }
}
