//! Decides when a search that fits the kernel should follow the guide.
//!
//! The kernel's nodes cost about a thirtieth of the guide's, so it wins wherever solutions are
//! common. The escort watches how often they come, and makes no guide until they are rare.
//! Throughout, `work` is the number of nodes that the search has visited without the guide.

use super::guide::Guide;
use crate::parallel::Effort;
use crate::problem::Problem;

/// After this many nodes without a solution, the guide leads the way to the next.
const LONG_DROUGHT: u64 = 1 << 21;

/// At more nodes than this for each solution, the guide finds them quicker than the kernel does.
const RARE: u128 = 1 << 14;

/// The kernel is credited with this many solutions at the start, so that it gets a fair trial.
const BENEFIT_OF_DOUBT: u128 = 32;

/// While solutions are rare, the guide gets one node for this many of the kernel's to list them.
const GUIDE_SHARE: u64 = 32;

#[derive(Clone)]
pub(super) struct Escort {
    problem: Problem,
    guide: Option<Box<Guide>>,
    /// The solutions that have been listed or counted so far.
    found: u128,
    /// The work that had been done when the latest was found.
    last_find: u64,
}

impl Escort {
    #[inline]
    pub(super) fn new(problem: &Problem) -> Self {
        Self { problem: problem.clone(), guide: None, found: 0, last_find: 0 }
    }

    /// Notes the solutions that a subtree had.
    pub(super) fn record(&mut self, solutions: u128, work: u64) {
        if solutions > 0 {
            (self.found, self.last_find) = (self.found + solutions, work);
        }
    }

    /// The work done since the latest solution.
    pub(super) fn drought(&self, work: u64) -> u64 {
        work - self.last_find
    }

    /// The guide, if it should lead: after a long drought, or once it knows all solutions.
    pub(super) fn leader(&mut self, work: u64, effort: Effort<'_>) -> Option<&mut Guide> {
        if let Some(guide) = self.counter(work) {
            guide.study(work / GUIDE_SHARE, effort);
        }
        (self.knows_all() || self.drought(work) >= LONG_DROUGHT).then(|| self.guide())
    }

    /// The guide, if it should count: when constraints leave few solutions for the work.
    pub(super) fn counter(&mut self, work: u64) -> Option<&mut Guide> {
        let are_rare = u128::from(work) > RARE * (self.found + BENEFIT_OF_DOUBT);
        (self.knows_all() || are_rare && self.is_constrained()).then(|| self.guide())
    }

    pub(super) fn is_constrained(&self) -> bool {
        self.problem.is_constrained()
    }

    fn knows_all(&self) -> bool {
        self.guide.as_ref().is_some_and(|guide| guide.knows_all())
    }

    fn guide(&mut self) -> &mut Guide {
        self.guide.get_or_insert_with(|| Box::new(Guide::new(&self.problem)))
    }
}
