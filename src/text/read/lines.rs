//! From characters to lines, each of which is a board or a part of one.
//!
//! An innermost list in brackets counts as a line. A list may take many lines of the text, and many
//! lists may share one, so a stream of boards can be of any length however it is laid out. What
//! stands around the lists must be prose.

use std::collections::VecDeque;
use std::io::Read;

use super::forms::{self, Line, Placed, Setting};
use super::grid;
use super::source::{Fault, Parsed, Position, Source};
use super::words::{self, is_separator, opens_list, starts_comment};
use crate::board::MAX_SIZE;
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// How deep brackets of one kind nest, as in a list of matrices.
const MAX_DEPTH: usize = 3;
/// The longest line in bytes, which holds a board of [`MAX_SIZE`] in any one-line format.
const MAX_LENGTH: usize = 20 * MAX_SIZE;
/// A growing line is looked over each time it gains this many bytes. No row of a picture is as
/// long, so such a stretch must hold several words.
const STRETCH: usize = 1 << 20;
/// How many bytes of a line are looked at to tell what a bracket or a `#` starts.
const GLANCE: usize = 200;
/// The bytes that can end a line, or start a list, a quotation or a comment.
const IS_STOP: [bool; 256] = {
    let (mut table, mut stops) = ([false; 256], b"\n\"'#/[](){}".as_slice());
    while let [stop, rest @ ..] = stops {
        (table[*stop as usize], stops) = (true, rest);
    }
    table
};

/// The lines of a text that mean something, and where each starts.
#[derive(Debug)]
pub(super) struct Lines<R> {
    source: Source<R>,
    /// The open brackets: what will close each, where it is, and how many lists it has held.
    open: Vec<(char, Position, usize)>,
    /// The name in the [`Setting`] of the last bracket that was opened.
    name: Option<String>,
    /// Lines that have been parsed but not taken.
    pub(super) ahead: VecDeque<Placed>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let source = Source::new(input, MAX_LENGTH);
        Self { source, open: vec![], name: None, ahead: VecDeque::new() }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Placed>, Error> {
        while self.ahead.is_empty() && self.read_ahead()? {}
        Ok(self.ahead.pop_front())
    }

    /// Takes the next lines if they are a [`grid::plain`], and gives its place and its columns.
    #[inline]
    pub(super) fn plain_grid(&mut self) -> Option<(Position, Vec<usize>)> {
        let (text, start) = (self.source.text(), self.source.position);
        (start.column == 1 && self.open.is_empty() && self.ahead.is_empty()).then_some(())?;
        let grid = text.trim_start_matches('\n');
        let (columns, rest) = grid::plain(grid)?;
        let start = Position { line: start.line + (text.len() - grid.len()) as u64, ..start };
        let end = Position { line: start.line + columns.len() as u64, ..start };
        self.source.take(text.len() - rest.len(), end);
        Some((start, columns))
    }

    /// The lines that follow the one at `start` in equal steps, and are surely no comments. It
    /// stops short of `count` at a break, at the second that is no row, and past any grid's height.
    pub(super) fn peek(&mut self, start: Position, count: usize) -> Result<Vec<&Placed>, Error> {
        let count = if count > MAX_PICTURE_SIZE { 1 } else { count };
        let (mut sure, mut others, mut index) = (Vec::new(), 0, 0);
        while sure.len() < count && others < 2 && index < 2 * MAX_PICTURE_SIZE {
            while self.ahead.len() <= index && self.read_ahead()? {}
            match self.ahead.get(index) {
                None | Some((_, Line::Break)) => break,
                Some((_, Line::Row(row))) if row.is_doubtful => {}
                Some((place, line)) => {
                    sure.push((index, place.line - start.line));
                    others += usize::from(line.row().is_none());
                }
            }
            index += 1;
        }
        let even = sure.iter().zip(1..).take_while(|&(&(_, drop), i)| drop == i * sure[0].1);
        Ok(even.map(|(&(index, _), _)| &self.ahead[index]).collect())
    }

    /// Reads up to the next bracket or line end. Returns whether there was anything to read.
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let (text, start) = (self.source.text(), self.source.position);
        // The lines that come by the million need no scan.
        let (inside, end) = text.strip_prefix('[').map_or((text, "\n"), |list| (list, "]\n"));
        if (start.column == 1 && self.open.is_empty())
            && let Some((line, rest)) = forms::plain(inside)
            && let Some(rest) = rest.strip_prefix(end)
        {
            self.source.take(text.len() - rest.len(), Position { line: start.line + 1, ..start });
            self.ahead.push_back((start, line));
            return Ok(true);
        }
        let end = self.scan()?;
        let (window, start) = (self.source.text(), self.source.position);
        let (text, rest) = window.split_at(end);
        let (stop, locate) = (rest.chars().next(), |fault: Fault| fault.locate(window, start));
        let parse = |setting| forms::parse(text, start, setting);
        let is_closer = matches!(stop, Some(']' | ')' | '}'));
        // Outside brackets, only a list leaves a line half read.
        let is_between = self.open.last().map_or(start.column > 1, |&(_, _, lists)| lists > 0);
        match (stop, self.open.last()) {
            (None, None) if end == 0 => return Ok(false),
            (None | Some('\n'), None) if !is_between => self.ahead.extend(parse((0, None))?),
            (None, Some((closer, place, _))) => {
                return Err(place.error(format!("expected a {closer:?} to close this, found none")));
            }
            (Some(found), Some(&(closer, ..))) if is_closer && found != closer => {
                return Err(locate(Fault::expected(format!("{closer:?}"), &rest[..1])));
            }
            _ if is_closer && !is_between => {
                let setting = (self.open.len(), self.name.take());
                check_list(text, &rest[1..], &setting).map_err(locate)?;
                self.ahead.extend(parse(setting)?);
            }
            _ if !words::can_stand_by_list(text) => {
                let what = "a list, or words that hold no board before or after the list";
                return Err(locate(Fault::expected(what, text.trim_matches(is_separator))));
            }
            (Some(opener @ ('[' | '(' | '{')), _) => {
                let closer = words::BRACKETS[3 + "[({".find(opener).unwrap_or_default()];
                if self.open.iter().filter(|bracket| bracket.0 == closer).count() == MAX_DEPTH {
                    let reason = format!(
                        "brackets nest {MAX_DEPTH} deep at most, in a list of matrices, so remove the outer ones"
                    );
                    return Err(locate(Fault::new(rest, reason)));
                }
                if let Some((_, _, lists)) = self.open.last_mut() {
                    *lists += 1;
                } else if text.contains(char::is_alphabetic) && words::names_board(text) {
                    self.ahead.push_back((start, Line::Break));
                }
                self.name = (opener == '(').then(|| words::name_before_list(text)).flatten();
                self.open.push((closer, start.after(text), 0));
            }
            (_, Some((_, _, 2..))) => self.ahead.push_back((start, Line::Break)),
            _ => {}
        }
        self.open.pop_if(|_| is_closer);
        let taken = &window[..end + usize::from(stop.is_some())];
        self.source.take(taken.len(), start.after(taken));
        Ok(true)
    }

    /// Finds the next bracket of a list, or line end that is in no list, and erases the comments
    /// before it. A line with no list keeps its comment, as `#` could be a square there.
    fn scan(&mut self) -> Result<usize, Error> {
        let (is_inside, mut is_quoted, mut comment) = (!self.open.is_empty(), false, None);
        let has_list = is_inside || self.source.position.column > 1;
        let (mut end, mut audited) = (0, (0, 0));
        loop {
            let bytes = &self.source.text().as_bytes()[end..];
            let run = bytes.iter().take_while(|&&byte| !IS_STOP[usize::from(byte)]).count();
            end += run;
            if end - audited.0 >= STRETCH {
                audited = audit(&self.source.text()[..end], self.source.position, audited)?;
            }
            let is_settled = bytes.len() - run > GLANCE || bytes[run..].contains(&b'\n');
            if !is_settled && self.source.extend()? {
                continue;
            }
            let (past, rest) = self.source.text().split_at(end);
            let (stop, next) = (rest.chars().next(), || glance(&rest[1..]));
            match stop {
                None | Some('\n') => {
                    if let Some(start) = comment.take().filter(|_| has_list) {
                        self.source.erase(start..end);
                    }
                    if stop.is_none() || !is_inside {
                        return Ok(end);
                    }
                    is_quoted = false;
                }
                Some('"' | '\'') => is_quoted ^= is_inside,
                _ if is_quoted || comment.is_some() => {}
                Some('/') if rest.starts_with("//") => comment = Some(end),
                Some('#') if is_inside || starts_comment(past, next()) => comment = Some(end),
                Some('[' | '(' | '{' | ']' | ')' | '}') if is_inside => return Ok(end),
                Some(c @ ('[' | '(' | '{')) if opens_list(past, c, next()) => return Ok(end),
                _ => {}
            }
            end += 1;
        }
    }
}

/// The start of a line, which is the same however the text has arrived.
fn glance(text: &str) -> &str {
    let end = text.char_indices().find(|&(index, c)| c == '\n' || index + 4 > GLANCE);
    &text[..end.map_or(text.len(), |(index, _)| index)]
}

/// Brings a length of `text`, and the count of its words, up to date, unless no board is so long.
fn audit(text: &str, start: Position, old: (usize, usize)) -> Result<(usize, usize), Error> {
    let ends_word = |two: &&[u8]| two[0].is_ascii_alphanumeric() & !two[1].is_ascii_alphanumeric();
    let words = text.as_bytes()[old.0..].windows(2).filter(ends_word).count();
    if words == 0 || old.1 + words > MAX_SIZE + 10 {
        return Err(start.error(format!("this runs on past the size limit of {MAX_SIZE} queens, or 10⁸ squares in a picture, so give each board or row its own line")));
    }
    Ok((text.len(), old.1 + words))
}

/// Refuses an empty list, and the list of one in `(1) 2 4 1 3`, `[Q][.][.]` or `int64(1)`.
fn check_list<'a>(list: &'a str, after: &'a str, (depth, name): &Setting) -> Parsed<'a, ()> {
    let rest = || glance(after).trim_start_matches(|c| is_separator(c) || c == '.');
    match list.trim_ascii().chars().take(2).count() {
        0 => Err(Fault::new(list, "expected a board, found an empty list")),
        1 if name.is_some() => Err(Fault::new(list, "expected a list, not a single value")),
        1 if *depth == 1 && rest().starts_with(|c| c != '#' && c != '/') => {
            Err(Fault::expected("the line to end after the list of one", rest()))
        }
        _ => Ok(()),
    }
}
