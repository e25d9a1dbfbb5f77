//! Adding up shards.

use std::collections::BTreeMap;
use std::io::Read;

use super::record::{MAX_LINE, Subject};
use super::shard::ShardCount;
use crate::error::Error;
use crate::text::PlainLines;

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
    /// What the first shard was part of, and the number of shards that it named.
    whole: Option<(Subject, u64)>,
    /// By the index of the shard.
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
        let ShardCount { subject, shard, count } = part;
        let (first, shards) = self.whole.get_or_insert_with(|| (subject.clone(), shard.shards()));
        let other_split =
            || (shard.shards() != *shards).then(|| format!("that has {shards} shards"));
        if let Some(difference) = subject.difference(first).or_else(other_split) {
            let reason =
                format!("shard {shard} is not of the same count as the first: {difference}");
            return Err(Error::ShardsDisagree { reason });
        }
        let earlier = *self.counts.entry(shard.index()).or_insert(count);
        if earlier != count {
            let reason = format!("shard {shard} has two different counts: {earlier} and {count}");
            return Err(Error::ShardsDisagree { reason });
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
        let mut lines = PlainLines::new(input, MAX_LINE);
        while let Some((line, text)) = lines.next()? {
            let text = text.trim();
            if text.is_empty() || ["#", "//", "warning:"].iter().any(|mark| text.starts_with(mark))
            {
                continue;
            }
            ShardCount::parse(text)
                .and_then(|part| self.add(part).map_err(|error| error.to_string()))
                .map_err(|reason| Error::Unreadable { line, column: 1, reason })?;
        }
        Ok(())
    }

    /// The number of solutions, or of classes if the shards are of a fundamental count.
    ///
    /// # Errors
    /// If there are no shards, or some are missing. The error lists those.
    pub fn total(&self) -> Result<u128, Error> {
        let (subject, shards) = self.whole.as_ref().ok_or(Error::NoShards)?;
        let (mut missing, mut next) = (Vec::new(), 0);
        for &index in self.counts.keys().chain([shards]) {
            if next < index {
                missing.push(next..=index - 1);
            }
            next = index + 1;
        }
        if !missing.is_empty() {
            return Err(Error::MissingShards { missing, shards: *shards });
        }
        let sum = self.counts.values().try_fold(0_u128, |sum, &count| sum.checked_add(count));
        let reason = "the shards add up to more than any count can be".to_owned();
        subject.total(sum.ok_or(Error::ShardsDisagree { reason })?)
    }
}
