//! Every form in which people write a board reads as that board.

use std::io::{self, Read};

use queens::{Board, BoardReader, Error};

use crate::read;
use crate::saved::{ways_to_export, ways_to_save};

const FIRST: [usize; 4] = [1, 3, 0, 2];
const SECOND: [usize; 4] = [2, 0, 3, 1];

/// Checks that each text is the board `1 3 0 2`, however it is saved.
#[track_caller]
fn assert_all_read(texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse::<Board>().expect(text).columns(), FIRST, "{text}");
        for (way, bytes) in ways_to_save(text) {
            let boards = read(bytes).unwrap_or_else(|error| panic!("{text}\n{way}: {error}"));
            assert_eq!(boards, [FIRST], "{text}\n{way}");
        }
    }
}

#[test]
fn lists_that_count_from_0_are_read() {
    assert_all_read(&[
        "1 3 0 2",
        "1,3,0,2",
        "1;3;0;2",
        "[1, 3, 0, 2]",
        "(1, 3, 0, 2)",
        "{1, 3, 0, 2};",
        "1\t3\t0\t2",
        "[\n  1,\n  3,\n  0,\n  2,\n]",
        "[[1 3 0 2]]",
    ]);
}

#[test]
fn lists_that_count_from_1_are_read() {
    assert_all_read(&["2 4 1 3", "[2,4,1,3]"]);
}

#[test]
fn lists_from_spreadsheets_are_read() {
    assert_all_read(&[
        "1,3,0,2,\n,,,,",
        "sep=;\n1;3;0;2",
        "row0,row1,row2,row3\n1,3,0,2",
        r#""1","3","0","2""#,
        "1.0, 3.0, 0.0, 2.0",
        "1.000e+00 3.000e+00 0.000e+00 2.000e+00",
        "１，３，０，２",
    ]);
}

#[test]
fn boards_after_labels_are_read() {
    assert_all_read(&[
        "Solution 1: 1 3 0 2\nTotal: 14200",
        "Solution #1: [1, 3, 0, 2]",
        "n=4, k=1\nn = 4: 1 3 0 2",
        "q = (2, 4, 1, 3)",
        "1. 1 3 0 2",
        "1) b4 d3 a2 c1",
        "#1: 1 3 0 2",
        "**Result:** 2, 4, 1, 3",
        "- **Solution 1:** `1 3 0 2`",
        "q =\n2 4 1 3",
        "Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .",
        "FEN: 1Q2/3Q/Q3/2Q1",
    ]);
}

#[test]
fn plain_and_spaced_grids_are_read() {
    assert_all_read(&[
        ".Q..\n...Q\nQ...\n..Q.",
        ". Q . .\n. . . Q\nQ . . .\n. . Q .",
        "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _",
        "- Q - -\n- - - Q\nQ - - -\n- - Q -",
        "· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·",
        "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
        ".,Q,.,.\n.,.,.,Q\nQ,.,.,.\n.,.,Q,.",
        "⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜",
        "n = 4\n.Q..\n...Q\nQ...\n..Q.",
    ]);
}

#[test]
fn framed_and_labelled_grids_are_read() {
    assert_all_read(&[
        "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| |\n+-+-+-+-+",
        "  +-+-+-+-+\n4 | |Q| | |\n3 | | | |Q|\n2 |Q| | | |\n1 | | |Q| |\n  +-+-+-+-+\n   a b c d",
        "---------\n| |Q| | |\n---------\n| | | |Q|\n---------\n|Q| | | |\n| | |Q| |\n---------",
        "┌─────────┐\n│ · ♛ · · │\n│ · · · ♛ │\n│ ♛ · · · │\n│ · · ♛ · │\n└─────────┘",
        "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d",
        "  a b c d\n4 · ♛ · ·\n3 · · · ♛\n2 ♛ · · ·\n1 · · ♛ ·\n  a b c d",
        "  0 1 2 3\n0 - Q - -\n1 - - - Q\n2 Q - - -\n3 - - Q -",
        "1 _ Q _ _\n2 _ _ _ Q\n3 Q _ _ _\n4 _ _ Q _\n  1 2 3 4",
        "4 .Q..\n3 ...Q\n2 Q...\n1 ..Q.\n  abcd",
        "4 0 Q 0 0\n3 0 0 0 Q\n2 Q 0 0 0\n1 0 0 Q 0\n  a b c d",
        "| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
    ]);
}

#[test]
fn matrices_of_0_and_1_are_read() {
    assert_all_read(&[
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
        "[[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]]",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
        "4 | 0 | 1 | 0 | 0 |\n3 | 0 | 0 | 0 | 1 |\n2 | 1 | 0 | 0 | 0 |\n1 | 0 | 0 | 1 | 0 |",
    ]);
}

#[test]
fn matrices_of_true_and_false_are_read() {
    assert_all_read(&[
        "[[False  True False False]\n [False False False  True]\n [ True False False False]\n [False False  True False]]",
        "false,true,false,false\nfalse,false,false,true\ntrue,false,false,false\nfalse,false,true,false",
    ]);
}

#[test]
fn a_blank_cell_is_an_empty_square() {
    assert_all_read(&[
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        ";*;;\n;;;*\n*;;;\n;;*;",
        ",1,,\n,,,1\n1,,,\n,,1,",
        "||Q|||\n||||Q|\n|Q||||\n|||Q||",
        ",a,b,c,d\n4,,Q,,\n3,,,,Q\n2,Q,,,\n1,,,Q,",
        "[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ']",
        r#"[["","Q","",""],["","","","Q"],["Q","","",""],["","","Q",""]]"#,
        "[ , Q,  ,  ]\n[ ,  ,  , Q]\n[Q,  ,  ,  ]\n[ ,  , Q,  ]",
    ]);
    assert_eq!(read("\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t").unwrap(), [FIRST]);
}

#[test]
fn a_list_in_brackets_is_read_wherever_it_stands() {
    assert_all_read(&[
        "The solution is [1, 3, 0, 2].",
        "Genome = [1, 3, 0, 2],  Score = 6",
        "[1, 3, 0, 2] has 0 conflicts",
        "Run 3 (seed 7) ended on (2, 4, 1, 3) after 12 steps",
        "array([1, 3, 0, 2], dtype=int8)",
        "array([[0, 1, 0, 0],\n  [0, 0, 0, 1],\n  [1, 0, 0, 0],\n  [0, 0, 1, 0]])",
        "q = array1d(1..4, [2, 4, 1, 3]);\n----------\n==========",
        r#"{"board": [1,3,0,2]}"#,
        r#"{"n": 4, "queens": [1, 3, 0, 2], "note": "fast :)", "ms": 0.5}"#,
        "{\n  \"n\": 4,\n  \"solutions\": [\n    [[0, 1], [1, 3], [2, 0], [3, 2]]\n  ]\n}",
        "Row 0: [0, 1, 0, 0]\nRow 1: [0, 0, 0, 1]\nRow 2: [1, 0, 0, 0]\nRow 3: [0, 0, 1, 0]",
    ]);
}

#[test]
fn pairs_are_read_in_any_order_from_0_or_from_1() {
    assert_all_read(&[
        "[[0, 1], [1, 3], [2, 0], [3, 2]]",
        "[(3, 1), (1, 2),\n (4, 3), (2, 4)]",
        "(0,1) (1,3) (2,0) (3,2)",
        "row,col\n0,1\n1,3\n2,0\n3,2",
        "Queen at (0, 1)\nQueen at (1, 3)\nQueen at (2, 0)\nQueen at (3, 2)",
        "Solving...\nAnswer: 1\nqueen(3,1) queen(1,2) queen(4,3) queen(2,4)\nSATISFIABLE",
        "q(1,2).\nq(2,4).\nq(3,1).\nq(4,3).",
    ]);
}

#[test]
fn blank_lines_do_not_split_the_pairs_of_a_board() {
    let text = "(0, 0)\n\n(1, 2)\n\n(2, 4)\n\n(3, 1)\n\n(4, 3)";
    assert_eq!(read(text).unwrap(), [[0, 2, 4, 1, 3]]);
}

#[test]
fn a_list_under_a_header_is_read() {
    assert_all_read(&["q1,q2,q3,q4\n2,4,1,3", "c0;c1;c2;c3\n1;3;0;2", "c1,c2,c3,c4\n2,4,1,3"]);
}

#[test]
fn a_title_that_is_too_small_for_a_board_is_passed_over() {
    for title in [
        "Time : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
        "$ /usr/local/bin/solve --quiet 4",
        "Valid: True",
        "Solution: 12",
        "Exported 2026-12-25 12:54:15",
        "### Answer 1",
        "--- 3 ---",
    ] {
        assert_all_read(&[&format!("{title}\n1 3 0 2")]);
    }
}

#[test]
fn tables_read_the_same_after_a_spreadsheet_has_saved_them() {
    for table in [
        "1,3,0,2",
        "q1,q2,q3,q4\n2,4,1,3",
        "b4,d3,a2,c1",
        "row,col\n0,1\n1,3\n2,0\n3,2",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        ".,Q,.,.\n.,.,.,Q\nQ,.,.,.\n.,.,Q,.",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        "False,True,False,False\nFalse,False,False,True\nTrue,False,False,False\nFalse,False,True,False",
    ] {
        for text in ways_to_export(table) {
            assert_eq!(read(&text).expect(&text), [FIRST], "{text}");
        }
    }
}

#[test]
fn leetcode_output_is_read() {
    assert_all_read(&[
        r#"[[".Q..","...Q","Q...","..Q."]]"#,
        r#"[".Q..","...Q","Q...","..Q."]"#,
        "[[“.Q..”,”…Q”,”Q…”,”..Q.”]]",
        "[\n [\".Q..\",  // Solution 1\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"],\n]",
        "Input: n = 4\nOutput: [[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\nExplanation: there are two",
        "[['.Q..', '...Q', 'Q...', '..Q.']]",
        "[[.Q.., ...Q, Q..., ..Q.]]",
        r####"[["#Q##","###Q","Q###","##Q#"]]"####,
        r#"[[".","Q",".","."],[".",".",".","Q"],["Q",".",".","."],[".",".","Q","."]]"#,
    ]);
}

#[test]
fn algebraic_squares_are_read_in_any_order() {
    assert_all_read(&["b4 d3 a2 c1", "Qb4, Qd3, Qa2, Qc1", "a2 b4 c1 d3", "♛c1 ♛d3 ♛b4 ♛a2"]);
}

#[test]
fn fen_is_read() {
    assert_all_read(&["1Q2/3Q/Q3/2Q1", "1Q2/3Q/Q3/2Q1 w - - 0 1"]);
}

#[test]
fn beside_q_no_other_mark_is_a_queen() {
    assert_all_read(&[
        "*Q**\n***Q\nQ***\n**Q*",
        "#Q##\n###Q\nQ###\n##Q#",
        "# Q # #\n# # # Q\nQ # # #\n# # Q #",
        "XQXX\nXXXQ\nQXXX\nXXQX",
        "xQ..\n.x.Q\nQ.x.\n..Qx",
    ]);
}

#[test]
fn without_q_the_queen_is_the_mark_that_stands_once_in_each_row() {
    assert_all_read(&[
        ".*..\n...*\n*...\n..*.",
        ".#..\n...#\n#...\n..#.",
        ". # . .\n. . . #\n# . . .\n. . # .",
        ".X..\n...X\nX...\n..X.",
        "#X##\n###X\nX###\n##X#",
        "0 X 0 0\n0 0 0 X\nX 0 0 0\n0 0 X 0",
        ". 1 . .\n. . . 1\n1 . . .\n. . 1 .",
    ]);
}

#[test]
fn a_hash_starts_a_comment_unless_the_line_has_the_width_and_marks_of_the_grid() {
    assert_all_read(&[
        "####\n.Q..\n...Q\n#---\nQ...\n..Q.\n####",
        "# .Q..\n# ...Q\n.Q..\n...Q\n# Q\nQ...\n..Q.",
        "#abc\n#Q##\n#####\n###Q\nQ###\n##Q#",
    ]);
}

#[test]
fn a_byte_that_is_not_utf8_is_harmless_in_a_title() {
    assert_eq!(read(b"L\xF6sung 1:\n1 3 0 2").unwrap(), [FIRST]);
}

#[test]
fn a_file_holds_many_boards_in_any_mixture_of_forms() {
    for text in [
        "1 3 0 2\n2 0 3 1",
        "[[1,3,0,2],[2,0,3,1]]",
        "[1,3,0,2],[2,0,3,1]",
        ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
        "Solution 1\n.Q..\n...Q\nQ...\n..Q.\n----\nSolution 2\n..Q.\nQ...\n...Q\n.Q..\n2 in all: done",
        r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#,
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n2Q1/Q3/3Q/1Q2",
        "[(0,1), (1,3), (2,0), (3,2)]\n[(0,2), (1,0), (2,3), (3,1)]",
        "(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3) (3,1)",
        "0,1,0,0,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0,\n0,0,1,0,\n1,0,0,0,\n0,0,0,1,\n0,1,0,0,",
        r#"[{"id": 1, "q": [1,3,0,2]}, {"id": 2, "q": [2,0,3,1]}]"#,
    ] {
        assert_eq!(read(text).expect(text), [FIRST, SECOND], "{text}");
    }
}

#[test]
fn a_verdict_gives_the_line_and_names_the_attack() {
    let text = "0 1 2 3\n3 2 1 0\n\n1 3 1 2\n0 0 0 0\n1 3 0 2\nQQ..\n...Q\n....\n..Q.\n1Q2/4/Q3/2Q1\n0 1 2 3";
    let describe = |verdict: Result<queens::Verdict, Error>| {
        let verdict = verdict.unwrap();
        (verdict.line, verdict.board.map_or_else(|error| error.to_string(), |_| "valid".into()))
    };
    let verdicts: Vec<_> = BoardReader::new(text.as_bytes()).map(describe).collect();
    let attack = |queens, line| format!("the queens on {queens} attack each other along {line}");
    let expected = [
        (1, attack("(0, 0) and (1, 1)", "the diagonal row - column = 0")),
        (2, attack("(0, 3) and (1, 2)", "the diagonal row + column = 3")),
        (4, attack("(0, 1) and (2, 1)", "column 1")),
        (5, attack("(0, 0) and (1, 0)", "column 0")),
        (6, "valid".into()),
        (7, attack("(0, 0) and (0, 1)", "row 0")),
        (11, "row 1 has no queen".into()),
        (12, attack("(0, 0) and (1, 1)", "the diagonal row - column = 0")),
    ];
    assert_eq!(verdicts, expected);
}

#[test]
fn a_small_grid_is_one_invalid_board() {
    for text in [".Q\nQ.", "0 Q 0\n0 Q 0\n0 0 Q"] {
        assert!(matches!(text.parse::<Board>(), Err(Error::Attack { .. })), "{text}");
    }
    for text in [".Q\n..", "..\nQ."] {
        assert!(matches!(text.parse::<Board>(), Err(Error::EmptyRow { .. })), "{text}");
    }
}

/// Gives one byte a read, which cuts every character and line end in two.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn how_the_bytes_arrive_makes_no_difference() {
    for (way, bytes) in ways_to_save("· 👑 · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·\n[2,0,\n3,1]")
    {
        let summary =
            |verdict: Result<queens::Verdict, Error>| format!("{:?}", verdict.expect(way));
        let whole = BoardReader::new(&bytes[..]).map(summary);
        assert!(BoardReader::new(Trickle(&bytes)).map(summary).eq(whole), "{way}");
    }
}

#[test]
fn a_stream_of_boards_may_be_any_length_even_on_one_line() {
    let text = format!("[{}]", "[1,3,0,2],".repeat(200_000));
    assert_eq!(read(text).unwrap().len(), 200_000);
}
