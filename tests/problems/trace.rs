//! The trace is the textbook search.

use queens::{Line, MAX_SIZE, Square, Step, Trace, reference};

fn describe(step: Step) -> String {
    match step {
        Step::Place { square, .. } => format!("place {square}"),
        Step::Conflict { square, attacker, .. } => format!("{square} is attacked by {attacker}"),
        Step::TakeBack { square, .. } => format!("take back {square}"),
        Step::Solution { placement, .. } => format!("{placement:?}"),
        other => panic!("{other:?}"),
    }
}

/// The same steps, from the recursion itself.
fn recurse(n: usize, queens: &mut Vec<usize>, steps: &mut Vec<String>) {
    let row = queens.len();
    if row == n {
        return steps.push(format!("{queens:?}"));
    }
    for column in 0..n {
        match (0..row).find(|&r| queens[r] == column || queens[r].abs_diff(column) == row - r) {
            Some(r) => steps.push(format!("({row}, {column}) is attacked by ({r}, {})", queens[r])),
            None => {
                steps.push(format!("place ({row}, {column})"));
                queens.push(column);
                recurse(n, queens, steps);
                queens.pop();
                steps.push(format!("take back ({row}, {column})"));
            }
        }
    }
}

#[test]
fn the_steps_are_those_of_the_recursion() {
    for n in 0..=8 {
        let mut expected = Vec::new();
        recurse(n, &mut Vec::new(), &mut expected);
        let mut trace = Trace::new(n);
        assert!(trace.by_ref().map(describe).eq(expected), "n = {n}");
        assert_eq!(trace.next(), None);
    }
}

#[test]
fn a_trace_finds_the_solutions_of_the_reference() {
    let solutions = Trace::new(9).filter_map(|step| match step {
        Step::Solution { placement, .. } => Some(placement),
        _ => None,
    });
    assert!(solutions.eq(reference::by_backtracking(9)));
}

#[test]
fn a_conflict_names_its_line_and_the_largest_board_starts_at_once() {
    let Some(Step::Conflict { square, line, .. }) = Trace::new(MAX_SIZE).nth(1) else {
        panic!("the second step is a conflict");
    };
    assert_eq!(square, Square { row: 1, column: 0 });
    assert!(matches!(line, Line::Column { column: 0, .. }));
}
