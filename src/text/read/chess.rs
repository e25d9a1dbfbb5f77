//! Boards in the notations of chess: `b4 d3 a2 c1` and `1Q2/3Q/Q3/2Q1`.

use itertools::Itertools;

use super::drawing::Drawing;
use super::marks::{is_digit, is_queen, items};
use super::position::{Fault, Parsed};
use crate::board::Square;
use crate::text::notation::{File, file_and_rank, named_square};

/// How many fields follow the ranks in a whole FEN: `w - - 0 1`.
const FEN_FIELDS: usize = 5;

/// Reads `b4 d3 a2 c1`, if the text starts with the name of a square.
pub(super) fn algebraic(text: &str) -> Option<Parsed<'_, Drawing>> {
    file_and_rank(items(text).next()?.trim_start_matches(['♛', '♕']))?;
    let size = items(text).count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let is_prefixed = |name: &str| name.strip_prefix(is_queen).and_then(file_and_rank).is_some();
    let are_all_prefixed = items(text).all(is_prefixed);
    let squares = items(text).map(|name| {
        let plain = named_square(name, size).filter(|_| !are_all_prefixed);
        plain.or_else(|| named_square(name.strip_prefix(is_queen)?, size)).ok_or_else(|| {
            let last = File(size - 1);
            let what = format!("a square from a1 to {last}{size}, as the line names {size} in all");
            Fault::expected(what, name)
        })
    });
    Some(squares.try_collect().map(Drawing::Squares))
}

/// Reads Forsyth–Edwards Notation, if the text starts with ranks between slashes, or with one rank
/// and a side to move. Only the first field matters.
pub(super) fn fen(text: &str) -> Option<Parsed<'_, Drawing>> {
    let mut fields = items(text);
    let ranks = fields.next()?;
    let has_side = matches!(fields.clone().next(), Some("w" | "W" | "b" | "B"));
    let has_ranks = ranks.contains('/') && ranks.contains(|c| is_digit(c) || is_queen(c));
    let is_one_square = has_side && ranks.eq_ignore_ascii_case("Q");
    if !has_ranks && !is_one_square {
        return None;
    }
    let is_stray =
        |&(index, field): &(usize, &str)| !has_side || index >= FEN_FIELDS || field.contains('/');
    Some(read_ranks(ranks).and_then(|board| match fields.enumerate().find(is_stray) {
        Some((_, field)) => Err(Fault::expected("the end of the FEN, or `w - - 0 1`", field)),
        None => Ok(board),
    }))
}

fn read_ranks(ranks: &str) -> Parsed<'_, Drawing> {
    let size = ranks.bytes().filter(|&byte| byte == b'/').count() + 1;
    let mut queens = Vec::new();
    for (row, rank) in ranks.split('/').enumerate() {
        // The squares of the rank that come before the number that is being read.
        let mut width = 0_usize;
        // That number, which counts empty squares.
        let mut gap = 0_usize;
        for (index, c) in rank.char_indices() {
            if let Some(digit) = c.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            if c != '.' && !is_queen(c) {
                return Err(Fault::expected("Q or a number", &rank[index..][..c.len_utf8()]));
            }
            let column = width.saturating_add(gap);
            // One queen too many is enough for the verdict.
            if c != '.' && queens.len() <= size {
                queens.push(Square { row, column });
            }
            width = column.saturating_add(1);
            gap = 0;
        }
        let width = width.saturating_add(gap);
        if width != size {
            let reason = format!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
    }
    Ok(Drawing::Fen { size, queens })
}
