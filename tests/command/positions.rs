//! `puzzle` and `trace` show boards that are only partly filled.

use queens::{Format, Problem};

use crate::{queens, queens_reading};

#[test]
fn a_puzzle_is_the_same_in_each_of_its_formats() {
    let puzzle = Problem::puzzle(9, 7).unwrap();
    for format in [Format::Grid, Format::Unicode, Format::Fen, Format::Svg, Format::Jsonl] {
        let text = queens(&format!("puzzle 9 --seed 7 --format {format}")).success();
        assert_eq!(text, puzzle.render(format).unwrap() + "\n");
        if format != Format::Svg {
            assert_eq!(queens_reading("count --from -", text).success(), "1\n");
        }
    }
    assert_eq!(queens("puzzle 0").success(), "\n");
}

#[test]
fn a_puzzle_is_refused_in_a_format_for_whole_boards() {
    queens("puzzle 8 --format list").refusal("grid, unicode, fen, svg");
}

#[test]
fn a_trace_stops_on_its_kth_solution() {
    let whole = queens("trace 6").success();
    for (k, last) in [(1, "solution 1 3 5 0 2 4\n"), (4, "solution 4 2 0 5 3 1\n")] {
        let steps = queens(&format!("trace 6 -k {k}")).success();
        assert!(whole.starts_with(&steps) && steps.ends_with(last), "{steps}");
    }
    assert_eq!(queens("trace 6 -k 5").success(), whole);
    assert_eq!(queens("trace 6 -k 0").success(), "");
    queens("trace 6 -k -1").refusal("expected a whole number");
}

#[cfg(target_os = "linux")]
mod animation {
    use crate::streams::on_terminal;

    /// The lines of an animation on a terminal of 80 columns, without escape codes or colours.
    fn lines(arguments: &str) -> Vec<String> {
        let line = format!(
            r#"stty cols 80 rows 24; NO_COLOR=1 "$QUEENS" trace {arguments} --animate --delay 0"#
        );
        let text = on_terminal(&line);
        console::strip_ansi_codes(&text)
            .lines()
            .map(|line| line.trim_matches('\r').trim_end().to_owned())
            .collect()
    }

    #[test]
    fn the_animation_has_labels_and_chequers_and_marks_the_attacker() {
        let lines = lines("4");
        assert_eq!(lines[0], "   0 1 2 3");
        let caption = "step 7, 0 found: (2, 2) is attacked by (0, 0)";
        let frame = [" 0 ♛!·   ·", " 1 · ╲ ♛", " 2   · × ·", " 3 ·   ·", caption];
        assert_eq!(lines[1 + 6 * 5..][..5], frame);
    }

    #[test]
    fn the_animation_ends_on_a_solution_if_there_is_one() {
        let caption = "78 steps, 2 found: solution 2 0 3 1";
        let frame = [" 0   · ♛ ·", " 1 ♛   ·", " 2   ·   ♛", " 3 · ♛ ·", caption];
        assert!(lines("4").ends_with(&frame.map(String::from)), "{:#?}", lines("4"));
        assert!(lines("4 -k 1").last().unwrap().ends_with("1 found: solution 1 3 0 2"));
        assert!(lines("3").last().unwrap().ends_with("no solution"));
    }

    #[test]
    fn the_animation_fits_80_columns_uncut() {
        let lines = lines("13 -k 1");
        assert!(lines.iter().all(|line| line.chars().count() < 80 && !line.contains('…')));
        assert!(lines.last().unwrap().contains("solution"));
    }

    #[test]
    fn an_animation_that_is_too_large_for_the_terminal_is_refused() {
        assert!(lines("23")[0].contains("room for a board of size 22"));
    }
}
