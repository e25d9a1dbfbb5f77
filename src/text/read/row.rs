//! One row of a grid, and the marks that squares are drawn with.

use itertools::Either::{Left, Right};
use itertools::Itertools;

use super::cells::{Cells, whole_number};
use super::position::{Extent, Fault, Parsed};
use crate::text::format::MAX_PICTURE_SIZE;

const SQUARE: &str = "a square, such as Q or a dot";
const TOO_WIDE: &str = "this row is past the limit of 10000 squares, so write the board as a list";

/// What stands on a square, as one ASCII character for all the ways to write it. A blank cell is a
/// space, and every number from 9 up is `9`. Only the whole grid tells which mark is the queen.
pub(super) type Mark = u8;

pub(super) fn mark_of(c: char) -> Option<Mark> {
    Some(match c {
        '.' | '_' | '#' | '0' | '1' => c as u8,
        'Q' | 'q' | '♛' | '♕' | '👑' => b'Q',
        'x' | 'X' | '×' => b'x',
        '*' | '•' => b'*',
        'o' | 'O' => b'o',
        '-' | '–' | '—' => b'-',
        '·' | '∙' | '⋅' => b',',
        '□' | '⬜' => b'w',
        '■' | '⬛' => b'b',
        _ => return None,
    })
}

fn mark_of_number(number: usize) -> Mark {
    b'0' + number.min(9) as u8
}

pub(super) fn is_queen(c: char) -> bool {
    mark_of(c) == Some(b'Q')
}

/// Whether everyone takes the mark for an empty square. The others may be queens or obstacles.
pub(super) fn is_empty(mark: Mark) -> bool {
    b" .,_-0wb".contains(&mark)
}

/// The set of these marks, with a bit for each.
pub(super) fn kinds(marks: &[Mark]) -> u128 {
    marks.iter().fold(0, |set, mark| set | 1 << mark)
}

/// What a line is if it belongs to no grid, from the least sure to be a row to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Otherwise {
    /// The ruled line `----` or the comment `#..#`.
    #[default]
    Blank,
    /// `0 1 0 0`
    List,
    /// `.Q..`
    Error,
}

/// A line that may be a row. Any rank is still among its marks, since `1 . . .` shows only beside
/// other rows whether it starts with one.
#[derive(Debug)]
pub(super) struct Row {
    pub marks: Vec<Mark>,
    /// The number in the first cell.
    pub rank: Option<usize>,
    pub otherwise: Otherwise,
}

impl Row {
    /// Reads `.Q..`, `. Q . .`, `,Q,,`, `4 | |Q| | |` and the like.
    pub fn parse(text: &str) -> Parsed<'_, Self> {
        let mut cells = Cells::of(text);
        // Beside drawn squares, the blank cells at the ends are a spreadsheet's padding.
        let is_drawn = |cell: &str| cell.chars().filter_map(mark_of).any(is_empty);
        if cells.divider != '|' && cells.iter().any(is_drawn) {
            cells = cells.filled();
        }
        let is_one_cell = cells.iter().filter(|cell| whole_number(cell).is_none()).count() == 1;
        let rank = cells.iter().next().and_then(whole_number);
        let mut marks = Vec::new();
        for cell in cells.iter() {
            match (whole_number(cell), cell) {
                (Some(number), _) if number < 2 || marks.is_empty() => {
                    marks.push(mark_of_number(number));
                }
                (None, "") if cells.divider != ' ' => marks.push(b' '),
                _ if cell.eq_ignore_ascii_case("true") => marks.push(b'*'),
                _ if cell.eq_ignore_ascii_case("false") => marks.push(b'.'),
                // A fraction such as `0.01` is all marks.
                (None, _) if cell.contains('.') && cell.parse::<f64>().is_ok() => {
                    return Err(Fault::expected(SQUARE, cell));
                }
                (None, _) if cell.chars().count() == 1 || (is_one_cell && !cell.is_empty()) => {
                    push_marks(cell, &mut marks)?;
                }
                _ => return Err(Fault::expected(SQUARE, cell)),
            }
            if marks.len() > MAX_PICTURE_SIZE + usize::from(rank.is_some()) {
                return Err(Fault::new(text, TOO_WIDE).spoiling(Extent::Text));
            }
        }
        let text = text.trim_ascii();
        if marks.is_empty() {
            return Err(Fault::expected(SQUARE, text));
        }
        let is_ruled = kinds(&marks).count_ones() < 2
            && !text.contains(['x', 'X', '×'])
            && !text.contains(is_queen);
        let is_comment = text.starts_with('#') && !text.starts_with("##");
        let otherwise = if is_ruled || is_comment { Otherwise::Blank } else { Otherwise::Error };
        Ok(Self { marks, rank, otherwise })
    }

    /// The row that a list is too, if it has at most two kinds of digit after any rank.
    pub fn of_numbers(numbers: &[usize]) -> Option<Self> {
        let mut seen = 0_u16;
        let is_row = numbers[1..].iter().all(|&number| {
            seen |= 1 << number.min(10);
            number < 10 && seen.count_ones() <= 2
        });
        (is_row && numbers.len() <= MAX_PICTURE_SIZE + 1).then(|| Self {
            marks: numbers.iter().copied().map(mark_of_number).collect(),
            rank: Some(numbers[0]),
            otherwise: Otherwise::List,
        })
    }
}

/// Adds the marks of `Q`, `.Q..` or `. Q . .`.
fn push_marks<'a>(cell: &'a str, marks: &mut Vec<Mark>) -> Parsed<'a, ()> {
    let is_spaced = cell.contains(' ');
    let squares =
        if is_spaced { Left(cell.split_ascii_whitespace()) } else { Right(cell.matches(|_| true)) };
    for square in squares {
        let mark = square.chars().exactly_one().ok().and_then(mark_of);
        marks.push(mark.ok_or_else(|| Fault::expected(SQUARE, square))?);
    }
    Ok(())
}
