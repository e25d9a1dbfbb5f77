//! The words, numbers and signs of a list of parameters.

/// How ASP defines a constant. Any other `#` starts a comment.
const CONST: &str = "#const";

/// The rest of a text, as words, runs of dots and single signs. At the end, each token is empty.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    /// This starts with no space and no comment, unless the comment is never closed.
    rest: &'a str,
    /// What follows the last token, spaces included.
    after_last: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: skip_comments(text), after_last: text }
    }

    /// The text from the next token on.
    pub(super) fn rest(self) -> &'a str {
        self.rest
    }

    /// The text that touches the end of the last token.
    pub(super) fn after_last(self) -> &'a str {
        self.after_last
    }

    /// Passes over the first `length` bytes of the [`rest`](Self::rest).
    pub(super) fn skip_bytes(&mut self, length: usize) {
        *self = Self::new(&self.rest[length..]);
    }

    pub(super) fn next(&mut self) -> &'a str {
        let rest = self.rest;
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let after = match rest.chars().next() {
            Some('.') => rest.trim_start_matches('.'),
            Some('#') => &rest[CONST.len()..],
            Some(c) if is_in_word(c) => rest.trim_start_matches(is_in_word),
            sign => &rest[sign.map_or(0, char::len_utf8)..],
        };
        let token = &rest[..rest.len() - after.len()];
        self.skip_bytes(token.len());
        token
    }

    /// Takes `token` if it comes next, and says whether it did.
    pub(super) fn skip(&mut self, token: &str) -> bool {
        let mut after = *self;
        let is_next = after.next().eq_ignore_ascii_case(token);
        if is_next {
            *self = after;
        }
        is_next
    }
}

/// Passes over spaces and comments: `#`, `//`, Essence's `$`, ASP's `%` and `%* … *%`, and code
/// fences too.
fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let is_const = text.split_at_checked(CONST.len()).is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case(CONST) && rest.starts_with([' ', '\t'])
        });
        let is_comment = text.starts_with(['#', '$', '%', '`']) || text.starts_with("//");
        text = match text.strip_prefix("%*").map(|block| block.split_once("*%")) {
            Some(Some((_, after))) => after,
            None if is_comment && !is_const => text.trim_start_matches(|c| c != '\n'),
            _ => return text,
        };
    }
}

pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}
