//! All counts share one allowance of threads. This test has a process to itself, to count them.
#![cfg(target_os = "linux")]

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::{fs, thread};

use queens::{Counter, Problem, Progress};

const POOL: usize = 4;

fn threads_of_this_process() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

#[test]
fn counts_share_as_many_threads_as_the_pool_has_and_take_up_those_that_come_free() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(POOL).build().unwrap();
    let idle = threads_of_this_process();
    let enough = [const { AtomicBool::new(false) }; POOL];
    let (added, last_count) = thread::scope(|scope| {
        // Starts a count of hours, and waits until that has finished a unit.
        let start = |enough| {
            let (sender, reports) = mpsc::channel::<Progress>();
            let counter = Counter::new(&Problem::new(24).unwrap()).cancel_on(enough);
            let counter = counter.on_progress(move |progress| _ = sender.send(progress));
            let caller = scope.spawn(|| pool.install(|| counter.run()));
            assert!(reports.iter().any(|progress| progress.done > 0));
            (caller, reports)
        };
        let mut counts: Vec<_> = enough.iter().map(start).collect();
        let added = threads_of_this_process() - idle - counts.len();

        let (_, reports) = counts.pop().unwrap();
        for ((caller, _), enough) in counts.into_iter().zip(&enough) {
            enough.store(true, Ordering::Relaxed);
            assert!(caller.join().unwrap().is_err());
        }
        reports.try_iter().for_each(drop);
        // A count looks for free threads after each report.
        reports.iter().nth(2);
        let last_count = threads_of_this_process() - idle - 1;
        enough[POOL - 1].store(true, Ordering::Relaxed);
        (added, last_count)
    });
    assert_eq!(added, POOL);
    assert!(last_count >= POOL, "{last_count} threads");
}
