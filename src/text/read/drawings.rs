//! From lines to whole boards.
//!
//! Most lines mean the same wherever they stand. A few depend on their neighbours:
//!
//! | Line | Among its like, or beside a board | Elsewhere |
//! |---|---|---|
//! | `0 1 0 0` | a row of a matrix | a list |
//! | `0 1` | a row and a column, or a row of a 2×2 grid | a list |
//! | `0 1 2 3` | the labels of the columns | a list |
//! | `0` | a label | the 1×1 board |
//! | `#..#`, `----` or `,,,` | a row, if it has the grid's width and marks | a comment or a rule |

use std::io::Read;
use std::mem;

use super::content::{Content, SQUARE_IN_TITLE};
use super::drawing::Drawing;
use super::forms::{Line, Pair, Placed};
use super::grid::PlacedRow;
use super::ledger::Ledger;
use super::lines::Lines;
use super::lists::is_solution;
use super::marks::SMALLEST_BOARD;
use super::padding::Remark;
use super::pairs::{self, Gathered, NO_PAIR};
use super::position::Position;
use super::row::Row;
use super::short_cut::PlainBoard;
use super::stacking::{self, DoubtfulRows};
use crate::board::MAX_SIZE;
use crate::error::Error;

/// A drawing, and where it starts.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) start: Position,
    pub(super) drawing: Drawing,
}

/// Puts the lines of a text together.
#[derive(Debug)]
pub(super) struct Drawings<R> {
    lines: Lines<R>,
    ledger: Ledger,
    doubtful_rows: DoubtfulRows,
    /// The last drawing, unless a remark or a break has come since.
    above: Option<Outline>,
    /// The line of the last lone number that was passed over.
    last_number: Option<u64>,
}

/// Where a drawing stands, which tells whether a line beside it labels its columns.
#[derive(Clone, Copy, Debug)]
struct Outline {
    top: u64,
    bottom: u64,
    size: usize,
    /// How many lines away the labels of the columns may be. Only a grid has any.
    reach: u64,
}

impl Outline {
    fn of(Found { start, drawing }: &Found) -> Self {
        let (bottom, reach) = match drawing {
            Drawing::Grid(grid) if grid.has_labels => (grid.bottom().line, u64::MAX),
            Drawing::Grid(grid) => (grid.bottom().line, 1),
            _ => (start.line, 0),
        };
        Self { top: start.line, bottom, size: drawing.size(), reach }
    }

    /// Whether `size` labels on this line of the text would be those of the drawing's columns.
    fn is_labelled_by(self, line: u64, size: usize) -> bool {
        let distance = line.abs_diff(self.top).min(line.abs_diff(self.bottom));
        size == self.size && distance <= self.reach
    }
}

impl<R: Read> Drawings<R> {
    pub(super) fn new(input: R, content: Content) -> Self {
        Self {
            lines: Lines::new(input, content),
            ledger: Ledger::default(),
            doubtful_rows: DoubtfulRows::default(),
            above: None,
            last_number: None,
        }
    }

    /// The one drawing that the text holds, if any.
    pub(super) fn only(mut self) -> Result<Option<Found>, Error> {
        let first = self.next()?;
        match self.next()? {
            Some(second) => Err(second.start.error("expected one board, found a second")),
            None => Ok(first),
        }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Found>, Error> {
        if self.lines.content() == Content::Boards
            && let Some((start, PlainBoard { columns, height, .. })) = self.lines.take_plain_board()
        {
            let bottom = start.line + height as u64 - 1;
            let reach = u64::from(height > 1);
            self.record(Outline { top: start.line, bottom, size: columns.len(), reach })?;
            return Ok(Some(Found { start, drawing: Drawing::Columns(columns) }));
        }
        while let Some(Placed { start, line }) = self.lines.next()? {
            let Some(drawing) = self.read(start, line)? else { continue };
            if drawing.size() > MAX_SIZE {
                return Err(
                    start.error(format_args!("this is past the limit of {MAX_SIZE} queens"))
                );
            }
            let start = if let Drawing::Grid(grid) = &drawing { grid.top() } else { start };
            let found = Found { start, drawing };
            self.doubtful_rows = DoubtfulRows::default();
            self.record(Outline::of(&found))?;
            return Ok(Some(found));
        }
        Ok(None)
    }

    #[inline]
    fn record(&mut self, outline: Outline) -> Result<(), Error> {
        self.above = Some(outline);
        self.ledger.add_board(outline.size)
    }

    /// The drawing that a line starts or completes, if there is one.
    fn read(&mut self, start: Position, line: Line) -> Result<Option<Drawing>, Error> {
        match line {
            Line::Heading(board) if self.is_heading(start, &board)? => Ok(None),
            Line::Board(board) | Line::Heading(board) => Ok(Some(board)),
            Line::Digits(board) if self.ledger.expects(board.size()) => Ok(Some(board)),
            Line::Digits(_) => self.pass_over(start, Remark::of_one_number()).map(|()| None),
            Line::Sparse(columns, _) => self.read_list(start, columns),
            Line::Pair(pair) => self.read_pairs(start, pair),
            Line::Row(row) => self.read_rows(start, row),
            Line::Number(number) => self.read_number(start, number),
            Line::Remark(remark) => {
                self.check_table(start, &remark)?;
                self.pass_over(start, *remark).map(|()| None)
            }
            Line::Header(_) | Line::Break => {
                self.pass_over(start, Remark::default()).map(|()| None)
            }
        }
    }

    /// Passes over a remark, which no board runs past.
    fn pass_over(&mut self, start: Position, remark: Remark) -> Result<(), Error> {
        if self.lines.content().needs(&remark) {
            return Err(start.error(SQUARE_IN_TITLE));
        }
        self.check_first_pair(start, &remark)?;
        self.doubtful_rows = DoubtfulRows::default();
        self.above = None;
        self.ledger.pass_over(start, remark)
    }

    /// Refuses a remark such as `id,first,second,third,fourth` if it names the columns of the list
    /// below it, and that list is a solution only without its first or last number.
    fn check_table(&mut self, start: Position, remark: &Remark) -> Result<(), Error> {
        if remark.dividers >= SMALLEST_BOARD
            && let Some((_, below)) = self.lines.peek_sure(0)?
            && let Line::Board(Drawing::Columns(list)) = &below.line
            && list.len() == remark.dividers + 1
            && !is_solution(list)
            && list.windows(remark.dividers).any(is_solution)
        {
            return Err(start.error(EXTRA_COLUMN));
        }
        Ok(())
    }

    /// Refuses a damaged pair for row 0, without which those below it would count from 1.
    fn check_first_pair(&mut self, start: Position, remark: &Remark) -> Result<(), Error> {
        if remark.numbers > 0
            && let Some((_, below)) = self.lines.peek_sure(0)?
            && let Line::Pair(pair @ Pair { numbers: [1, _], .. }) = &below.line
            && below.start.line == start.line + 1
            && pairs::is_half_pair(remark, 0, pair.wording())
        {
            return Err(below.start.error(NO_PAIR));
        }
        Ok(())
    }

    /// Reads a lone number, which is a label or a figure unless it is the 1×1 board.
    fn read_number(&mut self, start: Position, number: usize) -> Result<Option<Drawing>, Error> {
        let follows_number = self.last_number == Some(start.line - 1);
        let is_one = |next: &Placed| matches!(next.line, Line::Number(1));
        let starts_numbering = number == 0 && self.lines.peek(1)?.is_some_and(is_one);
        let below = self.lines.peek_sure(0)?.map(|(_, below)| &below.line);
        let is_whole_text = below.is_none() && !self.ledger.has_board() && !follows_number;
        // The list format writes the 1×1 board as `0`, so among lists that is no label.
        let is_among_lists = match below {
            None | Some(Line::Remark(_) | Line::Number(0)) => true,
            Some(Line::Board(board) | Line::Heading(board)) => matches!(board, Drawing::Columns(_)),
            Some(_) => false,
        };
        match number {
            0 if is_among_lists && !follows_number && !starts_numbering => {
                return Ok(Some(Drawing::Columns(vec![0])));
            }
            1 if is_whole_text => return Ok(Some(Drawing::Columns(vec![0]))),
            _ if is_whole_text => return Err(start.error("expected a board, found a lone number")),
            _ => {}
        }
        self.last_number = Some(start.line);
        self.pass_over(start, Remark::of_one_number())?;
        Ok(None)
    }

    /// Reads a list that is mostly zeros and ones, and has turned out to be no row of a matrix.
    fn read_list(&mut self, start: Position, list: Vec<usize>) -> Result<Option<Drawing>, Error> {
        let width = list.len().isqrt();
        if width > 2 && width * width == list.len() && list.iter().all(|&number| number <= 1) {
            return Err(start.error(format_args!(
                "these zeros and ones are either a list or a {width}×{width} matrix, so give each row of a matrix its own line"
            )));
        }
        // `1000` above a board of that size is no list of four columns.
        if list.ends_with(&[0, 0]) && list.len() <= MAX_SIZE.ilog10() as usize + 1 {
            let number = list.iter().fold(0, |number, digit| 10 * number + digit);
            let below = self.lines.peek_sure(0)?.and_then(|(_, below)| below.line.size());
            if below == Some(number) {
                return Ok(None);
            }
        }
        Ok(Some(Drawing::Columns(list)))
    }

    fn read_rows(&mut self, start: Position, row: Row) -> Result<Option<Drawing>, Error> {
        if row.is_doubtful {
            return Ok(self.doubtful_rows.add(PlacedRow { start, row })?.map(Drawing::Grid));
        }
        match row.to_bits() {
            Some(bits) if !stacking::starts_matrix(&mut self.lines, start, &bits)? => {
                self.read_list(start, bits)
            }
            _ => self.read_grid(start, row),
        }
    }

    fn read_grid(&mut self, start: Position, row: Row) -> Result<Option<Drawing>, Error> {
        let above = mem::take(&mut self.doubtful_rows);
        let top = PlacedRow { start, row };
        let grid = stacking::read_grid(&mut self.lines, above, top)?;
        Ok(Some(Drawing::Grid(grid)))
    }

    fn read_pairs(&mut self, start: Position, first: Pair) -> Result<Option<Drawing>, Error> {
        if let Some(row) = first.to_row()
            && stacking::count_rows(&mut self.lines, start, 1)? > 0
        {
            return self.read_grid(start, row);
        }
        // A slip in the first pair would make a small board of its own.
        let follows_small_board = first.words.is_none()
            && self.above.is_some_and(|it| it.size < SMALLEST_BOARD && it.bottom + 1 >= start.line);
        if follows_small_board {
            return Err(start.error(NO_PAIR));
        }
        if self.lines.content() == Content::Problem && first.depth > 0 {
            return Err(start.error(SQUARE_IN_TITLE));
        }
        match pairs::gather(&mut self.lines, start, first)? {
            Gathered::Board(board) => Ok(Some(board)),
            Gathered::Remarks(remarks) => {
                for (start, remark) in remarks {
                    self.pass_over(start, remark)?;
                }
                Ok(None)
            }
        }
    }

    /// Whether a line only names the columns of the grid beside it, or of the lists below it.
    fn is_heading(&mut self, start: Position, board: &Drawing) -> Result<bool, Error> {
        let size = board.size();
        if self.above.take().is_some_and(|above| above.is_labelled_by(start.line, size)) {
            return Ok(true);
        }
        let Some((_, below)) = self.lines.peek_sure(0)? else { return Ok(false) };
        let is_numbers = match &below.line {
            Line::Board(list) => matches!(list, Drawing::Columns(_)),
            Line::Row(row) => row.to_bits().is_some(),
            line => matches!(line, Line::Sparse(..)),
        };
        let is_outdented = below.start.column < start.column && below.start.line > start.line;
        if is_numbers && is_outdented && below.line.size() == Some(size + 1) {
            return Err(start.error(HEADER_OR_BOARD));
        }
        if below.line.row().is_none() {
            // `c1,c2,c3,c4` above lists is a header, but `0 1 2 3` is one of the lists.
            let is_names = matches!(board, Drawing::Squares(_));
            return Ok(is_names && is_numbers && below.line.size() == Some(size));
        }
        let Some(found) = self.next()? else { return Ok(false) };
        let is_heading = self.above.is_some_and(|grid| grid.is_labelled_by(start.line, size));
        self.lines.put_back(Placed { start: found.start, line: Line::Board(found.drawing) });
        Ok(is_heading)
    }
}

const HEADER_OR_BOARD: &str = "this is either a board or the header of a table with an index, so save the table as CSV, or leave out its header and its index";
const EXTRA_COLUMN: &str = "either each column of this table is a queen, or one is an index or a score, so name the queens q1, q2 and so on";
