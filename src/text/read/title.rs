//! The text that is passed over: comments, ruled lines and titles.

use super::row::{Otherwise, Row, is_queen, mark_of};

/// What is left of a line without its comment. A code fence counts as a comment.
pub(super) fn uncommented(line: &str) -> &str {
    if !line.bytes().any(|byte| b"#/`".contains(&byte)) {
        return line;
    }
    let language = line.trim_ascii().strip_prefix("```");
    if language.is_some_and(|name| name.chars().all(char::is_alphabetic)) {
        return &line[..0];
    }
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    let mut cuts =
        line.match_indices('#').map(|(index, _)| line.split_at(index)).filter(starts_comment);
    let Some((first, _)) = cuts.next() else { return line };
    // A `#` may be a square, as three of those in `# Q # #  # a note` are.
    let is_row = |text: &&str| Row::parse(text).is_ok_and(|row| row.marks.len() > 1);
    [line, cuts.next_back().map_or(first, |(last, _)| last)]
        .into_iter()
        .find(is_row)
        .unwrap_or(first)
}

/// Rules out the `#` of a heading (`## Answer`), a number (`#1`), a cell (`#,q1,q2`) and a
/// spreadsheet's error (`#N/A`, `#REF!`), after any of which a board may follow.
fn starts_comment(&(before, comment): &(&str, &str)) -> bool {
    let word = comment[1..].split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_cell = before.contains('|') && comment[1..].trim_ascii_start().starts_with('|');
    (before.is_empty() || before.ends_with([' ', '\t']))
        && !comment[1..].starts_with(|c| matches!(c, '#' | ',' | ';' | ']' | '0'..='9'))
        && !(is_cell || word == "N/A" || word.ends_with(['!', '?']))
}

/// Whether the text is a ruled line or a part of a frame: `+-+-+`, `|:-:|`, `┌───┐` or `~~~`.
pub(super) fn is_ruled(text: &str) -> bool {
    let is_frame = |c| " \t-=+|:,;\"])}".contains(c) || ('─'..='╿').contains(&c);
    let is_run_of = |sign| text.trim_ascii().chars().all(|c| c == sign);
    text.chars().all(is_frame) || "~.*_#".chars().any(is_run_of)
}

/// Splits `Solution 1: 1 3 0 2`, `q = 1 3 0 2` or `1. 1 3 0 2` into a title and what may be data.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    if let Some(sign) = text.bytes().rposition(|byte| matches!(byte, b':' | b'=')) {
        let (title, data) = text.split_at(sign + 1);
        // Markdown closes a bold title after its colon.
        return Some((title, data.strip_prefix("** ").unwrap_or(data)));
    }
    let is_label = |word: &str| {
        word.ends_with(['.', ')']) && word.starts_with(is_digit) && is_lone_number(word)
    };
    let (first, data) = text.trim_ascii_start().split_once([' ', '\t'])?;
    // NumPy ends every number with a dot: `1. 3. 0. 2.`
    (is_label(first) && !is_label(data.split_ascii_whitespace().next()?)).then_some((first, data))
}

/// How many whole numbers the text has. A date or a time counts as one.
pub(super) fn count_numbers(text: &str) -> usize {
    let count = |figure: &str| match digit_runs(figure).count() {
        2 if figure.trim_end_matches('.').contains('.') && !figure.ends_with(".0") => 0,
        1..=3 => 1,
        parts => parts,
    };
    text.split(|c| !is_digit(c) && !".:-/".contains(c)).map(count).sum()
}

pub(super) fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_digit(c)).filter(|run| !run.is_empty())
}

/// Whether the text has a queen or a row among its words, or the end of a list.
pub(super) fn has_squares(text: &str) -> bool {
    let stands_alone = |(index, queen): (usize, &str)| {
        let after = &text[index + queen.len()..];
        let is_name = after.trim_start_matches([' ', '"', '\'']).starts_with(['=', ':']);
        !(is_name
            || text[..index].ends_with(char::is_alphabetic)
            || after.starts_with(char::is_alphanumeric))
    };
    let is_row = |row: Row| row.otherwise == Otherwise::Error && row.marks.len() >= 4;
    text.match_indices(is_queen).any(stands_alone)
        || text.split(char::is_alphabetic).flat_map(Row::parse).any(is_row)
        || text.to_ascii_lowercase().matches("false").count() > 1
        || text.contains(']')
}

/// Whether the text has two letters in a row that are not both marks.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.contains(|c| mark_of(c).is_none());
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether the text can be a title by itself: it has a letter, or is one number such as `3.`.
pub(super) fn can_stand_alone(text: &str) -> bool {
    text.contains(char::is_alphabetic) || is_lone_number(text)
}

pub(super) fn is_lone_number(text: &str) -> bool {
    text.trim_matches(|c: char| !c.is_alphanumeric()).parse::<u128>().is_ok()
}

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
