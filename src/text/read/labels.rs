//! Labels, and whether the digits after one are a board or a figure.
//!
//! | Line | The digits are |
//! |---|---|
//! | `Solution 2: 2213`, `2. 2213` | A board, as the label counts boards |
//! | `Answer: 2413` | A board, as they are a solution, unless the text is a log of other boards |
//! | `Total: 14200` | A figure |

use super::lists::{Numbers, is_solution, lone_digits};
use super::marks::{SMALLEST_BOARD, is_digit, is_separator, is_sign, split_run};
use super::padding::MAX_DIGITS;
use super::position::before;

/// A line that starts with a label.
#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    /// The label, with its sign.
    pub(super) label: &'a str,
    pub(super) value: &'a str,
}

impl<'a> Labelled<'a> {
    /// Splits off a number that counts the lines: `1.`, `1)`, `(1)` or `[1]`.
    pub(super) fn by_ordinal(text: &'a str) -> Option<Self> {
        let (digits, rest) = split_run(text.strip_prefix(['[', '(']).unwrap_or(text), is_digit);
        let value = rest.strip_prefix(['.', ')', ']']).filter(|_| !digits.is_empty())?;
        let labelled = Self { label: before(value, text), value };
        // NumPy writes `1.` for a number, and `1. 0. 0. 0.` for a row of a matrix.
        let (next_digits, after_next) = split_run(value.trim_ascii_start(), is_digit);
        let is_next_real = !next_digits.is_empty() && after_next.starts_with('.');
        let is_number = rest.starts_with('.') && (value.is_empty() || is_next_real);
        (labelled.is_set_off() && !is_number).then_some(labelled)
    }

    /// Splits a line after its last `:` or `=`, and after the stars that close a bold label. The
    /// colon of a time such as `06:07` ends no label.
    pub(super) fn by_sign(text: &'a str) -> Option<Self> {
        let is_in_time = |index: usize| {
            let minutes = text[index..].strip_prefix(':').map(|rest| split_run(rest, is_digit).0);
            text[..index].ends_with(is_digit) && minutes.is_some_and(|digits| digits.len() == 2)
        };
        let (sign, _) = text.rmatch_indices(is_sign).find(|&(index, _)| !is_in_time(index))?;
        let mut value = &text[sign + 1..];
        if text[..sign].contains("**") {
            value = value.strip_prefix("**").unwrap_or(value);
        }
        Some(Self { label: before(value, text), value })
    }

    /// Whether a space follows the label, or nothing does. In `24:3` the sign is only a slip.
    pub(super) fn is_set_off(self) -> bool {
        self.value.is_empty() || self.value.starts_with([' ', '\t'])
    }

    /// Whether the value is digits, and the label does not say that they are a board.
    pub(super) fn may_be_figure(self) -> bool {
        lone_digits(self.value).is_some_and(|digits| !digits.starts_with('0'))
            && !self.is_numbered()
    }

    /// Whether the value is surely one number, and no board.
    pub(super) fn is_figure(self) -> bool {
        self.may_be_figure()
            && !Numbers::parse(self.value).is_ok_and(|numbers| is_solution(&numbers.values))
    }

    /// Whether a value that could not be read was meant as digits: `Solution 2: 24?3`.
    pub(super) fn is_mistyped_board(self) -> bool {
        let value = self.value.trim_matches(is_separator);
        self.is_numbered()
            && (SMALLEST_BOARD..=MAX_DIGITS).contains(&value.len())
            && value.chars().filter(|&c| !is_digit(c)).count() <= 1
            && value.ends_with(is_digit)
            && !value.contains(['.', ',', ' '])
    }

    /// Whether the label ends in a number that counts boards, as `Solution 2:` and `2.` do, and
    /// `n = 12:` and `Q(12) =` do not.
    fn is_numbered(self) -> bool {
        let name = self.label.trim_end_matches([':', '.', ')', ']', '*', ' ']);
        name.ends_with(is_digit) && !self.label.contains('=')
    }
}
