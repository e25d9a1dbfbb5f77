//! Writing a problem: a board that is only partly filled, with the squares that it forbids.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::{into_text, pieces, svg};
use crate::board::{Diagonal, Square};
use crate::error::Error;
use crate::problem::Problem;
use crate::text::Format;

/// The largest size whose FEN is sure to be short enough for [`Problem::read`].
const MAX_FEN_SIZE: usize = 10_000_000;

impl Problem {
    /// This problem as a grid, in Unicode, as FEN, as SVG or as a line of JSON, with no final
    /// newline.
    ///
    /// ```
    /// use queens::{Format, Problem};
    ///
    /// let problem = Problem::new(4)?.queen(0, 1)?;
    /// assert_eq!(problem.render(Format::Fen)?, "1Q2/4/4/4");
    ///
    /// let problem = problem.block(3, 3)?;
    /// assert_eq!(problem.render(Format::Grid)?, ".Q..\n....\n....\n...x");
    /// assert!(problem.render(Format::Fen).is_err());
    /// # #[cfg(feature = "read")]
    /// assert_eq!(problem.render(Format::Jsonl)?.parse::<Problem>()?, problem);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// [`Format::Jsonl`] gives the JSON that [`Problem`] documents, which parses as an equal
    /// problem. A grid or FEN parses as a problem with the same solutions. The grid and Unicode
    /// cross out each square of an excluded diagonal, and SVG draws a line along it. The whole text
    /// is built in memory, which for the grid and Unicode takes O(n²) time.
    ///
    /// # Errors
    /// If the board is [too large](Format::check_size) for the format, or the format cannot say
    /// what the problem is:
    ///
    /// | Format | Cannot show |
    /// |---|---|
    /// | Grid, Unicode, FEN | Size 0 |
    /// | FEN | Blocked squares, excluded diagonals, the empty board of size 1, or a size past 10⁷ |
    /// | List, JSON, CSV, algebraic | Any problem: they are for whole boards |
    pub fn render(&self, format: Format) -> Result<String, Error> {
        if let Some(what) = self.inexpressible_part(format) {
            return Err(Error::Inexpressible { format: format.name(), what });
        }
        format.check_size(self.size())?;
        let mut bytes = Vec::new();
        match format {
            Format::Fen => {
                for row in 0..self.size() {
                    let queen = self.queen_in(row).map(|queen| queen.column);
                    pieces::add_fen_row(&mut bytes, queen, self.size());
                    bytes.push(b'/');
                }
                bytes.pop();
            }
            Format::Jsonl => return Ok(self.to_json()),
            Format::Svg => svg::problem(&mut bytes, self)?,
            Format::Unicode => return Ok(Picture { problem: self, marks: UNICODE }.to_string()),
            _ => return Ok(self.to_string()),
        }
        Ok(into_text(bytes))
    }

    /// The same text as serde gives. It holds only numbers, so nothing needs escaping.
    fn to_json(&self) -> String {
        let square = |Square { row, column }| format!(r#"{{"row":{row},"column":{column}}}"#);
        let diagonal = |diagonal| match diagonal {
            Diagonal::Sum(sum) => format!(r#"{{"sum":{sum}}}"#),
            Diagonal::Difference(difference) => format!(r#"{{"difference":{difference}}}"#),
        };
        format!(
            r#"{{"size":{},"queens":[{}],"blocked":[{}],"excluded":[{}]}}"#,
            self.size(),
            self.queens().map(square).format(","),
            self.blocked().map(square).format(","),
            self.excluded().map(diagonal).format(","),
        )
    }

    /// The part of this problem that `format` cannot show, if there is one.
    fn inexpressible_part(&self, format: Format) -> Option<&'static str> {
        match (format, self.size()) {
            (Format::Svg | Format::Jsonl, _) | (Format::Grid | Format::Unicode, 1..) => None,
            (Format::Grid | Format::Unicode | Format::Fen, 0) => Some("a board with no squares"),
            (Format::Fen, _) if self.blocked().next().is_some() => {
                Some("blocked squares, so use grid")
            }
            (Format::Fen, _) if self.excluded().next().is_some() => {
                Some("excluded diagonals, so use grid")
            }
            // The FEN of one empty square is `1`, which would be read as a list.
            (Format::Fen, 1) if !self.is_constrained() => Some("one empty square, so use grid"),
            (Format::Fen, ..=MAX_FEN_SIZE) => None,
            (Format::Fen, _) => Some("a problem past the size limit of 10000000"),
            _ => Some("a problem, so use grid, unicode, fen or svg, or jsonl for a program"),
        }
    }
}

impl fmt::Display for Problem {
    /// Draws `Q` for a given queen, `x` for a square that is blocked or on an excluded diagonal,
    /// and `.` for the rest, with no final newline. Parsing that gives a problem with the same
    /// solutions.
    ///
    /// ```
    /// let problem = queens::Problem::new(4)?.queen(0, 1)?.block(3, 3)?;
    /// assert_eq!(problem.to_string(), ".Q..\n....\n....\n...x");
    /// # Ok::<(), queens::Error>(())
    /// ```
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Picture { problem: self, marks: GRID }.fmt(f)
    }
}

/// What stands for each kind of square, and what goes between two squares.
struct Marks {
    queen: char,
    forbidden: char,
    empty: char,
    gap: &'static str,
}

const GRID: Marks = Marks { queen: 'Q', forbidden: 'x', empty: '.', gap: "" };
const UNICODE: Marks = Marks { queen: '♛', forbidden: '×', empty: '·', gap: " " };

/// A problem, drawn square by square.
struct Picture<'a> {
    problem: &'a Problem,
    marks: Marks,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, marks } = self;
        for row in 0..problem.size() {
            let queen = problem.queen_in(row);
            for square in (0..problem.size()).map(|column| Square { row, column }) {
                match (row, square.column) {
                    (0, 0) => {}
                    (_, 0) => f.write_char('\n')?,
                    _ => f.write_str(marks.gap)?,
                }
                f.write_char(match problem.check_allowed(square) {
                    Ok(()) if queen == Some(square) => marks.queen,
                    Ok(()) => marks.empty,
                    Err(_) => marks.forbidden,
                })?;
            }
        }
        Ok(())
    }
}
