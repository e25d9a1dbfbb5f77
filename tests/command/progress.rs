//! What a long count or search says of its time.

use crate::{command, first_warnings};

#[test]
fn a_count_whose_only_finished_units_are_trivial_gives_no_estimate() {
    let children = ["", "--method prefixes", "--shard 0/1000"].map(|flags| {
        command(&format!("count 33 --queen 0,0 --threads 1 {flags}")).spawn().unwrap()
    });
    for warning in first_warnings(children) {
        assert!(warning.contains("may take very long: at least "), "{warning}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_shows_no_bar_gets_the_warning() {
    let count = r#"timeout --foreground 8 "$QUEENS" count 32 --threads 1"#;
    let line = format!("TERM=dumb {count} & env -u TERM {count} & wait");
    let shown = crate::streams::on_terminal(&line);
    assert_eq!(shown.matches("warning: this count").count(), 2, "{shown}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_shows_the_prefix_of_a_long_lexicographic_search() {
    let solve = r#"timeout --foreground 6 "$QUEENS" solve 48 --order lex"#;
    let line = format!("stty cols 100; {solve} & {solve} --fundamental & wait");
    let shown = crate::streams::on_terminal(&line);
    assert!(shown.contains("00:00:02 searching below 0 2 4 1 3 "), "{shown}");
}
