//! The formats that give each board one line.

use std::io::{self, Write};

use crate::board::squares;
use crate::text::notation::File;

/// Boards up to this size have their numbers put together on the stack, which is what lets
/// writing keep up with the search. Larger boards are found too slowly for that to matter.
const SMALL: usize = 32;

/// The digits of each number below [`SMALL`], and how many of the two it has.
const DIGITS: [([u8; 2], u8); SMALL] = {
    let mut table = [([0; 2], 0); SMALL];
    let mut number = 0;
    while number < SMALL {
        let tens = b'0' + (number / 10) as u8;
        let units = b'0' + (number % 10) as u8;
        table[number] = if number < 10 { ([units, 0], 1) } else { ([tens, units], 2) };
        number += 1;
    }
    table
};

/// `1 3 0 2`, or the same with other punctuation.
#[inline]
pub(super) fn numbers(
    output: &mut impl Write,
    placement: &[usize],
    open: &str,
    separator: u8,
    close: &str,
) -> io::Result<()> {
    if !(1..=SMALL).contains(&placement.len()) {
        output.write_all(open.as_bytes())?;
        joined(output, placement, separator, |output, column| write!(output, "{column}"))?;
        return output.write_all(close.as_bytes());
    }
    // The line starts as all separators. Its index is a `u8`, so no bounds need to be checked.
    let mut line = [separator; 256 + 2];
    line[..open.len()].copy_from_slice(open.as_bytes());
    let mut end = open.len() as u8;
    for &column in placement {
        let (digits, length) = DIGITS[column % SMALL];
        line[usize::from(end)..][..2].copy_from_slice(&digits);
        line[usize::from(end + length)] = separator;
        end += length + 1;
    }
    let end = usize::from(end - 1);
    line[end..][..close.len()].copy_from_slice(close.as_bytes());
    output.write_all(&line[..end + close.len()])
}

/// `1Q2/4/Q3/2Q1`, from the column of the queen in each row that has one.
pub(super) fn fen(
    output: &mut impl Write,
    rows: impl ExactSizeIterator<Item = Option<usize>>,
) -> io::Result<()> {
    let size = rows.len();
    joined(output, rows, b'/', |output, queen| match queen.map(|left| (left, size - 1 - left)) {
        None => write!(output, "{size}"),
        Some((0, 0)) => write!(output, "Q"),
        Some((0, right)) => write!(output, "Q{right}"),
        Some((left, 0)) => write!(output, "{left}Q"),
        Some((left, right)) => write!(output, "{left}Q{right}"),
    })?;
    writeln!(output)
}

/// `b4 d3 a2 c1`
pub(super) fn algebraic(output: &mut impl Write, placement: &[usize]) -> io::Result<()> {
    joined(output, squares(placement), b' ', |output, queen| {
        write!(output, "{}{}", File(queen.column), placement.len() - queen.row)
    })?;
    writeln!(output)
}

/// Writes each item, with a separator between each two.
pub(super) fn joined<W: Write, T>(
    output: &mut W,
    items: impl IntoIterator<Item = T>,
    separator: u8,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            output.write_all(&[separator])?;
        }
        write(output, item)
    })
}
