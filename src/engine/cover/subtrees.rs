//! The exact-cover search of the subtrees below prefixes.
//!
//! Going row by row, a search learns of trouble in the last rows only when it gets there, and
//! learns it again under every arrangement of the rows between. Exact cover goes straight to the
//! trouble, but keeps no order. So the stack keeps the order, and asks it the way.

use std::iter::zip;
use std::sync::Arc;

use itertools::Itertools;

use super::Cover;
use crate::board::Square;
use crate::parallel::{Cancelled, Effort};
use crate::problem::OpenSquares;

/// The most queens in a list of solutions, at 8 bytes each.
const MAX_LISTED_QUEENS: usize = 1 << 17;

/// Answers questions about prefixes whose queens are safe. Asking the same again after a
/// cancellation, or with more to spend, goes on where the last question stopped.
#[derive(Clone, Debug)]
pub(crate) struct Subtrees {
    open: OpenSquares,
    squares: Arc<Vec<Square>>,
    /// The columns of the open rows in some solution. All its prefixes can be completed.
    witness: Option<Vec<usize>>,
    /// A prefix that cannot be completed, and so neither can any that starts with it.
    refuted: Option<Vec<usize>>,
    latest: Option<Suspended>,
    work: u64,
}

/// The search below one prefix.
#[derive(Clone, Debug)]
struct Suspended {
    prefix: Vec<usize>,
    cover: Cover,
    count: u128,
    /// The columns that follow the prefix, in as many of its solutions as were wanted.
    tails: Vec<Vec<usize>>,
}

impl Subtrees {
    /// `squares` are all that can take a queen.
    pub(crate) fn new(open: OpenSquares, squares: Vec<Square>) -> Self {
        Self { open, squares: squares.into(), witness: None, refuted: None, latest: None, work: 0 }
    }

    /// Whether `prefix` is known to be a dead end, with no search.
    pub(crate) fn has_refuted(&self, prefix: &[usize]) -> bool {
        self.refuted.as_ref().is_some_and(|refuted| prefix.starts_with(refuted))
    }

    /// It settles the shorter prefixes first, so that one proof covers as much as it can.
    pub(crate) fn has_solution(
        &mut self,
        prefix: &[usize],
        effort: Effort<'_>,
    ) -> Result<bool, Cancelled> {
        while !self.has_refuted(prefix) {
            let shared = |known: &Vec<_>| zip(prefix, known).take_while(|(a, b)| a == b).count();
            let shortest_in_doubt = self.witness.as_ref().map_or(0, |known| shared(known) + 1);
            let Some(in_doubt) = prefix.get(..shortest_in_doubt) else { return Ok(true) };
            self.search(in_doubt, u64::MAX, 0, 1, effort)?;
        }
        Ok(false)
    }

    /// The columns that follow the prefix in each solution, in order, unless they are too many or
    /// take more work than `budget`.
    pub(crate) fn list(
        &mut self,
        prefix: &[usize],
        budget: u64,
        effort: Effort<'_>,
    ) -> Result<Option<Vec<Vec<usize>>>, Cancelled> {
        let limit = MAX_LISTED_QUEENS / (self.open.rows.len() - prefix.len());
        let count = self.search(prefix, budget, limit as u128, limit, effort)?;
        let whole = self.latest.take_if(|latest| count == Some(latest.tails.len() as u128));
        Ok(whole.map(|whole| whole.tails.into_iter().sorted_unstable().collect()))
    }

    /// The number of solutions, unless that is past `limit` or takes more work than `budget`.
    pub(crate) fn count(
        &mut self,
        prefix: &[usize],
        budget: u64,
        limit: u128,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        self.search(prefix, budget, limit, 1, effort)
    }

    /// Roughly the work that a count would take.
    pub(crate) fn estimate(&mut self, prefix: &[usize]) -> f64 {
        self.cover_below(prefix).estimate()
    }

    /// The work done since the last call, in nodes of an endgame.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Counts as [`Self::count`] does, and keeps the first `kept` solutions.
    fn search(
        &mut self,
        prefix: &[usize],
        budget: u64,
        limit: u128,
        kept: usize,
        effort: Effort<'_>,
    ) -> Result<Option<u128>, Cancelled> {
        let latest = self.latest.take().filter(|latest| latest.prefix == prefix);
        let is_new = latest.is_none();
        let before = latest.as_ref().map_or(0, |latest| latest.cover.work());
        let latest = latest.unwrap_or_else(|| {
            let cover = self.cover_below(prefix);
            Suspended { prefix: prefix.to_vec(), cover, count: 0, tails: Vec::new() }
        });
        let Suspended { cover, count, tails, .. } = self.latest.insert(latest);
        // Setting up a large search takes as long as any of its tasks.
        let mut step = if is_new { effort.check().map(|()| Some(true)) } else { Ok(Some(true)) };
        while step == Ok(Some(true)) && *count <= limit {
            step = cover.advance_within(budget, effort);
            *count += u128::from(step == Ok(Some(true)));
            if step == Ok(Some(true)) && tails.len() < kept {
                tails.push(cover.columns().collect());
            }
        }
        self.work += cover.work() - before;
        match tails.first() {
            Some(tail) => self.witness = Some([prefix, tail].concat()),
            None if step == Ok(Some(false)) => self.refuted = Some(prefix.to_vec()),
            None => {}
        }
        Ok((step? == Some(false)).then_some(*count))
    }

    fn cover_below(&mut self, prefix: &[usize]) -> Cover {
        self.open.toggle_prefix(prefix);
        let (open, rows) = (&self.open, &self.open.rows[prefix.len()..]);
        let top = rows.first().copied().unwrap_or(open.size());
        let is_open = |&square: &Square| square.row >= top && open.attacks.is_safe(square);
        let squares = self.squares.iter().copied().filter(is_open).collect();
        let columns =
            open.columns.iter().copied().filter(|&column| !open.attacks.has_column(column));
        let cover = Cover::new(open.size(), rows.to_vec(), columns.collect(), squares);
        self.open.toggle_prefix(prefix);
        cover
    }
}
