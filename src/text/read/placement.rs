//! The forms that say where each queen is: lists, pairs, algebraic notation and FEN.

use itertools::{Either, Itertools};

use super::source::Fault;
use super::words::{is_digit, is_queen, is_separator, words};
use crate::board::{Attacks, Board, Line, MAX_SIZE, Square};
use crate::error::Error;
use crate::text::notation::{File, file_and_rank, named_square};

/// Queens that are all on their board, but may be no solution.
#[derive(Debug)]
pub(super) enum Queens {
    /// The column of each row's queen.
    Columns(Vec<usize>),
    /// As many squares as the board has rows, in any order.
    Squares(Vec<Square>),
    /// The size of a board that was drawn whole, and any number of squares.
    Drawn(usize, Vec<Square>),
}

impl Queens {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.len(),
            Self::Squares(squares) => squares.len(),
            Self::Drawn(size, _) => *size,
        }
    }

    /// The board, or why it is no solution. An attack is named before an empty row.
    #[inline]
    pub(super) fn judge(self) -> Result<Board, Error> {
        const NO_QUEEN: usize = usize::MAX;
        let (size, squares) = match self {
            Self::Columns(columns) => return Board::try_from(columns),
            Self::Squares(squares) => (squares.len(), squares),
            Self::Drawn(size, squares) => (size, squares),
        };
        let mut columns = vec![NO_QUEEN; size];
        for &second @ Square { row, column } in &squares {
            let first = Square { row, column: std::mem::replace(&mut columns[row], column) };
            if first.column != NO_QUEEN {
                return Err(Error::Attack { first, second, line: Line::Row { row } });
            }
        }
        let Some(row) = columns.iter().position(|&column| column == NO_QUEEN) else {
            return Board::try_from(columns);
        };
        let mut attacks = Attacks::new(size);
        for &second in &squares {
            let attack = |&first: &Square| Some((first, first.shared_line(second)?));
            if !attacks.is_safe(second)
                && let Some((first, line)) = squares.iter().find_map(attack)
            {
                return Err(Error::Attack { first, second, line });
            }
            attacks.toggle(second);
        }
        Err(Error::EmptyRow { row })
    }
}

/// This is [`numbers`] for the lines that come by the million: spaces or a comma between each two.
/// It gives back the text after them.
#[inline]
pub(super) fn plain_numbers(text: &str) -> Option<(Vec<usize>, &str)> {
    text.trim_ascii_start().bytes().next().filter(u8::is_ascii_digit)?;
    let mut numbers = Vec::with_capacity(32);
    let (mut number, mut digits, mut separator) = (0, 0, None);
    let end = text.bytes().position(|byte| {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                (number, digits) = (10 * number + usize::from(byte - b'0'), digits + 1);
            }
            b' ' | b',' if digits > 0 && *separator.get_or_insert(byte) == byte => {
                numbers.push(number);
                (number, digits) = (0, 0);
            }
            _ => return byte != b' ' || digits > 0,
        }
        false
    });
    numbers.push(number);
    (digits > 0 && separator.is_some()).then(|| (numbers, &text[end.unwrap_or(text.len())..]))
}

/// The numbers of any list.
pub(super) fn numbers(text: &str) -> Result<Vec<usize>, Fault<'_>> {
    let numbers = entries(text).map(whole_number).collect::<Result<_, _>>()?;
    // A lost cell, or a decimal comma, would shift every queen after it.
    let cells = text.trim_end_matches(is_separator);
    let blank = cells.split([',', ';']).find(|cell| cell.chars().all(is_separator));
    if let Some(blank) = blank.or_else(|| cells.matches("\t\t").next()) {
        return Err(Fault::new(blank, "expected a number, found an empty cell"));
    }
    if let (true, Some(semicolon)) = (cells.contains(','), cells.matches(';').next()) {
        let reason = "with both commas and semicolons, this is either one list or several: use one kind of separator, and one line a board";
        return Err(Fault::new(semicolon, reason));
    }
    Ok(numbers)
}

/// The text of each number: the words, or the digits of a word that stands alone.
pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    match text.trim_matches(is_separator) {
        only if only.chars().all(is_digit) => Either::Left(only.split_inclusive(|_| true)),
        _ => Either::Right(words(text)),
    }
}

/// Reads `3`, and also the `3.0` or `3e+00` that spreadsheets and NumPy make of it.
fn whole_number(word: &str) -> Result<usize, Fault<'_>> {
    let real = || word.parse().ok().filter(|real: &f64| real.fract() == 0.0).map(|r| r as usize);
    let number = word.starts_with(is_digit).then(|| word.parse().ok().or_else(real));
    number.flatten().ok_or_else(|| Fault::expected("a column, as a whole number from 0", word))
}

/// Makes numbers count from 0, if they hold n and no 0. The error is the index of one off the board.
#[inline]
pub(super) fn count_from_0(numbers: &mut [usize], n: usize) -> Result<(), usize> {
    if numbers.iter().any(|&number| number >= n) {
        let first = usize::from(!numbers.contains(&0));
        numbers.iter().position(|number| number - first >= n).map_or(Ok(()), Err)?;
        numbers.iter_mut().for_each(|number| *number -= 1);
    }
    Ok(())
}

/// What [`count_from_0`] wants each number to be.
pub(super) fn on_board(what: &str, n: usize) -> String {
    format!("{what} of the {n}×{n} board (0 to {}, or 1 to {n} in a list with no 0)", n - 1)
}

/// The squares whose rows and columns take turns in `numbers`.
pub(super) fn paired(numbers: &[usize]) -> Queens {
    Queens::Squares(numbers.iter().tuples().map(|(&row, &column)| Square { row, column }).collect())
}

/// The queens that the `numbers` of `text` stand for: columns, or pairs as in `0,1 1,3 2,0 3,2`.
#[inline]
pub(super) fn list(mut numbers: Vec<usize>, text: &str, is_plain: bool) -> Parsed<'_> {
    let is_pair = |word: &str| word.split(',').map(str::is_empty).eq([false; 2]);
    let are_pairs = !is_plain && numbers.len() > 4 && text.split_whitespace().all(is_pair);
    let n = within_limit(numbers.len() >> usize::from(are_pairs), text)?;
    count_from_0(&mut numbers, n).map_err(|index| {
        let what = if are_pairs { "a row or column" } else { "a column" };
        match entries(text).nth(index) {
            Some(entry) if n > 1 => Fault::expected(on_board(what, n), entry),
            _ => Fault::new(
                text,
                "expected a board, found a lone number, so make it a comment if it is the size",
            ),
        }
    })?;
    Ok(if are_pairs { paired(&numbers) } else { Queens::Columns(numbers) })
}

type Parsed<'a> = Result<Queens, Fault<'a>>;

fn within_limit(count: usize, text: &str) -> Result<usize, Fault<'_>> {
    (count <= MAX_SIZE).then_some(count).ok_or_else(|| Fault::new(text, too_many()))
}

pub(super) fn too_many() -> String {
    format!("this is past the limit of {MAX_SIZE} queens")
}

/// Reads `b4 d3 a2 c1`, if the text starts with the name of a square.
pub(super) fn algebraic(text: &str) -> Option<Parsed<'_>> {
    file_and_rank(words(text).next()?.trim_start_matches(['♛', '♕']))?;
    let size = words(text).count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let has_prefix =
        words(text).all(|word| word.strip_prefix(is_queen).and_then(file_and_rank).is_some());
    let squares = words(text).map(|word| {
        let name = word.strip_prefix(is_queen).filter(|_| has_prefix).unwrap_or(word);
        let square =
            named_square(name, size).or_else(|| named_square(word.strip_prefix(is_queen)?, size));
        square.ok_or_else(|| {
            let last = File(size - 1);
            let what = format!("a square from a1 to {last}{size}, as the line names {size} in all");
            Fault::expected(what, word)
        })
    });
    Some(squares.collect::<Result<_, _>>().map(Queens::Squares))
}

/// Reads Forsyth–Edwards Notation, if the text starts with ranks between slashes, or with one rank
/// and a side to move. Only the first field matters.
pub(super) fn fen(text: &str) -> Option<Parsed<'_>> {
    let is_side = |field| matches!(field, "w" | "b" | "W" | "B");
    let mut fields = words(text);
    let ranks = fields.next()?;
    let is_one_square = matches!(ranks, "Q" | "q") && fields.clone().next().is_some_and(is_side);
    let has_ranks = ranks.contains('/') && ranks.contains(|c| is_digit(c) || is_queen(c));
    let is_stray = |&(index, field): &(usize, _)| match index {
        0 => !is_side(field),
        _ => index >= 5 || field.contains('/'),
    };
    (is_one_square || (has_ranks && !ranks.contains('#'))).then(|| {
        let queens = read_ranks(ranks)?;
        let stray = |(_, field)| Fault::expected("the end of the FEN, or `w - - 0 1`", field);
        fields.enumerate().find(is_stray).map(stray).map_or(Ok(queens), Err)
    })
}

fn read_ranks(ranks: &str) -> Parsed<'_> {
    let size = within_limit(ranks.bytes().filter(|&byte| byte == b'/').count() + 1, ranks)?;
    let mut squares = Vec::new();
    for (row, rank) in ranks.split('/').enumerate() {
        // The squares before the number that is being read, and that number.
        let (mut width, mut gap) = (0_usize, 0_usize);
        for (index, c) in rank.char_indices() {
            if let Some(digit) = c.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            let column = width.saturating_add(gap);
            if is_queen(c) {
                squares.push(Square { row, column });
                within_limit(squares.len(), rank)?;
            } else if c != '.' {
                let found = &rank[index..][..c.len_utf8()];
                return Err(Fault::expected("Q or a number of empty squares", found));
            }
            (width, gap) = (column.saturating_add(1), 0);
        }
        let width = width.saturating_add(gap);
        if width != size {
            let reason = format!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
    }
    Ok(Queens::Drawn(size, squares))
}
