//! The complete search for constrained problems, as exact cover.
//!
//! Every open row and column must be covered by one queen, and every diagonal by one at most. So
//! the search need not go row by row. A row or column is *needy* until it has its queen, and a square
//! is *live* until a queen attacks it or it is ruled out. The search picks the needy line with the
//! least choice, and puts a queen on one of that line's live squares. When everything below that
//! choice has been searched, it lifts her, rules out her square, and picks a line again.
//!
//! How much thought a choice gets depends on how many squares are live.
//!
//! ```text
//!        /\        Many. There are few such nodes, so each is worth some thought. `lookahead` tries
//!       /  \       out queens in the `relaxation`, and rules out those that `prices` refute.
//!      /____\
//!     /\ /\ /\     Few. Nearly all nodes are here, so each must be cheap. The position is packed
//!    /__\__\__\    into vectors, and searched to the bottom as one `endgame`.
//! ```
//!
//! Where looking ahead refutes little, the endgames grow, and a quick `plan` serves just above them.
//!
//! Most problems need no thought at all. So a search starts *in haste*: it does not look ahead,
//! and takes the line with the fewest squares. If haste has used up its work, the search goes on
//! *with care*, and from the top again unless it has found a solution.
//!
//! *Work* stands in for time, so that a search does the same on every machine. One unit is one node
//! of an endgame, and every other step is charged about what it costs in such nodes.
//!
//! [`Restarting`] wraps this search in fresh starts, so that one bad choice cannot trap it on the way
//! to a first solution. [`Subtrees`] wraps that, and answers questions about prefixes.

mod endgame;
mod estimate;
mod grid;
mod lookahead;
mod plan;
mod prices;
mod relaxation;
mod restarts;
mod scaling;
mod subtrees;
#[cfg(test)]
mod tests;

use endgame::Endgame;
use grid::{Cell, Grid};
use lookahead::Lookahead;
use plan::Move;
pub(super) use restarts::Restarting;
pub(super) use subtrees::{Counted, Subtrees};

use crate::board::Square;
use crate::lazy::pause;
use crate::rng::Rng;

/// The work that a search does in haste. More spares easy problems a second start, and delays hard
/// problems.
const HASTY_WORK: u64 = 4000;

/// A pass over this many live squares, to place a queen or to lift her, is one unit of work.
const SQUARES_PER_WORK: u64 = 16;

/// The number of nodes that an endgame should have. Smaller endgames spend more of their time on
/// packing, and larger ones branch without thought where thought would pay.
const ENDGAME_NODES: u64 = 12_000;

/// The nodes that an endgame should have while looking ahead is effective, and so earns more of the search.
const SMALL_ENDGAME_NODES: u64 = 1500;

/// An endgame that has this many times the nodes that it should, and no solution, is dropped. The
/// search branches on its position instead.
const MAX_ENDGAME_EXCESS: u64 = 16;

/// The number of live squares at which endgames begin, until their sizes show a better number.
const FIRST_ENDGAME_SQUARES: usize = 200;

/// By how many squares one endgame that is too small or too large moves the start of endgames. More adapts
/// sooner, and wanders further.
const STEERING: usize = 2;

/// A suspended search for every way to give each of some rows and columns a queen.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    /// The position. For each of its queens, the branch without her is yet to be searched.
    grid: Grid,
    next: Task,
    /// A position with at most this many live squares is played as an endgame.
    endgame_squares: usize,
    lookahead: Lookahead,
    /// The amount of work at which haste ends. `None` once it has ended.
    haste: Option<u64>,
    /// The source of noise in the choice of squares, if there is to be any.
    random: Option<Rng>,
    /// Whether any solution has been found. After that, a second start would repeat the solution.
    is_solved: bool,
    /// The work done so far.
    work: u64,
}

/// Why a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It has found the next solution.
    Solution,
    /// It has proved that no solution is left.
    Exhausted,
    /// It has used up its budget of work.
    OutOfWork,
}

/// What to do next with the grid's position.
#[derive(Clone, Debug)]
enum Task {
    /// Place a queen, look ahead, or start an endgame.
    Branch,
    /// Search the rest of the position in an endgame.
    Play(Box<Endgame>),
    /// The position has no more solutions, so lift the latest queen.
    Backtrack,
}

impl Cover {
    /// The search for queens on `squares` that cover all of `rows` and `columns`, on a board of this
    /// size. Each square lies in one of `rows` and in one of `columns`. Where choices tie, the earlier
    /// line and the earlier square go first.
    pub(crate) async fn new(
        size: usize,
        rows: &[usize],
        columns: &[usize],
        squares: Vec<Square>,
    ) -> Self {
        Self::on(Grid::new(size, rows, columns, squares).await, HASTY_WORK, None)
    }

    /// The search of a grid that has no mark.
    fn on(mut grid: Grid, hasty_work: u64, mut random: Option<Rng>) -> Self {
        if let Some(rng) = &mut random {
            grid.shuffle(rng);
        }
        Self {
            // Setting up is work too. So on a large board, haste ends at the first dead end.
            work: grid.live().len() as u64,
            grid,
            next: Task::Branch,
            endgame_squares: FIRST_ENDGAME_SQUARES,
            lookahead: Lookahead::default(),
            haste: Some(hasty_work),
            random,
            is_solved: false,
        }
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.cells().map(|queen| self.grid.square(queen))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let endgame = if let Task::Play(endgame) = &self.next { Some(endgame) } else { None };
        self.grid.queens().chain(endgame.into_iter().flat_map(|endgame| endgame.queens()))
    }

    /// Runs to the next solution, or until the work since the search began is past `budget`.
    ///
    /// The future pauses after every few passes over the squares. It may be dropped at any pause,
    /// and the next call goes on from there.
    pub(crate) async fn advance(&mut self, budget: Option<u64>) -> Outcome {
        while budget.is_none_or(|budget| self.work <= budget) {
            let mut is_full = false;
            match &mut self.next {
                Task::Branch if self.grid.needy_lines().next().is_none() => {
                    is_full = true;
                    self.next = Task::Backtrack;
                }
                Task::Branch => self.next = self.branch(),
                Task::Play(endgame) => {
                    let before = endgame.nodes();
                    let outcome = endgame.advance();
                    let nodes = endgame.nodes();
                    self.work += nodes - before;
                    match outcome {
                        Outcome::Solution => is_full = true,
                        Outcome::Exhausted => self.next = self.finish_endgame(nodes),
                        Outcome::OutOfWork => self.next = self.drop_endgame(),
                    }
                }
                Task::Backtrack => match self.grid.go_back() {
                    Some(mark) => self.next = self.go_on_without(mark.queen),
                    None => return Outcome::Exhausted,
                },
            }
            // A solution that breaks the quota belongs to the other side of a split.
            if is_full && self.lookahead.quota().allows(self.grid.count_above(self.cells())) {
                self.is_solved = true;
                return Outcome::Solution;
            }
            pause().await;
        }
        Outcome::OutOfWork
    }

    /// Finds a forced move if there is one. Otherwise it chooses how much thought the position gets.
    fn think(&mut self) -> Move {
        let Self { grid, lookahead, random, work, .. } = self;
        if lookahead.is_busy() {
            return lookahead.go_on(grid, random.as_mut(), work);
        }
        let live = grid.live().len();
        *work += live as u64 / SQUARES_PER_WORK;
        if let Some(forced) = plan::forced(grid) {
            return forced;
        }
        let is_small = live <= self.endgame_squares && Endgame::fits(grid);
        // So near to the endgames, looking ahead costs more than it saves, unless it refutes many queens.
        let is_near = live <= self.endgame_squares * 3 / 2;
        if self.haste.is_some() {
            plan::hasty(grid, is_small, random.as_mut())
        } else if is_near && !lookahead.is_effective() || is_small && !lookahead.has_prices() {
            *work += live as u64;
            lookahead.pass();
            plan::by_impact(grid, is_small)
        } else {
            lookahead.advise(grid, is_small, random.as_mut(), work)
        }
    }

    /// Makes the move that [`Self::think`] finds.
    fn branch(&mut self) -> Task {
        match self.think() {
            Move::Wait => Task::Branch,
            Move::GiveUp => Task::Backtrack,
            Move::Place(queen) => {
                self.lookahead.enter(&self.grid, queen);
                self.grid.mark(Some(queen));
                Task::Branch
            }
            Move::Finish(lines) => {
                let careful = MAX_ENDGAME_EXCESS * self.endgame_nodes();
                let max_nodes = if self.haste.is_some() { HASTY_WORK } else { careful };
                Task::Play(Box::new(Endgame::new(&self.grid, &lines, max_nodes)))
            }
        }
    }

    /// Goes on to the branch in which the square of a `queen` who was just lifted stays empty.
    fn go_on_without(&mut self, queen: Option<Cell>) -> Task {
        self.lookahead.leave();
        if let Some(queen) = queen {
            self.grid.rule_out(|cell| cell.id == queen.id);
        }
        if self.haste.is_some_and(|end| self.work >= end) { self.end_haste() } else { Task::Branch }
    }

    /// The number of nodes that an endgame should have.
    fn endgame_nodes(&self) -> u64 {
        if self.lookahead.is_effective() { SMALL_ENDGAME_NODES } else { ENDGAME_NODES }
    }

    /// Leaves an endgame that took so many `nodes`, and steers later ones toward the size they should have.
    fn finish_endgame(&mut self, nodes: u64) -> Task {
        // The cap keeps one outlier from shrinking the endgames to nothing.
        let excess = (nodes / self.endgame_nodes()).min(8) as usize;
        if excess == 0 {
            self.endgame_squares += STEERING;
        } else {
            self.endgame_squares = self.endgame_squares.saturating_sub(excess * STEERING);
        }
        Task::Backtrack
    }

    /// Gives up an endgame that has grown too large. In haste, that shows the problem to be hard.
    /// With care, the same position is taken up again, and endgames begin further down.
    fn drop_endgame(&mut self) -> Task {
        if self.haste.is_some() {
            return self.end_haste();
        }
        self.endgame_squares = self.grid.live().len() * 9 / 10;
        Task::Branch
    }

    /// Goes on with care. The hasty queens are lifted, unless that would repeat a solution. Squares
    /// that were ruled out with no queen on the grid stay ruled out.
    fn end_haste(&mut self) -> Task {
        self.haste = None;
        if !self.is_solved {
            self.grid.clear();
            self.lookahead = Lookahead::default();
        }
        Task::Branch
    }
}
