//! Reading JSON objects whose values are strings and numbers.

use std::borrow::Cow;

use itertools::Itertools;
use json_event_parser::{JsonEvent, SliceJsonParser};

/// The fields of an object, each with its key.
pub(super) struct Object<'a>(Vec<(Cow<'a, str>, JsonEvent<'a>)>);

impl<'a> Object<'a> {
    /// `None` unless `text` is one object, with no array or object inside it.
    pub(super) fn read(text: &'a str) -> Option<Self> {
        let mut events = SliceJsonParser::new(text.as_bytes());
        let Some(Ok(JsonEvent::StartObject)) = events.next() else { return None };
        let mut fields = Vec::new();
        while let JsonEvent::ObjectKey(key) = events.next()?.ok()? {
            match events.next()?.ok()? {
                JsonEvent::StartArray | JsonEvent::StartObject => return None,
                value => fields.push((key, value)),
            }
        }
        events.next().is_none().then_some(Self(fields))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The value of a key that stands in the object exactly once.
    fn get(&self, key: &str) -> Option<&JsonEvent<'a>> {
        let (_, value) = self.0.iter().filter(|(other, _)| other == key).exactly_one().ok()?;
        Some(value)
    }

    /// A string that can be written again with no escapes, as every string of a stored count can.
    pub(super) fn string(&self, key: &str) -> Option<&str> {
        let JsonEvent::String(text) = self.get(key)? else { return None };
        (!text.contains(|c| c < ' ' || c == '"' || c == '\\')).then_some(text)
    }

    /// A whole number of up to 32 bits, in any notation: some tools write 10⁹ as `1e+09`.
    pub(super) fn number(&self, key: &str) -> Option<u64> {
        let JsonEvent::Number(text) = self.get(key)? else { return None };
        let number: f64 = text.parse().ok()?;
        (f64::from(number as u32) == number).then_some(number as u64)
    }
}
