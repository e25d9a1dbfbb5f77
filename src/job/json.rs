//! JSON objects whose values are strings and numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use json_event_parser::{JsonEvent, SliceJsonParser, WriterJsonSerializer};

/// A key, and a value that is one event of the parser.
pub(super) type Field<'a> = (&'a str, JsonEvent<'a>);

pub(super) fn string<'a>(text: impl Into<Cow<'a, str>>) -> JsonEvent<'a> {
    JsonEvent::String(text.into())
}

pub(super) fn number(number: u64) -> JsonEvent<'static> {
    JsonEvent::Number(number.to_string().into())
}

/// The object with these fields, in their order and with no spaces.
pub(super) fn write(fields: &[Field<'_>]) -> String {
    let write = || -> io::Result<Vec<u8>> {
        let mut writer = WriterJsonSerializer::new(Vec::new());
        writer.serialize_event(JsonEvent::StartObject)?;
        for (key, value) in fields {
            writer.serialize_event(JsonEvent::ObjectKey(Cow::Borrowed(key)))?;
            writer.serialize_event(value.clone())?;
        }
        writer.serialize_event(JsonEvent::EndObject)?;
        writer.finish()
    };
    String::from_utf8(write().expect("the events make an object")).expect("JSON is UTF-8")
}

/// The fields of an object that has been read.
pub(super) struct Object<'a>(BTreeMap<Cow<'a, str>, JsonEvent<'a>>);

impl<'a> Object<'a> {
    /// `None` unless `text` is one object, with no key twice and no array or object inside it.
    pub(super) fn read(text: &'a str) -> Option<Self> {
        let mut events = SliceJsonParser::new(text.as_bytes());
        let Some(Ok(JsonEvent::StartObject)) = events.next() else { return None };
        let mut fields = BTreeMap::new();
        while let JsonEvent::ObjectKey(key) = events.next()?.ok()? {
            let value = events.next()?.ok()?;
            let is_nested = matches!(value, JsonEvent::StartArray | JsonEvent::StartObject);
            if is_nested || fields.insert(key, value).is_some() {
                return None;
            }
        }
        events.next().is_none().then_some(Self(fields))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn string(&self, key: &str) -> Option<&str> {
        if let JsonEvent::String(text) = self.0.get(key)? { Some(text) } else { None }
    }

    /// A whole number of up to 32 bits, in any notation: some tools write 10⁹ as `1e+09`.
    pub(super) fn number(&self, key: &str) -> Option<u64> {
        let JsonEvent::Number(text) = self.0.get(key)? else { return None };
        let number: f64 = text.parse().ok()?;
        (f64::from(number as u32) == number).then_some(number as u64)
    }
}
