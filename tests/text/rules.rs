//! The four rules of docs/formats.md, each on the kinds of text that it is for.

use itertools::Itertools;
use queens::{Error, Problem};

use crate::{assert_all_refused, assert_unreadable, read, verdicts};

const FIRST: [usize; 4] = [1, 3, 0, 2];
const SECOND: [usize; 4] = [2, 0, 3, 1];

#[test]
fn the_headers_and_footers_of_solvers_are_passed_over() {
    for (header, footer) in [
        (
            "clingo version 5.4.0\nReading from queens.lp\nSolving...\nAnswer: 1 (Time: 0.002s)",
            "SATISFIABLE\n\nModels       : 1+\nCalls        : 1\n\
             Time         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
        ),
        ("Solution 0, time = 0.012 s", "Statistics\n conflicts: 0\n branches: 2\n solutions: 2"),
        ("", "----------\n==========\n%%%mzn-stat: nodes=3\nFinished in 120msec"),
        ("[2026-01-05 06:07:08,123] [INFO] 4x4", "Solutions: 92, Nodes: 2057, Fails: 7, Time: 12"),
        ("8-Queens (8x8)", "An 8 × 8 board, 8 queens"),
        ("True", "false.\nFalse\ntrue ;"),
        ("8x8", "Nodes: 1,234,567\nTotal: 14200\nQ(16) = 14772512\n92"),
    ] {
        let text = format!("{header}\n1 3 0 2\n{footer}");
        assert_eq!(read(&text).expect(&text), [FIRST], "{text}");
    }
}

#[test]
fn the_numbering_of_a_long_log_is_no_board() {
    for title in ["Solution", "Answer:", "#"] {
        let entry = |index| format!("{title} {index}\nBoard {index}: [1, 3, 5, 0, 2, 4]\n");
        let boards = read((1..=2500).map(entry).join("")).expect(title);
        assert_eq!(boards, [[1, 3, 5, 0, 2, 4]; 2500]);
    }
    let board = queens::solve(1300).unwrap();
    let queen = |(row, column)| format!("Queen {row} is at ({row}, {column})\n");
    assert_eq!(
        read(board.columns().iter().enumerate().map(queen).join("")).unwrap(),
        [board.columns()]
    );
    assert_eq!(read("Answer: 2413\n".repeat(20)).unwrap(), [FIRST; 20]);
}

#[test]
fn words_that_hold_enough_numbers_or_marks_for_a_board_are_refused() {
    for line in [
        "mine 0 1 2 3",
        "mine is 0 and 1 and 2 and 3",
        "我的答案是0和1和2和3",
        "I make it 1 3 0 22 or so",
        "mine 0-1-2-3",
        "mine a1 b2 c3 d4",
        "mine Q3/1Q2/2Q1/3Q",
        "top row .Q.. then more",
        "top row . x . . then more",
        "top row | |Q| | |",
        ",Q,, then more",
        "The answer is [] 3 0 2]",
        "top row False True False False",
        "<values> 1 2 3 4 </values>",
    ] {
        assert_eq!(verdicts(format!("1 3 0 2\n{line}")), "valid error", "{line}");
        assert_eq!(verdicts(format!("{line} [1, 3, 0, 2]")), "error", "{line}");
        assert_eq!(verdicts(format!("1 3 0 2\n# {line}")), "valid", "{line}");
    }
}

#[test]
fn lines_that_each_hold_two_numbers_are_pairs() {
    for text in [
        "Row 1: Column 2\nRow 2: Column 4\nRow 3: Column 1\nRow 4: Column 3",
        "First 0 and 1,\nthen 1 with 3,\nnext 2 at 0,\nand 3 in 2.",
        "第1行第2列\n第2行第4列\n第3行第1列\n第4行第3列",
        "q[0] = 1\nq[1] = 3\nq[2] = 0\nq[3] = 2",
        "Q1 = 2\nQ2 = 4\nQ3 = 1\nQ4 = 3",
        "0: 1\n1: 3\n2: 0\n3: 2",
        "| row | column |\n|---|---|\n| 0 | 1 |\n| 1 | 3 |\n| 2 | 0 |\n| 3 | 2 |",
        "1. (0, 1)\n2. (1, 3)\n3. (2, 0)\n4. (3, 2)",
        "Queens: (0, 1)\n(1, 3)\n(2, 0)\n(3, 2)",
        "0,1, 1,3, 2,0, 3,2",
        r#"[{"row":0,"column":1},{"row":1,"column":3},{"row":2,"column":0},{"row":3,"column":2}]"#,
    ] {
        assert_eq!(read(text).expect(text), [FIRST], "{text}");
    }
}

#[test]
fn a_pair_that_lacks_a_number_does_not_leave_a_smaller_board() {
    let pairs = "(0,1), (1,3), (2,0), (3,2)";
    let object = |(row, column)| format!(r#"{{"row":{row},"column":{column}}}"#);
    let objects = FIRST.into_iter().enumerate().map(object).join(",");
    let lines = "Row 0: Column 1\nRow 1: Column 3\nRow 2: Column 0\nRow 3: Column 2";
    for text in [
        format!("[{pairs}, (4,None)]"),
        format!("[{pairs}, (None,None)]"),
        format!("[{pairs}, None]"),
        format!("[None,\n{pairs}]"),
        format!("{pairs}, (4,?)"),
        format!(r#"[{objects},{{"row":4,"column":null}}]"#),
        format!(r#"[{objects},{{"row":4}}]"#),
        format!("{lines}\nRow 4: Column None"),
        "Row 0: Column ?\nRow 1: Column 2\nRow 2: Column 4\nRow 3: Column 1\nRow 4: Column 3"
            .to_owned(),
        "0,NaN\n1,2\n2,4\n3,1\n4,3".to_owned(),
        "0,1\n1,3\n2,0\n3,2\n4,NaN".to_owned(),
        "n/a,0\n1,2\n2,4\n3,1\n4,3".to_owned(),
        "row,column\n#DIV/0!,0\n1,2\n2,4\n3,1\n4,3".to_owned(),
        "0,1\n1,3\n2,0\n3,2\n4,#DIV/0!".to_owned(),
        "[[null,0],[1,2],[2,4],[3,1],[4,3]]".to_owned(),
        "queen(1,2) queen(2,4) queen(3,1) queen(4,3) queen(5,X)".to_owned(),
    ] {
        assert_eq!(verdicts(&text), "error", "{text}");
    }
    assert_all_refused(&[(&format!("[{pairs}, None]"), 1, 30, "a row and a column")]);
    for text in [
        "[At(0,1), At(1,3), At(2,0), At(3,2)]".to_owned(),
        format!("Try (1, best)\n[{pairs}] (1 of 2)"),
        format!("{lines}\nTotal: 4"),
        "Solution 0\n1,2\n2,4\n3,1\n4,3\nSolution 5".to_owned(),
        "n,4\n0,1\n1,3\n2,0\n3,2\nDone, 4 queens".to_owned(),
    ] {
        assert_eq!(read(&text).expect(&text), [FIRST], "{text}");
    }
}

#[test]
fn a_title_with_two_numbers_is_no_pair_of_the_board_beside_it() {
    for pair in [|r, c| format!("Row {r}: Column {c}"), |r, c| format!("{r} {c}")] {
        let lines = |board: [usize; 4]| (0..4).map(|row| pair(row, board[row])).join("\n");
        let first = lines(FIRST);
        let second = lines(SECOND);
        let text = format!("Board 1 of 2\n{first}\nBoard 2 of 2\n{second}\nTook 4 s and 4 steps");
        assert_eq!(read(&text).expect(&text), [FIRST, SECOND], "{text}");
    }
}

#[test]
fn a_lone_number_above_a_board_is_its_label() {
    for label in ["0", "1", "1.", "2)", "4", "10", "100"] {
        for board in [".Q..\n...Q\nQ...\n..Q.", "0 1\n1 3\n2 0\n3 2", "b4 d3 a2 c1"] {
            let text = format!("{label}\n{board}");
            assert_eq!(read(&text).expect(&text), [FIRST], "{text}");
        }
    }
    assert_eq!(read("0\n1 3 0 2\n1\n2 0 3 1").unwrap(), [FIRST, SECOND]);
    let board = queens::solve(1000).unwrap();
    let text = format!("1000\n{}", board.columns().iter().join(" "));
    assert_eq!(read(text).unwrap(), [board.columns()]);
}

#[test]
fn small_lines_that_add_up_to_a_board_are_refused() {
    let queens = (1..=4).map(|i| format!("Queen {i}: row {i}, column {i}\n")).join("");
    assert_all_refused(&[
        (&format!("1 3 0 2\n{queens}"), 2, 1, "three like it"),
        ("1 3 0 2\ncolumn 1\nnext\ncolumn 2\ncolumn 3\ncolumn 4", 2, 1, "three like it"),
        ("1 3 0 2\nA = 1\nB = 2\nC = 3\nD = 4", 2, 1, "three like it"),
        ("1 3 0 2\nqueens = 1.3 0 2", 2, 10, r#"found "1.3""#),
        ("1 3 0 2\nI I 2413", 2, 1, "either a figure or the digits"),
        ("2\n3\n1\n0", 1, 1, "three like it"),
        ("1 3 0 2\nMine: 12345", 2, 1, "either a figure or the digits"),
        ("Mine: 2213\n1 3 0 2", 1, 1, "either a figure or the digits"),
        ("[1, 3, 0, 2] beats 2213", 1, 14, "either a figure or the digits"),
        ("1 3 0 2\n..V.\nV...\n...V\n.V..", 2, 3, r#"found "V""#),
        ("1 3 0 2\nRow 1: ..V.", 2, 10, r#"found "V""#),
    ]);
}

#[test]
fn the_index_of_a_table_is_no_queen() {
    for text in [
        ",Q1,Q2,Q3,Q4\n0,2,4,1,3\n1,3,1,4,2",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        ",Q1,Q2,Q3,Q4\n,kg,m,s,m\n0.0,2.0,4.0,1.0,3.0\n1.0,3.0,1.0,4.0,2.0",
        "id;q0;q1;q2;q3\n17;1;3;0;2\n18;2;0;3;1",
        "n,a,b,c,d\n4,2,4,1,3\n4,3,1,4,2",
        "   Q1  Q2  Q3  Q4\n0   2   4   1   3\n1   3   1   4   2",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",2,4,1,3\n\"2\",3,1,4,2",
    ] {
        assert_eq!(read(text).expect(text), [FIRST, SECOND], "{text}");
    }
    // The labels of a grid are no header, and a table ends at its first line without an index.
    for above in
        [".Q..\n...Q\nQ...\n..Q.\na b c d", "q1,q2,q3,q4\n2,4,1,3", "q1,q2,q3,q4\n[2,4,1,3]"]
    {
        assert_eq!(read(format!("{above}\n0,2,4,1,3")).unwrap(), [&FIRST[..], &[0, 2, 4, 1, 3]]);
    }
}

#[test]
fn what_is_not_plainly_one_board_is_not_called_invalid() {
    assert_all_refused(&[
        ("[2 4 1 3; 3 1 4 2]", 1, 9, "two kinds of separator"),
        ("1 3 0 2, 2 0 3 1", 1, 8, "two kinds of separator"),
        ("1\t2 4 1 3", 1, 4, "two kinds of separator"),
        ("[1 3 0 2\n 2 0 3 1]", 1, 2, "either one list or several"),
        ("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", 1, 1, "a 4×4 matrix"),
        ("0100000110000010", 1, 1, "a 4×4 matrix"),
        ("0 1\n1 3\n2 0\n3 2\n0 2\n1 0\n2 3\n3 1", 1, 1, "several boards"),
        ("   0  1  2  3\n0  1  3  0  2", 1, 4, "the header of a table"),
        ("id,one,two,three,four\n1,2,4,1,3", 1, 1, "an index or a score"),
        ("one,two,three,four,clashes\n1,3,0,2,0", 1, 1, "an index or a score"),
        ("Col 1, row 3\nCol 2, row 1\nCol 3, row 4\nCol 4, row 2", 1, 1, "swap the two"),
        ("at 0, 1\nat 1, -3\nat 2, 0\nat 3, 2", 2, 1, "negative"),
    ]);
}

#[test]
fn a_problem_with_two_readings_is_refused() {
    for (text, line, column, cause) in [
        ("....\n..-.\n....\n....", 2, 1, "the '-' on (1, 2) could be an open square or a blocked"),
        ("⬜⬜⬜⬜\n⬜⬜⬜⬜\n⬛⬜⬜⬜\n⬜⬜⬜⬜", 3, 1, "two kinds of empty mark"),
        ("| |.| |\n| | | |\n| | | |", 1, 1, "two kinds of empty mark"),
        (".#.#\n#.#Q\n.#.#\n#.#.", 1, 1, "a blocked square or the board's shading"),
        ("One queen stands in the corner.\nn = 5", 1, 1, "a title or a constraint"),
        ("Block row 1, column 2.\nletting n = 5", 1, 1, "a title or a constraint"),
        ("n = 5\nOne queen stands in the corner.", 2, 1, r#"found "One""#),
        ("....\n....\n....\n....\nblocked: d3", 5, 1, "a constraint or part of a title"),
        ("block 1,3\n....\n....\n....\n....", 1, 1, "a constraint or part of a title"),
        ("Not row 1, column 3\n1Q2/4/4/4", 1, 1, "a constraint or part of a title"),
        ("Not d3\nletting n = 4\nletting blocks = [[1,1]]", 1, 1, "part of a title"),
        ("['.Q.', '...', '...'] with a2 blocked", 1, 23, "a constraint or part of a title"),
        ("['.Q.', '...', '...'] (not a2)", 1, 23, "a constraint or part of a title"),
        ("Not row 2, column 0: ['.Q.', '...', '...']", 1, 1, "a constraint or part of a title"),
        ("a2 blocked: 1Q2/4/4/4", 1, 1, "a constraint or part of a title"),
        (".Q..\n....\nnot a2: ....\n....", 3, 1, "a constraint or part of a title"),
        ("Queen at (1, 1)\n....\n....\n....\n....", 1, 11, "a constraint or part of a title"),
    ] {
        assert_unreadable(&text.parse::<Problem>().expect_err(text), line, column, cause);
    }
}

#[test]
fn the_name_of_a_row_is_no_square() -> Result<(), Error> {
    let text = "r0: .Q..\nr1: ....\nr2: ....\nr3: ....";
    assert_eq!(text.parse::<Problem>()?, Problem::new(4)?.queen(0, 1)?);
    Ok(())
}

#[test]
fn a_problem_in_json_is_no_board() -> Result<(), Error> {
    // These squares would be a solution of the 4×4 board.
    let mut given = Problem::new(8)?;
    let mut blocked = Problem::new(4)?;
    for (row, column) in FIRST.into_iter().enumerate() {
        given = given.queen(row, column)?;
        blocked = blocked.block(row, column)?;
    }
    for problem in [given, blocked, Problem::new(4)?.queen(0, 1)?] {
        let line = problem.render(queens::Format::Jsonl)?.to_string();
        let column = line.find(r#""blocked""#).unwrap() as u64 + 1;
        assert_all_refused(&[(&line, 1, column, "a problem")]);
        assert_eq!(verdicts(&line), "error");
        assert_eq!(verdicts(line.replace("],", "],\n")), "error");
    }
    assert_all_refused(&[("{\n  \"size\": 4,\n  \"excluded\" : []\n}", 3, 3, "a problem")]);
    Ok(())
}

#[test]
fn a_drawing_in_json_does_not_lose_the_constraints_beside_it() {
    for field in [r#""excluded": [{"sum": 2}]"#, r#""wall": "a2""#, r#""row": 2, "column": 0"#] {
        let text = format!(r#"{{"board": [".Q..", "....", "....", "...."], {field}}}"#);
        assert!(text.parse::<Problem>().is_err(), "{text}");
    }
}

#[test]
fn the_shading_of_a_problem_blocks_nothing() -> Result<(), Error> {
    for text in ["⬜⬛⬜⬛\n⬛⬜⬛👑\n⬜⬛⬜⬛\n⬛⬜⬛⬜", "._._\n_._Q\n._._\n_._."]
    {
        assert_eq!(text.parse::<Problem>()?, Problem::new(4)?.queen(1, 3)?, "{text}");
    }
    assert_eq!(".x.\nx.x\n.x.".parse::<Problem>()?.blocked().count(), 4);
    assert_eq!("Puzzle 1 of 2, 3x3\n...\n...\n...".parse::<Problem>()?, Problem::new(3)?);
    assert_eq!("# Five queens\nn = 5".parse::<Problem>()?, Problem::new(5)?);
    Ok(())
}

#[test]
fn an_error_among_words_gives_the_way_out() {
    assert_all_refused(&[
        ("1 3 0 2 is fine", 1, 9, "put # before a remark"),
        ("NaN,3,0,2", 1, 1, r#"found "NaN", so mend that"#),
        ("Run 1: 7 left\nRun 2: 6 left\nRun 3: 5 left\nRun 4: 4 left", 1, 1, "put # before"),
    ]);
}

#[test]
fn a_byte_that_is_not_utf8_among_the_data_says_how_to_save_the_file() {
    let utf16 = "1 3 0 2".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for (bytes, line, column) in [
        (&b"1\xA03\xA00\xA02"[..], 1, 2),
        (b".Q..\n\x85Q\nQ...\n..Q.", 2, 1),
        (b".Q..\n\xB7\xB7\xB7Q\nQ...\n..Q.", 2, 1),
        (b"[[\x93.Q..\x94,\x93...Q\x94,\x93Q...\x94,\x93..Q.\x94]]", 1, 3),
        (b"1 3 0 2\n\xFA\xFE\xFA\xFA\n\xFA\xFA\xFA\xFE\n\xFE\xFA\xFA\xFA\n\xFA\xFA\xFE\xFA", 2, 1),
        (&utf16, 1, 2),
    ] {
        assert_unreadable(&read(bytes).unwrap_err(), line, column, "save the file as UTF-8");
    }
    // `·` and `×` in Windows-1252: the open and the blocked squares look the same.
    let problem = Problem::read(&b"\xB7 \xD7 \xB7\n\xB7 \xB7 \xB7\nQ \xB7 \xB7"[..]);
    assert_unreadable(&problem.unwrap_err(), 1, 1, "save the file as UTF-8");
}
