//! Writing boards in each [`Format`], and drawing problems.

mod pieces;
mod problem;
mod steps;
mod svg;

use std::io::Write;

use super::Format;
use crate::board::{Board, squares};
use crate::error::Error;
use pieces::{Assembler, BoardStyle};
use svg::Sheet;

/// Writes any number of boards in one [`Format`], as they come.
///
/// ```
/// use queens::{BoardWriter, Format, Solutions};
///
/// let mut writer = BoardWriter::new(Vec::new(), Format::Csv);
/// for placement in Solutions::new(4) {
///     writer.write(&placement)?;
/// }
/// assert_eq!(writer.finish()?, b"1,3,0,2\n2,0,3,1\n");
/// # Ok::<(), queens::Error>(())
/// ```
///
/// Memory does not grow with the number of boards. The writes are small, so give a file or a
/// socket a [`BufWriter`](std::io::BufWriter).
#[derive(Debug)]
#[must_use = "JSON and SVG are incomplete until `finish` is called"]
pub struct BoardWriter<W> {
    output: W,
    format: Format,
    assembler: Assembler,
    /// Whether a board has been written.
    has_begun: bool,
    /// Unused by every format but SVG.
    sheet: Sheet,
}

impl<W: Write> BoardWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        let assembler = Assembler::new(BoardStyle { format, is_colored: false });
        Self { output, format, assembler, has_begun: false, sheet: Sheet::default() }
    }

    /// Whether [`Format::Unicode`] paints light and dark squares with a terminal's escape codes,
    /// which cannot be read back. Other formats have no colours.
    pub fn colored(self, is_colored: bool) -> Self {
        Self { assembler: Assembler::new(BoardStyle { format: self.format, is_colored }), ..self }
    }

    /// Writes one board. Its queens may attack each other: that is not checked.
    ///
    /// # Errors
    /// If a queen is off the board, the board is [too large](Format::check_size) for the format,
    /// or the output fails.
    pub fn write(&mut self, placement: &[usize]) -> Result<(), Error> {
        let size = placement.len();
        self.format.check_size(size)?;
        if let Some(square) = squares(placement).find(|square| square.column >= size) {
            return Err(Error::OffBoard { square, size });
        }
        self.separate()?;
        Ok(match self.format {
            Format::Svg => self.sheet.add(&mut self.output, &mut self.assembler, placement),
            _ => self.assembler.write(&mut self.output, placement),
        }?)
    }

    /// Holds the place of a board that does not exist, so that the answers to a batch stay in step
    /// with its problems. Writes the comment `# no solution`, or `[]` in JSON, or nothing in SVG.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_no_solution(&mut self) -> Result<(), Error> {
        self.separate()?;
        Ok(self.output.write_all(match self.format {
            Format::Json => b"[]",
            Format::Svg => b"",
            _ => b"# no solution\n",
        })?)
    }

    /// Writes what stands before a board.
    #[inline]
    fn separate(&mut self) -> std::io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match self.format {
            Format::Grid | Format::Unicode if !is_first => self.output.write_all(b"\n"),
            Format::Json => self.output.write_all(if is_first { b"[" } else { b",\n " }),
            _ => Ok(()),
        }
    }

    /// Ends the text, flushes the output, and gives it back.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> Result<W, Error> {
        match self.format {
            Format::Json if self.has_begun => self.output.write_all(b"]\n")?,
            Format::Json => self.output.write_all(b"[]\n")?,
            Format::Svg => self.sheet.finish(&mut self.output, &mut self.assembler)?,
            _ => {}
        }
        self.output.flush()?;
        Ok(self.output)
    }
}

impl Board {
    /// This board in the given format, with no final newline.
    ///
    /// ```
    /// use queens::{Board, Format};
    ///
    /// let board = Board::try_from(vec![1, 3, 0, 2])?;
    /// assert_eq!(board.render(Format::Fen)?, "1Q2/3Q/Q3/2Q1");
    /// assert_eq!(board.render(Format::Algebraic)?, "b4 d3 a2 c1");
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// The whole text is built in memory. A [`BoardWriter`] streams it instead.
    ///
    /// # Errors
    /// If the board is [too large](Format::check_size) for the format.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let mut writer = BoardWriter::new(Vec::new(), format);
        writer.write(self.columns())?;
        writer.finish().map(into_text)
    }
}

/// What has been written, without its final newline.
fn into_text(mut bytes: Vec<u8>) -> String {
    bytes.pop_if(|last| *last == b'\n');
    String::from_utf8(bytes).expect("every format is UTF-8")
}
