//! A bracket that holds other brackets, or lines of text.

use super::position::Position;
use crate::error::Error;

const NO_PAIR_IN_LIST: &str =
    "expected a row and a column here, as in the rest of this list, or put # before a remark";

/// Such a bracket, while it is open.
#[derive(Debug)]
pub(super) struct Outer {
    pub(super) closer: u8,
    pub(super) start: Position,
    /// How many lists and outer brackets it has held so far.
    pub(super) lists: usize,
    /// Whether words lead up to this bracket, or to one around it.
    pub(super) is_named: bool,
    has_pair: bool,
    /// The first item that was passed over.
    remark: Option<Position>,
}

impl Outer {
    pub(super) fn new(closer: u8, start: Position, is_named: bool) -> Self {
        Self { closer, start, lists: 0, is_named, has_pair: false, remark: None }
    }

    /// Whether this has fields, and not items.
    pub(super) fn is_object(&self) -> bool {
        self.closer == b'}'
    }

    pub(super) fn add_pair(&mut self) -> Result<(), Error> {
        self.has_pair = true;
        self.check_items()
    }

    pub(super) fn add_remark(&mut self, start: Position) -> Result<(), Error> {
        self.remark.get_or_insert(start);
        self.check_items()
    }

    /// A list of pairs holds nothing else. Only their number tells the size of the board, so
    /// without an item such as `None` the others could pass for a smaller one.
    fn check_items(&self) -> Result<(), Error> {
        match self.remark {
            Some(start) if self.has_pair && !self.is_object() => Err(start.error(NO_PAIR_IN_LIST)),
            _ => Ok(()),
        }
    }
}

/// Whether the padding in the first `length` bytes of the `window` holds an item of its list. What
/// stands between the last comma and an opening bracket only names that bracket.
pub(super) fn holds_item(window: &str, length: usize) -> bool {
    let (mut items, after) = window.split_at(length);
    if after.starts_with(['[', '(', '{']) {
        items = items.trim_end_matches(|c| c != ',');
    }
    items.contains(char::is_alphanumeric)
}
