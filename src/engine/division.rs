//! A count as numbered units of work, whose values add up in any order.

use std::ops::Range;

use crate::board::Symmetry;
use crate::parallel::{self, Cancelled, Effort};

/// In a count of symmetry classes, a solution counts once for each symmetry that fixes it. The
/// values then add up to this for each class.
pub(crate) const CLASS_WEIGHT: u128 = Symmetry::ALL.len() as u128;

/// A count, divided.
pub(crate) trait Division: Sync {
    fn units(&self) -> u64;

    fn counter(&self) -> Box<dyn UnitCounter + '_>;

    /// How many units a thread takes at once, where each lasts only microseconds.
    fn grain(&self) -> u64 {
        1
    }

    /// Whether threads would not pay.
    fn is_small(&self) -> bool {
        self.units() <= self.grain()
    }
}

/// One thread's means to count units. Once it is cancelled, it may return anything.
pub(crate) trait UnitCounter {
    /// The weighted number of solutions in a unit.
    fn value(&mut self, unit: u64, effort: Effort<'_>) -> u128;

    /// The weighted number of pairs of a solution in a unit and another symmetry that fixes it.
    fn fixed_points(&self, _unit: u64, _effort: Effort<'_>) -> u128 {
        unreachable!("only the divisions of an empty board are asked for classes")
    }
}

/// Some units of a division: `first + stride × step`, for each step in one of the ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection<'a> {
    pub(crate) first: u64,
    pub(crate) stride: u64,
    pub(crate) steps: &'a [Range<u64>],
    /// Whether their symmetry classes are counted.
    pub(crate) classes: bool,
}

impl dyn Division {
    /// Counts some units, in batches of neighbouring steps. `finished` gets each batch with the
    /// sum of its values, as in [`parallel::deal`].
    pub(crate) fn count(
        &self,
        Selection { first, stride, steps, classes }: Selection<'_>,
        effort: Effort<'_>,
        finished: &mut (dyn FnMut((Range<u64>, u128)) -> bool + Send),
    ) {
        let (grain, alone) = (self.grain(), effort.alone());
        let batches = steps.iter().flat_map(|&Range { start, end }| {
            (start..end).step_by(grain as usize).map(move |start| start..end.min(start + grain))
        });
        let worker = || {
            let mut counter = self.counter();
            move |batch: Range<u64>| {
                let values = batch.clone().map(|step| first + stride * step).map(|unit| {
                    let fixed = if classes { counter.fixed_points(unit, alone) } else { 0 };
                    fixed + counter.value(unit, alone)
                });
                (batch, values.sum())
            }
        };
        parallel::deal(batches, if self.is_small() { alone } else { effort }, worker, finished);
    }

    /// The sum of all units' values.
    pub(crate) fn sum(&self, classes: bool, effort: Effort<'_>) -> Result<u128, Cancelled> {
        let (all, mut total) = (0..self.units(), 0);
        let steps = std::slice::from_ref(&all);
        self.count(Selection { first: 0, stride: 1, steps, classes }, effort, &mut |(_, sum)| {
            total += sum;
            true
        });
        effort.check().map(|()| total)
    }
}
