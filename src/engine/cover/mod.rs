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
//!        /\        Many. There are few such nodes, so each is worth some thought. `relaxation` may
//!       /  \       prove the position dead, and `plan` picks the line with the smallest search.
//!      /____\
//!     /\ /\ /\     Few. Nearly all nodes are here, so each must be cheap. The position is packed
//!    /__\__\__\    into vectors, and searched to the bottom as one `endgame`.
//! ```
//!
//! Most problems need no thought at all. So a search starts *in haste*: it skips the relaxation,
//! and takes the line with the fewest squares. If haste has used up its work, the search goes on
//! *with care*, and from the top again unless it has found a solution.
//!
//! *Work* stands in for time, so that a search does the same on every machine. One unit is one node
//! of an endgame, and every other step is charged about what it costs in such nodes.
//!
//! Two wrappers use this search. [`Subtrees`] answers questions about prefixes, and [`Restarting`]
//! tries fresh starts until there is a first solution, so that one bad choice cannot trap the search.

mod endgame;
mod estimate;
mod grid;
mod plan;
mod relaxation;
mod restarts;
mod subtrees;

use endgame::Endgame;
use grid::{Cell, Grid};
use plan::{Plan, SquareOrder};
use relaxation::{Relaxation, Verdict};
pub(super) use restarts::Restarting;
pub(super) use subtrees::{Counted, Subtrees};

use crate::board::Square;
use crate::lazy::pause;

/// The work that a search does in haste. More spares easy problems a second start, and delays hard
/// problems.
const HASTY_WORK: u64 = 4000;

/// A pass over this many live squares, to place a queen or to lift her, is one unit of work.
const SQUARES_PER_WORK: u64 = 16;

/// The number of nodes that an endgame should have. Smaller endgames spend more of their time on
/// packing, and larger ones branch without thought where thought would pay.
const ENDGAME_NODES: u64 = 8000;

/// An endgame that has this many nodes and no solution is dropped, and the search branches on its
/// position instead.
const MAX_ENDGAME_NODES: u64 = 16 * ENDGAME_NODES;

/// The number of live squares at which endgames begin, until their sizes show a better number.
const FIRST_ENDGAME_SQUARES: usize = 200;

/// By how many squares one endgame that is too small or too large moves that number. More adapts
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
    relaxation: Relaxation,
    /// The amount of work at which haste ends. `None` once it has ended.
    haste: Option<u64>,
    /// Which square of a line is tried first in haste. With care, that is the square which the plan
    /// finds likeliest, unless this order is random.
    square_order: SquareOrder,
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
    /// Place a queen, or start one of the next two tasks.
    Branch,
    /// Take another step of the relaxation.
    Relax,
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
        Self {
            // Setting up is work too. So on a large board, haste ends at the first dead end.
            work: squares.len() as u64,
            grid: Grid::new(size, rows, columns, squares).await,
            next: Task::Branch,
            endgame_squares: FIRST_ENDGAME_SQUARES,
            relaxation: Relaxation::default(),
            haste: Some(HASTY_WORK),
            square_order: SquareOrder::Earliest,
            is_solved: false,
        }
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        let endgame = if let Task::Play(endgame) = &self.next { Some(endgame) } else { None };
        let in_endgame = endgame.into_iter().flat_map(|endgame| endgame.queens());
        self.grid.queens().chain(in_endgame).map(|queen| self.grid.square(queen))
    }

    /// Runs to the next solution, or until the work since the search began is past `budget`.
    ///
    /// The future pauses after every few passes over the squares. It may be dropped at any pause,
    /// and the next call goes on from there.
    pub(crate) async fn advance(&mut self, budget: Option<u64>) -> Outcome {
        while budget.is_none_or(|budget| self.work <= budget) {
            self.next = match &mut self.next {
                Task::Branch if self.grid.needy_lines().next().is_none() => {
                    self.next = Task::Backtrack;
                    self.is_solved = true;
                    return Outcome::Solution;
                }
                Task::Branch => self.branch(),
                Task::Relax => self.relax(),
                Task::Play(endgame) => {
                    let before = endgame.nodes();
                    let outcome = endgame.advance();
                    let nodes = endgame.nodes();
                    self.work += nodes - before;
                    match outcome {
                        Outcome::Solution => {
                            self.is_solved = true;
                            return Outcome::Solution;
                        }
                        Outcome::Exhausted => self.finish_endgame(nodes),
                        Outcome::OutOfWork => self.drop_endgame(),
                    }
                }
                Task::Backtrack => match self.grid.lift() {
                    Some(queen) => self.go_on_without(queen),
                    None => return Outcome::Exhausted,
                },
            };
            pause().await;
        }
        Outcome::OutOfWork
    }

    /// Makes a forced move if there is one. Otherwise it chooses how much thought the position gets.
    fn branch(&mut self) -> Task {
        let grid = &self.grid;
        let live = grid.live().len();
        self.work += live as u64 / SQUARES_PER_WORK;

        let without_choice = grid.needy_lines().filter(|&line| grid.count(line) <= 1);
        if let Some(line) = without_choice.min_by_key(|&line| grid.count(line)) {
            let only_square = grid.live_on(line).next();
            return only_square.map_or(Task::Backtrack, |queen| self.place(queen));
        }

        if self.haste.is_some() {
            let plan = Plan::hasty(grid, &mut self.square_order);
            self.follow(plan)
        } else if live <= self.endgame_squares * 3 / 2 {
            // So near to the endgames, the relaxation would cost more than it saves.
            self.work += live as u64;
            self.follow(Plan::careful(grid, None))
        } else {
            self.relaxation.start(grid);
            Task::Relax
        }
    }

    /// Takes one step of the relaxation, and acts on its verdict once it has one.
    fn relax(&mut self) -> Task {
        match self.relaxation.step(&self.grid, &mut self.work) {
            None => Task::Relax,
            Some(Verdict::Dead) => Task::Backtrack,
            Some(Verdict::Possible) => {
                let mut plan = Plan::careful(&self.grid, Some(&self.relaxation));
                if let SquareOrder::Random(rng) = &mut self.square_order {
                    plan.queen = self.relaxation.draw(&self.grid, plan.lines[0], rng);
                }
                self.follow(plan)
            }
        }
    }

    /// Starts an endgame if the position is small enough, and otherwise places the plan's queen.
    fn follow(&mut self, plan: Plan) -> Task {
        let max_nodes = if self.haste.is_some() { HASTY_WORK } else { MAX_ENDGAME_NODES };
        if self.grid.live().len() <= self.endgame_squares
            && let Some(endgame) = Endgame::new(&self.grid, &plan.lines, max_nodes)
        {
            return Task::Play(Box::new(endgame));
        }
        self.place(plan.queen)
    }

    fn place(&mut self, queen: Cell) -> Task {
        self.grid.place(queen);
        Task::Branch
    }

    /// Goes on to the branch in which the square of a queen who was just lifted stays empty.
    fn go_on_without(&mut self, queen: Cell) -> Task {
        self.grid.rule_out(queen);
        if self.haste.is_some_and(|end| self.work >= end) { self.end_haste() } else { Task::Branch }
    }

    /// Leaves an endgame that took so many `nodes`, and steers later ones toward [`ENDGAME_NODES`].
    fn finish_endgame(&mut self, nodes: u64) -> Task {
        // The cap keeps one outlier from shrinking the endgames to nothing.
        let excess = (nodes / ENDGAME_NODES).min(8) as usize;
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
            self.grid.lift_all();
        }
        Task::Branch
    }
}
