//! Tells the lexicographic search which prefixes can be completed.
//!
//! Going row by row, a search learns of trouble in the last rows only when it gets there, and
//! learns it again under every arrangement of the rows between. The exact-cover search goes
//! straight to the trouble. So the stack keeps the order, and asks it the way.
//!
//! A *prefix* holds the columns of the first open rows.

use std::iter::zip;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::catalogue::Catalogue;
use crate::board::Square;
use crate::engine::cover::{Cover, MAX_SQUARES};
use crate::engine::local::{self, Outcome};
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem, at_most};

/// The work that a whole count first puts into the catalogue: a few seconds, on every thread.
const COUNTING_WORK: u64 = 1 << 26;

/// Answers questions about a problem's prefixes, and remembers the last yes and the last no.
#[derive(Clone, Debug)]
pub(super) struct Guide {
    open: OpenSquares,
    /// `None` if there are too many to list. Then only the empty prefix is ever refuted.
    squares: Option<Arc<[Square]>>,
    /// The columns of the open rows in some solution. All its prefixes can be completed.
    witness: Option<Vec<usize>>,
    /// A prefix that cannot be completed, and so neither can any that starts with it.
    refuted: Option<Vec<usize>>,
    catalogue: Catalogue,
    /// The work spent on questions, which the catalogue may match.
    work: u64,
}

impl Guide {
    pub(super) fn new(problem: &Problem) -> Self {
        let open = OpenSquares::new(problem);
        let (mut squares, mut refuted) = (None, None);
        if problem.is_constrained()
            && matches!(local::solve(problem, &mut Rng::with_seed(0)), Outcome::Unsolvable)
        {
            refuted = Some(Vec::new());
        } else {
            squares = at_most(MAX_SQUARES, open.squares()).map(Arc::from);
        }
        // An empty board that needs a guide has solutions by the million.
        let catalogue =
            if problem.is_constrained() { Catalogue::Unstarted } else { Catalogue::TooLarge };
        Self { open, squares, witness: None, refuted, catalogue, work: 0 }
    }

    /// The prefix that `placement` has in the first `depth` open rows.
    pub(super) fn prefix(&self, placement: &[usize], depth: usize) -> Vec<usize> {
        self.open.rows[..depth].iter().map(|&row| placement[row]).collect()
    }

    /// Whether it has listed all solutions, and so answers at no cost.
    pub(super) fn knows_all(&self) -> bool {
        matches!(self.catalogue, Catalogue::Complete(_))
    }

    /// Goes on listing all solutions, until the work spent on that has passed `budget`.
    pub(super) fn study(&mut self, budget: u64, effort: Effort<'_>) {
        if matches!(self.catalogue, Catalogue::Unstarted) {
            self.catalogue = Catalogue::of(self.search_below(&[]));
        }
        self.catalogue.compile(budget, effort);
    }

    /// Whether `prefix` is already known to be a dead end.
    pub(super) fn has_refuted(&self, prefix: &[usize]) -> bool {
        self.refuted.as_ref().is_some_and(|refuted| prefix.starts_with(refuted))
    }

    /// Whether `prefix` may be completed. A no is a proof, unless it was cancelled.
    ///
    /// It settles the shorter prefixes first, so that one proof covers as much as it can.
    pub(super) fn allows(&mut self, prefix: &[usize], effort: Effort<'_>) -> bool {
        // A stack that has passed the witness wants more than the first solution.
        if self.witness.as_deref().is_some_and(|witness| prefix > witness) {
            self.study(self.work, effort);
        }
        if let Some(count) = self.catalogue.count(prefix) {
            return count > 0;
        }
        while !self.has_refuted(prefix) {
            let shared = |known: &Vec<_>| zip(prefix, known).take_while(|(a, b)| a == b).count();
            let shortest_in_doubt = self.witness.as_ref().map_or(0, |known| shared(known) + 1);
            if shortest_in_doubt > prefix.len() || self.squares.is_none() {
                return true;
            }
            self.settle(&prefix[..shortest_in_doubt], effort);
        }
        false
    }

    /// The number of completions of `prefix`, or `None` if that is past `limit` or the problem is
    /// too large to tell.
    pub(super) fn count(
        &mut self,
        prefix: &[usize],
        limit: u128,
        effort: Effort<'_>,
    ) -> Option<u128> {
        self.study(if limit == u128::MAX { COUNTING_WORK } else { self.work }, effort);
        let count = match self.catalogue.count(prefix) {
            Some(count) => count,
            None if !self.allows(prefix, effort) => 0,
            None => {
                let (mut cover, mut count) = (self.search_below(prefix)?, 0);
                while count <= limit && cover.advance_within(u64::MAX, effort) == Ok(true) {
                    count += 1;
                }
                self.work += cover.work();
                count
            }
        };
        (count <= limit).then_some(count)
    }

    /// Finds a witness for `prefix`, or refutes it.
    fn settle(&mut self, prefix: &[usize], effort: Effort<'_>) {
        if let Some(mut cover) = self.search_below(prefix) {
            let is_solved = cover.advance_within(u64::MAX, effort) == Ok(true);
            self.work += cover.work();
            if is_solved {
                self.witness = Some(prefix.iter().copied().chain(cover.columns()).collect());
                return;
            }
        }
        self.refuted = Some(prefix.to_vec());
    }

    /// The search for the completions of `prefix`, unless its queens attack each other or the
    /// squares are too many.
    fn search_below(&mut self, prefix: &[usize]) -> Option<Cover> {
        let (size, squares) = (self.open.size(), self.squares.as_deref()?);
        let OpenSquares { rows, columns, attacks, .. } = &mut self.open;
        let (above, below) = rows.split_at(prefix.len());
        let queens = zip(above, prefix).map(|(&row, &column)| Square { row, column });
        let try_place = |queen| attacks.is_safe(queen).then(|| attacks.toggle(queen));
        let placed = queens.clone().map_while(try_place).count();

        let cover = (placed == prefix.len()).then(|| {
            let top = below.first().copied().unwrap_or(size);
            let is_open = |&square: &Square| square.row >= top && attacks.is_safe(square);
            let squares = squares.iter().copied().filter(is_open).collect();
            let columns = columns.iter().copied().filter(|&column| !attacks.has_column(column));
            Cover::new(size, below, &columns.collect_vec(), squares)
        });
        queens.take(placed).for_each(|queen| attacks.toggle(queen));
        cover
    }
}
