//! Deals units of work to threads.

use std::sync::Mutex;

use super::division::Division;
use crate::parallel::{self, Effort};

/// Hands out batches of units and collects their values. One thread at a time uses it.
pub(super) trait Ledger: Send {
    /// Some units, with whatever the ledger wants to know when they come back.
    type Batch;

    /// The next batch of `grain` units at most, or `None` to send the thread home.
    fn deal(&mut self, grain: u64) -> Option<Self::Batch>;

    /// The units of a batch.
    fn units(batch: &Self::Batch) -> impl Iterator<Item = u64>;

    /// Takes the sum of a batch's values.
    fn collect(&mut self, batch: Self::Batch, sum: u128);
}

/// Counts all that `ledger` deals. A batch that was cancelled part-way is not collected.
pub(super) fn run<L: Ledger>(division: &Division, ledger: &mut L, effort: Effort<'_>) {
    let threads = if effort.threads && !division.is_small() { parallel::threads() } else { 1 };
    let ledger = Mutex::new(ledger);
    let alone = Effort { threads: false, ..effort };
    // The lock is poisoned if a callback has panicked on another thread. This one then stops too.
    let work = || -> Option<()> {
        let mut value = division.worker();
        loop {
            let batch = ledger.lock().ok()?.deal(division.grain())?;
            let sum = L::units(&batch).map(|unit| value(unit, alone)).sum();
            if effort.is_cancelled() {
                return None;
            }
            ledger.lock().ok()?.collect(batch, sum);
        }
    };
    parallel::map(&vec![(); threads], || (), |(), ()| work());
}
