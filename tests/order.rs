//! `Solutions` yields every solution once, in lexicographic order.

mod common;

use common::{AnyProblem, check, expected};

#[test]
fn solutions_equal_the_filtered_reference() {
    fn property(AnyProblem(problem): AnyProblem) -> bool {
        problem.solutions().eq(expected(&problem))
    }
    check(300, property as fn(_) -> _);
}
