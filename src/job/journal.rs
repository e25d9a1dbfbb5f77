//! A file of finished work, from which a count resumes.
//!
//! ```text
//! {"queens":"journal","version":1,"problem":"n=20",...}
//! 0-1183,1200-1215 2215340616 6c0f9a41
//! 1184-1199,1216-2415 2057213512 e1b27d03
//! ```
//!
//! Each later line has some steps of the shard, the sum of their values, and a checksum of all
//! lines so far. The file is only ever appended to, so a crash can do no more than tear its last
//! line. The format is in `docs/clusters.md`, and every later release must read it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crc32fast::Hasher;

use super::record::{Record, Subject};
use super::shard::Shard;
use super::steps::Steps;
use crate::Error;

/// How long finished work may wait to be written. Each write also waits for the disk.
const INTERVAL: Duration = Duration::from_secs(1);

/// How much longer than our own header a line may be. Real ones are far shorter.
const MAX_LINE: u64 = 1 << 24;

/// The journal of one shard, locked against other processes.
pub(super) struct Journal {
    path: PathBuf,
    /// Positioned after the last whole line.
    file: File,
    /// Of all lines so far, without their line ends and checksums.
    checksum: Hasher,
    /// The number of steps in the shard.
    total: u64,
    /// What the file held when it was opened.
    done: Steps,
    sum: u128,
}

impl Journal {
    /// Opens or starts the journal at `path`. A file that it refuses is left as it is.
    pub(super) fn open(
        path: PathBuf,
        subject: &Subject,
        shard: Shard,
        total: u64,
    ) -> Result<Self, Error> {
        let file = match lock(&path) {
            Ok(file) => file,
            Err(reason) => return Err(Error::Journal { path, reason: reason.to_string() }),
        };
        let mut journal =
            Self { path, file, checksum: Hasher::new(), total, done: Steps::default(), sum: 0 };
        let header = Record { subject: subject.clone(), shard, count: None };
        match journal.load(&header) {
            Ok(()) => Ok(journal),
            Err(reason) => Err(Error::Journal { path: journal.path, reason: reason.to_string() }),
        }
    }

    /// The steps that it did not hold when it was opened, and the sum of those that it did.
    pub(super) fn unfinished_and_sum(&self) -> (Vec<Range<u64>>, u128) {
        (self.done.gaps(self.total), self.sum)
    }

    /// Runs `count`, and writes down what it passes to its argument, which breaks once writing
    /// has failed. A thread of its own does that, so that no worker waits for the disk.
    pub(super) fn keep(
        mut self,
        count: impl FnOnce(&(dyn Fn(Range<u64>, u128) -> ControlFlow<()> + Sync)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (sender, finished) = mpsc::channel();
        let (counted, written) = thread::scope(|scope| {
            let writer = scope.spawn(|| self.write_all(finished));
            let counted = count(&move |steps, sum| match sender.send((steps, sum)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            (counted, writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let reason = |error| format!("{error}; what it holds is intact, so mend that and resume");
        written.map_err(|error| Error::Journal { path: self.path, reason: reason(error) })?;
        counted
    }

    fn write_all(&mut self, finished: Receiver<(Range<u64>, u128)>) -> io::Result<()> {
        let mut is_counting = true;
        while is_counting {
            // Sleeping through the interval would make the end of the count wait for it.
            let (due, mut steps, mut sum) = (Instant::now() + INTERVAL, Steps::default(), 0);
            while let Some(wait) = due.checked_duration_since(Instant::now()) {
                match finished.recv_timeout(wait) {
                    Ok((batch, value)) => {
                        steps.insert(batch);
                        sum += value;
                    }
                    Err(error) => {
                        is_counting = error == RecvTimeoutError::Timeout;
                        break;
                    }
                }
            }
            if !steps.is_empty() {
                let entry = format!("{steps} {sum}");
                let checksum = self.chain(&entry);
                self.append(&format!("{entry} {checksum}"))?;
            }
        }
        Ok(())
    }

    /// Reads the file, and only then drops a torn last line, or writes the header of a new one.
    fn load(&mut self, expected: &Record) -> io::Result<()> {
        let header = expected.to_string();
        self.chain(&header);
        let mut input = BufReader::new(self.file.try_clone()?);
        let (mut line, mut whole, mut has_header) = (Vec::new(), 0, false);
        for number in 1.. {
            line.clear();
            input.by_ref().take(header.len() as u64 + MAX_LINE).read_until(b'\n', &mut line)?;
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            let is_last = !line.ends_with(b"\n");
            if is_last
                && input.fill_buf()?.is_empty()
                && (line.is_empty() || is_torn(text, has_header, &header))
            {
                break;
            }
            if has_header && !text.is_empty() {
                let advice = "remove it and all later lines to resume from those before it";
                self.load_entry(text).ok_or_else(|| {
                    io::Error::other(format!("line {number} is damaged: {advice}"))
                })?;
            } else if !text.is_empty() {
                check_header(text, expected).map_err(io::Error::other)?;
                has_header = true;
            }
            if is_last {
                return Err(io::Error::other(format!("line {number} has no end")));
            }
            whole += line.len() as u64;
        }
        if whole < self.file.metadata()?.len() {
            self.file.set_len(whole)?;
        }
        self.file.seek(io::SeekFrom::Start(whole))?;
        if has_header { Ok(()) } else { self.append(&header) }
    }

    /// `None` unless the line is intact, and its steps are new.
    fn load_entry(&mut self, line: &str) -> Option<()> {
        let (entry, checksum) = line.rsplit_once(' ')?;
        let (steps, sum) = entry.split_once(' ')?;
        (self.chain(entry) == checksum).then_some(())?;
        for steps in Steps::parse(steps)? {
            (steps.end <= self.total && self.done.insert(steps)).then_some(())?;
        }
        // No board that can be counted comes near 2¹²⁷, and below that later sums cannot overflow.
        self.sum = self.sum.checked_add(sum.parse().ok()?).filter(|&sum| sum < 1 << 127)?;
        Some(())
    }

    /// Adds a line to the checksum, and returns that.
    fn chain(&mut self, text: &str) -> String {
        self.checksum.update(text.as_bytes());
        format!("{:08x}", self.checksum.clone().finalize())
    }

    fn append(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())?;
        self.file.sync_data()
    }
}

/// Opens or makes a file, for this process alone. The lock goes when the process does.
fn lock(path: &Path) -> io::Result<File> {
    // Opening a pipe or a device could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is using it")),
        // Some cluster file systems have no locks. Two writers then break the chain of checksums.
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

/// Whether a last line that has no end is the start of one that we were writing.
fn is_torn(line: &str, is_entry: bool, header: &str) -> bool {
    // A power cut can leave zeros where the rest of the line should be.
    let start = line.trim_end_matches('\0');
    if is_entry {
        start.chars().all(|c| c.is_ascii_hexdigit() || "-, ".contains(c))
    } else {
        !start.is_empty() && header.starts_with(start)
    }
}

fn check_header(line: &str, expected: &Record) -> Result<(), String> {
    let found = match Record::parse(line) {
        Ok(Record { count: Some(_), .. }) => {
            return Err("this is a shard's result, not a journal".to_owned());
        }
        Ok(found) => found,
        Err(reason) if line.contains(r#""journal""#) => {
            return Err(format!("line 1 is unreadable: {reason}"));
        }
        Err(_) => return Err("this file is not a journal".to_owned()),
    };
    let other_shard = || {
        (found.shard != expected.shard)
            .then(|| format!("its shard is {}, not {}", found.shard, expected.shard))
    };
    match found.subject.difference(&expected.subject).or_else(other_shard) {
        Some(difference) => Err(format!("it belongs to another count: {difference}")),
        None => Ok(()),
    }
}
