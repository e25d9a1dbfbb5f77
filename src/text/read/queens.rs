//! Queens that come a few at a time: pairs in brackets, and the numbers of a declared [`Form`].
//!
//! A line with four queens or more is a board, and shorter lines add up.

use std::mem;

use super::Form;
use super::cells::number;
use super::drawing::{Drawing, Queue, SMALLEST_BOARD, check_size, from_0};
use super::position::{Parsed, error_at};
use super::title::is_digit;

const TOO_FEW: &str = "a board has four pairs or more, so put # before a remark";

#[derive(Debug, Default)]
pub(super) struct Queens {
    /// With none declared, these are pairs.
    pub form: Option<Form>,
    numbers: Vec<usize>,
    largest: usize,
    first_line: u64,
    /// Where the current line starts among the numbers, and which line it is.
    line: Option<(usize, u64)>,
    /// Whether the short lines that follow are the rest of a damaged board.
    is_spoilt: bool,
}

impl Queens {
    fn count(&self, numbers: usize) -> usize {
        if matches!(self.form, None | Some(Form::Pairs)) { numbers / 2 } else { numbers }
    }

    /// Adds a number, whose `text` is on this `line`.
    pub fn push<'a>(&mut self, number: usize, text: &'a str, line: u64) -> Parsed<'a, ()> {
        if self.numbers.is_empty() {
            self.first_line = line;
        }
        self.line.get_or_insert((self.numbers.len(), line));
        self.numbers.push(number);
        self.largest = self.largest.max(number);
        check_size(self.count(self.numbers.len()), text)
    }

    /// Adds every number in a text of the declared form.
    pub fn push_all<'a>(&mut self, text: &'a str, line: u64) -> Parsed<'a, ()> {
        let mut end = 0;
        while let Some(start) = text[end..].find(is_digit).map(|index| end + index) {
            let length =
                if self.form == Some(Form::Digits) { 1 } else { number_length(&text[start..]) };
            end = start + length;
            // A dash is a minus sign unless it joins two things, as in `1-3` or `row-1`.
            let before_sign =
                text[..start].strip_suffix('-').filter(|it| !it.ends_with(char::is_alphanumeric));
            let cell = &text[before_sign.map_or(start, str::len)..end];
            self.push(number(cell)?, cell, line)?;
        }
        Ok(())
    }

    pub fn end_line(&mut self, found: &mut Queue) {
        match self.line.take() {
            Some((first, line)) if self.count(self.numbers.len() - first) >= SMALLEST_BOARD => {
                let earlier = self.numbers.drain(..first).collect();
                let board = mem::replace(&mut self.numbers, earlier);
                self.end(found);
                (self.numbers, self.first_line) = (board, line);
                self.end(found);
            }
            None if self.form.is_some() => self.end(found),
            _ => {}
        }
    }

    /// Ends the board if it is whole. Otherwise the blank line is within it.
    pub fn blank_line(&mut self, found: &mut Queue) {
        let count = self.count(self.numbers.len());
        let fits = self.largest < count || (self.largest == count && !self.numbers.contains(&0));
        if self.is_spoilt || (count >= SMALLEST_BOARD && fits) {
            self.end(found);
        }
    }

    /// Drops the board at hand, since this line has an error.
    pub fn spoil(&mut self, line: u64, is_in_table: bool) {
        self.is_spoilt |= is_in_table || self.form.is_some() || !self.numbers.is_empty();
        self.numbers.clear();
        self.line = Some((0, line));
    }

    /// Ends the board at hand, if there is one.
    pub fn end(&mut self, found: &mut Queue) {
        (self.line, self.largest) = (None, 0);
        if mem::take(&mut self.is_spoilt) || self.numbers.is_empty() {
            return self.numbers.clear();
        }
        let (numbers, line) = (mem::take(&mut self.numbers), self.first_line);
        let count = self.count(numbers.len());
        let drawing = match self.form {
            None if count < SMALLEST_BOARD => Err(TOO_FEW.to_owned()),
            None | Some(Form::Pairs) => Drawing::of_pairs(numbers),
            Some(_) => from_0(numbers, count).map(Drawing::Columns).map_err(|index| {
                format!("queen {} from here on is off the {count}×{count} board", index + 1)
            }),
        };
        found.push_back(drawing.map(|it| (line, it)).map_err(|reason| error_at(line, reason)));
    }
}

/// The length of the number that the text starts with, such as `3`, `3.5` or `3.0e+00`.
fn number_length(text: &str) -> usize {
    let rest = ["", ".", "e+", "E+"].into_iter().fold(text, |rest, sign| {
        let digits = rest.strip_prefix(sign).filter(|after| after.starts_with(is_digit));
        digits.map_or(rest, |digits| digits.trim_start_matches(is_digit))
    });
    text.len() - rest.len()
}
