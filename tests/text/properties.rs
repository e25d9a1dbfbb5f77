//! What holds for every board, problem and string of bytes.

use itertools::Itertools;
use queens::{AnyOrder, BoardReader, Error, Format, Problem, Verdict};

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
        let n = [1, 4, 5, 6, 7][columns.len() % 5];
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

/// Reads the bytes in every way. Beyond a panic, it fails if a verdict or an error is on a line
/// that the text lacks, or if a problem that was read is not read back from its own JSON.
fn is_read_soundly(bytes: &[u8]) -> bool {
    let lines = 1 + bytes.iter().filter(|byte| b"\n\r\x0C\x85\xA8".contains(byte)).count() as u64;
    let are_lines_sound = BoardReader::new(bytes).all(|item| match item {
        Ok(Verdict { line, .. }) | Err(Error::Unreadable { line, .. }) => {
            (1..=lines).contains(&line)
        }
        Err(_) => false,
    });
    are_lines_sound && Problem::read(bytes).ok().is_none_or(|problem| is_read_back(&problem))
}

fn is_read_back(problem: &Problem) -> bool {
    problem.render(Format::Jsonl).unwrap().parse::<Problem>().unwrap() == *problem
}

#[test]
fn a_problem_is_read_back_from_its_json() {
    fn property(AnyProblem(problem): AnyProblem) -> bool {
        #[cfg(feature = "serde")]
        assert_eq!(problem.render(Format::Jsonl).ok(), serde_json::to_string(&problem).ok());
        is_read_back(&problem)
    }
    check(300, property as fn(AnyProblem) -> bool);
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

/// Quotes around the first number turn off the single pass over plain lists.
#[test]
fn a_plain_list_reads_as_any_other_does() {
    fn property(numbers: Vec<u8>, gaps: Vec<u8>, gap: u8) -> bool {
        const GAPS: [&str; 8] = [" ", ",", ", ", ";", "\t", "  ", " ,", ",,"];
        let odd_gap = |index| gaps.get(index).filter(|&&pick| pick < 16);
        let item = |(index, number): (usize, &u8)| {
            format!("{}{}", GAPS[usize::from(odd_gap(index).unwrap_or(&gap) % 8)], number % 5)
        };
        let rest = numbers.iter().take(4).enumerate().map(item).join("");
        let verdicts = |first: &str| {
            let text = format!("{first}{rest}");
            BoardReader::new(text.as_bytes()).map(|it| format!("{:?}", it.ok())).collect_vec()
        };
        verdicts("2") == verdicts("\"2\"")
    }
    check(5000, property as fn(_, _, _) -> _);
}
