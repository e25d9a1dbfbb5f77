//! The squares that can still take a queen, and the lines that cross them.

use std::iter::zip;
use std::mem;
use std::ops::Range;

use crate::bits::sorted_by;
use crate::board::{Numbering, Square};
use crate::lazy::{in_slices, pause};
use crate::rng::Rng;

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

    /// Whether the square lies in the row or column `line`.
    #[inline]
    pub(super) fn is_on(self, line: usize) -> bool {
        self.lines()[..2].contains(&line)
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
    /// The positions that the grid can go back to, with the latest last.
    marks: Vec<Bookmark>,
    /// The numbers of the rows, the columns, the sums and the differences.
    pub(super) directions: Vec<Range<usize>>,
    /// The lines from this number on are the differences above the main diagonal.
    first_above: usize,
    /// Whether each line must get a queen. Any other line may get one.
    required: Vec<bool>,
    /// Whether each line is *needy*: it is required, and has no queen yet.
    needy: Vec<bool>,
    /// The number of live squares on each line.
    counts: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bookmark {
    /// The queen who was placed right after the mark was made, if any was.
    pub(super) queen: Option<Cell>,
    /// The number of squares that were live at the mark.
    live: usize,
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
        let mut first_above = 0;
        for (direction, required_lines) in [rows, columns, &[], &[]].into_iter().enumerate() {
            let on_board = board.directions()[direction].clone();
            let line_of = |cell: &Cell| cell.lines[direction] as usize - on_board.start;
            // For each line of this direction, one more than its number, or 0 if it has no square.
            let mut numbers = vec![0; on_board.len()];
            let mut others = Vec::new();
            required_lines.iter().for_each(|&line| numbers[line] = 1);
            in_slices(squares.len(), |slice| {
                let lines = cells[slice].iter().map(line_of);
                others.extend(lines.filter(|&line| mem::replace(&mut numbers[line], 1) == 0));
            })
            .await;
            let others = sorted_by(others.into_iter(), |_| 0);

            let first = required.len();
            for (at, &line) in required_lines.iter().chain(&others).enumerate() {
                required.push(at < required_lines.len());
                numbers[line] = required.len() as u32;
            }
            in_slices(squares.len(), |slice| {
                for cell in &mut cells[slice] {
                    cell.lines[direction] = numbers[line_of(cell)] - 1;
                }
            })
            .await;
            // The differences come last, and the main diagonal is in their middle.
            first_above = first + others.partition_point(|&line| line <= size);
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
        let marks = Vec::new();
        Self { squares, cells, live, marks, directions, first_above, required, needy, counts }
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
        self.live().iter().copied().filter(move |cell| cell.is_on(line))
    }

    /// The queens that have been placed.
    pub(super) fn queens(&self) -> impl Iterator<Item = Cell> + '_ {
        self.marks.iter().filter_map(|mark| mark.queen)
    }

    /// Whether `line` is a difference above the main diagonal.
    pub(super) fn is_above(&self, line: usize) -> bool {
        line >= self.first_above
    }

    /// How many of `queens` stand above the main diagonal.
    pub(super) fn count_above(&self, queens: impl IntoIterator<Item = Cell>) -> i32 {
        queens.into_iter().filter(|queen| self.is_above(queen.lines()[3])).count() as i32
    }

    /// How many lines have a number.
    pub(super) fn line_count(&self) -> usize {
        self.needy.len()
    }

    /// The lines that have a live square.
    pub(super) fn live_lines(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.line_count()).filter(|&line| self.counts[line] > 0)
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

    /// Marks the position, and then puts the `queen`, if there is one, on her live square. That kills
    /// her square and every square that she attacks.
    pub(super) fn mark(&mut self, queen: Option<Cell>) {
        self.marks.push(Bookmark { queen, live: self.live });
        if let Some(queen) = queen {
            for line in queen.lines() {
                self.needy[line] = false;
            }
            self.rule_out(|cell| cell.shares_a_line(queen));
        }
    }

    /// Goes back to the latest mark: lifts its queen, and brings back all squares that have died since.
    pub(super) fn go_back(&mut self) -> Option<Bookmark> {
        let mark = self.marks.pop()?;
        for line in mark.queen.into_iter().flat_map(Cell::lines) {
            self.needy[line] = self.required[line];
        }
        for cell in &self.cells[self.live..mark.live] {
            for line in cell.lines() {
                self.counts[line] += 1;
            }
        }
        self.live = mark.live;
        Some(mark)
    }

    /// Takes back every queen. Squares that were ruled out before the first mark stay dead.
    pub(super) fn clear(&mut self) {
        while self.go_back().is_some() {}
    }

    /// Puts the live squares in a random order.
    pub(super) fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.cells[..self.live]);
    }

    /// Kills each live square that `dies`.
    pub(super) fn rule_out(&mut self, dies: impl Fn(Cell) -> bool) {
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
