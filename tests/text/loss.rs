//! No board is lost in silence, however a file mixes its forms, whichever character is damaged,
//! and whatever words stand around it.

use itertools::Itertools;
use queens::{Format, Solutions};
use quickcheck::{Gen, TestResult};

use crate::common::{check, is_solution};
use crate::verdicts;
use crate::writing::written;

/// What can stand between two boards. An empty line follows and precedes each.
const FILLERS: [&str; 6] =
    ["", "Solution 3 of 92", "# 0 1 2 3", "// [1, 2]", "Next (n = 5):", "Total: 14200"];
/// What a character is replaced with. A `#` or a line end would make a comment or a second board.
const DAMAGE: [&str; 30] = [
    "", " ", "0", "1", "2", "7", "Q", "a", "x", "Z", ".", ",", ";", ":", "=", "-", "+", "*", "?",
    "/", "|", "\"", "'", "[", "]", "(", ")", "\t", "é", "\u{FFFD}",
];
const FORMS: usize = 24;

/// One of the forms of a board, and the words that stand before and after it.
fn form(index: usize, board: &[usize]) -> [String; 3] {
    let each = |item: &dyn Fn(usize, usize) -> String, separator| {
        board.iter().enumerate().map(|(r, &c)| item(r, c)).collect::<Vec<_>>().join(separator)
    };
    let grid = |[open, queen, empty, separator, close]: [&str; 5]| {
        let marks = |c| (0..board.len()).map(move |i| if i == c { queen } else { empty });
        each(&|_, c| format!("{open}{}{close}", marks(c).collect::<Vec<_>>().join(separator)), "\n")
    };
    let list = written(Format::List, [board]);
    let jsonl = written(Format::Jsonl, [board]);
    let (before, text, after) = match index {
        0 => ("7. ", list, ""),
        1 => ("### Answer: ", list, ""),
        13 => ("row;col\n", each(&|r, c| format!("{r};{c}"), "\n"), ""),
        14 => ("", each(&|r, c| format!("({r}, {c})"), "\n"), ""),
        2 => ("Solution 7: ", list, ""),
        3 => ("queens = ", list, ""),
        4 => ("The answer is ", jsonl, "."),
        5 => (r#"{"id": 9, "queens": "#, jsonl, "}"),
        6 => ("", grid(["", "1", "0", " ", ""]), ""),
        7 => ("", grid(["", "Q", "", ",", ""]), ""),
        8 => ("", grid(["[", "'Q'", "' '", ", ", "]"]), ""),
        9 => ("", grid(["|", "Q", " ", "|", "|"]), ""),
        10 => ("", grid(["", "True", "False", " ", ""]), ""),
        11 => ("", grid(["", "Q", "-", " ", ""]), ""),
        12 => ("[", each(&|r, c| format!("({r}, {c})"), ", "), "]"),
        15 => ("", each(&|r, c| format!("queen({},{})", r + 1, c + 1), " "), ""),
        _ => ("", written(Format::ALL[index - 16], [board]), ""),
    };
    [before, text.trim_end_matches('\n'), after].map(String::from)
}

/// A solution of size 4 to 7, of which half have one queen moved.
fn placement(pick: u16) -> Vec<usize> {
    let n = 4 + usize::from(pick) % 4;
    let pick = usize::from(pick) / 4;
    let mut placement = Solutions::new(n).nth(pick % 2).unwrap();
    if pick & 2 == 0 {
        placement[pick / 4 % n] = pick / 32 % n;
    }
    placement
}

#[test]
fn one_damaged_character_gives_an_error_or_a_verdict_for_each_board() {
    fn property(picks: Vec<(u16, u8, u8)>, first: (u16, u8, u8), damage: (u8, u16, u8)) -> bool {
        let mut parts = Vec::new();
        let mut expected = Vec::new();
        for &(board, index, filler) in [first].iter().chain(&picks).take(4) {
            let board = placement(board);
            expected.push(if is_solution(&board) { "valid" } else { "invalid" });
            parts.extend(form(usize::from(index) % FORMS, &board));
            parts.push(format!("\n\n{}\n\n", FILLERS[usize::from(filler) % FILLERS.len()]));
        }
        assert_eq!(verdicts(parts.concat()), expected.join(" "), "{}", parts.concat());

        let board = &mut parts[4 * (usize::from(damage.0) % expected.len()) + 1];
        let characters: Vec<_> = board.char_indices().filter(|&(_, c)| c != '\n').collect();
        let (at, c) = characters[usize::from(damage.1) % characters.len()];
        board.replace_range(at..at + c.len_utf8(), DAMAGE[usize::from(damage.2) % DAMAGE.len()]);
        let found = verdicts(parts.concat());
        let is_whole = found.contains("error") || found.split(' ').count() >= expected.len();
        assert!(is_whole, "{found}\n{}", parts.concat());
        true
    }
    check(20_000, property as fn(_, _, _) -> bool);
}

/// Words of every kind: some are marks, signs, the names of things, or in other scripts.
const WORDS: [&str; 24] = [
    "Solution",
    "total",
    "board",
    "row",
    "queen",
    "the",
    "a",
    "I",
    "n",
    "x",
    "Q",
    "ox",
    "zoo",
    "true",
    "NaN",
    "mine,",
    "done.",
    "try:",
    "is =",
    "(sic)",
    "—",
    "Lösung",
    "решение",
    "答案",
];

/// A board in one of the forms, with any words above it, below it and on its lines.
fn padded(board: &[usize], index: u8, g: &mut Gen) -> String {
    let mut words = |is_wanted: bool| {
        let count = if is_wanted { *g.choose(&[1, 1, 2, 5]).unwrap() } else { 0 };
        (0..count).map(|_| *g.choose(&WORDS).unwrap()).join(" ")
    };
    let layout = usize::from(index) / FORMS;
    let text = form(usize::from(index) % FORMS, board).concat();
    let lines = text.lines().map(|line| {
        let before = words(matches!(layout, 1..=3));
        let after = words(matches!(layout, 3 | 4));
        let label = if layout == 5 { words(true) + ":" } else { String::new() };
        format!("{label}{before} {line} {after}")
    });
    let body = lines.collect_vec().join("\n");
    format!("{}\n{body}\n{}\n", words(layout.is_multiple_of(2)), words(layout > 7))
}

#[test]
fn no_words_hide_a_board() {
    fn property(picks: (u16, u16), forms: (u8, u8), seed: u64) -> TestResult {
        let valid = placement(picks.0 | 8);
        let attacking = placement(picks.1 & !11 | picks.0 & 3);
        if is_solution(&attacking) {
            return TestResult::discard();
        }
        let mut g = Gen::from_size_and_seed(8, seed);
        let mut boards = [padded(&valid, forms.0, &mut g), padded(&attacking, forms.1, &mut g)];
        boards.rotate_left(seed as usize % 2);
        let text = boards.concat();
        let found = verdicts(&text);
        let is_whole = found.contains("invalid") && found.split(' ').count() >= 2;
        assert!(is_whole || found.contains("error"), "{found}\n{text}");
        TestResult::passed()
    }
    check(5000, property as fn(_, _, _) -> TestResult);
}
