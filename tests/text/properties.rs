//! What holds for every board, problem and string of bytes.

use queens::{AnyOrder, BoardReader, Format, Problem};

use crate::common::{AnyProblem, check, expected, is_solution};
use crate::read;
use crate::writing::written;

fn text_formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|&format| format != Format::Svg)
}

#[test]
fn what_is_written_is_read_back() {
    fn property(sizes: Vec<u8>, seed: u64) -> bool {
        let sizes = sizes.iter().take(4).map(|&size| usize::from(size) % 60).chain([1]);
        let board = |n| Problem::new(n).unwrap().any_order().take(1 + seed as usize % 7).last();
        let boards: Vec<_> = sizes.filter(|&n| n > 0).filter_map(board).collect();
        text_formats().all(|format| read(written(format, &boards)).unwrap() == boards)
    }
    check(200, property as fn(Vec<u8>, u64) -> bool);
}

#[test]
fn boards_whose_files_start_with_q_are_read_back() {
    for n in [17, 26, 27, 443, 470, 703] {
        let boards = Vec::from_iter(AnyOrder::new(n).next());
        for format in text_formats() {
            assert_eq!(read(written(format, &boards)).unwrap(), boards, "{format}, n = {n}");
        }
        let with_prefix = format!("Q{}", written(Format::Algebraic, &boards).replace(' ', " Q"));
        assert_eq!(read(with_prefix).unwrap(), boards);
    }
}

#[test]
fn a_list_of_megabytes_is_read_back() {
    let boards = Vec::from_iter(AnyOrder::new(200_000).next());
    for format in [Format::List, Format::Jsonl, Format::Fen, Format::Algebraic] {
        assert!(read(written(format, &boards)).unwrap() == boards, "{format}");
    }
}

#[test]
fn any_placement_gets_the_right_verdict_in_every_format() {
    fn property(columns: Vec<u8>) -> bool {
        let n = columns.len() % 7 + 1;
        let placement: Vec<_> =
            columns.iter().chain(&[0]).cycle().take(n).map(|&c| usize::from(c) % n).collect();
        text_formats().all(|format| {
            let text = written(format, [&placement]);
            let verdicts =
                BoardReader::new(text.as_bytes()).map(|verdict| verdict.unwrap().board.is_ok());
            verdicts.eq([is_solution(&placement)])
        })
    }
    check(2000, property as fn(Vec<u8>) -> bool);
}

#[test]
fn a_drawn_problem_has_the_same_solutions() {
    fn property(AnyProblem(problem): AnyProblem<7>) -> bool {
        problem.size() == 0 || expected(&problem.to_string().parse().unwrap()) == expected(&problem)
    }
    check(300, property as fn(AnyProblem<7>) -> bool);
}

/// Reads the bytes in every way. It fails by panicking, or by passing off a board as a solution.
fn is_read_soundly(bytes: &[u8]) -> bool {
    let mut boards = BoardReader::new(bytes).flatten().flat_map(|verdict| verdict.board);
    let are_boards_sound = boards.all(|board| is_solution(board.columns()));
    are_boards_sound && Problem::read(bytes).ok().is_none_or(|p| p.queens().count() <= p.size())
}

#[test]
fn no_bytes_make_a_reader_panic() {
    fn property(bytes: Vec<u8>) -> bool {
        is_read_soundly(&bytes)
    }
    check(5000, property as fn(Vec<u8>) -> bool);
}

/// Random bytes are mostly refused as binary, so these texts are made of what the readers know.
#[test]
fn no_jumble_of_notations_makes_a_reader_panic() {
    const PARTS: &str = "\n¦\n¦\r¦ ¦ ¦,¦;¦.¦..¦Q¦♛¦x¦#¦*¦-¦|¦+¦/¦//¦[¦]¦(¦)¦\"¦:¦=¦0¦1¦2¦3¦a1¦b2¦é¦\\u265b¦\
                         Solution¦18446744073709551615¦n = ¦letting ¦init = [[¦diags = [[¦num(¦block(";
    fn property(picks: Vec<u8>) -> bool {
        let parts: Vec<_> = PARTS.split('¦').collect();
        let text: String =
            picks.iter().map(|&pick| parts[usize::from(pick) % parts.len()]).collect();
        is_read_soundly(text.as_bytes())
    }
    check(50_000, property as fn(Vec<u8>) -> bool);
}

#[test]
fn a_plain_grid_reads_as_it_does_when_it_is_indented() {
    fn property(columns: Vec<u8>, style: u8, typo: Option<(u16, u8)>) -> bool {
        let n = 4 + columns.len() % 5;
        let (empty, queen, gap) =
            [(".", "Q", ""), ("0", "1", " "), ("·", "♛", " ")][usize::from(style % 3)];
        let row = |r: usize| {
            let column = usize::from(*columns.get(r).unwrap_or(&0)) % n;
            (0..n).map(|c| if c == column { queen } else { empty }).collect::<Vec<_>>().join(gap)
                + "\n"
        };
        let mut text: Vec<_> = (0..n).map(row).collect::<String>().chars().collect();
        if let Some((at, with)) = typo {
            let at = usize::from(at) % text.len();
            text[at] = ['.', 'Q', '0', '1', ' ', '\n'][usize::from(with % 6)];
        }
        let text = format!("1 3 0 2\n\n{}\n1 3 0 2\n", String::from_iter(text));
        let verdicts = |text: &str| {
            let verdicts = queens::BoardReader::new(text.as_bytes());
            Vec::from_iter(verdicts.map(|verdict| format!("{:?}", verdict.ok())))
        };
        verdicts(&text) == verdicts(&text.replace('\n', "\n "))
    }
    crate::common::check(3000, property as fn(_, _, _) -> _);
}
