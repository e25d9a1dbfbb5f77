//! With the feature `serde`, values round-trip, and nothing invalid gets in.

use std::fmt::Debug;

use queens::{Board, Diagonal, Problem, Square};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

use crate::common::{AnyProblem, check};
use crate::{empty, with_queens};

fn round_trips<T: Serialize + DeserializeOwned + PartialEq>(value: T) -> bool {
    from_str::<T>(&to_string(&value).unwrap()).unwrap() == value
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(json: &str, cause: &str) {
    let message = from_str::<T>(json).unwrap_err().to_string();
    assert!(message.contains(cause), "{json}: {message}");
}

#[test]
fn problems_and_their_boards_round_trip_through_serde() {
    fn property(AnyProblem(problem): AnyProblem) -> bool {
        let board = problem.solutions().next().map(|columns| Board::try_from(columns).unwrap());
        round_trips(board) && round_trips(problem)
    }
    check(300, property as fn(_) -> bool);
}

#[test]
fn squares_and_diagonals_round_trip_through_serde() {
    fn property(row: usize, column: usize, difference: isize) -> bool {
        round_trips((Square { row, column }, Diagonal::Sum(row), Diagonal::Difference(difference)))
    }
    check(100, property as fn(_, _, _) -> bool);
}

#[test]
fn serialised_values_have_the_documented_shape() {
    assert_eq!(to_string(&Board::try_from(vec![1, 3, 0, 2]).unwrap()).unwrap(), "[1,3,0,2]");
    assert_eq!(to_string(&Diagonal::Difference(-1)).unwrap(), r#"{"difference":-1}"#);
    assert_eq!(
        to_string(&with_queens(8, [(2, 2)]).exclude(Diagonal::Sum(7)).unwrap()).unwrap(),
        r#"{"size":8,"queens":[{"row":2,"column":2}],"blocked":[],"excluded":[{"sum":7}]}"#,
    );
    assert_eq!(from_str::<Problem>(r#"{"size":8}"#).unwrap(), empty(8));
}

#[test]
fn deserialising_refuses_what_the_constructors_refuse() {
    assert_refused::<Board>("[0,1]", "attack each other");
    assert_refused::<Board>("[1]", "off the 1×1 board");
    assert_refused::<Problem>(r#"{"size":100000001}"#, "past the limit");
    let corner = r#"{"row":0,"column":0}"#;
    for (fields, cause) in [
        (format!(r#""queens":[{corner},{{"row":1,"column":1}}]"#), "attack each other"),
        (format!(r#""blocked":[{corner}],"queens":[{corner}]"#), "is blocked"),
        (format!(r#""queens":[{corner}],"excluded":[{{"sum":0}}]"#), "is excluded"),
        (r#""blocked":[{"row":4,"column":0}]"#.to_owned(), "off the 4×4 board"),
        (r#""excluded":[{"difference":-4}]"#.to_owned(), "off the 4×4 board"),
    ] {
        assert_refused::<Problem>(&format!(r#"{{"size":4,{fields}}}"#), cause);
    }
}

#[test]
fn deserialising_drops_no_unknown_field() {
    assert_refused::<Problem>(r#"{"size":4,"blocks":[]}"#, "unknown field `blocks`");
    assert_refused::<Problem>(r#"{"queens":[]}"#, "missing field `size`");
    assert_refused::<Square>(r#"{"row":0,"column":0,"rank":1}"#, "unknown field `rank`");
    assert_refused::<Diagonal>(r#"{"product":1}"#, "unknown variant `product`");
    assert!(from_str::<Diagonal>(r#"{"sum":1,"difference":1}"#).is_err());
}
