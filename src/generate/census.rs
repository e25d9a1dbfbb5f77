//! Counts a problem's solutions, if that is quick.
//!
//! "Quick" is judged in steps of search and never by a clock, so that a seed gives the same boards
//! on every machine.

use fastrand::Rng;

use crate::Problem;
use crate::engine::cover::Cover;
use crate::engine::local::below;
use crate::kernel::MAX_WIDTH;
use crate::parallel::Effort;
use crate::problem::OpenSquares;

/// A board of at most this size is quick to count, whatever its constraints.
const ALWAYS_QUICK_SIZE: usize = 16;

/// Past this many open rows, no count is tried: even setting one up is slow next to a board.
const NEVER_QUICK_ROWS: usize = 256;

/// The largest search that the kernel does quickly. The empty board has 1.1 billion nodes at n = 16,
/// and 8 billion at n = 17.
const MAX_NODES: f64 = 2e9;

/// How many random descents estimate that search. More put the line more sharply.
const DESCENTS: u32 = 256;

/// The work that the exact-cover search may spend on a count: about as long as `MAX_NODES` take.
const COVER_BUDGET: u64 = 1 << 25;

/// An exact-cover search that looks larger than this from its first solution is given up at once.
/// One path is a rough guide, so this is far past the budget.
const HOPELESS_BREADTH: f64 = 1e11;

/// The number of a problem's solutions, and the quick way to reach any one of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Census {
    pub(super) total: u64,
    order: Order,
}

#[derive(Clone, Copy, Debug)]
enum Order {
    Lexicographic,
    Any,
}

impl Census {
    /// `None` if counting is slow.
    pub(super) fn take(problem: &Problem) -> Option<Self> {
        let by_rows = || Some(Self { total: problem.count() as u64, order: Order::Lexicographic });
        if problem.size() <= ALWAYS_QUICK_SIZE {
            return by_rows();
        }
        if problem.open_rows() > NEVER_QUICK_ROWS || !problem.is_constrained() {
            return None;
        }
        if problem.lacks_diagonals() {
            return Some(Self { total: 0, order: Order::Any });
        }
        let mut open = OpenSquares::new(problem);
        if problem.size() <= MAX_WIDTH && estimate_nodes(&mut open) <= MAX_NODES {
            return by_rows();
        }
        Some(Self { total: count_by_cover(Cover::completing(&open)?)?, order: Order::Any })
    }

    /// The solutions, in the order in which `nth` is quick.
    pub(super) fn solutions(self, problem: &Problem) -> Box<dyn Iterator<Item = Vec<usize>>> {
        match self.order {
            Order::Lexicographic => Box::new(problem.solutions()),
            Order::Any => Box::new(problem.any_order()),
        }
    }
}

/// Knuth's estimate of the row-by-row search: follow random paths, and suppose that every node
/// of a row has as many children as the one on the path.
fn estimate_nodes(open: &mut OpenSquares) -> f64 {
    let mut rng = Rng::with_seed(0);
    let (mut nodes, mut path, mut safe) = (0.0, Vec::new(), Vec::new());
    for _ in 0..DESCENTS {
        let mut breadth = 1.0;
        for depth in 0..open.rows.len() {
            safe.clear();
            safe.extend(open.squares_in_row(open.rows[depth]));
            if safe.is_empty() {
                break;
            }
            breadth *= safe.len() as f64;
            nodes += breadth;
            if nodes > MAX_NODES * f64::from(DESCENTS) {
                break;
            }
            let queen = safe[below(safe.len(), &mut rng)];
            open.attacks.toggle(queen);
            path.push(queen);
        }
        path.drain(..).for_each(|queen| open.attacks.toggle(queen));
    }
    nodes / f64::from(DESCENTS)
}

fn count_by_cover(mut cover: Cover) -> Option<u64> {
    if !cover.advance_within(COVER_BUDGET, Effort::FULL).ok()? {
        return Some(0);
    }
    if cover.breadth() > HOPELESS_BREADTH {
        return None;
    }
    Some(1 + cover.count_within(COVER_BUDGET)?)
}
