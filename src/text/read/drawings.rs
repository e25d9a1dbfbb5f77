//! From lines to whole boards.
//!
//! Most lines mean the same wherever they stand. A few depend on their neighbours:
//!
//! | Line | Among its like, or beside a grid | Elsewhere |
//! |---|---|---|
//! | `0 1 0 0` | a row of a matrix | a list |
//! | `0 1` | a row and a column, or a row of a 2×2 grid | a list |
//! | `0 1 2 3` | the labels of the columns | a list |
//! | `1 . Q . .` | a row after its number, if the next has one too | a row that holds a 1 |
//! | `#..#`, `----` or `,,,` | a row, if it has their width and marks | a comment or a rule |

use std::io::Read;

use itertools::Itertools;

use super::forms::{self, Drawing, Line, Setting};
use super::grid::{self, Grid, Row};
use super::lines::Lines;
use super::source::Position;
use super::words::is_one_of;
use crate::board::MAX_SIZE;
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;

type Rows = Vec<(Position, Row)>;
/// A drawing and where it starts, if there is one.
pub(super) type Found = Option<(Position, Drawing)>;

/// Puts the lines of a text together.
#[derive(Debug)]
pub(super) struct Drawings<R> {
    lines: Lines<R>,
    /// Whether the text is a problem, in which `#` is a mark whatever the other rows hold.
    is_problem: bool,
    /// The bottom line of the last drawing, its size, and how many lines off its heading may be.
    above: (u64, usize, u64),
}

impl<R: Read> Drawings<R> {
    pub(super) fn new(input: R, is_problem: bool) -> Self {
        Self { lines: Lines::new(input), is_problem, above: (0, 0, 0) }
    }

    /// The one drawing that the text holds, if any.
    pub(super) fn only(mut self) -> Result<Found, Error> {
        let first = self.next()?;
        let second = |(start, _): (Position, _)| start.error("expected one board, found a second");
        self.next()?.map(second).map_or(Ok(first), Err)
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<Found, Error> {
        if !self.is_problem
            && let Some((start, columns)) = self.lines.plain_grid()
        {
            self.above = (start.line + columns.len() as u64 - 1, columns.len(), 1);
            return Ok(Some((start, Drawing::Columns(columns))));
        }
        let mut rows = Rows::new();
        while let Some((start, line)) = self.lines.next()? {
            let drawing = match line {
                Line::Heading(board) if self.is_heading(start, &board)? => None,
                Line::Board(board) | Line::Heading(board) | Line::Sparse(board, _) => Some(board),
                Line::Pair(bits @ [0..2, 0..2], (_, None)) if self.count_rows(start, 1)? > 0 => {
                    Some(self.read_grid(&rows, start, Row::of_bits(&bits))?)
                }
                Line::Pair(pair, setting) => self.read_pairs(start, pair, setting)?,
                Line::Row(row) if row.is_doubtful => push_doubtful(&mut rows, start, row)?,
                Line::Row(row) => Some(match row.to_bits() {
                    Some(bits) if !self.is_matrix(start, &bits)? => Drawing::Columns(bits),
                    _ => self.read_grid(&rows, start, row)?,
                }),
                Line::Break => {
                    (rows, self.above) = Default::default();
                    None
                }
            };
            let Some(drawing) = drawing else { continue };
            let (mut start, size) = (start, drawing.size());
            self.above = (start.line, size, 0);
            if let Drawing::Grid(Grid { rows, has_labels }) = &drawing {
                start = rows[0].0;
                self.above = (rows[size - 1].0.line, size, if *has_labels { u64::MAX } else { 1 });
            } else if size > MAX_SIZE {
                return Err(start.error(format!("this is past the limit of {MAX_SIZE} queens")));
            }
            return Ok(Some((start, drawing)));
        }
        Ok(None)
    }

    /// Whether a line only names the columns of the grid beside it, or of the lists below it.
    fn is_heading(&mut self, start: Position, board: &Drawing) -> Result<bool, Error> {
        let is_beside = |(line, n, reach)| n == board.size() && start.line.abs_diff(line) <= reach;
        if is_beside(std::mem::take(&mut self.above)) {
            return Ok(true);
        }
        Ok(match self.lines.peek(start, 1)?[..] {
            [(_, Line::Board(list @ Drawing::Columns(_)) | Line::Sparse(list, _))] => {
                matches!(board, Drawing::Squares(_)) && list.size() == board.size()
            }
            [(_, Line::Row(_))] => self.next()?.is_some_and(|(top, below)| {
                self.lines.ahead.push_front((top, Line::Board(below)));
                is_beside((top.line, self.above.1, self.above.2))
            }),
            _ => false,
        })
    }

    /// Whether a line of 0s and 1s starts a matrix, or what was meant to be one, and is no list.
    fn is_matrix(&mut self, start: Position, bits: &[usize]) -> Result<bool, Error> {
        let below = self.lines.peek(start, bits.len() - 1)?;
        let rows = below.iter().filter_map(|(_, line)| line.row());
        let rows = rows.filter(|row| 2 * row.count(&['0', '1']) >= row.width());
        let sparse = rows.clone().filter(|row| row.count(&['1']) == 1).count();
        let is_mostly_sparse = bits.iter().sum::<usize>() == 1 && 2 * sparse > below.len();
        Ok(rows.count() + 1 == bits.len() || is_mostly_sparse)
    }

    /// Reads pairs to the end of their list. Outside one, they end at a break, or at a wider gap
    /// than they have had if they fill a board. A lone pair among words is none of a board's.
    fn read_pairs(
        &mut self,
        start: Position,
        first: [usize; 2],
        (depth, name): Setting,
    ) -> Result<Option<Drawing>, Error> {
        let (mut numbers, mut places, mut last) = (first.to_vec(), vec![start], start);
        let (mut least_gap, mut bridge, mut largest) = (u64::MAX, None, first[0].max(first[1]));
        let atom = name.as_deref().unwrap_or_default();
        while let [&(place, Line::Pair(pair, ref next))] = self.lines.peek(last, 1)?[..]
            && (next.0 == depth && places.len() <= MAX_SIZE)
        {
            let is_gap = place.line - last.line > least_gap && depth <= 1;
            let n = places.len();
            if is_gap && (largest < n || largest == n && !numbers.contains(&0)) {
                break;
            } else if !atom.is_empty() && next.1 != name {
                return Err(place.error("expected atoms of one name, so show only the queens"));
            }
            bridge = bridge.or(is_gap.then_some(place));
            (least_gap, last) = (least_gap.min(place.line - last.line), place);
            largest = largest.max(pair[0]).max(pair[1]);
            numbers.extend(pair);
            places.push(place);
            while !matches!(self.lines.next()?, Some((_, Line::Pair(..))) | None) {}
        }
        // A slip in the first or last line of pairs would make a small board of its own.
        let below = self.lines.peek(last, 1)?.pop().map(|(at, next)| (*at, last.line, next.size()));
        let mut joints = below.into_iter().chain([(start, self.above.0, self.above.1)]);
        let slip = joints.find(|&(at, above, n)| at.line == above + 1 && matches!(n, 1..4));
        let is_list = places.len() == 1 && !is_one_of(atom, &["queen"]);
        if is_list && name.is_some() {
            return Ok(None);
        } else if let Some(place) = bridge.filter(|_| !numbers.iter().step_by(2).all_unique()) {
            return Err(place.error("this could start a board, but those above do not fill one"));
        } else if let Some((place, ..)) = slip.filter(|_| depth == 0) {
            return Err(place.error("expected a row and a column on both this line and the last"));
        }
        let n = if is_list { 2 } else { places.len() };
        forms::count_from_0(&mut numbers, n).map_err(|(index, what)| {
            places[index / 2].error(format_args!("expected {what}, found {}", numbers[index]))
        })?;
        Ok(Some(Drawing::of_numbers(numbers, n)))
    }

    /// Reads the grid whose first sure row is `top`, given the doubtful rows `above` it.
    fn read_grid(&mut self, above: &Rows, start: Position, top: Row) -> Result<Drawing, Error> {
        let below = self.lines.peek(start, 1)?;
        let labels = top.labels(below.first().and_then(|(_, line)| line.row()).unwrap_or(&top));
        let (full, is_problem) = (top.trimmed(labels, usize::MAX), self.is_problem);
        // Blank cells are padding around a row that draws its empty squares.
        let draws_empty = |c| !if is_problem { " Qx#" } else { " Q" }.contains(c);
        let is_drawn = full.width() - full.count(&[' ']) > 1 && full.marks.contains(draws_empty);
        let model = full.clone().trimmed([false; 2], if is_drawn { 0 } else { usize::MAX });
        let size = model.width();
        let belongs = |row: &Row| !row.is_doubtful || fits(row, &model, is_problem);
        let above = above.iter().map(|(start, row)| (*start, row.clone().trimmed(labels, size)));
        let mut rows = above.filter(|(_, row)| belongs(row)).collect_vec();
        if size > MAX_PICTURE_SIZE {
            return Err(start.error(grid::TOO_WIDE));
        } else if !rows.is_empty() && self.count_rows(start, size - 1)? == size - 1 {
            // Rules above a grid that is whole without them are no rows of it.
            rows.retain(|(_, row)| !row.is_uniform());
        }
        rows.push((start, model.clone()));
        while rows.len() < size {
            let (start, row) = match self.lines.next()? {
                Some((start, Line::Row(row))) => (start, row.trimmed(labels, size)),
                Some((start, Line::Pair(bits @ [0..2, 0..2], _))) => (start, Row::of_bits(&bits)),
                Some((_, Line::Sparse(_, mistake))) => return Err(*mistake),
                _ => break,
            };
            if belongs(&row) && row.width() != size {
                let expected = format!("expected a row of {size} squares like those above");
                return Err(start.error(format_args!("{expected}, found {}", row.width())));
            }
            rows.extend(belongs(&row).then_some((start, row)));
        }
        self.check_height(&rows, size, size < full.width())?;
        Grid::new(rows, labels.contains(&true)).map(Drawing::Grid)
    }

    /// Refuses a grid that is not square, and the mistakes that would otherwise pass for one.
    fn check_height(&mut self, rows: &Rows, size: usize, is_padded: bool) -> Result<(), Error> {
        let (first, last, mut height) = (rows[0].0, rows[rows.len() - 1].0, rows.len());
        let gap = steps(rows).position(|step| step > 1).filter(|_| !steps(rows).all_equal());
        if (height == size && (size == 1 || gap.is_some() || is_padded))
            && let [&(next, Line::Row(ref row))] = self.lines.peek(last, 1)?[..]
        {
            if size * row.width() == 1 && next.line > last.line && next.column != last.column {
                return Err(first.error("this is either a 1×1 board or a row with blank squares, so put a dot on each empty square"));
            } else if next.line == last.line + 1 {
                // A short grid has borrowed from the next, or a blank last column is no padding.
                height = gap.map_or(size + self.count_rows(last, size)? % size, |gap| gap + 1);
            }
        }
        let reason = || format!("expected {size} rows in a grid of width {size}, found {height}");
        if height == size { Ok(()) } else { Err(first.error(reason())) }
    }

    /// How many rows, up to `most`, follow the line at `start` in equal steps.
    fn count_rows(&mut self, start: Position, most: usize) -> Result<usize, Error> {
        Ok(self.lines.peek(start, most)?.iter().map_while(|(_, line)| line.row()).count())
    }
}

/// Whether a doubtful row has the width and the marks of the grid that `model` is in.
fn fits(row: &Row, model: &Row, is_problem: bool) -> bool {
    // One row need not show all the marks of its grid. But a line of one mark is a rule.
    let usual = if row.is_uniform() { if is_problem { "#" } else { "" } } else { "Qx#. " };
    let has_marks = row.marks.chars().all(|c| usual.contains(c) || model.marks.contains(c));
    let shows_no_empty_square = model.count(&['Q']) == model.width() && model.width() > 1;
    row.width() == model.width() && (has_marks || shows_no_empty_square)
}

/// Adds what may be a comment. Such lines are a grid after all if they make an evenly spaced
/// square, as when the whole first column is `#`.
fn push_doubtful(rows: &mut Rows, start: Position, row: Row) -> Result<Option<Drawing>, Error> {
    if rows.len() == 2 * MAX_PICTURE_SIZE {
        rows.drain(..MAX_PICTURE_SIZE);
    }
    let size = row.width();
    rows.push((start, row));
    let square = &rows[rows.len().saturating_sub(size)..];
    let is_stroke = |c| matches!(c, '#' | ' ') || grid::is_unknown(c);
    let is_banner = || square.iter().all(|(_, r)| r.marks.starts_with(is_stroke) && r.is_uniform());
    let is_square = size > 1 && square.len() == size && square.iter().all(|r| r.1.width() == size);
    let is_grid = is_square && steps(square).all_equal() && !is_banner();
    is_grid.then(|| Grid::new(square.to_vec(), false).map(Drawing::Grid)).transpose()
}

/// How many lines each row is below the one before.
fn steps(rows: &[(Position, Row)]) -> impl Iterator<Item = u64> {
    rows.windows(2).map(|pair| pair[1].0.line - pair[0].0.line)
}
