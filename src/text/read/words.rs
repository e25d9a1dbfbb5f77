//! Words, and how to tell those of a title from those of a board.

use super::row;
use crate::text::notation::file_and_rank;

/// Whether `c` can stand between two numbers, squares or marks.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '"' | '\'')
}

/// What stands between the separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a line that could not be read is a title, rather than a board with a mistake in it.
///
/// A title has a real word, and is not mostly numbers or squares. `Solution 3 of 92` is one, and
/// `1 3 zero 2` is not.
pub(super) fn is_title(text: &str) -> bool {
    let parts = words(text).flat_map(|word| word.split(['[', ']', '(', ')', '|']));
    let parts = parts.filter(|part| !part.is_empty());
    let data = parts.clone().filter(|part| is_data(part)).take(11).count();
    let is_mostly_data = data > 10 || (data >= 3 && 2 * data > parts.count());
    let first = words(text).next().unwrap_or_default();
    let starts_as_board = first.matches('/').count() >= 3
        || ["..", ".Q", "Q."].iter().any(|row| first.starts_with(row));
    (has_real_word(text) || states_size(text)) && !is_mostly_data && !starts_as_board
}

/// Whether `text` can introduce a board on the same line: `Solution 1:`, `board =` or `2:`.
pub(super) fn is_label(text: &str) -> bool {
    let Some(name) = text.trim_end().strip_suffix([':', '=']).map(str::trim) else {
        return false;
    };
    let has_comment = name.starts_with('#') || name.contains("# ") || name.contains("//");
    let is_one_word = !name.is_empty() && name.chars().all(char::is_alphanumeric);
    !has_comment && (is_one_word || is_title(name))
}

fn is_data(word: &str) -> bool {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    let is_square =
        || word.matches(char::is_alphabetic).count() <= 2 && file_and_rank(word).is_some();
    is_number
        || is_square()
        || word.strip_prefix(['Q', 'q']).is_some_and(|square| square.len() == 2)
}

/// Whether there is a run of letters that a slip of the finger in a grid would not make.
fn has_real_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|run| {
        let is_long =
            run.len() >= 3 && run.chars().filter(|&c| row::mark(c).is_none()).count() >= 2;
        // In Chinese and Japanese, one character is a word.
        is_long || run.chars().any(|c| c >= '\u{3040}')
    })
}

/// Whether the text is like `n = 8` or `8x8`.
fn states_size(text: &str) -> bool {
    text.split_once(['=', 'x', 'X', '×']).is_some_and(|(left, right)| {
        let (left, right) = (left.trim(), right.trim());
        left.eq_ignore_ascii_case("n") || (left == right && left.parse::<usize>().is_ok())
    })
}
