//! From characters to pieces, each of which is a board, a part of one, or nothing.
//!
//! A piece is an innermost list in brackets, or else a line that holds none. A list may take many
//! lines, and many lists may share one, so a stream of boards can be of any length however it is
//! laid out. What stands around the lists must be prose.

use std::io::Read;

use super::source::{Fault, Position, Source};
use super::words::{self, BRACKETS, is_separator};
use crate::board::MAX_SIZE;
use crate::error::Error;

/// How deep brackets of one kind nest, as in a list of matrices.
const MAX_DEPTH: usize = 3;
/// The longest piece in bytes, which holds a board of [`MAX_SIZE`] in any one-line format.
const MAX_LENGTH: usize = 20 * MAX_SIZE;
/// A growing piece is looked over each time it gains this many bytes. No row of a picture is as
/// long, so such a stretch must hold several words.
const STRETCH: usize = 1 << 20;
/// How many bytes of a line are looked at to tell what a bracket or a `#` starts.
const GLANCE: usize = 200;
/// The bytes that can end a piece, or start a quotation or a comment.
const IS_STOP: [bool; 256] = {
    let (mut table, mut stops) = ([false; 256], b"\n\"'#/[](){}".as_slice());
    while let [stop, rest @ ..] = stops {
        (table[*stop as usize], stops) = (true, rest);
    }
    table
};

/// What a stretch of the text is.
#[derive(Debug)]
pub(super) enum Piece {
    Line,
    List(Setting),
    /// What stands around lists.
    Prose,
    /// The end of a list of lists, or a label that announces a board.
    Break,
}

/// Where a list stands. A bare line has the default.
#[derive(Debug, Default)]
pub(super) struct Setting {
    /// The number of brackets around its own.
    pub(super) depth: usize,
    /// For a `(` that follows words, the word that it touches, if any: `queen` in `queen(1,2)`.
    pub(super) name: Option<String>,
}

/// Cuts a text into pieces.
#[derive(Debug)]
pub(super) struct Pieces<R> {
    source: Source<R>,
    /// The open brackets: what will close each, where it is, and how many lists it has held.
    open: Vec<(char, Position, usize)>,
    /// Whether a list has ended on this line.
    is_after_list: bool,
    /// The [`Setting::name`] of the next list.
    name: Option<String>,
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(input: R) -> Self {
        Self { source: Source::new(input), open: vec![], is_after_list: false, name: None }
    }

    /// Takes the next line without scanning it, if `read` gives a value and the lines after it.
    #[inline]
    pub(super) fn take_line<T>(
        &mut self,
        read: impl Fn(&str) -> Option<(T, &str)>,
    ) -> Option<(Position, T)> {
        let (text, start) = (self.source.text(), self.source.position);
        let (value, rest) = (start.column == 1 && self.open.is_empty()).then(|| read(text))??;
        self.source.take(text.len() - rest.len(), start.past('\n'));
        Some((start, value))
    }

    /// The next piece, its text without brackets, and where that starts.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Piece, &str, Position)>, Error> {
        let (end, stop) = self.scan()?;
        let (start, length) = (self.source.position, end + usize::from(stop.is_some()));
        // Where a line ends makes no difference to where the next one starts.
        let is_line = self.open.is_empty() && stop == Some('\n');
        let at_stop =
            if is_line || end == 0 { start } else { start.after(&self.source.text()[..end]) };
        let window = self.source.take(length, at_stop.past(stop.unwrap_or('\n')));
        let (text, locate) = (&window[..end], |fault: Fault| fault.locate(window, start));
        let is_between = self.open.last().map_or(self.is_after_list, |&(_, _, lists)| lists > 0);
        self.is_after_list = matches!(stop, Some(']' | ')' | '}'));
        let piece = match (stop, self.open.last()) {
            (None, None) if end == 0 => return Ok(None),
            (None | Some('\n'), None) if !is_between => Piece::Line,
            (None, Some((closer, at, _))) => {
                return Err(at.error(format!(
                    "expected a {closer:?} to close this, found the end of the text"
                )));
            }
            (Some(found), Some(&(closer, ..))) if self.is_after_list && found != closer => {
                return Err(at_stop.error(format!("expected {closer:?}, found {found:?}")));
            }
            _ if self.is_after_list && !is_between => {
                self.open.pop();
                let setting = Setting { depth: self.open.len(), name: self.name.take() };
                check_list(text, &window[length..], &setting).map_err(locate)?;
                Piece::List(setting)
            }
            _ if end > 0 && !words::can_stand_by_list(text) => {
                let what = "a list, or words that hold no board before or after the list";
                return Err(locate(Fault::expected(what, text.trim_matches(is_separator))));
            }
            (Some(opener @ ('[' | '(' | '{')), _) => {
                let closer =
                    BRACKETS[3 + usize::from(opener == '(') + 2 * usize::from(opener == '{')];
                if self.open.iter().filter(|bracket| bracket.0 == closer).count() == MAX_DEPTH {
                    return Err(at_stop.error(format!("brackets nest {MAX_DEPTH} deep at most, in a list of matrices, so remove the outer ones")));
                }
                self.name = (opener == '(').then(|| words::name_before_list(text)).flatten();
                if let Some((_, _, lists)) = self.open.last_mut() {
                    *lists += 1;
                }
                self.open.push((closer, at_stop, 0));
                let is_label = self.open.len() == 1 && text.contains(char::is_alphabetic);
                if is_label && words::names_board(text) { Piece::Break } else { Piece::Prose }
            }
            _ => match self.open.pop_if(|_| self.is_after_list) {
                Some((_, _, 2..)) => Piece::Break,
                _ => Piece::Prose,
            },
        };
        Ok(Some((piece, text, start)))
    }

    /// Finds the next bracket of a list, or line end that is in no list, and erases the comments
    /// before it. A `#` is left in a line of its own, which could be a row.
    #[inline]
    fn scan(&mut self) -> Result<(usize, Option<char>), Error> {
        let (is_inside, mut is_quoted) = (!self.open.is_empty(), false);
        // Whether a comment has started on this line, and from where it is to be erased.
        let (mut has_comment, mut comment) = (false, None);
        let (mut end, mut audited) = (0, (0, 0));
        loop {
            let bytes = &self.source.text().as_bytes()[end..];
            let run =
                bytes.iter().position(|&byte| IS_STOP[usize::from(byte)]).unwrap_or(bytes.len());
            end += run;
            if end - audited.0 >= STRETCH {
                audited = audit(&self.source.text()[..end], self.source.position, audited)?;
            }
            let is_settled = bytes.len() - run > GLANCE || bytes[run..].contains(&b'\n');
            if !is_settled && self.source.extend()? {
                continue;
            }
            let (before, rest) = self.source.text().split_at(end);
            let (stop, after) = (rest.bytes().next().map(char::from), || glance(&rest[1..]));
            match stop {
                None | Some('\n') => {
                    if let Some(start) = comment.take() {
                        self.source.erase(start..end);
                    }
                    if stop.is_none() || !is_inside {
                        return Ok((end, stop));
                    }
                    (is_quoted, has_comment) = (false, false);
                }
                Some('"' | '\'') => is_quoted ^= is_inside,
                _ if is_quoted => {}
                Some('/') if rest.starts_with("//") => {
                    (has_comment, comment) = (true, comment.or(Some(end)))
                }
                _ if has_comment => {}
                Some('#') if is_inside || words::starts_comment(before, after()) => {
                    (has_comment, comment) =
                        (true, (is_inside || self.is_after_list).then_some(end));
                }
                Some('#' | '/') => {}
                Some(']' | ')' | '}') if !is_inside => {}
                Some(c) if is_inside || end == 0 || words::opens_list(before, c, after()) => {
                    return Ok((end, stop));
                }
                _ => {}
            }
            end += 1;
        }
    }
}

/// The start of a line, which is the same however the text has arrived.
fn glance(text: &str) -> &str {
    let mut characters = text.char_indices();
    let end = characters.find(|&(index, c)| c == '\n' || index + 4 > GLANCE);
    &text[..end.map_or(text.len(), |(index, _)| index)]
}

/// Brings a length of `text`, and the count of its words, up to date, unless no board is so long.
fn audit(text: &str, start: Position, old: (usize, usize)) -> Result<(usize, usize), Error> {
    let ends_word = |two: &&[u8]| two[0].is_ascii_alphanumeric() & !two[1].is_ascii_alphanumeric();
    let words = text.as_bytes()[old.0..].windows(2).filter(ends_word).count();
    if words == 0 || old.1 + words > MAX_SIZE + 10 || text.len() > MAX_LENGTH {
        return Err(start.error(format!("this runs on past the size limit of {MAX_SIZE} queens, or 10⁸ squares in a picture, so give each board or row its own line")));
    }
    Ok((text.len(), old.1 + words))
}

/// Refuses an empty list, and the list of one in `(1) 2 4 1 3`, `[Q][.][.]` or `int64(1)`.
#[inline]
fn check_list<'a>(list: &'a str, after: &'a str, setting: &Setting) -> Result<(), Fault<'a>> {
    let rest = || glance(after).trim_start_matches(|c| is_separator(c) || c == '.');
    match list.trim_ascii().chars().take(2).count() {
        0 => Err(Fault::new(list, "expected a board, found an empty list")),
        1 if setting.name.is_some() => {
            Err(Fault::new(list, "expected a list, found a single value"))
        }
        1 if setting.depth == 0 && rest().starts_with(|c| c != '#' && c != '/') => {
            Err(Fault::expected("the line to end after the list of one", rest()))
        }
        _ => Ok(()),
    }
}
