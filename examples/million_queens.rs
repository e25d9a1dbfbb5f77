//! Places a million queens, checks them, and prints each one's column on a line of its own.
//!
//! ```text
//! cargo run --release --example million_queens | head
//! ```

use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Instant;

use queens::{AnyOrder, SolutionsExt};

fn main() -> io::Result<()> {
    let start = Instant::now();
    let board = AnyOrder::new(1_000_000).boards().next().expect("every n past 3 has a solution");
    eprintln!("Placed and checked a million queens in {:.0?}.", start.elapsed());

    match print(board.columns()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn print(columns: &[usize]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for column in columns {
        writeln!(output, "{column}")?;
    }
    output.flush()
}
