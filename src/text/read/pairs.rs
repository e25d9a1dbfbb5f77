//! Gathering (row, column) pairs into a board.
//!
//! Pairs in a list end with the list. Other pairs end where the next line is no pair, and also
//! between two boards, or between a board and a title that happens to hold two numbers:
//!
//! ```text
//! 0 1                     Solution 1 of 2
//! 1 3                     ──── the next four lines share a wording
//! 2 0                     Row 1: Column 2
//! 3 2                     Row 2: Column 4
//! ──── a wider gap,       Row 3: Column 1
//!      and a full board   Row 4: Column 3
//! 0 2                     ──── the wording of four lines or more has ended
//! …                       Took 2 s and 15 steps
//! ```

use std::io::Read;

use itertools::Itertools;

use super::drawing::Drawing;
use super::forms::{COLUMN_FIRST, Line, Pair, Placed};
use super::lines::Lines;
use super::lists::{count_from_0, squares};
use super::marks::SMALLEST_BOARD;
use super::padding::Remark;
use super::position::Position;
use crate::board::MAX_SIZE;
use crate::error::Error;

/// What a run of pairs turns out to be.
pub(super) enum Gathered {
    Board(Drawing),
    /// Pairs among words that are too few to be a board, such as `Solution 3 of 92`.
    Remarks(Vec<(Position, Remark)>),
}

/// The pairs that have been gathered so far. There is at least one.
struct Run {
    /// A row and a column in turn.
    numbers: Vec<usize>,
    /// Where each pair starts.
    places: Vec<Position>,
    /// The first few pairs, for as long as they could be remarks.
    first_pairs: Vec<Pair>,
    last_wording: String,
    /// Whether the last pair has no words or label.
    is_last_bare: bool,
    has_one_wording: bool,
    largest: usize,
    has_zero: bool,
    /// The fewest lines from one pair to the next.
    least_gap: Option<u64>,
    /// The first pair that came after a wider gap, and was taken since the board was not full.
    after_gap: Option<Position>,
}

/// Reads the pairs that go with `first`, which is at `start`.
pub(super) fn gather<R: Read>(
    lines: &mut Lines<R>,
    start: Position,
    first: Pair,
) -> Result<Gathered, Error> {
    let mut run = Run::new(first.wording());
    run.add(start, first);
    while run.len() <= MAX_SIZE
        && let Some(skipped) = run.find_next(lines)?
    {
        for _ in 0..skipped {
            lines.next()?;
        }
        if let Some(Placed { start, line: Line::Pair(pair) }) = lines.next()? {
            run.add(start, pair);
        }
    }
    if run.is_remarks() {
        let remarks = run.first_pairs.into_iter().filter_map(|pair| pair.words);
        let remarks = run.places.into_iter().zip(remarks.map(|remark| *remark));
        return Ok(Gathered::Remarks(remarks.collect()));
    }
    run.check_line_below(lines)?;
    run.into_drawing().map(Gathered::Board)
}

impl Run {
    fn new(wording: &str) -> Self {
        Self {
            numbers: Vec::new(),
            places: Vec::new(),
            first_pairs: Vec::new(),
            last_wording: wording.to_owned(),
            is_last_bare: true,
            has_one_wording: true,
            largest: 0,
            has_zero: false,
            least_gap: None,
            after_gap: None,
        }
    }

    fn len(&self) -> usize {
        self.places.len()
    }

    fn last(&self) -> Position {
        self.places[self.len() - 1]
    }

    /// Whether the pairs are in a list, which alone says where they end.
    fn is_in_list(&self) -> bool {
        self.first_pairs[0].depth > 1
    }

    fn add(&mut self, start: Position, pair: Pair) {
        if let Some(last) = self.places.last() {
            let gap = start.line - last.line;
            let least_gap = self.least_gap.unwrap_or(gap);
            if gap > least_gap {
                self.after_gap.get_or_insert(start);
            }
            self.least_gap = Some(least_gap.min(gap));
        }
        if pair.wording() != self.last_wording {
            self.has_one_wording = false;
            self.last_wording = pair.wording().to_owned();
        }
        self.is_last_bare = pair.words.is_none();
        let [row, column] = pair.numbers;
        self.largest = self.largest.max(row).max(column);
        self.has_zero |= row == 0 || column == 0;
        self.numbers.extend(pair.numbers);
        self.places.push(start);
        if self.first_pairs.len() < SMALLEST_BOARD {
            self.first_pairs.push(pair);
        }
    }

    /// If the next sure line is a pair of this run, the number of rules and comments before it.
    fn find_next<R: Read>(&self, lines: &mut Lines<R>) -> Result<Option<usize>, Error> {
        let Some((skipped, Placed { start, line: Line::Pair(next) })) = lines.peek_sure(0)? else {
            return Ok(None);
        };
        let first = &self.first_pairs[0];
        let gap = start.line - self.last().line;
        let is_reworded = next.wording() != self.last_wording;
        if next.depth != first.depth {
            return Ok(None);
        }
        if gap == 0 && first.is_atom && next.is_atom && is_reworded && self.len() > 1 {
            return Err(start.error("expected atoms of one name, so show only the queens"));
        }
        if gap == 0 || self.is_in_list() {
            return Ok(Some(skipped));
        }
        let is_full = self.largest < self.len() + usize::from(!self.has_zero);
        if is_full && self.least_gap.is_some_and(|least_gap| gap > least_gap) {
            return Ok(None);
        }
        if is_reworded {
            let is_one_bare = next.words.is_none() || self.is_last_bare;
            let was_board = self.has_one_wording && self.len() >= SMALLEST_BOARD;
            if is_one_bare || was_board || starts_board(lines, skipped)? {
                return Ok(None);
            }
        }
        Ok(Some(skipped))
    }

    /// Whether each pair is among words on a line of its own, and they are too few for a board.
    /// The answer of a solver for n = 1, `queen(1,1)`, is a board.
    fn is_remarks(&self) -> bool {
        let first = &self.first_pairs[0];
        let is_answer = first.is_atom && self.numbers == [1, 1];
        self.len() < SMALLEST_BOARD
            && self.least_gap != Some(0)
            && self.first_pairs.iter().all(|pair| pair.words.is_some())
            && !is_answer
    }

    /// Refuses a damaged pair below the run, which would otherwise cut the board into small ones.
    fn check_line_below<R: Read>(&self, lines: &mut Lines<R>) -> Result<(), Error> {
        let is_few = self.len() < SMALLEST_BOARD && self.first_pairs[0].depth == 0;
        let next_row = self.numbers[self.numbers.len() - 2].saturating_add(1);
        let Some((_, below)) = lines.peek_sure(0)? else { return Ok(()) };
        let is_damaged = match &below.line {
            Line::Remark(remark) if is_few => remark.numbers > 0,
            Line::Remark(remark) => is_half_pair(remark, next_row, &self.last_wording),
            Line::Pair(Pair { words: Some(remark), .. }) if !is_few => {
                is_half_pair(remark, next_row, &self.last_wording)
            }
            Line::Number(_) | Line::Pair(_) => is_few,
            line => line.size().is_some_and(|size| size < SMALLEST_BOARD),
        };
        if is_damaged && below.start.line <= self.last().line + 1 {
            return Err(below.start.error(NO_PAIR));
        }
        Ok(())
    }

    fn into_drawing(mut self) -> Result<Drawing, Error> {
        let first = &self.first_pairs[0];
        let wording = first.wording();
        if wording.find("col").zip(wording.find("row")).is_some_and(|(col, row)| col < row) {
            return Err(self.places[0].error(COLUMN_FIRST));
        }
        // Two numbers alone are the columns of a 2×2 board.
        let is_list = self.len() == 1 && !first.is_atom;
        let n = if is_list { 2 } else { self.len() };

        let has_many_lines = self.last().line > self.places[0].line && !self.is_in_list();
        let is_doubtful = self.after_gap.is_some() || !self.has_one_wording || self.largest < n - 1;
        if has_many_lines && is_doubtful && !self.numbers.iter().step_by(2).all_unique() {
            return Err(match self.after_gap {
                Some(place) => {
                    place.error("this could start a board, but those above do not fill one")
                }
                None => self.places[0].error(ONE_BOARD_OR_SEVERAL),
            });
        }
        if let Err(off_board) = count_from_0(&mut self.numbers, n) {
            let found = match self.numbers[off_board.index] {
                usize::MAX => "a value that is negative, too large or no number".to_owned(),
                number => number.to_string(),
            };
            let way_out = if first.words.is_some() { WAY_OUT } else { "" };
            let reason = format!("expected {}, found {found}{way_out}", off_board.expected);
            return Err(self.places[off_board.index / 2].error(reason));
        }
        Ok(if is_list {
            Drawing::Columns(self.numbers)
        } else {
            Drawing::Squares(squares(&self.numbers))
        })
    }
}

/// Whether a `remark` is the line of this `row` with a number missing, as `Row 4: Column None` and
/// `4,NaN` are. The pairs beside it have this `wording`.
pub(super) fn is_half_pair(remark: &Remark, row: usize, wording: &str) -> bool {
    if wording.is_empty() {
        return remark.number_in_cell == Some(row);
    }
    let mut letters = remark.wording.chars();
    remark.only_number() == Some(row) && wording.chars().all(|letter| letters.contains(&letter))
}

pub(super) const NO_PAIR: &str = "expected a row and a column both here and just before";
const ONE_BOARD_OR_SEVERAL: &str = "these pairs repeat a row, and may be several boards or none, so put a blank line between boards, and # before a remark";
const WAY_OUT: &str = ": two numbers among words are a pair, so put # before a remark";

/// Whether the pair that comes after `skipped` lines is the first of four that go together, by
/// their wording or by their line.
fn starts_board<R: Read>(lines: &mut Lines<R>, mut skipped: usize) -> Result<bool, Error> {
    let mut first: Option<(u64, String)> = None;
    for _ in 0..SMALLEST_BOARD {
        let Some((index, Placed { start, line: Line::Pair(pair) })) = lines.peek_sure(skipped)?
        else {
            return Ok(false);
        };
        let (line, wording) = first.get_or_insert_with(|| (start.line, pair.wording().to_owned()));
        if start.line != *line && pair.wording() != wording {
            return Ok(false);
        }
        skipped = index + 1;
    }
    Ok(true)
}
