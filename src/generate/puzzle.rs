//! Puzzles: given queens that have exactly one completion.

use super::random;
use crate::board::{Square, squares};
use crate::engine::Cover;
use crate::error::Error;
use crate::lazy;
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The largest size for which [`Problem::puzzle`] makes a puzzle.
pub const MAX_PUZZLE_SIZE: usize = 1000;

impl Problem {
    /// A puzzle of size `n`: given queens that have exactly one completion, and would have more
    /// without any one of them. A seed gives the same puzzle on every machine, within one version
    /// of this crate.
    ///
    /// ```
    /// let puzzle = queens::Problem::puzzle(12, 7)?;
    /// assert!(puzzle.queens().count() < 12);
    /// assert_eq!(puzzle.count(), 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// It costs n proofs of uniqueness: well under a second in all, at any size.
    ///
    /// # Errors
    /// If `n` is 2 or 3, which have no solution, or is past [`MAX_PUZZLE_SIZE`].
    pub fn puzzle(n: usize, seed: u64) -> Result<Self, Error> {
        if n > MAX_PUZZLE_SIZE {
            return Err(Error::PuzzleTooLarge { size: n, limit: MAX_PUZZLE_SIZE });
        }
        let (mut puzzle, mut rng) = (Self::new(n)?, Rng::new(seed));
        let solution = random::search(&puzzle, &mut rng).ok_or(Error::NoPuzzle { size: n })?;
        let mut queens: Vec<_> = squares(&solution).collect();
        rng.shuffle(&mut queens);

        // One pass is enough: lifting other queens can only add to a queen's ways to move.
        let mut open = OpenSquares::new(&puzzle);
        open.place(&queens);
        for queen in queens {
            open.lift(queen);
            if can_do_without(&open, queen) {
                open.place(&[queen]);
                puzzle = puzzle.queen(queen.row, queen.column)?;
            }
        }
        Ok(puzzle)
    }
}

/// Whether the position has a completion with no queen on `square`.
fn can_do_without(open: &OpenSquares, square: Square) -> bool {
    let squares = open.rows.iter().flat_map(|&row| open.squares_in_row(row));
    let others = squares.filter(|&other| other != square).collect();
    let mut cover = lazy::finish(Cover::new(open.size(), [&open.rows, &open.columns], others));
    lazy::finish(cover.advance(u64::MAX)) == Some(true)
}
