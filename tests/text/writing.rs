//! Each format is written as it is documented.

use queens::{AnyOrder, Board, BoardWriter, Error, Format, Solutions, solve_n_queens};

pub fn written<P: AsRef<[usize]>>(format: Format, boards: impl IntoIterator<Item = P>) -> String {
    let mut writer = BoardWriter::new(Vec::new(), format);
    boards.into_iter().for_each(|board| writer.write(board.as_ref()).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn one_board_is_written_in_each_format() {
    let board = Board::try_from(vec![1, 3, 0, 2]).unwrap();
    for (name, text) in [
        ("grid", ".Q..\n...Q\nQ...\n..Q."),
        ("unicode", "· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·"),
        ("list", "1 3 0 2"),
        ("json", r#"[[".Q..","...Q","Q...","..Q."]]"#),
        ("jsonl", "[1,3,0,2]"),
        ("csv", "1,3,0,2"),
        ("FEN", "1Q2/3Q/Q3/2Q1"),
        ("algebraic", "b4 d3 a2 c1"),
    ] {
        assert_eq!(board.render(name.parse().unwrap()).unwrap(), text);
    }
    assert!("png".parse::<Format>().is_err());
}

#[test]
fn a_long_run_of_boards_is_written_as_each_board_is_alone() {
    let sizes = [8, 1, 11, 32, 33, 8];
    let boards = Vec::from_iter(sizes.iter().flat_map(|&n| AnyOrder::new(n).take(40)));
    let squares = |text: &str| {
        let is_kept =
            |line: &&str| !line.is_empty() && (line.starts_with("<use") || !line.starts_with('<'));
        text.lines()
            .filter(is_kept)
            .map(|line| line.trim_matches(['[', ']', ',', ' ']).to_owned())
            .collect::<Vec<_>>()
    };
    for &format in Format::ALL {
        let alone = boards.iter().flat_map(|board| squares(&written(format, [board])));
        assert!(alone.eq(squares(&written(format, &boards))), "{format}");
    }
}

#[test]
fn a_board_of_any_size_displays_as_its_rows_and_its_grid() {
    for board in [0, 1, 8, 63, 64, 65, 200].map(|n| queens::solve(n).unwrap()) {
        let row = |&queen: &usize| {
            String::from_iter(
                (0..board.size()).map(|column| if column == queen { 'Q' } else { '.' }),
            )
        };
        let rows = Vec::from_iter(board.iter().map(row));
        assert_eq!(Vec::from_iter(board.rows()), rows);
        assert_eq!(board.to_string(), rows.join("\n"));
        assert_eq!(board.render(Format::Grid).unwrap(), rows.join("\n"));
    }
}

#[test]
fn json_is_what_leetcode_expects() {
    for n in 0..=6 {
        let text = written(Format::Json, Solutions::new(n));
        assert_eq!(serde_json::from_str::<Vec<Vec<String>>>(&text).unwrap(), solve_n_queens(n));
    }
}

#[test]
fn json_lines_are_placements() {
    for n in [0, 1, 10, 11, 32, 33, 101] {
        let placement = AnyOrder::new(n).next().unwrap();
        let line = serde_json::to_string(&placement).unwrap();
        assert_eq!(written(Format::Jsonl, [&placement]), line + "\n");
    }
}

#[test]
fn colours_make_a_chessboard() {
    let mut writer = BoardWriter::new(Vec::new(), Format::Unicode).colored(true);
    writer.write(&[1, 0]).unwrap();
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    let plain = text.replace("\x1b[38;5;16;48;5;223m", "L").replace("\x1b[38;5;16;48;5;137m", "D");
    assert_eq!(plain, "L  D♛ \x1b[0m\nD♛ L  \x1b[0m\n");
}

#[test]
fn an_svg_sheet_has_room_for_every_queen_and_needs_no_font() {
    let sheet = written(Format::Svg, Solutions::new(5));
    assert!(
        sheet.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="544""#)
    );
    assert!(
        sheet.contains("translate(192 368)"),
        "the tenth board is the second of the third line"
    );
    assert!(sheet.contains(r##"<use xlink:href="#queen" x="4" y="0"/>"##));
    assert!(
        sheet.lines().next().unwrap().contains(r#"xmlns:xlink="http://www.w3.org/1999/xlink""#)
    );
    assert_eq!(sheet.matches("<use ").count(), 50);
    assert!(sheet.ends_with("</svg>\n") && !sheet.contains("<text"));
}

#[test]
fn a_long_svg_sheet_streams_and_states_its_height_last() {
    let sheet = written(Format::Svg, std::iter::repeat_n([1, 3, 0, 2], 80_000));
    assert_eq!(sheet.matches("<use ").count(), 320_000);
    assert!(sheet.ends_with("<style>:root { height: 1440016px }</style>\n</svg>\n"));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let large: Vec<_> = (0..10_001).collect();
    for format in [Format::Grid, Format::Unicode, Format::Json, Format::Svg] {
        let mut writer = BoardWriter::new(Vec::new(), format);
        assert!(format.check_size(10_000).is_ok());
        assert!(matches!(writer.write(&large), Err(Error::PictureTooLarge { size: 10_001, .. })));
        assert!(matches!(writer.write(&[0, 2]), Err(Error::OffBoard { .. })));
    }
}
