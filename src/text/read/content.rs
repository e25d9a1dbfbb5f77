//! What a text is read as, and what must not be passed over for that reason.

use super::padding::Remark;
use super::position::{Fault, Parsed};

pub(super) const SQUARE_IN_TITLE: &str = "a square here is either a constraint or part of a title, so draw or list it, or put # before a remark";
const FIELD_OF_PROBLEM: &str = "expected a board, found the constraints of a problem in JSON, so read this as a problem file, or leave them out";

/// The lists of a problem in JSON that hold no queens. A problem is always written with both.
const CONSTRAINT_FIELDS: [&str; 2] = [r#""blocked""#, r#""excluded""#];

/// What a text is read as. In a problem, `#` is a square whatever the other rows hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Boards,
    Problem,
}

impl Content {
    /// Whether passing over `remark` could lose a constraint.
    pub(super) fn needs(self, remark: &Remark) -> bool {
        self == Self::Problem && remark.names_square()
    }
}

/// Refuses the text that leads up to a bracket, if it is a field of a problem in JSON. The given
/// queens of that problem would otherwise pass for a smaller board, and its blocked squares for queens.
pub(super) fn check_field(lead: &str) -> Parsed<'_, ()> {
    let key = lead.trim_end_matches([' ', ':']);
    match CONSTRAINT_FIELDS.iter().find_map(|field| key.strip_suffix(field)) {
        Some(before) => Err(Fault::new(&key[before.len()..], FIELD_OF_PROBLEM)),
        None => Ok(()),
    }
}
