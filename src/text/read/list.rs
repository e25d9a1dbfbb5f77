//! Lists of columns: `1 3 0 2`, `2,4,1,3` and `1302`.

use itertools::Either;

use super::fault::Fault;
use super::words::{is_separator, words};

/// The numbers of a list as programs write it, with spaces or a comma between each two.
///
/// This is [`numbers`] for the lines that come by the million.
#[inline]
pub(super) fn plain_numbers(text: &str) -> Option<Vec<usize>> {
    let mut numbers = Vec::with_capacity((text.len() / 2 + 1).min(1024));
    let (mut number, mut digits) = (0, 0);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                number = 10 * number + usize::from(byte - b'0');
                digits += 1;
            }
            b' ' | b',' if digits > 0 => {
                numbers.push(number);
                (number, digits) = (0, 0);
            }
            b' ' => {}
            _ => return None,
        }
    }
    (digits > 0 && !numbers.is_empty()).then(|| {
        numbers.push(number);
        numbers
    })
}

/// The numbers of any list.
pub(super) fn numbers(text: &str) -> Result<Vec<usize>, Fault<'_>> {
    let numbers = entries(text).map(whole_number).collect::<Result<_, _>>()?;
    // A lost cell, or a decimal comma, would shift every queen after it.
    let cells = text.trim_end_matches(is_separator);
    let blank = cells.split([',', ';']).find(|cell| cell.chars().all(is_separator));
    if let Some(blank) = blank.or_else(|| cells.matches("\t\t").next()) {
        return Err(Fault::new(blank, "expected a number, found an empty cell"));
    }
    if let (true, Some(semicolon)) = (cells.contains(','), cells.matches(';').next()) {
        let reason = "with both commas and semicolons, this is either one list or several: use one kind of separator, and one line a board";
        return Err(Fault::new(semicolon, reason));
    }
    Ok(numbers)
}

/// The columns that the `numbers` of `text` stand for. They count from 1 if they hold n and no 0.
#[inline]
pub(super) fn columns(mut numbers: Vec<usize>, text: &str) -> Result<Vec<usize>, Fault<'_>> {
    let n = numbers.len();
    if numbers.iter().all(|&number| number < n) {
        return Ok(numbers);
    }
    if n == 1 && numbers != [1] {
        return Err(Fault::new(
            text,
            "expected a board, found a lone number, so make it a comment if it is the size",
        ));
    }
    let first = usize::from(!numbers.contains(&0));
    if let Some((entry, _)) = entries(text).zip(&numbers).find(|&(_, number)| number - first >= n) {
        let last = n - 1;
        let what = format_args!(
            "a column of the {n}×{n} board (0 to {last}, or 1 to {n} in a list with no 0)"
        );
        return Err(Fault::expected(what, entry));
    }
    numbers.iter_mut().for_each(|number| *number -= 1);
    Ok(numbers)
}

/// The text of each number: the words, or the digits of a word that stands alone.
fn entries(text: &str) -> impl Iterator<Item = &str> {
    let only = text.trim_matches(is_separator);
    if only.bytes().all(|byte| byte.is_ascii_digit()) {
        Either::Left(only.split_inclusive(|_| true))
    } else {
        Either::Right(words(text))
    }
}

/// Reads `3`, and also the `3.0` or `3e+00` that spreadsheets and NumPy make of it.
fn whole_number(word: &str) -> Result<usize, Fault<'_>> {
    let real =
        || word.parse().ok().filter(|real: &f64| real.fract() == 0.0).map(|real| real as usize);
    let number =
        word.starts_with(|c: char| c.is_ascii_digit()).then(|| word.parse().ok().or_else(real));
    number.flatten().ok_or_else(|| Fault::expected("a column, as a whole number from 0", word))
}
