//! Problem files, which either draw a board or list parameters.

use std::io::Read;
use std::str::FromStr;

use super::drawings::{Drawing, Drawings};
use super::parameters;
use super::placement::Queens;
use super::source::{Position, Source};
use crate::error::Error;
use crate::problem::Problem;

/// The longest problem file in bytes, which holds the largest grid with spaces between its marks.
const MAX_LENGTH: usize = 1 << 28;

impl Problem {
    /// Reads a problem file, and works out its form by itself.
    ///
    /// | Form | Example | Counts from |
    /// |---|---|---|
    /// | A grid | `Q` is given, `.` is open, and `x` or `#` is blocked | |
    /// | FEN | `1Q2/4/4/4` | |
    /// | CSPLib 080 | `letting n = 4` `letting blocks = [[1,1],[2,3]]` | 1 |
    /// | CSPLib 079 | `letting n = 8` `letting init = [[2,2],[5,3]]` | 0 |
    /// | CSPLib 079 | `n = 14` `numdiags = 2` `diags = [[0, 0], [4, 1]]` | 0 |
    /// | ASP | `num(1..4).` or `board(4).`, with `block(1,1).` | 1 |
    ///
    /// Among `diags`, `[k, 1]` excludes row + column = k, and `[k, 0]` excludes
    /// row − column = k − (n − 1). Encodings, titles and comments are as for a
    /// [`BoardReader`](crate::BoardReader).
    ///
    /// ```
    /// use queens::Problem;
    ///
    /// let file = "letting n = 8\nletting init = [[2,2],[5,3]]\n";
    /// assert_eq!(Problem::read(file.as_bytes())?, Problem::new(8)?.queen(2, 2)?.queen(5, 3)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// The whole text is held in memory.
    ///
    /// # Errors
    /// If the input fails. If the text is no problem, contradicts itself or is longer than
    /// 256 MiB, the error is [`Error::Unreadable`], with the line and column.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        read(input, None)
    }

    /// Reads a problem file, but takes only the first `count` of the diagonals that it lists.
    /// That is how one CSPLib file holds a series of problems.
    ///
    /// ```
    /// use queens::{Diagonal, Problem};
    ///
    /// let file = "n = 4\nnumdiags = 2\ndiags = [[2, 1], [3, 0]]\n";
    /// let problem = Problem::read_with_diagonals(file.as_bytes(), 1)?;
    /// assert!(problem.excluded().eq([Diagonal::Sum(2)]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read), and if the file lists fewer than `count` diagonals.
    pub fn read_with_diagonals(input: impl Read, count: usize) -> Result<Self, Error> {
        read(input, Some(count))
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Reads a problem as [`Problem::read`] does.
    ///
    /// ```
    /// let problem: queens::Problem = ".Q..\n....\n....\n...x".parse()?;
    /// assert_eq!(problem.count(), 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// Takes the first `wanted` diagonals, or all.
fn read(input: impl Read, wanted: Option<usize>) -> Result<Problem, Error> {
    let mut source = Source::new(input);
    while source.extend()? {
        if source.text().len() > MAX_LENGTH {
            let reason = "this runs on past the limit of 256 MiB for a problem, so list each constraint once";
            return Err(source.position.after(source.text()).error(reason));
        }
    }
    parse(source.text(), wanted)
}

/// Chooses the grammar once, for the whole text.
fn parse(text: &str, wanted: Option<usize>) -> Result<Problem, Error> {
    if parameters::states(text, &["letting", "init", "blocks", "diags", "num", "board", "block"]) {
        return parameters::parse(text, wanted);
    }
    let problem = match Drawings::new(text.as_bytes(), true).only()? {
        // `n = 8` is the title of a drawing, if there is one.
        None if parameters::states(text, &["n"]) => return parameters::parse(text, wanted),
        None => Err(Position::START
            .error("expected a problem, such as a grid or `letting n = 8`, found none")),
        Some((_, Drawing::Grid(grid))) => grid.to_problem(),
        Some((start, Drawing::Queens(Queens::Drawn(size, squares)))) => (squares.iter())
            .try_fold(Problem::new(size)?, |problem, at| problem.queen(at.row, at.column))
            .map_err(|error| start.error(error)),
        Some((start, _)) => Err(start.error(
            "expected a grid, FEN or `letting n = 8`, found a list, which has no open squares",
        )),
    }?;
    parameters::take(wanted, 0).map(|_| problem)
}
