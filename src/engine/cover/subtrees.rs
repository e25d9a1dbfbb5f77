//! The exact-cover search of the subtrees below prefixes.
//!
//! Going row by row, a search learns of trouble in the last rows only when it gets there, and
//! learns it again under every arrangement of the rows between. Exact cover goes straight to the
//! trouble, but keeps no order. So the stack keeps the order, and asks exact cover the way.

use std::iter::zip;
use std::sync::Arc;

use itertools::Itertools;

use super::{Cover, Outcome, Restarting};
use crate::board::Square;
use crate::lazy::{Lazy, SLICE, pause};
use crate::problem::OpenSquares;

/// The most queens in a list of solutions, at 8 bytes each.
const MAX_LISTED_QUEENS: usize = 1 << 17;

/// The work that the first list may take. With more, the iterator asks less often on the way to many
/// boards, and the first board comes later.
const FIRST_LIST_WORK: u64 = 1000;

/// Answers questions about prefixes whose queens are safe.
///
/// A question may be dropped at any pause. Asking the same question again, perhaps with more to
/// spend, goes on where the search stopped.
#[derive(Clone)]
pub(crate) struct Subtrees {
    open: OpenSquares,
    squares: Arc<Vec<Square>>,
    /// The columns of the open rows in some solution. Every prefix of the witness can be completed.
    witness: Option<Vec<usize>>,
    /// A prefix that cannot be completed. Neither can any longer prefix that starts with it.
    refuted: Option<Vec<usize>>,
    /// The search for the latest question.
    latest: Option<Suspended>,
    /// The work of all the lists that were finished.
    listed_work: u64,
}

/// The search below one prefix.
#[derive(Clone)]
struct Suspended {
    prefix: Vec<usize>,
    cover: Lazy<Restarting>,
    /// The number of solutions found so far.
    count: u128,
    /// The columns that follow the prefix in the first few of those solutions.
    tails: Vec<Vec<usize>>,
}

impl Suspended {
    fn work(&self) -> u64 {
        self.cover.get().map_or(0, |cover| cover.main.work)
    }
}

/// How far a count has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    /// The subtree has exactly this many solutions.
    All(u128),
    /// The count has stopped early, after this many solutions.
    AtLeast(u128),
}

impl Subtrees {
    /// The subtrees of a problem whose solutions have all their `open` queens on `squares`. A `witness`
    /// is one of those solutions.
    pub(crate) fn new(
        open: OpenSquares,
        squares: Vec<Square>,
        witness: Option<Vec<usize>>,
    ) -> Self {
        Self { open, squares: squares.into(), witness, refuted: None, latest: None, listed_work: 0 }
    }

    /// Whether `prefix` can be completed. Its own prefixes are settled first, from the shortest on,
    /// so that one proof rules out as many subtrees as it can.
    pub(crate) async fn has_solution(&mut self, prefix: &[usize]) -> bool {
        while !self.refuted.as_ref().is_some_and(|refuted| prefix.starts_with(refuted)) {
            let shared = |known: &Vec<_>| zip(prefix, known).take_while(|(a, b)| a == b).count();
            let shortest_in_doubt = self.witness.as_ref().map_or(0, |known| shared(known) + 1);
            let Some(in_doubt) = prefix.get(..shortest_in_doubt) else { return true };
            // A count that stops at its first solution leaves a new witness or a new refutation.
            self.count(in_doubt, None, Some(0)).await;
        }
        false
    }

    /// Whether the least solution is found with no more work than `budget`, or is shown not to exist.
    /// This asks what an iterator would ask, row by row.
    pub(crate) async fn finds_least(&mut self, mut budget: u64) -> bool {
        // The prefixes in doubt, which all have one length, with the least last.
        let mut in_doubt = vec![Vec::new()];
        for (depth, row) in self.open.rows.clone().into_iter().enumerate() {
            while let Some(prefix) = in_doubt.pop() {
                match self.count(&prefix, Some(budget), Some(0)).await {
                    Counted::AtLeast(0) => return false,
                    Counted::All(0) => {}
                    _ => in_doubt.clear(),
                }
                budget = budget.saturating_sub(self.latest.as_ref().map_or(0, Suspended::work));
            }
            let Some(witness) = &self.witness else { break };
            let prefix = &witness[..depth];
            self.open.toggle_prefix(prefix);
            let columns = self.open.squares_in_row(row).map(|square| square.column);
            let lesser = columns.filter(|&column| column < witness[depth]);
            in_doubt.extend(lesser.map(|column| [prefix, &[column]].concat()));
            in_doubt.reverse();
            self.open.toggle_prefix(prefix);
        }
        true
    }

    /// The columns that follow the prefix in each solution, in order. `None` if the solutions are
    /// too many, or take too much work.
    ///
    /// A list that is not finished is thrown away. So a list may take only the work of all earlier
    /// lists, which keeps searching ahead in proportion to the demand.
    pub(crate) async fn list(&mut self, prefix: &[usize]) -> Option<Vec<Vec<usize>>> {
        let budget = FIRST_LIST_WORK + self.listed_work;
        let most = MAX_LISTED_QUEENS / (self.open.rows.len() - prefix.len());
        let counted = self.search(prefix, Some(budget), Some(most as u128), most.max(1)).await;
        let is_whole = |latest: &mut Suspended| counted == Counted::All(latest.tails.len() as u128);
        let whole = self.latest.take_if(is_whole)?;
        self.listed_work += whole.work();
        Some(whole.tails.into_iter().sorted_unstable().collect())
    }

    /// Roughly the work that a count would take.
    pub(crate) async fn estimate(&self, prefix: &[usize]) -> f64 {
        let cover = cover_below(prefix.to_vec(), self.open.clone(), self.squares.clone());
        cover.await.main.estimate()
    }

    /// Counts the solutions, until they are more than `limit` or have taken more work than `budget`.
    pub(crate) async fn count(
        &mut self,
        prefix: &[usize],
        budget: Option<u64>,
        limit: Option<u128>,
    ) -> Counted {
        self.search(prefix, budget, limit, 1).await
    }

    /// As [`Self::count`], and keeps the tails of the first `kept` solutions, which is 1 at least.
    async fn search(
        &mut self,
        prefix: &[usize],
        budget: Option<u64>,
        limit: Option<u128>,
        kept: usize,
    ) -> Counted {
        let Self { open, squares, witness, refuted, latest, .. } = self;
        latest.take_if(|latest| latest.prefix != prefix);
        let Suspended { cover, count, tails, .. } = latest.get_or_insert_with(|| Suspended {
            prefix: prefix.to_vec(),
            cover: Lazy::Unstarted,
            count: 0,
            tails: Vec::new(),
        });
        let start = || cover_below(prefix.to_vec(), open.clone(), squares.clone());
        let cover = cover.force(start).await;
        while limit.is_none_or(|limit| *count <= limit) {
            match cover.advance(budget).await {
                Outcome::Solution => *count += 1,
                Outcome::OutOfWork => break,
                Outcome::Exhausted => {
                    if *count == 0 {
                        *refuted = Some(prefix.to_vec());
                    }
                    return Counted::All(*count);
                }
            }
            if tails.len() < kept {
                tails.push(cover.queens().sorted_unstable().map(|queen| queen.column).collect());
            }
            if *count == 1 {
                *witness = Some([prefix, &tails[0]].concat());
            }
            // A run of solutions with no dead end between them has no other pause.
            if count.is_multiple_of(SLICE as u128) {
                pause().await;
            }
        }
        Counted::AtLeast(*count)
    }
}

/// The search for the rest of the queens, on those of `squares` that `prefix` leaves open.
async fn cover_below(
    prefix: Vec<usize>,
    mut open: OpenSquares,
    squares: Arc<Vec<Square>>,
) -> Restarting {
    open.toggle_prefix(&prefix);
    open.columns.retain(|&column| !open.attacks.has_column(column));
    let rows = &open.rows[prefix.len()..];
    let top = rows.first().copied().unwrap_or(open.size());
    let is_open = |&square: &Square| square.row >= top && open.attacks.is_safe(square);
    let squares = squares.iter().copied().filter(is_open).collect();
    Restarting::new(Cover::new(open.size(), rows, &open.columns, squares).await, None)
}
