//! A text that is wrong, has two readings or is past a limit gets its place and its cause.

use std::io::{self, Read};

use queens::{Board, BoardReader, Error};

use crate::{assert_all_refused, assert_unreadable, read};

#[test]
fn ragged_rows_are_refused() {
    assert_all_refused(&[
        (".Q..\n..Q\nQ...\n..Q.", 2, 1, "a row of 4 squares"),
        (".Q..\n...Q\n  Q....\n..Q.", 3, 3, "found 5"),
        ("0 1 0 0\n0 0 1\n1 0 0 0\n0 0 1 0", 2, 1, "found 3"),
        (r#"[[".Q..","..Q","Q...","..Q."]]"#, 1, 11, "found 3"),
        (".Q..\n...Q\nQ...", 1, 1, "expected 4 rows"),
        (".Q..\n...Q\nQ...\n..Q.\n.Q..", 5, 1, "found 1"),
        (".Q..\n...Q\nSolution 2\nQ...\n..Q.", 1, 1, "found 2"),
        (".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", 1, 1, "found 3"),
        ("1Q2/3Q/Q2/2Q1", 1, 8, "found 3"),
    ]);
}

#[test]
fn columns_off_the_board_are_refused() {
    assert_all_refused(&[
        ("1 3 0 4", 1, 7, "0 to 3"),
        ("# note\n2 5 1 3", 2, 3, "1 to 4"),
        ("1372", 1, 3, r#"found "7""#),
        ("[1,\n 30,\n 0, 2]", 2, 2, r#"found "30""#),
        ("1 3 0 99999999999999999999999", 1, 7, "a column"),
        ("b4 e3 a2 c1", 1, 4, "a1 to d4"),
        ("b4 d3 a5 c1", 1, 7, "a1 to d4"),
        ("8", 1, 1, "a lone number"),
    ]);
}

#[test]
fn unknown_characters_are_refused() {
    assert_all_refused(&[
        (".Q..\n..?Q\nQ...\n..Q.", 2, 3, r#"found "?""#),
        ("· ♛ · ·\n· · K ♛", 2, 5, r#"found "K""#),
        (".Q.5\n...Q", 1, 4, r#"found "5""#),
        ("0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", 2, 7, r#"found "2""#),
        ("1 3 O 2\n2 0 3 1", 1, 5, r#"found "O""#),
        ("1 3 zero 2\n2 0 3 1", 1, 5, r#"found "zero""#),
        ("Solution 1: 1 3 ? 2\n2 0 3 1", 1, 17, r#"found "?""#),
        ("1 3 -1 2", 1, 5, "whole number"),
        ("1 3 0.5 2", 1, 5, "whole number"),
        ("8.5", 1, 1, "whole number"),
        ("-1", 1, 1, "whole number"),
        ("#REF!,3,0,2\n2,0,3,1", 1, 1, r##"found "#REF!""##),
        ("1,2,0,#N/A", 1, 7, r##"found "#N/A""##),
        ("n/a,3,0,2", 1, 1, r#"found "n/a""#),
        ("1\t3\t\t2", 1, 4, "empty cell"),
        ("1 3 0 2\n.Q.abc", 2, 4, r#"found "a""#),
        ("1,,0,2", 1, 3, "empty cell"),
        ("1Q2/3K/Q3/2Q1", 1, 6, r#"found "K""#),
        ("1Q2/3Q/Q3/2Q1 2Q1/Q3/3Q/1Q2", 1, 15, "the end of the FEN"),
    ]);
}

#[test]
fn two_readings_are_both_named() {
    assert_all_refused(&[
        ("*X..\n..*X\nX*..\n..X*", 1, 1, "'*' or 'x'"),
        (" Q\n   Q\nQ\n  Q", 1, 2, "either a 1×1 board or a row"),
        ("1,3,0,2;2,0,3,1", 1, 8, "either one list or several"),
        ("XX..\n...X\nX...\n..X.", 1, 1, "once in each row"),
    ]);
}

#[test]
fn brackets_that_do_not_add_up_are_refused() {
    assert_all_refused(&[
        ("[[1,3,0,2],\n[2,0,3", 2, 1, "to close this"),
        ("[1,3,0,2)", 1, 9, "expected ']'"),
        ("[[[[1,3,0,2]]]]", 1, 4, "3 deep at most"),
        ("[1, 3, [0, 2]]", 1, 2, "expected a list"),
        ("[[1,3,0,2], 0]", 1, 13, "expected a list"),
        ("[[1,3,0,2], []]", 1, 14, "empty list"),
    ]);
}

#[test]
fn texts_with_no_board_are_refused() {
    for text in ["", "\n \n", "eight", "# only a comment", "\u{FEFF}"] {
        assert_all_refused(&[(text, 1, 1, "found none")]);
    }
    assert_unreadable(&read(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR").unwrap_err(), 3, 1, "binary");
}

/// A fuzzer found the texts that are refused.
#[test]
fn a_row_of_one_square_or_none_is_no_list() {
    assert_all_refused(&[(r#""1"0","2""#, 1, 5, "two kinds of separator")]);
    assert_all_refused(&[(",,,\n1,,\n.,.,2", 2, 1, "only a rank number")]);
    assert_eq!(read("|1|").unwrap(), [[0]]);
}

#[test]
fn parsing_wants_exactly_one_valid_board() {
    assert_unreadable(&"1 3 0 2\n2 0 3 1".parse::<Board>().unwrap_err(), 2, 1, "a second");
    assert!(matches!("0 1 2 3".parse::<Board>(), Err(Error::Attack { .. })));
}

#[test]
fn endless_input_is_refused_without_reading_much() {
    for (byte, cause) in [(0, "binary"), (b'[', "deep"), (b'1', "limit"), (b'.', "limit")] {
        let mut input = io::repeat(byte).take(u64::MAX);
        let error = BoardReader::new(&mut input).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(u64::MAX - input.limit() < 2 << 20);
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_at_its_first_row() {
    let row = format!("Q{}", ".".repeat(10_000));
    assert_unreadable(&read(row).unwrap_err(), 1, 10_001, "as a list");
}

#[test]
fn a_failing_input_ends_the_boards() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let mut reader = BoardReader::new(b"1 3 0 2\n".chain(Broken));
    assert!(reader.next().unwrap().unwrap().board.is_ok());
    assert!(matches!(reader.next(), Some(Err(Error::Io { .. }))));
    assert!(reader.next().is_none());
}
