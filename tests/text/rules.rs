//! The rules of docs/formats.md: what is passed over, what is an error, and what follows one.

use itertools::Itertools;
use queens::{Board, Format, Problem};

use crate::{assert_all_refused, read, verdicts};

const FIRST: [usize; 4] = [1, 3, 0, 2];
const SECOND: [usize; 4] = [2, 0, 3, 1];
const GRID: &str = ".Q..\n...Q\nQ...\n..Q.";

#[test]
fn a_board_that_is_complete_but_wrong_gets_a_verdict() {
    for (text, expected) in [
        (",,Q,\n,Q,,\nQ,,,\n,,,Q", "invalid"),
        ("0 1 2 3\n0 0 0 0\n1 1 1 1\n1 3 0 2", "invalid invalid invalid valid"),
        ("  0 1 2 3\n  1 3 0 2", "invalid valid"),
        ("0 1 0 0\n0 1 0 1\n0 0 0 0\n0 0 1 0", "invalid"),
        (".*..\n*..*\n....\n..*.", "invalid"),
        ("#...\n#...\n#...\n#...", "invalid"),
        ("c1,c2,c3,c4", "invalid"),
        ("a1 a2 a3 a4\n2 4 1 3", "invalid valid"),
        ("### Answer: [0, 1, 2, 3]", "invalid"),
    ] {
        assert_eq!(verdicts(text), expected, "{text}");
    }
}

#[test]
fn a_list_of_every_placement_gets_a_verdict_a_line() {
    let line = |i: usize| format!("{} {} {} {}\n", i >> 6, i >> 4 & 3, i >> 2 & 3, i & 3);
    let verdicts = verdicts((0..256).map(line).collect::<String>());
    assert_eq!(verdicts.split(' ').count(), 256);
    assert_eq!(verdicts.matches("invalid").count(), 254);
}

#[test]
fn a_partial_grid_names_an_attack_before_an_empty_row() {
    for text in ["....\n.Q..\n....\n...Q", "4/1Q2/4/3Q"] {
        assert_eq!(
            text.parse::<Board>().unwrap_err().to_string(),
            "the queens on (1, 1) and (3, 3) attack each other along the diagonal row - column = 0"
        );
    }
}

#[test]
fn the_titles_of_a_long_log_are_passed_over() {
    for title in ["Solution ", "Answer: ", "#", ""] {
        let entry = |index| format!("{title}{index}\nBoard {index}: [1, 3, 0, 2]\n");
        assert_eq!(read((1..=1500).map(entry).join("")).expect(title), [FIRST; 1500]);
    }
    let footer = "SATISFIABLE\n\nModels : 1+\nCalls : 1\nTime : 0.003s (Solving: 0.00s)";
    assert_eq!(read(format!("clingo version 5.4.0\n1 3 0 2\n{footer}")).unwrap(), [FIRST]);
}

#[test]
fn words_with_too_many_numbers_or_marks_for_a_title_are_an_error() {
    for line in [
        "The answer is 0 1 2 3.",
        "### 0 1 2 3",
        "我的答案是0和1和2和3",
        "mine 0-1-2-3",
        "mine a1 b2 c3 d4",
        "mine Q3/1Q2/2Q1/3Q",
        "top row .Q.. then more",
        "top row . * . . then more",
        "<values> 1 2 3 4 </values>",
    ] {
        assert_eq!(verdicts(format!("1 3 0 2\n{line}\n1 3 0 2")), "valid error valid", "{line}");
        assert_eq!(verdicts(format!("{line} [1, 3, 0, 2]")), "error", "{line}");
        assert_eq!(verdicts(format!("1 3 0 2\n# {line}")), "valid", "{line}");
    }
}

#[test]
fn what_may_be_a_board_in_another_form_says_how_to_declare_that() {
    assert_all_refused(&[
        ("0,1 1,3 2,0 3,2", 1, 1, "--as"),
        ("0 1\n1 3\n2 0\n3 2", 1, 1, "--as"),
        ("x,y\n1,0\n3,1\n0,2\n2,3", 2, 1, "--as"),
        (",col,row\n0,1,0\n1,3,1\n2,0,2\n3,2,3", 2, 1, "--as"),
        ("2413", 1, 1, "--as digits"),
        ("2\n4\n1\n3", 4, 1, "four titles in a row"),
        ("A = 1\nB = 2\nnext\nC = 3\nD = 4", 5, 1, "four titles in a row"),
        ("1\n3\n0\n2", 3, 1, "the queens of one board"),
        ("0\n1\n2\n3", 2, 1, "the queens of one board"),
        ("a1\nb2\nc3\nd4", 2, 1, "the queens of one board"),
        (" Q\n   Q\nQ\n  Q", 2, 4, "the queens of one board"),
    ]);
}

#[test]
fn what_is_not_plainly_one_board_is_not_called_invalid() {
    assert_all_refused(&[
        ("0 1 1 3 2 0 3 2", 1, 1, "as pairs or as a matrix"),
        ("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", 1, 1, "as pairs or as a matrix"),
        ("[2 4 1 3; 3 1 4 2]", 1, 2, "these brackets"),
        ("b4 d3 a2 c1 c4 a3 d2 b1", 1, 1, "its own line"),
        ("(0,1) (1,3) (2,0) (3,2) (0,2) (1,0) (2,3) (3,1)", 1, 1, "its own line"),
        ("queen(1,2) queen(2,4) block(3,3) queen(3,1) queen(4,3)", 1, 1, "too many"),
        ("   0  1  2  3\n0  1  3  0  2", 2, 1, "4 cells, as the header has"),
        ("id,one,two,three,four\n1,2,4,1,3", 1, 1, "which cells are queens"),
        ("mine a1 a2 a3 a4\n[1, 3, 0, 2]", 1, 1, "no table"),
    ]);
}

#[test]
fn a_matrix_may_have_any_two_digits() {
    assert_eq!(read("1 5 1 1\n1 1 1 5\n5 1 1 1\n1 1 5 1").unwrap(), [FIRST]);
}

#[test]
fn the_header_alone_says_whether_a_table_has_an_index() {
    for text in [
        ",Q1,Q2,Q3,Q4\n0,2,4,1,3\n1,3,1,4,2",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        "id;q0;q1;q2;q3\n17;1;3;0;2\nA title\n18;2;0;3;1",
        "#,a,b,c,d\n4,2,4,1,3\n\n4,3,1,4,2",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",2,4,1,3\n\"2\",3,1,4,2",
        "| # | Row 1 | Row 2 | Row 3 | Row 4 |\n|---|---|\n| 1 | 2 | 4 | 1 | 3 |\n| 2 | 3 | 1 | 4 | 2 |",
        "q1 q2 q3 q4\n2 4 1 3\n3 1 4 2",
        "row col\n0 1\n1 3\n\n2 0\n3 2\n\n0 2\n1 0\n2 3\n3 1",
    ] {
        assert_eq!(read(text).expect(text), [FIRST, SECOND], "{text}");
    }
    for text in ["id,q1,q2,q3,q4\n2,4,1,3,", "id,q1,q2,q3,q4\n,2,4,1,3", "q1,q2,q3,q4\n0,2,4,1,3"] {
        assert_all_refused(&[(text, 2, 1, "cells, as the header has")]);
    }
}

#[test]
fn a_pair_that_lacks_a_number_does_not_leave_a_smaller_board() {
    let pairs = "(0,1), (1,3), (2,0), (3,2)";
    for text in [
        format!("[{pairs}, (4,None)]"),
        format!("[{pairs}, (None,None)]"),
        format!("[{pairs}, None]"),
        format!("{pairs}, (4,?)"),
        "row,col\n0,NaN\n1,2\n2,4\n3,1\n4,3".to_owned(),
        "row,col\n0,1\n1,3\n2,0\n3,2\n4,".to_owned(),
        "row col\n0 1\n1 3\n2 0\n3 2\n4 None".to_owned(),
        "[[null,0],[1,2],[2,4],[3,1],[4,3]]".to_owned(),
    ] {
        assert_eq!(verdicts(&text), "error", "{text}");
    }
}

#[test]
fn a_problem_in_json_is_no_board() {
    let problem = FIRST
        .into_iter()
        .enumerate()
        .try_fold(Problem::new(8).unwrap(), |it, (r, c)| it.queen(r, c));
    assert_eq!(verdicts(problem.unwrap().render(Format::Jsonl).unwrap()), "error");
}

#[test]
fn reading_goes_on_with_the_next_line_that_can_start_a_board() {
    for damaged in [
        "Step 3 of 7 took 12 ms",
        "\x1B[1mbold\x1B[0m",
        "[0, 4, 7, 9]",
        "[0, 4, 7",
        "[[0, 1], [1, ?], [2, 0], [3, 2]]",
        ".Q..\n..?Q\nQ...\n..Q.\n",
        "?Q..\n...Q\nQ...\n..Q.\n",
        ".Q..\n..Q\nQ...\n..Q.\n",
        "(0, 1)\n(1, ?)\n(2, 0)\n(3, 2)\n",
    ] {
        for board in ["1 3 0 2", "[1, 3, 0, 2]", GRID, "(0,1) (1,3) (2,0) (3,2)"] {
            let text = format!("{board}\n{damaged}\n{board}\n0 1 2 3");
            assert_eq!(verdicts(&text), "valid error valid invalid", "{text}");
        }
    }
}

#[test]
fn only_the_names_of_files_are_passed_over_beside_a_grid_with_ranks() {
    let grid = "4 .Q..\n3 ...Q\n2 Q...\n1 ..Q.";
    for board in ["0 1 2 3", "a1 a2 a3 a4"] {
        assert_eq!(verdicts(format!("{board}\n{grid}\n{board}")), "invalid valid invalid");
    }
    assert_eq!(verdicts(format!("  1 2 3 4\n{grid}\n  1 2 3 4")), "valid");
}
