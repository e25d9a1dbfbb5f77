//! Stacks rows into grids: n rows of n squares are one.
//!
//! Many lines are rows only if they fit a grid, and are [otherwise](Otherwise) something else. Such
//! a line fits if it has the grid's width and no mark that the grid lacks.

use itertools::Itertools;

use super::drawing::{Drawing, Found, Grid, Queue, SMALLEST_BOARD};
use super::position::error_at;
use super::row::{Otherwise, Row, kinds};

/// What some rows have in common.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    width: usize,
    kinds: u128,
    /// That of the surest row.
    otherwise: Otherwise,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    /// Whether the grid is a problem, in which a row may be all blank or all blocked.
    pub is_problem: bool,
    /// Each row, after its line. A row of numbers also has what it is as a list.
    rows: Vec<(u64, Row, Option<Found>)>,
    shape: Shape,
    /// The last grid, while nothing else has come after it.
    above: Option<Shape>,
    /// The size of that grid, if it has ranks.
    pub ranked_size: Option<usize>,
    /// Whether the rows that follow are the rest of a grid that had an error.
    pub is_spoilt: bool,
}

impl Rows {
    /// Adds a row. The error is that of a ragged grid.
    pub fn push(
        &mut self,
        line: u64,
        row: Row,
        list: Option<Found>,
        found: &mut Queue,
    ) -> Result<(), String> {
        let squares = kinds(&row.marks[usize::from(row.rank.is_some())..]);
        let shape = Shape { width: row.marks.len(), kinds: squares, otherwise: row.otherwise };
        if self.is_spoilt || (!self.is_problem && kinds(&row.marks) == kinds(b" ")) {
            return Ok(());
        }
        if !self.rows.is_empty() && !self.fit(self.shape, shape) {
            let is_rule = |shape: Shape| shape.kinds & !kinds(b"-#") == 0;
            let is_weaker =
                self.shape.otherwise > Otherwise::Blank || !is_rule(self.shape) && is_rule(shape);
            if shape.otherwise == Otherwise::Blank && is_weaker {
                return Ok(());
            }
            let wanted = self.shape.width;
            if self.is_evident() && shape.width != wanted {
                return Err(format!("expected a row of {wanted} squares, found {}", shape.width));
            }
            self.give_up(found);
        }
        if self.rows.is_empty() {
            // A row too many must not pass for a ruled line.
            self.shape = self.above.filter(|&above| self.fit(above, shape)).unwrap_or(shape);
        }
        self.shape.kinds |= shape.kinds;
        self.shape.otherwise = self.shape.otherwise.max(shape.otherwise);
        self.rows.push((line, row, list));
        match self.shape.width - self.rows.len() {
            0 => self.finish(0, found),
            1 if self.has_ranks() => self.finish(1, found),
            _ => {}
        }
        Ok(())
    }

    /// Ends the grid at hand, since something other than a row has come.
    pub fn end(&mut self, found: &mut Queue) {
        self.give_up(found);
        self.above = None;
        self.ranked_size = None;
        self.is_spoilt = false;
    }

    /// Ends the grid at hand at a line with an error, which stands for that whole grid.
    pub fn spoil(&mut self, is_row: bool, found: &mut Queue) {
        let is_within = self.is_evident();
        self.rows.retain(|_| !is_within);
        self.end(found);
        self.is_spoilt = is_within || is_row;
    }

    /// Whether rows of these two shapes belong to one grid.
    fn fit(&self, upper: Shape, lower: Shape) -> bool {
        let (surer, other) = match (upper.otherwise, lower.otherwise) {
            _ if upper.width != lower.width => return false,
            (Otherwise::Error, Otherwise::Error) => return true,
            (Otherwise::List, Otherwise::List) => {
                return (upper.kinds | lower.kinds).count_ones() <= 2;
            }
            (first, second) if first < second => (lower.kinds, upper.kinds),
            _ => (upper.kinds, lower.kinds),
        };
        // Pieces may stand in any grid, and so tell none apart. But no board has a row of only `#`.
        let pieces = kinds(if self.is_problem { b"Qx#" } else { b"Q" });
        let other = if other == kinds(b"#") { other } else { other & !kinds(b"x#") };
        other & !pieces & !surer == 0 || surer & !pieces == 0
    }

    /// Whether the rows so far can be nothing but the start of a grid.
    fn is_evident(&self) -> bool {
        let is_of_matrix = |row: &Row| row.marks.iter().filter(|&&mark| mark != b'0').eq(b"1");
        match self.shape.otherwise {
            _ if self.rows.is_empty() => false,
            Otherwise::List => self.rows.iter().all(|(_, row, _)| is_of_matrix(row)),
            otherwise => otherwise == Otherwise::Error,
        }
    }

    /// Whether the first cells count up or down, over more rows than marks could.
    fn has_ranks(&self) -> bool {
        let ranks = self.rows.iter().map(|(_, row, _)| row.rank).tuple_windows();
        let mut steps = ranks.map(|(upper, lower)| Some(lower?.wrapping_sub(upper?)));
        self.rows.len() > 2 && matches!(steps.all_equal_value(), Ok(Some(1 | usize::MAX)))
    }

    /// Hands out the whole grid, whose rows have their squares from index `first` on.
    fn finish(&mut self, first: usize, found: &mut Queue) {
        let size = self.rows.len();
        let marks = self.rows.iter().fold(0, |all, (_, row, _)| all | kinds(&row.marks[first..]));
        // With a third mark, lists are no matrix, and comments are a grid with `#` before each row.
        let is_grid = match self.shape.otherwise {
            Otherwise::Blank if self.is_problem => true,
            Otherwise::Blank | Otherwise::List => size >= SMALLEST_BOARD && marks.count_ones() <= 2,
            Otherwise::Error => marks & kinds(b"23456789") == 0 || marks.count_ones() <= 2,
        };
        if !is_grid {
            return self.give_up(found);
        }
        let top = self.rows[0].0;
        let rows = self.rows.drain(..).map(|(line, row, _)| (line, row.marks[first..].to_vec()));
        found.push_back(Ok((top, Drawing::Grid(Grid(rows.collect())))));
        self.above = Some(Shape { otherwise: Otherwise::Error, ..self.shape });
        self.ranked_size = (first > 0).then_some(size);
    }

    /// Hands out the rows as what they are outside a grid.
    fn give_up(&mut self, found: &mut Queue) {
        let (height, width) = (self.rows.len(), self.shape.width);
        if self.is_evident() && (height > 1 || self.shape.otherwise == Otherwise::Error) {
            let reason = format!("expected a square grid, found {height} rows of {width} cells");
            found.push_back(Err(error_at(self.rows[0].0, reason)));
            self.rows.clear();
        }
        found.extend(self.rows.drain(..).filter_map(|(_, _, list)| list));
    }
}
