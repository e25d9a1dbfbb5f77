//! Deals units of work to threads.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::division::Division;
use crate::parallel::{self, Effort};

/// Some units of a division: `first + stride × step`, for each step in one of the ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection<'a> {
    pub(crate) first: u64,
    pub(crate) stride: u64,
    pub(crate) steps: &'a [Range<u64>],
}

impl Division {
    /// Counts some units, in batches of neighbouring steps.
    ///
    /// `finished` gets each batch with the sum of its values, on one thread at a time. Once it
    /// breaks, no further batch is started. It does not get one that was cancelled part-way.
    pub(crate) fn count(
        &self,
        selection: Selection<'_>,
        effort: Effort<'_>,
        finished: impl FnMut(Range<u64>, u128) -> ControlFlow<()> + Send,
    ) {
        let grain = self.grain();
        let batches = selection.steps.iter().flat_map(|steps| {
            steps.clone().step_by(grain as usize).map(|start| start..steps.end.min(start + grain))
        });
        let (batches, finished) = (Mutex::new(Some(batches)), Mutex::new(finished));
        let alone = Effort { threads: false, ..effort };
        // A lock is poisoned if `finished` has panicked on another thread. This one then stops too.
        let work = || -> Option<()> {
            let mut worker = None;
            loop {
                let batch = batches.lock().ok()?.as_mut()?.next()?;
                let value = worker.get_or_insert_with(|| self.worker());
                let units = batch.clone().map(|step| selection.first + selection.stride * step);
                let sum = units.map(|unit| value(unit, alone)).sum();
                if effort.is_cancelled() {
                    return None;
                }
                if finished.lock().ok()?(batch, sum).is_break() {
                    batches.lock().ok()?.take();
                }
            }
        };
        let threads = if effort.threads && !self.is_small() { parallel::threads() } else { 1 };
        parallel::map(&vec![(); threads], || (), |(), ()| work());
    }

    /// The sum of all units' values.
    pub(super) fn sum(&self) -> u128 {
        let all = 0..self.units();
        let selection = Selection { first: 0, stride: 1, steps: std::slice::from_ref(&all) };
        let mut total = 0;
        self.count(selection, Effort::FULL, |_, sum| {
            total += sum;
            ControlFlow::Continue(())
        });
        total
    }
}
