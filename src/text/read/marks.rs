//! The characters that boards are written with: marks for squares, and what stands between them.

use super::source::UNDECODED;

/// The smallest board, past n = 1, that has a solution.
pub(super) const SMALLEST_BOARD: usize = 4;

/// What stands on a square of a grid. Only the whole grid tells which mark is the queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Queen,
    Cross,
    Hash,
    Star,
    Ring,
    One,
    Zero,
    Dot,
    MiddleDot,
    Dash,
    Underscore,
    Light,
    Dark,
    /// Nothing between two bars, or a space between quotes.
    Space,
    /// Nothing between two commas or tabs. At the ends of a row, a spreadsheet may have added it.
    Blank,
    /// A character that is no known mark. The row says which.
    Other,
    /// A number past 1 at the end of a row, which can only be the row's label.
    Rank,
}

impl Mark {
    /// The known mark that a character stands for.
    #[inline]
    pub(super) fn of(c: char) -> Option<Self> {
        Some(match c {
            'Q' | 'q' | '♛' | '♕' | '👑' => Self::Queen,
            'x' | 'X' | '×' => Self::Cross,
            '#' => Self::Hash,
            '*' | '•' => Self::Star,
            'o' | 'O' => Self::Ring,
            '1' => Self::One,
            '0' => Self::Zero,
            '.' => Self::Dot,
            '·' | '∙' | '⋅' => Self::MiddleDot,
            '-' | '–' | '—' => Self::Dash,
            '_' => Self::Underscore,
            '□' | '⬜' => Self::Light,
            '■' | '⬛' => Self::Dark,
            _ => return None,
        })
    }

    /// The mark that a cell of a matrix of booleans stands for.
    pub(super) fn of_boolean(word: &str) -> Option<Self> {
        if word.eq_ignore_ascii_case("true") {
            Some(Self::Star)
        } else {
            word.eq_ignore_ascii_case("false").then_some(Self::Dot)
        }
    }

    /// Whether the mark draws a piece or an obstacle to some people. The others draw empty squares.
    pub(super) fn is_piece(self) -> bool {
        matches!(self, Self::Queen | Self::Cross | Self::Hash | Self::Star | Self::Ring | Self::One)
    }

    pub(super) fn is_bit(self) -> bool {
        matches!(self, Self::Zero | Self::One)
    }

    /// What an error calls the mark.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Queen => "'Q'",
            Self::Cross => "'x'",
            Self::Hash => "'#'",
            Self::Star => "'*'",
            Self::Ring => "'o'",
            Self::One => "'1'",
            Self::Zero => "'0'",
            Self::Dot => "'.'",
            Self::MiddleDot => "'·'",
            Self::Dash => "'-'",
            Self::Underscore => "'_'",
            Self::Light => "'□'",
            Self::Dark => "'■'",
            Self::Space => "space",
            Self::Blank => "blank cell",
            Self::Other => "unknown mark",
            Self::Rank => "number",
        }
    }
}

pub(super) fn is_queen(c: char) -> bool {
    Mark::of(c) == Some(Mark::Queen)
}

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// An undecoded byte is most likely a letter of a title in an old encoding.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == UNDECODED
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

/// Whether `c` ends a label, as in `Solution:` and `q =`.
pub(super) fn is_sign(c: char) -> bool {
    matches!(c, ':' | '=')
}

/// Whether `c` can stand between two numbers, squares or marks.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '"' | '\'' | '`')
}

/// Whether `c` stands between the cells of a table.
pub(super) fn is_divider(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// What stands between the separators.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|item| !item.is_empty())
}

/// Whether `text` is one or more digits.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Splits `text` after the characters at its start that pass the test.
pub(super) fn split_run(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}
