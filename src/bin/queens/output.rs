//! Standard output, both quick and prompt.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{fmt, thread};

use crate::outcome;

/// The size of the buffer: what a pipe holds.
const CAPACITY: usize = 1 << 16;
/// The longest that a result waits in the buffer.
const PATIENCE: Duration = Duration::from_millis(50);

type Buffer = Mutex<BufWriter<Stdout>>;

/// Buffered standard output. The next result may take a microsecond or an hour, so a background
/// thread flushes the buffer at short intervals.
#[derive(Debug)]
pub struct Output(Arc<Buffer>);

impl Output {
    pub fn new() -> Self {
        let buffer = Arc::new(Mutex::new(BufWriter::with_capacity(CAPACITY, io::stdout())));
        let watched = Arc::downgrade(&buffer);
        if thread::Builder::new().spawn(move || keep_flushing(&watched)).is_err() {
            // With no thread to flush a buffer, each line has to go out at once.
            *lock(&buffer) = BufWriter::with_capacity(0, io::stdout());
        }
        Self(buffer)
    }
}

fn lock(buffer: &Buffer) -> MutexGuard<'_, BufWriter<Stdout>> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Flushes until the output is dropped. A failure ends the program, even in mid-search.
fn keep_flushing(buffer: &Weak<Buffer>) {
    loop {
        thread::sleep(PATIENCE);
        let Some(buffer) = buffer.upgrade() else { return };
        let mut writer = lock(&buffer);
        if let Err(error) = writer.flush() {
            outcome::exit(Err(error.into()));
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        lock(&self.0).write_all(bytes)
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> io::Result<()> {
        lock(&self.0).write_fmt(arguments)
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.0).flush()
    }
}

impl Drop for Output {
    /// Prints the results that came before an error. A failure to print them is ignored, so that
    /// the first error is the one that is reported.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
