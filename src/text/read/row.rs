//! One row of a grid: `.Q..`, `- Q - -` or `4 | |Q| | |`.

use super::fault::Fault;
use super::words::{is_separator, words};
use crate::text::format::MAX_PICTURE_SIZE;
use crate::text::notation::File;

/// The one spelling of a mark that can stand on a square, or `None` if `c` is no mark.
pub(super) fn mark(c: char) -> Option<u8> {
    match c {
        'Q' | 'q' | '♛' | '♕' | '👑' => Some(b'Q'),
        '.' | '·' | '∙' | '⋅' | '□' | '■' | '⬜' | '⬛' => Some(b'.'),
        'x' | 'X' | '×' => Some(b'x'),
        'o' | 'O' => Some(b'o'),
        '*' | '•' => Some(b'*'),
        '_' | '-' | '#' | '0' | '1' => Some(c as u8),
        _ => None,
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Whether `c` can stand in a row.
pub(super) fn belongs(c: char) -> bool {
    mark(c).is_some() || is_bar(c) || is_separator(c) || c.is_ascii_digit()
}

/// The squares of one row, without its frame and labels.
#[derive(Debug)]
pub(super) struct Row {
    /// One [`mark`] a square.
    pub(super) marks: Vec<u8>,
    /// Whether a rank number stood beside it.
    pub(super) is_labelled: bool,
    /// Whether it could as well be a comment or a rule, as `#..#` and `----` could.
    pub(super) is_doubtful: bool,
}

impl Row {
    pub(super) fn parse(text: &str) -> Result<Self, Fault<'_>> {
        let inner = without_labels(text);
        let mut marks = Vec::new();
        // Whether nothing but space has come since a bar. The next bar then ends an empty square.
        let mut is_blank = false;
        for (index, c) in inner.char_indices().filter(|&(_, c)| !is_separator(c)) {
            let here = &inner[index..][..c.len_utf8()];
            match mark(c) {
                Some(mark) => marks.push(mark),
                None if is_bar(c) => marks.extend(is_blank.then_some(b'.')),
                None => {
                    return Err(Fault::expected("a square of a grid, such as Q or a dot", here));
                }
            }
            is_blank = is_bar(c);
            if marks.len() > MAX_PICTURE_SIZE {
                return Err(Fault::new(here, too_wide()));
            }
        }
        let row = Self { marks, is_labelled: inner.len() < text.len(), is_doubtful: false };
        let is_rule = row.is_uniform() && row.marks.iter().all(|mark| b"-_*#".contains(mark));
        Ok(Self { is_doubtful: text.starts_with('#') || (is_rule && !row.is_labelled), ..row })
    }

    /// The row of a matrix, if there are several numbers and each is 0 or 1.
    #[inline]
    pub(super) fn of_bits(numbers: &[usize]) -> Option<Self> {
        (numbers.len() > 1 && numbers.iter().all(|&number| number <= 1)).then(|| {
            let marks = numbers.iter().map(|&bit| b'0' + bit as u8).collect();
            Self { marks, is_labelled: false, is_doubtful: false }
        })
    }

    /// The numbers of a row that holds only 0 and 1.
    pub(super) fn to_bits(&self) -> Option<Vec<usize>> {
        self.marks.iter().map(|mark| b"01".iter().position(|bit| bit == mark)).collect()
    }

    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.marks.windows(2).all(|pair| pair[0] == pair[1])
    }
}

pub(super) fn too_wide() -> String {
    let limit = MAX_PICTURE_SIZE;
    format!("this grid is past the limit of {limit}×{limit} squares, so write the board as a list")
}

/// Takes a rank number off either end, unless the row's own marks are digits.
fn without_labels(text: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_gap = |c| is_separator(c) || is_bar(c);
    let left = text.trim_start_matches(is_gap);
    let inner = match left.trim_start_matches(is_digit) {
        rest if rest.len() < left.len() && rest.starts_with(is_gap) => rest,
        _ => text,
    };
    let right = inner.trim_end_matches(is_gap);
    let inner = match right.trim_end_matches(is_digit) {
        rest if rest.len() < right.len() && rest.ends_with(is_gap) => rest,
        _ => inner,
    };
    if inner.contains(is_digit) { text } else { inner }
}

/// Whether the line only decorates a grid: a rule, a code fence, or the labels of the files.
pub(super) fn is_decoration(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '~' | ':' | '─'..='╿') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_') || is_bar(c) || is_separator(c);
    let is_rule = text.contains(is_stroke) && text.chars().all(|c| is_stroke(c) || is_filler(c));

    let labels =
        || words(text).flat_map(|word| word.split(is_bar)).filter(|label| !label.is_empty());
    let counts_up = |first: usize, value: fn(&str) -> Option<usize>| {
        labels().next().is_some() && labels().zip(first..).all(|(label, i)| value(label) == Some(i))
    };
    let is_lettered = counts_up(0, |label| Some(File::parse(label)?.0));
    // Without bars, numbers could be a list. Only the lines around them can tell.
    let is_numbered = text.contains(is_bar)
        && labels().nth(2).is_some()
        && (0..=1).any(|first| counts_up(first, |label| label.parse().ok()));
    is_rule || is_lettered || is_numbered || text.starts_with("```")
}
