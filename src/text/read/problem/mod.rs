//! Problem files, which draw a board, list parameters as CSPLib and ASP do, or are JSON.

mod json;
mod parameters;
mod tokens;

use std::io::Read;
use std::str::FromStr;

use super::drawing::{Drawing, problem_of};
use super::lines::CONSTRAINT;
use super::parser::find_bracket;
use super::position::{Fault, Position, error_at};
use super::source::Source;
use super::{BoardReader, data, title};
use crate::board::Diagonal;
use crate::error::Error;
use crate::problem::Problem;
use crate::text::notation::named_square;
use tokens::{Tokens, is_one_of};

/// The longest problem file in bytes, which holds the largest grid with spaces between its marks.
const MAX_LENGTH: u64 = 1 << 28;
const WANTED: &str = "expected a problem, such as a grid, FEN or `letting n = 8`";
const SECOND_PROBLEM: &str = "expected one problem, found more, so give one line of the file";

impl Problem {
    /// Reads a problem file, and works out its form by itself: a grid with `Q`, `.` and `x`, FEN,
    /// the JSON that [`Problem`] documents, or an instance of CSPLib 079, CSPLib 080 or the ASP
    /// competitions. The crate's `docs/formats.md` has the details of each.
    ///
    /// Encodings and comments are as for a [`BoardReader`]. So that no constraint is lost, the only
    /// other text may be one title at the top, whose only number is the size.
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
    /// If the input fails. If the text is no problem, has two readings, contradicts itself or is
    /// longer than 256 MiB, the error is [`Error::Unreadable`], with the line and column. Given
    /// queens that attack each other are such a contradiction, although CSPLib counts them as an
    /// instance with no solution.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        Ok(read_problems(input, None, 1)?.remove(0))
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
        Ok(read_problems(input, Some(count), 1)?.remove(0))
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Reads a problem as [`Problem::read`] does.
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// A problem without its excluded diagonals, and each of those with its text.
struct Instance<'a> {
    problem: Problem,
    diagonals: Vec<(&'a str, Diagonal)>,
}

/// Reads from one to `most` problems, and takes the first `wanted` diagonals of each, or all.
pub(crate) fn read_problems(
    input: impl Read,
    wanted: Option<usize>,
    most: usize,
) -> Result<Vec<Problem>, Error> {
    let (title, text) = take_title(whole_text(input)?);
    let locate = |fault: Fault| fault.locate(&text, Position::START);
    let mut tokens = Tokens::new(&text);
    let is_json = tokens.rest().starts_with('{');
    let mut problems = Vec::new();
    while problems.is_empty() || (is_json && !tokens.rest().is_empty()) {
        let Instance { mut problem, diagonals } = match is_json {
            _ if problems.len() == most => {
                return Err(locate(Fault::new(tokens.rest(), SECOND_PROBLEM)));
            }
            true => json::read(&mut tokens).map_err(locate)?,
            false if is_statement(tokens) => parameters::read(tokens).map_err(locate)?,
            false => Instance { problem: drawn(&text)?, diagonals: Vec::new() },
        };
        let (wanted, listed) = (wanted.unwrap_or(diagonals.len()), diagonals.len());
        for &(text, diagonal) in
            diagonals.get(..wanted).ok_or(Error::TooFewDiagonals { wanted, listed })?
        {
            problem = problem.exclude(diagonal).map_err(|error| locate(Fault::new(text, error)))?;
        }
        problems.push(problem);
    }
    let size = problems[0].size();
    if let Some((start, title)) = title {
        let has_number = title::digit_runs(&title).any(|number| number.parse() != Ok(size));
        let mut words = title.split(|c: char| !c.is_alphanumeric());
        if has_number || words.any(|word| named_square(word, size).is_some()) {
            return Err(start.error(CONSTRAINT));
        }
    }
    Ok(problems)
}

fn whole_text(input: impl Read) -> Result<String, Error> {
    let mut input = input.take(MAX_LENGTH + 1);
    let mut source = Source::new(&mut input);
    let mut text = String::new();
    while let Some(chunk) = source.next()? {
        text.extend([chunk.text, if chunk.ends_line { "\n" } else { "" }]);
    }
    if input.limit() == 0 {
        return Err(error_at(1, "this file is past the limit of 256 MiB"));
    }
    Ok(text)
}

/// Takes any title, with its place, out of the first line that is no comment.
fn take_title(mut text: String) -> (Option<(Position, String)>, String) {
    let tokens = Tokens::new(&text);
    let (line, below) = tokens.rest().split_once('\n').unwrap_or_default();
    let line = title::uncommented(line);
    // `n = 8` is the title of a drawing, and otherwise a parameter.
    let is_drawn = |line| matches!(data::find(title::uncommented(line), false), Ok(Some(_)));
    let is_above_drawing = || !is_statement(Tokens::new(below)) && below.lines().any(is_drawn);
    let is_title = title::can_stand_alone(line)
        && !line.starts_with('%')
        && find_bracket(line, None).is_none()
        && !title::has_squares(line)
        && (title::is_lone_number(line) || matches!(data::find(line, false), Ok(None)))
        && (!is_statement(tokens) || (line.starts_with(['n', 'N']) && is_above_drawing()));
    let start = text.len() - tokens.rest().len();
    let range = start..start + line.len();
    (is_title.then(|| (Position::START.after(&text[..start]), text.drain(range).collect())), text)
}

fn is_statement(mut tokens: Tokens) -> bool {
    let name = tokens.next();
    is_one_of(name, &["letting", "#const"])
        || (is_one_of(name, &["n", "init", "blocks", "numdiags", "diags"]) && tokens.skip("="))
        || (is_one_of(name, &["num", "board", "block"]) && tokens.skip("("))
}

/// Reads a grid or FEN.
fn drawn(text: &str) -> Result<Problem, Error> {
    let mut reader = BoardReader::new(text.as_bytes());
    reader.parser.lines.rows.is_problem = true;
    let none = || error_at(1, format_args!("{WANTED}, found none"));
    let (line, drawing) = reader.next_found().ok_or_else(none)??;
    let problem = match drawing {
        Drawing::Grid(grid) => grid.to_problem()?,
        Drawing::Fen { size, queens } => {
            problem_of(size, &queens).map_err(|error| error_at(line, error))?
        }
        _ => return Err(error_at(line, format_args!("{WANTED}, found a list"))),
    };
    match reader.next_found().transpose()? {
        Some((second, _)) => Err(error_at(second, "expected one problem, found more")),
        None => Ok(problem),
    }
}
