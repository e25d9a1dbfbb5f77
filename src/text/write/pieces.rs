//! The text of a board, as one *piece* for each queen.
//!
//! In every format, a piece depends only on its queen's square. These are the pieces of `1 3 0 2`:
//!
//! ```text
//! Grid     .Q..⏎    ...Q⏎    Q...⏎    ..Q.⏎
//! Jsonl    [1,      3,       0,       2]⏎
//! Fen      1Q2/     3Q/      Q3/      2Q1⏎
//! ```
//!
//! So a long run of small boards is written by copying from a [`PieceTable`] of all the pieces.

use std::io::{self, Write};
use std::iter::repeat_n;

use super::svg;
use crate::board::{Square, squares};
use crate::text::Format;
use crate::text::notation::File;

/// The largest board that gets a table. A table grows with the cube of the size, and larger boards
/// are found too slowly to need one.
const MAX_TABLE_SIZE: usize = 32;

/// The text of a large board goes out whenever it is this many bytes long.
const MAX_HELD_BYTES: usize = 1 << 13;

/// This many bytes of a piece are copied in a few instructions, whatever the piece's length. If no
/// piece needs more, the short head is quicker still.
const HEAD: usize = 32;
const SHORT_HEAD: usize = 8;

/// Black on the light and on the dark squares, from the 256 colours that most terminals have.
const PAINTS: [&str; 2] = ["\x1b[38;5;16;48;5;223m", "\x1b[38;5;16;48;5;137m"];
const NO_PAINT: &str = "\x1b[0m";

/// How boards are written.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoardStyle {
    pub(super) format: Format,
    /// Whether [`Format::Unicode`] is a chessboard for a terminal, whose top left square is light.
    pub(super) is_colored: bool,
}

impl BoardStyle {
    /// What stands before the first queen, between each two, and after the last.
    fn punctuation(self, size: usize) -> [&'static str; 3] {
        match self.format {
            Format::Grid | Format::Unicode if size == 0 => ["", "", ""],
            Format::Grid | Format::Unicode => ["", "\n", "\n"],
            Format::List | Format::Algebraic => ["", " ", "\n"],
            Format::Csv => ["", ",", "\n"],
            Format::Fen => ["", "/", "\n"],
            Format::Json => ["[", ",", "]"],
            Format::Jsonl => ["[", ",", "]\n"],
            Format::Svg => ["", "", "</g>\n"],
        }
    }

    /// Adds the piece of a `queen` on a board of this `size`.
    fn add_piece(self, text: &mut Vec<u8>, queen: Square, size: usize) -> io::Result<()> {
        let [open, separator, close] = self.punctuation(size);
        if queen.row == 0 {
            text.extend(open.bytes());
        }
        let left = queen.column;
        let right = size - 1 - queen.column;
        match self.format {
            Format::Grid => add_row(text, left, right),
            Format::Json => {
                text.push(b'"');
                add_row(text, left, right);
                text.push(b'"');
            }
            Format::Unicode if self.is_colored => {
                for column in 0..size {
                    let mark = if column == queen.column { "♛ " } else { "  " };
                    write!(text, "{}{mark}", PAINTS[(queen.row + column) % 2])?;
                }
                text.extend(NO_PAINT.bytes());
            }
            Format::Unicode => {
                (0..left).for_each(|_| text.extend_from_slice("· ".as_bytes()));
                text.extend_from_slice("♛".as_bytes());
                (0..right).for_each(|_| text.extend_from_slice(" ·".as_bytes()));
            }
            Format::List | Format::Jsonl | Format::Csv => add_number(text, queen.column),
            Format::Fen => add_fen_row(text, Some(queen.column), size),
            Format::Algebraic => write!(text, "{}{}", File(queen.column), size - queen.row)?,
            Format::Svg => svg::queen(text, queen)?,
        }
        text.extend(if queen.row + 1 < size { separator } else { close }.bytes());
        Ok(())
    }
}

/// `.Q..`, with so many squares to the `left` and to the `right` of the queen.
fn add_row(text: &mut Vec<u8>, left: usize, right: usize) {
    let queen = text.len() + left;
    text.extend(repeat_n(b'.', left + 1 + right));
    text[queen] = b'Q';
}

/// `1Q2`, or `4` for a row that has no queen.
pub(super) fn add_fen_row(text: &mut Vec<u8>, queen: Option<usize>, size: usize) {
    let add_gap = |text: &mut _, squares| {
        if squares > 0 {
            add_number(text, squares);
        }
    };
    add_gap(text, queen.unwrap_or(size));
    if let Some(column) = queen {
        text.push(b'Q');
        add_gap(text, size - 1 - column);
    }
}

/// The digits of `number`, several times as quickly as `write!` gives them.
fn add_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        add_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

/// Puts boards together from their pieces.
#[derive(Debug)]
pub(super) struct Assembler {
    style: BoardStyle,
    /// The size of the latest board, and how many in a row have had that size.
    size: usize,
    streak: usize,
    /// The pieces for that size, once enough boards have had it.
    table: Option<PieceTable>,
}

impl Assembler {
    pub(super) fn new(style: BoardStyle) -> Self {
        Self { style, size: 0, streak: 0, table: None }
    }

    /// Writes a placement whose queens are on the board.
    #[inline]
    pub(super) fn write(&mut self, output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
        let size = placement.len();
        if size != self.size {
            *self = Self { size, ..Self::new(self.style) };
        }
        if let Some(table) = &mut self.table {
            return output.write_all(match table.longest {
                ..=SHORT_HEAD => table.join::<SHORT_HEAD>(placement),
                _ => table.join::<HEAD>(placement),
            });
        }
        // A table takes as long to make as `size` boards do, so it waits for that many.
        self.streak += 1;
        if self.streak == size && size <= MAX_TABLE_SIZE {
            self.table = Some(PieceTable::new(self.style, size)?);
        }
        write_piece_by_piece(output, self.style, placement)
    }
}

fn write_piece_by_piece(
    output: &mut dyn Write,
    style: BoardStyle,
    placement: &[usize],
) -> io::Result<()> {
    if let ([], [open, _, close]) = (placement, style.punctuation(0)) {
        return write!(output, "{open}{close}");
    }
    let mut text = Vec::with_capacity(MAX_HELD_BYTES.min(HEAD * placement.len()));
    for queen in squares(placement) {
        style.add_piece(&mut text, queen, placement.len())?;
        if text.len() >= MAX_HELD_BYTES {
            output.write_all(&text)?;
            text.clear();
        }
    }
    output.write_all(&text)
}

/// The pieces of all squares of a board.
#[derive(Debug)]
struct PieceTable {
    /// By row, and then by column.
    rows: Vec<Vec<Piece>>,
    /// The most bytes of a piece.
    longest: usize,
    /// Has room for any board, and for a whole head after its last piece.
    text: Vec<u8>,
}

#[derive(Debug)]
struct Piece {
    len: usize,
    /// The first bytes, padded if the piece is shorter.
    head: [u8; HEAD],
    rest: Vec<u8>,
}

impl Piece {
    fn new(style: BoardStyle, queen: Square, size: usize) -> io::Result<Self> {
        let mut bytes = Vec::with_capacity(HEAD);
        style.add_piece(&mut bytes, queen, size)?;
        let head = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        Ok(Self { len: bytes.len(), head, rest: bytes.get(HEAD..).unwrap_or_default().to_vec() })
    }
}

impl PieceTable {
    fn new(style: BoardStyle, size: usize) -> io::Result<Self> {
        let row =
            |row| (0..size).map(|column| Piece::new(style, Square { row, column }, size)).collect();
        let rows: Vec<Vec<_>> = (0..size).map(row).collect::<io::Result<_>>()?;
        let longest = rows.iter().flatten().map(|piece| piece.len).max().unwrap_or(0);
        Ok(Self { rows, longest, text: vec![0; size * longest + HEAD] })
    }

    /// The text of a board. Each piece overwrites the padding of the one before.
    fn join<const COPIED: usize>(&mut self, placement: &[usize]) -> &[u8] {
        let text = &mut self.text[..];
        let mut end = 0;
        for (pieces, &column) in self.rows.iter().zip(placement) {
            let Piece { len, head, rest } = &pieces[column];
            text[end..end + COPIED].copy_from_slice(&head[..COPIED]);
            if COPIED == HEAD && *len > HEAD {
                text[end + HEAD..end + len].copy_from_slice(rest);
            }
            end += len;
        }
        &text[..end]
    }
}
