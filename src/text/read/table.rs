//! The header of a table, and the index that may stand before each of its rows.
//!
//! ```text
//! ,Q1,Q2,Q3,Q4      id,q0,q1,q2,q3      ,row,col
//! 0,2,4,1,3         7,1,3,0,2           0,0,1
//! ```

use itertools::Itertools;

use super::marks::{is_bar, is_digit, is_digits, is_divider, is_separator, items};
use super::padding::Remark;
use super::position::before;
use crate::text::notation::File;

/// A line that names the columns of a table or of a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    /// How many columns are named, apart from that of an index. This is `None` for the labels of a
    /// grid, which say nothing about the lines below them.
    names: Option<usize>,
}

impl Header {
    /// Reads names that count up, as `q1,q2,q3` and `a b c d` do, or any names after a blank cell.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let names = text.split(|c| is_separator(c) || is_bar(c)).filter(|name| !name.is_empty());
        let (first, _) = names.clone().next_tuple()?;
        let has_cells = text.trim_ascii().contains(is_divider);
        let has_blank_corner = text.trim_start_matches([' ', '"']).starts_with([',', ';']);
        let is_word = |name: &str| name.chars().all(char::is_alphabetic);

        let count = if counts_up(names.clone()) {
            // Bare numbers are a list, unless they stand in a frame or beside a blank corner.
            if is_digits(first) && !has_blank_corner && !text.contains(is_bar) {
                return None;
            }
            names.count()
        } else if !first.contains(is_digit) && counts_up(names.clone().skip(1)) {
            // The first name is that of the index.
            let second = names.clone().nth(1)?;
            if !has_cells || is_digits(second) && !has_blank_corner {
                return None;
            }
            names.count() - 1
        } else if has_blank_corner && names.clone().all(is_word) && Remark::of(text).is_small() {
            names.count()
        } else {
            return None;
        };
        let is_grid_label = text.contains(is_bar) || !has_cells && is_word(first);
        Some(Self { names: (!is_grid_label).then_some(count) })
    }

    /// The rest of a line of this table after its index, if it has one cell more than is named.
    pub(super) fn strip_index(self, line: &str) -> Option<&str> {
        if items(line).count() != self.names? + 1 {
            return None;
        }
        let index = items(line).next()?;
        let rest = &line[before(index, line).len() + index.len()..];
        let cells = rest.trim_start_matches('"').strip_prefix(is_separator)?;
        items(line).all(|cell| cell.starts_with(is_digit)).then_some(cells)
    }

    /// Whether a line without an index leaves the table open: it is blank, or a second line of
    /// names, such as units.
    pub(super) fn goes_on_past(self, line: &str) -> bool {
        let cells = line.matches(is_divider).count() + 1;
        line.chars().all(is_separator) || (!line.contains(is_digit) && Some(cells) > self.names)
    }
}

/// Whether there are several names, which are the files from `a` on, or share a stem and are
/// numbered from 0 or from 1.
fn counts_up<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some((first, _)) = names.clone().next_tuple() else { return false };
    let stem = first.trim_end_matches(is_digit);
    let start = match &first[stem.len()..] {
        "0" => 0,
        "1" => 1,
        _ => return names.zip(0..).all(|(name, column)| File::parse(name) == Some(File(column))),
    };
    let number = |name: &str| name.strip_prefix(stem)?.parse::<usize>().ok();
    (stem.is_empty() || stem.starts_with(char::is_alphabetic))
        && names.zip(start..).all(|(name, expected)| number(name) == Some(expected))
}
