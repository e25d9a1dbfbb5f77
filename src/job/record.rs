//! The line of JSON that describes a shard's count, or heads a journal.
//!
//! Its format is in `docs/stored-counts.md`. Every later release must read it.

use std::fmt;

use super::json::Object;
use super::shard::Shard;
use super::subject::{CLASSES, SOLUTIONS, Subject, excerpt};

const VERSION: u64 = 1;

/// The keys of a line, apart from a count.
const KEYS: usize = 8;

/// A shard's line if it has a count, and the first line of a journal if not.
#[derive(Debug)]
pub(super) struct Record {
    pub(super) subject: Subject,
    pub(super) shard: Shard,
    pub(super) count: Option<u128>,
}

impl Record {
    /// Reads a line, whatever its spacing and the order of its keys. The error says what is wrong.
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let Some(object) = Object::read(line) else {
            return Err(format!(
                "{:?} is not a whole JSON object of strings and numbers",
                excerpt(line, 0)
            ));
        };
        let invalid = |key| format!("{key:?} is missing or invalid");
        let string = |key| object.string(key).ok_or_else(|| invalid(key));
        let number = |key| object.number(key).ok_or_else(|| invalid(key));

        let has_count = match string("queens")? {
            "shard" => true,
            "journal" => false,
            _ => return Err(invalid("queens")),
        };
        let version = number("version")?;
        if version != VERSION {
            return Err(format!(
                "its format version is {version}, and this release reads {VERSION}"
            ));
        }
        let counts = match string("counts")? {
            SOLUTIONS => SOLUTIONS,
            CLASSES => CLASSES,
            _ => return Err(invalid("counts")),
        };
        let problem = string("problem")?.to_owned();
        let division = string("division")?.to_owned();
        let shard =
            Shard::new(number("shard")?, number("shards")?).map_err(|error| error.to_string())?;
        let count = match has_count {
            true => Some(string("count")?.parse().map_err(|_| invalid("count"))?),
            false => None,
        };

        let record = Self { subject: Subject { problem, counts, division }, shard, count };
        let has_further_keys = object.len() > KEYS + usize::from(has_count);
        if has_further_keys || string("crc32")? != checksum(&record.opening()) {
            return Err("its checksum does not match, so it has been altered".to_owned());
        }
        Ok(record)
    }

    /// The line up to its checksum.
    fn opening(&self) -> String {
        let Subject { problem, counts, division } = &self.subject;
        let (shard, shards) = (self.shard.index(), self.shard.shards());
        let (kind, count) = match self.count {
            // The count is a string, because many JSON tools round numbers past 2⁵³.
            Some(count) => ("shard", format!(r#","count":"{count}""#)),
            None => ("journal", String::new()),
        };
        let subject =
            format!(r#""problem":"{problem}","counts":"{counts}","division":"{division}""#);
        format!(
            r#"{{"queens":"{kind}","version":{VERSION},{subject},"shard":{shard},"shards":{shards}{count}"#
        )
    }
}

/// A line without its outer spaces, and without the byte order mark of a file that began there.
pub(super) fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}

fn checksum(opening: &str) -> String {
    format!("{:08x}", crc32fast::hash(opening.as_bytes()))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opening = self.opening();
        write!(f, r#"{opening},"crc32":"{}"}}"#, checksum(&opening))
    }
}
