//! From characters to pieces, each of which is a board, a part of one, or nothing.
//!
//! A piece is an innermost list in brackets, or else a line that holds none. A list may take many
//! lines, and many lists may share one, so a stream of boards can be of any length however it is
//! laid out. What stands around the lists must be prose.

use std::io::Read;

use super::fault::{Fault, Position};
use super::source::Source;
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

/// What a stretch of the text is.
#[derive(Debug)]
pub(super) enum Piece {
    Line,
    List(Setting),
    /// What stands around lists. It is a break if it ends a list of lists or announces a board.
    Prose {
        is_break: bool,
    },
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
    /// The bytes of the last piece and of what ended it, which are still in the source.
    length: usize,
    /// The open brackets: what will close each, where it is, and how many lists it has held.
    open: Vec<(char, Position, usize)>,
    /// Whether a list has ended on this line.
    is_after_list: bool,
    /// The [`Setting::name`] of the next list.
    name: Option<String>,
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            length: 0,
            open: vec![],
            is_after_list: false,
            name: None,
        }
    }

    /// The next piece, its text without brackets, and where that starts.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Piece, &str, Position)>, Error> {
        self.source.take(std::mem::take(&mut self.length));
        let (end, stop) = self.scan()?;
        self.length = end + usize::from(stop.is_some());
        let (window, start) = (self.source.text(), self.source.position);
        let (text, locate) = (&window[..end], |fault: Fault| fault.locate(window, start));
        let is_between = self.open.last().map_or(self.is_after_list, |&(_, _, lists)| lists > 0);
        self.is_after_list = matches!(stop, Some(']' | ')' | '}'));
        let piece = match (stop, self.open.last()) {
            (None, Some((closer, position, _))) => {
                let reason =
                    format!("expected a {closer:?} to close this, found the end of the text");
                return Err(position.error(reason));
            }
            (None, None) if end == 0 => return Ok(None),
            (None | Some('\n'), _) if !is_between => Piece::Line,
            (Some(found @ (']' | ')' | '}')), Some(&(closer, ..))) if found != closer => {
                return Err(start
                    .after(text)
                    .error(format_args!("expected {closer:?}, found {found:?}")));
            }
            (Some(']' | ')' | '}'), _) if !is_between => {
                self.open.pop();
                let setting = Setting { depth: self.open.len(), name: self.name.take() };
                check_list(text, &window[self.length..], &setting).map_err(locate)?;
                Piece::List(setting)
            }
            _ if !words::can_stand_by_list(text) => {
                let what = "a list, or words that hold no board before or after the list";
                return Err(locate(Fault::expected(what, text.trim_matches(is_separator))));
            }
            (None | Some('\n'), _) => Piece::Prose { is_break: false },
            (Some(']' | ')' | '}'), _) => {
                Piece::Prose { is_break: self.open.pop().is_some_and(|(_, _, lists)| lists > 1) }
            }
            (Some(opener), _) => {
                let closer =
                    BRACKETS[3 + usize::from(opener == '(') + 2 * usize::from(opener == '{')];
                if self.open.iter().filter(|bracket| bracket.0 == closer).count() == MAX_DEPTH {
                    return Err(start.after(text).error(format_args!("brackets nest {MAX_DEPTH} deep at most, in a list of matrices, so remove the outer ones")));
                }
                let name = words::last_name(text);
                let is_named = opener == '(' && !(name.is_empty() && words::introduces_list(text));
                self.name = is_named.then(|| name.to_owned());
                self.open.last_mut().into_iter().for_each(|(_, _, lists)| *lists += 1);
                self.open.push((closer, start.after(text), 0));
                let is_label = self.open.len() == 1 && text.contains(char::is_alphabetic);
                Piece::Prose { is_break: is_label && words::names_board(text) }
            }
        };
        Ok(Some((piece, text, start)))
    }

    /// Finds the next bracket of a list, or line end that is in no list, and erases the comments
    /// before it. A `#` is left in a line of its own, which could be a row.
    #[inline]
    fn scan(&mut self) -> Result<(usize, Option<char>), Error> {
        let (is_inside, mut is_quoted) = (!self.open.is_empty(), false);
        let (mut end, mut audited, mut comment) = (0, (0, 0), None);
        loop {
            let text = self.source.text();
            let is_stop = |&byte: &u8| {
                matches!(
                    byte,
                    b'\n' | b'"' | b'#' | b'\''..=b')' | b'/' | b'[' | b']' | b'{' | b'}'
                )
            };
            end += text.as_bytes()[end..].iter().position(is_stop).unwrap_or(text.len() - end);
            if end - audited.0 >= STRETCH {
                audited = audit(&text[..end], audited).ok_or_else(|| self.source.position.error(format_args!("this runs on past the size limit of {MAX_SIZE} queens, or 10⁸ squares in a picture, so give each board or row its own line")))?;
            }
            let is_settled = text.len() > end + GLANCE || text[end..].contains('\n');
            if !is_settled && self.source.extend()? {
                continue;
            }
            let (before, rest) = self.source.text().split_at(end);
            let (stop, after) = (rest.chars().next(), || glance(&rest[1..]));
            match stop {
                None | Some('\n') => {
                    if let Some((start, true)) = comment.take() {
                        self.source.erase(start..end);
                    }
                    if stop.is_none() || !is_inside {
                        return Ok((end, stop));
                    }
                    is_quoted = false;
                }
                Some('/')
                    if !is_quoted && rest.starts_with("//") && comment.is_none_or(|c| !c.1) =>
                {
                    comment = Some((end, true))
                }
                _ if comment.is_some() => {}
                Some('"' | '\'') => is_quoted ^= is_inside,
                _ if is_quoted => {}
                Some('#') if is_inside || words::starts_comment(before, after()) => {
                    comment = Some((end, is_inside || self.is_after_list));
                }
                Some('#' | '/') => {}
                _ if is_inside => return Ok((end, stop)),
                Some('[' | '(' | '{') if end == 0 || words::opens_list(before, after()) => {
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
fn audit(text: &str, (length, total): (usize, usize)) -> Option<(usize, usize)> {
    let ends_word = |two: &&[u8]| two[0].is_ascii_alphanumeric() & !two[1].is_ascii_alphanumeric();
    let words = text.as_bytes()[length..].windows(2).filter(ends_word).count();
    let could_be_board = words > 0 && total + words <= MAX_SIZE + 10 && text.len() <= MAX_LENGTH;
    could_be_board.then_some((text.len(), total + words))
}

/// Refuses an empty list, and the list of one in `(1) 2 4 1 3`, `[Q][.][.]` or `int64(1)`.
#[inline]
fn check_list<'a>(list: &'a str, after: &'a str, setting: &Setting) -> Result<(), Fault<'a>> {
    let rest = || glance(after).trim_start_matches(|c| is_separator(c) || c == '.');
    match list.trim().chars().take(2).count() {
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
