//! Marks and words, and the rules that tell prose from what could be a board.

use itertools::Itertools;

use super::source::UNDECODED;
use crate::text::notation::{File, file_and_rank};

/// The smallest board, past n = 1, that has a solution.
pub(super) const SMALLEST_BOARD: usize = 4;
/// What ends a label.
const SIGNS: [char; 2] = [':', '='];
pub(super) const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];
/// What a spreadsheet writes for a formula that has failed. As a comment, it would hide a board.
const BAD_CELLS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// The one spelling of a mark that can stand on a square, or `None` if `c` is no known mark.
/// `·`, `×` and `•` are also known as the [`UNDECODED`] bytes that Windows saves for them.
pub(super) fn mark(c: char) -> Option<char> {
    match c {
        'Q' | 'q' | '♛' | '♕' | '👑' => Some('Q'),
        '.' | '·' | '∙' | '⋅' | '□' | '■' | '⬜' | '⬛' | '\u{F7B7}' => Some('.'),
        'x' | 'X' | '×' | '\u{F7D7}' => Some('x'),
        'o' | 'O' => Some('o'),
        '*' | '•' | '\u{F795}' => Some('*'),
        '-' | '–' | '—' => Some('-'),
        ' ' | '_' | '#' | '0' | '1' => Some(c),
        _ => None,
    }
}

pub(super) fn is_queen(c: char) -> bool {
    mark(c) == Some('Q')
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether `c` can stand between two numbers, squares or marks.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '"' | '\'')
}

/// What stands between the separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// What stands between the separators, bars and brackets.
fn parts(text: &str) -> impl Iterator<Item = &str> + Clone {
    words(text)
        .flat_map(|word| word.split(|c| is_bar(c) || BRACKETS.contains(&c)))
        .filter(|part| !part.is_empty())
}

pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether a `#` between these is none of those in `.#..`, `Board #1` and `#N/A`.
pub(super) fn starts_comment(before: &str, after: &str) -> bool {
    let is_mark = |c| c != ' ' && mark(c).is_some();
    let is_number_sign = after.starts_with(is_digit)
        && before.trim_end().ends_with(|c: char| c.is_alphabetic() && !is_mark(c));
    !before.ends_with(is_mark) && !is_number_sign && !BAD_CELLS.iter().any(|c| after.starts_with(c))
}

/// Whether a line that could not be read may be passed over, as `Solution 3 of 92` and `8x8` may.
pub(super) fn is_prose(text: &str) -> bool {
    let states_size = text.split_once(['=', 'x', 'X', '×']).is_some_and(|(left, right)| {
        let (left, right) = (left.trim(), right.trim());
        is_one_of(left, &["n"]) || (left == right && left.parse::<usize>().is_ok())
    });
    let is_bare_label = text.strip_suffix(SIGNS).is_some_and(is_one_word);
    // `NaN` and `#REF!` are numbers that have gone wrong.
    let is_numbers = text.starts_with('#') || words(text).all(|word| word.parse::<f64>().is_ok());
    (has_real_word(text) || states_size || is_bare_label) && !is_numbers && !holds_board(text)
}

/// Whether this may be passed over on the line of a list, or between the lists in a bracket.
pub(super) fn can_stand_by_list(text: &str) -> bool {
    let is_ordinal = || text.trim().strip_suffix(['.', ')']).is_some_and(is_one_word);
    let is_named = || has_real_word(text) || text.contains(SIGNS) || is_ordinal();
    // After `array2d(1..4, 1..4,` comes a matrix whose rows are not told apart.
    let ranges = words(text).filter(|word| word.contains("..") && word.ends_with(is_digit));
    let is_sound = || ranges.count() < 2 && (text.contains('[') || !text.contains(']'));
    text.chars().all(is_separator)
        || (!text.contains(is_digit) || is_named()) && !holds_board(text) && is_sound()
}

/// Whether a bracket between these holds a list, and is no aside such as `(1 of 92)`.
pub(super) fn opens_list(before: &str, bracket: char, after: &str) -> bool {
    let after = after.split("//").flat_map(|code| code.split("# ")).next().unwrap_or(after);
    let (inside, rest) = after.split_at(after.find(BRACKETS).unwrap_or(after.len()));
    let is_closed = rest.starts_with(&BRACKETS[3..]);
    let has_values = inside.contains(|c| is_digit(c) || is_queen(c));
    let numbers = words(inside).filter(|word| word.contains(is_digit)).count();
    let is_setting = inside.starts_with(char::is_alphabetic) && inside.contains('=');
    let is_listing = has_values && !has_real_word(inside) && !is_setting;
    introduces_list(before)
        || (inside.trim().is_empty() && !is_closed && (bracket != '(' || !rest.is_empty()))
        || (is_closed || rest.is_empty())
            && (holds_board(inside) || is_listing && (inside.contains(',') || numbers > 2))
}

/// Whether a list is due after this: nothing, a label or the name of an ASP answer's atoms.
fn introduces_list(before: &str) -> bool {
    let text = before.trim_end_matches(is_separator);
    let label = text.strip_suffix(SIGNS).map(|name| name.trim_end_matches(is_separator));
    text.is_empty()
        || label.is_some_and(|name| name.ends_with(char::is_alphanumeric))
        || is_one_of(last_name(before), &["queen"])
}

/// The word that a list touches, which may be empty, unless only a label stands before it.
pub(super) fn name_before_list(before: &str) -> Option<String> {
    let name = last_name(before);
    (!name.is_empty() || !introduces_list(before)).then(|| name.to_owned())
}

fn last_name(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}

/// Splits `Solution 1: 2413` or `1. 2 4 1 3`, but not `Total: 14200`, whose number is a figure.
pub(super) fn split_label(text: &str) -> Option<(&str, &str)> {
    let ordinal =
        text.starts_with(is_digit).then(|| text.split_once(' ')).flatten().filter(|(n, rest)| {
            n.trim_start_matches(is_digit).len() == 1
                && n.ends_with(['.', ')'])
                && !rest.contains('.')
        });
    let runs_on = |&(label, rest): &(&str, &str)| {
        names_board(label) && rest.trim_start().starts_with(is_digit) && !has_real_word(rest)
    };
    let first = || text.split_once(SIGNS).filter(runs_on);
    let (label, rest) = ordinal.or_else(first).or_else(|| text.rsplit_once(SIGNS))?;
    let value = rest.trim_matches(is_separator);
    // A label with a number of its own has no need of another.
    let length = value.len() + usize::from(label.contains(is_digit));
    let is_figure = if names_board(label) {
        value.chars().all(is_digit) && length < SMALLEST_BOARD
    } else {
        let has_all = |first| (first..).take(value.len()).all(|i: u8| value.contains(i as char));
        let is_placement = length > 4 && value.len() < 10 && (has_all(b'0') || has_all(b'1'));
        value.parse::<f64>().is_ok() && !is_placement
    };
    let is_label = ordinal.is_some() || is_one_word(label) || is_prose(label);
    (is_label && !is_figure && !value.is_empty()).then_some((label, rest.trim_start()))
}

/// Whether a label promises a board, as `Solution 2`, `board` and `3` do.
pub(super) fn names_board(label: &str) -> bool {
    is_one_of(label.trim_matches(|c: char| !c.is_alphabetic()), &["solution", "board", ""])
}

/// Whether the cells are the names of a table's columns: `x,y` or `q1,q2,q3`.
pub(super) fn is_header(text: &str) -> bool {
    let stem = words(text).next().unwrap_or_default().trim_end_matches(is_digit);
    let are_names = text.contains([',', ';', '\t'])
        && words(text).all(|word| word.chars().all(|c| c.is_alphabetic() && !is_queen(c)));
    let is_counted = stem.starts_with(char::is_alphabetic) && counts_up(text, stem);
    words(text).nth(1).is_some() && (are_names || is_counted)
}

/// Whether the parts are numbered from 0 or from 1, each after this `stem`.
fn counts_up(text: &str, stem: &str) -> bool {
    (0..=1).any(|first| parts(text).zip(first..).all(|(part, i)| part == format!("{stem}{i}")))
}

/// Whether the line only decorates a grid: a rule such as `+-+-+`, the labels of the files, or a
/// code fence. `----` could be a row, and `1 2 3 4` a list, so neither is one.
pub(super) fn is_decoration(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '~' | ':' | '$' | '%' | '─'..='╿') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_') || is_bar(c) || is_separator(c);
    let is_file = |(label, index)| File::parse(label) == Some(File(index));
    text.chars().all(|c| is_stroke(c) || is_filler(c)) && text.contains(is_stroke)
        || parts(text).zip(0..).all(is_file) && text.contains(['a', 'A'])
        || text.contains(is_bar) && counts_up(text, "") && parts(text).count() > 2
        || text.starts_with("```")
}

/// Whether the text is a header such as `col,row`.
pub(super) fn names_column_first(text: &str) -> bool {
    let names = words(text).collect_tuple();
    names.is_some_and(|(x, y)| is_one_of(x, &["col", "column"]) && is_one_of(y, &["row"]))
}

/// Whether there is a row, a FEN, four values on end, or three that make up most of the text.
pub(super) fn holds_board(text: &str) -> bool {
    let is_single = |part: &str| part.chars().nth(1).is_none();
    let has_queen = parts(text).any(|part| is_single(part) && part.starts_with(is_queen));
    let (mut run, mut values, mut others) = (0, 0, 0);
    for part in parts(text) {
        let is_square = file_and_rank(part).is_some();
        let is_value = (part.starts_with(is_digit) && part.parse::<f64>().is_ok())
            || (is_square && !has_real_word(part))
            || is_one_of(part, &["true", "false"]);
        let is_like_value = (part.contains(is_digit) && (is_square || !has_real_word(part)))
            || (has_queen && is_single(part));
        // A label counts as one, so that three after it are enough.
        run = match part.ends_with(SIGNS) {
            true => 1,
            false => usize::from(is_value || is_like_value) * (run + 1),
        };
        values += usize::from(is_value);
        others += usize::from(!is_value && part.contains(char::is_alphanumeric));
        let marks = &part[..part.len() - part.trim_start_matches(|c| mark(c).is_some()).len()];
        let is_row = marks.chars().nth(2).is_some() && marks.contains(is_queen);
        let starts_word = marks.ends_with(is_queen) && marks != part;
        let is_fen = part.matches('/').count() >= 3 && !has_real_word(part);
        if run >= SMALLEST_BOARD || (is_row && !starts_word) || is_fen {
            return true;
        }
    }
    values >= 3 && values > others
}

/// Whether there is a run of letters that a slip of the finger in a board would not make.
pub(super) fn has_real_word(text: &str) -> bool {
    let runs = text.split(|c: char| !c.is_alphabetic() && !UNDECODED.contains(&c));
    runs.filter(|run| run.len() >= 3).any(|run| {
        let letters = run.chars().filter(|&c| mark(c).is_none());
        // In Chinese and Japanese, one character is a word.
        letters.take(2).count() == 2 || run.contains(|c| matches!(c, 'ぁ'..='힣'))
    })
}

pub(super) fn starts_sentence(word: &str) -> bool {
    let is_word = word.trim_end_matches(':').chars().all(char::is_alphabetic);
    is_word && has_real_word(word) && !is_one_of(word, &["true", "false", "nan", "inf"])
}

fn is_one_word(text: &str) -> bool {
    let word = text.trim_matches(is_separator);
    !word.is_empty() && word.chars().all(char::is_alphanumeric)
}
