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

use super::cover::{Cover, MAX_SQUARES};
use super::local::{self, Outcome};
use crate::board::Square;
use crate::parallel::Effort;
use crate::problem::{OpenSquares, Problem, at_most};

/// The most queens in the solutions of a catalogue, at 8 bytes each.
const CATALOGUE_QUEENS: usize = 1 << 20;

/// The most work that goes into a catalogue: a few seconds, which every thread spends.
const CATALOGUE_WORK: u64 = 1 << 26;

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
}

/// A problem with few solutions is counted quickest in one piece, however the count is divided.
#[derive(Clone, Debug)]
enum Catalogue {
    Untried,
    /// The columns of the open rows in every solution, in lexicographic order.
    Complete(Arc<[Vec<usize>]>),
    TooCostly,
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
        Self { open, squares, witness: None, refuted, catalogue: Catalogue::Untried }
    }

    /// The prefix that `placement` has in the first `depth` open rows.
    pub(super) fn prefix(&self, placement: &[usize], depth: usize) -> Vec<usize> {
        self.open.rows[..depth].iter().map(|&row| placement[row]).collect()
    }

    /// Whether it has listed all solutions, and so counts at no cost.
    pub(super) fn knows_all(&self) -> bool {
        matches!(self.catalogue, Catalogue::Complete(_))
    }

    /// Whether `prefix` is already known to be a dead end.
    pub(super) fn has_refuted(&self, prefix: &[usize]) -> bool {
        self.refuted.as_ref().is_some_and(|refuted| prefix.starts_with(refuted))
    }

    /// Whether `prefix` may be completed. A no is a proof.
    ///
    /// It settles the shorter prefixes first, so that one proof covers as much as it can.
    pub(super) fn allows(&mut self, prefix: &[usize], effort: Effort<'_>) -> bool {
        while !self.has_refuted(prefix) {
            let shared =
                |witness: &Vec<_>| zip(prefix, witness).take_while(|(a, b)| a == b).count();
            let shortest_in_doubt = self.witness.as_ref().map_or(0, |witness| shared(witness) + 1);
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
        if matches!(self.catalogue, Catalogue::Untried) {
            self.catalogue =
                self.compile(limit, effort).map_or(Catalogue::TooCostly, Catalogue::Complete);
        }
        if let Catalogue::Complete(all) = &self.catalogue {
            let rest = &all[all.partition_point(|solution| solution[..] < *prefix)..];
            let count = rest.partition_point(|solution| solution.starts_with(prefix)) as u128;
            return (count <= limit).then_some(count);
        }
        let parent = &prefix[..prefix.len().saturating_sub(1)];
        if !self.allows(parent, effort) {
            return Some(0);
        }
        self.squares.as_ref()?;
        let Some(mut cover) = self.search_below(prefix) else { return Some(0) };
        let mut solutions = std::iter::from_fn(|| {
            (cover.advance_within(u64::MAX, effort) == Ok(true)).then_some(())
        });
        solutions.try_fold(0, |count, ()| (count < limit).then_some(count + 1))
    }

    /// All the solutions in order, unless they are more than `limit` or too costly to list.
    fn compile(&mut self, limit: u128, effort: Effort<'_>) -> Option<Arc<[Vec<usize>]>> {
        let mut cover = self.search_below(&[])?;
        let limit = limit.min((CATALOGUE_QUEENS / self.open.rows.len().max(1)) as u128);
        let mut all: Vec<Vec<_>> = Vec::new();
        while cover.advance_within(CATALOGUE_WORK, effort).ok()? {
            if all.len() as u128 == limit {
                return None;
            }
            all.push(columns(&cover).collect());
        }
        all.sort_unstable();
        Some(all.into())
    }

    /// Finds a witness for `prefix`, or refutes it.
    fn settle(&mut self, prefix: &[usize], effort: Effort<'_>) {
        if let Some(mut cover) = self.search_below(prefix)
            && cover.advance_within(u64::MAX, effort) == Ok(true)
        {
            self.witness = Some(prefix.iter().copied().chain(columns(&cover)).collect());
        } else {
            self.refuted = Some(prefix.to_vec());
        }
    }

    /// The search for the completions of `prefix`, unless its queens attack each other or the
    /// squares are too many.
    fn search_below(&mut self, prefix: &[usize]) -> Option<Cover> {
        let (size, squares) = (self.open.size(), self.squares.as_deref()?);
        let OpenSquares { rows, columns, attacks, .. } = &mut self.open;
        let queens = zip(&*rows, prefix).map(|(&row, &column)| Square { row, column });
        let placed = queens
            .clone()
            .map_while(|queen| attacks.is_safe(queen).then(|| attacks.toggle(queen)))
            .count();
        let cover = (placed == prefix.len()).then(|| {
            let rows = &rows[placed..];
            let is_below = |square: &Square| rows.first().is_some_and(|&top| square.row >= top);
            let squares = squares
                .iter()
                .copied()
                .filter(|square| is_below(square) && attacks.is_safe(*square));
            let columns = columns.iter().copied().filter(|&column| !attacks.has_column(column));
            Cover::new(size, rows, &columns.collect_vec(), squares.collect())
        });
        queens.take(placed).for_each(|queen| attacks.toggle(queen));
        cover
    }
}

/// The columns of the queens that `cover` has just found, from the top row down.
fn columns(cover: &Cover) -> impl Iterator<Item = usize> {
    cover.queens().sorted_unstable().map(|queen| queen.column)
}
