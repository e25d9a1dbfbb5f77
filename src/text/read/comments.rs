//! Where a comment starts. `//` is plain, but `#` is also a square and a number sign.

use super::marks::{Mark, is_bar, is_digit, is_divider, is_separator, split_run};
use super::row::Row;

/// How many bytes after a `#` are looked at to tell whether it starts a comment.
pub(super) const GLANCE: usize = 100;

/// Whether `rest`, which follows `before` on its line, starts with a comment.
pub(super) fn starts_comment(before: &str, rest: &str) -> bool {
    match rest.strip_prefix('#') {
        Some(after) => is_comment_hash(before, after),
        // The slashes in a web address start none.
        None => rest.starts_with("//") && !before.ends_with(':'),
    }
}

/// Whether a `#` between these texts is none of those in `.#..`, `Board #1`, `#1:` and `2,#N/A`.
fn is_comment_hash(before: &str, after: &str) -> bool {
    if before.ends_with(|c: char| c.is_alphabetic() || (Mark::of(c).is_some() && !is_digit(c))) {
        return false;
    }
    let is_in_word = |&(index, c): &(usize, char)| {
        index < GLANCE / 2 && !c.is_whitespace() && !is_divider(c) && c != '#'
    };
    let length = after.char_indices().take_while(is_in_word).map(|(_, c)| c.len_utf8()).sum();
    let (word, rest) = after.split_at(length);
    if word.starts_with(is_digit) {
        let follows_word = before.trim_end_matches(' ').ends_with(char::is_alphabetic);
        return !follows_word && !split_run(word, is_digit).1.starts_with(':');
    }
    // As a comment, a spreadsheet's failed formula would hide the rest of its board.
    let is_cell = before.ends_with(is_divider) || rest.starts_with(is_divider);
    !(is_cell && word.starts_with(char::is_alphabetic))
}

/// The row that a line holds if the `#` at index `first` is a square, and not the start of a
/// comment. In `. Q # . # note`, the comment starts at the last `#` before what no row could hold.
pub(super) fn row_with_hash(line: &str, first: usize) -> Option<Row> {
    let belongs = |c| Mark::of(c).is_some() || is_bar(c) || is_separator(c) || is_digit(c);
    let (marks, rest) = split_run(&line[first..], belongs);
    let length =
        if rest.is_empty() || rest.starts_with("//") { marks.len() } else { marks.rfind('#')? };
    if length == 0 {
        return None;
    }
    Row::parse(&line[..first + length]).ok()
}
