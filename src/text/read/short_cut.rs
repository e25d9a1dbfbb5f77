//! The reader's one short cut, for the boards that come by the million.
//!
//! A board that is laid out exactly as programs print one, with no words beside it, is read in a
//! single pass. On the least doubt the short cut declines, and the general rules read the text. It
//! never gives a board that those rules would not.

use super::lists::count_from_0;
use super::marks::SMALLEST_BOARD;
use crate::board::MAX_SIZE;
use crate::text::format::MAX_PICTURE_SIZE;

/// A board at the start of a text.
pub(super) struct PlainBoard {
    pub(super) columns: Vec<usize>,
    /// How many bytes the board takes, without the line end after it.
    pub(super) length: usize,
    /// How many lines the board takes.
    pub(super) height: usize,
}

/// How the squares of a grid are drawn.
struct Style {
    empty: &'static str,
    queen: &'static str,
    /// What follows each square but the last.
    gap: &'static str,
}

const STYLES: [Style; 3] = [
    Style { empty: ".", queen: "Q", gap: "" },
    Style { empty: "0", queen: "1", gap: " " },
    Style { empty: "·", queen: "♛", gap: " " },
];

/// Reads `[1, 3, 0, 2]`, or whole lines: `1 3 0 2`, `1,3,0,2`, or a grid in one of the [`STYLES`].
#[inline]
pub(super) fn board(text: &str) -> Option<PlainBoard> {
    list(text).or_else(|| STYLES.iter().find_map(|style| grid(text, style)))
}

#[inline]
fn list(text: &str) -> Option<PlainBoard> {
    let (inside, is_bracketed) = text.strip_prefix('[').map_or((text, false), |list| (list, true));
    if !inside.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut columns = Vec::with_capacity(32);
    let mut number = 0;
    let mut digits = 0;
    let mut separator = None;
    let mut is_spaced = false;
    let end = inside.bytes().position(|byte| {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                number = 10 * number + usize::from(byte - b'0');
                digits += 1;
            }
            b' ' | b',' if digits > 0 && *separator.get_or_insert(byte) == byte => {
                columns.push(number);
                number = 0;
                digits = 0;
            }
            // If the first comma has no space and a later one has, this may be `0,1, 1,3, 2,0`.
            b' ' if digits == 0 && (is_spaced || columns.len() == 1) => is_spaced = true,
            _ => return true,
        }
        false
    })?;
    if digits == 0 || inside.as_bytes()[end] != if is_bracketed { b']' } else { b'\n' } {
        return None;
    }
    columns.push(number);

    let size = columns.len();
    count_from_0(&mut columns, size).ok()?;
    // `0 1 2 3` may be a heading, and `0 0 2 0` a row of a matrix.
    let has_two_past_1 = columns.iter().filter(|&&column| column > 1).nth(1).is_some();
    let is_sure = has_two_past_1 && !columns.is_sorted();
    let length = if is_bracketed { end + 2 } else { end };
    let board = PlainBoard { columns, length, height: 1 };
    (is_sure && (SMALLEST_BOARD..=MAX_SIZE).contains(&size)).then_some(board)
}

/// Reads a whole grid in which each row has one queen.
#[inline]
fn grid(text: &str, style: &Style) -> Option<PlainBoard> {
    if !text.starts_with(style.empty) && !text.starts_with(style.queen) {
        return None;
    }
    let step = style.empty.len() + style.gap.len();
    let width = text.find('\n')?;
    let size = (width + step).checked_sub(style.queen.len())? / step;
    let is_whole = width + step == size * step + style.queen.len();
    if !is_whole || !(SMALLEST_BOARD..=MAX_PICTURE_SIZE).contains(&size) {
        return None;
    }
    // Every row is a window on this strip: `...Q...` for size 4.
    let left = [style.empty, style.gap].concat().repeat(size - 1);
    let right = [style.gap, style.empty].concat().repeat(size - 1);
    let strip = [left.as_str(), style.queen, right.as_str()].concat().into_bytes();
    let queen = style.queen.as_bytes()[0];

    let length = size * (width + 1);
    let mut columns = Vec::with_capacity(size);
    for line in text.as_bytes().get(..length)?.chunks_exact(width + 1) {
        let offset = line.iter().position(|&byte| byte == queen)?;
        let expected = strip.get(left.len().checked_sub(offset)?..)?;
        if line.strip_suffix(b"\n")? != expected.get(..width)? {
            return None;
        }
        columns.push(offset / step);
    }
    Some(PlainBoard { columns, length: length - 1, height: size })
}
