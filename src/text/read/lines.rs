//! From characters to lines, each of which is a board, a part of one, or a remark.
//!
//! An innermost list in brackets counts as a line. A list may take many lines of the text, and many
//! lists may share one, so a stream of boards can be of any length however it is laid out.
//!
//! ```text
//! {"id": 7, "boards": [[1,3,0,2], [2,0,3,1]]}  (1 of 2)
//! │└─── padding ─────┘│└─ list ─┘ └─ list ─┘   └ aside ┘
//! outer               outer
//! ```
//!
//! What stands between lists must be too small to hold a board. An aside is part of that padding.

use std::collections::VecDeque;
use std::io::Read;

use super::brackets::{self, Opened, closer_of, unclosed};
use super::comments::row_with_hash;
use super::content::{Content, SQUARE_IN_TITLE, check_field};
use super::forms::{self, Line, Placed};
use super::marks::{is_separator, is_sign, split_run};
use super::outer::{Outer, holds_item};
use super::padding::Remark;
use super::position::{Fault, Position, before};
use super::scan::{Stop, next_stop};
use super::short_cut::{self, PlainBoard};
use super::source::Source;
use super::table::Header;
use crate::board::MAX_SIZE;
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// How deep brackets of one kind nest, as in a list of matrices.
const MAX_DEPTH: usize = 3;
/// The longest line in bytes, which holds a board of [`MAX_SIZE`] in any one-line format.
const MAX_LENGTH: usize = 20 * MAX_SIZE;
/// How many lines may be read ahead: the rows of the largest grid, with a rule after each.
const MAX_AHEAD: usize = 2 * MAX_PICTURE_SIZE;

const BOARD_BESIDE_LIST: &str = "these words hold enough numbers or marks for a board, so leave them out, or put # before a remark";

/// The lines of a text that mean something.
#[derive(Debug)]
pub(super) struct Lines<R> {
    source: Source<R>,
    content: Content,
    /// The outer brackets that are open, from the outermost.
    open: Vec<Outer>,
    /// The header of the table that is being read, while each of its lines has had an index.
    header: Option<Header>,
    /// Lines that have been parsed but not taken.
    ahead: VecDeque<Placed>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R, content: Content) -> Self {
        let source = Source::new(input, MAX_LENGTH);
        Self { source, content, open: Vec::new(), header: None, ahead: VecDeque::new() }
    }

    pub(super) fn content(&self) -> Content {
        self.content
    }

    pub(super) fn next(&mut self) -> Result<Option<Placed>, Error> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Makes a line the next one again.
    pub(super) fn put_back(&mut self, line: Placed) {
        self.ahead.push_front(line);
    }

    /// The line that comes after `skipped` others, unless that is more than any grid needs.
    pub(super) fn peek(&mut self, skipped: usize) -> Result<Option<&Placed>, Error> {
        while self.ahead.len() <= skipped.min(MAX_AHEAD) && self.read_ahead()? {}
        // The next field may show that this one is part of a problem, and so no board.
        while self.ahead.len() == skipped + 1 && self.is_after_field() && self.read_ahead()? {}
        Ok(self.ahead.get(skipped).filter(|_| skipped <= MAX_AHEAD))
    }

    /// Whether the last line that was read ends a field of an object that is still open.
    fn is_after_field(&self) -> bool {
        self.open.last().is_some_and(Outer::is_object)
            && matches!(self.ahead.back(), Some(Placed { line: Line::Break, .. }))
    }

    /// The first line from index `from` on that is surely no comment or rule, and its index among
    /// the lines to come.
    pub(super) fn peek_sure(&mut self, from: usize) -> Result<Option<(usize, &Placed)>, Error> {
        let is_doubtful = |next: &Placed| next.line.row().is_some_and(|row| row.is_doubtful);
        let mut skipped = from;
        while self.peek(skipped)?.is_some_and(is_doubtful) {
            skipped += 1;
        }
        Ok(self.peek(skipped)?.map(|next| (skipped, next)))
    }

    /// Takes the next board if the [`short_cut`] can read it, and gives where it starts.
    #[inline]
    pub(super) fn take_plain_board(&mut self) -> Option<(Position, PlainBoard)> {
        if !self.ahead.is_empty() || self.header.is_some() {
            return None;
        }
        let position = self.source.position();
        let window = self.source.text();
        match &mut self.open[..] {
            [] if position.column == 1 || window.starts_with('\n') => {
                let text = window.trim_start_matches('\n');
                let blank_lines = window.len() - text.len();
                let board = short_cut::board(text)?;
                if !text[board.length..].starts_with('\n') {
                    return None;
                }
                let start = position.down(blank_lines);
                self.source.take_to(blank_lines + board.length + 1, start.down(board.height));
                Some((start, board))
            }
            // The board is one of a list of lists.
            [outer] | [_, outer] => {
                let text = window.trim_start_matches([',', ' ', '\n']);
                if !text.starts_with('[') {
                    return None;
                }
                let board = short_cut::board(text)?;
                let lead = before(text, window);
                let start = position.after(lead);
                let end = Position { column: start.column + board.length as u64, ..start };
                self.source.take_to(lead.len() + board.length, end);
                outer.lists += 1;
                Some((start, board))
            }
            _ => None,
        }
    }

    /// Reads past the next list, outer bracket or line end. Returns whether there was any text.
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let mut from = 0;
        // The last opening bracket, from which the position of the next one is counted on.
        let mut bracket_index = 0;
        let mut bracket = self.source.position();
        loop {
            let stop = next_stop(&mut self.source, from, !self.open.is_empty())?;
            from = match stop.byte {
                None | Some(b'\n') => return self.end_line(stop),
                Some(b'[' | b'(' | b'{') => {
                    let lead = &self.source.text()[bracket_index..stop.index];
                    check_field(lead).map_err(|fault| fault.locate(lead, bracket))?;
                    bracket = bracket.after(lead);
                    bracket_index = stop.index;
                    let is_named = self.open.last().is_some_and(|outer| outer.is_named);
                    let source = &mut self.source;
                    match brackets::look_ahead(source, stop.index, bracket, is_named, self.content)?
                    {
                        Opened::Aside(end) => end,
                        Opened::List(lines, end) => break self.add_list(stop.index, lines, end)?,
                        Opened::Outer => break self.open_outer(stop.index)?,
                    }
                }
                Some(closer) if self.open.last().is_some_and(|outer| outer.closer == closer) => {
                    break self.close_outer(stop.index)?;
                }
                // This closes nothing, as in `1)`.
                Some(_) => stop.index + 1,
            };
        }
        Ok(true)
    }

    /// Reads the rest of a line that has no further list. Returns whether there was any text.
    fn end_line(&mut self, stop: Stop) -> Result<bool, Error> {
        if stop.byte.is_none() {
            match self.open.last() {
                Some(outer) => return Err(unclosed(outer.start, outer.closer)),
                None if stop.index == 0 => return Ok(false),
                None => {}
            }
        }
        let is_in_list = self.open.last().is_some_and(|outer| !outer.is_object());
        if self.source.position().column > 1 || is_in_list {
            self.pass_over(stop.comment.unwrap_or(stop.index))?;
        } else {
            self.add_whole_line(stop)?;
        }
        match stop.byte {
            Some(_) => self.source.take_to(stop.index + 1, self.source.position().down(1)),
            None => self.source.take(stop.index),
        }
        Ok(true)
    }

    /// Reads a line that holds no list.
    fn add_whole_line(&mut self, stop: Stop) -> Result<(), Error> {
        let origin = self.source.position();
        let text = &self.source.text()[..stop.index];
        let mut code = &text[..stop.comment.unwrap_or(stop.index)];
        if let Some(header) = self.header {
            match header.strip_index(code) {
                Some(cells) => code = cells,
                None if header.goes_on_past(code) => {}
                None => self.header = None,
            }
        }
        let line = if let Some(row) = stop.comment.and_then(|first| row_with_hash(text, first)) {
            Line::Row(row)
        } else if let Some(rows) = forms::listed_rows(code, origin) {
            self.ahead.extend(rows);
            return Ok(());
        } else {
            match forms::parse(code, self.content).map_err(|fault| fault.locate(text, origin))? {
                Some(line) => line,
                None => return Ok(()),
            }
        };
        if let Line::Header(header) = line {
            self.header = Some(header);
        }
        self.ahead.push_back(Placed::within(line, text, origin));
        Ok(())
    }

    /// Whether no words lead up to the bracket that follows `lead`.
    fn is_in_bare_list(&self, lead: &str) -> bool {
        !lead.contains(char::is_alphanumeric)
            && !self.open.last().is_some_and(|outer| outer.is_named)
    }

    /// Takes the padding before the opening bracket at index `start`, and the list up to `end`.
    fn add_list(&mut self, start: usize, mut lines: Vec<Placed>, end: usize) -> Result<(), Error> {
        let lead = &self.source.text()[..start];
        let is_bare = self.is_in_bare_list(lead);
        let is_atom = lead.ends_with(char::is_alphanumeric);
        let is_label = lead.trim_end_matches(is_separator).ends_with(is_sign);
        // A remark would cut short the board that a pair or a row is part of.
        let is_part = matches!(lines[..], [Placed { line: Line::Pair(_) | Line::Row(_), .. }]);
        let mut words = if is_part { self.check_padding(start)? } else { self.pass_over(start)? };
        self.header = None;
        self.enter(start)?;
        if let [Placed { line: Line::Pair(pair), .. }] = &mut lines[..] {
            pair.depth = self.open.len() + 1;
            pair.is_atom = is_atom;
            if pair.words.is_none() && !is_bare {
                // A label leads up to the whole board, and so is no wording of its first pair.
                if is_label {
                    words.wording.clear();
                }
                words.numbers += 2;
                pair.words = Some(Box::new(words));
            }
        }
        match (self.open.last_mut(), &lines[..]) {
            (Some(outer), [Placed { line: Line::Pair(_), .. }]) => outer.add_pair()?,
            (Some(outer), [Placed { line: Line::Remark(_), start }]) => outer.add_remark(*start)?,
            _ => {}
        }
        self.ahead.extend(lines);
        self.source.take(end + 1);
        Ok(())
    }

    /// Takes the padding before the outer bracket at this index of the window, and the bracket.
    fn open_outer(&mut self, index: usize) -> Result<(), Error> {
        let opener = self.source.text().as_bytes()[index];
        let is_named = !self.is_in_bare_list(&self.source.text()[..index]);
        let has_words = self.pass_over(index)?.words > 0;
        self.enter(index)?;
        self.source.take(index);
        let start = self.source.position();
        let closer = closer_of(opener);
        if has_words && opener != b'(' {
            self.ahead.push_back(Placed { start, line: Line::Break });
        }
        self.open.push(Outer::new(closer, start, is_named));
        self.source.take(1);
        Ok(())
    }

    /// Counts the opening bracket at this index of the window as a list of the bracket around it.
    fn enter(&mut self, index: usize) -> Result<(), Error> {
        let window = self.source.text();
        let closer = closer_of(window.as_bytes()[index]);
        if self.open.iter().filter(|outer| outer.closer == closer).count() == MAX_DEPTH {
            return Err(self.source.position().after(&window[..index]).error(format_args!(
                "brackets nest {MAX_DEPTH} deep at most, in a list of matrices, so remove the outer ones"
            )));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.lists += 1;
        }
        Ok(())
    }

    /// Takes the padding before the closing bracket at this index of the window, and the bracket.
    fn close_outer(&mut self, index: usize) -> Result<(), Error> {
        self.pass_over(index)?;
        if self.open.pop().is_some_and(|outer| outer.lists > 1) {
            self.ahead.push_back(Placed { start: self.source.position(), line: Line::Break });
        }
        self.source.take(index + 1);
        Ok(())
    }

    /// As [`check_padding`](Self::check_padding), and hands the padding on as a remark if a number in
    /// it could be the digits of a board.
    fn pass_over(&mut self, length: usize) -> Result<Remark, Error> {
        let remark = self.check_padding(length)?;
        if remark.has_digit_board() {
            let window = self.source.text();
            let start = self.source.position().after(split_run(window, is_separator).0);
            self.ahead.push_back(Placed { start, line: Line::Remark(Box::new(remark.clone())) });
        }
        Ok(remark)
    }

    /// Checks that the first `length` bytes of the window may stand beside a list.
    fn check_padding(&mut self, length: usize) -> Result<Remark, Error> {
        let window = self.source.text();
        let origin = self.source.position();
        let text = window[..length].trim_matches(is_separator);
        let remark = Remark::of(text);
        // In `[1, 3, [0, 2]]`, the first numbers are no label.
        let is_in_list = self.open.last().is_some_and(|outer| outer.closer == b']');
        if is_in_list && remark.numbers > 0 && remark.words == 0 {
            return Err(Fault::expected("a list like those beside it", text).locate(window, origin));
        }
        if !remark.is_small() {
            return Err(Fault::new(text, BOARD_BESIDE_LIST).locate(window, origin));
        }
        if self.content.needs(&remark) {
            return Err(Fault::new(text, SQUARE_IN_TITLE).locate(window, origin));
        }
        if let Some(outer) = self.open.last_mut()
            && holds_item(window, length)
        {
            outer.add_remark(origin.after(before(text, window)))?;
        }
        Ok(remark)
    }
}
