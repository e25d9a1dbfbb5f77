//! No board is lost in silence, however a file mixes its forms and whichever character is damaged.

use queens::{Format, Solutions};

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
    let [list, jsonl] = [Format::List, Format::Jsonl].map(|format| written(format, [board]));
    let digits = each(&|_, c| (c + 1).to_string(), "");
    let (before, text, after) = match index {
        0 => ("", digits, ""),
        1 => ("Solution 7: ", digits, ""),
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
        13 => ("", each(&|r, c| format!("{r},{c}"), " "), ""),
        14 => ("", each(&|r, c| format!("{r} {c}"), "\n"), ""),
        15 => ("", each(&|r, c| format!("queen({},{})", r + 1, c + 1), " "), ""),
        _ => ("", written(Format::ALL[index - 16], [board]), ""),
    };
    [before, text.trim_end_matches('\n'), after].map(String::from)
}

/// A solution of size 4 to 7, of which half have one queen moved.
fn placement(pick: u16) -> Vec<usize> {
    let (n, pick) = (4 + usize::from(pick) % 4, usize::from(pick) / 4);
    let mut placement = Solutions::new(n).nth(pick % 2).unwrap();
    if pick & 2 == 0 {
        placement[pick / 4 % n] = pick / 32 % n;
    }
    placement
}

#[test]
fn one_damaged_character_gives_an_error_or_a_verdict_for_each_board() {
    fn property(picks: Vec<(u16, u8, u8)>, first: (u16, u8, u8), damage: (u8, u16, u8)) -> bool {
        let (mut parts, mut expected) = (Vec::new(), Vec::new());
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
        // Digits that end in a colon or `=` have become a label, as in `241:`.
        let is_label = board.strip_suffix([':', '=']).is_some_and(|n| n.parse::<u32>().is_ok());
        let found = verdicts(parts.concat());
        let is_whole = found.ends_with("error") || found.split(' ').count() == expected.len();
        assert!(is_whole || is_label, "{found}\n{}", parts.concat());
        true
    }
    check(20_000, property as fn(_, _, _) -> bool);
}
