//! Judges each line by itself and the lines before it, and puts boards together.
//!
//! Text is data, a title or an error. A line with brackets arrives in pieces, each of which is
//! judged in the same way.

use super::cells::{Cells, unquoted};
use super::data::{self, Data};
use super::drawing::{self, Drawing, Found, Queue, SMALLEST_BOARD};
use super::header::Header;
use super::position::{Extent, Fault, Parsed, Position, error_at};
use super::queens::Queens;
use super::row::{Otherwise, Row, is_queen};
use super::rows::Rows;
use super::title;

const OTHER_READING: &str = "this list is no solution, but would be one as pairs or as a matrix";
const NO_TABLE: &str = "this header has no table, so put # before a remark";
pub(super) const CONSTRAINT: &str = "this may be a constraint, so draw or list it, or put # before it (a problem may have one title, at the top, whose only number is the size)";

#[derive(Debug, Default)]
pub(super) struct Lines {
    pub found: Queue,
    pub line: u64,
    pub rows: Rows,
    pub queens: Queens,
    pub header: Option<Header>,
    /// What the header is if no table follows: `a1,a2,a3,a4` and an indented `0 1 2 3` are boards.
    unused_header: Option<Found>,
    /// How many titles with a number have come since the last data.
    numbered_titles: usize,
    /// If one number, square or queen has stood alone since the last data: its indent, if it was
    /// the 1×1 board.
    last_single: Option<Option<usize>>,
}

impl Lines {
    /// Reads a line that has no brackets and is within none.
    pub fn read_line<'a>(&mut self, text: &'a str) -> Parsed<'a, ()> {
        if text.trim_ascii().is_empty() && Cells::of(text).divider == ' ' {
            self.rows.is_spoilt = false;
            self.queens.blank_line(&mut self.found);
            return Ok(());
        }
        if self.read_table(text)? || self.read_data(text, false)? || self.read_single(text)? {
            return Ok(());
        }
        if !title::is_ruled(text) {
            if !title::can_stand_alone(text) {
                return Err(unclear(text, "this is neither a board nor words"));
            }
            Header::refuse_others(text)?;
            self.read_title(text)?;
            self.end_board();
        }
        Ok(())
    }

    /// Reads a header or a line under it, and says whether the text was one.
    fn read_table<'a>(&mut self, text: &'a str) -> Parsed<'a, bool> {
        if let Some(header) = Header::parse(text) {
            let columns = || Drawing::Columns((0..header.width).collect());
            let has_digit = text.contains(title::is_digit);
            let otherwise = match data::find(text, false) {
                Ok(Some((.., Data::Board(_)))) if header.divider == ' ' => return Ok(false),
                Ok(Some((.., Data::Board(board)))) => Some(Ok((self.line, board))),
                Ok(Some((.., Data::Numbers(_)))) => Some(Ok((self.line, columns()))),
                _ => has_digit.then(|| Err(error_at(self.line, NO_TABLE))),
            };
            // Below a grid with ranks, plain letters or numbers are the names of its files.
            if self.rows.ranked_size != Some(header.width) || has_digit != header.has_numbers {
                self.end_text();
                (self.header, self.unused_header) = (Some(header), otherwise);
            }
            return Ok(true);
        }
        let Some(header) = self.header else { return Ok(false) };
        if let Ok(row) = Row::parse(text)
            && header.width > 2
            && !row.marks.iter().all(u8::is_ascii_digit)
        {
            // Above such a grid, they are too.
            self.unused_header.take_if(|_| row.rank.is_some() && row.marks.len() > header.width);
            return Ok(false);
        }
        let Some(numbers) = header.numbers(text) else { return Ok(false) };
        self.unused_header = None;
        self.add_numbers(numbers?, text, header.width == 2)?;
        Ok(true)
    }

    /// Reads the 1×1 board, and says whether the text was that.
    fn read_single<'a>(&mut self, text: &'a str) -> Parsed<'a, bool> {
        let item = unquoted(text);
        let is_board =
            item.strip_prefix(is_queen) == Some("") || matches!(item, "0" | "[0]" | "a1" | "A1");
        if is_board || item.parse::<usize>().is_ok() || data::is_square(item) {
            let single = is_board.then(|| text.len() - text.trim_ascii_start().len());
            if self.last_single.replace(single).is_some_and(|last| last != single) {
                return Err(unclear(text, "this and a line above may be the queens of one board"));
            }
        }
        if is_board {
            self.end_text();
            self.numbered_titles = 0;
            self.found.push_back(Ok((self.line, Drawing::one_queen())));
        }
        Ok(is_board)
    }

    /// Reads data, perhaps after a title, and says whether the text was that.
    pub fn read_data<'a>(&mut self, text: &'a str, is_bracketed: bool) -> Parsed<'a, bool> {
        let Some((label, text, data)) = data::find(text, is_bracketed)? else { return Ok(false) };
        let is_single_square = self.rows.is_problem && !is_bracketed;
        match &data {
            Data::Row(row) if row.marks.len() < 2 && !is_single_square => return Ok(false),
            Data::Row(row) if row.otherwise == Otherwise::Blank => {}
            _ => self.end_table(),
        }
        if !label.is_empty() {
            self.read_title(label)?;
        }
        match data {
            Data::Numbers(numbers) => self.add_numbers(numbers, text, is_bracketed)?,
            Data::Row(row) => self.add_row(row, None, text)?,
            Data::Rows(cells) => {
                self.end_board();
                for cell in cells.iter() {
                    let row = Row { otherwise: Otherwise::Error, ..Row::parse(cell)? };
                    self.add_row(row, None, cell)?;
                }
                self.end_board();
            }
            Data::Board(drawing) => self.add_board(drawing),
        }
        Ok(true)
    }

    /// Adds a list, a row of a matrix, or a pair if brackets or a header allow one.
    pub fn add_numbers<'a>(
        &mut self,
        numbers: Vec<usize>,
        text: &'a str,
        can_pair: bool,
    ) -> Parsed<'a, ()> {
        let size = numbers.len();
        if size == 2 && can_pair {
            self.note_data();
            self.rows.end(&mut self.found);
            return numbers.iter().try_for_each(|&it| self.queens.push(it, text, self.line));
        }
        if size < SMALLEST_BOARD {
            return Err(unclear(text, "these numbers are too few for a list"));
        }
        if drawing::has_other_reading(&numbers) {
            return Err(unclear(text, OTHER_READING));
        }
        let row = Row::of_numbers(&numbers);
        let list = drawing::from_0(numbers, size).map(Drawing::Columns).map_err(|index| {
            let cell = Cells::of(text).filled().iter().rev().nth(size - 1 - index);
            let what = format!("a column from 0 to {}, or from 1 to {size} with no 0", size - 1);
            Fault::expected(what, cell.unwrap_or(text))
        });
        let Some(row) = row else { return list.map(|list| self.add_board(list)) };
        let list =
            list.map_err(|fault| fault.locate(text, Position { line: self.line, column: 1 }));
        self.add_row(row, Some(list.map(|list| (self.line, list))), text)
    }

    fn add_row<'a>(&mut self, row: Row, list: Option<Found>, text: &'a str) -> Parsed<'a, ()> {
        if row.otherwise > Otherwise::Blank {
            self.note_data();
            self.queens.end(&mut self.found);
        }
        let added = self.rows.push(self.line, row, list, &mut self.found);
        added.map_err(|reason| Fault::new(text.trim_ascii(), reason))
    }

    fn add_board(&mut self, drawing: Drawing) {
        self.note_data();
        self.end_board();
        self.found.push_back(Ok((self.line, drawing)));
    }

    fn note_data(&mut self) {
        self.numbered_titles = 0;
        self.last_single = None;
    }

    /// Passes over words that hold too little for a board.
    pub fn read_title<'a>(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let numbers = title::count_numbers(text);
        if self.rows.is_problem {
            return Err(Fault::new(text.trim_ascii(), CONSTRAINT));
        }
        if numbers > 2 || title::has_squares(text) {
            return Err(unclear(text, "this is no board, and has too much data for a title"));
        }
        self.numbered_titles += usize::from(numbers > 0);
        if numbers > 0 && self.numbered_titles == SMALLEST_BOARD {
            return Err(unclear(text, "four titles in a row have numbers, and may be a board"));
        }
        Ok(())
    }

    pub fn end_board(&mut self) {
        self.rows.end(&mut self.found);
        self.queens.end(&mut self.found);
    }

    fn end_table(&mut self) {
        self.header = None;
        self.found.extend(self.unused_header.take());
    }

    pub fn end_text(&mut self) {
        self.end_table();
        self.end_board();
    }

    /// Drops the board that an error interrupts.
    pub fn spoil(&mut self, extent: Extent) {
        self.found.extend(self.unused_header.take());
        self.rows.spoil(extent == Extent::Grid, &mut self.found);
        self.queens.spoil(self.line, self.header.is_some());
    }
}

/// The fault of a text that may be a board in a form that is not detected.
fn unclear<'a>(text: &'a str, cause: &str) -> Fault<'a> {
    let way_out = "use --as columns, digits or pairs (row first), or put # before a remark";
    Fault::new(text.trim_ascii(), format_args!("{cause}, so {way_out}"))
}
