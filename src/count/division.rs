//! A count as numbered units of work, whose values add up in any order.

use super::mirror;
use super::prefixes::Prefixes;
use crate::Error;
use crate::engine::cover::Cover;
use crate::engine::halves::{Halves, Words};
use crate::engine::symmetric::fixed_points;
use crate::kernel::{Kernel, MAX_WIDTH};
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem};
use crate::search::Cursor;

/// The smallest empty board on which meeting in the middle beats backtracking. Stored counts
/// depend on it.
const FIRST_HALVED: usize = 14;

/// Merely dealing more units than this takes long enough to try something else first.
const MANY_UNITS: u64 = 1 << 14;

/// What is counted, and how it is divided.
#[derive(Debug)]
pub(crate) struct Division {
    problem: Problem,
    /// Whether a solution counts once for each symmetry that fixes it. Then the values add up to
    /// 8 times the number of classes.
    fundamental: bool,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// One unit, for a small empty board.
    Whole,
    Halves(Words),
    Prefixes(Prefixes),
}

impl Division {
    pub(super) fn of_solutions(problem: &Problem) -> Self {
        let n = problem.size();
        let method = match n {
            _ if problem.is_constrained() => Method::Prefixes(Prefixes::new(problem)),
            ..FIRST_HALVED => Method::Whole,
            FIRST_HALVED..=MAX_WIDTH => Method::Halves(Words::new(n)),
            _ => Method::Prefixes(Prefixes::new(problem)),
        };
        Self { problem: problem.clone(), fundamental: false, method }
    }

    pub(crate) fn new(problem: &Problem, fundamental: bool) -> Result<Self, Error> {
        if fundamental && problem.is_constrained() {
            return Err(Error::Asymmetric);
        }
        if problem.size() > MAX_WIDTH && !problem.is_constrained() {
            return Err(Error::CountTooLarge { size: problem.size(), limit: MAX_WIDTH });
        }
        Ok(Self { fundamental, ..Self::of_solutions(problem) })
    }

    pub(crate) fn units(&self) -> u64 {
        match &self.method {
            Method::Whole => 1,
            Method::Halves(words) => words.units(),
            Method::Prefixes(prefixes) => prefixes.units(),
        }
    }

    /// How many units a thread takes at once. Those of small boards last only microseconds.
    pub(super) fn grain(&self) -> u64 {
        if matches!(self.method, Method::Halves(_)) && self.problem.size() <= 20 { 16 } else { 1 }
    }

    /// Whether the count takes a few milliseconds at most, so that threads would not pay.
    pub(crate) fn is_small(&self) -> bool {
        match self.method {
            Method::Halves(_) => self.problem.size() <= 14,
            Method::Whole | Method::Prefixes(_) => self.units() <= 16,
        }
    }

    /// The name under which stored counts know the method.
    pub(crate) fn name(&self) -> &'static str {
        match self.method {
            Method::Whole => "whole",
            Method::Halves(_) => "halves",
            Method::Prefixes(_) => "prefixes",
        }
    }

    /// The sum of all units' values, where there is a quicker way to it than through them.
    #[inline]
    pub(super) fn shortcut(&self) -> Option<u128> {
        match self.method {
            Method::Whole if !self.fundamental => Some(mirror::count(self.problem.size())),
            // Exact cover often settles a sparse problem sooner than its empty units are dealt.
            Method::Prefixes(_) if self.problem.is_constrained() && self.units() > MANY_UNITS => {
                let cover = Cover::completing(&OpenSquares::new(&self.problem))?;
                cover.count_within(self.units() / 4).map(u128::from)
            }
            _ => None,
        }
    }

    /// A function from a unit to its value, with the memory that one thread needs for that.
    pub(super) fn worker(&self) -> Box<dyn FnMut(u64, Effort<'_>) -> u128 + '_> {
        let n = self.problem.size();
        match &self.method {
            Method::Whole => Box::new(move |_, effort| {
                let fixed = if self.fundamental { fixed_points(n, u32::MAX, effort) } else { 0 };
                fixed + mirror::count(n)
            }),
            Method::Halves(words) => {
                let mut halves = Halves::new(n, words, Kernel::best());
                Box::new(move |unit, effort| {
                    let fixed =
                        if self.fundamental { halves.fixed_points(unit, effort) } else { 0 };
                    fixed + halves.value(unit, effort)
                })
            }
            Method::Prefixes(prefixes) => {
                let mut cursor = Cursor::new(&self.problem);
                Box::new(move |unit, effort| cursor.count_below(&prefixes.prefix(unit), effort))
            }
        }
    }
}
