//! The squares that can still take a queen, and the lines that cross them.

use std::iter::zip;
use std::num::NonZeroU32;
use std::ops::Range;

use crate::board::{Numbering, Square};
use crate::lazy::{in_slices, pause};

/// A square, as the lines through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The square's place in the list that the grid was made from.
    pub(super) id: u32,
    lines: [u32; 4],
}

impl Cell {
    /// The grid's numbers for the square's row, column, sum and difference.
    #[inline]
    pub(super) fn lines(self) -> [usize; 4] {
        self.lines.map(|line| line as usize)
    }

    #[inline]
    fn shares_a_line(self, other: Self) -> bool {
        // Unlike `any`, this compares all four lines with no branch.
        (0..4).fold(false, |shares, at| shares | (self.lines[at] == other.lines[at]))
    }
}

/// A set of *live* squares that shrinks as queens are placed, and grows back as they are lifted.
///
/// The grid has its own numbers for lines, and gives one only to a line that needs a queen or has a
/// square. So its memory is linear in the number of squares, however large the board is.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    /// The square of each cell, by the cell's id.
    squares: Vec<Square>,
    /// The first `live` cells can take a queen. The dead cells follow, with the latest to die first,
    /// so that raising `live` brings them back.
    cells: Vec<Cell>,
    live: usize,
    /// The queens, in the order of their placing.
    placed: Vec<Placed>,
    /// The numbers of the rows, the columns, the sums and the differences.
    pub(super) directions: Vec<Range<usize>>,
    /// Whether each line must get a queen. Any other line may get one.
    required: Vec<bool>,
    /// Whether each line is *needy*: it is required, and has no queen yet.
    needy: Vec<bool>,
    /// The number of live squares on each line.
    counts: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    queen: Cell,
    /// The number of squares that were live just before she was placed.
    live_before: usize,
}

impl Grid {
    /// Each of `rows` and `columns` needs a queen on one of `squares`, on a board of this size.
    pub(super) async fn new(
        size: usize,
        rows: &[usize],
        columns: &[usize],
        squares: Vec<Square>,
    ) -> Self {
        pause().await;
        let board = Numbering::new(size);
        let ids = 0..u32::try_from(squares.len()).expect("no list of squares is that long");
        // The cells start with the board's numbers, which the loop below replaces with the grid's.
        let cell =
            |(id, &square)| Cell { id, lines: board.through(square).map(|line| line as u32) };
        let mut cells = Vec::from_iter(zip(ids, &squares).map(cell));
        let mut directions = Vec::new();
        let mut required = Vec::new();
        for (direction, required_lines) in [rows, columns, &[], &[]].into_iter().enumerate() {
            let on_board = board.directions()[direction].clone();
            let first = required.len();
            // For each line of this direction, one more than its number, once it has one.
            let mut numbers: Vec<Option<NonZeroU32>> = vec![None; on_board.len()];
            for &line in required_lines {
                required.push(true);
                numbers[line] = NonZeroU32::new(required.len() as u32);
            }
            in_slices(squares.len(), |slice| {
                for cell in &mut cells[slice] {
                    let line = cell.lines[direction] as usize - on_board.start;
                    let number = numbers[line].get_or_insert_with(|| {
                        let number = NonZeroU32::MIN.saturating_add(required.len() as u32);
                        required.push(false);
                        number
                    });
                    cell.lines[direction] = number.get() - 1;
                }
            })
            .await;
            directions.push(first..required.len());
        }
        let mut counts = vec![0; required.len()];
        in_slices(cells.len(), |slice| {
            for line in cells[slice].iter().flat_map(|cell| cell.lines()) {
                counts[line] += 1;
            }
        })
        .await;
        let live = cells.len();
        let needy = required.clone();
        Self { squares, cells, live, placed: Vec::new(), directions, required, needy, counts }
    }

    /// All the squares that the grid was made from.
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The square that `cell` stands for.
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
    pub(super) fn queens(&self) -> impl Iterator<Item = Cell> + '_ {
        self.placed.iter().map(|placed| placed.queen)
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

    /// Puts a queen on a live square, which kills that square and every square that she attacks.
    pub(super) fn place(&mut self, queen: Cell) {
        self.placed.push(Placed { queen, live_before: self.live });
        for line in queen.lines() {
            self.needy[line] = false;
        }
        self.kill(|cell| cell.shares_a_line(queen));
    }

    /// Kills one square.
    pub(super) fn rule_out(&mut self, square: Cell) {
        self.kill(|cell| cell.id == square.id);
    }

    /// Takes back the latest queen, and brings back all squares that have died since she came.
    pub(super) fn lift(&mut self) -> Option<Cell> {
        let Placed { queen, live_before } = self.placed.pop()?;
        for line in queen.lines() {
            self.needy[line] = self.required[line];
        }
        for cell in &self.cells[self.live..live_before] {
            for line in cell.lines() {
                self.counts[line] += 1;
            }
        }
        self.live = live_before;
        Some(queen)
    }

    /// Takes back every queen. Squares that were ruled out with no queen on the grid stay dead.
    pub(super) fn lift_all(&mut self) {
        while self.lift().is_some() {}
    }

    fn kill(&mut self, dies: impl Fn(Cell) -> bool) {
        let cells = &mut self.cells[..self.live];
        let mut survivors = 0;
        for at in 0..cells.len() {
            // Swapping every square spares a branch that cannot be predicted.
            let survives = !dies(cells[at]);
            cells.swap(at, survivors);
            survivors += usize::from(survives);
        }
        self.live = survivors;
        for cell in &cells[survivors..] {
            for line in cell.lines() {
                self.counts[line] -= 1;
            }
        }
    }
}
