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

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crc32fast::Hasher;

use super::file::LockedFile;
use super::record::{Record, trimmed};
use super::shard::Shard;
use super::steps::{Steps, Work};
use super::subject::Subject;
use crate::engine::{Batch, Method};
use crate::error::Error;

/// The least mean time between two entries, each of which waits for the disk.
const INTERVAL: Duration = Duration::from_secs(1);

/// How much unused time is saved up for later entries. With it, slow units that happen to finish
/// together are all written at once.
const BURST: Duration = Duration::from_secs(60);

/// How much longer than our own header a line may be. Real lines are far shorter.
const MAX_LINE: u64 = 1 << 24;

/// How every header starts.
const OPENING: &str = r#"{"queens":"journal""#;

/// The journal of one shard. It must be [loaded](Self::load) before it records anything.
pub(super) struct Journal {
    path: PathBuf,
    file: LockedFile,
    checksum: Checksum,
    /// The work for the next entry.
    unwritten: Work,
    /// When the next entry may be written.
    due: Instant,
    /// Why an entry could not be written. No further entry is tried.
    failure: Option<io::Error>,
}

/// Why a file cannot serve as the journal of a count.
enum Refusal {
    System(io::Error),
    Content(String),
}

/// What a journal's file holds.
#[derive(Default)]
struct Contents {
    has_header: bool,
    done: Work,
    /// The number of bytes in whole lines. Any others are a torn last line.
    intact_length: u64,
}

impl Journal {
    /// Opens or makes the file at `path`.
    pub(super) fn open(path: PathBuf) -> Result<Self, Error> {
        let file = LockedFile::open(&path).map_err(|error| Refusal::System(error).at(&path))?;
        Ok(Self {
            path,
            file,
            checksum: Checksum::default(),
            unwritten: Work::default(),
            due: Instant::now() + INTERVAL,
            failure: None,
        })
    }

    /// The method that the header names, if there is a whole header.
    pub(super) fn method(&self) -> Option<Method> {
        // The only problems with a choice of methods are small, and so are their headers.
        let mut lines = self.file.reader().ok()?.take(MAX_LINE).lines().map_while(Result::ok);
        let header = lines.find(|line| !trimmed(line).is_empty())?;
        Record::parse(trimmed(&header)).ok()?.subject.method()
    }

    /// Reads the file as the journal of a shard of `steps` steps, and returns the work that it
    /// holds. A file that is refused is left as it is.
    pub(super) fn load(
        &mut self,
        subject: &Subject,
        shard: Shard,
        steps: u64,
    ) -> Result<Work, Error> {
        let header = Record { subject: subject.clone(), shard, count: None };
        let contents = self.read(&header, steps).map_err(|refusal| refusal.at(&self.path))?;
        let is_finished = contents.has_header && contents.done.steps.len() == steps;
        // A finished journal is not written to, and so may be read-only.
        if !is_finished {
            self.prepare(&contents, &header)
                .map_err(|error| Refusal::System(error).at(&self.path))?;
        }
        Ok(contents.done)
    }

    /// Takes finished work, and breaks off if the file can take no more.
    pub(super) fn record(&mut self, batch: &Batch) -> ControlFlow<()> {
        self.unwritten.steps.insert(batch.steps.clone());
        self.unwritten.sum += batch.sum;
        if let Some(overdue) = Instant::now().checked_duration_since(self.due) {
            self.write_entry();
            self.due += overdue.saturating_sub(BURST) + INTERVAL;
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes the last entry.
    ///
    /// # Errors
    /// If this or an earlier entry could not be written.
    pub(super) fn close(mut self) -> Result<(), Error> {
        self.write_entry();
        let Some(error) = self.failure else { return Ok(()) };
        let reason = format!("{error}; what it holds is intact, so mend that and resume");
        Err(Error::Journal { path: self.path, reason, source: Some(error) })
    }

    fn write_entry(&mut self) {
        let Work { steps, sum } = std::mem::take(&mut self.unwritten);
        if !steps.is_empty() && self.failure.is_none() {
            let entry = format!("{steps} {sum}");
            let checksum = self.checksum.add(&entry);
            self.failure = self.file.append(&format!("{entry} {checksum}")).err();
        }
    }

    /// Drops a torn last line, and gives a new file its header.
    fn prepare(&mut self, contents: &Contents, header: &Record) -> io::Result<()> {
        self.file.cut_at(contents.intact_length)?;
        if !contents.has_header {
            self.file.append(&header.to_string())?;
            LockedFile::sync_folder_of(&self.path);
        }
        Ok(())
    }

    /// Checks every line of the file, and changes none.
    fn read(&mut self, expected: &Record, steps: u64) -> Result<Contents, Refusal> {
        let header = expected.to_string();
        self.checksum.add(&header);
        let mut input = self.file.reader()?;
        let mut contents = Contents::default();
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            input.by_ref().take(header.len() as u64 + MAX_LINE).read_until(b'\n', &mut line)?;
            let text = String::from_utf8_lossy(&line);
            let text = trimmed(&text);
            let has_end = line.ends_with(b"\n");
            let is_last = !has_end && input.fill_buf()?.is_empty();
            if is_last && (line.is_empty() || is_torn(text, contents.has_header, &header)) {
                break;
            }

            if text.is_empty() {
                // A blank line is passed over.
            } else if !contents.has_header {
                check_header(text, expected).map_err(Refusal::Content)?;
                contents.has_header = true;
            } else if add_entry(text, steps, &mut self.checksum, &mut contents.done).is_none() {
                let advice = "remove it and all later lines to resume from those before it";
                return Err(Refusal::Content(format!("line {number} is damaged: {advice}")));
            }
            if !has_end {
                return Err(Refusal::Content(format!("line {number} has no end")));
            }
            contents.intact_length += line.len() as u64;
        }
        Ok(contents)
    }
}

impl Refusal {
    fn at(self, path: &Path) -> Error {
        let path = path.to_owned();
        match self {
            Self::System(error) => {
                Error::Journal { path, reason: error.to_string(), source: Some(error) }
            }
            Self::Content(reason) => Error::Journal { path, reason, source: None },
        }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

/// The checksum of all lines so far, without their line ends and their own checksums.
#[derive(Default)]
struct Checksum(Hasher);

impl Checksum {
    /// Adds a line, and returns the new checksum as an entry has it.
    fn add(&mut self, line: &str) -> String {
        self.0.update(line.as_bytes());
        format!("{:08x}", self.0.clone().finalize())
    }
}

/// Adds the entry on `line` to `done`. `None` unless the line is intact, and its steps are new and
/// among the shard's `steps`.
fn add_entry(line: &str, steps: u64, checksum: &mut Checksum, done: &mut Work) -> Option<()> {
    let (entry, stated_checksum) = line.rsplit_once(' ')?;
    let (runs, sum) = entry.split_once(' ')?;
    if checksum.add(entry) != stated_checksum {
        return None;
    }
    for run in Steps::parse(runs)? {
        if run.end > steps || !done.steps.insert(run) {
            return None;
        }
    }
    // No board that can be counted comes near 2¹²⁷, and below that later sums cannot overflow.
    done.sum = done.sum.checked_add(sum.parse().ok()?).filter(|&sum| sum < 1 << 127)?;
    Some(())
}

/// Whether a last line that has no end is the start of a line that a count was writing.
fn is_torn(line: &str, is_entry: bool, header: &str) -> bool {
    // A power cut can leave zeros where the line, or the rest of it, should be.
    let start = line.trim_end_matches('\0');
    if is_entry {
        return start.chars().all(|c| c.is_ascii_hexdigit() || "-, ".contains(c));
    }
    if start.is_empty() {
        return line.len() >= OPENING.len();
    }
    // That count may have had another method, so its header is known only up to the division.
    let known = header.split_inclusive(r#""division":"#).next().unwrap_or(header);
    let goes_on_past_the_header = start.trim_end_matches('}').contains('}');
    known.starts_with(start) || start.starts_with(known) && !goes_on_past_the_header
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
