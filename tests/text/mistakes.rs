//! A text that is wrong, has two readings or is past a limit gets its place and its cause.

use std::io::{self, Read};

use queens::{Board, BoardReader, Error};

use crate::{assert_all_refused, assert_unreadable, read, verdicts};

#[test]
fn ragged_rows_are_refused() {
    assert_all_refused(&[
        (".Q..\n..Q\nQ...\n..Q.", 2, 1, "a row of 4 squares"),
        (".Q..\n...Q\n  Q....\n..Q.", 3, 3, "found 5"),
        ("0 1 0 0 0\n0 0 0 1\n1 0 0 0 0", 2, 1, "found 4"),
        (r#"[[".Q..","..Q","Q...","..Q."]]"#, 1, 11, "found 3"),
        (".Q..\n...Q\nQ...", 1, 1, "found 3 rows of 4"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0", 1, 1, "found 3 rows of 4"),
        (".Q..\n...Q\nQ...\n..Q.\n.Q..", 5, 1, "a square grid"),
        ("_Q__\n___Q\nQ___\n__Q_\n____", 5, 1, "a square grid"),
        (".Q..\n...Q\nSolution 2\nQ...\n..Q.", 1, 1, "found 2"),
        ("4 .Q..\n3 ...Q\n1 Q...\n2 ..Q.", 1, 1, "found 4 rows of 5"),
        ("1Q2/3Q/Q2/2Q1", 1, 8, "found 3"),
    ]);
}

#[test]
fn columns_off_the_board_are_refused() {
    assert_all_refused(&[
        ("1 3 0 4", 1, 7, "0 to 3"),
        ("# note\n2 5 1 3", 2, 3, "1 to 4"),
        ("[1,\n 30,\n 0, 2]", 2, 2, r#"found "30""#),
        ("1 3 0 99999999999999999999999", 1, 7, "a column"),
        ("b4 e3 a2 c1", 1, 4, "the 4×4 board"),
        ("b4 d3 a5 c1", 1, 7, "the 4×4 board"),
        ("(0,1) (1,3) (2,0) (3,7)", 1, 1, "pair 4 from here on is off the 4×4 board"),
    ]);
}

#[test]
fn unknown_characters_are_refused() {
    assert_all_refused(&[
        (".Q..\n..?Q\nQ...\n..Q.", 2, 3, r#"found "?""#),
        ("· ♛ · ·\n· · K ♛", 2, 5, r#"found "K""#),
        (".Q.5\n...Q", 1, 4, r#"found "5""#),
        ("1 3 0 2\n..V.\nV...\n...V\n.V..", 2, 3, r#"found "V""#),
        ("1 3 O 2\n2 0 3 1", 1, 5, r#"found "O""#),
        ("1 3 zero 2\n2 0 3 1", 1, 5, r#"found "zero""#),
        ("Solution 1: 1 3 ? 2\n2 0 3 1", 1, 17, r#"found "?""#),
        ("1 3 -1 2", 1, 5, "whole number"),
        ("1 3 0.5 2", 1, 5, "whole number"),
        ("#REF!,3,0,2\n2,0,3,1", 1, 1, r##"found "#REF!""##),
        ("#N/A,3,0,2", 1, 1, r##"found "#N/A""##),
        ("1\t3\t\t2", 1, 5, "found nothing"),
        ("1,3,0,2;2,0,3,1", 1, 1, "neither a board nor words"),
        ("1Q2/3Q/Q?/2Q1", 1, 9, r#"found "?""#),
        ("1Q2/3Q/Q3/2Q1 2Q1/Q3/3Q/1Q2", 1, 1, "no board"),
        ("*X..\n..*X\nX*..\n..X*", 1, 1, "the queen could be '*' or 'x'"),
    ]);
}

#[test]
fn brackets_that_do_not_add_up_are_refused() {
    assert_all_refused(&[
        ("[[1,3,0,2],\n[2,0,3", 2, 1, "never closed"),
        ("[[1,3,0,2],\n[2,0,3,1]", 2, 1, "never closed"),
        ("[1,3,0,2)", 1, 1, "never closed"),
        ("[1, 3, [0, 2]]", 1, 2, "expected a list"),
        ("[[1,3,0,2], 0]", 1, 13, "expected a list"),
        ("The answer is 0, 2]", 1, 1, "no board"),
    ]);
}

#[test]
fn a_byte_that_is_not_utf8_among_the_data_says_how_to_save_the_file() {
    for (bytes, line, column) in [
        (&b"1\xA03\xA00\xA02"[..], 1, 2),
        (b".Q..\n\xB7\xB7\xB7Q\nQ...\n..Q.", 2, 1),
        (b"1 3 0 2\n\xFA\xFE\xFA\xFA\n\xFA\xFA\xFA\xFE", 2, 1),
        (b"1\0 \x003\0 \x000\0 \x002\0", 1, 2),
    ] {
        assert_unreadable(&read(bytes).unwrap_err(), line, column, "save the file as UTF-8");
    }
}

#[test]
fn texts_with_no_board_are_refused() {
    for text in ["", "\n \n", "eight", "# only a comment", "\u{FEFF}"] {
        assert_all_refused(&[(text, 1, 1, "found none")]);
    }
    assert_unreadable(&read(b"\x89PNG\0\0\0\rIHDR").unwrap_err(), 1, 5, "binary");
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
        let errors: Vec<_> = BoardReader::new(&mut input).collect();
        let [Err(error)] = &errors[..] else { panic!("{errors:?}") };
        assert!(error.to_string().contains(cause), "{error}");
        assert!(u64::MAX - input.limit() < 2 << 20);
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_at_its_first_row() {
    let row = format!("Q{}", ".".repeat(10_000));
    assert_unreadable(&read(&row).unwrap_err(), 1, 1, "as a list");
    assert_eq!(verdicts(format!("{row}\n\n1 3 0 2")), "error");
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
