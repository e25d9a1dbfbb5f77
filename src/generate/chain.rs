//! A Markov chain on the solutions of a problem, under which all are equally likely in the long run.
//!
//! One *step* lifts a queen. That frees a row and a column, which cross at a *hole*. Then it takes
//! *rounds* until every queen is back on the board. A round does two things:
//!
//! 1. It offers a few random squares of a hole's row and column. If a square is safe, the queen of its
//!    other line slides there, and so the hole moves.
//! 2. It puts a queen down in a hole, if that is safe. Now and then it lifts another queen instead.
//!
//! ```text
//! . Q . . .     . o . . .     . . . o .     . . . Q .
//! . . . . .     . . . . .     . . . . .     . . . . .
//! . . . Q .     . . . Q .     . Q . . .     . Q . . .
//!  before        lift          slide         put down
//! ```
//!
//! One hole is enough on a roomy board. On a tight board nearly every square is attacked, and queens
//! can slide only while several are lifted. A step that goes on for too long is taken back.
//!
//! The same moves in reverse order undo a step, and are just as likely. So the chance of going from
//! one solution to another equals the chance of going back, which keeps a uniform draw uniform, and
//! brings any other draw nearer to uniform.
//!
//! For that, the number of steps must be fixed in advance: to stop once the queens have moved would
//! favour the solutions that are easily reached. But a tight board needs a hundred times the work of
//! an empty one. So a *trial* first finds how many steps move nearly every queen a few times, and the
//! chain then takes as many steps again.

use crate::board::{Attacks, Square};
use crate::lazy::{in_slices, pause};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The offers in a round. More spend less time on choosing holes, and pass over more safe holes.
const OFFERS_PER_ROUND: usize = 16;

/// A step is taken back after this many rounds. More joins up the solutions of sparser boards, and
/// wastes more time on steps that cannot end.
const ROUNDS_PER_STEP: usize = 4096;

/// A *lap* of the trial ends when at most one queen in this many has yet to move. On a large empty
/// board, one lap leaves no bias that tests can see.
const UNMOVED_ONE_IN: usize = 6;

/// For the sake of small boards, the trial takes further laps, with about this many rows in all.
const EXTRA_LAP_ROWS: usize = 96;

/// Where queens can hardly move, the trial ends after this many rounds for each open row, and so many
/// more. An empty board takes two for each row.
const ROUNDS_PER_ROW: usize = 16;
const EXTRA_ROUNDS: usize = 1 << 17;

/// The trial looks at the queens after one step for this many open rows, and one step more.
const ROWS_PER_STEP: usize = 128;

/// The trial starts as if it had taken this many rounds, so that it lifts few further queens before
/// it knows how long a step is.
const PRIOR_ROUNDS: usize = 1024;

/// Stands for the queen of a line that has none.
const FREE: u32 = u32::MAX;

/// Walks from `solution` to another solution of `problem`, which hardly depends on the first unless
/// the trial runs out of rounds. It takes O(n) time and memory.
pub(super) async fn mix(problem: Problem, solution: Vec<usize>, rng: Rng) -> Vec<usize> {
    if problem.open_rows() == 0 {
        return solution;
    }
    let mut chain = Chain::new(problem, solution, rng).await;
    chain.trial().await;
    chain.walk(chain.steps).await;
    chain.placement()
}

/// A solution that the steps change in place.
struct Chain {
    problem: Problem,
    /// The column of the queen in each row, and the row of the queen in each column, or [`FREE`]. On
    /// a huge board every slide waits for one of these to come from memory, so they are kept small.
    column_in: Vec<u32>,
    row_in: Vec<u32>,
    /// The lines of all queens, and the excluded diagonals.
    attacks: Attacks,
    /// The number of rows with no given queen.
    open_rows: usize,
    /// The open rows and columns, unless no queen is given. Then no list needs to be read.
    listed: Option<OpenSquares>,
    /// The lines that have no queen. Each of these rows crosses each of these columns at a hole.
    free_rows: Vec<usize>,
    free_columns: Vec<usize>,
    /// The squares that have gained or lost a queen in the current step, in order.
    changed: Vec<Square>,
    /// One round in this many lifts a queen.
    rounds_per_lift: usize,
    /// The number of steps and of rounds so far.
    steps: usize,
    rounds: usize,
    rng: Rng,
}

impl Chain {
    /// The chain at `solution`. The problem must have an open row.
    async fn new(problem: Problem, solution: Vec<usize>, rng: Rng) -> Self {
        let size = problem.size();
        let open_rows = problem.open_rows();
        let listed =
            if open_rows < size { Some(OpenSquares::around(&problem, &[]).await) } else { None };
        let mut attacks = Attacks::new(size);
        problem.excluded().for_each(|diagonal| attacks.exclude(diagonal));
        let mut chain = Self {
            problem,
            column_in: vec![FREE; size],
            row_in: vec![FREE; size],
            attacks,
            open_rows,
            listed,
            free_rows: Vec::new(),
            free_columns: Vec::new(),
            changed: Vec::new(),
            rounds_per_lift: PRIOR_ROUNDS,
            steps: 0,
            rounds: 0,
            rng,
        };
        in_slices(size, |rows| {
            rows.for_each(|row| chain.set(Square { row, column: solution[row] }, true))
        })
        .await;
        chain
    }

    fn placement(&self) -> Vec<usize> {
        self.column_in.iter().map(|&column| column as usize).collect()
    }

    /// Takes steps until the queens have moved enough or seem stuck. Meanwhile it tunes the lifts to
    /// about one further queen a step: many more would seldom all be put down again.
    async fn trial(&mut self) {
        let max_rounds = ROUNDS_PER_ROW * self.open_rows + EXTRA_ROUNDS;
        for _ in 0..=EXTRA_LAP_ROWS / self.open_rows {
            let rows = (0..self.open_rows).map(|index| self.open_lines(index).row);
            let mut unmoved = Vec::from_iter(rows.map(|row| (row as u32, self.column_in[row])));
            while unmoved.len() > self.open_rows / UNMOVED_ONE_IN && self.rounds < max_rounds {
                self.walk(1 + self.open_rows / ROWS_PER_STEP).await;
                self.rounds_per_lift = 2 + (PRIOR_ROUNDS + self.rounds) / self.steps;
                unmoved.retain(|&(row, column)| self.column_in[row as usize] == column);
            }
        }
    }

    /// Takes so many steps.
    async fn walk(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step(ROUNDS_PER_STEP);
            pause().await;
        }
    }

    /// Goes from one solution to another, or stays if that takes more than `max_rounds`.
    fn step(&mut self, max_rounds: usize) {
        self.steps += 1;
        self.changed.clear();
        self.lift();
        for _ in 0..max_rounds {
            self.rounds += 1;
            self.offer_squares();
            if self.rng.below(self.rounds_per_lift) == 0 {
                self.lift();
            } else {
                self.put_down();
            }
            if self.free_rows.is_empty() {
                return;
            }
        }
        while let Some(square) = self.changed.pop() {
            self.set(square, self.column_in[square.row] == FREE);
        }
        self.free_rows.clear();
        self.free_columns.clear();
    }

    /// Lifts the queen of a random open row, if it has one.
    fn lift(&mut self) {
        let index = self.rng.below(self.open_rows);
        let row = self.open_lines(index).row;
        if self.column_in[row] != FREE {
            let column = self.column_in[row] as usize;
            self.change(Square { row, column }, false);
            self.free_rows.push(row);
            self.free_columns.push(column);
        }
    }

    /// Puts a queen in a random hole, if it is safe.
    fn put_down(&mut self) {
        let (hole, row_index, column_index) = self.random_hole();
        if self.has_room(hole) {
            self.change(hole, true);
            self.free_rows.swap_remove(row_index);
            self.free_columns.swap_remove(column_index);
        }
    }

    /// Makes the offers of one round around a random hole.
    fn offer_squares(&mut self) {
        let (mut hole, row_index, column_index) = self.random_hole();
        for _ in 0..OFFERS_PER_ROUND {
            let offered = self.random_square(hole);
            if self.has_room(offered) {
                hole = self.slide_to(offered, hole);
            }
        }
        self.free_rows[row_index] = hole.row;
        self.free_columns[column_index] = hole.column;
    }

    /// Slides a queen to `square`, which is in the hole's row or column, along the square's other
    /// line, unless that line is free too. Returns where the hole is then.
    #[inline]
    fn slide_to(&mut self, square: Square, hole: Square) -> Square {
        let (left, moved_hole) = if square.row == hole.row {
            let row = self.row_in[square.column] as usize;
            (Square { row, ..square }, Square { row, ..hole })
        } else {
            let column = self.column_in[square.row] as usize;
            (Square { column, ..square }, Square { column, ..hole })
        };
        if left.row.max(left.column) == FREE as usize {
            return hole;
        }
        self.change(left, false);
        self.change(square, true);
        moved_hole
    }

    /// A random hole, with the indices of its row and its column among the free lines.
    #[inline]
    fn random_hole(&mut self) -> (Square, usize, usize) {
        let row_index = self.rng.below(self.free_rows.len());
        let column_index = self.rng.below(self.free_columns.len());
        let hole =
            Square { row: self.free_rows[row_index], column: self.free_columns[column_index] };
        (hole, row_index, column_index)
    }

    /// A random square of the hole's row or column, whose other line is open too.
    #[inline]
    fn random_square(&mut self, hole: Square) -> Square {
        let choice = self.rng.below(2 * self.open_rows);
        let lines = self.open_lines(choice / 2);
        let in_column = Square { row: lines.row, column: hole.column };
        let in_row = Square { row: hole.row, column: lines.column };
        std::hint::select_unpredictable(choice.is_multiple_of(2), in_column, in_row)
    }

    /// As [`Self::set`], but the step can take it back.
    #[inline(always)]
    fn change(&mut self, square: Square, has_queen: bool) {
        self.set(square, has_queen);
        self.changed.push(square);
    }

    /// Puts a queen on a safe square, or lifts the queen who stands there.
    #[inline(always)]
    fn set(&mut self, square: Square, has_queen: bool) {
        self.attacks.toggle(square);
        self.column_in[square.row] = if has_queen { square.column as u32 } else { FREE };
        self.row_in[square.column] = if has_queen { square.row as u32 } else { FREE };
    }

    /// Whether `square` is not blocked, and both its diagonals are free.
    #[inline(always)]
    fn has_room(&self, square: Square) -> bool {
        self.attacks.has_free_diagonals(square) && !self.problem.is_blocked(square)
    }

    /// The open row and the open column that have this index.
    #[inline]
    fn open_lines(&self, index: usize) -> Square {
        let unlisted = Square { row: index, column: index };
        self.listed.as_ref().map_or(unlisted, |open| open.paired(index))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::Diagonal;
    use crate::lazy::finish;
    use crate::reference;

    #[test]
    fn the_chain_visits_every_solution_equally_often() {
        const VISITS: usize = 20;
        let problem = Problem::new(11).unwrap().queen(3, 0).unwrap().block(5, 6).unwrap();
        let problem = problem.exclude(Diagonal::Sum(18)).unwrap();
        let all = reference::by_backtracking(11).filter(|board| problem.check(board).is_ok());
        let all = all.collect_vec();

        let mut chain = finish(Chain::new(problem, all[0].clone(), Rng::new(1)));
        // Many steps then have several holes, and many are taken back.
        chain.rounds_per_lift = 4;
        let walk = |_| {
            (0..500).for_each(|_| chain.step(20));
            chain.placement()
        };
        let visits = (0..VISITS * all.len()).map(walk).counts();
        assert!(visits.keys().sorted().eq(&all));
        let squared_errors = visits.values().map(|visits| visits.abs_diff(VISITS).pow(2));
        let chi_squared = squared_errors.sum::<usize>() as f64 / VISITS as f64;
        let freedom = (all.len() - 1) as f64;
        assert!(chi_squared < freedom + 4.5 * (2.0 * freedom).sqrt(), "{chi_squared}, {freedom}");
    }

    #[test]
    #[ignore = "takes a minute"]
    fn a_chain_ten_times_as_long_gives_the_centre_the_same_share() {
        const QUEENS: usize = 2_000_000;
        for n in [100, 1000, 100_000] {
            let middle = n / 4..n - n / 4;
            let centre_share = |board: &[usize]| {
                let centre = board[middle.clone()].iter().filter(|column| middle.contains(column));
                centre.count() as f64 / QUEENS as f64
            };
            let problem = Problem::new(n).unwrap();
            let mut usual = 0.0;
            let mut long = 0.0;
            for (seed, board) in (0..).zip(problem.random(1).take(QUEENS / n)) {
                usual += centre_share(&board);
                // The draw has had two trials' worth of steps, and this adds eighteen.
                let mut chain = finish(Chain::new(problem.clone(), board, Rng::new(seed)));
                finish(chain.trial());
                finish(chain.walk(17 * chain.steps));
                long += centre_share(&chain.placement());
            }
            println!("n = {n}: {usual:.4} as drawn, and {long:.4} after ten times the steps");
            assert!((usual - long).abs() < 0.001);
        }
    }
}
