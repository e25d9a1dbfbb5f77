//! Problems as the JSON that [`Problem`] documents, which has only whole numbers and plain keys:
//!
//! ```json
//! {"size":8,"queens":[{"row":2,"column":2}],"blocked":[],"excluded":[{"sum":7}]}
//! ```

use super::Instance;
use super::tokens::Tokens;
use crate::board::{Diagonal, Square};
use crate::problem::Problem;
use crate::text::read::position::{Fault, Parsed};

/// Reads the object that comes next.
pub(super) fn read<'a>(tokens: &mut Tokens<'a>) -> Parsed<'a, Instance<'a>> {
    let start = tokens.rest();
    let (mut size, mut queens, mut blocked, mut excluded) = (None, None, None, None);
    items(tokens, "{", "}", |tokens| {
        match key(tokens)? {
            "size" if size.is_none() => size = Some((tokens.rest(), number(tokens)?)),
            "queens" if queens.is_none() => queens = Some(list(tokens, square)?),
            "blocked" if blocked.is_none() => blocked = Some(list(tokens, square)?),
            "excluded" if excluded.is_none() => excluded = Some(list(tokens, diagonal)?),
            key => {
                return Err(Fault::expected("size, queens, blocked or excluded, once each", key));
            }
        }
        Ok(())
    })?;
    let at = |text| move |error| Fault::new(text, error);
    let (text, size) = size.ok_or_else(|| Fault::new(start, r#"expected a field "size""#))?;
    let mut problem = Problem::new(size).map_err(at(text))?;
    for (text, queen) in queens.unwrap_or_default() {
        problem.place(queen).map_err(at(text))?;
    }
    for (text, square) in blocked.unwrap_or_default() {
        problem = problem.block(square.row, square.column).map_err(at(text))?;
    }
    Ok(Instance { problem, diagonals: excluded.unwrap_or_default() })
}

/// Reads the items between two brackets, and the commas between them.
fn items<'a, T>(
    tokens: &mut Tokens<'a>,
    opener: &str,
    closer: &str,
    mut item: impl FnMut(&mut Tokens<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    tokens.expect(opener)?;
    let mut items = Vec::new();
    while !tokens.skip(closer) {
        if !items.is_empty() {
            tokens.expect(",")?;
        }
        items.push(item(tokens)?);
    }
    Ok(items)
}

/// Reads a list, and gives each item with the text from its start on.
fn list<'a, T>(
    tokens: &mut Tokens<'a>,
    item: fn(&mut Tokens<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<(&'a str, T)>> {
    items(tokens, "[", "]", |tokens| Ok((tokens.rest(), item(tokens)?)))
}

fn key<'a>(tokens: &mut Tokens<'a>) -> Parsed<'a, &'a str> {
    tokens.expect("\"")?;
    let key = tokens.next();
    tokens.expect("\"")?;
    tokens.expect(":").map(|()| key)
}

fn number<'a, T: std::str::FromStr>(tokens: &mut Tokens<'a>) -> Parsed<'a, T> {
    let text = tokens.next();
    text.parse().map_err(|_| Fault::expected("a whole number in range", text))
}

fn square<'a>(tokens: &mut Tokens<'a>) -> Parsed<'a, Square> {
    let start = tokens.rest();
    match items(tokens, "{", "}", |tokens| Ok((key(tokens)?, number(tokens)?)))?[..] {
        [("row", row), ("column", column)] | [("column", column), ("row", row)] => {
            Ok(Square { row, column })
        }
        _ => Err(Fault::new(start, r#"expected the fields "row" and "column" here"#)),
    }
}

fn diagonal<'a>(tokens: &mut Tokens<'a>) -> Parsed<'a, Diagonal> {
    tokens.expect("{")?;
    let diagonal = match key(tokens)? {
        "sum" => Diagonal::Sum(number(tokens)?),
        "difference" => Diagonal::Difference(number(tokens)?),
        key => return Err(Fault::expected("sum or difference", key)),
    };
    tokens.expect("}").map(|()| diagonal)
}
