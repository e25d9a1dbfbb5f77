//! How many threads the host allows: the size of rayon's pool, and what the system can start.

use std::num::NonZero;
use std::sync::RwLock;
use std::{io, thread};

use super::MAX_THREADS;

/// The address space that a thread takes on most counts: its stack, and its tables.
const THREAD_MEMORY: usize = 32 << 20;

/// Checks that the system can run this many threads at once, and has room for them all. Memory that
/// ran out in the middle of a count would abort the process.
pub(super) fn rehearse(threads: usize) -> io::Result<()> {
    if threads == 1 {
        return Ok(());
    }
    let gate = RwLock::new(());
    thread::scope(|scope| {
        // Each thread waits at the gate until the last has started.
        let _closed = gate.write();
        let start_one = |_| {
            thread::Builder::new().spawn_scoped(scope, || drop(gate.read()))?;
            let mut memory = Vec::<u8>::new();
            memory.try_reserve_exact(THREAD_MEMORY)?;
            Ok(std::hint::black_box(memory))
        };
        (0..threads).map(start_one).collect::<io::Result<Vec<_>>>().map(drop)
    })
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

/// The number of threads in rayon's current pool, or 1 where rayon has none.
///
/// Asking starts the global pool, so small jobs must not ask.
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

/// Starts rayon's global pool unless the host has done so, and returns its size. Left to itself,
/// rayon would start any number of threads that the variable asks for, and panic if that failed.
fn start_global_pool() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let can_start =
        |threads: &usize| (1..=MAX_THREADS).contains(threads) && rehearse(*threads).is_ok();
    let threads = asked.filter(can_start).unwrap_or_else(cores);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build_global() {
        Ok(()) => threads,
        // Only a failure to start threads has a source.
        Err(error) if std::error::Error::source(&error).is_some() => 1,
        // The host has tried before. Whether that failed, rayon tells only by a panic.
        Err(_) => std::panic::catch_unwind(rayon::current_num_threads).unwrap_or(1),
    }
}
