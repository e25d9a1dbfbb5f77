//! What each piece of text is, as far as that can be told without its neighbours.

use std::collections::VecDeque;
use std::io::Read;

use itertools::Itertools;

use super::grid::{self, BLANK, Row};
use super::pieces::{Piece, Pieces, Setting};
use super::placement::{self, Queens};
use super::source::{Fault, Position, offset};
use super::words::{self, SMALLEST_BOARD, is_bar, is_digit, is_separator, words};
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;
use crate::text::notation::file_and_rank;

const WORDS_AND_BOARD: &str = "expected a board or a title, found words that run into a board, so put brackets around the board, or # before a comment";

/// The meaning of a line, or of the innermost list in a nest of brackets.
#[derive(Debug)]
pub(super) enum Line {
    Board(Queens),
    /// A board that could as well name the columns of another: `0 1 2 3` or `c1,c2,c3,c4`.
    Heading(Queens),
    /// A list that could as well be a row of a matrix with this mistake in it: `0 0 2 0`.
    Sparse(Vec<usize>, Box<Error>),
    /// Two numbers.
    Pair([usize; 2], Setting),
    Row(Row),
    /// What can stand between two boards, but not within one: prose, or the end of a list.
    Break,
}

impl Line {
    /// The size of the board that this is, or is surely a row of.
    #[inline]
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Board(queens) => queens.size(),
            Self::Sparse(list, _) => list.len(),
            Self::Pair(..) => 2,
            Self::Row(row) if !row.is_doubtful => row.width(),
            _ => 0,
        }
    }
}

/// `None` is what can stand anywhere: a blank line, a comment or a rule.
type Parsed<'a> = Result<Option<Line>, Fault<'a>>;

/// A `#` is a mark for as long as the line can be a row, and otherwise starts a comment.
pub(super) fn parse(text: &str) -> Parsed<'_> {
    let hashes = text.match_indices('#').map(|(index, _)| index);
    let hashes = hashes.filter(|&index| words::starts_comment(&text[..index], &text[index + 1..]));
    let Some(first) = hashes.clone().next() else {
        return parse_uncommented(text);
    };
    // In `. Q # . # note`, the comment starts at the last `#` before what no row could hold.
    let belongs = |c| words::mark(c).is_some() || is_bar(c) || is_separator(c) || is_digit(c);
    let stray = text[first..].find(|c| !belongs(c)).map(|index| first + index);
    let comment = stray.and_then(|stray| hashes.take_while(|&index| index < stray).last());
    match Row::parse(&text[..comment.unwrap_or(text.len())]) {
        Ok(row) if comment != Some(first) => Ok(Some(Line::Row(row))),
        _ => parse_uncommented(&text[..first]),
    }
}

fn parse_uncommented(text: &str) -> Parsed<'_> {
    let trimmed = text.trim();
    if let Some((label, rest)) = words::split_label(trimmed) {
        let parsed = parse_bare(rest);
        let is_large = matches!(&parsed, Ok(Some(line)) if line.size() >= SMALLEST_BOARD);
        let is_promised = || words::names_board(label) && !words::is_prose(rest);
        if is_large || is_promised() || words::holds_board(rest) {
            return parsed;
        }
    }
    match parse_bare(text) {
        Err(_) if words::names_column_first(trimmed) => {
            Err(Fault::new(trimmed, "pairs are read as (row, column), so swap the two columns"))
        }
        Err(_) if words::is_prose(trimmed) || words::is_header(trimmed) => Ok(Some(Line::Break)),
        Err(_) if words(text).next().is_some_and(words::starts_sentence) => {
            Err(Fault::new(trimmed, WORDS_AND_BOARD))
        }
        parsed => parsed,
    }
}

/// Picks the form by the look of the text, so that a mistake is explained in that form's terms.
fn parse_bare(text: &str) -> Parsed<'_> {
    let (trimmed, row) = (text.trim(), || Row::parse(text).map(|row| Some(Line::Row(row))));
    if text.chars().all(is_separator) || grid::is_decoration(trimmed) {
        let could_be_row =
            !text.is_empty() && text.chars().filter(|&c| !is_separator(c)).all_equal();
        return Ok(could_be_row.then(row).and_then(Result::ok).flatten());
    }
    if let Some(queens) = placement::fen(trimmed).or_else(|| placement::algebraic(trimmed)) {
        return Ok(Some(Line::Board(queens?)));
    }
    if trimmed.starts_with(is_bar) {
        return row();
    }
    // Among 0s and 1s a blank cell is a square, but in a list it is a lost number.
    if words(text).all(|word| matches!(word, "0" | "1"))
        && let Ok(row) = Row::parse(text)
        && row.width() > 2
        && row.marks.contains(&BLANK)
        && row.to_bits().is_none_or(|bits| bits.len() > 2)
    {
        return Ok(Some(Line::Row(row)));
    }
    match placement::numbers(trimmed) {
        Ok(numbers) => of_numbers(numbers, trimmed, false).map(Some),
        Err(fault) => {
            let numbers = words(text).filter(|word| word.parse::<f64>().is_ok()).count();
            match words(text).count() - numbers {
                0 => Err(fault),
                others => row().map_err(|other| if numbers > others { fault } else { other }),
            }
        }
    }
}

#[inline]
fn of_numbers(numbers: Vec<usize>, text: &str, is_plain: bool) -> Result<Line, Fault<'_>> {
    match numbers[..] {
        [row, column] => Ok(Line::Pair([row, column], Setting::default())),
        [_, _, ..] if numbers.iter().all(|&number| number <= 1) => {
            Ok(Line::Row(Row::new(numbers.iter().map(|&bit| b'0' + bit as u8).collect())))
        }
        _ => placement::list(numbers, text, is_plain).map(Line::Board),
    }
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`.
fn listed_rows(text: &str) -> Option<impl Iterator<Item = &str>> {
    const CURLY_QUOTE: char = char::REPLACEMENT_CHARACTER;
    let items = text.split([',', '\n']).map(|item| {
        let undecoded =
            item.trim().strip_prefix(CURLY_QUOTE).and_then(|i| i.strip_suffix(CURLY_QUOTE));
        undecoded.unwrap_or(item).trim_matches(is_separator)
    });
    let items = items.filter(|item| !item.is_empty());
    let (first, _) = items.clone().next_tuple()?;
    let is_value = first.parse::<f64>().is_ok() || file_and_rank(first).is_some();
    let is_row = !is_value && Row::parse(first).is_ok_and(|r| r.width() > 1);
    (is_row && !text.trim_start().starts_with('#')).then_some(items)
}

/// The lines of a text that mean something, and where each starts.
#[derive(Debug)]
pub(super) struct Lines<R> {
    pieces: Pieces<R>,
    /// Lines that have been parsed but not taken.
    ahead: VecDeque<(Position, Line)>,
    /// If the last line that was parsed is small: its number, and whether it is a bare pair.
    last_small: Option<(u64, bool)>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { pieces: Pieces::new(input), ahead: VecDeque::new(), last_small: None }
    }

    /// The next line, and where it starts.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Position, Line)>, Error> {
        while self.ahead.is_empty() {
            if let Some((start, list)) = self.pieces.take_line(ordinary_list) {
                return Ok(Some((start, Line::Board(Queens::Columns(list)))));
            } else if !self.read_ahead()? {
                break;
            }
        }
        Ok(self.ahead.pop_front())
    }

    /// The next lines that are surely no comments. It stops short of `count` at a break, at the
    /// second that is no row, and past the height of any grid.
    pub(super) fn peek(&mut self, count: usize) -> Result<Vec<&(Position, Line)>, Error> {
        let count = if count > MAX_PICTURE_SIZE { 1 } else { count };
        let (mut sure, mut others, mut index) = (Vec::new(), 0, 0);
        while sure.len() < count && others < 2 && index < 2 * MAX_PICTURE_SIZE {
            while self.ahead.len() <= index && self.read_ahead()? {}
            match self.ahead.get(index) {
                None | Some((_, Line::Break)) => break,
                Some((_, Line::Row(row))) => sure.extend((!row.is_doubtful).then_some(index)),
                Some(_) => {
                    sure.push(index);
                    others += 1;
                }
            }
            index += 1;
        }
        Ok(sure.into_iter().map(|index| &self.ahead[index]).collect())
    }

    /// Parses one more piece, if there is one.
    #[inline]
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let Some((piece, text, origin)) = self.pieces.next()? else { return Ok(false) };
        let locate = |fault: Fault| fault.locate(text, origin);
        let mut code = text.trim_ascii_start();
        let line = if let Piece::Break = piece {
            Line::Break
        } else if matches!(piece, Piece::Prose) || text.is_empty() {
            return Ok(true);
        } else if let Some(row) = Row::plain(text) {
            Line::Row(row)
        } else if let Some((numbers, "")) = placement::plain_numbers(text) {
            of_numbers(numbers, code, true).map_err(locate)?
        } else if let Some(items) = listed_rows(text) {
            let (mut start, mut rest) = (origin, text);
            for (index, item) in items.enumerate() {
                if index == MAX_PICTURE_SIZE {
                    return Err(locate(Fault::new(item, grid::too_wide())));
                }
                (start, rest) = (start.of(item, rest), &rest[offset(item, rest)..]);
                let row = Row::plain(item).map_or_else(|| Row::parse(item), Ok).map_err(locate)?;
                self.ahead.push_back((start, Line::Row(Row { is_doubtful: false, ..row })));
            }
            Line::Break
        } else {
            let Some(line) = parse(text).map_err(locate)? else { return Ok(true) };
            line
        };
        let size = line.size();
        if size == 1 {
            code = code.trim_start_matches(|c| is_separator(c) || is_bar(c));
        }
        let start = origin.of(code, text);
        // A slip in one of the lines of pairs would otherwise make a small board of its own.
        let is_pair = matches!((&line, &piece), (Line::Pair(..), Piece::Line));
        let small = (1..SMALLEST_BOARD).contains(&size).then_some((start.line, is_pair));
        if small.is_some() && self.last_small == Some((start.line - 1, !is_pair)) {
            return Err(start.error("expected a row and a column on both this line and the last"));
        }
        self.last_small = small;
        let line = match (line, piece) {
            (Line::Pair(pair, _), Piece::List(setting)) => Line::Pair(pair, setting),
            (Line::Board(board), Piece::Line) if is_heading(&board, text) => Line::Heading(board),
            (Line::Board(Queens::Columns(list)), _) if past_1(&list) == 1 => {
                let digit = text.matches(|c| matches!(c, '2'..='9')).next().unwrap_or(text);
                let mistake = locate(Fault::expected("a square, such as 0 or 1", digit));
                Line::Sparse(list, Box::new(mistake))
            }
            (line, _) => line,
        };
        self.ahead.push_back((start, line));
        Ok(true)
    }
}

/// The line `1 3 0 2` or `[1,3,0,2]`, and the text after it, if it can be nothing but a list.
#[inline]
fn ordinary_list(text: &str) -> Option<(Vec<usize>, &str)> {
    let (text, end) = text.strip_prefix('[').map_or((text, "\n"), |list| (list, "]\n"));
    let (mut list, rest) = placement::plain_numbers(text)?;
    let (n, rest) = (list.len(), rest.strip_prefix(end)?);
    placement::count_from_0(&mut list, n).ok()?;
    (n >= SMALLEST_BOARD && past_1(&list) > 1 && !list.is_sorted()).then_some((list, rest))
}

/// How many numbers, up to two, could not stand in a matrix.
#[inline]
fn past_1(list: &[usize]) -> usize {
    list.iter().filter(|&&number| number > 1).take(2).count()
}

/// Whether the board in `text` is a [`Line::Heading`].
#[inline]
fn is_heading(queens: &Queens, text: &str) -> bool {
    let code = || text.split('#').next().unwrap_or(text);
    match queens {
        Queens::Columns(list) => {
            list.iter().copied().eq(0..list.len()) && !code().contains([':', '='])
        }
        _ => text.contains([',', ';', '\t']) && words::is_header(code()),
    }
}
