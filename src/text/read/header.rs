//! The names above a table, which alone say how many cells a row has, and if the first is an index.

use itertools::Itertools;

use super::cells::{Cells, number, whole_number};
use super::drawing::SMALLEST_BOARD;
use super::position::{Fault, Parsed};
use super::title::is_digit;
use crate::board::MAX_SIZE;

const OTHER_NAMES: &str = "these names do not say which cells are queens, so write a header such as id,q1,q2,q3,q4, or put # before a remark";

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub divider: char,
    pub has_numbers: bool,
    has_index: bool,
    /// How many cells hold queens. Two are a pair.
    pub width: usize,
}

impl Header {
    /// Reads `row,col`, or names that count up as `q1,q2,q3,q4` and `a,b,c,d` do. One more name
    /// before them is that of an index. Numbers are names only after a blank corner or an indent.
    pub fn parse(text: &str) -> Option<Self> {
        if text.starts_with(is_digit) {
            return None;
        }
        let cells = Cells::of(text);
        let mut names = cells.iter().take(MAX_SIZE).collect_vec();
        while names.pop_if(|last| last.is_empty()).is_some() {}
        let (first, rest) = names.split_first()?;
        let has_numbers = rest.first().is_some_and(|name| name.starts_with(is_digit));
        let is_whole = are_of_queens(&names) && (cells.divider == ' ' || !has_numbers);
        let is_index = (first.is_empty() || !has_numbers) && !first.contains(is_digit);
        let (divider, has_index, width) =
            (cells.divider, !is_whole, rest.len() + usize::from(is_whole));
        let header = Self { divider, has_numbers, has_index, width };
        (is_whole || (is_index && are_of_queens(rest))).then_some(header)
    }

    /// Refuses any other names above a table, since they may hide an index or a score.
    pub fn refuse_others(text: &str) -> Parsed<'_, ()> {
        let cells = Cells::of(text);
        let names = cells
            .iter()
            .filter(|name| name.starts_with(char::is_alphabetic) && !name.contains(' '));
        let is_header = cells.divider != ' ' && names.count() >= SMALLEST_BOARD;
        if is_header { Err(Fault::new(text, OTHER_NAMES)) } else { Ok(()) }
    }

    /// The queens' numbers, if the line is meant as a row of this table, be it whole or damaged.
    pub fn numbers(self, line: &str) -> Option<Parsed<'_, Vec<usize>>> {
        let cells = Cells::of(line);
        let wanted = usize::from(self.has_index) + self.width;
        let numbers = cells.iter().flat_map(whole_number).count();
        let is_row = match self.divider {
            // These names may be a board themselves, unless a line sticks out under them.
            ' ' if self.has_numbers => numbers == wanted + 1,
            ' ' => cells.iter().next().and_then(whole_number).is_some(),
            _ => numbers > 0,
        };
        (is_row && cells.divider == self.divider).then(|| {
            if !cells.iter().positions(|cell| !cell.is_empty()).eq(0..wanted) {
                return Err(Fault::expected(format!("{wanted} cells, as the header has"), line));
            }
            cells.iter().take(wanted).skip(wanted - self.width).map(number).collect()
        })
    }
}

fn are_of_queens(names: &[&str]) -> bool {
    let is = |name: &str, word| name.eq_ignore_ascii_case(word);
    let mut neighbours = names.iter().map(|name| ordinal(name)).tuple_windows();
    match names {
        [row, column] => is(row, "row") && (is(column, "col") || is(column, "column")),
        [_, _, _, _, ..] => neighbours.all(|(left, right)| {
            left.is_some_and(|(stem, place)| right == Some((stem, place.wrapping_add(1))))
        }),
        _ => false,
    }
}

/// Splits `q12` or `Queen B` into its stem and its place.
fn ordinal(name: &str) -> Option<(&str, usize)> {
    let stem = name.trim_end_matches(is_digit);
    let letter = || name.char_indices().last().map(|(index, last)| (&name[..index], last as usize));
    name[stem.len()..].parse().ok().map(|number| (stem, number)).or_else(letter)
}
