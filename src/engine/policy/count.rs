//! Who counts the solutions below a prefix.
//!
//! An empty board goes by its size. Any other count goes to the engine with the least estimated
//! time: backtracking, exact cover or colours. A long count is *split* into the numbered units of a
//! [`Method`], which threads share, and between which it can be cancelled.
//!
//! Exact cover proves many positions dead early, which its estimate cannot foresee. So that engine
//! is often far quicker than it looks, and gets a short [`Trial`] before a large count is split. Only
//! the total of an empty board goes without.
//!
//! The choice for a whole problem also names the division of its shards, which must agree. So the
//! times here are those of one nominal machine, and no estimate reads a clock.

use super::search::Searcher;
use crate::engine::backtrack::Tree;
use crate::engine::method::{Method, Split};
use crate::engine::prefixes::{MAX_WHOLE_SIZE, ROWS_LEFT};
use crate::parallel::Cancelled;

/// The largest empty board on which halves is quicker than colours.
const MAX_HALVED_SIZE: usize = 17;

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

/// The most batches of prefixes that are asked for. More keep threads busy to the end, but fix more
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

/// A count that the solver has been asked for.
pub(crate) struct Question {
    /// The open rows below the prefix.
    pub(crate) rows: usize,
    /// Whether the prefix is empty and there is no limit, so that this is all of a caller's count.
    pub(crate) is_whole: bool,
    /// If the subtree has more solutions than this, the caller has no use for their number. `nth`
    /// sets it to the number that it has yet to skip.
    pub(crate) limit: Option<u128>,
    /// False only if the count is held to one thread, as a part of a larger count is. A stored count
    /// is planned with this true, however many threads then run it.
    pub(crate) has_threads: bool,
    /// Whether backtracking has been finding too few solutions for its work.
    pub(crate) cover_leads: bool,
}

/// What the engines foresee for one subtree. Each estimate takes time, so the policy asks only for
/// those that it needs.
pub(crate) trait Estimates {
    /// The textbook search, from `sample` nodes of each row. `None` if the board is too wide for
    /// backtracking, and so for colours.
    fn textbook(&mut self, sample: usize) -> Option<Tree>;

    /// The nodes of exact cover. `None` if the problem has too many squares for it.
    fn cover_nodes(&mut self) -> Result<Option<f64>, Cancelled>;

    /// The nanoseconds of a count by colour.
    fn colours_time(&self) -> f64;
}

/// How a subtree is counted.
pub(crate) struct Choice {
    /// How far exact cover tries first.
    pub(crate) trial: Option<Trial>,
    /// Who counts, unless the trial has done so.
    pub(crate) by: CountBy,
}

pub(crate) enum CountBy {
    /// One search, on the caller's thread.
    Search(Searcher),
    Split(Split),
}

/// Exact cover gives a count up after this many of its nodes, or past this many solutions.
pub(crate) struct Trial {
    pub(crate) work: Option<u64>,
    pub(crate) solutions: Option<u128>,
}

impl Trial {
    /// A trial of `work` nodes that ends early where solutions are common.
    pub(super) fn of(work: f64) -> Self {
        let work = work as u64;
        Self { work: Some(work), solutions: Some((work / NODES_PER_RARE_SOLUTION).into()) }
    }
}

/// Who counts the whole of an empty board of this size.
pub(crate) fn count_empty_board(size: usize) -> Choice {
    let by = if size <= MAX_WHOLE_SIZE {
        CountBy::Search(Searcher::Backtrack)
    } else if size <= MAX_HALVED_SIZE {
        CountBy::Split(Method::Halves.into())
    } else {
        CountBy::Split(Method::Colours.into())
    };
    Choice { trial: None, by }
}

/// The split for a count with no journal or shard, which need not agree with another build. An
/// unoptimised build replaces halves with colours, which is many times quicker there.
pub(crate) fn unstored(split: Split) -> Split {
    if split.method == Method::Halves && !cfg!(optimised) { Method::Colours.into() } else { split }
}

/// Who counts a subtree. `None` if it is likely to be past the question's limit, so that the caller
/// had better enter it. A question with no limit always gets a choice.
pub(crate) fn count_subtree(
    question: &Question,
    estimates: &mut impl Estimates,
) -> Result<Option<Choice>, Cancelled> {
    let is_past_limit =
        |solutions: f64| question.limit.is_some_and(|limit| solutions * MARGIN > limit as f64);
    if question.limit.is_some_and(|limit| limit < LEAST_COUNTED) {
        return Ok(None);
    }
    if !question.cover_leads
        && let Some(time) = estimates.textbook(ROUGH_SAMPLE).map(backtracking_time)
        && time <= SMALL_TIME
    {
        // The small counts within a larger job are many, and are not worth threads one by one.
        let is_shared = question.is_whole && question.has_threads;
        let batches = if is_shared { (time / LEAST_BATCH_TIME) as u64 } else { 1 };
        return Ok(Some(Choice {
            trial: None,
            by: question.in_batches(batches, Searcher::Backtrack),
        }));
    }

    let tree = estimates.textbook(FINE_SAMPLE);
    if tree.is_some_and(|tree| is_past_limit(tree.solutions)) {
        return Ok(None);
    }
    let Some(cover_nodes) = estimates.cover_nodes()? else {
        // No engine takes the problem. The textbook search does, given time.
        let by = question.on_any_threads(Searcher::Textbook);
        return Ok(question.limit.is_none().then_some(Choice { trial: None, by }));
    };
    // A sample can miss rare solutions altogether, and a count may then be in vain after all. So it
    // is risked only if it takes no longer than listing solutions up to the limit would.
    let listed_in_cover_time = cover_nodes / COVER_NODES_PER_LISTED;
    let listed_in_backtracking_time =
        tree.map_or(f64::INFINITY, |tree| tree.nodes / TEXTBOOK_NODES_PER_LISTED);
    if is_past_limit(listed_in_cover_time.min(listed_in_backtracking_time)) {
        return Ok(None);
    }
    Ok(Some(quickest(question, tree, cover_nodes * COVER_COST, estimates)))
}

/// The engine with the least estimated time, and the trial that goes before it.
fn quickest(
    question: &Question,
    tree: Option<Tree>,
    cover_time: f64,
    estimates: &impl Estimates,
) -> Choice {
    let trial_of = |time: f64| Some(Trial::of(time.min(MAX_TRIAL_TIME) / COVER_COST));
    if let Some(backtracking_time) = tree.map(backtracking_time) {
        let search_time = backtracking_time.min(cover_time);
        if search_time > SMALL_TIME
            && let colours_time = estimates.colours_time() * COLOURS_COST
            && colours_time < search_time
        {
            let by = CountBy::Split(Method::Colours.into());
            return Choice { trial: trial_of(colours_time * TRIAL_SHARE), by };
        }
        if backtracking_time < cover_time {
            // Backtracking cannot be cancelled, so it is split even on one thread. A batch takes half
            // the time of a small count, and so is seldom split again.
            let batches = (2.0 * backtracking_time / SMALL_TIME) as u64;
            let by = question.in_batches(batches, Searcher::Backtrack);
            return Choice { trial: trial_of(backtracking_time * TRIAL_SHARE), by };
        }
    }
    // Splitting makes more work for exact cover, so it gets the longest trial first.
    let by = question.on_any_threads(Searcher::Cover);
    let trial = if matches!(by, CountBy::Split(_)) { trial_of(MAX_TRIAL_TIME) } else { None };
    Choice { trial, by }
}

fn backtracking_time(tree: Tree) -> f64 {
    tree.nodes * BACKTRACK_COST
}

impl Question {
    /// Splits the count into this many batches of prefixes, for each of which the policy chooses
    /// anew. If that would not split it, `searcher` counts it whole.
    fn in_batches(&self, batches: u64, searcher: Searcher) -> CountBy {
        if batches > 1 && self.rows > ROWS_LEFT {
            CountBy::Split(Split { method: Method::Prefixes, batches: batches.min(MAX_BATCHES) })
        } else {
            CountBy::Search(searcher)
        }
    }

    /// Splits the count if there are threads to keep busy. Otherwise `searcher` counts it whole.
    fn on_any_threads(&self, searcher: Searcher) -> CountBy {
        self.in_batches(if self.has_threads { MAX_BATCHES } else { 1 }, searcher)
    }
}
