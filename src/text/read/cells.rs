//! The cells of a line, and the numbers in them.

use super::drawing::check_size;
use super::position::{Fault, Parsed};

/// A line with one kind of divider. Any other kind stays within the cells.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    text: &'a str,
    pub divider: char,
}

impl<'a> Cells<'a> {
    pub fn of(line: &'a str) -> Self {
        let text = line.trim_ascii();
        // Tabs at the ends are an indent, unless they could be the blank squares around one mark.
        let is_among_tabs = text.chars().nth(1).is_none() && line.matches('\t').count() >= 3;
        match ['|', ';', ',', '\t'].into_iter().find(|&divider| text.contains(divider)) {
            Some('|') => {
                let text = text.strip_prefix('|').unwrap_or(text);
                Self { text: text.strip_suffix('|').unwrap_or(text), divider: '|' }
            }
            Some('\t') => Self { text: line, divider: '\t' },
            Some(divider) => Self { text, divider },
            None if is_among_tabs => Self { text: line, divider: '\t' },
            None => Self { text: unquoted(text), divider: ' ' },
        }
    }

    /// Leaves out the blank cells at both ends, which spreadsheets add. If one cell is left, as in
    /// `| 1 3 0 2 |`, that is divided in turn.
    pub fn filled(self) -> Self {
        let text = self.text.trim_matches(|c| c == self.divider || is_padding(c));
        if self.divider == ' ' || text.contains(self.divider) {
            Self { text, ..self }
        } else {
            Self::of(text).filled()
        }
    }

    /// Each cell, without the spaces and quotes around it.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        let is_spaced = self.divider == ' ';
        let cells = self.text.split(move |c| c == self.divider || (is_spaced && c == '\n'));
        cells.filter(move |cell| !is_spaced || !cell.is_empty()).map(unquoted)
    }
}

fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '"' | '\'' | '`')
}

pub(super) fn unquoted(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// The value of `3`, `3.0` or `3.000e+00`.
pub(super) fn whole_number(cell: &str) -> Option<usize> {
    cell.parse().ok().or_else(|| {
        let number: f64 = cell.parse().ok()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
    })
}

pub(super) fn number(cell: &str) -> Parsed<'_, usize> {
    whole_number(cell).ok_or_else(|| Fault::expected("a whole number from 0", cell))
}

/// Reads `1 3 0 2`, `1,3,0,2` or `1, 3, 0, 2` in one pass. [`Cells`] gives the same numbers.
pub(super) fn plain_numbers(text: &str) -> Option<Vec<usize>> {
    let mut numbers = Vec::with_capacity(32);
    let mut number = 0;
    let mut digits = 0;
    let mut divider = None;
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                number = 10 * number + usize::from(byte - b'0');
                digits += 1;
            }
            b' ' if digits == 0 && divider.is_some() => {}
            b' ' | b',' | b';' | b'\t' if digits > 0 && *divider.get_or_insert(byte) == byte => {
                numbers.push(number);
                (number, digits) = (0, 0);
                check_size(numbers.len() + 1, text).ok()?;
            }
            _ => return None,
        }
    }
    numbers.extend((digits > 0).then_some(number));
    (numbers.len() > 1).then_some(numbers)
}
