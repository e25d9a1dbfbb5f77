//! Problems as the JSON that [`Problem`] documents, which is read here without serde:
//!
//! ```json
//! {"size":8,"queens":[{"row":2,"column":2}],"blocked":[],"excluded":[{"sum":7}]}
//! ```

use std::str::FromStr;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::Instance;
use super::tokens::Tokens;
use crate::board::{Diagonal, Square};
use crate::error::Error;
use crate::problem::Problem;
use crate::text::read::position::{Fault, Parsed};

const FIELDS: &str = r#""size", "queens", "blocked" or "excluded""#;

/// A value, and its text for an error to point to.
struct Spelled<'a, T> {
    value: T,
    text: &'a str,
}

/// Reads the object that comes next, and takes its first `wanted` diagonals, or all.
pub(super) fn read<'a>(tokens: &mut Tokens<'a>, wanted: Option<usize>) -> Parsed<'a, Instance> {
    let mut json = Json { parser: LowLevelJsonParser::new(), rest: tokens.rest() };
    let mut size = None;
    let mut queens = None;
    let mut blocked = None;
    let mut excluded = None;
    let opener = json.expect(&JsonEvent::StartObject, "an object")?;
    while let Some(key) = json.key()? {
        let is_repeated = match key.value.as_str() {
            "size" => size.replace(json.number::<usize>()?).is_some(),
            "queens" => queens.replace(json.list(Json::square)?).is_some(),
            "blocked" => blocked.replace(json.list(Json::square)?).is_some(),
            "excluded" => excluded.replace(json.list(Json::diagonal)?).is_some(),
            _ => return Err(Fault::expected(FIELDS, key.text.trim_matches('"'))),
        };
        if is_repeated {
            return Err(Fault::new(key.text, "this field comes twice"));
        }
    }
    *tokens = Tokens::new(json.rest);

    let at = |text| move |error: Error| Fault::new(text, error.to_string());
    let size = size.ok_or(Fault::new(opener, r#"expected a field "size" in this object"#))?;
    let mut problem = Problem::new(size.value).map_err(at(size.text))?;
    for queen in queens.unwrap_or_default() {
        problem.place(queen.value).map_err(at(queen.text))?;
    }
    for Spelled { value: square, text } in blocked.unwrap_or_default() {
        problem = problem.block(square.row, square.column).map_err(at(text))?;
    }
    let excluded = excluded.unwrap_or_default();
    let listed_diagonals = excluded.len();
    for diagonal in excluded.into_iter().take(wanted.unwrap_or(listed_diagonals)) {
        problem = problem.exclude(diagonal.value).map_err(at(diagonal.text))?;
    }
    Ok(Instance { problem, listed_diagonals })
}

/// A JSON text that is being read.
struct Json<'a> {
    parser: LowLevelJsonParser,
    rest: &'a str,
}

impl<'a> Json<'a> {
    fn event(&mut self) -> Parsed<'a, Spelled<'a, JsonEvent<'a>>> {
        let start = self.rest.trim_start_matches([' ', '\t', '\n', ',', ':']);
        let step = self.parser.parse_next(self.rest.as_bytes(), true);
        let value = match step.event {
            Some(Ok(event)) => event,
            Some(Err(error)) => {
                let reason = format!("this is not JSON: {}", error.message());
                return Err(Fault::new(start.matches(|_| true).next().unwrap_or(start), reason));
            }
            None => return Err(Fault::expected("more JSON", start)),
        };
        self.rest = &self.rest[step.consumed_bytes..];
        Ok(Spelled { value, text: &start[..start.len().saturating_sub(self.rest.len())] })
    }

    /// Reads a bracket, and gives its text.
    fn expect(&mut self, bracket: &JsonEvent, what: &'static str) -> Parsed<'a, &'a str> {
        let found = self.event()?;
        if found.value == *bracket {
            Ok(found.text)
        } else {
            Err(Fault::expected(what, found.text))
        }
    }

    /// The next key of the current object, or `None` at the end of the object.
    fn key(&mut self) -> Parsed<'a, Option<Spelled<'a, String>>> {
        Ok(match self.event()? {
            Spelled { value: JsonEvent::ObjectKey(key), text } => {
                Some(Spelled { value: key.into_owned(), text })
            }
            _ => None,
        })
    }

    fn number<T: FromStr>(&mut self) -> Parsed<'a, Spelled<'a, T>> {
        // The text of any other value, such as `"8"`, does not parse as a number.
        let text = self.event()?.text;
        let value = text.parse().map_err(|_| Fault::expected("a whole number in range", text))?;
        Ok(Spelled { value, text })
    }

    /// Reads a list of objects. `fields` reads the rest of each, given its opening bracket.
    fn list<T>(
        &mut self,
        fields: fn(&mut Self, &'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<Spelled<'a, T>>> {
        self.expect(&JsonEvent::StartArray, "a list")?;
        let mut list = Vec::new();
        loop {
            let Spelled { value: event, text } = self.event()?;
            match event {
                JsonEvent::EndArray => return Ok(list),
                JsonEvent::StartObject => list.push(Spelled { value: fields(self, text)?, text }),
                _ => {
                    return Err(Fault::expected(
                        r#"an object, such as {"row":0,"column":1}"#,
                        text,
                    ));
                }
            }
        }
    }

    fn square(&mut self, opener: &'a str) -> Parsed<'a, Square> {
        let wrong_fields = || Fault::new(opener, r#"expected the fields "row" and "column" here"#);
        let mut row = None;
        let mut column = None;
        while let Some(key) = self.key()? {
            match key.value.as_str() {
                "row" if row.is_none() => row = Some(self.number()?.value),
                "column" if column.is_none() => column = Some(self.number()?.value),
                _ => return Err(wrong_fields()),
            }
        }
        row.zip(column).map(Square::from).ok_or_else(wrong_fields)
    }

    fn diagonal(&mut self, opener: &'a str) -> Parsed<'a, Diagonal> {
        let wrong_fields =
            || Fault::new(opener, r#"expected one field here, "sum" or "difference""#);
        let diagonal = match self.key()?.ok_or_else(wrong_fields)?.value.as_str() {
            "sum" => Diagonal::Sum(self.number()?.value),
            "difference" => Diagonal::Difference(self.number()?.value),
            _ => return Err(wrong_fields()),
        };
        if self.key()?.is_some() { Err(wrong_fields()) } else { Ok(diagonal) }
    }
}
