//! The words, numbers and signs of a list of parameters.

use crate::text::read::position::{Fault, Parsed};

/// What makes the rest of a line mean nothing: comments, code fences, rules and Essence's version.
const COMMENTS: [&str; 8] = ["#", "//", "$", "%", "`", "---", "===", "language essence"];

/// The rest of a text, as words, runs of dots and single signs. At the end, each token is empty.
/// It starts with no space and no comment, unless the comment is never closed.
#[derive(Clone, Copy, Default)]
pub(super) struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(skip_comments(text))
    }

    pub fn rest(self) -> &'a str {
        self.0
    }

    pub fn next(&mut self) -> &'a str {
        let rest = self.0;
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let after = match rest.chars().next() {
            Some('.') => rest.trim_start_matches('.'),
            Some('#') => &rest["#const".len()..],
            Some(c) if is_in_word(c) => rest.trim_start_matches(is_in_word),
            sign => &rest[sign.map_or(0, char::len_utf8)..],
        };
        *self = Self::new(after);
        &rest[..rest.len() - after.len()]
    }

    /// Takes `sign`, which must come next. Essence may spell `=` as `be`.
    pub fn expect(&mut self, sign: &str) -> Parsed<'a, ()> {
        let found = self.next();
        if found == sign || (sign == "=" && is_one_of(found, &["be"])) {
            return Ok(());
        }
        Err(Fault::expected(format!("{sign:?}"), found))
    }

    /// Takes `token` if it comes next, and says whether it did.
    pub fn skip(&mut self, token: &str) -> bool {
        let mut after = *self;
        let is_next = after.next().eq_ignore_ascii_case(token);
        if is_next {
            *self = after;
        }
        is_next
    }
}

/// Passes over spaces, block comments and the [`COMMENTS`].
fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let starts = |sign: &str| text.get(..sign.len()).is_some_and(|it| is_one_of(it, &[sign]));
        let is_comment = COMMENTS.into_iter().any(starts) && !starts("#const ");
        text = match text.strip_prefix("%*").map(after_block_comment) {
            Some(Some(after)) => after,
            None if is_comment => text.trim_start_matches(|c| c != '\n'),
            _ => return text,
        };
    }
}

/// What follows the block comment that `text` is within, if that is closed. Such comments nest.
fn after_block_comment(mut text: &str) -> Option<&str> {
    let mut depth = 1_usize;
    while depth > 0 {
        let is_mark = |pair: &[u8]| pair == b"%*" || pair == b"*%";
        let index = text.as_bytes().windows(2).position(is_mark)?;
        depth = if text[index..].starts_with('%') { depth + 1 } else { depth - 1 };
        text = &text[index + 2..];
    }
    Some(text)
}

pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}
