//! The line of JSON that describes a shard's count, or heads a journal.
//!
//! Its format is in `docs/stored-counts.md`. Every later release must read it.

use std::fmt::{self, Write};

use jzon::JsonValue;

use super::Shard;
use super::method::Stored;
use crate::board::Diagonal;
use crate::engine::CLASS_WEIGHT;
use crate::error::Error;
use crate::problem::Problem;

const VERSION: u64 = 1;

/// The longest line that is read. The constraints of a million queens take a twentieth of it.
pub(super) const MAX_LINE: usize = 1 << 29;

const SOLUTIONS: &str = "solutions";
const CLASSES: &str = "eighths of classes";

/// What is counted, and how the work is divided. Sums can be added only if this is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    /// The size and each constraint, in a fixed order.
    problem: String,
    /// [`SOLUTIONS`] or [`CLASSES`].
    counts: &'static str,
    /// The method and the number of units.
    division: String,
}

impl Subject {
    pub(super) fn new(problem: &Problem, fundamental: bool, division: Stored, units: u64) -> Self {
        let queens = problem.queens().map(|at| format!(" queen={},{}", at.row, at.column));
        let blocked = problem.blocked().map(|at| format!(" block={},{}", at.row, at.column));
        let excluded = problem.excluded().map(|diagonal| match diagonal {
            Diagonal::Sum(sum) => format!(" sum={sum}"),
            Diagonal::Difference(difference) => format!(" difference={difference}"),
        });
        let mut description = format!("n={}", problem.size());
        description.extend(queens.chain(blocked).chain(excluded));
        Self {
            problem: description,
            counts: if fundamental { CLASSES } else { SOLUTIONS },
            division: format!("{}/{units}", division.name()),
        }
    }

    /// The division that it names, if this release knows it.
    pub(super) fn division(&self) -> Option<Stored> {
        Stored::named(self.division.split_once('/')?.0)
    }

    /// The answer, from the sum of the values of all units.
    pub(super) fn total(&self, sum: u128) -> Result<u128, Error> {
        let weight = if self.counts == CLASSES { CLASS_WEIGHT } else { 1 };
        if !sum.is_multiple_of(weight) {
            let reason = format!("the parts add up to {sum} {CLASSES}, which is no whole number");
            return Err(Error::ShardsDisagree { reason });
        }
        Ok(sum / weight)
    }

    /// The first thing in which this differs from `expected`, in words.
    pub(super) fn difference(&self, expected: &Self) -> Option<String> {
        let is_same_count = (&self.problem, self.counts) == (&expected.problem, expected.counts);
        let advice = match [self, expected].map(|subject| subject.division().map(Stored::flag)) {
            [Some(found), Some(expected)] if is_same_count && found != expected => {
                format!(": the one is counted with {found}, and the other with {expected}")
            }
            _ => String::new(),
        };
        let fields = [
            ("its problem is", &*self.problem, &*expected.problem),
            ("it counts", self.counts, expected.counts),
            ("its division is", &self.division, &expected.division),
        ];
        let (what, found, expected) =
            fields.into_iter().find(|(_, found, expected)| found != expected)?;
        // Long lists of constraints are shown from near where they part.
        let same = found.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
        let [found, expected] =
            [found, expected].map(|text| excerpt(text, same.saturating_sub(40)));
        Some(format!("{what} {found:?}, not {expected:?}{advice}"))
    }
}

/// Some characters of `text`, from the one with index `first`.
fn excerpt(text: &str, first: usize) -> String {
    let mut rest = text.chars().skip(first);
    let shown: String = rest.by_ref().take(80).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown}{}", dots(first > 0), dots(rest.next().is_some()))
}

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
        let object = jzon::parse(line).ok().filter(JsonValue::is_object);
        let object =
            object.ok_or_else(|| format!("{:?} is not a whole JSON object", excerpt(line, 0)))?;
        let missing = |key| format!("{key:?} is missing or invalid");
        let text = |key: &'static str| object[key].as_str().ok_or_else(|| missing(key));
        let number = |key: &'static str| object[key].as_u64().ok_or_else(|| missing(key));

        let is_shard = match text("queens")? {
            "shard" => true,
            "journal" => false,
            _ => return Err(missing("queens")),
        };
        let version = number("version")?;
        if version != VERSION {
            return Err(format!(
                "its format version is {version}, and this release reads {VERSION}"
            ));
        }
        let counts = [SOLUTIONS, CLASSES].into_iter().find(|&counts| object["counts"] == counts);
        let count = is_shard.then(|| text("count")?.parse().map_err(|_| missing("count")));
        let record = Self {
            subject: Subject {
                problem: text("problem")?.to_owned(),
                counts: counts.ok_or_else(|| missing("counts"))?,
                division: text("division")?.to_owned(),
            },
            shard: Shard::new(number("shard")?, number("shards")?)
                .map_err(|error| error.to_string())?,
            count: count.transpose()?,
        };
        if jzon::parse(&record.to_string()).ok().as_ref() != Some(&object) {
            return Err("its checksum does not match, so it has been altered".to_owned());
        }
        Ok(record)
    }

    /// All that comes before the checksum.
    fn body(&self) -> Result<String, fmt::Error> {
        let Self { subject, shard, count } = self;
        let kind = if count.is_some() { "shard" } else { "journal" };
        let mut body = format!(r#"{{"queens":"{kind}","version":{VERSION}"#);
        for (key, text) in [
            ("problem", &*subject.problem),
            ("counts", subject.counts),
            ("division", &subject.division),
        ] {
            write!(body, r#","{key}":{}"#, jzon::stringify(text))?;
        }
        write!(body, r#","shard":{},"shards":{}"#, shard.index(), shard.shards())?;
        if let Some(count) = count {
            // As a string, because many JSON tools round numbers past 2⁵³.
            write!(body, r#","count":"{count}""#)?;
        }
        Ok(body)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.body()?;
        write!(f, r#"{body},"crc32":"{:08x}"}}"#, crc32fast::hash(body.as_bytes()))
    }
}
