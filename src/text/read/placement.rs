//! The forms that say where each queen is: lists, pairs, algebraic notation and FEN.

use itertools::{Either, Itertools};

use super::grid::Grid;
use super::source::{Fault, Parsed};
use super::words::{SMALLEST_BOARD, is_digit, is_one_of, is_queen, is_separator, words};
use crate::board::Square;
use crate::text::notation::{File, file_and_rank, named_square};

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

/// The columns that a text starts with, and the rest of it, if they are written as plainly as in
/// `1 3 0 2` or `1,3,0,2` and can be nothing but a list. This is the one fast path.
#[inline]
pub(super) fn plain_list(text: &str) -> Option<(Vec<usize>, &str)> {
    text.bytes().next().filter(u8::is_ascii_digit)?;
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
    count_from_0(&mut list, n).ok()?;
    let is_ordinary = n >= SMALLEST_BOARD && past_1(&list) > 1 && !list.is_sorted();
    (digits > 0 && is_ordinary).then_some((list, rest))
}

/// How many numbers, up to two, could not stand in a matrix.
#[inline]
pub(super) fn past_1(list: &[usize]) -> usize {
    list.iter().filter(|&&number| number > 1).take(2).count()
}

/// The numbers of any list.
pub(super) fn numbers(text: &str) -> Parsed<'_, Vec<usize>> {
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
pub(super) fn list(mut numbers: Vec<usize>, text: &str) -> Parsed<'_, Drawing> {
    const LONE: &str =
        "expected a board, found a lone number, so make it a comment if it is the size";
    let is_pair = |word: &str| word.split(',').map(str::is_empty).eq([false; 2]);
    let are_pairs = numbers.len() > 4 && text.split_whitespace().all(is_pair);
    let n = if are_pairs { numbers.len() / 2 } else { numbers.len() };
    count_from_0(&mut numbers, n).map_err(|(index, what)| match entries(text).nth(index) {
        Some(entry) if n > 1 => Fault::expected(what, entry),
        _ => Fault::new(text, LONE),
    })?;
    Ok(Drawing::of_numbers(numbers, n))
}

/// Reads `b4 d3 a2 c1`, if the text starts with the name of a square.
pub(super) fn algebraic(text: &str) -> Option<Parsed<'_, Drawing>> {
    file_and_rank(words(text).next()?.trim_start_matches(['♛', '♕']))?;
    let size = words(text).count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let has_prefix =
        words(text).all(|w| w.strip_prefix(is_queen).and_then(file_and_rank).is_some());
    let what =
        || format!("a square from a1 to {}{size}, as the line names {size} in all", File(size - 1));
    let squares = words(text).map(|word| {
        let plain = named_square(word, size).filter(|_| !has_prefix);
        let square = plain.or_else(|| named_square(word.strip_prefix(is_queen)?, size));
        square.ok_or_else(|| Fault::expected(what(), word))
    });
    Some(squares.try_collect().map(Drawing::Squares))
}

/// Reads Forsyth–Edwards Notation, if the text starts with ranks between slashes, or with one rank
/// and a side to move. Only the first field matters.
pub(super) fn fen(text: &str) -> Option<Parsed<'_, Drawing>> {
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
    let (size, mut squares) = (ranks.split('/').count(), Vec::new());
    for (row, rank) in ranks.split('/').enumerate() {
        let mut width = 0_usize;
        // Each part is a number of empty squares and then a mark, of which one may be missing.
        for part in rank.split_inclusive(|c| !is_digit(c)) {
            let (gap, mark) = part.split_at(part.find(|c| !is_digit(c)).unwrap_or(part.len()));
            let gap = if gap.is_empty() { 0 } else { gap.parse().unwrap_or(usize::MAX) };
            let column = width.saturating_add(gap);
            if mark.starts_with(is_queen) {
                // One queen too many is enough for the verdict.
                squares.extend((squares.len() <= size).then_some(Square { row, column }));
            } else if !matches!(mark, "" | ".") {
                return Err(Fault::expected("Q or a number of empty squares", mark));
            }
            width = column.saturating_add(usize::from(!mark.is_empty()));
        }
        if width != size {
            let reason = format!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
    }
    Ok(Drawing::Fen(size, squares))
}
