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
//! line. The format is in `docs/stored-counts.md`, and every later release must read it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crc32fast::Hasher;

use super::method::Stored;
use super::record::{Record, Subject};
use super::shard::Shard;
use super::steps::Steps;
use crate::error::Error;

/// The least mean time between two entries, each of which waits for the disk. Up to `BURST` of
/// unused time is saved, so that units which are slower than that are written at once.
const INTERVAL: Duration = Duration::from_secs(1);
const BURST: Duration = Duration::from_secs(60);

/// How much longer than our own header a line may be. Real ones are far shorter.
const MAX_LINE: u64 = 1 << 24;

/// How every header starts.
const OPENING: &str = r#"{"queens":"journal""#;

/// The journal of one shard, locked against other processes.
pub(super) struct Journal {
    path: PathBuf,
    /// Once it is loaded, positioned after the last whole line.
    file: File,
    /// Why it cannot be written to.
    failure: Option<io::Error>,
    /// Of all lines so far, without their line ends and checksums.
    checksum: Hasher,
    /// The number of steps in the shard.
    total: u64,
    /// What the file held when it was loaded.
    done: Steps,
    sum: u128,
    /// The work for the next entry, and when that is due.
    unwritten: (Steps, u128),
    due: Instant,
}

impl Journal {
    /// Opens or makes the file at `path`.
    pub(super) fn open(path: PathBuf) -> Result<Self, Error> {
        let (file, failure) = lock(&path).map_err(|reason| refusal(&path, reason))?;
        let (checksum, done, unwritten) = Default::default();
        let due = Instant::now() + INTERVAL;
        Ok(Self { path, file, failure, checksum, total: 0, done, sum: 0, unwritten, due })
    }

    /// The division that its header names, if it has one.
    pub(super) fn division(&self) -> Option<Stored> {
        // The only problems with a choice of divisions are small, and so are their headers.
        let mut lines = BufReader::new((&self.file).take(MAX_LINE)).lines().map_while(Result::ok);
        let header = lines.find(|line| !trimmed(line).is_empty())?;
        Record::parse(trimmed(&header)).ok()?.subject.division()
    }

    /// Reads it as the journal of a shard of `total` steps. A file that it refuses is left as it is.
    pub(super) fn load(
        &mut self,
        subject: &Subject,
        shard: Shard,
        total: u64,
    ) -> Result<(), Error> {
        self.total = total;
        let header = Record { subject: subject.clone(), shard, count: None };
        self.read(&header).map_err(|reason| refusal(&self.path, reason))
    }

    /// The steps that it did not hold when it was loaded, and the sum of those that it did.
    pub(super) fn unfinished_and_sum(&self) -> (Vec<Range<u64>>, u128) {
        (self.done.gaps(self.total), self.sum)
    }

    /// Takes finished work, and says whether it can take more.
    pub(super) fn record(&mut self, steps: Range<u64>, sum: u128) -> bool {
        self.unwritten.0.insert(steps);
        self.unwritten.1 += sum;
        if let Some(overdue) = Instant::now().checked_duration_since(self.due) {
            self.write_entry();
            self.due += overdue.saturating_sub(BURST) + INTERVAL;
        }
        self.failure.is_none()
    }

    /// Writes the last entry, and says whether all were written.
    pub(super) fn close(mut self) -> Result<(), Error> {
        self.write_entry();
        let Some(failure) = self.failure else { return Ok(()) };
        Err(refusal(
            &self.path,
            format!("{failure}; what it holds is intact, so mend that and resume"),
        ))
    }

    fn write_entry(&mut self) {
        let (steps, sum) = std::mem::take(&mut self.unwritten);
        if !steps.is_empty() && self.failure.is_none() {
            let entry = format!("{steps} {sum}");
            let checksum = self.chain(&entry);
            self.failure = self.append(&format!("{entry} {checksum}")).err();
        }
    }

    /// Reads the file, and only then drops a torn last line, or writes the header of a new one.
    fn read(&mut self, expected: &Record) -> io::Result<()> {
        let header = expected.to_string();
        self.chain(&header);
        self.file.rewind()?;
        let mut input = BufReader::new(self.file.try_clone()?);
        let (mut line, mut whole, mut has_header) = (Vec::new(), 0, false);
        for number in 1.. {
            line.clear();
            input.by_ref().take(header.len() as u64 + MAX_LINE).read_until(b'\n', &mut line)?;
            let text = String::from_utf8_lossy(&line);
            let text = trimmed(&text);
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
        if let Some(read_only) = self.failure.take() {
            let is_finished = has_header && self.done.gaps(self.total).is_empty();
            return if is_finished { Ok(()) } else { Err(read_only) };
        }
        if whole < self.file.metadata()?.len() {
            self.file.set_len(whole)?;
        }
        self.file.seek(io::SeekFrom::Start(whole))?;
        if !has_header {
            self.append(&header)?;
            // The file's name is safe from a power cut only now. Not every system can do this.
            let folder =
                self.path.canonicalize().ok().and_then(|path| File::open(path.parent()?).ok());
            folder.map(|folder| folder.sync_all());
        }
        Ok(())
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

fn refusal(path: &Path, reason: impl ToString) -> Error {
    Error::Journal { path: path.to_owned(), reason: reason.to_string() }
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}

/// Opens or makes a file that no other process may write to. The lock goes when the process does.
/// If the file can only be read, it also says why.
fn lock(path: &Path) -> io::Result<(File, Option<io::Error>)> {
    // Opening a pipe or a device could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let writable = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let (file, read_only) = match writable {
        Ok(file) => (file, None),
        Err(error) => match File::open(path) {
            Ok(file) => (file, Some(error)),
            Err(_) => return Err(error),
        },
    };
    match if read_only.is_some() { file.try_lock_shared() } else { file.try_lock() } {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is using it")),
        // Some cluster file systems have no locks, and each says so in its own way. Two writers
        // then break the chain of checksums.
        Ok(()) | Err(TryLockError::Error(_)) => Ok((file, read_only)),
    }
}

/// Whether a last line that has no end is the start of one that we were writing.
fn is_torn(line: &str, is_entry: bool, header: &str) -> bool {
    // A power cut can leave zeros where the line, or the rest of it, should be.
    let start = line.trim_end_matches('\0');
    if is_entry {
        return start.chars().all(|c| c.is_ascii_hexdigit() || "-, ".contains(c));
    }
    // Whoever was writing it may have chosen another division.
    let subject = header.split_inclusive(r#""division":"#).next().unwrap_or(header);
    match start {
        "" => line.len() >= OPENING.len(),
        _ => {
            subject.starts_with(start)
                || start.starts_with(subject) && !start.trim_end_matches('}').contains('}')
        }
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
