//! The formats that draw every square with characters.

use std::io::{self, Write};

use super::lines::joined;
use crate::board::squares;

/// Black on the light and on the dark squares, from the 256 colours that most terminals have.
const PAINTS: [&str; 2] = ["\x1b[38;5;16;48;5;223m", "\x1b[38;5;16;48;5;137m"];
const NO_PAINT: &str = "\x1b[0m";

/// `.Q..`, one row a line.
pub(super) fn grid(output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
    let rows = Rows::new(placement.len(), ".", "Q");
    placement.iter().try_for_each(|&column| {
        output.write_all(rows.with_queen_in(column))?;
        output.write_all(b"\n")
    })
}

/// `[".Q..","...Q","Q...","..Q."]`
pub(super) fn json(output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
    let rows = Rows::new(placement.len(), ".", "Q");
    output.write_all(b"[")?;
    joined(output, placement, b',', |output, &column| {
        [b"\"", rows.with_queen_in(column), b"\""]
            .iter()
            .try_for_each(|part| output.write_all(part))
    })?;
    output.write_all(b"]")
}

/// `· ♛ · ·`, one row a line.
pub(super) fn unicode(output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
    let rows = Rows::new(placement.len(), "· ", "♛ ");
    placement.iter().try_for_each(|&column| {
        output.write_all(rows.with_queen_in(column).trim_ascii_end())?;
        output.write_all(b"\n")
    })
}

/// A chessboard for a terminal, whose top left square is light.
pub(super) fn colored(output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
    squares(placement).try_for_each(|queen| {
        for column in 0..placement.len() {
            let mark = if column == queen.column { "♛ " } else { "  " };
            write!(output, "{}{mark}", PAINTS[(queen.row + column) % 2])?;
        }
        writeln!(output, "{NO_PAINT}")
    })
}

/// Every row that a board can have, as the windows of one strip: `...Q...` for size 4.
struct Rows {
    strip: String,
    /// The length of a row, in bytes.
    length: usize,
    /// The length of an empty square, in bytes.
    step: usize,
}

impl Rows {
    fn new(size: usize, empty: &str, queen: &str) -> Self {
        let side = empty.repeat(size.saturating_sub(1));
        let strip = [&side, queen, &side].concat();
        Self { strip, length: side.len() + queen.len(), step: empty.len() }
    }

    fn with_queen_in(&self, column: usize) -> &[u8] {
        let end = self.strip.len() - column * self.step;
        &self.strip.as_bytes()[end - self.length..end]
    }
}
