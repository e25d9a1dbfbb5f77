//! Adding up shards.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::record::trimmed;
use super::shard::ShardCount;
use crate::error::Error;

/// The longest line that is read. The constraints of a million queens take a twentieth of it.
const MAX_LINE: u64 = 1 << 29;

/// Adds up the shards of one count, and refuses to give a total that could be wrong.
///
/// ```
/// use queens::{Counter, Merger, Problem, Shard};
///
/// let problem = Problem::new(14)?;
/// let mut merger = Merger::new();
/// for index in 0..3 {
///     assert!(merger.total().is_err());
///     // Each of these can run on a machine of its own, and send its result as a line of text.
///     let line = Counter::new(&problem).run_shard(Shard::new(index, 3)?)?.to_string();
///     merger.add(line.parse()?)?;
/// }
/// assert_eq!(merger.total()?, 365_596);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Merger {
    /// The shard that was added first. All others must be of the same count.
    first: Option<ShardCount>,
    /// The count of each shard, by its index.
    counts: BTreeMap<u64, u128>,
}

impl Merger {
    /// A merger that has no shards yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shard. Adding the same one again changes nothing, since schedulers run tasks twice.
    ///
    /// # Errors
    /// If it belongs to another count than the first shard did, or was added before with another
    /// result. The merger is then unchanged.
    pub fn add(&mut self, part: ShardCount) -> Result<(), Error> {
        self.add_from("", part)
    }

    /// [`Self::add`], with the shard's `place` at the start of any error.
    fn add_from(&mut self, place: impl Display, part: ShardCount) -> Result<(), Error> {
        let first = self.first.get_or_insert_with(|| part.clone());
        let ShardCount { subject, shard, count } = part;
        let shards = first.shard.shards();
        let other_split =
            || (shard.shards() != shards).then(|| format!("that has {shards} shards"));
        if let Some(difference) = subject.difference(&first.subject).or_else(other_split) {
            return Err(Error::ShardsDisagree {
                reason: format!(
                    "{place}shard {shard} is not of the same count as the first: {difference}"
                ),
                methods: first.subject.differing_methods(&subject),
            });
        }
        let earlier = *self.counts.entry(shard.index()).or_insert(count);
        if earlier != count {
            let reason =
                format!("{place}shard {shard} has two different counts: {earlier} and {count}");
            return Err(Error::ShardsDisagree { reason, methods: None });
        }
        Ok(())
    }

    /// Adds the shard on each line of a text. Blank lines are passed over, and so are those that
    /// start with `#`, `//` or `warning:`, since a scheduler's log has the command's warnings too.
    ///
    /// # Errors
    /// If reading fails, or a line is not a shard's, has been altered, or cannot be added. The
    /// error names the line, and those before it have been added.
    pub fn read(&mut self, input: impl Read) -> Result<(), Error> {
        // The decoder reads once more after the end, for which a terminal would want a second
        // Ctrl-D. A chain does not return to a reader that has ended.
        let mut input = BufReader::new(DecodeReaderBytes::new(input.chain(io::empty())));
        let mut bytes = Vec::new();
        let mut line = 0;
        while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? > 0 {
            if bytes.len() as u64 == MAX_LINE {
                let reason = format!("this runs on past the limit of {MAX_LINE} bytes");
                return Err(Error::Unreadable { line: line + 1, column: 1, reason });
            }
            // A carriage return alone ends a line too.
            for text in String::from_utf8_lossy(&bytes).trim_end().split('\r') {
                line += 1;
                self.add_line(line, trimmed(text))?;
            }
            bytes.clear();
        }
        Ok(())
    }

    /// Adds the shard in `text`, which is the `line` with this number, unless it is passed over.
    fn add_line(&mut self, line: u64, text: &str) -> Result<(), Error> {
        if text.is_empty() || ["#", "//", "warning:"].iter().any(|mark| text.starts_with(mark)) {
            return Ok(());
        }
        let unreadable = |reason| Error::Unreadable { line, column: 1, reason };
        let part = ShardCount::parse(text).map_err(unreadable)?;
        self.add_from(format_args!("line {line}, column 1: "), part)
    }

    /// The number of solutions, or of classes if the shards are of a fundamental count.
    ///
    /// # Errors
    /// If there are no shards, or some are missing. The error lists the missing shards.
    pub fn total(&self) -> Result<u128, Error> {
        let first = self.first.as_ref().ok_or(Error::NoShards)?;
        let shards = first.shard.shards();
        let mut missing = Vec::new();
        let mut expected = 0;
        for index in self.counts.keys().copied().chain([shards]) {
            if expected < index {
                missing.push(expected..=index - 1);
            }
            expected = index + 1;
        }
        if !missing.is_empty() {
            return Err(Error::MissingShards { missing, shards });
        }
        match self.counts.values().try_fold(0_u128, |sum, &count| sum.checked_add(count)) {
            Some(sum) => first.subject.total(sum),
            None => {
                let reason = "the shards add up to more than any count can be".to_owned();
                Err(Error::ShardsDisagree { reason, methods: None })
            }
        }
    }
}
