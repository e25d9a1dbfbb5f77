//! A count as numbered units of work, whose values add up in any order.

use std::ops::{ControlFlow, Range};
use std::slice;

use crate::board::Symmetry;
use crate::parallel::{self, Cancelled, Effort};

/// In a count of symmetry classes, a solution counts once for each symmetry that fixes it. The
/// values then add up to this for each class.
pub(crate) const CLASS_WEIGHT: u128 = Symmetry::ALL.len() as u128;

/// A count, divided.
pub(crate) trait Division: Sync {
    /// The number of units. They are numbered from 0.
    fn units(&self) -> u64;

    /// What one thread needs to count units.
    fn counter(&self) -> Box<dyn UnitCounter + '_>;

    /// How many neighbouring units a thread takes at once, as a *batch*.
    fn grain(&self) -> u64 {
        1
    }

    /// Whether the count would be over before threads had started.
    fn is_small(&self) -> bool {
        self.units() <= self.grain()
    }
}

/// One thread's means to count units. Once it is cancelled, it may return anything.
pub(crate) trait UnitCounter {
    /// The weighted number of solutions in a unit.
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128;

    /// The sum of the values of neighbouring units, which may share work.
    fn sum(&mut self, units: Range<u64>, effort: Effort<'_>) -> u128 {
        units.map(|unit| self.value(unit, effort)).sum()
    }

    /// The weighted number of pairs of a solution in a unit and another symmetry that fixes it.
    /// The board must be empty.
    fn fixed_points(&self, unit: u64, effort: Effort<'_>) -> u128;
}

/// Some units of a division: `first + stride × step`, for each step in one of the ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection<'a> {
    pub(crate) first: u64,
    pub(crate) stride: u64,
    pub(crate) steps: &'a [Range<u64>],
    /// Whether symmetry classes are counted, and not solutions.
    pub(crate) classes: bool,
}

/// Some finished steps of a [`Selection`], and the sum of their units' values.
pub(crate) struct Batch {
    #[cfg_attr(not(feature = "counter"), allow(dead_code, reason = "only a journal reads them"))]
    pub(crate) steps: Range<u64>,
    pub(crate) sum: u128,
}

impl Selection<'_> {
    /// The steps, in batches that each span about `grain` units.
    fn batches(self, grain: u64) -> impl Iterator<Item = Range<u64>> + Send {
        let length = grain.div_ceil(self.stride);
        self.steps.iter().flat_map(move |steps| {
            let starts = steps.clone().step_by(length as usize);
            starts.map(move |start| start..steps.end.min(start + length))
        })
    }

    fn count(self, steps: Range<u64>, counter: &mut dyn UnitCounter, effort: Effort<'_>) -> Batch {
        let units = steps.clone().map(|step| self.first + self.stride * step);
        let mut sum = match self.stride {
            1 => counter.sum(self.first + steps.start..self.first + steps.end, effort),
            _ => units.clone().map(|unit| counter.value(unit, effort)).sum(),
        };
        if self.classes {
            sum += units.map(|unit| counter.fixed_points(unit, effort)).sum::<u128>();
        }
        Batch { steps, sum }
    }
}

impl dyn Division {
    /// Counts the selected units. `finished` gets each batch, as in [`parallel::deal`].
    pub(crate) fn count(
        &self,
        selection: Selection<'_>,
        effort: Effort<'_>,
        finished: &mut dyn FnMut(Batch) -> ControlFlow<()>,
    ) {
        let alone = effort.alone();
        let worker = || {
            let mut counter = self.counter();
            move |steps| selection.count(steps, &mut *counter, alone)
        };
        let effort = if self.is_small() { alone } else { effort };
        parallel::deal(selection.batches(self.grain()), effort, worker, finished);
    }

    /// The number of solutions: the sum of the values of all units.
    pub(crate) fn total(&self, effort: Effort<'_>) -> Result<u128, Cancelled> {
        let all = 0..self.units();
        let selection =
            Selection { first: 0, stride: 1, steps: slice::from_ref(&all), classes: false };
        let mut total = 0;
        self.count(selection, effort, &mut |batch| {
            total += batch.sum;
            ControlFlow::Continue(())
        });
        effort.check()?;
        Ok(total)
    }
}
