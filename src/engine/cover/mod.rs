//! The complete search for constrained problems, as exact cover.
//!
//! Every open row and column must be covered by one queen, and every diagonal by one at most. So
//! the search need not go row by row: it branches on whichever row or column is hardest to serve.
//!
//! ```text
//!        /\        few nodes, each worth some thought: is the position dead even in fractions
//!       /  \       (`relaxation`), and which line gives the smallest search (`plan`)?
//!      /____\
//!     /\ /\ /\     nearly all nodes, each as cheap as can be: thousands to one packed
//!    /__\__\__\    position (`endgame`)
//! ```
//!
//! Most problems need no thought at all, so the search starts in haste, taking the first square
//! of the shortest line. If that leads nowhere, it starts again with care.

mod endgame;
mod grid;
mod plan;
mod relaxation;
mod subtrees;

use endgame::Endgame;
use grid::{Cell, Grid};
use plan::Plan;
use relaxation::Relaxation;
pub(super) use subtrees::Subtrees;

use crate::board::Square;
use crate::lazy::pause;
use crate::rng::Rng;

/// The most squares that a search takes on. Each costs about 40 bytes.
pub(super) const MAX_SQUARES: usize = 1 << 20;

/// The work that is done in haste. More spares easy problems a restart, and delays hard ones.
const HASTY_WORK: u64 = 4000;

/// The size that endgames are steered toward. Smaller ones spend more of their time on packing,
/// and larger ones branch without thought where it would pay.
const ENDGAME_NODES: u64 = 8000;

/// An endgame that grows this large without a solution is dropped, and its position split.
const MAX_ENDGAME_NODES: u64 = 16 * ENDGAME_NODES;

/// The number of live squares at which endgames begin, until their sizes say better.
const FIRST_ENDGAME_SQUARES: usize = 200;

/// How many squares one endgame moves that number by. More adapts sooner, and wanders further.
const STEERING: usize = 2;

/// An estimate takes about one part in this many of the work that it foresees. More is rougher.
const ESTIMATE_SHARE: f64 = 512.0;

/// The most random descents in an estimate.
const MAX_DESCENTS: u32 = 256;

/// No search of this size ever ends, so an estimate need not tell larger ones apart.
const ENDLESS: f64 = 1e30;

/// A suspended search for every way to give each of some rows and columns a queen.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    /// For each queen on it, the branch without her is yet to be searched.
    grid: Grid,
    next: Task,
    /// A position with at most this many live squares is played as an endgame.
    endgame_squares: usize,
    relaxation: Relaxation,
    /// Whether it still branches without thought.
    hasty: bool,
    /// Whether any solution has been found. After that, starting again would repeat it.
    solved: bool,
    /// The time spent so far, counted in nodes of an endgame.
    work: u64,
}

/// What to do with the grid's position.
#[derive(Clone, Debug)]
enum Task {
    Branch,
    Relax,
    Play(Box<Endgame>),
    Backtrack,
}

impl Cover {
    /// The search for queens on `squares` that serve all `lines`, rows and columns, on a board of
    /// this size. Each square lies on one of those lines, and earlier squares are tried first.
    pub(crate) async fn new(size: usize, lines: [&[usize]; 2], squares: Vec<Square>) -> Self {
        Self {
            work: squares.len() as u64,
            grid: Grid::new(size, lines, squares).await,
            next: Task::Branch,
            endgame_squares: FIRST_ENDGAME_SQUARES,
            relaxation: Relaxation::default(),
            hasty: true,
            solved: false,
        }
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        let endgame = if let Task::Play(endgame) = &self.next { Some(endgame) } else { None };
        self.grid.queens(endgame.into_iter().flat_map(|endgame| endgame.queens()))
    }

    /// Knuth's estimate of the work of a new search: follow random paths through the shortest
    /// lines, and suppose that every node has as many children as the one on the path.
    fn estimate(self) -> f64 {
        let (mut grid, mut rng, mut nodes) = (self.grid, Rng::new(0), 0.0);
        for descents in (1..=MAX_DESCENTS).map(f64::from) {
            let mut breadth = 1.0;
            while let Some(line) = grid.needy_lines().min_by_key(|&line| grid.count(line))
                && grid.count(line) > 0
            {
                breadth *= f64::from(grid.count(line));
                nodes += breadth;
                if nodes > ENDLESS {
                    return ENDLESS;
                }
                let queen = grid.live_on(line).nth(rng.below(grid.count(line) as usize));
                grid.place(queen.expect("the line has so many squares"));
            }
            if descents > 3.0 && descents * self.work as f64 * ESTIMATE_SHARE >= nodes / descents {
                return nodes / descents;
            }
            while grid.lift().is_some() {}
        }
        nodes / f64::from(MAX_DESCENTS)
    }

    /// Runs to the next solution and says whether there was one, unless the work done in all passes
    /// `budget`. On the way it pauses every few passes over the squares, and may be dropped there.
    pub(crate) async fn advance(&mut self, budget: u64) -> Option<bool> {
        while self.work <= budget {
            self.next = match &mut self.next {
                Task::Branch if self.grid.needy_lines().next().is_none() => {
                    (self.next, self.solved) = (Task::Backtrack, true);
                    return Some(true);
                }
                Task::Branch => self.branch(),
                Task::Relax => match self.relaxation.step(&self.grid, &mut self.work) {
                    Some(true) => Task::Backtrack,
                    Some(false) => self.follow(Plan::careful(&self.grid, Some(&self.relaxation))),
                    None => Task::Relax,
                },
                Task::Play(endgame) => {
                    let before = endgame.nodes;
                    let (outcome, nodes) = (endgame.advance(), endgame.nodes);
                    self.work += nodes - before;
                    match outcome {
                        Some(true) => {
                            self.solved = true;
                            return Some(true);
                        }
                        Some(false) => self.finish_endgame(nodes),
                        None => self.drop_endgame(),
                    }
                }
                Task::Backtrack => match self.grid.lift() {
                    Some(queen) => self.go_on_without(queen),
                    None => return Some(false),
                },
            };
            pause().await;
        }
        None
    }

    /// Makes a forced move, or else thinks harder the more work hangs on the position.
    fn branch(&mut self) -> Task {
        let (grid, live) = (&self.grid, self.grid.live().len());
        self.work += live as u64 / 16;
        let short = grid.needy_lines().filter(|&line| grid.count(line) <= 1);
        if let Some(line) = short.min_by_key(|&line| grid.count(line)) {
            let forced = grid.live_on(line).next();
            return forced.map_or(Task::Backtrack, |queen| self.choose(queen));
        }
        if self.hasty {
            self.follow(Plan::hasty(grid))
        } else if live <= self.endgame_squares * 3 / 2 {
            self.work += live as u64;
            self.follow(Plan::careful(grid, None))
        } else {
            self.relaxation.start(grid);
            Task::Relax
        }
    }

    /// Starts an endgame, or places a queen.
    fn follow(&mut self, Plan { lines, queen }: Plan) -> Task {
        let budget = if self.hasty { HASTY_WORK } else { MAX_ENDGAME_NODES };
        if self.grid.live().len() <= self.endgame_squares
            && let Some(endgame) = Endgame::new(&self.grid, &lines, budget)
        {
            return Task::Play(Box::new(endgame));
        }
        self.choose(queen)
    }

    fn choose(&mut self, queen: Cell) -> Task {
        self.grid.place(queen);
        Task::Branch
    }

    fn go_on_without(&mut self, queen: Cell) -> Task {
        self.grid.rule_out(queen);
        if self.hasty && self.work >= HASTY_WORK { self.take_care() } else { Task::Branch }
    }

    /// Steers later endgames toward [`ENDGAME_NODES`].
    fn finish_endgame(&mut self, nodes: u64) -> Task {
        self.endgame_squares = match (nodes / ENDGAME_NODES).min(8) as usize {
            0 => self.endgame_squares + STEERING,
            excess => self.endgame_squares.saturating_sub(excess * STEERING),
        };
        Task::Backtrack
    }

    /// Goes back to a position that was too much for one endgame.
    fn drop_endgame(&mut self) -> Task {
        if self.hasty {
            return self.take_care();
        }
        self.endgame_squares = self.grid.live().len() * 9 / 10;
        Task::Branch
    }

    /// Ends the haste, and takes back its choices unless that would repeat a solution.
    fn take_care(&mut self) -> Task {
        self.hasty = false;
        while !self.solved && self.grid.lift().is_some() {}
        Task::Branch
    }
}
