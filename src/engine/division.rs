//! A count as numbered units of work, whose values add up in any order.

use std::ops::Range;

use super::backtrack::Backtrack;
use super::colours::Colours;
use super::halves::{Halves, Words};
use super::policy;
use super::symmetric::fixed_points;
use crate::board::Symmetry;
use crate::kernel::Kernel;
use crate::parallel::{self, Cancelled, Effort};
use crate::problem::Problem;

/// What each symmetry class adds to the values of a fundamental count.
pub(crate) const CLASS_WEIGHT: u128 = Symmetry::ALL.len() as u128;

/// A function from a unit to its value, with the memory that one thread needs for that. Once it is
/// cancelled, it may return anything.
pub(crate) type UnitCounter<'a> = Box<dyn FnMut(u64, Effort<'_>) -> u128 + 'a>;

/// A count, divided.
pub(crate) trait Division: Sync {
    fn units(&self) -> u64;

    fn worker(&self) -> UnitCounter<'_>;

    /// How many units a thread takes at once, where each lasts only microseconds.
    fn grain(&self) -> u64 {
        1
    }

    /// Whether threads would not pay.
    fn is_small(&self) -> bool {
        self.units() <= 1
    }
}

/// Some units of a division: `first + stride × step`, for each step in one of the ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection<'a> {
    pub(crate) first: u64,
    pub(crate) stride: u64,
    pub(crate) steps: &'a [Range<u64>],
}

impl dyn Division {
    /// Counts some units, in batches of neighbouring steps. `finished` gets each batch with the
    /// sum of its values, as in [`parallel::deal`].
    pub(crate) fn count(
        &self,
        Selection { first, stride, steps }: Selection<'_>,
        effort: Effort<'_>,
        finished: &mut (dyn FnMut(Range<u64>, u128) -> bool + Send),
    ) {
        let grain = self.grain();
        let batches = steps.iter().flat_map(|steps| {
            steps
                .clone()
                .step_by(grain as usize)
                .map(move |start| start..steps.end.min(start + grain))
        });
        let worker = || {
            let mut value = self.worker();
            move |batch: Range<u64>| {
                (
                    batch.clone(),
                    batch.map(|step| value(first + stride * step, effort.alone())).sum(),
                )
            }
        };
        let effort = if self.is_small() { effort.alone() } else { effort };
        parallel::deal(batches, effort, worker, |(batch, sum)| finished(batch, sum));
    }

    /// The sum of all units' values.
    pub(crate) fn sum(&self, effort: Effort<'_>) -> Result<u128, Cancelled> {
        let (all, mut total) = (0..self.units(), 0);
        let selection = Selection { first: 0, stride: 1, steps: std::slice::from_ref(&all) };
        self.count(selection, effort, &mut |_, sum| {
            total += sum;
            true
        });
        effort.check().map(|()| total)
    }
}

/// The engines that count a whole problem, of size 32 at most, in units of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountingEngine {
    /// Backtracking over half of the first row, in one unit. For an empty board.
    Mirror,
    /// For an empty board, from n = 4.
    Halves,
    Colours,
}

impl CountingEngine {
    /// In a `fundamental` count, of an empty board, a solution counts once for each symmetry that
    /// fixes it. The values then add up to [`CLASS_WEIGHT`] for each class.
    pub(crate) fn divide(self, problem: &Problem, fundamental: bool) -> Box<dyn Division> {
        let (n, problem) = (problem.size(), problem.clone());
        match self {
            Self::Mirror => Box::new(ByMirror { problem, fundamental }),
            Self::Halves => Box::new(ByHalves { n, words: Words::new(n), fundamental }),
            Self::Colours => Box::new(ByColours { colours: Colours::new(&problem), fundamental }),
        }
    }
}

struct ByMirror {
    problem: Problem,
    fundamental: bool,
}

impl Division for ByMirror {
    fn units(&self) -> u64 {
        1
    }

    fn worker(&self) -> UnitCounter<'_> {
        let Self { problem, fundamental } = self;
        Box::new(move |_, effort| {
            let fixed =
                if *fundamental { fixed_points(problem.size(), u32::MAX, effort) } else { 0 };
            fixed + u128::from(Backtrack::new(problem, policy::kernel(problem)).count_by_mirror())
        })
    }
}

struct ByHalves {
    n: usize,
    words: Words,
    fundamental: bool,
}

impl Division for ByHalves {
    fn units(&self) -> u64 {
        self.words.units()
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut halves = Halves::new(self.n, &self.words, Kernel::best());
        Box::new(move |unit, effort| {
            let fixed = if self.fundamental { halves.fixed_points(unit, effort) } else { 0 };
            fixed + halves.value(unit, effort)
        })
    }

    fn grain(&self) -> u64 {
        if self.n <= 20 { 16 } else { 1 }
    }

    fn is_small(&self) -> bool {
        self.n <= 14
    }
}

struct ByColours {
    colours: Colours,
    fundamental: bool,
}

impl Division for ByColours {
    fn units(&self) -> u64 {
        self.colours.units()
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut worker = self.colours.worker(Kernel::best());
        Box::new(move |unit, effort| {
            let fixed = if self.fundamental { worker.fixed_points(unit, effort) } else { 0 };
            fixed + worker.value(unit, effort)
        })
    }

    fn grain(&self) -> u64 {
        self.colours.grain()
    }
}
