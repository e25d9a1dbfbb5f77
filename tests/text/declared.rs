//! In a declared form every number is data, and words mean nothing.

use itertools::Itertools;
use queens::{BoardReader, Error, Form, Problem};

use crate::saved::ways_to_save;

/// The columns of each valid board, and otherwise `invalid` or the line of the error.
fn summary(form: Form, bytes: impl AsRef<[u8]>) -> String {
    let mut items = BoardReader::with_form(bytes.as_ref(), form).map(|item| match item {
        Ok(verdict) => verdict.board.map_or("invalid".into(), |it| it.columns().iter().join(" ")),
        Err(Error::Unreadable { line, .. }) => format!("error on {line}"),
        Err(other) => panic!("{other}"),
    });
    items.join(" / ")
}

#[test]
fn a_line_with_four_queens_is_a_board_however_it_is_saved() {
    for (form, text) in [
        (Form::Columns, "The answer is 2, 4, 1 and 3."),
        (Form::Columns, "<values> 1-3-0-2 </values>"),
        (Form::Columns, "1.000e+00 3.000e+00 0.000e+00 2.000e+00"),
        (Form::Pairs, "0,1 1,3 2,0 3,2"),
        (Form::Pairs, "S = [4/3, 3/1, 2/4, 1/2] ;"),
        (Form::Pairs, "Q_0=1, Q_1=3, Q_2=0, Q_3=2"),
        (Form::Digits, "1302"),
        (Form::Digits, "Mine: 2413"),
    ] {
        let has_no_number = |way: &str| !way.contains("title") || way == "title";
        for (way, bytes) in ways_to_save(text).into_iter().filter(|(way, _)| has_no_number(way)) {
            assert_eq!(summary(form, bytes), "1 3 0 2", "{text}\n{way}");
        }
    }
}

#[test]
fn shorter_lines_add_up_until_a_line_has_no_number() {
    for (form, text) in [
        (Form::Columns, "2\n4\n1\n3\n\n2 0\n3 1"),
        (Form::Columns, "2\n4\n1\n3\n2 0 3 1"),
        (Form::Digits, "13\n02\nnext\n2\n0\n3\n1"),
        (Form::Pairs, "Row 1: Column 2\nRow 2: Column 4\n3 1 4 3\nx,y\n0,2\n1,0\n2,3\n3,1"),
    ] {
        assert_eq!(summary(form, text), "1 3 0 2 / 2 0 3 1", "{text}");
    }
}

#[test]
fn a_declared_form_has_no_other_reading_and_no_titles() {
    assert_eq!(summary(Form::Columns, "0 1 1 3 2 0 3 2\n0 1\n\n0"), "invalid / invalid / 0");
    assert_eq!(summary(Form::Digits, "Try 2:\n2413"), "error on 1 / 1 3 0 2");
}

#[test]
fn a_bad_number_spoils_only_its_board() {
    assert_eq!(
        summary(Form::Columns, "3\n-1\n0\n\n1 3 0.5 2\n1 3 0 2"),
        "error on 2 / error on 5 / 1 3 0 2"
    );
    assert_eq!(summary(Form::Digits, "1372\n1302"), "error on 1 / 1 3 0 2");
    assert_eq!(summary(Form::Pairs, "0 1\n1 3\n2 0\n3 2\n4 None"), "error on 1");
    assert_eq!(summary(Form::Pairs, "no numbers"), "error on 1");
}

#[test]
fn a_batch_is_graded_in_the_declared_form() -> Result<(), Error> {
    let batch = [Problem::new(4)?, Problem::new(4)?, Problem::new(5)?];
    let verdicts =
        BoardReader::with_form(&b"2413\n1372\n2413\n\n \n"[..], Form::Digits).grade(&batch)?;
    let boards = verdicts.iter().map(|verdict| verdict.board.as_ref()).collect_vec();
    assert!(matches!(
        boards[..],
        [Ok(_), Err(Error::Unreadable { line: 2, .. }), Err(Error::WrongLength { .. })]
    ));
    Ok(())
}
