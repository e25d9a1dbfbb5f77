//! The lexicographic iterator.

use crate::search::{Stack, Stop, Visit, Wide};
use crate::{Error, Problem};

/// Every solution, in lexicographic order, found on demand.
#[derive(Clone, Debug)]
pub struct Solutions {
    stack: Stack<Wide>,
}

impl Solutions {
    /// The solutions of the empty board of size `n`.
    pub fn new(n: usize) -> Self {
        Problem::new(n).unwrap_or_else(|error| panic!("{error}")).solutions()
    }

    /// The next solution, without an allocation.
    pub fn next_ref(&mut self) -> Option<&[usize]> {
        (self.stack.resume(|_, _, _, _| Visit::Enter) == Stop::Solution)
            .then_some(&self.stack.placement[..])
    }

    /// The number of solutions that are left.
    pub fn total(mut self) -> u128 {
        std::iter::from_fn(|| self.next_ref().map(|_| 1)).sum()
    }
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.next_ref().map(<[usize]>::to_vec)
    }
}

impl Problem {
    /// The solutions in lexicographic order.
    pub fn solutions(&self) -> Solutions {
        Solutions { stack: Stack::new(Wide::new(self), self.given_placement()) }
    }

    /// The solutions that come after `placement`.
    pub fn solutions_after(&self, placement: &[usize]) -> Result<Solutions, Error> {
        self.check(placement)?;
        let mut solutions = self.solutions();
        solutions.stack.seek_past(placement);
        Ok(solutions)
    }

    /// The number of solutions.
    pub fn count(&self) -> u128 {
        self.solutions().total()
    }
}
