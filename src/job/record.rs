//! The line of JSON that describes a shard's count, or heads a journal.
//!
//! Its format is in `docs/stored-counts.md`. Every later release must read it.

use std::fmt;

use super::json::{self, Field, Object};
use super::shard::Shard;
use super::subject::{CLASSES, SOLUTIONS, Subject, excerpt};

const VERSION: u64 = 1;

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
        let fields = record.fields();
        let has_further_keys = object.len() > fields.len() + 1;
        if has_further_keys || string("crc32")? != checksum(&fields) {
            return Err("its checksum does not match, so it has been altered".to_owned());
        }
        Ok(record)
    }

    /// All fields but the checksum, in the order in which they are written.
    fn fields(&self) -> Vec<Field<'_>> {
        let mut fields = vec![
            ("queens", json::string(if self.count.is_some() { "shard" } else { "journal" })),
            ("version", json::number(VERSION)),
            ("problem", json::string(&self.subject.problem)),
            ("counts", json::string(self.subject.counts)),
            ("division", json::string(&self.subject.division)),
            ("shard", json::number(self.shard.index())),
            ("shards", json::number(self.shard.shards())),
        ];
        // The count is a string, because many JSON tools round numbers past 2⁵³.
        fields.extend(self.count.map(|count| ("count", json::string(count.to_string()))));
        fields
    }
}

/// A line without its outer spaces, and without the byte order mark of a file that began there.
pub(super) fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}

/// The CRC-32 of the object with these fields, up to its closing brace.
fn checksum(fields: &[Field<'_>]) -> String {
    let object = json::write(fields);
    let unclosed = &object[..object.len() - 1];
    format!("{:08x}", crc32fast::hash(unclosed.as_bytes()))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.fields();
        fields.push(("crc32", json::string(checksum(&fields))));
        f.write_str(&json::write(&fields))
    }
}
