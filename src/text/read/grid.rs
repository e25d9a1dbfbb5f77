//! Grids: how a row such as `.Q..`, `,Q,,` or `4 | |Q| | |` is written, and what its marks mean.

use itertools::Itertools;

use super::source::{Fault, Parsed, Position};
use super::words::{SMALLEST_BOARD, is_bar, is_digit, is_one_of, is_separator, mark, words};
use crate::board::Square;
use crate::error::Error;
use crate::problem::Problem;
use crate::text::format::MAX_PICTURE_SIZE;

/// The mark of a number past 1, which can only be that of a rank.
pub(super) const RANK: char = '№';
const SQUARE: &str = "a square, such as Q or a dot";
pub(super) const TOO_WIDE: &str =
    "this grid is past the limit of 10000×10000 squares, so write the board as a list";

/// The squares of one row, without its frame.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// One [`mark`] or unknown character a square, and one a rank number. A space is a cell with
    /// nothing in it, which at the ends of a row may be a spreadsheet's padding.
    pub(super) marks: String,
    /// Whether it could as well be a comment or a rule, as `#..#`, `----` and `,,,` could.
    pub(super) is_doubtful: bool,
}

impl Row {
    pub(super) fn of_bits(bits: &[usize]) -> Self {
        Self { marks: bits.iter().map(|&bit| ['0', '1'][bit]).collect(), is_doubtful: false }
    }

    /// The row that a text starts with, and the rest of it, if it is like `.Q..` or `· ♛ · ·`.
    pub(super) fn plain(text: &str) -> Option<(Self, &str)> {
        let mut marks = String::with_capacity(32);
        let rest = text.trim_start_matches(|c| {
            let mark = mark(c).filter(|mark| matches!(mark, 'Q' | '.'));
            mark.map(|mark| marks.push(mark)).is_some() || c == ' ' && !marks.is_empty()
        });
        let is_row = (2..=MAX_PICTURE_SIZE).contains(&marks.len());
        is_row.then_some((Self { marks, is_doubtful: false }, rest))
    }

    pub(super) fn parse(text: &str) -> Parsed<'_, Self> {
        if let Some((row, "")) = Self::plain(text) {
            return Ok(row);
        } else if text.len() > 100 * MAX_PICTURE_SIZE {
            return Err(Fault::new(text, TOO_WIDE));
        }
        let mut row = Self { marks: marks(text), is_doubtful: false };
        let unknown = row.marks.matches(is_unknown);
        let (others, ranks) = (unknown.clone().count(), row.count(&[RANK]));
        let width = row.width() - ranks;
        let is_filled = width > 1 && 2 * others + row.count(&['Q']) > width;
        if let Some(other) = unknown.clone().next()
            && !(is_filled && unknown.clone().all_equal() && !other.contains(is_digit))
        {
            return Err(Fault::expected(SQUARE, text.matches(other).next().unwrap_or(text)));
        } else if width < ranks.max(1) {
            return Err(Fault::expected("a row of squares", text));
        } else if width > MAX_PICTURE_SIZE {
            return Err(Fault::new(text.get(MAX_PICTURE_SIZE..).unwrap_or(text), TOO_WIDE));
        }
        let is_rule = row.is_uniform() && row.marks.starts_with(['-', '_', '*', ' ']);
        let could_be_title = others > 1 && others + row.count(&['0', '1']) == width;
        row.is_doubtful = text.trim_start().starts_with('#') || is_rule || could_be_title;
        Ok(row)
    }

    /// The numbers, if there are several and each is 0 or 1.
    pub(super) fn to_bits(&self) -> Option<Vec<usize>> {
        let bits = self.marks.trim().chars().map(|mark| mark.to_digit(2).map(|bit| bit as usize));
        bits.collect::<Option<Vec<_>>>().filter(|bits| bits.len() > 1)
    }

    pub(super) fn width(&self) -> usize {
        if self.marks.is_ascii() { self.marks.len() } else { self.marks.chars().count() }
    }

    /// How many squares have one of these marks.
    #[inline]
    pub(super) fn count(&self, marks: &[char]) -> usize {
        self.marks.chars().filter(|c| marks.iter().any(|mark| mark == c)).count()
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.marks.chars().all_equal()
    }

    /// Whether the left and the right end hold rank numbers, which count on in the row `below`.
    pub(super) fn labels(&self, below: &Self) -> [bool; 2] {
        let is_drawn = 2 * self.count(&['0', '1']) < self.marks.trim().chars().count();
        let are_labels = |ends: [Option<char>; 2]| match ends {
            [Some(RANK), _] => true,
            [Some('1'), Some(RANK)] => self.width() > 2,
            _ => is_drawn && (ends == [Some('0'), Some('1')] || ends == [Some('1'), Some('0')]),
        };
        let rows = [self, below].map(|row| row.marks.trim().chars());
        [rows.clone().map(|mut row| row.next()), rows.map(Iterator::last)].map(are_labels)
    }

    /// Takes off the rank numbers at these ends, and then the padding if it is wider than `size`.
    pub(super) fn trimmed(self, [left, right]: [bool; 2], size: usize) -> Self {
        let (mut marks, numbers) = (&self.marks[..], ['0', '1', RANK]);
        marks = marks.trim_start().strip_prefix(numbers).filter(|_| left).unwrap_or(marks);
        marks = marks.trim_end().strip_suffix(numbers).filter(|_| right).unwrap_or(marks);
        marks =
            if marks.len() > size && marks.chars().count() > size { marks.trim() } else { marks };
        if marks == self.marks { self } else { Self { marks: marks.to_owned(), ..self } }
    }
}

/// The columns of a whole grid at the start of a text, and the rest of it, if each row has one queen
/// and is written like `.Q..`, `0 1 0 0` or `· ♛ · ·`. This is a short cut past the rules for rows.
#[inline]
pub(super) fn plain(text: &str) -> Option<(Vec<usize>, &str)> {
    let styles = [(".", "Q", ""), ("0 ", "1 ", " "), ("· ", "♛ ", " ")];
    let (empty, queen, gap) =
        styles.into_iter().find(|s| text.starts_with(s.0) || text.starts_with(s.1))?;
    let (mut columns, mut rest, mut blank) = (Vec::new(), text, None);
    loop {
        // A row is a blank one with the queen in place of one square, and no gap at its end.
        let (row, below) = rest.split_once('\n')?;
        let (left, right) = row.split_once(queen.chars().next()?)?;
        let size = (left.len() + right.len()) / empty.len() + 1;
        let blank = blank.get_or_insert_with(|| empty.repeat(size.min(MAX_PICTURE_SIZE)));
        let (before, after) = blank.split_at_checked(left.len())?;
        let after = after.strip_prefix(empty.trim_end())?.strip_suffix(gap)?;
        (size >= SMALLEST_BOARD && (before, after) == (left, right)).then_some(())?;
        columns.push(left.len() / empty.len());
        rest = below;
        if columns.len() == size {
            return Some((columns, rest));
        }
    }
}

pub(super) fn is_unknown(c: char) -> bool {
    mark(c).is_none() && c != RANK
}

/// The [`Row::marks`] of a text, whose cells stand between bars, or else commas or tabs.
fn marks(text: &str) -> String {
    // A space that was put between quotes or bars is an empty square, and no padding.
    let parts =
        text.trim_end_matches(' ').split(['"', '\'']).zip([false, true].into_iter().cycle());
    let text = parts.map(|part| if part == (" ", true) { "." } else { part.0 }).join(" ");
    // JSON may spell a mark as `\u265b`.
    let text = jzon::parse(&format!("\"{text}\""))
        .map_or(text, |unescaped| unescaped.to_string())
        .replace('\u{FE0F}', "");
    let inner = text.trim_matches(|c| is_separator(c) || is_bar(c));
    let (cells, blank): (Vec<_>, _) = if text.contains(is_bar) {
        let framed = text.trim_matches(is_separator);
        (framed.strip_prefix(is_bar).unwrap_or(framed).split_terminator(is_bar).collect(), ".")
    } else if text.contains([',', ';', '.']) || text.matches('\t').count() < 2 {
        (text.split([',', ';']).collect(), " ")
    } else {
        (text.split('\t').collect(), " ")
    };
    let mut marks = String::new();
    for word in cells.iter().flat_map(|cell| words(cell).pad_using(1, |_| blank)) {
        let is_rank = !word.starts_with('0') && word != "1" && word.chars().all(is_digit);
        match word {
            _ if is_rank && (inner.starts_with(word) || inner.ends_with(word)) => marks.push(RANK),
            _ if word != inner && is_one_of(word, &["true"]) => marks.push('*'),
            _ if word != inner && is_one_of(word, &["false"]) => marks.push('.'),
            _ => marks.extend(word.chars().map(|c| mark(c).unwrap_or(c))),
        }
    }
    // Where a cell holds several marks, the cells are not the squares.
    let are_squares = cells.len() > 1 && marks.chars().count() <= cells.len();
    if are_squares { marks } else { marks.replace(' ', "") }
}

/// As many rows as each has squares, and where each starts. There is at least one.
#[derive(Debug)]
pub(super) struct Grid {
    pub(super) rows: Vec<(Position, Row)>,
    pub(super) has_labels: bool,
}

impl Grid {
    /// Refuses an unknown mark, unless every square that could be empty has it.
    pub(super) fn new(rows: Vec<(Position, Row)>, has_labels: bool) -> Result<Self, Error> {
        let grid = Self { rows, has_labels };
        if let Some((square, other)) = grid.squares().find(|&(_, c)| mark(c).is_none())
            && (other == RANK || grid.squares().any(|(_, c)| c != other && !"Qx#*o1".contains(c)))
        {
            let found = "a mark in this row that is unknown or not UTF-8";
            return Err(grid.rows[square.row].0.error(format!("expected {SQUARE}, found {found}")));
        }
        Ok(grid)
    }

    fn squares(&self) -> impl Iterator<Item = (Square, char)> {
        self.rows.iter().enumerate().flat_map(|(row, (_, Row { marks, .. }))| {
            marks.chars().enumerate().map(move |(column, mark)| (Square { row, column }, mark))
        })
    }

    /// Where the queens are. One too many is enough for the verdict.
    pub(super) fn queens(&self) -> Result<Vec<Square>, Error> {
        let queen = self.queen_mark()?;
        let queens = self.squares().filter_map(|(square, mark)| (mark == queen).then_some(square));
        Ok(queens.take(self.rows.len() + 1).collect())
    }

    /// The problem in which `Q` is given, and `x` and `#` are blocked.
    pub(super) fn to_problem(&self) -> Result<Problem, Error> {
        self.squares().try_fold(Problem::new(self.rows.len())?, |problem, (square, mark)| {
            let (Square { row, column }, start) = (square, self.rows[square.row].0);
            match mark {
                'Q' => problem.queen(row, column).map_err(|error| start.error(error)),
                'x' | '#' => problem.block(row, column),
                '*' | 'o' | '1' => Err(start.error(format!("the {mark:?} on {square} could be a queen, an open square or a blocked one, so write Q for a queen, x for a blocked square and a dot for an open one"))),
                _ => Ok(problem),
            }
        })
    }

    /// `Q` if there is one, or `1` in a matrix. Otherwise the mark that stands once in each row, or
    /// else a `*` among empty squares.
    fn queen_mark(&self) -> Result<char, Error> {
        if self.rows.iter().any(|(_, row)| row.marks.contains('Q')) {
            return Ok('Q');
        } else if self.squares().all(|(_, mark)| matches!(mark, '0' | '1' | '.' | ' ')) {
            return Ok('1');
        }
        let is_once = |&mark: &char| self.rows.iter().all(|(_, row)| row.count(&[mark]) == 1);
        let reason = match self.rows[0].1.marks.chars().filter(is_once).collect_vec()[..] {
            [queen] => return Ok(queen),
            [] if self.squares().all(|(_, mark)| "*._-0 ".contains(mark)) => return Ok('*'),
            [] => "expected Q, or another mark that stands once in each row".to_owned(),
            [a, b, ..] => format!("the queen could be {a:?} or {b:?}, as each row has one of each"),
        };
        Err(self.rows[0].0.error(format!("{reason}, so write the queens as Q")))
    }
}
