//! The complete search for constrained problems.

mod grid;

use grid::{Grid, Mark, SquareId};

use crate::board::Square;
use crate::problem::OpenSquares;

/// The most squares that a search takes on. Each costs about 80 bytes.
const MAX_SQUARES: usize = 1 << 20;

/// A suspended search for every way to give each of some rows and columns a queen.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    grid: Grid,
    /// The queens that were placed by choice. The branches without them are yet to be searched.
    choices: Vec<Choice>,
    /// One more than the number of times that each row and column has run out of squares.
    failures: Vec<f32>,
    /// The grid's present state has been dealt with, so the search must go on by backtracking.
    spent: bool,
    /// The work done so far, in branches.
    work: u64,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    before: Mark,
    queen: SquareId,
    /// How many squares her line had to choose from.
    options: u32,
}

/// A search ran out of its budget. It can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverBudget;

impl Cover {
    /// The search for queens on `squares` that serve all of `rows` and `columns`, on a board of
    /// this size. In each line, squares are tried in the order given.
    pub(crate) fn new(
        size: usize,
        rows: &[usize],
        columns: &[usize],
        squares: Vec<Square>,
    ) -> Self {
        let grid = Grid::new(size, rows, columns, squares);
        let failures = vec![1.0; grid.directions()[1].end];
        Self { grid, choices: Vec::new(), failures, spent: false, work: 0 }
    }

    /// The search for the completions of a position, unless it has too many open squares.
    pub(crate) fn completing(open: &OpenSquares) -> Option<Self> {
        let squares: Vec<_> = open.squares().take(MAX_SQUARES + 1).collect();
        (squares.len() <= MAX_SQUARES)
            .then(|| Self::new(open.size(), &open.rows, &open.columns, squares))
    }

    /// The queens of the solution that was just found.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.grid.queens()
    }

    /// How many leaves the search would have if all its branches were like the present one.
    pub(crate) fn breadth(&self) -> f64 {
        self.choices.iter().map(|choice| f64::from(choice.options)).product()
    }

    /// Runs to the next solution, and says whether there was one.
    pub(crate) fn advance(&mut self) -> bool {
        self.advance_within(u64::MAX) == Ok(true)
    }

    /// Like [`advance`](Self::advance), but stops once the work done in all has passed `budget`.
    pub(crate) fn advance_within(&mut self, budget: u64) -> Result<bool, OverBudget> {
        while self.work <= budget {
            self.work += 1;
            if self.spent {
                let Some(choice) = self.choices.pop() else { return Ok(false) };
                self.grid.undo(choice.before);
                self.grid.remove(choice.queen);
            }
            self.spent = true;
            if let Err(line) = self.grid.place_forced() {
                self.failures[line] += 1.0;
                continue;
            }
            let Some(line) = self.most_pressing_line() else { return Ok(true) };
            let queen = self.grid.live_on(line).next().expect("no line is out of squares");
            self.choices.push(Choice {
                before: self.grid.mark(),
                queen,
                options: self.grid.count(line),
            });
            self.grid.place(queen);
            self.spent = false;
        }
        Err(OverBudget)
    }

    fn most_pressing_line(&self) -> Option<usize> {
        let needy = (0..self.failures.len()).filter(|&line| self.grid.needs_queen(line));
        needy.min_by_key(|&line| (self.grid.count(line) as f32 / self.failures[line]).to_bits())
    }
}
