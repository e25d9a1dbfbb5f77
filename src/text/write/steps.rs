//! The steps of a [`Trace`](crate::Trace), in words.

use std::fmt;

use crate::iter::Step;

impl fmt::Display for Step {
    /// One line, whose first word tells the kind of step.
    ///
    /// ```
    /// let steps: Vec<_> = queens::Trace::new(4).take(2).map(|step| step.to_string()).collect();
    /// assert_eq!(steps, ["place (0, 0)", "conflict (1, 0) with (0, 0) along column 0"]);
    /// ```
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { square } => write!(f, "place {square}"),
            Self::Conflict { square, attacker, line } => {
                write!(f, "conflict {square} with {attacker} along {line}")
            }
            Self::TakeBack { square } => write!(f, "take back {square}"),
            Self::Solution { placement } => {
                f.write_str("solution")?;
                placement.iter().try_for_each(|column| write!(f, " {column}"))
            }
        }
    }
}
