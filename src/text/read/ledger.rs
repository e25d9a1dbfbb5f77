//! The remarks that have been passed over, as far as they could still hide a board.
//!
//! Each remark is too small for a board. But a board can also be spread over lines that a program
//! printed in a loop, or be written as one number, as in `Mine: 2213`.

use super::marks::SMALLEST_BOARD;
use super::padding::{MAX_DIGITS, Remark};
use super::position::Position;
use crate::error::Error;

/// After this many boards a text is a log, in which a number such as `Answer: 2413` counts
/// something, unless the boards are of that size.
const LOG_LENGTH: u64 = 10;

/// What is kept of the remarks and the boards so far. Its size does not grow with the text.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// The latest remarks with numbers that share a wording, if no board has come since.
    series: Option<Series>,
    /// For each size, the first figure whose digits could be a board of that size.
    figures: [Option<Position>; MAX_DIGITS + 1],
    /// For each size, whether the text has a board of that size.
    has_size: [bool; MAX_DIGITS + 1],
    boards: u64,
}

#[derive(Debug)]
struct Series {
    start: Position,
    wording: String,
    lines: usize,
}

impl Ledger {
    /// Passes over a small remark, unless it could be a board or complete one.
    pub(super) fn pass_over(&mut self, start: Position, remark: Remark) -> Result<(), Error> {
        if remark.has_permutation && self.boards < LOG_LENGTH {
            return Err(start.error(FIGURE_OR_BOARD));
        }
        for size in (0..=MAX_DIGITS).filter(|size| remark.digit_boards >> size & 1 == 1) {
            self.figures[size].get_or_insert(start);
            self.check_figure(size)?;
        }
        if remark.numbers == 0 {
            return Ok(());
        }
        // One letter is the name of a queen, which changes from `A = 2` to `B = 4`.
        let is_name = remark.wording.chars().count() == 1;
        let wording = if is_name { String::new() } else { remark.wording };
        let series = self.series.take().filter(|series| series.wording == wording);
        let mut series = series.unwrap_or(Series { start, wording, lines: 0 });
        series.lines += 1;
        if series.lines == SMALLEST_BOARD {
            return Err(series.start.error(SPREAD_BOARD));
        }
        self.series = Some(series);
        Ok(())
    }

    /// Whether a solution of this size, written as digits after a label, is a board.
    pub(super) fn expects(&self, size: usize) -> bool {
        self.boards < LOG_LENGTH || self.has_size.get(size) != Some(&false)
    }

    pub(super) fn has_board(&self) -> bool {
        self.boards > 0
    }

    /// Records a board, unless a figure that was passed over could be a board of the same size.
    #[inline]
    pub(super) fn add_board(&mut self, size: usize) -> Result<(), Error> {
        self.series = None;
        self.boards += 1;
        if size > MAX_DIGITS {
            return Ok(());
        }
        self.has_size[size] = true;
        self.check_figure(size)
    }

    fn check_figure(&self, size: usize) -> Result<(), Error> {
        match self.figures[size] {
            Some(start) if self.has_size[size] => Err(start.error(FIGURE_OR_BOARD)),
            _ => Ok(()),
        }
    }
}

const FIGURE_OR_BOARD: &str = "a number here is either a figure or the digits of a board, so put # before a remark, or spaces between the columns of a board";
const SPREAD_BOARD: &str = "this line and three like it hold enough numbers for a board, so put # before each remark, or write the board as a list or with a row and a column on each line";
