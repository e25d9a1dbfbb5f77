//! What an opening bracket starts, which the text up to the next bracket tells.
//!
//! | The next bracket | The text between | The bracket starts |
//! |---|---|---|
//! | Closes this one | Data, or too much for a remark | A list: `[1, 3, 0, 2]` |
//! | Closes this one | A small remark, or one value among words | An aside: `(1 of 92)`, `Q(8)` |
//! | Opens another | | An outer bracket: `[[1, 3, 0, 2], …]` |

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use super::content::Content;
use super::drawing::Drawing;
use super::forms::{self, Line, Pair, Placed};
use super::marks::{is_separator, is_sign, items};
use super::padding::Remark;
use super::position::{Fault, Position};
use super::scan::{Stop, next_stop};
use super::source::Source;
use crate::error::Error;

/// What an opening bracket turns out to start.
pub(super) enum Opened {
    /// A list, whose closing bracket is at this index of the window.
    List(Vec<Placed>, usize),
    /// Text such as `(1 of 92)` or `:-(`, which ends before this index of the window.
    Aside(usize),
    Outer,
}

/// Looks ahead from the opening bracket at this `index` of the window, and at this `position` of
/// the text. `is_named` says whether words have led up to a bracket around it.
pub(super) fn look_ahead<R: Read>(
    source: &mut Source<R>,
    index: usize,
    position: Position,
    is_named: bool,
    content: Content,
) -> Result<Opened, Error> {
    let opener = source.text().as_bytes()[index];
    let mut stop = next_stop(source, index + 1, true)?;
    let spans_lines = stop.byte == Some(b'\n');
    if spans_lines && opener == b'(' && !is_tuple(source.text(), index, stop) {
        return Ok(Opened::Aside(index + 1));
    }
    let mut comments = Vec::new();
    while stop.byte == Some(b'\n') {
        comments.extend(stop.comment.map(|start| start..stop.index));
        stop = next_stop(source, stop.index + 1, true)?;
    }

    let window = source.text();
    let lead = &window[..index];
    let inside = without_comments(window, index + 1..stop.index, comments);
    let is_empty = inside.trim_ascii().is_empty();
    let closer = closer_of(opener);
    match stop.byte {
        Some(byte) if byte == closer => {}
        Some(b'[' | b'(' | b'{') if opener != b'(' || is_empty => return Ok(Opened::Outer),
        // Prose may leave a round bracket open, but no other kind.
        _ if opener == b'(' => return Ok(Opened::Aside(index + 1)),
        None => return Err(unclosed(position, closer)),
        Some(_) => {
            let expected = format!("{:?}", char::from(closer));
            let found = &window[stop.index..=stop.index];
            return Err(Fault::expected(expected, found).locate(&window[index..], position));
        }
    }

    let start = Position { column: position.column + 1, ..position };
    let is_alone = stands_alone(lead, &window[stop.index + 1..]);
    if is_empty && is_alone && !is_named && !lead.contains(char::is_alphanumeric) {
        return Err(start.error("expected a board, found an empty list"));
    }
    match parse_list(&inside, start, opener, is_alone, content) {
        Ok(Some(lines)) => Ok(Opened::List(lines, stop.index)),
        Ok(None) if spans_lines => Ok(Opened::Outer),
        Ok(None) => Ok(Opened::Aside(stop.index + 1)),
        // An object may hold lines of any kind, which are then read one by one.
        Err(_) if spans_lines && opener == b'{' => Ok(Opened::Outer),
        Err(error) => Err(error),
    }
}

/// A `part` of the window, with spaces in place of the `comments` in it. Each comment ends its
/// line, so all that an error could point to keeps its place.
fn without_comments(window: &str, part: Range<usize>, comments: Vec<Range<usize>>) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(&window[part.clone()]);
    for comment in comments {
        let range = comment.start - part.start..comment.end - part.start;
        text.to_mut().replace_range(range, &" ".repeat(comment.len()));
    }
    text
}

/// The lines of an innermost list, or `None` if the text `inside` the brackets is only an aside.
///
/// A single value, as in `Solution [1]` and `Q(8)`, is a list only if it [`stands_alone`].
fn parse_list(
    inside: &str,
    start: Position,
    opener: u8,
    is_alone: bool,
    content: Content,
) -> Result<Option<Vec<Placed>>, Error> {
    if let Some(rows) = forms::listed_rows(inside, start) {
        return Ok(Some(rows));
    }
    let is_single = || !inside.trim_ascii().contains(is_separator) && Remark::of(inside).is_small();
    if !is_alone && is_single() {
        return Ok(None);
    }
    if let Some(pair) = Pair::with_one_number(inside) {
        return Ok(Some(vec![Placed::within(Line::Pair(pair), inside, start)]));
    }
    let line = match forms::parse(inside, content) {
        Ok(Some(Line::Number(0 | 1))) => Line::Board(Drawing::Columns(vec![0])),
        Ok(Some(Line::Number(_))) => {
            return Err(Fault::expected("a list", inside.trim_ascii()).locate(inside, start));
        }
        Ok(Some(Line::Heading(board))) => Line::Board(board),
        // Each object is a line of its own, as in `[{"row": 0, "column": 1}, …]`.
        Ok(Some(line @ (Line::Remark(_) | Line::Pair(_)))) if opener == b'{' => line,
        Ok(Some(Line::Pair(pair))) if pair.words.is_some() => return Ok(None),
        Ok(None | Some(Line::Remark(_) | Line::Header(_))) => return Ok(None),
        Ok(Some(line)) => line,
        Err(_) if !is_alone && is_two_figures(inside) => return Ok(None),
        Err(fault) => return Err(fault.locate(inside, start)),
    };
    Ok(Some(vec![Placed::within(line, inside, start)]))
}

/// Whether the text is small and has two cells at most, as `0.5, 0.25` and a time stamp do.
fn is_two_figures(text: &str) -> bool {
    let cells = if text.contains(',') { text.split(',').count() } else { items(text).count() };
    cells <= 2 && Remark::of(text).is_small()
}

/// Whether a list between these texts has only a label, other lists or a comment beside it.
fn stands_alone(lead: &str, after: &str) -> bool {
    let label = lead.trim_end_matches(is_separator);
    let next = after.bytes().take(10).find(|byte| !b" \t\"'`.".contains(byte));
    (label.is_empty() || label.ends_with(is_sign))
        && next.is_none_or(|byte| b"\n,;])}#/".contains(&byte))
}

/// Whether the round bracket at `index`, which is still open at the line end `stop`, can start a
/// list. It can after `=` or nothing, and where its line ends in a comma.
fn is_tuple(window: &str, index: usize, stop: Stop) -> bool {
    let lead = window[..index].trim_end_matches(is_separator);
    let code = window[index..stop.comment.unwrap_or(stop.index)].trim_ascii_end();
    lead.is_empty() || lead.ends_with('=') || code.ends_with(',')
}

pub(super) fn closer_of(opener: u8) -> u8 {
    match opener {
        b'[' => b']',
        b'(' => b')',
        _ => b'}',
    }
}

pub(super) fn unclosed(start: Position, closer: u8) -> Error {
    start.error(format_args!("expected a {:?} to close this, found none", char::from(closer)))
}
