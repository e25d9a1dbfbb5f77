//! A problem is drawn so that it reads back, or else it is refused.

use itertools::{Itertools, iproduct};
use queens::{Diagonal, Error, Format, MAX_SIZE, Problem};

use crate::common::{AnyProblem, Constraint, check, expected, with_constraints};
use crate::{empty, with_blocked, with_queens};

fn assert_reads_back(problem: &Problem) {
    for format in [Format::Grid, Format::Unicode, Format::Fen] {
        let has_only_queens = problem.blocked().count() + problem.excluded().count() == 0;
        match problem.render(format) {
            Ok(text) => {
                let read: Problem = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
                assert_eq!((read.size(), expected(&read)), (problem.size(), expected(problem)));
                assert!(read.queens().eq(problem.queens()), "{text}");
            }
            Err(Error::Inexpressible { .. }) if problem.size() == 0 => {}
            Err(Error::Inexpressible { .. }) if format == Format::Fen => {
                assert!(!has_only_queens || *problem == empty(1));
            }
            Err(error) => panic!("{format}: {error}"),
        }
    }
}

#[test]
fn a_rendered_problem_reads_back_with_the_same_solutions() {
    fn property(AnyProblem(problem): AnyProblem<7>) {
        assert_reads_back(&problem);
        assert_reads_back(&with_queens(
            problem.size(),
            problem.queens().map(|q| (q.row, q.column)),
        ));
    }
    check(300, property as fn(_));
}

#[test]
fn every_tiny_problem_reads_back_or_is_refused() {
    for n in 0..=3 {
        let squares = || iproduct!(0..n, 0..n).map(Into::into);
        for mut constraints in squares().map(Constraint::Block).powerset() {
            assert_reads_back(&with_constraints(n, &constraints));
            constraints.extend(squares().map(Constraint::Queen));
            assert_reads_back(&with_constraints(n, &constraints));
        }
    }
}

fn one_of_each() -> Result<Problem, Error> {
    let problem = with_queens(4, [(0, 1)]).block(2, 3)?;
    problem.exclude(Diagonal::Sum(6))?.exclude(Diagonal::Difference(2))
}

#[test]
fn pictures_cross_out_blocked_squares_and_excluded_diagonals() -> Result<(), Error> {
    assert_eq!(one_of_each()?.render(Format::Grid)?, ".Q..\n....\nx..x\n.x.x");
    assert_eq!(one_of_each()?.render(Format::Unicode)?, "· ♛ · ·\n· · · ·\n× · · ×\n· × · ×");
    Ok(())
}

#[test]
fn the_svg_of_a_problem_has_a_shape_for_each_constraint() -> Result<(), Error> {
    let svg = one_of_each()?.render(Format::Svg)?;
    for shape in [r##"href="#queen" x="1" y="0""##, "M3.25 2.25l", "M4 3L3 4", "M0 2L2 4"] {
        assert_eq!(svg.matches(shape).count(), 1, "{shape} in {svg}");
    }
    assert_eq!(svg.matches("<g ").count(), svg.matches("</g>").count());
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>") && !svg.contains("<text"));
    Ok(())
}

#[test]
fn a_format_that_cannot_show_a_problem_says_why() {
    let excluded = empty(4).exclude(Diagonal::Sum(0)).unwrap();
    for (problem, format, cause) in [
        (with_blocked(4, [(0, 0)]), Format::Fen, "the fen format cannot show blocked squares"),
        (excluded, Format::Fen, "excluded diagonals"),
        (empty(MAX_SIZE), Format::Fen, "size limit"),
        (empty(0), Format::Grid, "no squares"),
        (empty(4), Format::Json, "use grid, unicode, fen or svg"),
        (empty(MAX_SIZE), Format::List, "use grid, unicode, fen or svg"),
        (empty(10_001), Format::Grid, "past the limit"),
        (empty(10_001), Format::Svg, "past the limit"),
    ] {
        let message = problem.render(format).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
