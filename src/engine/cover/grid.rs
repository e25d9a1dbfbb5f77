//! The squares that can still take a queen, and the lines that cross them.

use std::ops::Range;

use crate::board::Square;
use crate::lazy::pause;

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
    squares: Vec<Square>,
    /// The first `live` of these can take a queen. The rest follow with the latest to die first,
    /// so that raising `live` brings them back.
    cells: Vec<Cell>,
    live: usize,
    /// Each with the number of squares that were live before her.
    queens: Vec<(Cell, usize)>,
    /// The numbers of the rows, the columns, the sums and the differences.
    pub(super) directions: Vec<Range<usize>>,
    /// Whether each line must get a queen. The others may.
    required: Vec<bool>,
    /// Whether each line is required, and has no queen yet.
    needy: Vec<bool>,
    /// The number of live squares on each line.
    counts: Vec<u32>,
}

impl Grid {
    /// Each of `rows` and `columns` needs a queen on one of `squares`, on a board of this size.
    pub(super) async fn new(
        size: usize,
        [rows, columns]: [&[usize]; 2],
        squares: Vec<Square>,
    ) -> Self {
        pause().await;
        let ids = 0..squares.len() as u32;
        let mut cells = Vec::from_iter(ids.map(|id| Cell { id, lines: [0; 4] }));
        let (mut directions, mut required) = (Vec::new(), Vec::new());
        for (direction, lines) in [rows, columns, &[], &[]].into_iter().enumerate() {
            pause().await;
            // Lines are numbered as they are met. The table holds one more, so that 0 is "not yet".
            let (first, mut numbers) = (required.len(), vec![0; 2 * size]);
            let mut number = |line: usize, is_required| {
                if numbers[line] == 0 {
                    required.push(is_required);
                    numbers[line] = required.len() as u32;
                }
                numbers[line] - 1
            };
            lines.iter().for_each(|&line| _ = number(line, true));
            for (cell, &Square { row, column }) in cells.iter_mut().zip(&squares) {
                let line = [row, column, row + column, size + row - column][direction];
                cell.lines[direction] = number(line, false);
            }
            directions.push(first..required.len());
        }
        let mut counts = vec![0; required.len()];
        cells.iter().flat_map(|cell| cell.lines()).for_each(|line| counts[line] += 1);
        let (live, queens, needy) = (cells.len(), Vec::new(), required.clone());
        Self { squares, cells, live, queens, directions, required, needy, counts }
    }

    /// The squares that can take a queen.
    pub(super) fn live(&self) -> &[Cell] {
        &self.cells[..self.live]
    }

    /// The live squares of a row or column.
    pub(super) fn live_on(&self, line: usize) -> impl Iterator<Item = Cell> + '_ {
        self.live().iter().copied().filter(move |cell| cell.lines()[..2].contains(&line))
    }

    /// The squares of the queens that have been placed, and of some `more`.
    pub(super) fn queens(&self, more: impl Iterator<Item = Cell>) -> impl Iterator<Item = Square> {
        let placed = self.queens.iter().map(|&(queen, _)| queen);
        placed.chain(more).map(|queen| self.squares[queen.id as usize])
    }

    /// How many lines have a number.
    pub(super) fn line_count(&self) -> usize {
        self.needy.len()
    }

    /// The rows and columns that have yet to get the queen they need.
    pub(super) fn needy_lines(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.directions[1].end).filter(|&line| self.needy[line])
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
        self.queens.push((queen, self.live));
        queen.lines().into_iter().for_each(|line| self.needy[line] = false);
        self.kill(|cell| cell.shares_a_line(queen));
    }

    /// Kills one square.
    pub(super) fn rule_out(&mut self, square: Cell) {
        self.kill(|cell| cell.id == square.id);
    }

    /// Takes back the latest queen, and brings back all squares that have died since she came.
    pub(super) fn lift(&mut self) -> Option<Cell> {
        let (queen, live) = self.queens.pop()?;
        queen.lines().into_iter().for_each(|line| self.needy[line] = self.required[line]);
        for cell in &self.cells[self.live..live] {
            cell.lines().into_iter().for_each(|line| self.counts[line] += 1);
        }
        self.live = live;
        Some(queen)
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
