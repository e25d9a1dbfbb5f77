//! What the other end of an output can show. This decides for the help, boards and the animation.

use std::env;
use std::io::IsTerminal;

/// Whether `stream` is a terminal that obeys escape codes, as one with `TERM=dumb` does not.
pub fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && anstyle_query::term_supports_color() && turn_on_escapes()
}

/// A Windows console obeys escape codes only once it is told to. Says whether they are on now, as
/// they always are in a terminal that sets `TERM`.
fn turn_on_escapes() -> bool {
    anstyle_query::windows::enable_ansi_colors().unwrap_or(true) || env::var_os("TERM").is_some()
}

/// Whether `stream` gets colours. An empty variable counts as unset.
///
/// | Variable | Effect, from the strongest |
/// |---|---|
/// | `NO_COLOR` | None |
/// | `CLICOLOR_FORCE`, unless it is 0 | Colours, even in a pipe |
/// | `CLICOLOR=0` | None |
pub fn has_colors(stream: &impl IsTerminal) -> bool {
    // The library takes any value as a wish for colours, even 0.
    let is_forced = anstyle_query::clicolor_force()
        && env::var_os("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_declined = anstyle_query::clicolor() == Some(false);
    !anstyle_query::no_color() && (is_forced || (obeys_escapes(stream) && !is_declined))
}
