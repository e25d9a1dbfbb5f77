//! What the examples share: reading their arguments, and writing their output.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::{ExitCode, exit};

/// The argument at `position`, counted from 1, or `default` if there are fewer arguments. Exits
/// with a message unless the argument is a whole number up to [`queens::MAX_SIZE`].
pub fn argument(position: usize, default: usize) -> usize {
    let Some(text) = std::env::args_os().nth(position) else { return default };
    let number = text.to_str().and_then(|text| text.parse().ok());
    number.filter(|&number| number <= queens::MAX_SIZE).unwrap_or_else(|| {
        eprintln!(
            "argument {position} must be a whole number up to {}, not {text:?}",
            queens::MAX_SIZE
        );
        exit(2)
    })
}

/// Lets `print` write to standard output. If the reader leaves, as `head` does, that is no error.
pub fn with_output(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> ExitCode {
    let mut output = BufWriter::new(io::stdout().lock());
    match print(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("cannot write: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
