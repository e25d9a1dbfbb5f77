//! Problems, by every route.

mod common;
use common::*;
use queens::*;
#[test]
fn every_route_agrees() {
    check(
        300,
        (|AnyProblem(p): AnyProblem| {
            let want = expected(&p);
            let mut got: Vec<_> = p.any_order().collect();
            got.sort();
            got == want && p.random(1).take(20).all(|s| want.contains(&s))
        }) as fn(AnyProblem) -> bool,
    );
}
#[test]
fn large_boards_are_solutions() {
    for n in 4..300 {
        assert_eq!(AnyOrder::new(n).take(2).filter(|s| is_solution(s)).count(), 2);
    }
}
#[test]
fn puzzles_have_one_completion() {
    for n in 4..40 {
        assert_eq!(Problem::puzzle(n, 1).unwrap().any_order().take(2).collect::<Vec<_>>().len(), 1);
    }
}
