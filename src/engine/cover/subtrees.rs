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
use crate::lazy::{self, Lazy, SLICE, pause};
use crate::problem::OpenSquares;

/// The most queens in a list of solutions, at 8 bytes each.
const MAX_LISTED_QUEENS: usize = 1 << 17;

/// Answers questions about prefixes whose queens are safe. A question may be dropped at any pause.
/// Asking it again, perhaps with more to spend, goes on where it stopped.
#[derive(Clone)]
pub(crate) struct Subtrees {
    open: OpenSquares,
    squares: Arc<Vec<Square>>,
    /// The columns of the open rows in some solution. All its prefixes can be completed.
    witness: Option<Vec<usize>>,
    /// A prefix that cannot be completed, and so neither can any that starts with it.
    refuted: Option<Vec<usize>>,
    latest: Option<Suspended>,
}

/// The search below one prefix.
#[derive(Clone)]
struct Suspended {
    prefix: Vec<usize>,
    cover: Lazy<Cover>,
    count: u128,
    /// The columns that follow the prefix, in as many of its solutions as were wanted.
    tails: Vec<Vec<usize>>,
}

impl Subtrees {
    /// No solution has a queen off `squares`.
    pub(crate) fn new(open: OpenSquares, squares: Vec<Square>) -> Self {
        Self { open, squares: squares.into(), witness: None, refuted: None, latest: None }
    }

    /// It settles the shorter prefixes first, so that one proof covers as much as it can.
    pub(crate) async fn has_solution(&mut self, prefix: &[usize]) -> bool {
        while !self.refuted.as_ref().is_some_and(|refuted| prefix.starts_with(refuted)) {
            let shared = |known: &Vec<_>| zip(prefix, known).take_while(|(a, b)| a == b).count();
            let shortest_in_doubt = self.witness.as_ref().map_or(0, |known| shared(known) + 1);
            let Some(in_doubt) = prefix.get(..shortest_in_doubt) else { return true };
            // This leaves a witness or a refutation.
            let _ = self.count(in_doubt, u64::MAX, 0, 0).await;
        }
        false
    }

    /// The columns that follow the prefix in each solution, in order, unless they are too many or
    /// take more work than `budget`.
    pub(crate) async fn list(&mut self, prefix: &[usize], budget: u64) -> Option<Vec<Vec<usize>>> {
        let limit = MAX_LISTED_QUEENS / (self.open.rows.len() - prefix.len());
        let count = self.count(prefix, budget, limit as u128, limit).await.ok()?;
        let whole = self.latest.take_if(|latest| count == latest.tails.len() as u128)?;
        Some(whole.tails.into_iter().sorted_unstable().collect())
    }

    /// Roughly the work that a count would take.
    pub(crate) fn estimate(&self, prefix: &[usize]) -> f64 {
        let cover = cover_below(prefix.to_vec(), self.open.clone(), self.squares.clone());
        lazy::finish(cover).map_or(0.0, Cover::estimate)
    }

    /// The number of solutions, of which it keeps the first `kept`, and one at least. The error has
    /// those found so far, when they are past `limit` or have taken more work than `budget`.
    pub(crate) async fn count(
        &mut self,
        prefix: &[usize],
        budget: u64,
        limit: u128,
        kept: usize,
    ) -> Result<u128, u128> {
        let Self { open, squares, latest, .. } = self;
        latest.take_if(|latest| latest.prefix != prefix);
        let Suspended { cover, count, tails, .. } = latest.get_or_insert_with(|| Suspended {
            prefix: prefix.to_vec(),
            cover: Lazy::Unstarted,
            count: 0,
            tails: Vec::new(),
        });
        let start = || cover_below(prefix.to_vec(), open.clone(), squares.clone());
        let cover = cover.force(start).await.expect("there is always one");
        while *count <= limit {
            if !cover.advance(budget).await.ok_or(*count)? {
                if *count == 0 {
                    self.refuted = Some(prefix.to_vec());
                }
                return Ok(*count);
            }
            *count += 1;
            if tails.len() < kept.max(1) {
                tails.push(cover.queens().sorted_unstable().map(|queen| queen.column).collect());
            }
            if *count == 1 {
                self.witness = Some([prefix, &tails[0]].concat());
            }
            if count.is_multiple_of(SLICE as u128) {
                pause().await;
            }
        }
        Err(*count)
    }
}

async fn cover_below(
    prefix: Vec<usize>,
    mut open: OpenSquares,
    squares: Arc<Vec<Square>>,
) -> Option<Cover> {
    open.toggle_prefix(&prefix);
    open.columns.retain(|&column| !open.attacks.has_column(column));
    let rows = &open.rows[prefix.len()..];
    let top = rows.first().copied().unwrap_or(open.size());
    let is_open = |&square: &Square| square.row >= top && open.attacks.is_safe(square);
    let squares = squares.iter().copied().filter(is_open).collect();
    Some(Cover::new(open.size(), [rows, &open.columns], squares).await)
}
