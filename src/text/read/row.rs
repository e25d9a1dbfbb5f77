//! One row of a grid, such as `.Q..`, `,Q,,` or `4 | |Q| | |`.

use itertools::Itertools;
use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::marks::{Mark, is_bar, is_digit, is_letter, is_quote, is_separator, split_run};
use super::position::{Fault, Parsed};
use crate::text::format::MAX_PICTURE_SIZE;

pub(super) const SQUARE: &str = "a square, such as Q or a dot";
pub(super) const TOO_WIDE: &str =
    "this grid is past the limit of 10000×10000 squares, so write the board as a list";

/// The most marks of a row: the squares of the largest grid, and a rank number at each end.
const MAX_MARKS: usize = MAX_PICTURE_SIZE + 2;

/// The squares of one row, without its frame.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// One mark for each square, and one for each rank number.
    pub(super) marks: Vec<Mark>,
    /// The character that each [`Mark::Other`] of this row stands for.
    pub(super) other: Option<char>,
    /// Whether the row could as well be a comment, a rule or a title, as `#..#` and `----` could.
    pub(super) is_doubtful: bool,
}

/// Which ends of a grid's rows hold rank numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Labels {
    pub(super) left: bool,
    pub(super) right: bool,
}

impl Row {
    pub(super) fn of_bits(bits: &[usize]) -> Self {
        let marks = bits.iter().map(|&bit| if bit == 0 { Mark::Zero } else { Mark::One });
        Self { marks: marks.collect(), other: None, is_doubtful: false }
    }

    /// Reads a row. A character that is no known mark is accepted only if it fills most of the row.
    pub(super) fn parse(text: &str) -> Parsed<'_, Self> {
        let mut cells = Cells::new(text);
        let mut rest = text;
        while !rest.is_empty() {
            rest = cells.read(rest)?;
        }
        let first_other = cells.first_other;
        let other = cells.other;
        let mut row = Self { marks: cells.into_marks(), other, is_doubtful: false };

        let ranks = row.count(Mark::Rank);
        let width = row.width() - ranks;
        if let Some(first_other) = first_other {
            let others = row.count(Mark::Other);
            let bits = row.count_bits();
            let has_no_piece = others + bits == width;
            // A word of one letter over and over, with a number, is a remark.
            let is_remark = has_no_piece && bits + ranks > 0 && other.is_some_and(is_letter);
            // After the fence of a code block, `txt` is the name of a language.
            let is_language = text.trim_ascii_start().starts_with("```");
            let fills_row = others > 1 && 2 * others + row.count(Mark::Queen) > width;
            if !fills_row || is_remark || is_language {
                return Err(Fault::expected(SQUARE, first_other));
            }
            row.is_doubtful = has_no_piece && bits <= 1 && ranks == 0;
        }
        // The rank of a 1×1 board is never past 1.
        if width == 0 || (ranks > 0 && width < ranks.max(2)) {
            return Err(Fault::expected("a row of squares", text));
        }
        let is_stroke =
            matches!(row.marks[0], Mark::Dash | Mark::Underscore | Mark::Star | Mark::Blank);
        let is_rule = is_stroke && row.is_uniform();
        row.is_doubtful |= is_rule || text.trim_ascii_start().starts_with('#');
        Ok(row)
    }

    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&other| other == mark).count()
    }

    /// How many squares hold 0 or 1.
    pub(super) fn count_bits(&self) -> usize {
        self.marks.iter().filter(|mark| mark.is_bit()).count()
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.marks.iter().all_equal()
    }

    /// Whether the row has blank cells, and nothing else but 0 and 1.
    pub(super) fn is_bits_and_blanks(&self) -> bool {
        let blanks = self.count(Mark::Blank);
        blanks > 0 && blanks + self.count_bits() == self.width()
    }

    /// The numbers, if the row holds several and each is 0 or 1.
    pub(super) fn to_bits(&self) -> Option<Vec<usize>> {
        let marks = unpadded(&self.marks);
        let are_bits = marks.len() > 1 && marks.iter().all(|mark| mark.is_bit());
        are_bits.then(|| marks.iter().map(|&mark| usize::from(mark == Mark::One)).collect())
    }

    /// The ends of this row that hold rank numbers, which count on in the row `below`.
    pub(super) fn labels(&self, below: &Self) -> Labels {
        let upper = unpadded(&self.marks);
        let lower = unpadded(&below.marks);
        let are_labels = |upper_end: Option<&Mark>, lower_end: Option<&Mark>| {
            match (upper_end, lower_end) {
                (Some(Mark::Rank), _) => true,
                (Some(Mark::One), Some(Mark::Rank)) => self.width() > 2,
                // In a matrix these two are squares.
                (Some(Mark::Zero), Some(Mark::One)) | (Some(Mark::One), Some(Mark::Zero)) => {
                    2 * self.count_bits() < upper.len()
                }
                _ => false,
            }
        };
        Labels {
            left: are_labels(upper.first(), lower.first()),
            right: are_labels(upper.last(), lower.last()),
        }
    }

    /// Takes off the rank numbers, and the blank cells outside them.
    pub(super) fn remove_labels(&mut self, labels: Labels) {
        let is_number = |mark: Mark| mark.is_bit() || mark == Mark::Rank;
        let is_filled = |&mark: &Mark| mark != Mark::Blank;
        if labels.left
            && let Some(first) = self.marks.iter().position(is_filled)
            && is_number(self.marks[first])
        {
            self.marks.drain(..=first);
        }
        if labels.right
            && let Some(last) = self.marks.iter().rposition(is_filled)
            && is_number(self.marks[last])
        {
            self.marks.truncate(last);
        }
    }

    /// Takes off the blank cells at both ends.
    pub(super) fn remove_padding(&mut self) {
        if unpadded(&self.marks).len() < self.width() {
            self.marks = unpadded(&self.marks).to_vec();
        }
    }
}

/// The marks without the blank cells at their ends.
fn unpadded(mut marks: &[Mark]) -> &[Mark] {
    while let [Mark::Blank, rest @ ..] | [rest @ .., Mark::Blank] = marks {
        marks = rest;
    }
    marks
}

/// The marks of a row that is being read. Bars, commas, semicolons and tabs divide it into cells.
struct Cells<'a> {
    /// The text of the whole row.
    text: &'a str,
    marks: Vec<Mark>,
    /// How many marks there were when the current cell began.
    cell_start: usize,
    /// How many cells have ended.
    count: usize,
    has_bars: bool,
    /// Whether tabs divide cells. Beside commas or dots, and alone, a tab is only space.
    has_tab_cells: bool,
    is_quoted: bool,
    /// The one character that is no known mark, and the text of its first use.
    other: Option<char>,
    first_other: Option<&'a str>,
}

impl<'a> Cells<'a> {
    fn new(text: &'a str) -> Self {
        let has_tab_cells = text.contains('\t')
            && text.matches('\t').count() > 1
            && !text.contains(|c| matches!(c, ',' | ';' | '.') || is_bar(c));
        Self {
            text,
            marks: Vec::with_capacity(text.len().min(MAX_PICTURE_SIZE) + 1),
            cell_start: 0,
            count: 0,
            has_bars: false,
            has_tab_cells,
            is_quoted: false,
            other: None,
            first_other: None,
        }
    }

    /// Reads the mark or divider at the start of `text`, and gives the rest.
    #[inline]
    fn read(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        let mut chars = text.chars();
        let Some(c) = chars.next() else { return Ok(text) };
        let rest = chars.as_str();
        match c {
            ',' | ';' => self.end_cell(Mark::Blank),
            '\t' if self.has_tab_cells => self.end_cell(Mark::Blank),
            ' ' | '\t' | '\n' => {}
            '0'..='9' => return self.read_digits(text),
            '\\' if rest.starts_with('u') => return self.read_escapes(text),
            _ if is_quote(c) => {
                self.is_quoted = !self.is_quoted;
                let is_space = rest.strip_prefix(' ').is_some_and(|end| end.starts_with(is_quote));
                if self.is_quoted && is_space {
                    self.push(Mark::Space, text)?;
                }
            }
            _ if is_bar(c) => {
                // The bar of the left frame ends no cell.
                if self.has_bars || !self.marks.is_empty() {
                    self.end_cell(Mark::Space);
                }
                self.has_bars = true;
            }
            't' | 'T' | 'f' | 'F' => return self.read_word(text),
            _ => self.push_character(c, &text[..c.len_utf8()])?,
        }
        Ok(rest)
    }

    /// Reads a rank number, or else digits that are squares.
    fn read_digits(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        let (digits, rest) = split_run(text, is_digit);
        let is_gap = |c| is_separator(c) || is_bar(c);
        let is_first = || rest.starts_with(is_gap) && unpadded(&self.marks).is_empty();
        let is_last = || self.is_after_gap(text) && rest.chars().all(is_gap);
        if !digits.starts_with('0') && digits != "1" && (is_first() || is_last()) {
            self.push(Mark::Rank, digits)?;
            return Ok(rest);
        }
        for digit in digits.split_inclusive(is_digit) {
            match digit {
                "0" => self.push(Mark::Zero, digit)?,
                "1" => self.push(Mark::One, digit)?,
                _ => return Err(Fault::expected(SQUARE, self.first_other.unwrap_or(digit))),
            }
        }
        Ok(rest)
    }

    /// Whether a separator or a bar stands before `rest`, which is the end of the row's text.
    fn is_after_gap(&self, rest: &str) -> bool {
        self.text[..self.text.len() - rest.len()].ends_with(|c| is_separator(c) || is_bar(c))
    }

    /// Reads `True` or `False`, or else one letter.
    fn read_word(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        for length in ["true".len(), "false".len()] {
            if let Some((word, rest)) = text.split_at_checked(length)
                && let Some(mark) = Mark::of_boolean(word)
            {
                self.push(mark, word)?;
                return Ok(rest);
            }
        }
        let (letter, rest) = text.split_at(1);
        self.push_character(char::from(letter.as_bytes()[0]), letter)?;
        Ok(rest)
    }

    /// Reads marks that are spelled as JSON spells them: `\u265b`.
    fn read_escapes(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        let (escapes, rest) = split_run(text, |c| c == '\\' || c == 'u' || c.is_ascii_hexdigit());
        let json = format!("\"{escapes}\"");
        let event = LowLevelJsonParser::new().parse_next(json.as_bytes(), true).event;
        let Some(Ok(JsonEvent::String(unescaped))) = event else {
            return Err(Fault::expected(SQUARE, escapes));
        };
        // U+FE0F only asks for the emoji style of the mark before it.
        for c in unescaped.chars().filter(|&c| c != '\u{FE0F}') {
            self.push_character(c, escapes)?;
        }
        Ok(rest)
    }

    /// Adds the mark of `c`, which the text spells as `spelling`.
    #[inline]
    fn push_character(&mut self, c: char, spelling: &'a str) -> Parsed<'a, ()> {
        if let Some(mark) = Mark::of(c) {
            return self.push(mark, spelling);
        }
        let first = *self.first_other.get_or_insert(spelling);
        if *self.other.get_or_insert(c) != c {
            return Err(Fault::expected(SQUARE, first));
        }
        self.push(Mark::Other, spelling)
    }

    #[inline]
    fn push(&mut self, mark: Mark, spelling: &'a str) -> Parsed<'a, ()> {
        if self.marks.len() >= MAX_MARKS {
            return Err(Fault::new(spelling, TOO_WIDE));
        }
        self.marks.push(mark);
        Ok(())
    }

    /// Ends the current cell. If nothing is in it, it holds the mark `blank`.
    fn end_cell(&mut self, blank: Mark) {
        if self.marks.len() == self.cell_start {
            self.marks.push(blank);
        }
        self.cell_start = self.marks.len();
        self.count += 1;
    }

    fn into_marks(mut self) -> Vec<Mark> {
        // No cell follows the bar of the right frame.
        if !self.has_bars {
            self.end_cell(Mark::Blank);
        }
        // Where a cell holds several marks, the cells are not the squares.
        let are_squares = self.count > 1 && self.marks.len() <= self.count && !self.has_bars;
        if !are_squares {
            self.marks.retain(|&mark| mark != Mark::Blank);
        }
        self.marks
    }
}
