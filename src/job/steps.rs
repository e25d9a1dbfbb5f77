//! Which parts of a shard are finished. *Step* s of shard I/K is unit I + sK.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;

/// Some finished steps, and the sum of their units' values.
#[derive(Debug, Default)]
pub(super) struct Work {
    pub(super) steps: Steps,
    pub(super) sum: u128,
}

/// A set of steps, as runs of neighbours. Threads finish their batches nearly in order, so there
/// are about as many runs as threads.
#[derive(Debug, Default)]
pub(super) struct Steps {
    /// The end of each run, by its start. No two runs touch.
    runs: BTreeMap<u64, u64>,
}

impl Steps {
    /// Reads what `Display` writes: `0-15,32-47`, with both ends included.
    pub(super) fn parse(text: &str) -> Option<Vec<Range<u64>>> {
        let run = |run: &str| {
            let (first, last) = run.split_once('-')?;
            let run = first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?;
            (!run.is_empty()).then_some(run)
        };
        text.split(',').map(run).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub(super) fn len(&self) -> u64 {
        self.runs.iter().map(|(start, end)| end - start).sum()
    }

    /// Adds `steps`, unless the set has any of them already. Says whether they were all new.
    pub(super) fn insert(&mut self, steps: Range<u64>) -> bool {
        if steps.is_empty() {
            return true;
        }
        let start = match self.runs.range(..steps.end).next_back() {
            Some((_, &end)) if end > steps.start => return false,
            Some((&start, &end)) if end == steps.start => start,
            _ => steps.start,
        };
        let end = self.runs.remove(&steps.end).unwrap_or(steps.end);
        self.runs.insert(start, end);
        true
    }

    /// The steps below `total` that the set lacks.
    pub(super) fn gaps(&self, total: u64) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.runs.values().copied());
        let ends = self.runs.keys().copied().chain([total]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs
            .iter()
            .format_with(",", |(start, end), f| f(&format_args!("{start}-{}", end - 1)))
            .fmt(f)
    }
}
