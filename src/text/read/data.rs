//! What kind of data one line, or the inside of one pair of brackets, holds.

use itertools::Itertools;

use super::cells::{Cells, plain_numbers, unquoted, whole_number};
use super::drawing::{Drawing, SEVERAL_BOARDS, SMALLEST_BOARD, check_size};
use super::position::{Extent, Fault, Parsed};
use super::row::{Otherwise, Row, is_queen, mark_of};
use super::title;
use crate::board::Square;
use crate::text::notation::{file_and_rank, named_square};

pub(super) enum Data<'a> {
    /// Two or more: a list, a pair or a row of a matrix.
    Numbers(Vec<usize>),
    Row(Row),
    /// The rows of one LeetCode board.
    Rows(Cells<'a>),
    Board(Drawing),
}

/// The title before the data, which may be empty, then the text of the data, and the data.
pub(super) fn find(text: &str, is_bracketed: bool) -> Parsed<'_, Option<(&str, &str, Data<'_>)>> {
    if let Some(numbers) = plain_numbers(text.trim_ascii_start()) {
        return Ok(Some(("", text, Data::Numbers(numbers))));
    }
    // The rows that we write ourselves need no further look.
    if text.len() < 100 && text.trim_matches('.') == "Q" {
        let row = Row { marks: text.into(), rank: None, otherwise: Otherwise::Error };
        return Ok(Some(("", text, Data::Row(row))));
    }
    let Some((label, text)) = title::split(text) else {
        return Ok(parse(text, is_bracketed)?.map(|data| ("", text, data)));
    };
    // A few marks or numbers are more likely to belong to the title.
    Ok(match parse(text, is_bracketed) {
        Ok(Some(Data::Row(row))) if !row.marks.contains(&b'Q') => None,
        Ok(Some(Data::Numbers(numbers))) if numbers.len() < SMALLEST_BOARD => None,
        Err(fault) if fault.extent == Extent::Grid => None,
        data => data?.map(|data| (label, text, data)),
    })
}

/// Gives `None` for a text that does not look like data, and a fault for one that nearly is.
fn parse(text: &str, is_bracketed: bool) -> Parsed<'_, Option<Data<'_>>> {
    if let Some(fen) = fen(text) {
        return Ok(Some(Data::Board(fen?)));
    }
    let cells = Cells::of(text).filled();
    let count = cells.iter().count();
    check_size(count, text)?;
    if count > 1 && cells.iter().all(is_square) {
        return Ok(Some(Data::Board(squares(cells)?)));
    }
    let numbers = cells.iter().filter_map(whole_number).collect_vec();
    let is_list = 2 * numbers.len() > count && numbers.iter().any(|&number| number > 1);
    match cells.iter().find(|cell| whole_number(cell).is_none()) {
        None if count > 1 => return Ok(Some(Data::Numbers(numbers))),
        Some(cell) if is_list && !text.contains(is_queen) => {
            return Err(Fault::expected("a whole number (or use # or --as columns)", cell));
        }
        _ => {}
    }
    let is_row = |cell| Row::parse(cell).is_ok_and(|row| row.marks.len() > 1);
    if is_bracketed && count > 1 && cells.iter().next().is_some_and(is_row) {
        return Ok(Some(Data::Rows(cells)));
    }
    match Row::parse(text) {
        Ok(_) if is_bracketed && matches!(text.trim_ascii(), "\"Q\"" | "'Q'") => {
            Ok(Some(Data::Board(Drawing::one_queen())))
        }
        Ok(row) => Ok(Some(Data::Row(row))),
        Err(fault) if fault.extent == Extent::Text => Err(fault),
        Err(fault) if is_mostly_marks(text) => Err(fault.spoiling(Extent::Grid)),
        Err(_) => Ok(None),
    }
}

fn is_mostly_marks(text: &str) -> bool {
    let signs = text.chars().filter(|&c| !" \t\n,;|\"'".contains(c));
    let marks = signs.clone().filter(|&c| !c.is_ascii_digit() && mark_of(c).is_some()).count();
    let is_passed_over =
        title::has_word(text) || title::is_ruled(text) || title::is_lone_number(text);
    2 * marks > signs.count().max(2) && !is_passed_over
}

pub(super) fn is_square(name: &str) -> bool {
    file_and_rank(name.trim_start_matches(['♛', '♕'])).is_some()
}

/// Reads the names of squares, which are as many as the board has rows.
fn squares<'a>(cells: Cells<'a>) -> Parsed<'a, Drawing> {
    let size = cells.iter().count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let is_prefixed = |name: &str| name.strip_prefix(is_queen).and_then(file_and_rank).is_some();
    let are_all_prefixed = cells.iter().all(is_prefixed);
    let square = |name: &'a str| {
        let plain = name.strip_prefix(is_queen).filter(|_| are_all_prefixed).unwrap_or(name);
        let off_board = || Fault::expected(format!("a square of the {size}×{size} board"), name);
        named_square(plain, size).ok_or_else(off_board)
    };
    let queens: Vec<_> = cells.iter().map(square).try_collect()?;
    let reach = queens.iter().map(|queen| (size - queen.row).max(queen.column + 1)).max();
    if reach < Some(size) {
        return Err(Fault::new(cells.iter().next().unwrap_or_default(), SEVERAL_BOARDS));
    }
    Ok(Drawing::Squares(queens))
}

/// Reads Forsyth–Edwards Notation, if the text starts with ranks. Only that first field matters.
fn fen(text: &str) -> Option<Parsed<'_, Drawing>> {
    let text = unquoted(text.trim_end_matches([' ', '\t', ',', ';']));
    let (ranks, fields) = text.split_once(' ').unwrap_or((text, ""));
    let size = ranks.matches('/').count() + 1;
    let has_queen = || ranks.contains(is_queen) && !title::has_word(ranks);
    let is_empty_board = || ranks.split('/').all(|rank| rank.parse() == Ok(size));
    let has_side = fields.starts_with(['w', 'W', 'b', 'B']) && !fields.contains('/');
    let is_fen = size > 1 && (fields.is_empty() || has_side);
    (is_fen && (has_queen() || is_empty_board())).then(|| read_ranks(ranks, size))
}

fn read_ranks(ranks: &str, size: usize) -> Parsed<'_, Drawing> {
    let mut queens = Vec::new();
    for (row, rank) in ranks.split('/').enumerate() {
        let mut width = 0_usize;
        for part in rank.split_inclusive(is_queen) {
            let gap = part.trim_end_matches(is_queen);
            let empty_squares = if gap.is_empty() { Ok(0) } else { gap.parse() };
            let empty_squares = empty_squares.map_err(|_| Fault::expected("Q or a number", gap))?;
            width = width.saturating_add(empty_squares);
            if gap != part {
                queens.push(Square { row, column: width });
                width = width.saturating_add(1);
            }
        }
        // One queen too many is enough for the verdict.
        queens.truncate(size + 1);
        if width != size {
            let reason = format!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
    }
    Ok(Drawing::Fen { size, queens })
}
