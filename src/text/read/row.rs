//! One row of a grid: `.Q..`, `- Q - -` or `4 | |Q| | |`.

use itertools::Itertools;

use super::fault::{Fault, offset};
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

/// Something about the left and the right end of a row.
pub(super) type Ends = [bool; 2];

/// The squares of one row, without its frame.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// One [`mark`] a square. A rank number of 0 or 1 looks like one, and is among them until
    /// [`drop_labels`](Self::drop_labels) is told otherwise.
    pub(super) marks: Vec<u8>,
    /// Where a rank number has been taken off.
    pub(super) labels: Ends,
    /// Whether it could as well be a comment or a rule, as `#..#` and `----` could.
    pub(super) is_doubtful: bool,
}

impl Row {
    pub(super) fn parse(text: &str) -> Result<Self, Fault<'_>> {
        let (inner, labels) = without_labels(text);
        let mut marks = Vec::new();
        // Whether nothing but space has come since a bar. The next bar then ends an empty square.
        let mut is_blank = false;
        for (index, c) in inner.char_indices().filter(|&(_, c)| !is_separator(c)) {
            let here = &inner[index..][..c.len_utf8()];
            match mark(c) {
                Some(mark) => marks.push(mark),
                None if is_bar(c) => marks.extend(is_blank.then_some(b'.')),
                None => return Err(Fault::expected("a square, such as Q or a dot", here)),
            }
            is_blank = is_bar(c);
            if marks.len() > MAX_PICTURE_SIZE {
                return Err(Fault::new(here, too_wide()));
            }
        }
        if marks.is_empty() {
            return Err(Fault::expected("a row of squares", text));
        }
        let is_rule = marks.iter().all_equal() && marks.iter().all(|mark| b"-_*".contains(mark));
        let is_doubtful = text.starts_with('#') || (is_rule && labels == [false; 2]);
        Ok(Self { marks, labels, is_doubtful })
    }

    /// A row of only dots and queens. This is [`parse`](Self::parse) for the lines that come by
    /// the million, and that cannot be anything else.
    #[inline]
    pub(super) fn plain(text: &str) -> Option<Self> {
        let mut marks = Vec::with_capacity(text.len().min(MAX_PICTURE_SIZE));
        for c in text.chars().filter(|&c| c != ' ').take(MAX_PICTURE_SIZE + 1) {
            marks.push(mark(c).filter(|mark| b"Q.".contains(mark))?);
        }
        let row = Self { marks, labels: [false; 2], is_doubtful: false };
        (1..=MAX_PICTURE_SIZE).contains(&row.width()).then_some(row)
    }

    /// The row of a matrix, if there are several numbers and each is 0 or 1.
    #[inline]
    pub(super) fn of_bits(numbers: &[usize]) -> Option<Self> {
        (numbers.len() > 1 && numbers.iter().all(|&number| number <= 1)).then(|| {
            let marks = numbers.iter().map(|&bit| b'0' + bit as u8).collect();
            Self { marks, labels: [false; 2], is_doubtful: false }
        })
    }

    /// The inverse of [`of_bits`](Self::of_bits).
    pub(super) fn to_bits(&self) -> Option<Vec<usize>> {
        let bits = self.marks.iter().map(|mark| b"01".iter().position(|bit| bit == mark));
        if self.width() > 1 { bits.collect() } else { None }
    }

    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    /// Whether this doubtful row has the width and the marks of the grid that `model` is in.
    pub(super) fn fits(&self, model: &Self, is_problem: bool) -> bool {
        // One row need not show all the marks of its grid. But a line of one mark is a rule.
        let usual: &[u8] = match (self.marks.iter().all_equal(), is_problem) {
            (false, _) => b"Qx#.",
            (true, true) => b"#",
            (true, false) => b"",
        };
        let is_known = |mark| usual.contains(mark) || model.marks.contains(mark);
        self.width() == model.width() && self.marks.iter().all(is_known)
    }

    /// Where there is a rank number, or a digit that stands out from the marks as one would.
    pub(super) fn likely_labels(&self) -> Ends {
        match &self.marks[..] {
            [left, inner @ .., right]
                if inner.len() > 1 && !inner.iter().any(u8::is_ascii_digit) =>
            {
                [self.labels[0] || left.is_ascii_digit(), self.labels[1] || right.is_ascii_digit()]
            }
            _ => self.labels,
        }
    }

    /// Takes off the digits at the ends where the grid has its rank numbers.
    pub(super) fn drop_labels(mut self, [left, right]: Ends) -> Self {
        if left && !self.labels[0] && self.marks.first().is_some_and(u8::is_ascii_digit) {
            self.marks.remove(0);
            self.labels[0] = true;
        }
        if right && !self.labels[1] {
            self.labels[1] = self.marks.pop_if(|mark| mark.is_ascii_digit()).is_some();
        }
        self
    }
}

pub(super) fn too_wide() -> String {
    let limit = MAX_PICTURE_SIZE;
    format!("this grid is past the limit of {limit}×{limit} squares, so write the board as a list")
}

/// Takes a rank number off either end, unless it could be a mark.
fn without_labels(text: &str) -> (&str, Ends) {
    let is_gap = |c| is_separator(c) || is_bar(c);
    let is_label =
        |word: &&str| !word.starts_with(['0', '+']) && matches!(word.parse(), Ok(2_usize..));
    let mut words = text.split(is_gap).filter(|word| !word.is_empty());
    let (left, right) = (words.next().filter(is_label), words.next_back().filter(is_label));
    let start = left.map_or(0, |label| offset(label, text) + label.len());
    let end = right.map_or(text.len(), |label| offset(label, text));
    (&text[start..end], [left.is_some(), right.is_some()])
}

/// Whether the line only decorates a grid: a rule, the labels of the files, or a code fence.
pub(super) fn is_decoration(text: &str) -> bool {
    is_rule(text) || is_file_labels(text) || text.starts_with("```")
}

/// `+-+-+` or `├─┼─┤`, but not `----`, which could be a row.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '~' | ':' | '─'..='╿') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_') || is_bar(c) || is_separator(c);
    text.chars().all(|c| is_stroke(c) || is_filler(c)) && text.contains(is_stroke)
}

/// `a b c d` or `|1|2|3|4|`, but not `1 2 3 4`, which could be a list.
fn is_file_labels(text: &str) -> bool {
    let labels = words(text).flat_map(|word| word.split(is_bar)).filter(|label| !label.is_empty());
    let is_lettered = labels.clone().zip(0..).all(|(label, i)| File::parse(label) == Some(File(i)));
    let is_numbered_from =
        |first| labels.clone().zip(first..).all(|(label, i)| label.parse() == Ok::<usize, _>(i));
    let is_numbered =
        labels.clone().nth(2).is_some() && (0..=1).any(is_numbered_from) && text.contains(is_bar);
    is_numbered || (is_lettered && text.contains(['a', 'A']))
}
