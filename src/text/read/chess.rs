//! The two notations of chess: `b4 d3 a2 c1` and `1Q2/3Q/Q3/2Q1`.

use super::fault::Fault;
use super::words::words;
use crate::text::notation::{File, file_and_rank, named_square};
use crate::{Board, Error, Line, MAX_SIZE, Square};

const QUEENS: [char; 4] = ['Q', 'q', '♛', '♕'];

/// Any number of queens, on a board of a known size.
#[derive(Debug)]
pub(super) struct Queens {
    pub(super) size: usize,
    /// All on the board, in any order.
    pub(super) squares: Vec<Square>,
}

/// The board with queens on `squares`, or why that is no solution.
pub(super) fn judge(
    size: usize,
    squares: impl IntoIterator<Item = Square>,
) -> Result<Board, Error> {
    const NO_QUEEN: usize = usize::MAX;
    let mut columns = vec![NO_QUEEN; size];
    for second @ Square { row, column } in squares {
        let first = Square { row, column: std::mem::replace(&mut columns[row], column) };
        if first.column != NO_QUEEN {
            return Err(Error::Attack { first, second, line: Line::Row { row } });
        }
    }
    match columns.iter().position(|&column| column == NO_QUEEN) {
        Some(row) => Err(Error::EmptyRow { row }),
        None => Board::try_from(columns),
    }
}

/// Whether the text starts with the name of a square.
pub(super) fn is_algebraic(text: &str) -> bool {
    let name = words(text).next().map(|word| word.trim_start_matches(['♛', '♕']));
    name.and_then(file_and_rank).is_some()
}

/// Reads the squares of n queens on a board of size n.
pub(super) fn algebraic(text: &str) -> Result<Queens, Fault<'_>> {
    let size = words(text).count();
    // `Qa1` could be a square in file `qa`, but a solution would then have one in file `a` too.
    let has_prefix =
        words(text).all(|word| word.strip_prefix(QUEENS).and_then(file_and_rank).is_some());
    let squares = words(text).map(|word| {
        let name = word.strip_prefix(QUEENS).filter(|_| has_prefix).unwrap_or(word);
        let square =
            named_square(name, size).or_else(|| named_square(word.strip_prefix(QUEENS)?, size));
        square.ok_or_else(|| {
            let last = File(size - 1);
            let what =
                format_args!("a square from a1 to {last}{size}, as the line names {size} in all");
            Fault::expected(what, word)
        })
    });
    Ok(Queens { size, squares: squares.collect::<Result<_, _>>()? })
}

/// Whether the text starts with ranks between slashes, or with one rank and a side to move.
pub(super) fn is_fen(text: &str) -> bool {
    let mut fields = words(text);
    let ranks = fields.next().unwrap_or_default();
    let is_one_square = matches!(ranks, "Q" | "q") && fields.next().is_some_and(is_side);
    is_one_square
        || (ranks.contains('/')
            && ranks.contains(|c: char| c.is_ascii_digit() || QUEENS.contains(&c))
            && !ranks.contains('#'))
}

fn is_side(field: &str) -> bool {
    matches!(field, "w" | "b" | "W" | "B")
}

/// Reads Forsyth–Edwards Notation, of which only the first field matters.
pub(super) fn fen(text: &str) -> Result<Queens, Fault<'_>> {
    let mut fields = words(text);
    let ranks = fields.next().unwrap_or(text).split('/');
    let size = ranks.clone().count();
    let mut squares = Vec::new();
    for (row, rank) in ranks.enumerate() {
        let width = read_rank(rank, |column| squares.push(Square { row, column }))?;
        if width != size {
            let reason =
                format_args!("expected {size} squares in each of {size} ranks, found {width}");
            return Err(Fault::new(rank, reason));
        }
        if squares.len() > MAX_SIZE {
            return Err(Fault::new(
                rank,
                format_args!("this is past the limit of {MAX_SIZE} queens"),
            ));
        }
    }
    let is_stray = |&(index, field): &(usize, &str)| match index {
        0 => !is_side(field),
        _ => index >= 5 || field.contains('/'),
    };
    match fields.enumerate().find(is_stray) {
        Some((_, field)) => Err(Fault::expected("the end of the FEN, or `w - - 0 1`", field)),
        None => Ok(Queens { size, squares }),
    }
}

/// Reports the column of each queen in a rank, and returns its width.
fn read_rank(rank: &str, mut on_queen: impl FnMut(usize)) -> Result<usize, Fault<'_>> {
    // The squares before the number that is being read, and that number.
    let (mut width, mut gap) = (0_usize, 0_usize);
    for (index, c) in rank.char_indices() {
        if let Some(digit) = c.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        width = width.saturating_add(std::mem::take(&mut gap));
        if QUEENS.contains(&c) {
            on_queen(width);
        } else if c != '.' {
            let found = &rank[index..][..c.len_utf8()];
            return Err(Fault::expected("Q or a number of empty squares", found));
        }
        width = width.saturating_add(1);
    }
    Ok(width.saturating_add(gap))
}
