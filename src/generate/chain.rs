//! A Markov chain on the solutions of a problem, under which all are equally likely in the long run.
//!
//! One *step* lifts a queen. That frees a row and a column, which cross at the *hole*. Then random
//! squares of those two lines are offered, one at a time. If a square is safe, the queen of its
//! other line slides there, and so the hole moves. The step ends as soon as the hole is safe, and
//! the lifted queen is put down in it.
//!
//! ```text
//! . Q . . .     . o . . .     . . . o .     . . . Q .
//! . . . . .     . . . . .     . . . . .     . . . . .
//! . . . Q .     . . . Q .     . Q . . .     . Q . . .
//!  before        lift          slide         put down
//! ```
//!
//! If the first offer is refused, the step ends at once, with nothing changed. A step that goes on
//! for too long is taken back.
//!
//! The same slides in reverse order undo a step, and are just as likely. So the chance of going from
//! one solution to another equals the chance of going back, which keeps a uniform draw uniform, and
//! brings any other draw nearer to uniform.
//!
//! For that, the number of steps must be fixed in advance: to stop after a number of slides would
//! favour the solutions that long steps lead to. But a half-blocked board needs forty times the steps
//! of an empty one. So a *trial* first finds how many steps move each queen a few times, and the
//! chain then takes as many steps again.

use crate::board::{Attacks, Square};
use crate::lazy::{in_slices, pause};
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The trial ends after this many slides for each open row, and so many more for the sake of small
/// boards. On a large empty board, one slide for each row already leaves no bias that tests can see.
const SLIDES_PER_ROW: u64 = 2;
const EXTRA_SLIDES: u64 = 1024;

/// Where queens can hardly move, the trial ends after this many offers for each open row, and so many
/// more. On an empty board, one offer in ten is taken.
const OFFERS_PER_ROW: u64 = 256;
const EXTRA_OFFERS: u64 = 1 << 19;

/// A step is taken back after this many offers. With few open rows, solutions lie further apart, so
/// there a step may make a row's share of [`EXTRA_OFFERS`]. More joins up the solutions of sparser
/// boards, and wastes more time on steps that cannot end.
const OFFERS_PER_STEP: u64 = 1024;

/// The steps between two pauses.
const STEPS_PER_PAUSE: u64 = 256;

/// Walks from `solution` to another solution of `problem`, which hardly depends on the first if most
/// squares are open. It takes O(n) time and memory.
pub(super) async fn mix(problem: Problem, solution: Vec<usize>, rng: Rng) -> Vec<usize> {
    if problem.open_rows() == 0 {
        return solution;
    }
    let mut chain = Chain::new(problem, solution, rng).await;
    let steps = chain.trial().await;
    chain.walk(steps).await;
    chain.column_in.into_iter().map(|column| column as usize).collect()
}

/// A solution that the steps change in place.
struct Chain {
    problem: Problem,
    /// The column of the queen in each row, and the row of the queen in each column. On a huge board
    /// every slide waits for one of these to come from memory, so they are kept small.
    column_in: Vec<u32>,
    row_in: Vec<u32>,
    /// The lines of all queens, and the excluded diagonals.
    attacks: Attacks,
    /// The number of rows with no given queen.
    open_rows: usize,
    /// The open rows and columns, unless no queen is given. Then no list needs to be read.
    listed: Option<OpenSquares>,
    /// The index of the open row whose queen is lifted next.
    next: usize,
    /// The squares that queens have left in the current step, in order. A slide straight back takes
    /// its square off this list again.
    left: Vec<Square>,
    /// The most offers in one step.
    max_offers: u64,
    /// The number of offers so far, and of slides that have lasted to the end of their step.
    offers: u64,
    slides: u64,
    rng: Rng,
}

impl Chain {
    /// The chain at `solution`. The problem must have an open row.
    async fn new(problem: Problem, solution: Vec<usize>, mut rng: Rng) -> Self {
        let size = problem.size();
        let open_rows = problem.open_rows();
        let listed =
            if open_rows < size { Some(OpenSquares::around(&problem, &[]).await) } else { None };
        let mut attacks = Attacks::new(size);
        problem.excluded().for_each(|diagonal| attacks.exclude(diagonal));
        let mut chain = Self {
            problem,
            column_in: vec![0; size],
            row_in: vec![0; size],
            attacks,
            open_rows,
            listed,
            next: rng.below(open_rows),
            left: Vec::new(),
            max_offers: OFFERS_PER_STEP.max(EXTRA_OFFERS / open_rows as u64),
            offers: 0,
            slides: 0,
            rng,
        };
        in_slices(size, |rows| {
            rows.for_each(|row| chain.put(Square { row, column: solution[row] }))
        })
        .await;
        chain
    }

    /// Takes steps until the queens have moved enough or seem stuck, and says how many that was.
    async fn trial(&mut self) -> u64 {
        let rows = self.open_rows as u64;
        let mut steps = 0;
        while self.slides < SLIDES_PER_ROW * rows + EXTRA_SLIDES
            && self.offers < OFFERS_PER_ROW * rows + EXTRA_OFFERS
        {
            self.walk(STEPS_PER_PAUSE).await;
            steps += STEPS_PER_PAUSE;
        }
        steps
    }

    /// Takes so many steps.
    async fn walk(&mut self, steps: u64) {
        for step in 1..=steps {
            self.step();
            if step.is_multiple_of(STEPS_PER_PAUSE) {
                pause().await;
            }
        }
    }

    /// Lifts a queen, slides other queens, and puts her down again.
    ///
    /// The next step lifts the queen in the next open row below her. That spares a random look into
    /// memory, and is as fair as a random row: every row follows exactly one other row.
    fn step(&mut self) {
        let row = self.open_lines(self.next).row;
        let hole = Square { row, column: self.column_in[row] as usize };
        // She shares no diagonal with the other squares of her row and column, so the first offer can
        // be made before she is lifted.
        let first = self.offer(hole);
        if self.has_room(first) {
            self.attacks.toggle(hole);
            let end = self.slide_to_safe_hole(first, hole);
            self.put(end);
            self.next = self.index_of(end.row);
        }
        self.next = if self.next + 1 == self.open_rows { 0 } else { self.next + 1 };
    }

    /// Slides a queen to `square`, and then more queens until the hole is safe. Returns that hole. If
    /// the offers run out, it slides all the queens back, and so returns the same `hole`.
    fn slide_to_safe_hole(&mut self, mut square: Square, mut hole: Square) -> Square {
        let last_offer = self.offers + self.max_offers;
        self.left.clear();
        loop {
            let left = self.slide(square, &mut hole);
            if self.left.pop_if(|latest| *latest == square).is_none() {
                self.left.push(left);
            }
            if self.has_room(hole) {
                self.slides += self.left.len() as u64;
                return hole;
            }
            square = loop {
                if self.offers == last_offer {
                    while let Some(left) = self.left.pop() {
                        self.slide(left, &mut hole);
                    }
                    return hole;
                }
                let offered = self.offer(hole);
                if self.has_room(offered) {
                    break offered;
                }
            };
        }
    }

    /// A random square of the hole's row or column, whose other line is open too.
    #[inline]
    fn offer(&mut self, hole: Square) -> Square {
        self.offers += 1;
        let choice = self.rng.below(2 * self.open_rows);
        let lines = self.open_lines(choice / 2);
        let in_column = Square { row: lines.row, column: hole.column };
        let in_row = Square { row: hole.row, column: lines.column };
        std::hint::select_unpredictable(choice.is_multiple_of(2), in_column, in_row)
    }

    /// Slides a queen to `square`, which is in the hole's row or column, along the square's other
    /// line. Moves the hole, and returns the square that she has left.
    #[inline]
    fn slide(&mut self, square: Square, hole: &mut Square) -> Square {
        let left = if square.row == hole.row {
            hole.row = self.row_in[square.column] as usize;
            Square { row: hole.row, column: square.column }
        } else {
            hole.column = self.column_in[square.row] as usize;
            Square { row: square.row, column: hole.column }
        };
        self.attacks.toggle(left);
        self.put(square);
        left
    }

    #[inline]
    fn put(&mut self, queen: Square) {
        self.attacks.toggle(queen);
        self.column_in[queen.row] = queen.column as u32;
        self.row_in[queen.column] = queen.row as u32;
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

    /// The index of an open row.
    fn index_of(&self, row: usize) -> usize {
        self.listed.as_ref().map_or(row, |open| open.rows.partition_point(|&above| above < row))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::Diagonal;
    use crate::lazy::finish;
    use crate::reference;

    fn placement(chain: &Chain) -> Vec<usize> {
        chain.column_in.iter().map(|&column| column as usize).collect()
    }

    #[test]
    fn the_chain_visits_every_solution_equally_often() {
        const VISITS: usize = 20;
        let problem = Problem::new(11).unwrap().queen(3, 0).unwrap().block(5, 6).unwrap();
        let problem = problem.exclude(Diagonal::Sum(18)).unwrap();
        let all = reference::by_backtracking(11).filter(|board| problem.check(board).is_ok());
        let all = all.collect_vec();

        let mut chain = finish(Chain::new(problem, all[0].clone(), Rng::new(1)));
        let walk = |_| {
            finish(chain.walk(2000));
            placement(&chain)
        };
        let visits = (0..VISITS * all.len()).map(walk).counts();
        assert!(visits.keys().sorted().eq(&all));
        let squared_errors = visits.values().map(|visits| visits.abs_diff(VISITS).pow(2));
        let chi_squared = squared_errors.sum::<usize>() as f64 / VISITS as f64;
        let freedom = (all.len() - 1) as f64;
        assert!(chi_squared < freedom + 4.5 * (2.0 * freedom).sqrt(), "{chi_squared}, {freedom}");
    }

    #[test]
    fn a_step_that_runs_out_of_offers_changes_nothing() {
        let problem = Problem::new(30).unwrap();
        let start = problem.any_order().next().unwrap();
        let mut chain = finish(Chain::new(problem.clone(), start, Rng::new(1)));
        chain.max_offers = 20;
        let mut taken_back = 0;
        for _ in 0..2000 {
            let before = placement(&chain);
            let offers = chain.offers;
            let slides = chain.slides;
            chain.step();
            problem.check(&placement(&chain)).unwrap();
            if chain.offers - offers > 20 && chain.slides == slides {
                taken_back += 1;
                assert_eq!(placement(&chain), before);
            }
        }
        assert!(taken_back > 50, "only {taken_back} steps were taken back");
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
                let steps = finish(chain.trial());
                finish(chain.walk(17 * steps));
                long += centre_share(&placement(&chain));
            }
            println!("n = {n}: {usual:.4} as drawn, and {long:.4} after ten times the steps");
            assert!((usual - long).abs() < 0.001);
        }
    }
}
