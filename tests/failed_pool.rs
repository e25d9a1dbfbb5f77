//! A host that has failed to start rayon's global pool can still count. A process has only one such
//! pool, so this test has a process to itself.

use std::io;

use queens::Solutions;
use rayon::prelude::*;

#[test]
fn everything_runs_on_the_callers_thread_after_the_global_pool_has_failed_to_start() {
    let pool =
        rayon::ThreadPoolBuilder::new().spawn_handler(|_| Err(io::Error::other("no threads")));
    assert!(pool.build_global().is_err());

    assert_eq!(Solutions::new(16).count(), 14_772_512);
    assert_eq!(Solutions::new(8).into_par_iter().filter(|placement| placement[0] == 0).count(), 4);
}
