//! Who counts the solutions below a prefix.
//!
//! An empty board goes by its size. Any other count goes to the engine with the least estimated
//! time: backtracking, exact cover or colours. A long count is *divided* into numbered units,
//! which threads share, and between which it can be cancelled.
//!
//! Exact cover proves many positions dead early, which its estimate cannot foresee. So that engine
//! is often far quicker than it looks, and gets a short [`Trial`] before a large count is divided.
//! Only the total of an empty board goes without.
//!
//! The choice for a whole problem also names the division of its shards, which must agree. So the
//! times here are those of one nominal machine, and no estimate reads a clock.

use crate::engine::backtrack::Tree;
use crate::engine::count::CountPlan::{self, Branches, Colours, Counted};
use crate::engine::count::Subtree;
use crate::engine::prefixes::{MAX_WHOLE_SIZE, ROWS_LEFT};
use crate::parallel::Cancelled;

/// Fewer solutions than this are quicker to list than to count past.
const LEAST_COUNTED: u128 = 64;

/// The nanoseconds that backtracking takes for each node of the textbook search.
const BACKTRACK_COST: f64 = 0.6;

/// The nanoseconds that exact cover takes for each of its own nodes.
const COVER_COST: f64 = 30.0;

/// Colours takes this many times as long as its own estimate says.
const COLOURS_COST: f64 = 1.2;

/// Up to this many nanoseconds, a count is *small*: weighing up the other engines would cost more
/// than it saves, and nobody needs to cancel it.
const SMALL_TIME: f64 = 1.2e7;

/// The fewest nanoseconds that are worth handing to another thread.
const LEAST_BATCH_TIME: f64 = 6e5;

/// The most batches of branches that are asked for. More keep threads busy to the end, but fix more
/// rows, which leaves exact cover less choice of where to branch.
const MAX_BATCHES: u64 = 256;

/// How many nodes of each row an estimate of the textbook search follows: first to tell whether a
/// count is small, and then to choose for one that is not.
const ROUGH_SAMPLE: usize = 24;
pub(super) const FINE_SAMPLE: usize = 600;

/// A subtree is counted only if its estimated solutions, times this, are within the limit. A count
/// that turns out to be past the limit was in vain. A higher margin wastes fewer such counts, and
/// enters more subtrees needlessly.
const MARGIN: f64 = 1.15;

/// The nodes of the textbook search, and of exact cover, that take as long as listing a solution.
const TEXTBOOK_NODES_PER_LISTED: f64 = 200.0;
const COVER_NODES_PER_LISTED: f64 = 4.0;

/// The share of the chosen engine's time that exact cover's trial may take, and the most
/// nanoseconds. More finds more of the problems that exact cover is quick on, and delays the rest.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
const MAX_TRIAL_TIME: f64 = 2e9;

/// A trial is given up if it finds more than one solution in this many nodes. Solutions are then
/// common, so proofs will not shorten the search.
const NODES_PER_RARE_SOLUTION: u64 = 512;

/// Exact cover gives a count up after this many of its nodes, or past this many solutions.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) work: Option<u64>,
    pub(crate) solutions: Option<u128>,
}

impl Trial {
    const ENDLESS: Self = Self { work: None, solutions: None };

    /// A trial of `work` nodes that ends early where solutions are common.
    pub(super) fn of(work: f64) -> Self {
        let work = work as u64;
        Self { work: Some(work), solutions: Some((work / NODES_PER_RARE_SOLUTION).into()) }
    }

    /// The same for so many nanoseconds.
    fn lasting(time: f64) -> Self {
        Self::of(time.min(MAX_TRIAL_TIME) / COVER_COST)
    }
}

/// Counts a subtree if one search should, and otherwise says how to divide it. `None` if it is
/// likely to be past its limit, so that the caller had better enter it.
pub(crate) fn plan_count(subtree: &mut Subtree<'_>) -> Result<Option<CountPlan>, Cancelled> {
    if subtree.is_whole() && !subtree.is_constrained() {
        let is_small = subtree.rows() <= MAX_WHOLE_SIZE;
        return Ok(Some(if is_small { Counted(subtree.backtrack()) } else { Colours }));
    }
    let limit = subtree.limit();
    let is_past_limit =
        |solutions: f64| limit.is_some_and(|limit| solutions * MARGIN > limit as f64);
    if limit.is_some_and(|limit| limit < LEAST_COUNTED) {
        return Ok(None);
    }
    if !subtree.cover_leads()
        && let Some(time) = subtree.textbook(ROUGH_SAMPLE).map(backtracking_time)
        && time <= SMALL_TIME
    {
        // The small counts within a larger job are many, and are not worth threads one by one.
        let is_shared = subtree.is_whole() && subtree.has_threads();
        let batches = if is_shared { (time / LEAST_BATCH_TIME) as u64 } else { 1 };
        return Ok(Some(by_backtracking(subtree, batches)));
    }

    let tree = subtree.textbook(FINE_SAMPLE);
    if tree.is_some_and(|tree| is_past_limit(tree.solutions)) {
        return Ok(None);
    }
    let Some(cover_nodes) = subtree.cover_nodes()? else {
        // No engine takes the problem. The textbook search does, given time.
        return Ok(match for_threads(subtree) {
            _ if limit.is_some() => None,
            Some(plan) => Some(plan),
            None => Some(Counted(subtree.walk()?)),
        });
    };
    // A sample can miss rare solutions altogether, and a count may then be in vain after all. So it
    // is risked only if it takes no longer than listing solutions up to the limit would.
    let listed_in_cover_time = cover_nodes / COVER_NODES_PER_LISTED;
    let listed_in_backtracking_time =
        tree.map_or(f64::INFINITY, |tree| tree.nodes / TEXTBOOK_NODES_PER_LISTED);
    if is_past_limit(listed_in_cover_time.min(listed_in_backtracking_time)) {
        return Ok(None);
    }
    by_the_quickest(subtree, tree, cover_nodes * COVER_COST).map(Some)
}

/// Gives a count to the engine with the least estimated time, after a trial of exact cover.
fn by_the_quickest(
    subtree: &mut Subtree<'_>,
    tree: Option<Tree>,
    cover_time: f64,
) -> Result<CountPlan, Cancelled> {
    if let Some(backtracking_time) = tree.map(backtracking_time) {
        let search_time = backtracking_time.min(cover_time);
        if search_time > SMALL_TIME
            && let colours_time = subtree.colours_time() * COLOURS_COST
            && colours_time < search_time
        {
            let count = subtree.try_cover(Trial::lasting(colours_time * TRIAL_SHARE))?;
            return Ok(count.map_or(Colours, Counted));
        }
        if backtracking_time < cover_time {
            let count = subtree.try_cover(Trial::lasting(backtracking_time * TRIAL_SHARE))?;
            // Backtracking cannot be cancelled, so it is divided even on one thread. A batch takes
            // half the time of a small count, and so is seldom divided again.
            let batches = (2.0 * backtracking_time / SMALL_TIME) as u64;
            return Ok(count.map_or_else(|| by_backtracking(subtree, batches), Counted));
        }
    }
    // Dividing makes more work for exact cover, so it gets the longest trial first.
    let divided = for_threads(subtree);
    let trial = if divided.is_some() { Trial::lasting(MAX_TRIAL_TIME) } else { Trial::ENDLESS };
    let counted = subtree.try_cover(trial)?.map(Counted);
    Ok(counted.or(divided).expect("an endless trial counts to the end"))
}

/// Counts by backtracking, unless the count can be divided into so many `batches`.
fn by_backtracking(subtree: &mut Subtree<'_>, batches: u64) -> CountPlan {
    in_batches(subtree, batches).unwrap_or_else(|| Counted(subtree.backtrack()))
}

fn backtracking_time(tree: Tree) -> f64 {
    tree.nodes * BACKTRACK_COST
}

/// Divides a count into so many `batches`, for each of which the policy chooses anew. `None` if
/// that would leave it in one piece.
fn in_batches(subtree: &Subtree<'_>, batches: u64) -> Option<CountPlan> {
    let batches = batches.min(MAX_BATCHES);
    (batches > 1 && subtree.rows() > ROWS_LEFT).then_some(Branches { batches })
}

/// Divides a count if there are threads to keep busy.
fn for_threads(subtree: &Subtree<'_>) -> Option<CountPlan> {
    in_batches(subtree, MAX_BATCHES).filter(|_| subtree.has_threads())
}
