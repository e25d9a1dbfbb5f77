//! Stacking rows into a square grid.
//!
//! A grid starts at its first *sure* row, which sets the width. A *doubtful* row, such as `#..#`,
//! `----` or `,,,`, belongs to the grid only if it has that width and the grid's marks. Otherwise
//! it is a comment or a rule.

use std::io::Read;

use itertools::Itertools;

use super::content::Content;
use super::forms::{Line, Placed};
use super::grid::{Grid, PlacedRow};
use super::lines::Lines;
use super::marks::Mark;
use super::position::Position;
use super::row::{Labels, Row, TOO_WIDE};
use super::source::{NOT_UTF8, UNDECODED};
use crate::error::Error;
use crate::text::format::MAX_PICTURE_SIZE;

/// The doubtful rows since the last board, remark or break.
#[derive(Debug, Default)]
pub(super) struct DoubtfulRows(Vec<PlacedRow>);

impl DoubtfulRows {
    /// Adds a row. The latest rows are a grid after all if they make an evenly spaced square, as
    /// when the whole first column is `#`.
    pub(super) fn add(&mut self, placed: PlacedRow) -> Result<Option<Grid>, Error> {
        let rows = &mut self.0;
        if rows.len() == 2 * MAX_PICTURE_SIZE {
            rows.drain(..MAX_PICTURE_SIZE);
        }
        let size = placed.row.width();
        rows.push(placed);
        let square = &rows[rows.len().saturating_sub(size)..];
        let is_square = size > 1
            && square.len() == size
            && square.iter().all(|placed| placed.row.width() == size)
            && steps(square).all_equal();
        if !is_square {
            return Ok(None);
        }
        if square[0].row.other == Some(UNDECODED) {
            return Err(square[0].start.error(NOT_UTF8));
        }
        let is_banner = square.iter().all(|PlacedRow { row, .. }| {
            matches!(row.marks[0], Mark::Hash | Mark::Blank | Mark::Other) && row.is_uniform()
        });
        if is_banner { Ok(None) } else { Grid::new(square.to_vec(), false).map(Some) }
    }
}

/// The first sure row of a grid, which the others must match.
struct Model {
    row: Row,
    labels: Labels,
    content: Content,
}

impl Model {
    /// Takes the labels and the padding off a row, and gives it if it is no comment or rule.
    fn admit(&self, mut placed: PlacedRow) -> Option<PlacedRow> {
        placed.row.remove_labels(self.labels);
        if placed.row.width() > self.row.width() {
            placed.row.remove_padding();
        }
        (!placed.row.is_doubtful || self.fits(&placed.row)).then_some(placed)
    }

    /// Whether a doubtful row has the width and the marks of the grid.
    fn fits(&self, row: &Row) -> bool {
        // One row need not show all the marks of its grid. But a line of one mark is a rule.
        let is_usual = |mark| match mark {
            _ if row.is_uniform() => mark == Mark::Hash && self.content == Content::Problem,
            Mark::Queen | Mark::Cross | Mark::Hash | Mark::Blank | Mark::Space => true,
            Mark::Dot | Mark::MiddleDot | Mark::Light | Mark::Dark => true,
            _ => false,
        };
        let is_in_model = |mark| match mark {
            Mark::Other => row.other == self.row.other,
            _ => self.row.marks.contains(&mark),
        };
        let width = self.row.width();
        let shows_no_empty_square = width > 1 && self.row.count(Mark::Queen) == width;
        let has_marks = || row.marks.iter().dedup().all(|&m| is_in_model(m) || is_usual(m));
        row.width() == width && (shows_no_empty_square || has_marks())
    }
}

/// Reads the grid whose first sure row is `top`, given the doubtful rows `above` it.
pub(super) fn read_grid<R: Read>(
    lines: &mut Lines<R>,
    above: DoubtfulRows,
    mut top: PlacedRow,
) -> Result<Grid, Error> {
    let content = lines.content();
    let below = lines.peek_sure(0)?.and_then(|(_, below)| below.line.row());
    let labels = top.row.labels(below.unwrap_or(&top.row));
    top.row.remove_labels(labels);
    let padded_width = top.row.width();
    if draws_empty_squares(&top.row, content) {
        top.row.remove_padding();
    }
    let size = top.row.width();
    if size == 0 {
        return Err(top.error("expected a row of squares, found only a rank number"));
    }
    if size > MAX_PICTURE_SIZE {
        let column = top.start.column + MAX_PICTURE_SIZE as u64;
        return Err(Position { column, ..top.start }.error(TOO_WIDE));
    }
    let model = Model { row: top.row.clone(), labels, content };

    let mut rows = above.0.into_iter().filter_map(|placed| model.admit(placed)).collect_vec();
    if !rows.is_empty() && count_rows(lines, top.start, size - 1)? == size - 1 {
        // Rules above a grid that is whole without them are no rows of it.
        rows.retain(|placed| !placed.row.is_uniform());
    }
    rows.reserve(size);
    rows.push(top);
    while rows.len() < size
        && let Some(placed) = next_row(lines)?
    {
        let Some(placed) = model.admit(placed) else { continue };
        let width = placed.row.width();
        if width != size {
            let reason =
                format!("expected a row of {size} squares like those above, found {width}");
            return Err(placed.error(reason));
        }
        rows.push(placed);
    }
    check_height(lines, &rows, size, size < padded_width)?;
    Grid::new(rows, labels.left || labels.right)
}

/// Whether a row has a mark for its empty squares, so that its blank cells are only padding.
fn draws_empty_squares(row: &Row, content: Content) -> bool {
    let is_empty_square = |&mark: &Mark| match mark {
        Mark::Blank | Mark::Queen => false,
        Mark::Cross | Mark::Hash => content == Content::Boards,
        _ => true,
    };
    row.width() - row.count(Mark::Blank) > 1 && row.marks.iter().any(is_empty_square)
}

/// Takes the next line, and gives it if it is a row.
fn next_row<R: Read>(lines: &mut Lines<R>) -> Result<Option<PlacedRow>, Error> {
    let Some(Placed { start, line }) = lines.next()? else { return Ok(None) };
    let row = match line {
        Line::Row(row) => Some(row),
        Line::Pair(pair) => pair.to_row(),
        Line::Sparse(_, wrong) => {
            let place = Position { column: start.column + wrong.offset, ..start };
            let number = wrong.number;
            return Err(
                place.error(format!("expected a square, such as 0 or 1, found \"{number}\""))
            );
        }
        Line::Remark(remark) if remark.wording.contains(UNDECODED) => {
            return Err(start.error(NOT_UTF8));
        }
        _ => None,
    };
    Ok(row.map(|row| PlacedRow { start, row }))
}

/// Refuses a grid that is not square, and the mistakes that would otherwise pass for one.
fn check_height<R: Read>(
    lines: &mut Lines<R>,
    rows: &[PlacedRow],
    size: usize,
    was_padded: bool,
) -> Result<(), Error> {
    let first = &rows[0];
    let last = rows[rows.len() - 1].start;
    let mut height = rows.len();
    let rows_above_gap =
        steps(rows).position(|step| step > 1).filter(|_| !steps(rows).all_equal()).map(|i| i + 1);
    // Only then is the next line waited for, so that the verdict on a plain grid comes at once.
    let is_suspect = size == 1 || rows_above_gap.is_some() || was_padded;
    if (height == size && is_suspect)
        && let Some((_, Placed { start: next, line: Line::Row(row) })) = lines.peek_sure(0)?
    {
        if size == 1 && row.width() == 1 && next.line > last.line && next.column != last.column {
            return Err(first.error(ONE_SQUARE_OR_ROW));
        }
        if next.line == last.line + 1 {
            height = match rows_above_gap {
                // A short grid has borrowed rows from the next one.
                Some(count) => count,
                // If rows are left over, then the blank last column was no padding.
                None => size + count_rows(lines, last, size)? % size,
            };
        }
    }
    if height != size {
        let reason = format!("expected {size} rows in a grid of width {size}, found {height}");
        return Err(first.error(reason));
    }
    Ok(())
}

const ONE_SQUARE_OR_ROW: &str =
    "this is either a 1×1 board or a row with blank squares, so put a dot on each empty square";

/// Whether a line of 0s and 1s starts a matrix, or what was meant to be one, and is no list.
pub(super) fn starts_matrix<R: Read>(
    lines: &mut Lines<R>,
    start: Position,
    bits: &[usize],
) -> Result<bool, Error> {
    let mut lines_below = 0;
    let mut rows = 0;
    let mut rows_with_one_queen = 0;
    visit_below(lines, start, bits.len() - 1, |line| {
        lines_below += 1;
        if let Some(row) = line.row().filter(|row| 2 * row.count_bits() >= row.width()) {
            rows += 1;
            rows_with_one_queen += usize::from(row.count(Mark::One) == 1);
        }
        // One line that is no row may be a row with a mistake in it.
        lines_below - rows < 2
    })?;
    let has_one_queen = bits.iter().sum::<usize>() == 1;
    Ok(rows + 1 == bits.len() || (has_one_queen && 2 * rows_with_one_queen > lines_below))
}

/// How many sure rows, up to `most`, follow the line at `start` in equal steps.
pub(super) fn count_rows<R: Read>(
    lines: &mut Lines<R>,
    start: Position,
    most: usize,
) -> Result<usize, Error> {
    let mut count = 0;
    visit_below(lines, start, most, |line| {
        count += usize::from(line.row().is_some());
        line.row().is_some()
    })?;
    Ok(count)
}

/// Shows `visit` up to `most` of the sure lines that follow the one at `start` in equal steps, for
/// as long as it returns true. A break or a remark ends them.
fn visit_below<R: Read>(
    lines: &mut Lines<R>,
    start: Position,
    most: usize,
    mut visit: impl FnMut(&Line) -> bool,
) -> Result<(), Error> {
    let mut skipped = 0;
    let mut previous = start.line;
    let mut first_step = None;
    // No grid is that tall, so the lines below it need not be held.
    let most = if most > MAX_PICTURE_SIZE { 1 } else { most };
    for _ in 0..most {
        let Some((index, next)) = lines.peek_sure(skipped)? else { break };
        let step = next.start.line - previous;
        let is_end = matches!(next.line, Line::Break | Line::Remark(_) | Line::Header(_));
        if is_end || step != *first_step.get_or_insert(step) || !visit(&next.line) {
            break;
        }
        skipped = index + 1;
        previous = next.start.line;
    }
    Ok(())
}

/// How many lines each row is below the one before.
fn steps(rows: &[PlacedRow]) -> impl Iterator<Item = u64> {
    rows.windows(2).map(|pair| pair[1].start.line - pair[0].start.line)
}
