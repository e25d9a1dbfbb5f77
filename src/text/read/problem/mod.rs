//! Problem files, which draw a board, list parameters as CSPLib and ASP do, or are JSON.

mod json;
mod parameters;
mod tokens;

use std::io::Read;
use std::str::FromStr;

use super::content::{Content, SQUARE_IN_TITLE};
use super::drawing::Drawing;
use super::drawings::{Drawings, Found};
use super::forms::{self, Line};
use super::padding::Remark;
use super::position::{Fault, Parsed, Position};
use super::source::Source;
use crate::error::Error;
use crate::problem::Problem;
use tokens::{Tokens, is_one_of};

/// The longest problem file in bytes, which holds the largest grid with spaces between its marks.
const MAX_LENGTH: usize = 1 << 28;
const WANTED: &str = "expected a problem, such as a grid, FEN or `letting n = 8`";
/// The statements that only a list of parameters has. `n = 8` may also be the title of a drawing.
const PARAMETERS: &[&str] =
    &["letting", "init", "blocks", "diags", "num", "board", "block", "#const"];
const SECOND_PROBLEM: &str = "expected one problem, found more, so give one line of the file";
const TITLE_OR_CONSTRAINT: &str = "this is either a title or a constraint in words, and the file states nothing but a size, so put # before a remark, or list the constraint";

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
    /// | JSON, as [`Problem`] documents it | `{"size":4,"queens":[{"row":0,"column":1}]}` | 0 |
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
    /// If the input fails. If the text is no problem, has two readings, contradicts itself or is
    /// longer than 256 MiB, the error is [`Error::Unreadable`], with the line and column. Given
    /// queens that attack each other are such a contradiction, although CSPLib counts them as an
    /// instance with no solution.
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

    /// Reads a file of JSON problems, one a line. A file in any other form is a batch of one.
    ///
    /// ```
    /// let batch = queens::Problem::read_batch(&b"{\"size\":4}\n{\"size\":5}\n"[..])?;
    /// assert!(batch.iter().map(|problem| problem.count()).eq([2, 10]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_batch(input: impl Read) -> Result<Vec<Self>, Error> {
        let mut source = Source::new(input, MAX_LENGTH);
        while source.extend()? {}
        let text = source.text();
        let one = instance(text, None);
        let mut tokens = skip_titles(text).1;
        if one.is_ok() || !tokens.rest().starts_with('{') {
            return Ok(vec![one?.problem]);
        }
        let mut batch = Vec::new();
        while !tokens.rest().is_empty() {
            let instance = json::read(&mut tokens, None);
            batch.push(instance.map_err(|fault| fault.locate(text, Position::START))?.problem);
        }
        if batch.len() == 1 { Ok(vec![one?.problem]) } else { Ok(batch) }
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

/// A problem, and the number of diagonals that its file lists, whether or not all were taken.
struct Instance {
    problem: Problem,
    listed_diagonals: usize,
}

/// Takes the first `wanted` diagonals, or all.
fn read(input: impl Read, wanted: Option<usize>) -> Result<Problem, Error> {
    let mut source = Source::new(input, MAX_LENGTH);
    while source.extend()? {}
    let instance = instance(source.text(), wanted)?;
    match wanted {
        Some(wanted) if wanted > instance.listed_diagonals => {
            Err(Error::TooFewDiagonals { wanted, listed: instance.listed_diagonals })
        }
        _ => Ok(instance.problem),
    }
}

/// The grammar is chosen once, for the whole text.
fn instance(text: &str, wanted: Option<usize>) -> Result<Instance, Error> {
    let read_listed = || listed(text, wanted).map_err(|fault| fault.locate(text, Position::START));
    let read_drawn = || -> Result<Option<Instance>, Error> {
        let found = Drawings::new(text.as_bytes(), Content::Problem).only()?;
        let problem = found.map(drawn).transpose()?;
        Ok(problem.map(|problem| Instance { problem, listed_diagonals: 0 }))
    };
    if skip_titles(text).1.rest().starts_with('{') {
        // An object with other fields may hold a drawing, as `{"board": [".Q..", …]}` does.
        return read_listed().or_else(|error| read_drawn().ok().flatten().ok_or(error));
    }
    if states(text, PARAMETERS) {
        return read_listed();
    }
    match read_drawn()? {
        Some(instance) => Ok(instance),
        None if states(text, &["n"]) => read_listed(),
        None => Err(Position::START.error(format_args!("{WANTED}, found none"))),
    }
}

fn drawn(Found { start, drawing }: Found) -> Result<Problem, Error> {
    match drawing {
        Drawing::Grid(grid) => grid.to_problem(),
        Drawing::Fen { size, queens } => {
            let mut problem = Problem::new(size)?;
            for queen in queens {
                problem.place(queen).map_err(|error| start.error(error))?;
            }
            Ok(problem)
        }
        _ => Err(start.error(format_args!("{WANTED}, found a list"))),
    }
}

/// Reads parameters or JSON, below any titles.
fn listed(text: &str, wanted: Option<usize>) -> Parsed<'_, Instance> {
    let (titles, mut tokens) = skip_titles(text);
    let instance = if tokens.rest().starts_with('{') {
        let instance = json::read(&mut tokens, wanted)?;
        if !tokens.rest().is_empty() {
            return Err(Fault::new(&tokens.rest()[..0], SECOND_PROBLEM));
        }
        instance
    } else {
        parameters::read(tokens, wanted)?
    };
    let is_only_size = !instance.problem.is_constrained() && instance.listed_diagonals == 0;
    for title in titles {
        if is_only_size {
            return Err(Fault::new(title, TITLE_OR_CONSTRAINT));
        }
        if Remark::of(title).names_square() {
            return Err(Fault::new(title, SQUARE_IN_TITLE));
        }
    }
    Ok(instance)
}

/// The titles that have words, and the tokens below all the titles.
fn skip_titles(text: &str) -> (Vec<&str>, Tokens<'_>) {
    let mut tokens = Tokens::new(text);
    let mut titles = Vec::new();
    while let Some(line) = tokens.rest().lines().next()
        && statement_name(line).is_none()
        && !line.starts_with(['%', '{'])
    {
        // The caller judges the titles that name a square.
        match forms::parse(line, Content::Boards) {
            Ok(Some(Line::Remark(_))) => titles.push(line),
            Ok(Some(Line::Pair(pair))) if pair.words.is_some() => titles.push(line),
            Ok(Some(Line::Row(row))) if row.is_doubtful => {}
            Ok(None) => {}
            _ => break,
        }
        tokens.skip_bytes(line.len());
    }
    (titles, tokens)
}

/// Whether a line of the text is a statement with one of these names.
fn states(text: &str, names: &[&str]) -> bool {
    text.lines().filter_map(statement_name).any(|name| is_one_of(name, names))
}

/// The first word of a line that looks like a statement, and not like a title.
fn statement_name(line: &str) -> Option<&str> {
    let mut tokens = Tokens::new(line);
    let name = tokens.next();
    let is_statement = match tokens.next() {
        _ if is_one_of(name, &["letting", "#const"]) => true,
        next if is_one_of(name, &["language"]) => is_one_of(next, &["essence"]),
        // A spreadsheet writes `sep=;` above a table.
        "=" => !is_one_of(name, &["sep"]),
        "(" => {
            let is_number = tokens.next().trim_start_matches('-').parse::<u128>().is_ok();
            is_number && matches!(tokens.next(), "," | ")" | "." | "..")
        }
        _ => line.contains("[["),
    };
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#');
    (is_statement && is_name).then_some(name)
}
