//! From lines to whole boards.
//!
//! Most lines mean the same wherever they stand. A few depend on their neighbours:
//!
//! | Line | Among its like, or beside a grid | Elsewhere |
//! |---|---|---|
//! | `0 1 0 0` | a row of a matrix | a list |
//! | `0 1` | a row and a column | a list |
//! | `0 1 2 3` | the labels of the columns | a list |
//! | `1 . Q . .` | a row after its number, if the next has one too | a row that holds a 1 |
//! | `#..#`, `----` or `,,,` | a row, if it has their width and marks | a comment or a rule |

use std::io::Read;

use itertools::Itertools;

use super::grid::{self, BLANK, Grid, OTHER, Row};
use super::line::{Line, Lines};
use super::pieces::Setting;
use super::placement::{self, Queens};
use super::source::Position;
use super::words::is_one_of;
use crate::board::MAX_SIZE;
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// One whole board, as it was written.
#[derive(Debug)]
pub(super) enum Drawing {
    Queens(Queens),
    Grid(Grid),
}

/// A drawing, and where it starts.
pub(super) type Placed = (Position, Drawing);
type Rows = Vec<(Position, Row)>;
/// The line, the width and the labels of a grid's top or bottom row.
type Edge = (u64, usize, [bool; 2]);

/// Puts the lines of a text together.
#[derive(Debug)]
pub(super) struct Drawings<R> {
    lines: Lines<R>,
    /// Whether the text is a problem, in which `#` is a mark whatever the other rows hold.
    is_problem: bool,
    /// The bottom row, if the last drawing was a grid.
    above: Option<Edge>,
}

impl<R: Read> Drawings<R> {
    pub(super) fn new(input: R, is_problem: bool) -> Self {
        Self { lines: Lines::new(input), is_problem, above: None }
    }

    /// The one drawing that the text holds, if any.
    pub(super) fn only(mut self) -> Result<Option<Placed>, Error> {
        let first = self.next()?;
        let second = |(start, _): (Position, _)| start.error("expected one board, found a second");
        self.next()?.map(second).map_or(Ok(first), Err)
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Placed>, Error> {
        let (above, mut rows) = (self.above.take(), Rows::new());
        while let Some((start, line)) = self.lines.next()? {
            let queens = match line {
                Line::Heading(queens) if self.is_heading(start, &queens, above)? => continue,
                Line::Board(queens) | Line::Heading(queens) => queens,
                Line::Sparse(list, _) => Queens::Columns(list),
                Line::Pair(pair, setting) => match self.read_pairs(start, pair, setting)? {
                    Some(queens) => queens,
                    None => continue,
                },
                Line::Row(row) if row.is_doubtful => match push_doubtful(&mut rows, start, row) {
                    Some(square) => return Ok(Some(self.finish(square))),
                    None => continue,
                },
                Line::Row(row) => match row.to_bits() {
                    Some(bits) if !is_matrix(start, &bits, &self.lines.peek(bits.len() - 1)?) => {
                        Queens::Columns(bits)
                    }
                    _ => return self.read_grid(rows, start, row).map(Some),
                },
                Line::Break => {
                    rows.clear();
                    continue;
                }
            };
            return Ok(Some((start, Drawing::Queens(queens))));
        }
        Ok(None)
    }

    fn finish(&mut self, rows: Rows) -> Placed {
        self.above = rows.last().map(|(start, row)| (start.line, row.width(), row.labels));
        (rows[0].0, Drawing::Grid(Grid(rows)))
    }

    /// Whether a line only names the columns of the grid beside it, or of the lists below it.
    fn is_heading(
        &mut self,
        start: Position,
        queens: &Queens,
        above: Option<Edge>,
    ) -> Result<bool, Error> {
        let size = queens.size();
        let takes_labels = |(line, width, labels): Edge| {
            width == size && (labels.contains(&true) || line.abs_diff(start.line) == 1)
        };
        let is_above_row = matches!(self.lines.peek(1)?[..], [(_, Line::Row(_))]);
        let below = match self.lines.peek(if is_above_row { size } else { 1 })?[..] {
            [(_, list @ (Line::Board(Queens::Columns(_)) | Line::Sparse(..)))] => {
                matches!(queens, Queens::Squares(_)) && list.size() == size
            }
            [(top, Line::Row(row)), ref rest @ ..] => {
                let edge = row.clone().without_labels(row.likely_labels()).sized(size);
                let is_grid = row.to_bits().is_none_or(|bits| is_matrix(*top, &bits, rest));
                is_grid && takes_labels((top.line, edge.width(), edge.labels))
            }
            _ => false,
        };
        Ok(below || above.is_some_and(takes_labels))
    }

    /// Reads pairs to the end of their list. Outside one, they end at a break, or at a wider gap
    /// than they have had if they fill a board. A lone pair among words is none of a board's.
    fn read_pairs(
        &mut self,
        start: Position,
        first: [usize; 2],
        setting: Setting,
    ) -> Result<Option<Queens>, Error> {
        let (mut numbers, mut places) = (first.to_vec(), vec![start]);
        let (mut least_gap, mut bridge, mut largest) = (u64::MAX, None, first[0].max(first[1]));
        let name = setting.name.as_deref().filter(|name| !name.is_empty());
        while let [&(place, Line::Pair(pair, ref next))] = self.lines.peek(1)?[..]
            && next.depth == setting.depth
        {
            let gap = place.line - places[places.len() - 1].line;
            if gap > least_gap && setting.depth == 0 {
                if largest < places.len() || (largest == places.len() && !numbers.contains(&0)) {
                    break;
                }
                bridge.get_or_insert(place);
            }
            if name.is_some() && next.name.as_deref() != name {
                return Err(place.error("expected atoms of one name, so show only the queens"));
            } else if places.len() == MAX_SIZE {
                return Err(place.error(placement::too_many()));
            }
            (least_gap, largest) = (least_gap.min(gap), largest.max(pair[0]).max(pair[1]));
            numbers.extend(pair);
            places.push(place);
            while !matches!(self.lines.next()?, Some((_, Line::Pair(..))) | None) {}
        }
        let is_list = places.len() == 1 && !name.is_some_and(|name| is_one_of(name, &["queen"]));
        if is_list && setting.name.is_some() {
            return Ok(None);
        } else if let Some(place) = bridge.filter(|_| !numbers.iter().step_by(2).all_unique()) {
            return Err(
                place.error("this pair could start a board, but those above do not fill theirs")
            );
        }
        let n = if is_list { 2 } else { places.len() };
        placement::count_from_0(&mut numbers, n).map_err(|index| {
            let what = placement::on_board(if is_list { "a column" } else { "a row or column" }, n);
            places[index / 2].error(format_args!("expected {what}, found {}", numbers[index]))
        })?;
        Ok(Some(if is_list { Queens::Columns(numbers) } else { placement::paired(&numbers) }))
    }

    /// Reads the grid whose first sure row is `model`, given the doubtful rows above it.
    fn read_grid(&mut self, above: Rows, start: Position, model: Row) -> Result<Placed, Error> {
        let mut labels = model.likely_labels();
        if labels != model.labels
            && let [(_, Line::Row(below))] = self.lines.peek(1)?[..]
        {
            labels =
                [0, 1].map(|end| model.labels[end] || labels[end] && below.likely_labels()[end]);
        }
        let (model, is_problem) = (model.without_labels(labels), self.is_problem);
        // Blank cells are padding around a row that draws its empty squares.
        let filled = model.marks.trim_ascii().len();
        let is_padded = filled < model.width()
            && model.width() - model.count(&[BLANK]) > 1
            && model.count(if is_problem { b" Qx#" } else { b" Q" }) < model.width();
        let size = if is_padded { filled } else { model.width() };
        if size > MAX_PICTURE_SIZE {
            return Err(start.error(grid::too_wide()));
        }
        let model = model.sized(size);
        let belongs = |row: &Row| !row.is_doubtful || fits(row, &model, is_problem);
        let mut rows = Rows::with_capacity(size);
        rows.extend(above.into_iter().map(|(start, row)| (start, row.sized(size))));
        rows.retain(|(_, row)| belongs(row));
        // Rules above a grid that is whole without them are no rows of it.
        if !rows.is_empty() && count_even_rows(start, &self.lines.peek(size - 1)?) == size - 1 {
            rows.retain(|(_, row)| !row.is_uniform());
        }
        rows.push((start, model.clone()));
        while rows.len() < size {
            let (start, row) = match self.lines.next()? {
                Some((start, Line::Row(row))) => (start, row.without_labels(labels).sized(size)),
                Some((_, Line::Sparse(_, mistake))) => return Err(*mistake),
                _ => break,
            };
            match row.width() {
                _ if !belongs(&row) => {}
                found if found == size => rows.push((start, row)),
                found => {
                    let reason =
                        format!("expected a row of {size} squares like those above, found {found}");
                    return Err(start.error(reason));
                }
            }
        }
        self.check_height(&rows, size, is_padded)?;
        Ok(self.finish(rows))
    }

    /// Refuses a grid that is not square, and the mistakes that would otherwise pass for one.
    fn check_height(&mut self, rows: &Rows, size: usize, is_padded: bool) -> Result<(), Error> {
        let (first, last, mut height) = (rows[0].0, rows[rows.len() - 1].0, rows.len());
        let is_even = steps(rows).all_equal();
        if height == size && (size == 1 || !is_even || is_padded) {
            let below = self.lines.peek(size)?;
            match below[..] {
                [(next, Line::Row(row))]
                    if [size, row.width()] == [1; 2]
                        && next.line > last.line
                        && next.column != last.column =>
                {
                    return Err(first.error("this is either a 1×1 board or a row with blank squares, so put a dot on each empty square"));
                }
                // A short grid that has borrowed from the next, or one whose last column is blank.
                [(next, Line::Row(_)), ..] if next.line == last.line + 1 => {
                    let gap = steps(rows).position(|step| step > 1).filter(|_| !is_even);
                    height = gap.map_or(size + count_even_rows(last, &below) % size, |gap| gap + 1);
                }
                _ => {}
            }
        }
        let reason =
            || format!("expected {size} rows in this grid of width {size}, found {height}");
        if height == size { Ok(()) } else { Err(first.error(reason())) }
    }
}

/// Whether a doubtful row has the width and the marks of the grid that `model` is in.
fn fits(row: &Row, model: &Row, is_problem: bool) -> bool {
    // One row need not show all the marks of its grid. But a line of one mark is a rule.
    let usual: &[u8] = match (row.is_uniform(), is_problem) {
        (false, _) => b"Qx#. ",
        (true, true) => b"#",
        (true, false) => b"",
    };
    let is_known = |mark| usual.contains(mark) || model.marks.contains(mark);
    let shows_no_empty_square = model.count(b"Q") == model.width() && model.width() > 1;
    row.width() == model.width() && (shows_no_empty_square || row.marks.iter().all(is_known))
}

/// Adds what may be a comment. Such lines are a grid after all if they make an evenly spaced
/// square, as when the whole first column is `#`.
fn push_doubtful(rows: &mut Rows, start: Position, row: Row) -> Option<Rows> {
    if rows.len() == 2 * MAX_PICTURE_SIZE {
        rows.drain(..MAX_PICTURE_SIZE);
    }
    let size = row.width();
    rows.push((start, row));
    let first = rows.len().checked_sub(size)?;
    let square = &rows[first..];
    let is_banner =
        || square.iter().all(|(_, r)| r.is_uniform() && [b'#', OTHER, BLANK].contains(&r.marks[0]));
    let is_square = size > 1 && square.iter().all(|(_, row)| row.width() == size);
    (is_square && steps(square).all_equal() && !is_banner()).then(|| rows.split_off(first))
}

/// Whether a line of 0s and 1s starts a matrix, or what was meant to be one, and is no list.
fn is_matrix(start: Position, bits: &[usize], below: &[&(Position, Line)]) -> bool {
    let is_sparse = |list: &[usize]| list.iter().filter(|&&number| number != 0).count() == 1;
    let below = evenly_spaced(start, below);
    let is_like = |row: &Row| row.marks.starts_with(b"11") || row.marks.contains(&b'0');
    let rows =
        below.iter().filter(|(_, line)| matches!(line, Line::Row(row) if is_like(row))).count();
    let looks_like_row = match below.first() {
        Some((_, Line::Row(row))) => {
            row.to_bits().map_or(is_like(row), |b| is_sparse(bits) && is_sparse(&b))
        }
        Some((_, Line::Sparse(list, _))) => is_sparse(bits) && is_sparse(list),
        _ => false,
    };
    rows + 1 >= bits.len() || (looks_like_row && below.len() - rows < 2)
}

/// As many of the lines `below` as follow the one at `start` in equal steps.
fn evenly_spaced<'a, 'b>(
    start: Position,
    below: &'a [&'b (Position, Line)],
) -> &'a [&'b (Position, Line)] {
    let step = below.first().map_or(0, |(first, _)| first.line - start.line);
    let is_due =
        |&(index, (at, _)): &(u64, &&(Position, Line))| at.line == start.line + index * step;
    &below[..(1..).zip(below).take_while(is_due).count()]
}

fn count_even_rows(start: Position, below: &[&(Position, Line)]) -> usize {
    evenly_spaced(start, below).iter().take_while(|(_, line)| matches!(line, Line::Row(_))).count()
}

/// How many lines each row is below the one before.
fn steps(rows: &[(Position, Row)]) -> impl Iterator<Item = u64> {
    rows.windows(2).map(|pair| pair[1].0.line - pair[0].0.line)
}
