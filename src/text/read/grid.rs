//! Grids: how a row such as `.Q..`, `,Q,,` or `4 | |Q| | |` is written, and what its marks mean.

use itertools::Itertools;

use super::placement::Queens;
use super::source::{Fault, Position};
use super::words::{UNDECODED, is_bar, is_one_of, is_separator, mark, words};
use crate::board::Square;
use crate::error::Error;
use crate::problem::Problem;
use crate::text::format::MAX_PICTURE_SIZE;
use crate::text::notation::File;

/// The mark of a cell with nothing in it. At the ends of a row, it may be a spreadsheet's padding.
pub(super) const BLANK: u8 = b' ';
/// The mark of a character that has no meaning of its own.
pub(super) const OTHER: u8 = b'+';
/// The marks that are empty squares, unless one stands once in each row.
const EMPTY: &[u8] = b". _-0";
const SQUARE: &str = "a square, such as Q or a dot";

/// The squares of one row, without its frame.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// One [`mark`] a square. A rank number of 0 or 1 looks like one, and is among them until
    /// [`without_labels`](Self::without_labels) is told otherwise.
    pub(super) marks: Vec<u8>,
    /// Whether a rank number has been taken off the left end, and off the right.
    pub(super) labels: [bool; 2],
    /// Whether it could as well be a comment or a rule, as `#..#`, `----` and `,,,` could.
    pub(super) is_doubtful: bool,
}

impl Row {
    pub(super) fn new(marks: Vec<u8>) -> Self {
        Self { marks, labels: [false; 2], is_doubtful: false }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Fault<'_>> {
        let is_label = |word: &&str| {
            !word.starts_with(['0', '+']) && word.parse::<usize>().is_ok_and(|n| n > 1)
        };
        let mut cells = text.split(|c| is_separator(c) || is_bar(c)).filter(|w| !w.is_empty());
        let labels = [cells.next(), cells.next_back()].map(|word| word.filter(is_label));
        let (marks, other) = read_marks(text, labels)?;
        let labels = labels.map(|label| label.is_some());
        let mut row = Self { marks, labels, is_doubtful: false };
        let (others, queens) = (row.count(&[OTHER]), row.count(b"Q"));
        if let Some(other) = other.filter(|_| 2 * others + queens <= row.width() || row.width() < 2)
        {
            return Err(Fault::expected(SQUARE, other));
        }
        if row.marks.is_empty() {
            return Err(Fault::expected("a row of squares", text));
        }
        let is_rule = row.is_uniform() && b"-_* ".contains(&row.marks[0]) && labels == [false; 2];
        let unknown = others + row.count(&[UNDECODED]);
        let could_be_title = unknown > 1 && unknown + row.count(b"01") == row.width();
        row.is_doubtful = text.trim_start().starts_with('#') || is_rule || could_be_title;
        Ok(row)
    }

    /// This is [`parse`](Self::parse) for the lines that come by the million: `0 1 0 0` and `.Q..`.
    #[inline]
    pub(super) fn plain(text: &str) -> Option<Self> {
        let cells = text.as_bytes().chunks(2);
        let is_bit = |cell: &[u8]| matches!(cell, [b'0' | b'1'] | [b'0' | b'1', b' ' | b',']);
        if text.len() > 4 && text.len() % 2 == 1 && cells.clone().all(is_bit) {
            return Some(Self::new(cells.map(|cell| cell[0]).collect()));
        }
        text.trim_ascii_start().chars().next().filter(|c| !c.is_ascii_digit())?;
        let mut marks = Vec::with_capacity(text.len().min(MAX_PICTURE_SIZE));
        for c in text.chars().filter(|&c| c != ' ').take(MAX_PICTURE_SIZE + 1) {
            marks.push(mark(c).filter(|mark| matches!(mark, b'Q' | b'.'))?);
        }
        (2..=MAX_PICTURE_SIZE).contains(&marks.len()).then(|| Self::new(marks))
    }

    /// The numbers, if there are several and each is 0 or 1.
    pub(super) fn to_bits(&self) -> Option<Vec<usize>> {
        let marks = self.marks.trim_ascii();
        let are_bits = marks.len() > 1 && marks.iter().all(|mark| matches!(mark, b'0' | b'1'));
        are_bits.then(|| marks.iter().map(|mark| usize::from(mark - b'0')).collect())
    }

    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    /// How many squares have one of these marks.
    #[inline]
    pub(super) fn count(&self, marks: &[u8]) -> usize {
        self.marks.iter().filter(|&mark| marks.iter().any(|wanted| wanted == mark)).count()
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.marks.iter().all_equal()
    }

    /// Where there is a rank number, or a digit that stands out from the marks as one would.
    pub(super) fn likely_labels(&self) -> [bool; 2] {
        match &self.marks[..] {
            [left, inner @ .., right]
                if inner.len() > 1 && !inner.iter().any(u8::is_ascii_digit) =>
            {
                [self.labels[0] || left.is_ascii_digit(), self.labels[1] || right.is_ascii_digit()]
            }
            _ => self.labels,
        }
    }

    /// Takes off the digits at the ends where the grid has its rank numbers.
    pub(super) fn without_labels(mut self, [left, right]: [bool; 2]) -> Self {
        if left && !self.labels[0] && self.marks.first().is_some_and(u8::is_ascii_digit) {
            self.labels[0] = self.marks.remove(0).is_ascii_digit();
        }
        if right && !self.labels[1] {
            self.labels[1] = self.marks.pop_if(|mark| mark.is_ascii_digit()).is_some();
        }
        self
    }

    /// Takes padding off a long row. In a short one, undecoded bytes may be three dots each, as
    /// word processors make one character of those.
    pub(super) fn sized(mut self, size: usize) -> Self {
        if self.width() > size {
            self.marks = self.marks.trim_ascii().to_vec();
        } else if self.width() < size && self.width() + 2 * self.count(&[UNDECODED]) == size {
            self.marks =
                self.marks.split(|&mark| mark == UNDECODED).collect_vec().join(&[UNDECODED; 3][..]);
        }
        self
    }
}

pub(super) fn too_wide() -> String {
    let limit = MAX_PICTURE_SIZE;
    format!("this grid is past the limit of {limit}×{limit} squares, so write the board as a list")
}

/// The marks between the `labels`, and the one unknown character that there may be among them.
fn read_marks<'a>(
    text: &'a str,
    labels: [Option<&'a str>; 2],
) -> Result<(Vec<u8>, Option<&'a str>), Fault<'a>> {
    let (has_bars, has_commas) = (text.contains(is_bar), text.contains([',', ';']));
    let has_tabs = !has_commas && !text.contains('.') && text.matches('\t').nth(1).is_some();
    let ends_cell =
        |c| if has_bars { is_bar(c) } else { c == ',' || c == ';' || (c == '\t' && has_tabs) };
    let (blank, has_words) = (if has_bars { b'.' } else { BLANK }, words(text).nth(1).is_some());
    // Whether the cell is empty so far. There is none outside the bars.
    let (mut is_blank, mut cells) = (!has_bars, 1);
    let (mut marks, mut other, mut quoted, mut rest) = (Vec::new(), None, None, text);
    while let Some((c, found)) = first_character(rest, has_words) {
        let label = labels.into_iter().flatten().find(|label| label.as_ptr() == rest.as_ptr());
        rest = &rest[label.unwrap_or(found).len()..];
        let count = marks.len();
        match c {
            _ if ends_cell(c) => marks.extend(is_blank.then_some(blank)),
            '"' | '\'' if quoted.take().is_none() => {
                let inside = rest.trim_start_matches(' ');
                quoted = Some(c);
                marks.extend((inside.len() < rest.len() && inside.starts_with(c)).then_some(b'.'));
            }
            _ if is_separator(c) || label.is_some() => {}
            _ => marks.push(match mark(c) {
                Some(mark) => mark,
                None if *other.get_or_insert(found) == found && !c.is_ascii_digit() => OTHER,
                None => return Err(Fault::expected(SQUARE, other.unwrap_or(found))),
            }),
        }
        cells += usize::from(ends_cell(c));
        is_blank = ends_cell(c) || (is_blank && marks.len() == count && label.is_none());
        if marks.len() > MAX_PICTURE_SIZE {
            return Err(Fault::new(found, too_wide()));
        }
    }
    marks.extend((is_blank && !has_bars && cells > 1).then_some(BLANK));
    // Where a cell holds several marks, the cells are not the squares.
    if marks.len() > cells {
        marks.retain(|&mark| mark != BLANK);
    }
    Ok((marks, other))
}

/// The character that a text starts with, and its spelling: itself, `True`, or JSON's `\u265b`.
fn first_character(text: &str, has_words: bool) -> Option<(char, &str)> {
    let first = text.chars().next()?;
    let spelled =
        |c, name: &str| Some((c, text.get(..name.len()).filter(|s| is_one_of(s, &[name]))?));
    let escaped = || {
        let code = u32::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
        Some((char::from_u32(code).map(|c| if c == '\u{FE0F}' { ' ' } else { c })?, &text[..6]))
    };
    let word = match first {
        't' | 'T' if has_words => spelled('*', "true"),
        'f' | 'F' if has_words => spelled('.', "false"),
        '\\' => spelled('👑', "\\ud83d\\udc51").or_else(escaped),
        _ => None,
    };
    word.or(Some((first, &text[..first.len_utf8()])))
}

/// Whether the line only decorates a grid: a rule such as `+-+-+`, the labels of the files, or a
/// code fence. `----` could be a row, and `1 2 3 4` a list, so neither is one.
pub(super) fn is_decoration(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '~' | ':' | '$' | '%' | '─'..='╿') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_') || is_bar(c) || is_separator(c);
    let is_rule = text.chars().all(|c| is_stroke(c) || is_filler(c)) && text.contains(is_stroke);
    let labels = text.split(|c| is_separator(c) || is_bar(c)).filter(|label| !label.is_empty());
    let is_lettered = labels.clone().zip(0..).all(|(label, i)| File::parse(label) == Some(File(i)));
    let counts_from =
        |first| labels.clone().zip(first..).all(|(n, i)| n.parse() == Ok::<usize, _>(i));
    let is_numbered = || labels.clone().nth(2).is_some() && (0..=1).any(counts_from);
    is_rule
        || (is_lettered && text.contains(['a', 'A']))
        || (text.contains(is_bar) && is_numbered())
        || text.starts_with("```")
}

/// As many rows as each has squares, and where each starts. There is at least one.
#[derive(Debug)]
pub(super) struct Grid(pub(super) Vec<(Position, Row)>);

impl Grid {
    pub(super) fn to_queens(&self) -> Result<Queens, Error> {
        self.check_filled_by(&[OTHER])?;
        let (queen, mut squares) = (self.queen_mark()?, Vec::with_capacity(self.0.len()));
        for (row, (_, Row { marks, .. })) in self.0.iter().enumerate() {
            let columns = marks.iter().positions(|&mark| mark == queen);
            // Two in a row are enough for the verdict.
            squares.extend(columns.take(2).map(|column| Square { row, column }));
        }
        Ok(Queens::Drawn(self.0.len(), squares))
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub(super) fn to_problem(&self) -> Result<Problem, Error> {
        self.check_filled_by(&[OTHER, UNDECODED])?;
        let mut problem = Problem::new(self.0.len())?;
        for (row, (start, Row { marks, .. })) in self.0.iter().enumerate() {
            for (column, &mark) in marks.iter().enumerate() {
                let two_readings = |readings| {
                    let (mark, square) = (char::from(mark), Square { row, column });
                    start.error(format_args!(
                        "the {mark:?} on {square} could be {readings}, so write Q for a queen, x for a blocked square and a dot for an open one"
                    ))
                };
                problem = match mark {
                    b'Q' => problem.queen(row, column).map_err(|error| start.error(error))?,
                    b'x' | b'#' => problem.block(row, column)?,
                    b'1' => return Err(two_readings("a queen or a blocked square")),
                    b'*' | b'o' => {
                        return Err(two_readings("a queen, an open square or a blocked one"));
                    }
                    _ => problem,
                };
            }
        }
        Ok(problem)
    }

    /// An `unknown` mark is an empty square only if it has half the grid, and no other mark is one.
    #[inline]
    fn check_filled_by(&self, unknown: &[u8]) -> Result<(), Error> {
        match self.0.iter().find(|(_, row)| unknown.iter().any(|mark| row.marks.contains(mark))) {
            Some((start, _))
                if self.count(EMPTY) > 0 || 2 * self.count(unknown) < self.0.len().pow(2) =>
            {
                Err(start.error(format_args!(
                    "expected {SQUARE}, found a mark in this row that is unknown or not UTF-8"
                )))
            }
            _ => Ok(()),
        }
    }

    /// `Q` if there is one. Otherwise the mark that stands once in each row, or else a `1` or `*`
    /// among empty squares.
    fn queen_mark(&self) -> Result<u8, Error> {
        let (start, first_row) = &self.0[0];
        if self.0.iter().any(|(_, row)| row.marks.contains(&b'Q')) {
            return Ok(b'Q');
        }
        if self
            .0
            .iter()
            .all(|(_, row)| row.marks.iter().all(|mark| matches!(mark, b'0' | b'1' | b'.' | b' ')))
        {
            return Ok(b'1');
        }
        let mut candidates = first_row.marks.clone();
        candidates.retain(|&mark| self.0.iter().all(|(_, row)| row.count(&[mark]) == 1));
        match candidates[..] {
            [queen] => Ok(queen),
            [] if self.count(EMPTY) + self.count(b"*") == self.0.len().pow(2) => Ok(b'*'),
            [] => Err(start.error(
                "expected Q, or another mark that stands once in each row, so write the queens as Q",
            )),
            [one, other, ..] => Err(start.error(format_args!(
                "the queens could be {:?} or {:?}, as both stand once in each row, so write them as Q",
                char::from(one),
                char::from(other),
            ))),
        }
    }

    #[inline]
    fn count(&self, marks: &[u8]) -> usize {
        self.0.iter().map(|(_, row)| row.count(marks)).sum()
    }
}
