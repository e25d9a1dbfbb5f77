//! The squares that can still take a queen, and the lines that cross them.

use std::ops::Range;

use crate::board::Square;

/// A square, as the lines through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The square's place in the list that the grid was made from.
    pub(super) id: u32,
    lines: [u32; 4],
}

impl Cell {
    /// The numbers of its row, column, sum and difference.
    #[inline]
    pub(super) fn lines(self) -> [usize; 4] {
        self.lines.map(|line| line as usize)
    }

    #[inline]
    fn shares_a_line(self, other: Self) -> bool {
        (0..4).fold(false, |shares, at| shares | (self.lines[at] == other.lines[at]))
    }
}

/// A set of squares that shrinks as queens are placed, and grows back as they are lifted.
///
/// Only the lines that matter get a number, so memory is linear in the number of squares.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    size: usize,
    squares: Vec<Square>,
    /// The rows and the columns that need a queen, until they have numbers.
    unnumbered: [Vec<usize>; 2],
    /// The first `live` of these can take a queen. The rest follow with the latest to die first,
    /// so that raising `live` brings them back.
    cells: Vec<Cell>,
    live: usize,
    queens: Vec<Cell>,
    /// The numbers of the rows, the columns, the sums and the differences.
    directions: Vec<Range<usize>>,
    /// The lines that must get a queen, unless they have one. The others may.
    required: Vec<usize>,
    /// Whether each line is required, and has no queen yet.
    needy: Vec<bool>,
    /// The number of live squares on each line.
    counts: Vec<u32>,
}

/// A state of a [`Grid`] to return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    live: usize,
    queens: usize,
}

impl Grid {
    /// Each of `rows` and `columns` needs a queen on one of `squares`, on a board of this size.
    /// The grid is of no use until its lines have numbers.
    pub(super) fn new(
        size: usize,
        rows: Vec<usize>,
        columns: Vec<usize>,
        squares: Vec<Square>,
    ) -> Self {
        let (live, queens, unnumbered) =
            (squares.len(), Vec::with_capacity(rows.len()), [rows, columns]);
        let (cells, directions, required, needy, counts) = Default::default();
        Self { size, squares, unnumbered, cells, live, queens, directions, required, needy, counts }
    }

    /// Numbers the lines of one more direction, and says whether any direction is left.
    pub(super) fn number_lines(&mut self) -> bool {
        let (direction, first) = (self.directions.len(), self.needy.len());
        let required = self.unnumbered.get_mut(direction).map(std::mem::take).unwrap_or_default();
        self.required.extend(first..first + required.len());
        let ids = self.cells.len() as u32..self.squares.len() as u32;
        self.cells.extend(ids.map(|id| Cell { id, lines: [0; 4] }));
        let mut numbers = vec![0; 2 * self.size];
        // Lines are numbered as they are met. The table holds one more, so that 0 is "not yet".
        let mut lines = first as u32;
        let mut number = |line: usize| {
            if numbers[line] == 0 {
                lines += 1;
                numbers[line] = lines;
            }
            numbers[line] - 1
        };
        required.iter().for_each(|&line| _ = number(line));
        for (cell, &Square { row, column }) in self.cells.iter_mut().zip(&self.squares) {
            cell.lines[direction] =
                number([row, column, row + column, self.size + row - column][direction]);
        }
        self.needy.extend((first..lines as usize).map(|line| line < first + required.len()));
        self.counts.resize(self.needy.len(), 0);
        self.cells.iter().for_each(|cell| self.counts[cell.lines[direction] as usize] += 1);
        self.directions.push(first..self.needy.len());
        self.directions.len() < 4
    }

    pub(super) fn square(&self, cell: Cell) -> Square {
        self.squares[cell.id as usize]
    }

    /// The squares that can take a queen.
    pub(super) fn live(&self) -> &[Cell] {
        &self.cells[..self.live]
    }

    /// The live squares of a row or column.
    pub(super) fn live_on(&self, line: usize) -> impl Iterator<Item = Cell> + '_ {
        self.live().iter().copied().filter(move |cell| cell.lines()[..2].contains(&line))
    }

    /// The queens that have been placed.
    pub(super) fn queens(&self) -> &[Cell] {
        &self.queens
    }

    /// The numbers of the rows, the columns, the sums and the differences.
    pub(super) fn directions(&self) -> &[Range<usize>] {
        &self.directions
    }

    /// How many lines have a number.
    pub(super) fn line_count(&self) -> usize {
        self.needy.len()
    }

    /// The rows and columns that have yet to get the queen they need.
    pub(super) fn needy_lines(&self) -> impl Iterator<Item = usize> + '_ {
        self.required.iter().copied().filter(|&line| self.needy[line])
    }

    pub(super) fn is_needy(&self, line: usize) -> bool {
        self.needy[line]
    }

    /// The number of live squares on `line`.
    pub(super) fn count(&self, line: usize) -> u32 {
        self.counts[line]
    }

    /// Puts a queen on a live square, which kills it and all that she attacks.
    pub(super) fn place(&mut self, queen: Cell) {
        self.queens.push(queen);
        queen.lines().into_iter().for_each(|line| self.needy[line] = false);
        self.kill(|cell| cell.shares_a_line(queen));
    }

    /// Kills one square.
    pub(super) fn rule_out(&mut self, square: Cell) {
        self.kill(|cell| cell.id == square.id);
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { live: self.live, queens: self.queens.len() }
    }

    /// Undoes all that was placed and ruled out since `mark`.
    pub(super) fn undo(&mut self, mark: Mark) {
        for queen in self.queens.drain(mark.queens..) {
            for line in queen.lines() {
                self.needy[line] = self.required.binary_search(&line).is_ok();
            }
        }
        for cell in &self.cells[self.live..mark.live] {
            cell.lines().into_iter().for_each(|line| self.counts[line] += 1);
        }
        self.live = mark.live;
    }

    fn kill(&mut self, dies: impl Fn(Cell) -> bool) {
        let cells = &mut self.cells[..self.live];
        self.live = 0;
        for at in 0..cells.len() {
            // Swapping every square spares a branch that cannot be predicted.
            let survives = !dies(cells[at]);
            cells.swap(at, self.live);
            self.live += usize::from(survives);
        }
        for cell in &cells[self.live..] {
            cell.lines().into_iter().for_each(|line| self.counts[line] -= 1);
        }
    }
}
