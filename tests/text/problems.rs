//! Every form of problem file reads as its problem.

use std::fs;
use std::path::Path;

use queens::{Diagonal, Error, Problem, Square};

use crate::assert_unreadable;
use crate::saved::ways_to_save;

/// A problem may have one title, with no number but its size.
fn ways_to_save_a_problem(text: &str) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let has_title =
        text.to_lowercase().starts_with("n") && text.contains(['.', '#']) && !text.contains('(');
    let is_allowed = move |way: &str| !way.contains("title") || (way == "title" && !has_title);
    ways_to_save(text).into_iter().filter(move |(way, _)| is_allowed(way))
}

#[track_caller]
fn assert_all_read(texts: &[&str], expected: &Problem) {
    for text in texts {
        for (way, bytes) in ways_to_save_a_problem(text) {
            let problem = Problem::read(&bytes[..]);
            let problem = problem.unwrap_or_else(|error| panic!("{text}\n{way}: {error}"));
            assert_eq!(&problem, expected, "{text}\n{way}");
        }
    }
}

#[test]
fn partial_grids_are_read_as_problems() -> Result<(), Error> {
    assert_all_read(
        &[
            "xQ..\n....\n...x\n....",
            "#Q..\n....\n...#\n....",
            "n = 4\n# Q - -\n- - - -\n- - - #\n- - - -",
            "4 |x|Q| | |\n3 | | | | |\n2 | | | |x|\n1 | | | | |\n   a b c d",
        ],
        &Problem::new(4)?.queen(0, 1)?.block(0, 0)?.block(2, 3)?,
    );
    assert_all_read(&["----\n--Q-\n----\n----", "4/2Q1/4/4"], &Problem::new(4)?.queen(1, 2)?);
    assert_all_read(&["...\n...\n...", "- - -\n- - -\n- - -"], &Problem::new(3)?);
    for text in ["n = 3", "language ESSENCE' 1.0\nletting n be 3"] {
        assert_eq!(text.parse::<Problem>()?, Problem::new(3)?);
    }
    Ok(())
}

#[test]
fn only_q_is_a_given_queen_in_a_problem() -> Result<(), Error> {
    let diagonal = Problem::new(3)?.block(0, 0)?.block(1, 1)?.block(2, 2)?;
    assert_all_read(&["x..\n.x.\n..x", "#..\n.#.\n..#"], &diagonal);
    Ok(())
}

#[test]
fn rows_of_a_problem_may_start_with_a_hash() -> Result<(), Error> {
    let row = Problem::new(3)?.block(0, 0)?.block(0, 1)?.block(0, 2)?;
    assert_all_read(&["###\n...\n..."], &row);
    let column = Problem::new(3)?.block(0, 0)?.block(1, 0)?.block(2, 0)?;
    assert_all_read(&["#..\n#..\n#.."], &column);
    Ok(())
}

#[test]
fn blocked_squares_count_from_1() -> Result<(), Error> {
    assert_all_read(
        &[
            "letting n = 4\nletting blocks = [[1,1],[2,3],]",
            "language ESSENCE' 1.0\n$ note\nletting blocks be [[1,1],\n[2,3]]\nletting n be 4",
            "num(1). num(2). num(3).\nnum(4).\nblock(1,1). block(2,3).",
            "num(1). .. num(4).\nblock(1,1).\nblock(2,3).",
            "% note\nnum(1..4). block(2, 3). block(1, 1).",
            "block (1,1).\nblock(2,3).\nboard(4).",
        ],
        &Problem::new(4)?.block(0, 0)?.block(1, 2)?,
    );
    Ok(())
}

#[test]
fn an_asp_block_comment_ends_at_its_closing_mark() -> Result<(), Error> {
    assert_all_read(
        &[
            "num(1..4).\n%* a note *% block(1,2).",
            "%* num(1..5).\nblock(2,2).\n*% num(1..4). block(1,2). % block(3,3).",
        ],
        &Problem::new(4)?.block(0, 1)?,
    );
    Ok(())
}

#[test]
fn a_size_above_a_grid_is_a_title() -> Result<(), Error> {
    let grids = ["n = 4\n. # . .\n. . . .\n. . . .\n. . . .", "N=4\n.#..\n....\n....\n...."];
    assert_all_read(&grids, &Problem::new(4)?.block(0, 1)?);
    let column = Problem::new(3)?.block(0, 0)?.block(1, 0)?.block(2, 0)?;
    assert_all_read(&["n = 3\n#..\n#..\n#.."], &column);
    Ok(())
}

#[test]
fn blank_cells_of_a_problem_are_open() -> Result<(), Error> {
    assert_all_read(
        &[
            ",,,\nx,Q,,\n,,,\n,,,#",
            ";;;\nx;Q;;\n;;;\n;;;#",
            "[' ', ' ', ' ', ' ']\n['x', 'Q', ' ', ' ']\n[' ', ' ', ' ', ' ']\n[' ', ' ', ' ', '#']",
        ],
        &Problem::new(4)?.queen(1, 1)?.block(1, 0)?.block(3, 3)?,
    );
    Ok(())
}

#[test]
fn an_asp_constant_stands_for_its_number() -> Result<(), Error> {
    assert_all_read(
        &[
            "#const n=4.\nnum(1..n).\nblock(1,2).\n#show queen/2.",
            "#const size = 4. #const top = 1.\nboard(size). block(top,2).",
            "#const n=4.\nblock(1,2).",
        ],
        &Problem::new(4)?.block(0, 1)?,
    );
    Ok(())
}

#[test]
fn what_clingo_takes_is_read() -> Result<(), Error> {
    assert_all_read(
        &[
            "num(1..n).\nblock(1,1). block(1,two).\n#const n=4. #const two=2.",
            "num(1..4).\n%* one %* within *% block(3,3). *%\nblock(1,1..2).",
            "board(4). block(1..1,1..2). block(2,3..2).",
        ],
        &Problem::new(4)?.block(0, 0)?.block(0, 1)?,
    );
    assert_eq!("board(5). block(2..4,1..5).".parse::<Problem>()?.blocked().count(), 15);
    Ok(())
}

#[test]
fn one_title_may_state_the_size() -> Result<(), Error> {
    for title in ["4", "My 4x4 puzzle", "Puzzle (n = 4)\n------", "# Puzzle 7\nA puzzle"] {
        for body in [".Q..\n....\n....\n....", "1Q2/4/4/4", "letting n = 4\nletting init = [[0,1]]"]
        {
            let text = format!("{title}\n{body}");
            assert_eq!(text.parse::<Problem>().expect(&text), Problem::new(4)?.queen(0, 1)?);
        }
    }
    Ok(())
}

#[test]
fn text_that_may_be_a_constraint_is_refused() {
    for (text, line, cause) in [
        ("....\n....\n....\n....\nblocked: 1 2", 5, "a constraint"),
        ("....\n....\n....\n....\nno corners", 5, "a constraint"),
        ("....\n....\n....\n....\nblocked b1 b2 b3 b4", 5, "no table"),
        ("Puzzle 7\n....\n....\n....\n....", 1, "a constraint"),
        ("Not d4\n1Q2/4/4/4", 1, "a constraint"),
        ("Puzzle\nNo corners\n1Q2/4/4/4", 2, "a constraint"),
        ("a2 blocked: 1Q2/4/4/4", 1, "a constraint"),
        ("Block row 1, column 2.\nletting n = 5", 1, "a constraint"),
        ("n = 5\nOne queen stands in the corner.", 2, r#"found "One""#),
        ("....\n..-.\n....\n....", 2, "an open square or a blocked one"),
        (".#.#\n#.#Q\n.#.#\n#.#.", 1, "a blocked square or the board's shading"),
        ("....\n....\n....\n....\n....", 5, "a square grid"),
    ] {
        assert_unreadable(&text.parse::<Problem>().expect_err(text), line, 1, cause);
    }
    assert!("Puzzle\nn = 4\n. # . .\n. . . .\n. . . .\n. . . .".parse::<Problem>().is_err());
}

#[test]
fn the_shading_of_a_problem_blocks_nothing() -> Result<(), Error> {
    for text in ["⬜⬛⬜⬛\n⬛⬜⬛👑\n⬜⬛⬜⬛\n⬛⬜⬛⬜", "._._\n_._Q\n._._\n_._."]
    {
        assert_eq!(text.parse::<Problem>()?, Problem::new(4)?.queen(1, 3)?, "{text}");
    }
    assert_eq!(".x.\nx.x\n.x.".parse::<Problem>()?.blocked().count(), 4);
    Ok(())
}

#[test]
fn the_json_of_a_problem_is_read() -> Result<(), Error> {
    let expected = Problem::new(4)?.queen(0, 1)?.exclude(Diagonal::Difference(-3))?;
    let json = r#"{"excluded":[{"difference":-3}], "size":4, "queens":[{"column":1,"row":0}]}"#;
    for text in [json, &json.replace(',', ",\n  ")] {
        for (way, bytes) in ways_to_save_a_problem(text).filter(|(way, _)| is_json_safe(way)) {
            assert_eq!(Problem::read(&bytes[..]).expect(way), expected, "{way}");
        }
    }
    assert_eq!(Problem::read_with_diagonals(json.as_bytes(), 0)?, Problem::new(4)?.queen(0, 1)?);
    Ok(())
}

/// JSON has no comments between its lines, and its names are in lower case.
fn is_json_safe(way: &str) -> bool {
    !way.contains("comments") && way != "upper case"
}

#[test]
fn mistakes_in_json_get_their_place_and_cause() {
    for (text, line, column, cause) in [
        ("{}", 1, 1, r#"a field "size""#),
        (r#"{"size":4,"queen":[]}"#, 1, 12, r#"found "queen""#),
        (r#"{"size":4,"size":4}"#, 1, 12, "once each"),
        (r#"{"size":"4"}"#, 1, 9, "a whole number"),
        (r#"{"size":4.5}"#, 1, 10, r#"expected ",""#),
        (r#"{"size":4,"queens":[[0,1]]}"#, 1, 21, r#"expected "{""#),
        (r#"{"size":4,"queens":[{"row":0}]}"#, 1, 21, r#""row" and "column""#),
        (r#"{"size":4,"blocked":[{"row":0,"column":4}]}"#, 1, 22, "off the 4×4 board"),
        (r#"{"size":4,"excluded":[{"sum":1,"difference":1}]}"#, 1, 31, r#"expected "}""#),
        (r#"{"size":4,"queens":["#, 2, 1, "found nothing"),
        ("{\"size\":4}\n{\"size\":5}", 2, 1, "one line of the file"),
    ] {
        assert_unreadable(&text.parse::<Problem>().expect_err(text), line, column, cause);
    }
}

#[test]
fn a_long_list_of_given_queens_is_read_whole() {
    let n = 100_000;
    let pairs: String = (0..n / 2).map(|row| format!("[{row},{}],", 2 * row + 1)).collect();
    let problem: Problem = format!("letting n = {n}\nletting init = [{pairs}]").parse().unwrap();
    assert_eq!(problem.queens().count(), n / 2);
}

#[test]
fn given_queens_count_from_0() -> Result<(), Error> {
    let expected = Problem::new(8)?.queen(2, 2)?.queen(5, 3)?;
    assert_all_read(&["letting n = 8\nletting init = [[2,2],[5,3]]"], &expected);
    Ok(())
}

#[test]
fn one_file_of_diagonals_holds_a_series_of_problems() -> Result<(), Error> {
    let text = "n = 14\nnumdiags = 2\ndiags = [[0, 0], [4, 1]]";
    let first = Problem::new(14)?.exclude(Diagonal::Difference(-13))?;
    assert_all_read(&[text], &first.clone().exclude(Diagonal::Sum(4))?);
    let take = |count| Problem::read_with_diagonals(text.as_bytes(), count);
    assert_eq!(take(0)?, Problem::new(14)?);
    assert_eq!(take(1)?, first);
    assert!(matches!(take(3), Err(Error::TooFewDiagonals { wanted: 3, listed: 2, .. })));
    Ok(())
}

#[test]
fn mistakes_in_problems_get_their_place_and_cause() {
    for (text, line, column, cause) in [
        ("", 1, 1, "found none"),
        ("letting n = 4\nletting blocks = [[0,1]]", 2, 20, "a row from 1 to 4"),
        ("letting n = 4\nletting init = [[1,4]]", 2, 20, "a column from 0 to 3"),
        ("letting n = 4\nletting init = [[0,0],[2,2]]", 2, 24, "attack"),
        ("letting n = 4\nletting blocks = [[1,1],", 3, 1, "found nothing"),
        ("letting n = 4\nletting blokcs = [[1,1]]", 2, 9, r#"found "blokcs""#),
        ("letting n = 8.5", 1, 15, r#"found "5""#),
        ("board(4). block(1,2..5).", 1, 22, "a column from 1 to 4"),
        ("board(99999). block(1..99999,1..99999).", 1, 21, "past the limit"),
        ("#const n=4. #const n=5.", 1, 20, "two values"),
        ("letting n = -1", 1, 13, "whole number"),
        ("letting n = 100000001", 1, 13, "past the limit"),
        ("letting blocks = []", 2, 1, "a size"),
        ("n = 4\nnumdiags = 2\ndiags = [[0, 0]]", 2, 12, "the number of diagonals listed"),
        ("n = 4\ndiags = [[7, 0]]", 2, 11, "from 0 to 6"),
        ("n = 4\ndiags = [[1, 2]]", 2, 14, "from 0 to 1"),
        ("blok(4,4).\nboard(4).", 2, 7, "these brackets"),
        ("num(1). num(2). num(4).", 1, 21, "no gap"),
        ("board(4). num(1..5).", 1, 18, "4, the size"),
        ("Q...\n....\n..Q.\n....", 3, 1, "attack"),
        (".Q..\n..*.\n....\n....", 2, 1, "an open square or a blocked one"),
        ("..\n..\n\n..\n..", 4, 1, "found more"),
        ("1 3 0 2", 1, 1, "found a list"),
        ("num(1..4).\n%* a note\nblock(1,2).", 2, 1, "to close this comment"),
        (".#..\n....\n....\n....\nletting n = 4", 5, 1, "a constraint"),
        (".Q..\n@@@.\n....\n....", 2, 1, "neither a board nor words"),
    ] {
        assert_unreadable(&text.parse::<Problem>().expect_err(text), line, column, cause);
    }
}

#[test]
fn squares_are_numbers_or_names() {
    for text in ["3,4", "3, 4", "(3, 4)", "e5", "E5"] {
        assert_eq!(Square::parse(text, 8).unwrap(), Square { row: 3, column: 4 });
    }
    assert_eq!(Square::parse("ab30", 30).unwrap(), Square { row: 0, column: 27 });
    for text in ["", "3", "3,4,5", "-1,0", "8,0", "i1", "a9", "a0", "5e"] {
        assert!(Square::parse(text, 8).is_err(), "{text}");
    }
}

#[test]
#[ignore = "needs CSPLib's files"]
fn csplib_instances_are_read_whole() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let files = ["blocked", "diagonals"].map(|folder| fs::read_dir(data.join(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut seen = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "param"))
    {
        let text = fs::read_to_string(&path).unwrap();
        let problem: Problem = text.parse().unwrap();
        let pairs = text.matches('[').count() - 1;
        assert_eq!(problem.blocked().count() + problem.excluded().count(), pairs, "{path:?}");
        seen += 1;
    }
    assert_eq!(seen, 70);
}
