//! Text that is no board: titles, labels and figures.
//!
//! Words are never judged. A board of size 4 or more has at least four numbers below 10, or rows
//! of marks, so a text without those is too small to hold one, in any language:
//!
//! | Text | Numbers below 10 | |
//! |---|---|---|
//! | `Solution 3 of 92`, `2026-01-05 06:07:08 took 0.003 s` | 1, and none | passed over |
//! | `The answer is 1 3 0 2`, `Q_0=1, Q_1=3, Q_2=0, Q_3=2` | 4, and 8 | an error |

use itertools::Itertools;

use super::marks::{
    Mark, SMALLEST_BOARD, is_digit, is_digits, is_divider, is_letter, is_quote, is_sign, split_run,
};

/// The most columns that one digit each can tell apart.
pub(super) const MAX_DIGITS: usize = 10;

/// The words, numbers and marks of a text that has the form of no board.
#[derive(Clone, Debug, Default)]
pub(super) struct Remark {
    /// All the letters, in lower case. Lines that a program prints in a loop share their wording.
    pub(super) wording: String,
    /// How many runs of letters there are, apart from marks and the letter of a name like `b4`.
    pub(super) words: usize,
    /// How many whole numbers there are. A fraction, date, time, range or size counts for nothing.
    pub(super) numbers: usize,
    /// How many commas, semicolons and tabs there are, as between the names of a table's columns.
    pub(super) dividers: usize,
    /// If the text is two cells of a table, and just one is a whole number, that number.
    pub(super) number_in_cell: Option<usize>,
    /// The first two numbers. One that is negative or huge is `usize::MAX`.
    first_numbers: [usize; 2],
    /// How many numbers below 10 and lone queens there are.
    small_values: usize,
    /// Whether what stands between two words could be a row of marks, or a list with a mistake.
    has_data: bool,
    /// Bit n is set if a number has n digits that could be the columns of a board.
    pub(super) digit_boards: u16,
    /// Whether a number has each column of a board once, from 0 or from 1, as a solution has.
    pub(super) has_permutation: bool,
    /// Whether the text has a square as flags take one: `d3` or `1,3`.
    has_square: bool,
}

impl Remark {
    pub(super) fn of(text: &str) -> Self {
        let mut counter = Counter::default();
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            let before = &text[..text.len() - rest.len()];
            if is_digit(c)
                && let Some(after) = strip_size(rest)
            {
                rest = after;
                continue;
            }
            let (token, after) = match c {
                _ if is_digit(c) => split_figure(rest),
                _ if is_letter(c) => split_run(rest, is_letter),
                _ => rest.split_at(c.len_utf8()),
            };
            match c {
                _ if is_digit(c) => counter.add_figure(before, token, after),
                _ if is_letter(c) => counter.add_letters(before, token, after),
                _ => counter.add_symbol(c),
            }
            rest = after;
        }
        counter.finish(text)
    }

    /// A line that holds one number of up to three digits, and nothing else.
    pub(super) fn of_one_number() -> Self {
        Self { numbers: 1, ..Self::default() }
    }

    /// Whether the text is too small to hold a board.
    pub(super) fn is_small(&self) -> bool {
        // Three values with fewer words, as in `1 3 zero 2`, are a board with a mistake in it.
        let most = if self.words < 3 { 2 } else { SMALLEST_BOARD - 1 };
        self.small_values <= most && self.numbers < MAX_DIGITS && !self.has_data
    }

    /// The number, if there is exactly one.
    pub(super) fn only_number(&self) -> Option<usize> {
        (self.numbers == 1).then_some(self.first_numbers[0])
    }

    /// The numbers, if there are exactly two.
    pub(super) fn pair(&self) -> Option<[usize; 2]> {
        (self.numbers == 2).then_some(self.first_numbers)
    }

    /// Whether the text could be a constraint on a square: `no d3`, `block 1,3`, `row 1, column 3`.
    pub(super) fn names_square(&self) -> bool {
        let names_lines = self.wording.contains("row") && self.wording.contains("col");
        self.has_square || (self.numbers > 1 && names_lines)
    }

    /// Whether a number in the text could be a board that is written as digits.
    pub(super) fn has_digit_board(&self) -> bool {
        self.digit_boards != 0
    }
}

/// A [`Remark`] whose text is being counted, from left to right.
#[derive(Default)]
struct Counter {
    remark: Remark,
    has_long_word: bool,
    /// How many square brackets are open.
    depth: usize,
    /// How many numbers have come since the last word.
    run: usize,
    /// How many of them are whole and below 10.
    small_in_run: usize,
    /// The symbols since the last word or number.
    stretch: Stretch,
}

impl Counter {
    fn add_symbol(&mut self, c: char) {
        self.remark.dividers += usize::from(is_divider(c));
        match c {
            '[' => self.depth += 1,
            ']' if self.depth > 0 => self.depth -= 1,
            // Numbers before a bracket that closes nothing are the end of a damaged list.
            ']' => self.remark.has_data |= self.run > 0,
            _ => {}
        }
        if c != ' ' && !is_quote(c) && !is_sign(c) && !"[](){}".contains(c) {
            self.add_to_stretch(Mark::of(c));
        }
    }

    fn add_to_stretch(&mut self, mark: Option<Mark>) {
        self.stretch.add(mark);
        self.remark.has_data |= self.stretch.could_be_row();
    }

    /// Counts a run of letters that stands between these texts. It may be a word or marks.
    fn add_letters(&mut self, before: &str, letters: &str, after: &str) {
        self.remark.wording.extend(letters.chars().flat_map(char::to_lowercase));
        if letters.chars().all(|c| Mark::of(c).is_some()) {
            letters.chars().for_each(|c| self.add_to_stretch(Mark::of(c)));
            // In `Q(8)`, `q[0]` and `Q1`, the letter is a name.
            let is_name = after.starts_with(|c| is_digit(c) || matches!(c, '(' | '['));
            let is_queen = letters.eq_ignore_ascii_case("q") && !is_name;
            self.remark.small_values += usize::from(is_queen);
        } else if let Some(mark) = Mark::of_boolean(letters) {
            self.add_to_stretch(Some(mark));
        } else {
            // Where letters have no case, one of them may be a whole word.
            let has_case = |c: char| c.is_lowercase() || c.is_uppercase();
            let is_one_letter = letters.strip_prefix(has_case) == Some("");
            let is_by_digit = before.ends_with(is_digit) || after.starts_with(is_digit);
            self.remark.words += usize::from(!(is_one_letter && is_by_digit));
            self.remark.has_square |= is_one_letter && after.starts_with(is_digit);
            self.has_long_word |= !is_one_letter;
            self.run = 0;
            self.small_in_run = 0;
            self.stretch = Stretch::default();
        }
    }

    /// Counts the whole numbers of a [figure](split_figure) that stands between these texts.
    fn add_figure(&mut self, before: &str, figure: &str, after: &str) {
        self.stretch = Stretch::default();
        let is_negative =
            before.strip_suffix('-').is_some_and(|start| start.ends_with([' ', '(', '=', ',']));
        if is_digits(figure) {
            // Three digits after a comma are the thousands of one number, and four are a year.
            let before_comma = before.trim_end_matches(' ').strip_suffix(',');
            self.remark.has_square |=
                figure.len() < 3 && before_comma.is_some_and(|start| start.ends_with(is_digit));
            return self.add_number(figure, is_negative);
        }
        let groups = figure.split(['-', ':', '/']);
        let is_date_or_time = groups.clone().count() == 3;
        if is_date_or_time || figure.contains("..") {
            return;
        }
        let has_unit = after.starts_with(is_letter);
        for group in groups {
            // Spreadsheets write 3 as `3.0`.
            let whole = group.trim_end_matches('0').strip_suffix('.').filter(|_| !has_unit);
            match (group.matches('.').count(), whole) {
                (1, Some(digits)) => self.add_number(digits, is_negative),
                // A fraction is no column, but may be two that have run together.
                (1, None) => self.run += 1,
                // A date or a version.
                (2, _) => {}
                _ => group.split('.').for_each(|digits| self.add_number(digits, is_negative)),
            }
        }
    }

    fn add_number(&mut self, digits: &str, is_negative: bool) {
        let remark = &mut self.remark;
        let value = digits.parse().unwrap_or(usize::MAX);
        if let Some(slot) = remark.first_numbers.get_mut(remark.numbers) {
            *slot = if is_negative { usize::MAX } else { value };
        }
        remark.numbers += 1;
        remark.small_values += usize::from(value < 10);
        self.run += 1;
        self.small_in_run += usize::from(value < 10);
        // `1 3 0 22` is a board with a mistake in it, but `1,234,567,890` is a figure.
        remark.has_data |= self.run >= SMALLEST_BOARD && self.small_in_run > 1;

        let n = digits.len();
        if (SMALLEST_BOARD..=MAX_DIGITS).contains(&n) {
            let used = digits.bytes().fold(0_u16, |used, digit| used | 1 << (digit - b'0'));
            let has_zero = used & 1 == 1;
            let columns = if has_zero { used } else { used >> 1 };
            let is_permutation = columns == (1 << n) - 1;
            // With a 0 and a repeated digit, as in the total 14200, a number is only a figure.
            let is_board = is_permutation || (!has_zero && columns < 1 << n);
            remark.digit_boards |= u16::from(is_board) << n;
            remark.has_permutation |= is_permutation;
        }
    }

    fn finish(mut self, text: &str) -> Remark {
        // With no word to speak of, `..V.` is a row, and `0 3 12` a list that has lost a space.
        let is_row = self.remark.words > 0
            && !text.contains(is_digit)
            && text.matches(|c| Mark::of(c).is_some()).count() + 1 >= SMALLEST_BOARD;
        let is_list = self.run + 1 >= SMALLEST_BOARD && self.small_in_run > 1;
        self.remark.has_data |= !self.has_long_word && (is_row || is_list);
        if self.remark.dividers == 1 {
            let numbers = text.split(is_divider).filter_map(|cell| cell.trim_ascii().parse().ok());
            self.remark.number_in_cell = numbers.exactly_one().ok();
        }
        self.remark
    }
}

/// Splits off the digits at the start of `text`, with any that are joined to them: `12`, `0.5`,
/// `1..8`, `3/92` or `2026-01-05`.
fn split_figure(text: &str) -> (&str, &str) {
    let mut rest = text.trim_start_matches(is_digit);
    while let Some(next) = rest.strip_prefix("..").or(rest.strip_prefix(['.', '-', ':', '/']))
        && next.starts_with(is_digit)
    {
        rest = next.trim_start_matches(is_digit);
    }
    text.split_at(text.len() - rest.len())
}

/// Marks and other symbols that follow each other.
#[derive(Default)]
struct Stretch {
    symbols: usize,
    marks: usize,
    first_mark: Option<Mark>,
    has_two_kinds: bool,
    has_queen: bool,
}

impl Stretch {
    fn add(&mut self, mark: Option<Mark>) {
        self.symbols += 1;
        if let Some(mark) = mark {
            self.marks += 1;
            self.has_two_kinds |= mark != *self.first_mark.get_or_insert(mark);
            self.has_queen |= mark == Mark::Queen;
        }
    }

    /// `.Q.` and `. x . .` could be rows, but `-----` and `- **` only decorate a title.
    fn could_be_row(&self) -> bool {
        (self.has_queen && self.symbols >= 3)
            || (self.has_two_kinds && self.marks >= SMALLEST_BOARD)
    }
}

/// Whether the text is the size of a board, such as `8x8`, which has no word to make it a title.
pub(super) fn is_size(text: &str) -> bool {
    strip_size(text) == Some("")
}

/// What follows the size, such as `8x8` or `8 × 8`, at the start of `text`.
fn strip_size(text: &str) -> Option<&str> {
    let (height, rest) = split_run(text, is_digit);
    let rest = rest.trim_ascii_start().strip_prefix(['x', 'X', '×'])?;
    let (width, rest) = split_run(rest.trim_ascii_start(), is_digit);
    (!height.is_empty() && width == height).then_some(rest)
}
