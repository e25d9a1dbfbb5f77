//! One part of a count, and its result.

use std::fmt;
use std::str::FromStr;

use super::record::Record;
use super::subject::Subject;
use crate::error::Error;

/// More shards than any count has units.
const MAX_SHARDS: u64 = 1_000_000_000;

/// Part I of a count in K parts, with I from 0 to K − 1. It reads and displays as `I/K`.
///
/// ```
/// use queens::Shard;
///
/// assert_eq!("3/16".parse::<Shard>()?, Shard::new(3, 16)?);
/// assert!(Shard::new(16, 16).is_err());
/// # Ok::<(), queens::Error>(())
/// ```
///
/// It holds every K-th unit of work, so the shards of a large count take about equally long.
/// If there are more shards than units, the rest are empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u64,
    shards: u64,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, shards: 1 };

    /// Part `index` of `shards`.
    ///
    /// # Errors
    /// If `index` is not below `shards`, or that is past 10⁹.
    pub fn new(index: u64, shards: u64) -> Result<Self, Error> {
        if index >= shards || shards > MAX_SHARDS {
            return Err(Error::NoSuchShard { index, shards, limit: MAX_SHARDS });
        }
        Ok(Self { index, shards })
    }

    /// I: which part this is.
    pub fn index(self) -> u64 {
        self.index
    }

    /// K: how many parts there are.
    pub fn shards(self) -> u64 {
        self.shards
    }

    /// How many of a count's `units` this shard holds.
    pub(super) fn units_among(self, units: u64) -> u64 {
        units.saturating_sub(self.index).div_ceil(self.shards)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse().ok();
        let numbers =
            text.split_once('/').and_then(|(index, shards)| number(index).zip(number(shards)));
        let expected = "a shard as I/K, such as 0/16";
        let (index, shards) =
            numbers.ok_or_else(|| Error::UnknownName { name: text.to_owned(), expected })?;
        Self::new(index, shards)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.shards)
    }
}

/// The result of [`Counter::run_shard`](crate::Counter::run_shard).
///
/// It displays as one line of JSON that describes itself and has a checksum, and parses from
/// that. Every later release will read the line.
///
/// ```
/// use queens::{Counter, Problem, Shard, ShardCount};
///
/// let part = Counter::new(&Problem::new(14)?).run_shard(Shard::new(0, 2)?)?;
/// let line = part.to_string();
/// assert!(line.starts_with(r#"{"queens":"shard","version":1,"problem":"n=14","#));
/// assert_eq!(line.parse::<ShardCount>()?, part);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardCount {
    pub(super) subject: Subject,
    pub(super) shard: Shard,
    pub(super) count: u128,
}

impl ShardCount {
    /// Which shard was counted.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// What it adds to the total: solutions, or eighths of a class in a fundamental count.
    pub fn count(&self) -> u128 {
        self.count
    }

    /// The error is the reason alone, for the caller to place.
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let expected = "expected a shard's line, but";
        match Record::parse(line.trim()).map_err(|reason| format!("{expected} {reason}"))? {
            Record { subject, shard, count: Some(count) } => Ok(Self { subject, shard, count }),
            _ => {
                Err(format!("{expected} this is a journal: run its count again to get its result"))
            }
        }
    }
}

impl FromStr for ShardCount {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        Self::parse(line).map_err(|reason| Error::Unreadable { line: 1, column: 1, reason })
    }
}

impl fmt::Display for ShardCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Record { subject: self.subject.clone(), shard: self.shard, count: Some(self.count) }.fmt(f)
    }
}
