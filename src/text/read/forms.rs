//! The form of each line, as far as that can be told without its neighbours.

use itertools::{Either, Itertools};

use super::grid::{self, Grid, Row};
use super::source::{Fault, Parsed, Position, before};
use super::words::{self, is_bar, is_digit, is_one_of, is_queen, is_separator, words};
use crate::board::Square;
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;
use crate::text::notation::{File, file_and_rank, named_square};

const WORDS_AND_BOARD: &str = "expected a board or a title, found words that run into a board, so put brackets around the board, or # before a comment";

/// One whole board as it was written. Its queens are all on it, but may be no solution.
#[derive(Debug)]
pub(super) enum Drawing {
    /// The column of each row's queen.
    Columns(Vec<usize>),
    /// As many squares as the board has rows, in any order.
    Squares(Vec<Square>),
    /// A size, and any number of squares.
    Fen(usize, Vec<Square>),
    Grid(Grid),
}

impl Drawing {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.len(),
            Self::Squares(squares) => squares.len(),
            Self::Fen(size, _) => *size,
            Self::Grid(grid) => grid.rows.len(),
        }
    }

    /// The board of size `n` that has these columns, or these rows and columns in turn.
    pub(super) fn of_numbers(numbers: Vec<usize>, n: usize) -> Self {
        let squares = numbers.iter().tuples().map(|(&row, &column)| Square { row, column });
        if numbers.len() == n { Self::Columns(numbers) } else { Self::Squares(squares.collect()) }
    }
}

/// The meaning of a line, or of the innermost list in a nest of brackets.
#[derive(Debug)]
pub(super) enum Line {
    Board(Drawing),
    /// A board that could as well name the columns of another: `0 1 2 3` or `c1,c2,c3,c4`.
    Heading(Drawing),
    /// A list that could as well be a row of a matrix with this mistake in it: `0 0 2 0`.
    Sparse(Drawing, Box<Error>),
    /// Two numbers.
    Pair([usize; 2], Setting),
    Row(Row),
    /// What can stand between two boards, but not within one: prose, or the end of a list of lists.
    Break,
}

/// Where a list stands: the number of brackets around it, and, for a `(` that follows words, the
/// word that it touches. That is `queen` in `queen(1,2)`, and empty in `at (1,2)`.
pub(super) type Setting = (usize, Option<String>);

impl Line {
    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// The size of the board that this is, or is surely a row of.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Board(board) | Self::Heading(board) | Self::Sparse(board, _) => board.size(),
            Self::Pair(..) => 2,
            Self::Row(row) if !row.is_doubtful => row.width(),
            _ => 0,
        }
    }
}

/// A line, and where it starts.
pub(super) type Placed = (Position, Line);

/// What `text` holds. A blank line, a comment and a rule hold nothing.
pub(super) fn parse(text: &str, origin: Position, setting: Setting) -> Result<Vec<Placed>, Error> {
    if let Some((line, "")) = plain(text) {
        return Ok(vec![(origin, line)]);
    }
    let comment = text.as_bytes().windows(2).position(|two| two == b"//");
    let text = &text[..comment.unwrap_or(text.len())];
    let locate = |fault: Fault| fault.locate(text, origin);
    if let Some(rows) = listed_rows(text, origin).map_err(locate)? {
        return Ok(rows);
    }
    let line = match parse_commented(text).map_err(locate)? {
        None => return Ok(vec![]),
        Some(Line::Pair(pair, _)) => Line::Pair(pair, setting),
        Some(Line::Board(it)) if setting.0 == 0 && is_counting(&it, text) => Line::Heading(it),
        Some(Line::Board(Drawing::Columns(list))) if past_1(&list) == 1 => {
            let digit = text.matches(|c| matches!(c, '2'..='9')).next().unwrap_or(text);
            let mistake = locate(Fault::expected("a square, such as 0 or 1", digit));
            Line::Sparse(Drawing::Columns(list), Box::new(mistake))
        }
        Some(line) => line,
    };
    // Only its column tells a 1×1 board from a row whose other squares are spaces.
    let code = text.trim_start_matches(|c| line.size() == 1 && (is_separator(c) || is_bar(c)));
    Ok(vec![(origin.after(before(code.trim_start(), text)), line)])
}

/// Whether a board is written as the names of columns would be.
fn is_counting(board: &Drawing, text: &str) -> bool {
    let code = || text.split('#').next().unwrap_or(text);
    let is_labelled = || code().contains([':', '=']);
    match board {
        Drawing::Columns(list) => list.iter().copied().eq(0..list.len()) && !is_labelled(),
        _ => text.contains([',', ';', '\t']) && words::is_header(code()),
    }
}

/// The rows of a grid that stands in one list, as in `".Q..", "...Q", "Q...", "..Q."`.
fn listed_rows(text: &str, mut start: Position) -> Parsed<'_, Option<Vec<Placed>>> {
    let items = text.split([',', '\n']).map(|item| item.trim_matches(is_separator));
    let items = items.filter(|item| !item.is_empty());
    let Some((first, _)) = items.clone().next_tuple() else { return Ok(None) };
    let is_value = first.parse::<f64>().is_ok() || file_and_rank(first).is_some();
    let is_row = |row: Row| row.width() > 1 && !row.marks.contains(grid::RANK);
    if is_value || text.trim_start().starts_with('#') || !Row::parse(first).is_ok_and(is_row) {
        return Ok(None);
    } else if let Some(item) = items.clone().nth(MAX_PICTURE_SIZE) {
        return Err(Fault::new(item, grid::TOO_WIDE));
    }
    let (mut rows, mut rest) = (Vec::new(), text);
    for item in items {
        let passed = before(item, rest);
        (start, rest) = (start.after(passed), &rest[passed.len()..]);
        rows.push((start, Line::Row(Row { is_doubtful: false, ..Row::parse(item)? })));
    }
    rows.push((start, Line::Break));
    Ok(Some(rows))
}

/// A `#` is a mark for as long as the line can be a row, and otherwise starts a comment.
fn parse_commented(text: &str) -> Parsed<'_, Option<Line>> {
    let hashes = text.match_indices('#').map(|(index, _)| index);
    let hashes = hashes.filter(|&index| words::starts_comment(&text[..index], &text[index + 1..]));
    let Some(first) = hashes.clone().next() else { return parse_labelled(text) };
    // In `. Q # . # note`, the comment starts at the last `#` before what no row could hold.
    let belongs = |c| words::mark(c).is_some() || is_bar(c) || is_separator(c) || is_digit(c);
    let stray = text[first..].find(|c| !belongs(c)).map(|index| first + index);
    let comment = stray.and_then(|stray| hashes.take_while(|&index| index < stray).last());
    match Row::parse(&text[..comment.unwrap_or(text.len())]) {
        Ok(row) if comment != Some(first) => Ok(Some(Line::Row(row))),
        _ => parse_labelled(&text[..first]),
    }
}

fn parse_labelled(text: &str) -> Parsed<'_, Option<Line>> {
    let trimmed = text.trim();
    if let Some((label, rest)) = words::split_label(trimmed) {
        let parsed = parse_bare(rest);
        let is_large = matches!(&parsed, Ok(Some(line)) if line.size() >= words::SMALLEST_BOARD);
        let is_promised = || words::names_board(label) && !words::is_prose(rest);
        if is_large || is_promised() || words::holds_board(rest) {
            return parsed;
        }
    }
    parse_bare(text).or_else(|fault| match words(text).next() {
        _ if words::names_column_first(trimmed) => {
            Err(Fault::new(trimmed, "pairs are read as (row, column), so swap the two columns"))
        }
        _ if words::is_prose(trimmed) || words::is_header(trimmed) => Ok(Some(Line::Break)),
        Some(word) if words::starts_sentence(word) => Err(Fault::new(trimmed, WORDS_AND_BOARD)),
        _ => Err(fault),
    })
}

/// Picks the form by the look of the text, so that a mistake is explained in that form's terms.
fn parse_bare(text: &str) -> Parsed<'_, Option<Line>> {
    let (trimmed, row) = (text.trim(), || Row::parse(text).map(|row| Some(Line::Row(row))));
    if text.chars().all(is_separator) || words::is_decoration(trimmed) {
        let could_be_row = text.chars().filter(|&c| !is_separator(c)).all_equal();
        return Ok(could_be_row.then(row).and_then(Result::ok).flatten());
    } else if let Some(board) = fen(trimmed).or_else(|| algebraic(trimmed)) {
        return Ok(Some(Line::Board(board?)));
    } else if trimmed.starts_with(is_bar) {
        return row();
    }
    // Among 0s and 1s a blank cell is a square, but in a list it is a lost number.
    if words(text).all(|word| matches!(word, "0" | "1"))
        && let Ok(row) = Row::parse(text)
        && row.width() > 2
        && row.to_bits().is_none_or(|bits| bits.len() > 2)
    {
        return Ok(Some(Line::Row(row)));
    }
    match numbers(trimmed) {
        Ok(numbers) => Ok(Some(match numbers[..] {
            [row, column] => Line::Pair([row, column], (0, None)),
            [_, _, ..] if past_1(&numbers) == 0 => Line::Row(Row::of_bits(&numbers)),
            _ => Line::Board(list(numbers, trimmed)?),
        })),
        Err(fault) => {
            let numbers = words(text).filter(|word| word.parse::<f64>().is_ok()).count();
            match words(text).count() - numbers {
                0 => Err(fault),
                others => row().map_err(|other| if numbers > others { fault } else { other }),
            }
        }
    }
}

/// The line that a text starts with, and the rest of it, if it is written as plainly as `1 3 0 2`,
/// `0,1,0,0` or `.Q..`. This is a short cut, which gives what [`parse`] would.
#[inline]
pub(super) fn plain(text: &str) -> Option<(Line, &str)> {
    if !text.starts_with(is_digit) {
        return Row::plain(text).map(|(row, rest)| (Line::Row(row), rest));
    }
    let mut list = Vec::with_capacity(32);
    let (mut number, mut digits, mut separator) = (0, 0, None);
    let end = text.bytes().position(|byte| {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                (number, digits) = (10 * number + usize::from(byte - b'0'), digits + 1);
            }
            b' ' | b',' if digits > 0 && *separator.get_or_insert(byte) == byte => {
                list.push(number);
                (number, digits) = (0, 0);
            }
            _ => return byte != b' ' || digits > 0,
        }
        false
    });
    list.push(number);
    let (n, rest) = (list.len(), &text[end.unwrap_or(text.len())..]);
    count_from_0(&mut list, n).ok().filter(|_| digits > 0 && n >= words::SMALLEST_BOARD)?;
    match past_1(&list) {
        0 => Some((Line::Row(Row::of_bits(&list)), rest)),
        2 if !list.is_sorted() => Some((Line::Board(Drawing::Columns(list)), rest)),
        _ => None,
    }
}

/// How many numbers, up to two, could not stand in a matrix.
#[inline]
fn past_1(list: &[usize]) -> usize {
    list.iter().filter(|&&number| number > 1).take(2).count()
}

/// The numbers of any list.
fn numbers(text: &str) -> Parsed<'_, Vec<usize>> {
    let numbers = entries(text).map(whole_number).try_collect()?;
    // A lost cell, or a decimal comma, would shift every queen after it.
    let cells = text.trim_end_matches(is_separator);
    let blank = cells.split([',', ';']).find(|cell| cell.chars().all(is_separator));
    if let Some(blank) = blank.or_else(|| cells.matches("\t\t").next()) {
        return Err(Fault::new(blank, "expected a number, found an empty cell"));
    } else if let (true, Some(semicolon)) = (cells.contains(','), cells.matches(';').next()) {
        let reason = "with both commas and semicolons, this is either one list or several: use one kind of separator, and one line a board";
        return Err(Fault::new(semicolon, reason));
    }
    Ok(numbers)
}

/// The text of each number: the words, or the digits of a word that stands alone.
fn entries(text: &str) -> impl Iterator<Item = &str> {
    match text.trim_matches(is_separator) {
        only if only.chars().all(is_digit) => Either::Left(only.split_inclusive(|_| true)),
        _ => Either::Right(words(text)),
    }
}

/// Reads `3`, and also the `3.0` or `3e+00` that spreadsheets and NumPy make of it.
fn whole_number(word: &str) -> Parsed<'_, usize> {
    let real = || word.parse().ok().filter(|real: &f64| real.fract() == 0.0).map(|r| r as usize);
    let number = word.starts_with(is_digit).then(|| word.parse().ok().or_else(real));
    number.flatten().ok_or_else(|| Fault::expected("a column, as a whole number from 0", word))
}

/// Makes numbers count from 0, if they hold n and no 0. The error is the index of one that is off
/// the board, and what it should have been.
#[inline]
pub(super) fn count_from_0(numbers: &mut [usize], n: usize) -> Result<(), (usize, String)> {
    if numbers.iter().any(|&number| number >= n) {
        let first = usize::from(!numbers.contains(&0));
        if let Some(index) = numbers.iter().position(|number| number - first >= n) {
            let what = if numbers.len() > n { "a row or column" } else { "a column" };
            let range = format!("0 to {}, or 1 to {n} in a list with no 0", n - 1);
            return Err((index, format!("{what} of the {n}×{n} board ({range})")));
        }
        numbers.iter_mut().for_each(|number| *number -= 1);
    }
    Ok(())
}

/// The board that the `numbers` of `text` stand for: columns, or pairs as in `0,1 1,3 2,0 3,2`.
fn list(mut numbers: Vec<usize>, text: &str) -> Parsed<'_, Drawing> {
    let is_pair = |word: &str| word.split(',').map(str::is_empty).eq([false; 2]);
    let are_pairs = numbers.len() > 4 && text.split_whitespace().all(is_pair);
    let n = if are_pairs { numbers.len() / 2 } else { numbers.len() };
    count_from_0(&mut numbers, n).map_err(|(index, what)| match entries(text).nth(index) {
        Some(entry) if n > 1 => Fault::expected(what, entry),
        _ => Fault::new(text, "expected a board, found a lone number, so put # before a size"),
    })?;
    Ok(Drawing::of_numbers(numbers, n))
}

/// Reads `b4 d3 a2 c1`, if the text starts with the name of a square.
fn algebraic(text: &str) -> Option<Parsed<'_, Drawing>> {
    file_and_rank(words(text).next()?.trim_start_matches(['♛', '♕']))?;
    let size = words(text).count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let is_prefixed = |word: &str| word.strip_prefix(is_queen).and_then(file_and_rank).is_some();
    let (has_prefix, last) = (words(text).all(is_prefixed), File(size - 1));
    let what = || format!("a square from a1 to {last}{size}, as the line names {size} in all");
    let squares = words(text).map(|word| {
        let plain = named_square(word, size).filter(|_| !has_prefix);
        let square = plain.or_else(|| named_square(word.strip_prefix(is_queen)?, size));
        square.ok_or_else(|| Fault::expected(what(), word))
    });
    Some(squares.try_collect().map(Drawing::Squares))
}

/// Reads Forsyth–Edwards Notation, if the text starts with ranks between slashes, or with one rank
/// and a side to move. Only the first field matters.
fn fen(text: &str) -> Option<Parsed<'_, Drawing>> {
    let (ranks, fields) = (words(text).next()?, words(text).skip(1));
    let has_side = fields.clone().next().is_some_and(|field| is_one_of(field, &["w", "b"]));
    let has_ranks = ranks.contains('/') && ranks.contains(|c| is_digit(c) || is_queen(c));
    let is_stray = |(index, field): &(_, &str)| !has_side || *index >= 5 || field.contains('/');
    (has_ranks && !ranks.contains('#') || has_side && is_one_of(ranks, &["Q"])).then(|| {
        let board = read_ranks(ranks)?;
        let stray = |(_, field)| Fault::expected("the end of the FEN, or `w - - 0 1`", field);
        fields.enumerate().find(is_stray).map(stray).map_or(Ok(board), Err)
    })
}

fn read_ranks(ranks: &str) -> Parsed<'_, Drawing> {
    let (size, mut squares) = (ranks.bytes().filter(|&c| c == b'/').count() + 1, Vec::new());
    for (row, rank) in ranks.split('/').enumerate() {
        // The squares before the number that is being read, and that number.
        let (mut width, mut gap) = (0_usize, 0_usize);
        for (index, c) in rank.char_indices() {
            if let Some(digit) = c.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            } else if c != '.' && !is_queen(c) {
                return Err(Fault::expected("Q or a number", &rank[index..][..c.len_utf8()]));
            }
            let column = width.saturating_add(gap);
            // One queen too many is enough for the verdict.
            squares.extend((c != '.' && squares.len() <= size).then_some(Square { row, column }));
            (width, gap) = (column.saturating_add(1), 0);
        }
        let width = width.saturating_add(gap);
        if width != size {
            let reason = format!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
    }
    Ok(Drawing::Fen(size, squares))
}
